//! What lasts from one entry to the next, and how an entry runs.
//!
//! No code lasts. Each entry is compiled as a whole program, of just the functions that it reaches,
//! for the types that the globals hold at that moment; then it is run and dropped. So a redefinition
//! needs no invalidation, and earlier entries cost nothing. Only the heap and the globals stay.

use std::time::{Duration, Instant};

use cranelift_entity::{EntityRef, PrimaryMap};
use pjuliac_backend_x86::{self as backend, Cpu, Module, link};
use pjuliac_ir::{self as ir, Op, Program, Tag};
use pjuliac_runtime::abi::Value;
use pjuliac_runtime::host::{Host, Stop};
use rustc_hash::FxHashSet;

use super::stored::Stored;
use crate::hosting;
use crate::petit::check::typed::{FunctionId, GlobalId};
use crate::petit::check::{Entry, Session};
use crate::petit::lower::{self, Lowered, Past};

pub struct Evaluator {
    pub session: Session,
    pub host: Host,
    stored: Stored,
    /// Lent to each entry's program, to spare lowering them all again.
    structs: PrimaryMap<ir::StructId, ir::StructDef>,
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
        let (session, host) = (Session::new(), hosting::new_host());
        Evaluator { session, host, stored: Stored::default(), structs: PrimaryMap::new() }
    }

    fn optimise(&self, program: &mut Program) {
        program.world = self.stored.world_of(program);
        let vector_lanes = Cpu::native().vector_lanes();
        let options = pjuliac_passes::Options {
            level: 2,
            disabled: Vec::new(),
            vector_lanes,
            tests_processor: false,
            specialised: false,
        };
        pjuliac_passes::optimise(program, &options, |_, _| {});
    }

    /// The optimised code of a call with arguments that have these tags.
    pub fn compile_call(&mut self, function: FunctionId, arguments: &[Tag]) -> Program {
        let Evaluator { session, host, .. } = self;
        let past = Past {
            structs: PrimaryMap::new(),
            tag_of: &mut |global| read(host, global).tag,
            live_structs: None,
        };
        let mut program = lower::lower_call(session.program(), &session.sources, past, function, arguments);
        self.optimise(&mut program);
        program
    }

    /// Lowers an entry without the methods and fields of the structs that it cannot meet, which a long
    /// session piles up. It starts with none, and tries again with those that the code turns out to meet.
    fn lower(&mut self, entry: &Entry) -> Lowered {
        const MOST_GUESSES: usize = 4;
        let Evaluator { session, host, stored, structs } = self;
        let result = entry.has_value.then(|| session.ans());
        let mut live = Some(FxHashSet::default());
        let mut guesses = 0;
        loop {
            let tag_of = &mut |global| read(host, global).tag;
            let past = Past { structs: std::mem::take(structs), tag_of, live_structs: live.as_ref() };
            let lowered =
                lower::lower_statements(session.program(), &session.sources, past, &entry.statements, result);
            if !lowered.is_pruned {
                return lowered;
            }
            let met = stored.structs_met_by(&lowered.program);
            if met == live {
                return lowered;
            }
            guesses += 1;
            live = met.filter(|_| guesses < MOST_GUESSES);
            *structs = lowered.program.structs;
        }
    }

    fn compile(&mut self, entry: &Entry) -> link::Object {
        let known_structs = self.structs.len();
        let Lowered { mut program, globals, .. } = self.lower(entry);
        self.optimise(&mut program);
        // The program numbers only the globals that it uses; the host has a slot for every one.
        for inst in program.functions.values_mut().flat_map(|func| func.values.values_mut()) {
            if let Op::LoadGlobal { global, .. } | Op::StoreGlobal(global) = &mut inst.op {
                *global = ir::GlobalId::new(globals[*global].expect("statements add no globals").index());
            }
        }
        let object = machine_code(&program).object();
        hosting::declare(&mut self.host, &program, known_structs);
        self.stored.learn(&program.world);
        self.structs = program.structs;
        object
    }

    /// Runs an entry, leaving its value, if it has one, in `ans`.
    #[expect(unsafe_code, reason = "enters generated code")]
    pub fn run(&mut self, entry: &Entry) -> Result<Cost, Halt> {
        let start = Instant::now();
        let loaded =
            link::load(&self.compile(entry), &mut self.host, |_| unreachable!("an entry imports nothing"))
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
        let value = read(&mut self.host, global);
        // SAFETY: the globals are roots, so the object is where the value says.
        (value.tag != Tag::UNSET).then(|| (unsafe { self.host.show(value) }, value.tag))
    }
}

/// A global's value. Its slot exists from then on.
fn read(host: &mut Host, global: GlobalId) -> Value {
    host.reserve_globals(global.index() + 1);
    host.global(global.index())
}

pub fn machine_code(program: &Program) -> Module<'_> {
    backend::compile(
        program,
        &backend::Options { allocate_registers: true, cpu: Cpu::native(), debug: false },
    )
}
