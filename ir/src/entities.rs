//! The ids by which parts of a program refer to each other. Each indexes one table.

use cranelift_entity::entity_impl;

macro_rules! entities {
    ($($(#[$doc:meta])* $name:ident $prefix:literal;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name(u32);
        entity_impl!($name, $prefix);
    )*};
}

entities! {
    /// An instruction or block parameter, and the value that it yields.
    Value "v";
    /// A basic block.
    Block "b";
    /// A mutable variable, which exists only until [`crate::ssa::promote_variables`].
    Variable "var";
    /// A natural loop in [`crate::Loops`].
    Loop "loop";
    /// A function of the program.
    FuncId "fn";
    /// A struct type. Its tag is `Tag::structure` of its index.
    StructId "struct";
    /// A global variable.
    GlobalId "global";
    /// A piece of constant data.
    DataId "data";
    /// A way to fail at run time.
    FailureId "failure";
    /// A source file.
    FileId "file";
    /// The name of a source function, as back traces show it.
    NameId "name";
    /// A source position, with the chain of inlined calls that leads to it.
    Site "site";
    /// A way for a debugger to show a value.
    View "view";
}

impl FuncId {
    pub(crate) const FIRST: FuncId = FuncId(0);
}

impl FileId {
    pub(crate) const FIRST: FileId = FileId(0);
}
