//! Calls of the program's functions, and of the built-ins. Most of those are the prelude's functions of the same names.

use pjuliac_specialise::generic::Operand;

use super::Defined;
use super::body::{Body, NOTHING, text};
use super::literals::scalar;
use crate::petit::check::typed::{Builtin, ExprId, ExprKind, FunctionId, Place};
use crate::source::Span;

/// With more methods than this, a function's dispatch is not written at each call.
const MOST_METHODS_IN_LINE: usize = 12;

/// Part of what a call prints.
enum Piece {
    Text(String),
    Value(Operand),
}

impl Body<'_, '_> {
    pub fn call_function(&mut self, function: FunctionId, args: &[ExprId], span: Span) -> Operand {
        let args = self.values(args);
        self.span = span;
        if self.context.program.functions[function].methods.len() > MOST_METHODS_IN_LINE {
            self.call_defined(Defined::Dispatcher(function, args.len()), args)
        } else {
            self.call_defined(Defined::Function(function), args)
        }
    }

    pub fn call_builtin(&mut self, builtin: Builtin, args: &[ExprId], span: Span) -> Operand {
        if matches!(builtin, Builtin::Print | Builtin::Println | Builtin::String | Builtin::Error) {
            return self.output(builtin, args, span);
        }
        let mut values = self.values(args);
        self.span = span;
        match builtin {
            Builtin::TypeOf => self.call("native_tag", values),
            Builtin::Min | Builtin::Max => {
                // A lone argument is still checked.
                values.resize(values.len().max(2), values[0].clone());
                let best = values.into_iter().reduce(|best, other| self.call(builtin.name(), [best, other]));
                best.expect("there are two")
            }
            _ => self.call(builtin.name(), values),
        }
    }

    /// The built-ins that print, to standard output or to a string.
    fn output(&mut self, builtin: Builtin, args: &[ExprId], span: Span) -> Operand {
        let mut pieces = Vec::new();
        self.evaluate_pieces(args, &mut pieces);
        if builtin == Builtin::Println {
            push_text(&mut pieces, "\n");
        }
        self.span = span;
        if matches!(builtin, Builtin::Print | Builtin::Println) {
            self.print_pieces(pieces);
            return NOTHING;
        }
        self.call("begin_string", []);
        self.print_pieces(pieces);
        let string = self.call("finish_string", []);
        if builtin == Builtin::Error {
            self.fail("ErrorException", "{text 0}", Some(string.clone()));
        }
        string
    }

    fn evaluate_pieces(&mut self, args: &[ExprId], pieces: &mut Vec<Piece>) {
        // An inner `string(...)` need not be built, unless a later argument could change its parts.
        let last_active = args.iter().rposition(|&arg| !self.is_inert(arg));
        let last_to_assign = args.iter().rposition(|&arg| self.may_assign(arg));
        for (index, &arg) in args.iter().enumerate() {
            match &self.expr(arg).kind {
                ExprKind::String(text) => push_text(pieces, text),
                ExprKind::Char(character) => push_text(pieces, character.encode_utf8(&mut [0; 4])),
                ExprKind::Builtin(Builtin::String, parts) if last_active == Some(index) => {
                    self.evaluate_pieces(parts, pieces);
                }
                _ => {
                    let value = self.value(arg);
                    pieces.push(Piece::Value(self.kept(value, Some(index) < last_to_assign)));
                }
            }
        }
    }

    fn is_inert(&self, id: ExprId) -> bool {
        let kind = &self.expr(id).kind;
        scalar(kind).is_some()
            || matches!(kind, ExprKind::String(_) | ExprKind::Read(Place::Local(_) | Place::Global(_)))
    }

    fn print_pieces(&mut self, pieces: Vec<Piece>) {
        for piece in pieces {
            match piece {
                Piece::Value(value) => self.call("print", [value]),
                Piece::Text(piece) => self.call("print_text", [text(&piece)]),
            };
        }
    }
}

fn push_text(pieces: &mut Vec<Piece>, text: &str) {
    match pieces.last_mut() {
        Some(Piece::Text(earlier)) => earlier.push_str(text),
        _ if text.is_empty() => {}
        _ => pieces.push(Piece::Text(text.into())),
    }
}
