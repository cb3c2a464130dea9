//! Joins generated code to the runtime: as assembly text, as an executable, or in memory.
//!
//! Code reaches everything through 32-bit displacements, so a program's parts stay within 2 GiB.

mod assembly;
pub(crate) mod dwarf;
mod elf;
mod input;
mod layout;
mod memory;
mod place;

pub use assembly::write_assembly;
pub use dwarf::variables::PlacedRecord;
pub use elf::executable;
pub use input::{Description, FunctionInfo, Object, Relocation, RelocationKind, Target};
pub use memory::load;
