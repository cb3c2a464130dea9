//! The Petit Julia compiler.

pub mod check;
pub mod source;
pub mod syntax;
