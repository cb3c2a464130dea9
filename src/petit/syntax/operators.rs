//! The operators, shared by the AST and the typed AST.

macro_rules! operators {
    ($name:ident { $($variant:ident $symbol:literal),* }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $name {
            $(#[doc = concat!("`", $symbol, "`")] $variant),*
        }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub fn symbol(self) -> &'static str {
                match self {
                    $(Self::$variant => $symbol),*
                }
            }
        }
    };
}

operators!(UnaryOp { Negate "-", Not "!" });
operators!(LogicalOp { And "&&", Or "||" });
operators!(CompareOp { Equal "==", NotEqual "!=", Less "<", LessEqual "<=", Greater ">", GreaterEqual ">=" });
operators!(BinaryOp {
    Add "+", Subtract "-", Multiply "*", Remainder "%", Power "^",
    BitOr "|", BitAnd "&", BitXor "/", ShiftLeft "<<", ShiftRight ">>", Concat "@"
});
