//! The stages that take a checked Petit Julia program to the IR.

use std::cell::RefCell;
use std::collections::BTreeSet;

use pjuliac_ir as ir;
use pjuliac_ir::text::Stage;
use pjuliac_specialise::World;
use pjuliac_specialise::series::Series;

use super::{Driver, Failure, dumps, sure_failures};
use crate::diagnostics::Diagnostic;
use crate::petit::check::Checked;
use crate::petit::check::typed::{MethodBody, Program};
use crate::petit::host::Host;
use crate::petit::lower::{Lowered, Lowerer};
use crate::petit::stdlib;
use crate::source::SourceMap;

impl Driver {
    /// Lowers and specialises a program. The warnings are for what inference shows must fail.
    pub fn specialise(&mut self, program: &Program) -> (ir::Program, Vec<Diagnostic>) {
        let Lowered { definitions, statements } = self.timed("lower", |sources| {
            Lowerer::default().statements(program, sources, &program.statements, None)
        });
        let options = self.specialiser_options(World::Closed);
        let wants_warnings = self.options.warnings;
        self.timed("specialise", |sources| {
            let subject = RefCell::new((program, &*sources));
            let mut host = Host::new(&subject);
            let mut series = Series::new(&mut host, options, false);
            series.define(definitions);
            series.compile(statements, &mut |_, _| ir::Tag::UNSET);
            let failures = if wants_warnings { series.sure_failures() } else { Vec::new() };
            let code = series.into_program();
            let warnings = sure_failures::warnings(failures, &code);
            (code, warnings)
        })
    }

    /// Specialises a program, reports its warnings, and runs the passes.
    pub fn optimise(&mut self, checked: Checked) -> Result<ir::Program, Failure> {
        let Checked { program, mut warnings } = checked;
        if self.viewer.is_in_use() {
            self.viewer.defined = defined_names(&program, &self.sources, self.options.dumps.library);
        }
        let (code, sure_failures) = self.specialise(&program);
        drop(program);
        self.inspect(dumps::LOWERED, "specialise the program's methods to IR", &code)?;
        warnings.extend(sure_failures);
        self.warn(&warnings);
        self.run_passes(code, Stage::Direct)
    }
}

/// The functions that a Petit Julia program writes code for.
fn defined_names(program: &Program, sources: &SourceMap, with_library: bool) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for method in program.methods.values().filter(|method| matches!(method.body, MethodBody::Code { .. })) {
        if with_library || !sources.locate(method.span).file.name.starts_with(stdlib::FOLDER) {
            names.insert(program.functions[method.function].qualified_name.clone());
        }
    }
    names
}
