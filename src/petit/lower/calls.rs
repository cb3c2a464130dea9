//! Calls of the program's functions and of the built-ins.

use pjuliac_ir::{Data, Op, RuntimeFn, Ty, Value};

use super::body::{Body, scalar};
use super::primitives::Primitive;
use crate::petit::check::typed::{Builtin, ExprId, ExprKind, FunctionId, Place, Type};
use crate::source::Span;

/// Part of what a call prints.
enum Piece {
    Text(String),
    Value(Value),
}

impl Body<'_, '_> {
    pub fn call_function(&mut self, function: FunctionId, args: &[ExprId], span: Span) -> Value {
        let args = self.values(args);
        let program = self.context.program;
        let callee = match program.functions[function].methods[..] {
            [only] if program.methods[only].signature.iter().eq(args.iter().map(|_| &Type::Any)) => {
                self.context.method(only)
            }
            _ => self.context.primitive(Primitive::Dispatch(function, args.len())),
        };
        self.at(span);
        self.call(callee, &args)
    }

    pub fn call_builtin(&mut self, builtin: Builtin, args: &[ExprId], span: Span) -> Value {
        if matches!(builtin, Builtin::Print | Builtin::Println | Builtin::String | Builtin::Error) {
            return self.output(builtin, args, span);
        }
        let values = self.values(args);
        self.at(span);
        match (builtin, &values[..]) {
            (Builtin::InputInt, _) => self.runtime(RuntimeFn::InputInt, &[]),
            (Builtin::InputString, _) => self.runtime(RuntimeFn::InputString, &[]),
            (Builtin::InputEof, _) => self.runtime(RuntimeFn::InputEof, &[]),
            (Builtin::Timestamp, _) => self.runtime(RuntimeFn::Timestamp, &[]),
            (Builtin::TypeOf, &[value]) => self.tag_of(value),
            (Builtin::Min | Builtin::Max, &[only]) => {
                self.apply(Primitive::Builtin(builtin, 2), &[only, only])
            }
            (Builtin::Min | Builtin::Max, &[first, ref others @ ..]) => others
                .iter()
                .fold(first, |best, &other| self.apply(Primitive::Builtin(builtin, 2), &[best, other])),
            // The general primitive decides this by the length, which type inference cannot see.
            (Builtin::NewArray, _) if matches!(&self.expr(args[1]).kind, ExprKind::Array(fill) if fill.is_empty()) => {
                self.apply(Primitive::NewArrayOfAny, &values)
            }
            _ => self.apply(Primitive::Builtin(builtin, values.len()), &values),
        }
    }

    /// The built-ins that print, to standard output or to a string.
    fn output(&mut self, builtin: Builtin, args: &[ExprId], span: Span) -> Value {
        let mut pieces = Vec::new();
        self.evaluate_pieces(args, &mut pieces);
        if builtin == Builtin::Println {
            push_text(&mut pieces, "\n");
        }
        self.at(span);
        if matches!(builtin, Builtin::Print | Builtin::Println) {
            self.print_pieces(pieces);
            return self.nothing();
        }
        self.runtime(RuntimeFn::BeginString, &[]);
        self.print_pieces(pieces);
        let string = self.runtime(RuntimeFn::FinishString, &[]);
        if builtin == Builtin::Error {
            self.raise("ErrorException", "{text 0}", &[string]);
            self.block = self.new_block();
        }
        string
    }

    fn evaluate_pieces(&mut self, args: &[ExprId], pieces: &mut Vec<Piece>) {
        // An inner `string(...)` need not be built, unless a later argument could change its parts.
        let last_active = args.iter().rposition(|&arg| !self.is_inert(arg));
        for (index, &arg) in args.iter().enumerate() {
            match &self.expr(arg).kind {
                ExprKind::String(text) => push_text(pieces, text),
                ExprKind::Char(character) => push_text(pieces, character.encode_utf8(&mut [0; 4])),
                ExprKind::Builtin(Builtin::String, parts) if last_active == Some(index) => {
                    self.evaluate_pieces(parts, pieces);
                }
                _ => pieces.push(Piece::Value(self.value(arg))),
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
                Piece::Value(value) => self.apply(Primitive::Print, &[value]),
                Piece::Text(text) => {
                    let length = self.int(text.len() as i64);
                    let data = self.context.data(Data::Text(text));
                    let address = self.emit(Op::TextAddress(data), &[], Ty::INT);
                    self.runtime(RuntimeFn::PrintText, &[address, length])
                }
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
