//! The stages that take a Julia program to the IR.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::io;
use std::path::Path;

use pjuliac_backend_x86::Cpu;
use pjuliac_ir as ir;
use pjuliac_specialise::generic::{Item, ItemKind};
use pjuliac_specialise::open::{Halt, Session, Stopped};
use pjuliac_specialise::{Findings, Refusal, Rejection, World};

use super::{Driver, Failure, dumps};
use crate::julia::host::{Host, diagnostic, fault_diagnostic};
use crate::julia::library::Library;
use crate::julia::lower::{Includes, lower_program};
use crate::{diagnostics, engine};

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
            return Err(Failure::NeedsOpenWorld(Refusal {
                span: Default::default(),
                message: "`--world open`".into(),
            }));
        }
        let library = self.timed("index library", |_| Library::load()).map_err(io::Error::other)?;
        if self.viewer.is_in_use() {
            add_defined_names(&items, &mut self.viewer.defined);
        }
        let options = self.specialiser_options(self.options.world);
        let program = self.timed("specialise", |sources| {
            let sources = RefCell::new(&*sources);
            let mut host = Host::new(&library, &sources, path.to_string_lossy().into_owned());
            pjuliac_specialise::specialise(items, &mut host, options).map_err(|rejection| match rejection {
                Rejection::Refused(refusals) => refused(refusals, &library),
                Rejection::NeedsOpenWorld(obstacle) => Failure::NeedsOpenWorld(obstacle),
            })
        })?;
        self.inspect(dumps::LOWERED, "specialise the program's methods to IR", &program)?;
        self.run_passes(program, ir::text::Stage::Typed)
    }

    /// Reports all that must fail in a Julia program, and builds nothing.
    pub fn check_julia(&mut self, path: &Path) -> Result<(), Failure> {
        let items = self.lower_julia(path)?;
        let library = Library::load().map_err(io::Error::other)?;
        let Findings { faults, obstacle } = self.timed("check", |sources| {
            let sources = RefCell::new(&*sources);
            let mut host = Host::new(&library, &sources, path.to_string_lossy().into_owned());
            pjuliac_specialise::check(items, &mut host)
        });
        if let Some(obstacle) = obstacle {
            self.warn(&[about_obstacle(
                "only part of this program can be checked before it runs",
                &obstacle,
            )]);
        }
        let errors: Vec<_> =
            faults.into_iter().map(|fault| fault_diagnostic(fault, &library, &self.sources)).collect();
        if errors.is_empty() { Ok(()) } else { Err(errors.into()) }
    }

    /// Whether the output may be an executable that carries the compiler.
    pub fn may_open(&self, output: &Path) -> bool {
        self.options.world != World::Closed && !super::is_assembly(output) && !super::is_ir(output)
    }

    /// Says why an executable is so large.
    pub fn note_open_world(&self, obstacle: &Refusal) {
        if self.options.warnings && self.options.world != World::Open {
            let message = "this executable carries the compiler, to compile the program while it runs";
            self.warn(&[about_obstacle(message, obstacle)]);
        }
    }

    /// Runs a Julia program in this process, compiling it as it goes, and gives its exit status.
    pub fn run_open(&mut self, path: &Path, interpret: bool) -> Result<u8, Failure> {
        let items = self.lower_julia(path)?;
        let library = Library::load().map_err(io::Error::other)?;
        let sources = RefCell::new(&self.sources);
        let mut host = Host::new(&library, &sources, path.to_string_lossy().into_owned());
        let mut session = Session::new(&mut host, self.specialiser_options(World::Open));
        let mut engine = engine::new(self.engine_settings(interpret));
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

    /// How the units of an open program are compiled.
    pub fn engine_settings(&self, interpret: bool) -> engine::Settings {
        engine::Settings {
            passes: self.pass_options(false, Cpu::native()),
            verify: self.options.verify,
            interpret,
            show: !self.options.dumps.ir.is_empty(),
        }
    }

    pub(super) fn specialiser_options(&self, world: World) -> pjuliac_specialise::Options {
        let super::Options { level, debug, ref passes, .. } = self.options;
        let shows_variables = debug && level == 0 && passes.is_none() && world != World::Open;
        pjuliac_specialise::Options { inline: level > 0, shows_variables, world }
    }
}

/// The functions that the items define, without those that the lowering made up.
fn add_defined_names(items: &[Item], names: &mut BTreeSet<String>) {
    for item in items {
        match &item.kind {
            ItemKind::Method(_, method) if !method.name.as_str().starts_with('#') => {
                names.insert(method.name.as_str().into());
            }
            ItemKind::Module(_, items) => add_defined_names(items, names),
            _ => {}
        }
    }
}

/// A warning at the code whose types cannot be listed.
fn about_obstacle(message: &str, obstacle: &Refusal) -> diagnostics::Diagnostic {
    let span = crate::source::Span::new(obstacle.span.start, obstacle.span.end);
    diagnostics::Diagnostic::warning(span, message).note(format!("this code may need {}", obstacle.message))
}

fn refused(refusals: Vec<Refusal>, library: &Library) -> Failure {
    Failure::Refused(refusals.into_iter().map(|refusal| diagnostic(refusal, library)).collect())
}
