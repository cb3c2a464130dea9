//! What the code generator hands to the linker.

use cranelift_entity::PrimaryMap;
use pjuliac_ir::debug::ViewData;
use pjuliac_ir::{Import, View};
use pjuliac_runtime::abi::{Symbol, Tables};

/// What the runtime must know about a program, whether it becomes text or machine code.
#[derive(Clone, Debug, Default)]
pub struct Description {
    pub tables: Tables,
    pub global_count: u32,
    /// The bytes of zeroed, writable memory that the code generator wants for itself.
    pub scratch_size: u32,
    /// The largest frame of all, in bytes. It sizes the guard below the stack.
    pub largest_frame: u32,
    /// The largest frame of a function that may recurse. It sizes the stack.
    pub largest_recursive_frame: u32,
    /// Whether the code uses instructions of x86-64-v3.
    pub needs_v3: bool,
}

/// A program as machine code that has no address yet. Each part will be aligned to 64 bytes.
#[derive(Clone, Debug, Default)]
pub struct Object {
    pub description: Description,
    pub code: Vec<u8>,
    /// Read-only constants.
    pub data: Vec<u8>,
    pub code_relocations: Vec<Relocation>,
    pub data_relocations: Vec<Relocation>,
    /// The offset in `code` of the function that runs the program.
    pub entry: u32,
    /// The same for each export.
    pub exports: Vec<u32>,
    /// In the order of the code.
    pub functions: Vec<FunctionInfo>,
    /// For each of the tables' sites, the offset in `code` just after its call. Increasing.
    pub return_addresses: Vec<u32>,
    pub views: PrimaryMap<View, ViewData>,
}

/// A field that is to hold the address of `target` plus `addend`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Relocation {
    pub offset: u32,
    pub kind: RelocationKind,
    pub target: Target,
    pub addend: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RelocationKind {
    /// Four bytes, less the field's own address; so a `call` has the addend -4.
    Relative32,
    Absolute64,
}

/// The start of one part of the program, or something in the runtime.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    Code,
    Data,
    Scratch,
    Globals,
    Runtime(Symbol),
    Import(Import),
}

/// What debuggers and profilers are told about one function. Offsets count from the start of the code.
#[derive(Clone, Debug, Default)]
pub struct FunctionInfo {
    pub name: String,
    pub start: u32,
    pub end: u32,
    /// From each offset on, the bytes from `rsp` up to the return address; 0 at first. Only for `-g`.
    pub frame_sizes: Vec<(u32, u32)>,
    /// From each offset on, an index into the tables' sources. Only for `-g`.
    pub sources: Vec<(u32, u32)>,
    /// It is filled by the time that the second source starts.
    pub record: Option<super::PlacedRecord>,
}
