//! The value of each kind of expression.

use pjuliac_specialise::generic::{Literal, Operand, Rvalue};

use super::body::{Body, NOTHING, int};
use crate::petit::check::typed::{BinaryOp, CompareOp, Expr, ExprId, ExprKind, Link, Place};
use crate::source::Span;

impl Body<'_, '_> {
    /// Evaluates an expression. The result may be a variable itself: see [`Self::kept`].
    pub fn value(&mut self, id: ExprId) -> Operand {
        let Expr { kind, span, .. } = self.expr(id);
        match *kind {
            ExprKind::Nothing => NOTHING,
            ExprKind::Int(value) => int(value),
            ExprKind::Float(value) => Operand::Literal(Literal::Float(value)),
            ExprKind::Bool(value) => Operand::Literal(Literal::Bool(value)),
            ExprKind::Char(value) => Operand::Literal(Literal::Char(value.into())),
            ExprKind::String(ref text) => self.string(text, *span, true),
            ExprKind::Array(ref elements) => self.array(elements, *span),
            ExprKind::Read(place) => {
                let place = self.locate(place, None);
                self.load(&place, *span)
            }
            ExprKind::Assign(place, value) => {
                let place = self.locate(place, Some(value));
                let value = self.value(value);
                self.store(place, value, *span)
            }
            ExprKind::Update(place, op, operand) => {
                let place = self.locate(place, Some(operand));
                let old = self.load(&place, *span);
                let new = self.operate(old, op, operand, *span);
                self.store(place, new, *span)
            }
            ExprKind::Call(function, ref args) => self.call_function(function, args, *span),
            ExprKind::Builtin(builtin, ref args) => self.call_builtin(builtin, args, *span),
            ExprKind::Unary(op, operand) => {
                let operand = self.value(operand);
                self.call_at(*span, op.symbol(), [operand])
            }
            ExprKind::Binary(first, ref links) => {
                // Every operator makes a new value, so none can keep or change a literal.
                let first = self.read_only(first);
                links.iter().fold(first, |left, link| self.operate(left, link.op, link.operand, link.span))
            }
            ExprKind::Compare(first, ref links) if let [link] = &links[..] => {
                let left = self.read_only(first);
                let (verdict, _) = self.comparison(left, link);
                if link.op == CompareOp::NotEqual { self.call("!", [verdict]) } else { verdict }
            }
            ExprKind::Block(ref exprs) => self.all_but_last(exprs).map_or(NOTHING, |last| self.value(last)),
            ExprKind::If { .. } | ExprKind::Logical(..) | ExprKind::Compare(..) => self.joined_value(id),
            ExprKind::While { .. }
            | ExprKind::DoWhile(_)
            | ExprKind::For { .. }
            | ExprKind::Return(_)
            | ExprKind::Assert(_) => {
                self.effect(id);
                NOTHING
            }
            ExprKind::Invalid => unreachable!("the checker refuses such programs"),
        }
    }

    pub fn values(&mut self, exprs: &[ExprId]) -> Vec<Operand> {
        let last_to_assign = exprs.iter().rposition(|&expr| self.may_assign(expr));
        let value = |(index, &expr): (usize, &ExprId)| {
            let value = self.value(expr);
            self.kept(value, Some(index) < last_to_assign)
        };
        exprs.iter().enumerate().map(value).collect()
    }

    /// A value that stays what it is now, even if variables are assigned before its use.
    pub fn kept(&mut self, value: Operand, is_at_risk: bool) -> Operand {
        if is_at_risk && self.is_variable(&value) { self.compute(Rvalue::Copy(value)) } else { value }
    }

    /// Whether an expression may assign a local.
    pub fn may_assign(&mut self, id: ExprId) -> bool {
        if let Some(known) = self.context.past.assigns[id] {
            return known;
        }
        let kind = &self.expr(id).kind;
        let mut assigns =
            matches!(kind, ExprKind::Assign(Place::Local(_), _) | ExprKind::Update(Place::Local(_), ..));
        kind.for_each_child(|child| assigns = assigns || self.may_assign(child));
        *self.context.past.assigns[id].insert(assigns)
    }

    /// Evaluates an operand that will be neither changed nor kept, so a string needs no copy.
    pub fn read_only(&mut self, id: ExprId) -> Operand {
        match self.expr(id) {
            Expr { kind: ExprKind::String(text), span, .. } => self.string(text, *span, false),
            _ => self.value(id),
        }
    }

    /// The two operands of an operator, of which the left is evaluated already.
    fn operands(&mut self, left: Operand, right: ExprId) -> [Operand; 2] {
        let is_at_risk = self.may_assign(right);
        [self.kept(left, is_at_risk), self.read_only(right)]
    }

    fn operate(&mut self, left: Operand, op: BinaryOp, right: ExprId, span: Span) -> Operand {
        let function = match (op, &self.expr(right).kind) {
            (BinaryOp::Power, ExprKind::Int(2)) => return self.call_at(span, "square", [left]),
            (BinaryOp::Power, ExprKind::Int(3)) => return self.call_at(span, "cube", [left]),
            (BinaryOp::Concat, _) => "concat",
            _ => op.symbol(),
        };
        let operands = self.operands(left, right);
        self.call_at(span, function, operands)
    }

    /// Evaluates one link of a chain, with `==` in the place of `!=`. Gives its verdict and its right operand.
    pub fn comparison(&mut self, left: Operand, link: &Link<CompareOp>) -> (Operand, Operand) {
        let operands = self.operands(left, link.operand);
        let has_nothing =
            operands.iter().any(|operand| matches!(operand, Operand::Literal(Literal::Nothing)));
        let function = match link.op {
            // A branch on the built-in itself tells each side what the other operand is.
            CompareOp::Equal | CompareOp::NotEqual if has_nothing => "===",
            CompareOp::NotEqual => "==",
            op => op.symbol(),
        };
        let right = operands[1].clone();
        (self.call_at(link.span, function, operands), right)
    }
}
