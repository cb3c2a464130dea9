//! The specialiser: from generic methods to typed IR, for a whole program.
//!
//! It takes the program's top-level [items](generic::Item) in order. A definition changes the tables of
//! names, types and methods (`define`). A statement is inferred to a fixed point (`infer`), which gives
//! every call that it can reach a `plan`: the type tests to make, and what to do in each case. Since the
//! program is closed, each value has a finite set of possible types (`facts`), and nothing is left to
//! dispatch on at run time but a tag. At the end, `emit` chooses representations and writes the IR.
//!
//! The library comes from a [`Host`], one name at a time, when the program reaches it.

mod define;
mod emit;
mod facts;
mod faults;
pub mod generic;
mod infer;
mod name;
mod native;
pub mod open;
mod plan;
mod scopes;
pub mod series;
mod sure_failures;
pub mod types;

use cranelift_entity::PrimaryMap;
use pjuliac_ir as ir;

use crate::define::methods::Methods;
use crate::facts::Facts;
pub use crate::faults::Fault;
use crate::generic::{Item, Span};
use crate::infer::Solver;
use crate::infer::heap::Heap;
pub use crate::name::Name;
use crate::native::Native;
use crate::plan::Planner;
use crate::scopes::Scopes;
use crate::types::Types;

/// What the specialiser asks of the front end.
pub trait Host {
    /// The library's definitions of a name.
    fn definitions(&mut self, name: &str) -> Vec<Item>;
    /// Whether the library declares a type of this name, as against a constant that holds one.
    fn declares_type(&self, _name: &str) -> bool {
        false
    }
    /// The library's constants that stand for instances of a type, and so may have its constructors.
    fn aliases(&self, _name: &str) -> Vec<Name> {
        Vec::new()
    }
    fn is_module(&self, _name: &str) -> bool {
        false
    }
    fn exports(&self, _module: &str, _name: &str) -> bool {
        false
    }
    /// Whether Julia has this name, even if the library lacks it.
    fn julia_has(&self, _module: &str, _name: &str) -> bool {
        false
    }
    /// Methods with no body, which accept what Julia's do: for a function, or for `(::Name)`, the
    /// constructors of a type, which take that type first.
    fn julia_methods(&mut self, _name: &str) -> Vec<Item> {
        Vec::new()
    }
    /// The path of the program's main file.
    fn source_path(&self) -> &str {
        ""
    }
    /// Where a span is, if back traces are to show it.
    fn position(&mut self, span: Span) -> Option<ir::Position>;
    /// The files that positions have named so far.
    fn files(&self) -> PrimaryMap<ir::FileId, ir::SourceFile>;
    /// How the runtime is to report a fault. If there is no way, the library throws.
    fn failure(&mut self, _cause: Cause) -> Option<ir::Failure> {
        None
    }
    /// What the runtime calls a struct, in its values and in messages.
    fn struct_names(&self, name: Name) -> (String, String) {
        (name.to_string(), name.to_string())
    }
}

/// A fault that the specialiser itself finds.
#[derive(Clone, Copy)]
pub enum Cause {
    /// A variable has no value.
    Undefined(Name),
    /// A call has no best method. The failure's operands are the tags of the arguments.
    Call { function: Name, arity: usize, is_ambiguous: bool },
}

#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// Whether to inline short methods, beyond those that only name an operation.
    pub inline: bool,
    /// Whether functions keep [records](ir::debug) of their variables. No pass may then run.
    pub shows_variables: bool,
    pub world: World,
}

/// Whether all of a program is compiled before it runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum World {
    /// It is, and it stops if it needs a type that was not foreseen.
    Closed,
    /// It is, unless it might need one.
    ClosedIfPossible,
    /// It is not: see [`open`].
    Open,
}

/// Why [`specialise`] gives no program.
#[derive(Clone, Debug)]
pub enum Rejection {
    Refused(Vec<Refusal>),
    /// Its types do not close, because of this.
    NeedsOpenWorld(Refusal),
}

/// Why a program cannot be compiled.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    pub span: Span,
    pub message: String,
}

/// Everything that is known of the program so far.
struct Specialiser<'h> {
    host: &'h mut dyn Host,
    types: Types,
    facts: Facts,
    scopes: Scopes,
    methods: Methods,
    heap: Heap,
    native: Native,
    planner: Planner,
    solver: Solver,
    growth: infer::growth::Growth,
    /// What the entry function does.
    script: define::Script,
    refusals: Vec<Refusal>,
    options: Options,
    /// What has made the closed world give up.
    obstacle: Option<Refusal>,
}

/// Compiles a whole program.
pub fn specialise(items: Vec<Item>, host: &mut dyn Host, options: Options) -> Result<ir::Program, Rejection> {
    let mut known = Specialiser::new(host, Planner::new(&items), options);
    known.add_items(items);
    known.add_ending();
    while known.obstacle.is_none() && known.advance() {}
    if !known.refusals.is_empty() {
        return Err(Rejection::Refused(known.refusals));
    }
    if let Some(obstacle) = known.obstacle {
        return Err(Rejection::NeedsOpenWorld(obstacle));
    }
    let mut emitter = emit::Emitter::new(known);
    emitter.write_script();
    Ok(emitter.into_program())
}

/// What [`check`] finds.
pub struct Findings {
    pub faults: Vec<Fault>,
    /// Why the program's types do not close, if they do not. What comes after that is not checked.
    pub obstacle: Option<Refusal>,
}

/// Infers a whole program, going on after statements that fail, and writes no code.
pub fn check(items: Vec<Item>, host: &mut dyn Host) -> Findings {
    let options = Options { inline: false, shows_variables: false, world: World::ClosedIfPossible };
    let mut known = Specialiser::new(host, Planner::new(&items), options);
    known.script.outlives_failures = true;
    known.add_items(items);
    while known.obstacle.is_none() && known.advance() {}
    if known.obstacle.is_some() {
        // Inference stopped halfway through this step, so its plans say nothing.
        known.script.steps.pop();
    }
    Findings { faults: known.faults(), obstacle: known.obstacle }
}

impl<'h> Specialiser<'h> {
    fn new(host: &'h mut dyn Host, planner: Planner, options: Options) -> Specialiser<'h> {
        let mut types = Types::default();
        let facts = Facts::new(&mut types, options.world == World::Open);
        let mut specialiser = Specialiser {
            host,
            types,
            facts,
            scopes: Scopes::default(),
            methods: Methods::default(),
            heap: Heap::default(),
            native: Native::default(),
            planner,
            solver: Solver::default(),
            growth: Default::default(),
            script: define::Script::default(),
            refusals: Vec::new(),
            options,
            obstacle: None,
        };
        specialiser.types.core.int = specialiser.library_type("Int64");
        specialiser
    }

    fn refuse(&mut self, span: Span, message: String) {
        let refusal = Refusal { span, message };
        // What follows an obstacle was not inferred to its end.
        if self.obstacle.is_none() && !self.refusals.contains(&refusal) {
            self.refusals.push(refusal);
        }
    }
}
