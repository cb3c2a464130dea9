//! Petit Julia's front end, in the order of its stages: syntax, packages, checking and lowering to IR.

pub mod check;
pub mod lower;
pub mod packages;
pub mod stdlib;
pub mod syntax;
