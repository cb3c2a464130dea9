//! The Petit Julia compiler.
