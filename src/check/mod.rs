//! Scopes and static types.

pub mod builtins;
pub mod typed;
