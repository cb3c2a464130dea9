//! The largest programs the compiler accepts. Past these it refuses at once, with an error.

/// Bytes of source in a program, counting a package once for each of its instances.
pub const MAX_SOURCE_BYTES: usize = 8 << 20;

/// A file of IR also holds all of the library that its program reaches.
pub const MAX_IR_BYTES: usize = 256 << 20;

// No source is large enough to run out of tags for its structs.
const _: () = assert!(MAX_SOURCE_BYTES / "struct A end".len() < pjuliac_ir::Tag::MAX_STRUCTS as usize);

/// Brackets and blocks open at once, and prefix or right-grouping operators in a row.
pub const MAX_NESTING: usize = 1000;

/// Levels of the syntax tree. Every stage may recurse this deep.
pub const MAX_TREE_DEPTH: u32 = 4096;

/// Operations in a row in Julia that are each a level of the syntax tree, such as `&&`, fields, and the
/// arms of an `if`. Long rows of arithmetic are flat, and have no limit.
pub const MAX_JULIA_CHAIN: usize = 12_000;

/// Package instances in a program.
pub const MAX_INSTANCES: usize = 1000;

/// The stack that the compiler runs on: ample for [`MAX_TREE_DEPTH`] even in a debug build. Pages
/// that are never touched cost nothing.
pub const STACK_BYTES: usize = 256 << 20;
