//! What the grammar's actions call: builds nodes, flattens chains and bounds the depth of the tree.

use cranelift_entity::{PrimaryMap, SecondaryMap};

use super::ast::{Expr, ExprId, ExprKind, Include, Item};
use super::literal;
use super::operators::{BinaryOp, LogicalOp, UnaryOp};
use crate::diagnostics::{Diagnostic, MAX_SHOWN};
use crate::limits::MAX_TREE_DEPTH;
use crate::source::{SourceFile, Span};

pub struct Builder<'a> {
    source: &'a SourceFile,
    pub exprs: PrimaryMap<ExprId, Expr>,
    depths: SecondaryMap<ExprId, u32>,
    /// Faults that leave the structure clear, so that parsing goes on.
    pub errors: Vec<Diagnostic>,
}

impl<'a> Builder<'a> {
    pub fn new(source: &'a SourceFile) -> Self {
        Self { source, exprs: PrimaryMap::new(), depths: SecondaryMap::new(), errors: Vec::new() }
    }

    fn refuse(&mut self, error: Diagnostic) {
        if self.errors.len() <= MAX_SHOWN {
            self.errors.push(error);
        }
    }

    fn or_refuse<T: Default>(&mut self, checked: Result<T, Box<Diagnostic>>) -> T {
        checked.map_err(|error| self.refuse(*error)).unwrap_or_default()
    }

    pub fn node(&mut self, span: Span, kind: ExprKind) -> ExprId {
        let mut below = 0;
        kind.for_each_child(|child| below = below.max(self.depths[child]));
        let id = self.exprs.push(Expr { kind, span });
        self.deepen(id, below + 1);
        id
    }

    fn deepen(&mut self, id: ExprId, depth: u32) {
        if depth == MAX_TREE_DEPTH + 1 && self.depths[id] < depth {
            let message = format!("this expression is more than {MAX_TREE_DEPTH} levels deep");
            self.refuse(
                Diagnostic::error(self.exprs[id].span, message).hint("keep parts of it in variables"),
            );
        }
        self.depths[id] = self.depths[id].max(depth);
    }

    fn covering(&self, first: ExprId, last: ExprId) -> Span {
        self.exprs[first].span.to(self.exprs[last].span)
    }

    /// Records that `operand` was appended to `chain`.
    fn extended(&mut self, chain: ExprId, operand: ExprId) -> ExprId {
        self.exprs[chain].span = self.covering(chain, operand);
        self.deepen(chain, self.depths[operand] + 1);
        chain
    }

    /// A chain is applied from left to right, so any chain on the left can take one more link.
    pub fn binary(&mut self, left: ExprId, op: BinaryOp, right: ExprId) -> ExprId {
        let ExprKind::Binary(_, links) = &mut self.exprs[left].kind else {
            return self.node(self.covering(left, right), ExprKind::Binary(left, vec![(op, right)]));
        };
        links.push((op, right));
        self.extended(left, right)
    }

    pub fn logical(&mut self, left: ExprId, op: LogicalOp, right: ExprId) -> ExprId {
        match &mut self.exprs[left].kind {
            ExprKind::Logical(same, operands) if *same == op => {
                operands.push(right);
                self.extended(left, right)
            }
            _ => self.node(self.covering(left, right), ExprKind::Logical(op, vec![left, right])),
        }
    }

    pub fn unary(&mut self, span: Span, op: UnaryOp, operand: ExprId) -> ExprId {
        let kind = match (op, &self.exprs[operand].kind) {
            (UnaryOp::Negate, ExprKind::Int(value)) => ExprKind::Int(value.wrapping_neg()),
            (UnaryOp::Negate, ExprKind::Float(value)) => ExprKind::Float(-value),
            _ => ExprKind::Unary(op, operand),
        };
        self.node(span, kind)
    }

    /// `operator` is the `=` or the update operator.
    pub fn assign(&mut self, target: ExprId, operator: Span, value: ExprId) -> ExprId {
        let Expr { kind, span } = &self.exprs[target];
        if !matches!(kind, ExprKind::Variable(_) | ExprKind::Field(..) | ExprKind::Index(..)) {
            let hint = match kind {
                ExprKind::Call(..) => {
                    format!("to define a function, write `function {} ... end`", self.source.slice(*span))
                }
                ExprKind::Logical(..) => {
                    "put the assignment in parentheses, `ok && (x = 1)`, or compare with `==`".into()
                }
                _ => "to compare, write `==`".into(),
            };
            let message = "only a variable, a field or an array element can be assigned";
            self.refuse(Diagnostic::error(*span, message).hint(hint));
        }
        let symbol = self.source.slice(operator).trim_end_matches('=');
        let op = BinaryOp::ALL.iter().copied().find(|op| op.symbol() == symbol);
        self.node(self.covering(target, value), ExprKind::Assign(target, op, value))
    }

    /// A body spans its expressions; an empty one stands at `empty_at`.
    pub fn block(&mut self, empty_at: u32, exprs: Vec<ExprId>) -> ExprId {
        let span = exprs.first().zip(exprs.last()).map(|(&first, &last)| self.covering(first, last));
        self.node(span.unwrap_or(Span::new(empty_at, empty_at)), ExprKind::Block(exprs))
    }

    pub fn integer(&self, span: Span) -> ExprKind {
        ExprKind::Int(literal::integer(self.source.slice(span)))
    }

    pub fn float(&mut self, span: Span) -> ExprKind {
        ExprKind::Float(self.or_refuse(literal::float(self.source.slice(span), span)))
    }

    pub fn character(&mut self, span: Span) -> ExprKind {
        ExprKind::Char(self.or_refuse(literal::character(self.source.slice(span), span)))
    }

    pub fn text(&mut self, span: Span) -> ExprKind {
        ExprKind::String(self.or_refuse(literal::unescape(self.source.slice(span), span.start)))
    }

    pub fn string(&mut self, pieces: Vec<ExprId>) -> ExprKind {
        match pieces[..] {
            [] => ExprKind::String(String::new()),
            [only] if let ExprKind::String(text) = &mut self.exprs[only].kind => {
                ExprKind::String(std::mem::take(text))
            }
            _ => ExprKind::Interpolation(pieces),
        }
    }

    pub fn docstring(&self, span: Span) -> String {
        let quoted = self.source.slice(span);
        quoted[3..quoted.len() - 3].to_owned()
    }

    /// `include` is no keyword: it is recognised as a top-level call with a plain string.
    pub fn statement(&self, expr: ExprId) -> Item {
        if let ExprKind::Call(callee, arguments) = &self.exprs[expr].kind
            && self.source.slice(callee.span()) == "include"
            && let [argument] = arguments[..]
            && let Expr { kind: ExprKind::String(path), span } = &self.exprs[argument]
        {
            return Item::Include(Include { path: path.clone(), span: *span });
        }
        Item::Statement(expr)
    }
}
