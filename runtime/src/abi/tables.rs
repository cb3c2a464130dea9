//! What the compiler tells the runtime about a program: its structs, positions, failures and calls.

use alloc::string::String;
use alloc::vec::Vec;

use super::FieldLayout;

/// The tables of one program, or of one entry of the REPL.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tables {
    /// Indexed by [`Tag::struct_index`](super::Tag::struct_index). A host is given its structs one
    /// by one instead, and ignores these.
    pub structs: Vec<StructType>,
    /// Paths of source files, as messages show them.
    pub files: Vec<String>,
    /// Names of functions, as back traces show them.
    pub functions: Vec<String>,
    pub sources: Vec<Source>,
    pub failures: Vec<Failure>,
    /// In the order of their calls in the code. The linker is given each one's return address.
    pub sites: Vec<Site>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct StructType {
    /// What values print as: `List`.
    pub name: String,
    /// What error messages say: `a::list::List`.
    pub qualified_name: String,
    pub mutable: bool,
    pub fields: Vec<FieldLayout>,
}

/// A position in the source, with the chain of inlined calls that leads to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Source {
    /// An index into [`Tables::files`].
    pub file: u32,
    /// From 1.
    pub line: u32,
    /// Characters from the start of the line, from 0.
    pub start_column: u32,
    pub end_column: u32,
    /// The function whose text this is, as an index into [`Tables::functions`].
    pub function: u32,
    /// The call into which that function was inlined, as an index into [`Tables::sources`].
    pub parent: Option<u32>,
}

/// A way to fail, reported as `ERROR: name: message`.
///
/// In the message, `{0}` is the first operand as it would print inside an array (shortened if it
/// is long), `{text 0}` is the same as `print` shows it, `{type 0}` is the name of the type whose
/// tag that Int64 operand holds, and `{{` is `{`. Further lines come straight after the first.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Failure {
    pub name: String,
    pub message: String,
}

/// One call instruction.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Site {
    /// The bytes from `rsp`, just before the call, up to the calling function's return address.
    pub frame_size: u32,
    /// An index into [`Tables::sources`]. Back traces skip a frame that has none.
    pub source: Option<u32>,
    pub kind: SiteKind,
    /// The live values that may point into the heap or, for a failure, its operands in order.
    /// A root may be listed twice.
    pub values: Vec<Place>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SiteKind {
    /// A call to generated code or to a [`RuntimeFn`](super::RuntimeFn). No root is in a register.
    Call,
    /// The same, for a call at which unwinding stops.
    Catch,
    /// A call to [`Symbol::Collect`](super::Symbol::Collect). On return `r15` is `bytes` past the
    /// start of fresh memory.
    Allocate { bytes: u32 },
    /// A call to [`Symbol::Fail`](super::Symbol::Fail), with an index into [`Tables::failures`].
    Fail { failure: u32 },
}

/// Where a value is during a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    /// An object, or null for `nothing`.
    Pointer(Location),
    /// A tag and a payload. An unboxed scalar is described with a constant tag.
    Tagged { tag: Location, bits: Location },
    /// Roots in `count` consecutive stack slots from `offset` up: pointers, or else tagged values.
    Run { offset: u32, count: u32, tagged: bool },
}

/// Where 64 bits are during a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Location {
    /// By its number in the encoding: `rax rcx rdx rbx rsp rbp rsi rdi r8` ... `r15`.
    Register(u8),
    /// The low half of an `xmm` register.
    Xmm(u8),
    /// This many bytes, a multiple of 8, above `rsp` as it is just before the call.
    Stack(u32),
    Constant(u64),
}
