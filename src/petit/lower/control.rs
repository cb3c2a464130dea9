//! Control flow: conditions, branches, loops and returns.
//!
//! An expression is lowered for what its context needs: a value, only its effects, a choice between
//! two blocks, or delivery to a [`Destination`]. So nothing is computed only to be dropped or tested.

use pjuliac_ir::{BinaryOp, Block, Cond, Constant, Op, Ty, Value};

use super::body::Body;
use super::primitives::Primitive;
use super::types::{self, NOTHING};
use crate::petit::check::typed::{
    CompareOp, Expr, ExprId, ExprKind, GlobalId, Link, LocalId, LogicalOp, LoopBody, Place, Type, UnaryOp,
};
use crate::source::Span;

/// The most characters of a failed assertion that its message quotes.
const QUOTED_CHARACTERS: usize = 120;

/// Where control goes once an expression is evaluated.
#[derive(Clone, Copy)]
pub enum Destination {
    /// To a block, dropping the value.
    Discard(Block),
    /// To a block, whose one tagged parameter takes the value.
    Pass(Block),
    /// Wherever `return` goes.
    Exit,
    /// Out of the function, unchecked.
    Return,
}

/// What `return` leaves.
#[derive(Clone, Copy)]
pub enum Exit {
    /// A method with this declared result.
    Method(Type),
    /// A top-level statement. The block after it is made when a `return` first needs it.
    Statement { next: Option<Block>, wants_value: bool },
}

impl Body<'_, '_> {
    /// Lowers a top-level statement, keeping its value in `result`. Tells whether it has a `return`.
    pub fn statement(&mut self, id: ExprId, result: Option<GlobalId>) -> bool {
        self.exit = Exit::Statement { next: None, wants_value: result.is_some() };
        self.at(self.expr(id).span);
        let mut value = match result {
            Some(_) => Some(self.value(id)),
            None => {
                self.effect(id);
                None
            }
        };
        let next = if let Exit::Statement { next, .. } = self.exit { next } else { None };
        if let Some(next) = next {
            let last = value.unwrap_or_else(|| self.nothing());
            self.deliver_value(last, Destination::Exit);
            self.block = next;
            value = self.func[next].params.first().copied();
        }
        if let (Some(global), Some(value)) = (result, value) {
            self.assign_global(global, value);
        }
        next.is_some()
    }

    /// Evaluates an expression whose value is not needed.
    pub fn effect(&mut self, id: ExprId) {
        let Expr { kind, span, .. } = self.expr(id);
        match *kind {
            ExprKind::Block(ref exprs) => {
                if let Some(last) = self.all_but_last(exprs) {
                    self.effect(last);
                }
            }
            ExprKind::If { .. } | ExprKind::Logical(..) => {
                let join = self.new_block();
                self.deliver(id, Destination::Discard(join));
                self.block = join;
            }
            ExprKind::While { condition, ref body } => self.while_loop(condition, body),
            ExprKind::DoWhile(ref body) => {
                let (start, after) = (self.new_block(), self.new_block());
                self.enter(start);
                self.forget(&body.locals);
                self.choose(body.block, start, after);
                self.block = after;
            }
            ExprKind::For { variable, first, last, ref body } => {
                self.for_loop(variable, [first, last], body, *span)
            }
            ExprKind::Return(value) => {
                self.deliver_optional(value, Destination::Exit);
                self.block = self.new_block();
            }
            ExprKind::Assert(condition) => self.assert(condition, *span),
            _ => drop(self.value(id)),
        }
    }

    /// Runs a block up to its last expression, which is the caller's to lower.
    pub fn all_but_last(&mut self, exprs: &[ExprId]) -> Option<ExprId> {
        let (&last, others) = exprs.split_last()?;
        for &expr in others {
            self.at(self.expr(expr).span);
            self.effect(expr);
        }
        self.at(self.expr(last).span);
        Some(last)
    }

    /// The value of an expression that branches.
    pub fn joined_value(&mut self, id: ExprId) -> Value {
        let join = self.new_block();
        let value = self.func.add_param(join, Ty::Tagged);
        self.deliver(id, Destination::Pass(join));
        self.block = join;
        value
    }

    /// Evaluates an expression and ends the block by going to `destination`.
    pub fn deliver(&mut self, id: ExprId, destination: Destination) {
        match (&self.expr(id).kind, destination) {
            (ExprKind::Block(exprs), _) => {
                let last = self.all_but_last(exprs);
                self.deliver_optional(last, destination);
            }
            (ExprKind::If { arms, otherwise }, _) => {
                for arm in arms {
                    let (then, next) = (self.new_block(), self.new_block());
                    self.choose(arm.condition, then, next);
                    self.block = then;
                    self.deliver(arm.body, destination);
                    self.block = next;
                }
                self.deliver_optional(*otherwise, destination);
            }
            (ExprKind::Logical(op, operands), _) => {
                let decided = self.new_block();
                let last = self.short_circuit(*op, operands, decided);
                self.deliver(last, destination);
                self.deliver_bool(decided, *op == LogicalOp::Or, destination);
            }
            (ExprKind::Compare(_, links), _) if links.len() > 1 => {
                let (holds, fails) = (self.new_block(), self.new_block());
                self.choose(id, holds, fails);
                self.deliver_bool(holds, true, destination);
                self.deliver_bool(fails, false, destination);
            }
            (&ExprKind::Return(value), _) => self.deliver_optional(value, Destination::Exit),
            (_, Destination::Discard(next)) => {
                self.effect(id);
                self.jump(next, &[]);
            }
            _ => {
                let value = self.value(id);
                self.at(self.expr(id).span);
                self.deliver_value(value, destination);
            }
        }
    }

    fn deliver_optional(&mut self, expr: Option<ExprId>, destination: Destination) {
        match expr {
            Some(expr) => self.deliver(expr, destination),
            None => self.deliver_nothing(destination),
        }
    }

    pub fn deliver_nothing(&mut self, destination: Destination) {
        let nothing = self.nothing();
        self.deliver_value(nothing, destination);
    }

    fn deliver_bool(&mut self, block: Block, value: bool, destination: Destination) {
        self.block = block;
        let value = self.bool(value);
        self.deliver_value(value, destination);
    }

    fn deliver_value(&mut self, value: Value, destination: Destination) {
        match (destination, self.exit) {
            (Destination::Discard(next), _) => self.jump(next, &[]),
            (Destination::Pass(next), _) => {
                let value = self.tagged(value);
                self.jump(next, &[value]);
            }
            (Destination::Return, _) => self.ret(value),
            (Destination::Exit, Exit::Method(declared)) => {
                let fits =
                    types::representation(declared).includes(self.ty(value)) && declared != Type::Array;
                let value = if fits { value } else { self.apply(Primitive::CheckResult(declared), &[value]) };
                self.ret(value);
            }
            (Destination::Exit, Exit::Statement { next, wants_value }) => {
                let next = next.unwrap_or_else(|| {
                    let block = self.new_block();
                    if wants_value {
                        self.func.add_param(block, Ty::Tagged);
                    }
                    block
                });
                self.exit = Exit::Statement { next: Some(next), wants_value };
                self.deliver_value(
                    value,
                    if wants_value { Destination::Pass(next) } else { Destination::Discard(next) },
                );
            }
        }
    }

    /// Ends the block by going to `then` or to `otherwise`, as a condition says.
    fn choose(&mut self, id: ExprId, then: Block, otherwise: Block) {
        let Expr { kind, span, .. } = self.expr(id);
        match *kind {
            ExprKind::Bool(holds) => self.jump(if holds { then } else { otherwise }, &[]),
            ExprKind::Unary(UnaryOp::Not, operand) if self.is_surely_bool(operand) => {
                self.choose(operand, otherwise, then);
            }
            ExprKind::Logical(op, ref operands) => {
                let last =
                    self.short_circuit(op, operands, if op == LogicalOp::Or { then } else { otherwise });
                self.choose(last, then, otherwise);
            }
            ExprKind::Compare(first, ref links) => self.choose_by_chain(first, links, then, otherwise),
            ExprKind::Block(ref exprs) if !exprs.is_empty() => {
                let last = self.all_but_last(exprs).expect("the block is not empty");
                self.choose(last, then, otherwise);
            }
            _ => {
                let value = self.value(id);
                let is_bool = self.ty(value) == Ty::BOOL;
                let condition =
                    if is_bool { value } else { self.apply_at(*span, Primitive::Condition, &[value]) };
                self.branch(condition, then, otherwise);
            }
        }
    }

    /// Whether `!` may simply swap the branches: on another value it fails unlike a condition.
    fn is_surely_bool(&self, id: ExprId) -> bool {
        match &self.expr(id).kind {
            ExprKind::Bool(_) | ExprKind::Compare(..) | ExprKind::Unary(UnaryOp::Not, _) => true,
            ExprKind::Logical(_, exprs) | ExprKind::Block(exprs) => {
                exprs.last().is_some_and(|&last| self.is_surely_bool(last))
            }
            _ => false,
        }
    }

    /// Tests all operands but the last, which it returns, leaving for `decided` once one decides.
    fn short_circuit(&mut self, op: LogicalOp, operands: &[ExprId], decided: Block) -> ExprId {
        let (&last, others) = operands.split_last().expect("a logical operator has operands");
        for &operand in others {
            let next = self.new_block();
            match op {
                LogicalOp::And => self.choose(operand, next, decided),
                LogicalOp::Or => self.choose(operand, decided, next),
            }
            self.block = next;
        }
        last
    }

    /// Evaluates one link of a chain. Gives its verdict and its right operand.
    pub fn comparison(&mut self, left: Value, link: &Link<CompareOp>) -> (Value, Value) {
        let right = self.read_only(link.operand);
        self.at(link.span);
        let verdict = match link.op {
            CompareOp::Equal | CompareOp::NotEqual => {
                let equal = match (self.ty(left), self.ty(right)) {
                    (_, Ty::NOTHING) => self.is(left, NOTHING),
                    (Ty::NOTHING, _) => self.is(right, NOTHING),
                    _ => self.apply(Primitive::Equal, &[left, right]),
                };
                if link.op == CompareOp::Equal { equal } else { self.not(equal) }
            }
            op => self.apply(Primitive::Order(op), &[left, right]),
        };
        (verdict, right)
    }

    fn choose_by_chain(&mut self, first: ExprId, links: &[Link<CompareOp>], then: Block, otherwise: Block) {
        if let [link] = links
            && matches!(link.op, CompareOp::Equal | CompareOp::NotEqual)
            && let (&ExprKind::Read(Place::Local(local)), ExprKind::Nothing)
            | (ExprKind::Nothing, &ExprKind::Read(Place::Local(local))) =
                (&self.expr(first).kind, &self.expr(link.operand).kind)
        {
            let targets = if link.op == CompareOp::Equal { [then, otherwise] } else { [otherwise, then] };
            return self.choose_by_nothing(local, link.span, targets);
        }
        let mut left = self.read_only(first);
        for (index, link) in links.iter().enumerate() {
            let next = if index + 1 == links.len() { then } else { self.new_block() };
            let (verdict, right) = self.comparison(left, link);
            self.branch(verdict, next, otherwise);
            (self.block, left) = (next, right);
        }
    }

    /// Branches on whether a local is `nothing`, and rebinds it so that each side knows the answer.
    fn choose_by_nothing(&mut self, local: LocalId, span: Span, [absent, present]: [Block; 2]) {
        let value = self.read_local(local, span);
        let is_nothing = self.is(value, NOTHING);
        let something = self.fork(is_nothing);
        let nothing = self.narrow(value, NOTHING);
        self.assign_local(local, nothing);
        self.jump(absent, &[]);
        self.block = something;
        let value = self.exclude(value, NOTHING);
        self.assign_local(local, value);
        self.jump(present, &[]);
    }

    fn forget(&mut self, locals: &[LocalId]) {
        for &local in locals {
            let unset = self.emit(Op::Const(Constant::UNSET), &[], Ty::Tagged);
            self.assign_local(local, unset);
        }
    }

    fn while_loop(&mut self, condition: ExprId, body: &LoopBody) {
        let (header, start, after) = (self.new_block(), self.new_block(), self.new_block());
        self.enter(header);
        self.choose(condition, start, after);
        self.block = start;
        self.forget(&body.locals);
        self.deliver(body.block, Destination::Discard(header));
        self.block = after;
    }

    /// The exit test comes before the increment, so the counter never passes the largest Int64.
    fn for_loop(&mut self, variable: LocalId, bounds: [ExprId; 2], body: &LoopBody, span: Span) {
        let [first, last] = bounds.map(|bound| (bound, self.value(bound))).map(|(bound, value)| {
            let is_int = self.ty(value) == Ty::INT;
            if is_int { value } else { self.apply_at(self.expr(bound).span, Primitive::LoopBound, &[value]) }
        });
        let (start, step, after) = (self.new_block(), self.new_block(), self.new_block());
        let counter = self.func.add_param(start, Ty::INT);
        let runs = self.compare(Cond::Le, first, last);
        self.branch(runs, pjuliac_ir::Edge::new(start, &[first]), after);

        self.block = start;
        self.forget(&body.locals);
        self.assign_local(variable, counter);
        self.effect(body.block);
        self.at(span);
        let done = self.compare(Cond::Eq, counter, last);
        self.branch(done, after, step);

        self.block = step;
        let next = self.binary_with(BinaryOp::Add, counter, 1);
        self.jump(start, &[next]);
        self.block = after;
    }

    fn assert(&mut self, condition: ExprId, span: Span) {
        let (holds, fails) = (self.new_block(), self.new_block());
        self.choose(condition, holds, fails);
        self.block = fails;
        self.at(span);
        let mut text = self.context.sources.text(self.expr(condition).span).chars();
        let quoted: String = text.by_ref().take(QUOTED_CHARACTERS).collect();
        let quoted = quoted.replace(char::is_control, " ").replace('{', "{{");
        self.raise("AssertionError", &if text.next().is_some() { quoted + "..." } else { quoted }, &[]);
        self.block = holds;
    }
}
