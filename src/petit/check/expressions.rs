//! Checks an expression: literals and control flow here, the rest in the modules beside this one.

use super::Checker;
use super::typed::{Arm, Builtin, ExprId, ExprKind, LoopBody, Type};
use crate::diagnostics::Diagnostic;
use crate::petit::syntax::ast;
use crate::source::Span;

/// An expression before it is given its span and stored.
pub type Typed = (ExprKind, Type);

pub const REFUSED: Typed = (ExprKind::Invalid, Type::Any);

impl Checker<'_> {
    pub(super) fn expr(&mut self, id: ast::ExprId) -> ExprId {
        use ast::ExprKind as Syntax;
        let ast::Expr { ref kind, span } = self.file.exprs[id];
        let (kind, ty) = match *kind {
            Syntax::Int(value) => (ExprKind::Int(value), Type::Int64),
            Syntax::Float(value) => (ExprKind::Float(value), Type::Float64),
            Syntax::Bool(value) => (ExprKind::Bool(value), Type::Bool),
            Syntax::Char(value) => (ExprKind::Char(value), Type::Char),
            Syntax::String(ref text) => (ExprKind::String(text.clone()), Type::String),
            Syntax::Interpolation(ref pieces) => {
                (ExprKind::Builtin(Builtin::String, self.exprs(pieces)), Type::String)
            }
            Syntax::Array(ref elements) => (ExprKind::Array(self.exprs(elements)), Type::Array),
            Syntax::Variable(_) | Syntax::Field(..) | Syntax::Index(..) => self.read(id),
            Syntax::Assign(target, op, value) => self.assign(target, op, value),
            Syntax::Call(ref callee, ref arguments) => self.call(callee, arguments, span),
            Syntax::Unary(op, operand) => self.unary(op, operand),
            Syntax::Binary(first, ref rest) => self.binary(first, rest),
            Syntax::Compare(first, ref rest) => self.compare(first, rest),
            Syntax::Logical(op, ref operands) => self.logical(op, operands),
            Syntax::Block(ref exprs) => match exprs[..] {
                [only] => return self.only_expression(only, span),
                _ => self.block(exprs),
            },
            Syntax::If(ref arms, otherwise) => self.conditional(arms, otherwise),
            Syntax::While(condition, body) => self.while_loop(condition, body),
            Syntax::DoWhile(body) => self.do_while_loop(body),
            Syntax::For { variable, first, last, body } => self.for_loop(variable, [first, last], body),
            Syntax::Return(value) => {
                let value = value.map(|value| self.expr(value));
                self.require_result(value.map_or(Type::Nothing, |value| self.type_of(value)), span);
                (ExprKind::Return(value), Type::Any)
            }
            Syntax::Assert(condition) => (ExprKind::Assert(self.condition(condition)), Type::Any),
        };
        self.node(kind, ty, span)
    }

    pub(super) fn exprs(&mut self, ids: &[ast::ExprId]) -> Vec<ExprId> {
        ids.iter().map(|&id| self.expr(id)).collect()
    }

    /// Parentheses leave no node, so `x^(2)` has a literal exponent; only the span keeps them.
    fn only_expression(&mut self, only: ast::ExprId, span: Span) -> ExprId {
        let only = self.expr(only);
        self.environment.program.exprs[only].span = span;
        only
    }

    fn block(&mut self, exprs: &[ast::ExprId]) -> Typed {
        let exprs = self.exprs(exprs);
        let ty = exprs.last().map_or(Type::Nothing, |&last| self.type_of(last));
        (ExprKind::Block(exprs), ty)
    }

    /// The expression that gives a block its value.
    pub(super) fn last_expression(&self, mut expr: ExprId) -> ExprId {
        while let ExprKind::Block(exprs) = &self.program().exprs[expr].kind
            && let Some(&last) = exprs.last()
        {
            expr = last;
        }
        expr
    }

    /// Refuses `expr` unless it is compatible with `expected`. `role` names what it is used as.
    pub(super) fn require(&mut self, expr: ExprId, expected: Type, role: &str) {
        let found = self.type_of(expr);
        if found.is_compatible_with(expected) {
            return;
        }
        self.refuse(|checker| {
            let (expected_name, found_name) = (checker.type_name(expected), checker.type_name(found));
            let expected_name = if expected == Type::Number { "a number" } else { expected_name };
            let is_assignment = matches!(checker.program().exprs[expr].kind, ExprKind::Assign(..));
            let hint = match (expected, found) {
                (Type::Bool, _) if is_assignment => Some("`=` assigns; to compare, write `==`"),
                (Type::Bool, Type::Int64 | Type::Float64 | Type::Number) => {
                    Some("compare it, as in `x != 0`")
                }
                (Type::Int64, Type::Float64 | Type::Char) => Some("convert it with `int(x)`"),
                _ => None,
            };
            let message = format!("{role} must be {expected_name}, but this is {found_name}");
            Diagnostic::error(checker.span_of(expr), message).maybe_hint(hint)
        });
    }

    /// Refuses a value of type `found` that the enclosing function may not return.
    pub(super) fn require_result(&mut self, found: Type, span: Span) {
        let Some(declared) = self.result.filter(|&declared| !found.fits(declared)) else { return };
        self.refuse(|checker| {
            let (declared, found_name) = (checker.type_name(declared), checker.type_name(found));
            Diagnostic::error(
                span,
                format!("the function must return {declared}, but this gives {found_name}"),
            )
            .maybe_hint(
                (found == Type::Nothing).then_some("a function's value is that of its last expression"),
            )
        });
    }

    fn condition(&mut self, condition: ast::ExprId) -> ExprId {
        let condition = self.expr(condition);
        self.require(condition, Type::Bool, "a condition");
        condition
    }

    fn conditional(&mut self, arms: &[(ast::ExprId, ast::ExprId)], otherwise: Option<ast::ExprId>) -> Typed {
        let arm =
            |&(condition, body): &_| Arm { condition: self.condition(condition), body: self.expr(body) };
        let arms: Vec<Arm> = arms.iter().map(arm).collect();
        let otherwise = otherwise.map(|body| self.expr(body));
        let last = otherwise.map_or(Type::Nothing, |body| self.type_of(body));
        let ty = Type::common(arms.iter().map(|arm| self.type_of(arm.body)).chain([last]));
        (ExprKind::If { arms, otherwise }, ty)
    }

    fn while_loop(&mut self, condition: ast::ExprId, body: ast::ExprId) -> Typed {
        let condition = self.condition(condition);
        let is_endless = matches!(self.program().exprs[condition].kind, ExprKind::Bool(true));
        self.scopes.enter();
        let body = self.loop_body(body);
        (ExprKind::While { condition, body }, if is_endless { Type::Any } else { Type::Nothing })
    }

    fn do_while_loop(&mut self, body: ast::ExprId) -> Typed {
        self.scopes.enter();
        let body = self.loop_body(body);
        self.require(self.last_expression(body.block), Type::Bool, "the last expression of a `dowhile`");
        (ExprKind::DoWhile(body), Type::Nothing)
    }

    fn for_loop(&mut self, variable: ast::Name, bounds: [ast::ExprId; 2], body: ast::ExprId) -> Typed {
        let [first, last] = bounds.map(|bound| {
            let bound = self.expr(bound);
            self.require(bound, Type::Int64, "a bound of `for`");
            bound
        });
        self.scopes.enter();
        let variable = self.declare_local(variable, Type::Int64);
        (ExprKind::For { variable, first, last, body: self.loop_body(body) }, Type::Nothing)
    }

    /// Checks a body in the scope just entered, and leaves that scope.
    fn loop_body(&mut self, body: ast::ExprId) -> LoopBody {
        let locals = self.declare_assigned(body);
        let block = self.expr(body);
        self.scopes.leave();
        LoopBody { locals, block }
    }
}
