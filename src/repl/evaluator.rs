//! What lasts from one entry to the next, and how an entry runs.
//!
//! No code lasts. Each entry is compiled as a whole program, of just the functions that it reaches,
//! for the types that the globals hold at that moment; then it is run and dropped. So a redefinition
//! needs no invalidation. The heap and the globals stay, with what inference knows of them.

use std::cell::RefCell;
use std::time::{Duration, Instant};

use cranelift_entity::EntityRef;
use pjuliac_backend_x86::{self as backend, Cpu, Module, link};
use pjuliac_ir::{Program, Tag};
use pjuliac_runtime::abi::Value;
use pjuliac_runtime::host::{Host, Stop};
use pjuliac_runtime::processor::Level;
use pjuliac_specialise::series::Series;
use pjuliac_specialise::{Name, Options, World};

use crate::hosting;
use crate::petit::check::typed::{self, FunctionId, GlobalId};
use crate::petit::check::{Entry, Session};
use crate::petit::host::{self, Subject};
use crate::petit::lower::{Lowered, Lowerer};
use crate::source::SourceMap;

pub struct Evaluator {
    pub session: &'static RefCell<Session>,
    pub host: Host,
    lowerer: Lowerer,
    series: Series<'static>,
    /// How many structs the host has been told of.
    known_structs: usize,
}

/// What running an entry took.
pub struct Cost {
    pub compiling: Duration,
    pub running: Duration,
    pub bytes: usize,
}

pub enum Halt {
    /// The program failed, and has said why.
    Reported(Stop),
    /// There was no memory for its code.
    Unloadable,
}

impl Subject for Session {
    fn program(&self) -> &typed::Program {
        self.program()
    }

    fn sources(&self) -> &SourceMap {
        &self.sources
    }
}

impl Evaluator {
    pub fn new() -> Evaluator {
        // The specialiser borrows these two for as long as it lives.
        let session = &*Box::leak(Box::new(RefCell::new(Session::new())));
        let front_end = Box::leak(Box::new(host::Host::new(session)));
        Evaluator {
            session,
            host: hosting::new_host(),
            lowerer: Lowerer::default(),
            series: Series::new(
                front_end,
                Options { inline: true, shows_variables: false, world: World::Closed },
                true,
            ),
            known_structs: 0,
        }
    }

    /// Compiles code for what the globals hold, and for values with these tags in those that are named.
    fn compile(&mut self, lowered: Lowered, assumed: &[(Name, Tag)]) -> &mut Program {
        self.series.define(lowered.definitions);
        let program = self.series.compile(lowered.statements, &mut |name, id| {
            let assumed = assumed.iter().find(|global| global.0 == name).map(|global| global.1);
            assumed.or(id.map(|id| read(&mut self.host, id.index()).tag)).unwrap_or(Tag::UNSET)
        });
        let options = pjuliac_passes::Options {
            level: 2,
            disabled: Vec::new(),
            vector_lanes: Cpu::native().vector_lanes(),
            tests_processor: false,
            tries_widest_vectors: Level::of_this_processor() == Level::Avx512,
            tracks_arrays: true,
        };
        pjuliac_passes::optimise(program, &options, |_, _| {});
        hosting::declare(&mut self.host, program, self.known_structs);
        self.known_structs = program.structs.len();
        program
    }

    /// The optimised code of a call with arguments that have these tags. It loads them from globals of its own.
    pub fn compile_call(&mut self, function: FunctionId, arguments: &[Tag]) -> Program {
        let names: Vec<Name> =
            (0..arguments.len()).map(|index| Name::new(&format!("argument {index}"))).collect();
        let session = self.session.borrow();
        let lowered =
            self.lowerer.call(session.program(), &session.sources, function, &names, "the result".into());
        let assumed: Vec<(Name, Tag)> = names.into_iter().zip(arguments.iter().copied()).collect();
        let mut program = self.compile(lowered, &assumed).clone();
        self.series.forget_stores();
        let types: Vec<String> =
            arguments.iter().map(|&tag| format!("::{}", program.tag_name(tag))).collect();
        let name = &session.program().functions[function].qualified_name;
        program.functions[Program::ENTRY].name = format!("{name}({})", types.join(", "));
        program
    }

    /// Runs an entry, leaving its value, if it has one, in `ans`.
    #[expect(unsafe_code, reason = "enters generated code")]
    pub fn run(&mut self, entry: &Entry) -> Result<Cost, Halt> {
        let start = Instant::now();
        let session = self.session.borrow();
        let result = entry.has_value.then(|| session.ans());
        let lowered = self.lowerer.statements(session.program(), &session.sources, &entry.statements, result);
        let object = machine_code(self.compile(lowered, &[])).object();
        let loaded = link::load(&object, &mut self.host, |_| unreachable!("an entry imports nothing"))
            .or(Err(Halt::Unloadable))?;
        let (compiled, allocated) = (Instant::now(), self.host.allocated_bytes());
        // SAFETY: the back end made this code, and it was loaded for this host.
        unsafe { self.host.run(&loaded) }.map_err(Halt::Reported)?;
        let bytes = self.host.allocated_bytes() - allocated;
        Ok(Cost { compiling: compiled - start, running: compiled.elapsed(), bytes })
    }

    /// A global's value as the REPL shows it, with its tag; or `None` if it has no value.
    #[expect(unsafe_code, reason = "reads the heap")]
    pub fn show(&mut self, global: GlobalId) -> Option<(String, Tag)> {
        let id = self.series.global(self.lowerer.global_name(global)?)?;
        let value = read(&mut self.host, id.index());
        // SAFETY: the globals are roots, so the object is where the value says.
        (value.tag != Tag::UNSET).then(|| (unsafe { self.host.show(value) }, value.tag))
    }
}

/// A global's value. Its slot exists from then on.
fn read(host: &mut Host, index: usize) -> Value {
    host.reserve_globals(index + 1);
    host.global(index)
}

pub fn machine_code(program: &Program) -> Module<'_> {
    backend::compile(
        program,
        &backend::Options { allocate_registers: true, cpu: Cpu::native(), debug: false },
    )
}
