//! Petit Julia's front end, in the order of its stages: syntax, packages, checking, and lowering to
//! generic IR. The host then serves the specialiser with the prelude.

pub mod check;
pub mod host;
pub mod lower;
pub mod packages;
mod prelude;
pub mod stdlib;
pub mod syntax;
