//! What lasts from one entry to the next, and how an entry runs.
//!
//! No code lasts. Each entry is compiled as a whole program, of just the functions that it reaches,
//! for the types that the globals hold at that moment; then it is run and dropped. So a redefinition
//! needs no invalidation, and earlier entries cost nothing. Only the heap and the globals stay.

use std::time::{Duration, Instant};

use cranelift_entity::EntityRef;
use pjuliac_backend_x86::{self as backend, Cpu, Module, link};
use pjuliac_ir::{Program, Tag, World};
use pjuliac_runtime::host::{Host, Stop};

use crate::check::typed::{FunctionId, GlobalId, Type};
use crate::check::{Entry, Session};
use crate::{hosting, lower};

pub struct Evaluator {
    pub session: Session,
    pub host: Host,
    /// What type inference knows of the heap that earlier entries built.
    world: World,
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

impl Evaluator {
    pub fn new() -> Evaluator {
        let world = World::Open { stored: Vec::new() };
        Evaluator { session: Session::new(), host: hosting::new_host(), world, known_structs: 0 }
    }

    /// The tag of what each global holds now.
    fn global_tags(&mut self) -> impl Fn(GlobalId) -> Tag + use<> {
        let count = self.session.program().globals.len();
        self.host.reserve_globals(count);
        let tags: Vec<Tag> = (0..count).map(|index| self.host.global(index).tag).collect();
        move |global| tags[global.index()]
    }

    fn optimise(&self, mut program: Program) -> Program {
        program.world = self.world.clone();
        let vector_lanes = Cpu::native().vector_lanes();
        let options = pjuliac_passes::Options { level: 2, disabled: Vec::new(), vector_lanes };
        pjuliac_passes::optimise(&mut program, &options, |_, _| {});
        program
    }

    /// The optimised code of a call with arguments of these types.
    pub fn compile_call(&mut self, function: FunctionId, arguments: &[Type]) -> Program {
        let initial = self.global_tags();
        self.optimise(lower::lower_call(
            self.session.program(),
            &self.session.sources,
            &initial,
            function,
            arguments,
        ))
    }

    /// Runs an entry, leaving its value, if it has one, in `ans`.
    #[expect(unsafe_code, reason = "enters generated code")]
    pub fn run(&mut self, entry: &Entry) -> Result<Cost, Halt> {
        let start = Instant::now();
        let initial = self.global_tags();
        let result = entry.has_value.then(|| self.session.ans());
        let top_level = lower::Entry { statements: &entry.statements, result, initial: &initial };
        let program =
            self.optimise(lower::lower_entry(self.session.program(), &self.session.sources, &top_level));
        hosting::declare(&mut self.host, &program, self.known_structs);
        self.known_structs = program.structs.len();
        let loaded =
            link::load(&machine_code(&program).object(), &mut self.host).or(Err(Halt::Unloadable))?;
        self.world = program.world;

        let (compiled, allocated) = (Instant::now(), self.host.allocated_bytes());
        // SAFETY: the back end made this code, and it was loaded for this host.
        unsafe { self.host.run(&loaded) }.map_err(Halt::Reported)?;
        let bytes = self.host.allocated_bytes() - allocated;
        Ok(Cost { compiling: compiled - start, running: compiled.elapsed(), bytes })
    }

    /// A global's value as the REPL shows it, with its tag; or `None` if it has no value.
    #[expect(unsafe_code, reason = "reads the heap")]
    pub fn show(&mut self, global: GlobalId) -> Option<(String, Tag)> {
        self.host.reserve_globals(global.index() + 1);
        let value = self.host.global(global.index());
        // SAFETY: the globals are roots, so the object is where the value says.
        (value.tag != Tag::UNSET).then(|| (unsafe { self.host.show(value) }, value.tag))
    }
}

pub fn machine_code(program: &Program) -> Module<'_> {
    backend::compile(
        program,
        &backend::Options { allocate_registers: true, cpu: Cpu::native(), debug: false },
    )
}
