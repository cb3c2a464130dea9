//! Builds the tables from which the runtime finds roots, reports failures and prints back traces.
//!
//! They hold only the positions, names and failures that the code refers to.

use cranelift_entity::{EntityRef, SecondaryMap};
use pjuliac_ir::{FailureId, FileId, NameId, Program, Site, SiteData, StructDef, World};
use pjuliac_runtime::abi::{self, Location, Place, SiteKind, Tables};

use crate::Module;
use crate::emit::{CallSite, Line, Purpose};
use crate::machine::{Held, Loc};

/// Where in [`Tables::sources`] each site is.
pub type SourceIndices = SecondaryMap<Site, Option<u32>>;

pub fn build(module: &Module) -> (Tables, SourceIndices) {
    let mut builder = Builder::new(module.program);
    for routine in &module.routines {
        routine.sites.iter().for_each(|site| builder.add_site(site));
        for line in routine.lines.iter().filter(|_| module.options.debug) {
            if let Line::Source(site) = *line {
                builder.source(site);
            }
        }
    }
    (builder.tables, builder.sources)
}

struct Builder<'a> {
    program: &'a Program,
    tables: Tables,
    sources: SourceIndices,
    files: SecondaryMap<FileId, Option<u32>>,
    names: SecondaryMap<NameId, Option<u32>>,
    failures: SecondaryMap<FailureId, Option<u32>>,
}

/// The index of `key`'s entry in `table`, which gains one if need be.
fn intern<K: EntityRef, T>(
    indices: &mut SecondaryMap<K, Option<u32>>,
    key: K,
    table: &mut Vec<T>,
    entry: impl FnOnce() -> T,
) -> u32 {
    *indices[key].get_or_insert_with(|| {
        table.push(entry());
        table.len() as u32 - 1
    })
}

impl<'a> Builder<'a> {
    fn new(program: &'a Program) -> Builder<'a> {
        // The host of an open world is told of each struct once, not by every program.
        let structs = match program.world {
            World::Closed => program.structs.values().map(StructDef::for_runtime).collect(),
            World::Open => Vec::new(),
        };
        Builder {
            program,
            tables: Tables { structs, ..Tables::default() },
            sources: SecondaryMap::new(),
            files: SecondaryMap::new(),
            names: SecondaryMap::new(),
            failures: SecondaryMap::new(),
        }
    }

    fn add_site(&mut self, site: &CallSite) {
        let kind = match site.purpose {
            Purpose::Call => SiteKind::Call,
            Purpose::Catch => SiteKind::Catch,
            Purpose::Allocate { bytes } => SiteKind::Allocate { bytes },
            Purpose::Fail(id) => SiteKind::Fail { failure: self.failure(id) },
        };
        let source = site.source.and_then(|site| self.source(site));
        let values = site.held.iter().copied().map(place).collect();
        self.tables.sites.push(abi::Site { frame_size: site.frame_size, source, kind, values });
    }

    fn failure(&mut self, id: FailureId) -> u32 {
        let failure = &self.program.failures[id];
        let entry = || abi::Failure { name: failure.name.into(), message: failure.template.clone() };
        intern(&mut self.failures, id, &mut self.tables.failures, entry)
    }

    fn source(&mut self, site: Site) -> Option<u32> {
        let chain = std::iter::successors(Some(site), |&site| self.program.sites[site].caller);
        let missing: Vec<Site> = chain.take_while(|&site| self.sources[site].is_none()).collect();
        for site in missing.into_iter().rev() {
            let source = self.describe(site);
            intern(&mut self.sources, site, &mut self.tables.sources, || source);
        }
        self.sources[site]
    }

    /// Assumes that the site's caller has its index.
    fn describe(&mut self, site: Site) -> abi::Source {
        let Program { sites, files, names, .. } = self.program;
        let SiteData { position, function, caller } = sites[site];
        let path = || files[position.file].path.clone();
        abi::Source {
            file: intern(&mut self.files, position.file, &mut self.tables.files, path),
            line: position.line,
            start_column: position.start,
            end_column: position.end,
            function: intern(&mut self.names, function, &mut self.tables.functions, || {
                names[function].clone()
            }),
            parent: caller.and_then(|caller| self.sources[caller]),
        }
    }
}

fn place(held: Held) -> Place {
    match held {
        Held::Pointer(loc) => Place::Pointer(location(loc)),
        Held::Tagged { tag, bits } => Place::Tagged { tag: location(tag), bits: location(bits) },
        Held::Argument(..) => unreachable!("only a handler takes arguments"),
        Held::Run { offset, count, tagged } => Place::Run { offset, count, tagged },
    }
}

fn location(loc: Loc) -> Location {
    match loc {
        Loc::Reg(reg) if reg.is_general() => Location::Register(reg.number()),
        Loc::Reg(reg) => Location::Xmm(reg.number()),
        Loc::Stack(offset) => Location::Stack(offset),
        Loc::Constant(bits) => Location::Constant(bits),
        Loc::Slot(_) => unreachable!("slots are assigned before emission"),
    }
}
