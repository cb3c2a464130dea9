//! What the runtime needs to report a failure. Each site, failure, file and name is under its own id.

use pjuliac_ir::{Failure, Program, Site, SiteData, StructDef};
use pjuliac_runtime::abi::{self, Tables};

pub fn tables(program: &Program) -> Tables {
    let failure =
        |failure: &Failure| abi::Failure { name: failure.name.into(), message: failure.template.clone() };
    let source = |site: &SiteData| abi::Source {
        file: site.position.file.as_u32(),
        line: site.position.line,
        start_column: site.position.start,
        end_column: site.position.end,
        function: site.function.as_u32(),
        parent: site.caller.map(Site::as_u32),
    };
    Tables {
        structs: program.structs.values().map(StructDef::for_runtime).collect(),
        failures: program.failures.values().map(failure).collect(),
        files: program.files.values().map(|file| file.path.clone()).collect(),
        functions: program.names.values().cloned().collect(),
        sources: program.sites.values().map(source).collect(),
        ..Tables::default()
    }
}
