//! What the interpreter has loaded: one program, or each unit of one that is compiled while it runs.
//!
//! A unit numbers its functions, data, failures and sites from zero. Here they are numbered over all
//! units, and nothing is ever unloaded.

use cranelift_entity::{EntityRef, PrimaryMap};
use pjuliac_ir::{Data, DataId, FailureId, FuncId, Import, Program, Site};
use pjuliac_runtime::abi::{Failure, Source, Tables, Tag, Value};

use super::decode::{self, Code};

#[derive(Default)]
pub struct Image {
    pub tables: Tables,
    /// Each constant array in place, or the address of a text.
    pub data: PrimaryMap<DataId, Value>,
    pub handlers: PrimaryMap<FailureId, Option<FuncId>>,
    exports: Vec<FuncId>,
}

pub type Codes = PrimaryMap<FuncId, &'static Code>;

/// The numbers that a unit's own have in the image.
pub struct Numbering {
    pub functions: PrimaryMap<FuncId, FuncId>,
    first_data: usize,
    first_failure: usize,
    first_site: usize,
}

impl Numbering {
    pub fn data(&self, id: DataId) -> DataId {
        DataId::new(self.first_data + id.index())
    }

    pub fn failure(&self, id: FailureId) -> FailureId {
        FailureId::new(self.first_failure + id.index())
    }

    pub fn site(&self, site: Site) -> Site {
        Site::new(self.first_site + site.index())
    }
}

impl Image {
    /// Adds a unit, with its functions in `codes`, and gives its entry.
    pub fn load(&mut self, unit: &Program, codes: &mut Codes) -> FuncId {
        let mut numbering = Numbering {
            functions: PrimaryMap::new(),
            first_data: self.data.len(),
            first_failure: self.handlers.len(),
            first_site: self.tables.sources.len(),
        };
        let mut own = Vec::new();
        for func in unit.functions.values() {
            if let Some(Import::Export(number)) = func.import {
                numbering.functions.push(self.exports[number as usize]);
            } else {
                numbering.functions.push(FuncId::new(codes.len() + own.len()));
                own.push(func);
            }
        }
        for func in own {
            codes.push(Box::leak(Box::new(decode::decode(unit, func, &numbering))));
        }
        for data in unit.data.values() {
            self.data.push(match data {
                Data::Text(text) => Value::int(text.clone().leak().as_ptr() as i64),
                _ => {
                    let words = data.words().leak();
                    Value { tag: Tag(words[0]), bits: words.as_ptr() as u64 }
                }
            });
        }
        for failure in unit.failures.values() {
            self.handlers.push(failure.handler.map(|handler| numbering.functions[handler]));
        }
        self.exports.extend(unit.exports.iter().map(|&export| numbering.functions[export]));
        self.add_tables(unit);
        numbering.functions[Program::ENTRY]
    }

    /// Adds what the runtime needs to report the unit's failures.
    fn add_tables(&mut self, unit: &Program) {
        let tables = &mut self.tables;
        let first_file = tables.files.len() as u32;
        let first_function = tables.functions.len() as u32;
        let first_source = tables.sources.len() as u32;
        tables.sources.extend(unit.sites.values().map(|site| Source {
            file: first_file + site.position.file.as_u32(),
            line: site.position.line,
            start_column: site.position.start,
            end_column: site.position.end,
            function: first_function + site.function.as_u32(),
            parent: site.caller.map(|caller| first_source + caller.as_u32()),
        }));
        tables.files.extend(unit.files.values().map(|file| file.path.clone()));
        tables.functions.extend(unit.names.values().cloned());
        for failure in unit.failures.values() {
            tables.failures.push(Failure { name: failure.name.into(), message: failure.template.clone() });
        }
    }
}
