//! The Julia front end: from text to the specialiser's generic IR.

pub mod host;
pub mod library;
pub mod lower;
pub mod macros;
pub mod syntax;
