//! From text to the AST.

pub mod operators;
