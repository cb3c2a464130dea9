//! The stages that take a Julia program to the IR.

use std::io;
use std::path::Path;

use pjuliac_backend_x86::Cpu;
use pjuliac_ir as ir;
use pjuliac_specialise::generic::Item;
use pjuliac_specialise::open::{Halt, Session, Stopped};
use pjuliac_specialise::{Refusal, Rejection, World};

use super::{Driver, Failure, dumps};
use crate::julia::host::{Host, diagnostic};
use crate::julia::library::Library;
use crate::julia::lower::{Includes, lower_program};
use crate::source::SourceMap;
use crate::{diagnostics, engine};

/// The variable that asks for the library's frames in back traces and its lines in dumps.
const SHOW_LIBRARY: &str = "PJULIAC_SHOW_LIBRARY";

impl Driver {
    /// Lowers a Julia program to generic IR. Its main file is read, unless that has been done.
    pub fn lower_julia(&mut self, path: &Path) -> Result<Vec<Item>, Failure> {
        self.read_once(path)?;
        let includes = self.includes;
        let items = self.timed("lower", |sources| lower_program(path, sources, includes))?;
        self.includes = Includes::AlreadyRead;
        self.inputs = self.sources.files().iter().map(|file| file.name.as_str().into()).collect();
        Ok(items)
    }

    /// Compiles a Julia program to optimised IR. If its types do not close, it is for [`Driver::run_open`].
    pub fn compile_julia(&mut self, path: &Path) -> Result<ir::Program, Failure> {
        let items = self.lower_julia(path)?;
        if self.options.world == World::Open {
            return Err(Failure::NeedsOpenWorld("`--world open`".into()));
        }
        let library = self.timed("index library", |_| Library::load()).map_err(io::Error::other)?;
        let options = self.specialiser_options(self.options.world);
        let program = self.timed("specialise", |sources| {
            let mut host = host(&library, sources, path);
            pjuliac_specialise::specialise(items, &mut host, options).map_err(|rejection| match rejection {
                Rejection::Refused(refusals) => refused(refusals, &library),
                Rejection::NeedsOpenWorld(obstacle) => Failure::NeedsOpenWorld(obstacle),
            })
        })?;
        self.inspect(dumps::LOWERED, "specialise the program's methods to IR", &program)?;
        self.run_passes(program, true)
    }

    /// Whether the output may be an executable that carries the compiler.
    pub fn may_open(&self, output: &Path) -> bool {
        self.options.world != World::Closed && !super::is_assembly(output)
    }

    /// Says why an executable is so large.
    pub fn note_open_world(&self, obstacle: &str) {
        if self.options.warnings && self.options.world != World::Open {
            let message = "this executable carries the compiler, to compile the program while it runs";
            let warning = diagnostics::Diagnostic::warning(Default::default(), message);
            self.warn(&[warning.note(format!("that is because of {obstacle}"))]);
        }
    }

    /// Runs a Julia program in this process, compiling it as it goes, and gives its exit status.
    pub fn run_open(&mut self, path: &Path) -> Result<u8, Failure> {
        let items = self.lower_julia(path)?;
        let library = Library::load().map_err(io::Error::other)?;
        let mut host = host(&library, &self.sources, path);
        let mut session = Session::new(&mut host, self.specialiser_options(World::Open));
        let mut engine = engine::new(engine::Settings {
            passes: self.pass_options(true, Cpu::native()),
            verify: self.options.verify,
            show: self.options.dumps.ir.is_some(),
        });
        let outcome = session.run(items, &mut *engine).and_then(|()| session.finish(&mut *engine));
        // The process is about to end, and freeing the tables takes a while.
        std::mem::forget(session);
        match outcome {
            Ok(()) => Ok(0),
            Err(Halt::Stopped(Stopped(status))) => Ok(status),
            Err(Halt::Refused(refusals)) => {
                diagnostics::say(format_args!("ERROR: the program cannot go on"));
                Err(refused(refusals, &library))
            }
        }
    }

    fn specialiser_options(&self, world: World) -> pjuliac_specialise::Options {
        pjuliac_specialise::Options { inline: self.options.level > 0, world }
    }
}

fn host<'a>(library: &'a Library, sources: &'a SourceMap, path: &Path) -> Host<'a> {
    Host::new(library, sources, path.to_string_lossy().into_owned(), std::env::var_os(SHOW_LIBRARY).is_some())
}

fn refused(refusals: Vec<Refusal>, library: &Library) -> Failure {
    Failure::Refused(refusals.into_iter().map(|refusal| diagnostic(refusal, library)).collect())
}
