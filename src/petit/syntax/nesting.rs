//! The brackets, strings and blocks that are open at a point of the text, and the errors for those
//! that are never closed.

use crate::diagnostics::Diagnostic;
use crate::source::{SourceFile, Span};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Construct {
    /// From a keyword to its `end`.
    #[default]
    Block,
    /// A call's arguments, or one expression in parentheses.
    Parentheses,
    /// Parentheses with a `;` inside.
    Sequence,
    Parameters,
    /// An array literal before its first comma, where Julia lets spaces separate elements.
    Array,
    CommaArray,
    Index,
    String,
}

impl Construct {
    /// The character that closes it, for all but blocks.
    pub fn closer(self) -> Option<char> {
        match self {
            Self::Block => None,
            Self::Parentheses | Self::Sequence | Self::Parameters => Some(')'),
            Self::Array | Self::CommaArray | Self::Index => Some(']'),
            Self::String => Some('"'),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Open {
    pub construct: Construct,
    /// The token that opened it.
    pub span: Span,
    /// The indentation of that token's line.
    pub indent: usize,
    /// How many operators just before it wait for it as their right operand.
    pub right_nesting: usize,
}

impl Open {
    /// The error for reaching `reached`, or the end of the file, with this still open.
    pub fn never_closed(self, source: &SourceFile, reached: Option<Span>) -> Diagnostic {
        let opener = source.slice(self.span);
        let error = match self.construct.closer() {
            Some('"') => Diagnostic::error(self.span, "this string is never closed").hint("end it with `\"`"),
            Some(closer) => Diagnostic::error(self.span, format!("this `{opener}` is never closed"))
                .hint(format!("add the missing `{closer}`")),
            None => Diagnostic::error(self.span, format!("this `{opener}` has no `end`"))
                .hint(format!("add `end` after the last line of the `{opener}`")),
        };
        match reached {
            Some(span) => error.label(span, "it is still open here"),
            None => error,
        }
    }
}
