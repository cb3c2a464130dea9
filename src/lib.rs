//! The Petit Julia compiler.

pub mod check;
pub mod pkg;
pub mod source;
pub mod stdlib;
pub mod syntax;
