//! From Julia text to its tree.

pub mod tree;
