//! The typing rules of operators.

use super::Checker;
use super::expressions::Typed;
use super::typed::{BinaryOp, CompareOp, ExprId, ExprKind, Link, LogicalOp, Type, UnaryOp};
use crate::diagnostics::Diagnostic;
use crate::petit::syntax::ast;
use crate::source::Span;

/// The type of `left op right`, or what the operator needs instead.
fn binary_type(op: BinaryOp, left: Type, right: Type) -> Result<Type, &'static str> {
    use BinaryOp::*;
    let both = |ty| left.is_compatible_with(ty) && right.is_compatible_with(ty);
    match op {
        Add | Subtract | Multiply | Remainder | Power => {
            both(Type::Number).then(|| left.arithmetic(right)).ok_or("two numbers")
        }
        ShiftLeft | ShiftRight => both(Type::Int64).then_some(Type::Int64).ok_or("two Int64"),
        Concat => both(Type::Array).then_some(Type::Array).ok_or("two arrays or strings"),
        BitOr | BitAnd | BitXor => match (both(Type::Int64), both(Type::Bool)) {
            (true, true) => Ok(Type::Any),
            (true, false) => Ok(Type::Int64),
            (false, true) => Ok(Type::Bool),
            (false, false) => Err("two Int64 or two Bool"),
        },
    }
}

fn binary_hint(op: BinaryOp, left: Type, right: Type) -> Option<&'static str> {
    use BinaryOp::*;
    let either = |ty| left == ty || right == ty;
    Some(match op {
        BitXor => "`/` is exclusive or in Petit Julia; to divide, write `div(a, b)`",
        Add | Multiply if either(Type::String) => {
            "join strings with `a @ b`, or any values with `string(a, b)`"
        }
        Add | Subtract | Multiply if either(Type::Array) => {
            "`a @ b` joins arrays; for arithmetic on each element, loop"
        }
        Add | Subtract if either(Type::Char) => {
            "`int(c)` is the number of a character, and `char(n)` the reverse"
        }
        Add | Subtract | Multiply if either(Type::Bool) => "`int(b)` turns a Bool into 0 or 1",
        BitOr | BitAnd if either(Type::Bool) => {
            "`|` and `&` bind more loosely than comparisons: add parentheses"
        }
        Concat => "put a single element in brackets, `a @ [x]`, or build a string with `string(a, x)`",
        _ => return None,
    })
}

fn can_be_ordered(left: Type, right: Type) -> bool {
    let numeric = |ty: Type| ty.is_compatible_with(Type::Number) || ty == Type::Bool;
    numeric(left) && numeric(right)
        || left.is_compatible_with(Type::Char) && right.is_compatible_with(Type::Char)
}

impl Checker<'_> {
    pub(super) fn unary(&mut self, op: UnaryOp, operand: ast::ExprId) -> Typed {
        let operand = self.expr(operand);
        let (expected, role, ty) = match op {
            UnaryOp::Not => (Type::Bool, "the operand of `!`", Type::Bool),
            UnaryOp::Negate => {
                (Type::Number, "the operand of `-`", self.type_of(operand).arithmetic(Type::Int64))
            }
        };
        self.require(operand, expected, role);
        (ExprKind::Unary(op, operand), ty)
    }

    pub(super) fn binary(&mut self, first: ast::ExprId, rest: &[(BinaryOp, ast::ExprId)]) -> Typed {
        let (first, links) = self.chain(first, rest);
        let mut ty = self.type_of(first);
        for link in &links {
            ty = self.apply(link.op, ty, self.type_of(link.operand), link.span);
        }
        (ExprKind::Binary(first, links), ty)
    }

    /// The type of one binary operation.
    pub(super) fn apply(&mut self, op: BinaryOp, left: Type, right: Type, span: Span) -> Type {
        binary_type(op, left, right).unwrap_or_else(|needed| {
            self.refuse_operands(op.symbol(), needed, [left, right], span, binary_hint(op, left, right));
            Type::Any
        })
    }

    pub(super) fn compare(&mut self, first: ast::ExprId, rest: &[(CompareOp, ast::ExprId)]) -> Typed {
        let (first, links) = self.chain(first, rest);
        let mut left = self.type_of(first);
        for link in &links {
            let right = self.type_of(link.operand);
            if !matches!(link.op, CompareOp::Equal | CompareOp::NotEqual) && !can_be_ordered(left, right) {
                let hint = match (left, right) {
                    (Type::String, Type::String) => Some("strings have no order: compare their characters"),
                    (Type::Char, _) | (_, Type::Char) => Some("`int(c)` is the number of a character"),
                    _ => None,
                };
                self.refuse_operands(
                    link.op.symbol(),
                    "two numbers or two Char",
                    [left, right],
                    link.span,
                    hint,
                );
            }
            left = right;
        }
        (ExprKind::Compare(first, links), Type::Bool)
    }

    /// Each link spans the operands on both sides of its operator.
    fn chain<Op: Copy>(&mut self, first: ast::ExprId, rest: &[(Op, ast::ExprId)]) -> (ExprId, Vec<Link<Op>>) {
        let first = self.expr(first);
        let mut previous = first;
        let link = |&(op, operand): &_| {
            let operand = self.expr(operand);
            let span = self.span_of(std::mem::replace(&mut previous, operand)).to(self.span_of(operand));
            Link { op, operand, span }
        };
        (first, rest.iter().map(link).collect())
    }

    fn refuse_operands(
        &mut self,
        symbol: &str,
        needed: &str,
        found: [Type; 2],
        span: Span,
        hint: Option<&str>,
    ) {
        self.refuse(|checker| {
            let [left, right] = found.map(|ty| checker.type_name(ty));
            Diagnostic::error(span, format!("`{symbol}` needs {needed}, but has {left} and {right}"))
                .maybe_hint(hint)
        });
    }

    pub(super) fn logical(&mut self, op: LogicalOp, operands: &[ast::ExprId]) -> Typed {
        let operands = self.exprs(operands);
        let role = if op == LogicalOp::And { "an operand of `&&`" } else { "an operand of `||`" };
        for (position, &operand) in operands.iter().enumerate() {
            let last = &self.program().exprs[self.last_expression(operand)];
            let is_for_effect =
                last.ty == Type::Nothing || matches!(last.kind, ExprKind::Assign(..) | ExprKind::Update(..));
            if position == 0 || !is_for_effect {
                self.require(operand, Type::Bool, role);
            }
        }
        let is_bool = operands.last().is_some_and(|&last| self.type_of(last) == Type::Bool);
        (ExprKind::Logical(op, operands), if is_bool { Type::Bool } else { Type::Any })
    }
}
