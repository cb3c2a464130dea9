//! Joins generated code to the runtime: as assembly text, as an executable, or in memory.

mod input;

pub use input::{Description, FunctionInfo, Object, Relocation, RelocationKind, Target};
