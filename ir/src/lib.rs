//! The intermediate representation: typed three-address code in SSA form, with block parameters.
//!
//! This crate defines the IR, says what each operation means, and holds the analyses that both the
//! passes and the back end need. It knows nothing of the source language's syntax or rules: the
//! lowering spells those out as type tests, checks and calls of *primitive* functions.

mod aliases;
mod builder;
mod call_graph;
mod cfg;
pub mod debug;
mod dominators;
mod entities;
pub mod eval;
pub mod flow;
mod function;
mod loops;
mod op;
pub mod print;
mod program;
mod properties;
pub mod ssa;
#[cfg(test)]
mod tests;
pub mod text;
mod ty;
pub mod verify;

pub use aliases::Aliases;
pub use builder::Builder;
pub use call_graph::{CallGraph, failing_blocks, normal_blocks};
pub use cfg::{Cfg, reverse_postorder};
pub use dominators::{DominatorPath, Dominators};
pub use entities::*;
pub use function::{Args, BlockData, Edge, Function, FunctionKind, Import, Inst, Terminator};
pub use loops::{LoopData, Loops};
pub use op::{BinaryOp, Cond, Field, Op, UnaryOp};
pub use pjuliac_runtime::abi::{RuntimeFn, Tag};
pub use program::{
    Data, Failure, FieldDef, GlobalDef, Position, Program, SiteData, SourceFile, StructDef, World,
};
pub use properties::{Access, Properties};
pub use ty::{Constant, Lane, Ty, TypeTest};
