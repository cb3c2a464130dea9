//! The stages that take a Julia program to the IR.

use std::io;
use std::path::Path;

use pjuliac_ir as ir;
use pjuliac_specialise::generic::Item;

use super::{Driver, Failure, dumps};
use crate::julia::host::Host;
use crate::julia::library::Library;
use crate::julia::lower::{Includes, lower_program};
use crate::packages;

/// The variable that asks for the library's frames in back traces and its lines in dumps.
const SHOW_LIBRARY: &str = "PJULIAC_SHOW_LIBRARY";

impl Driver {
    /// Lowers a Julia program to generic IR. Its main file is read, unless that has been done.
    pub fn lower_julia(&mut self, path: &Path) -> Result<Vec<Item>, Failure> {
        if self.sources.files().is_empty() {
            self.timed("read", |sources| packages::read_source(sources, path).map(drop))?;
        }
        let includes = self.includes;
        let items = self.timed("lower", |sources| lower_program(path, sources, includes))?;
        self.includes = Includes::AlreadyRead;
        self.inputs = self.sources.files().iter().map(|file| file.name.as_str().into()).collect();
        Ok(items)
    }

    /// Compiles a Julia program to optimised IR.
    pub fn compile_julia(&mut self, path: &Path) -> Result<ir::Program, Failure> {
        let items = self.lower_julia(path)?;
        let library = self.timed("index library", |_| Library::load()).map_err(io::Error::other)?;
        let source_path = path.to_string_lossy().into_owned();
        let options = pjuliac_specialise::Options { inline: self.options.level > 0 };
        let program = self.timed("specialise", |sources| {
            let mut host =
                Host::new(&library, sources, source_path, std::env::var_os(SHOW_LIBRARY).is_some());
            match pjuliac_specialise::specialise(items, &mut host, options) {
                Ok(program) => Ok(ir::Program { files: host.files, ..program }),
                Err(refusals) => {
                    Err(refusals.into_iter().map(|refusal| host.diagnostic(refusal)).collect::<Vec<_>>())
                }
            }
        })?;
        self.inspect(dumps::LOWERED, "specialise the program's methods to IR", &program)?;
        self.run_passes(program, true)
    }
}
