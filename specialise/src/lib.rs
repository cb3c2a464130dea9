//! The specialiser: turns generic methods into typed IR.

pub mod generic;
mod name;

pub use name::Name;
