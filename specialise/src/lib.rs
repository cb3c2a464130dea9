//! The specialiser: from generic methods to typed IR, for a whole program.
//!
//! It takes the program's top-level [items](generic::Item) in order. A definition changes the tables of
//! names, types and methods ([`define`]). A statement is inferred to a fixed point ([`infer`]), which gives
//! every call that it can reach a [`plan`]: the type tests to make, and what to do in each case. Since the
//! program is closed, each value has a finite set of possible types ([`facts`]), and nothing is left to
//! dispatch on at run time but a tag. At the end, [`emit`] chooses representations and writes the IR.
//!
//! The library comes from a [`Host`], one name at a time, when the program reaches it.

mod define;
mod emit;
mod facts;
pub mod generic;
mod infer;
mod name;
pub mod open;
mod plan;
mod scopes;
pub mod types;

use pjuliac_ir as ir;

use crate::define::methods::Methods;
use crate::facts::Facts;
use crate::generic::{Item, Span};
use crate::infer::Solver;
use crate::infer::heap::Heap;
pub use crate::name::Name;
use crate::plan::Planner;
use crate::scopes::{Module, Scopes};
use crate::types::Types;

/// What the specialiser asks of the front end.
pub trait Host {
    /// The library's definitions of a name.
    fn definitions(&mut self, name: &str) -> Vec<Item>;
    /// Whether the library declares a type of this name, as against a constant that holds one.
    fn declares_type(&self, name: &str) -> bool;
    /// The library's constants that stand for instances of a type, and so may have its constructors.
    fn aliases(&self, name: &str) -> Vec<Name>;
    fn is_module(&self, name: &str) -> bool;
    fn exports(&self, module: &str, name: &str) -> bool;
    /// Whether Julia has this name, even if the library lacks it.
    fn julia_has(&self, module: &str, name: &str) -> bool;
    /// Methods with no body, which accept what Julia's do: for a function, or for `(::Name)`, the
    /// constructors of a type, which take that type first.
    fn julia_methods(&mut self, name: &str) -> Vec<Item>;
    /// The path of the program's main file.
    fn source_path(&self) -> &str;
    /// Where a span is, if back traces are to show it.
    fn position(&mut self, span: Span) -> Option<ir::Position>;
}

#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// Whether to inline short methods, beyond those that only name an operation.
    pub inline: bool,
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
    planner: Planner,
    solver: Solver,
    /// What the entry function does.
    script: define::Script,
    refusals: Vec<Refusal>,
}

/// Compiles a program. Its files are left for the caller to fill in.
pub fn specialise(
    items: Vec<Item>,
    host: &mut dyn Host,
    options: Options,
) -> Result<ir::Program, Vec<Refusal>> {
    let mut types = Types::default();
    let facts = Facts::new(&mut types);
    let mut specialiser = Specialiser {
        host,
        types,
        facts,
        scopes: Scopes::default(),
        methods: Methods::default(),
        heap: Heap::default(),
        planner: Planner::new(&items),
        solver: Solver::default(),
        script: define::Script::default(),
        refusals: Vec::new(),
    };
    specialiser.run_program(items, Module::MAIN);
    if specialiser.refusals.is_empty() {
        Ok(emit::program(&mut specialiser, options))
    } else {
        Err(specialiser.refusals)
    }
}

impl Specialiser<'_> {
    fn refuse(&mut self, span: Span, message: String) {
        let refusal = Refusal { span, message };
        if !self.refusals.contains(&refusal) {
            self.refusals.push(refusal);
        }
    }
}
