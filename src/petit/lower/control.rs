//! Control flow: conditions, branches, loops and returns.
//!
//! An expression is lowered for what its context needs: a value, only its effects, a choice between
//! two blocks, or delivery to a [`Destination`]. So nothing is computed only to be dropped or tested.

use pjuliac_specialise::generic::{Label, Literal, Local, Operand, Rvalue};

use super::body::{Body, NOTHING, int};
use super::places::Located;
use crate::petit::check::typed::{
    Arm, CompareOp, Expr, ExprId, ExprKind, GlobalId, Link, LocalId, LogicalOp, LoopBody, Place, Type,
    UnaryOp,
};
use crate::source::Span;

/// The most characters of a failed assertion that its message quotes.
const QUOTED_CHARACTERS: usize = 120;

/// Where control goes once an expression is evaluated.
#[derive(Clone, Copy)]
pub enum Destination {
    /// To a block, dropping the value.
    Discard(Label),
    /// To a block, with the value in a temporary.
    Pass(Label, Local),
    /// Wherever `return` goes.
    Exit,
}

/// What `return` leaves.
#[derive(Clone, Copy)]
pub enum Exit {
    /// A method with this declared result.
    Method(Type),
    /// A top-level statement, whose value this global keeps.
    Statement(Option<GlobalId>),
}

impl Body<'_, '_> {
    /// Lowers a top-level statement, keeping its value in `result`.
    pub fn statement(&mut self, id: ExprId, result: Option<GlobalId>) {
        self.exit = Exit::Statement(result);
        let value = match result {
            Some(_) => self.value(id),
            None => {
                self.effect(id);
                NOTHING
            }
        };
        self.deliver_value(value, Destination::Exit);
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
            ExprKind::While { condition, ref body } => self.repeat(|this, [again, after]| {
                let start = this.new_block();
                this.choose(condition, start, after);
                this.block = start;
                this.forget(&body.locals);
                this.deliver(body.block, Destination::Discard(again));
            }),
            ExprKind::DoWhile(ref body) => self.repeat(|this, [again, after]| {
                this.forget(&body.locals);
                this.choose(body.block, again, after);
            }),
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
            self.span = self.expr(expr).span;
            self.effect(expr);
        }
        self.span = self.expr(last).span;
        Some(last)
    }

    /// The value of an expression that branches.
    pub fn joined_value(&mut self, id: ExprId) -> Operand {
        let join = self.new_block();
        let value = self.temporary();
        self.deliver(id, Destination::Pass(join, value));
        self.block = join;
        value.into()
    }

    /// Evaluates an expression and ends the block by going to `destination`.
    pub fn deliver(&mut self, id: ExprId, destination: Destination) {
        match (&self.expr(id).kind, destination) {
            (ExprKind::Block(exprs), _) => {
                let last = self.all_but_last(exprs);
                self.deliver_optional(last, destination);
            }
            (ExprKind::If { arms, otherwise }, _) => {
                self.perhaps(|this| this.deliver_arms(arms, *otherwise, destination))
            }
            (ExprKind::Logical(op, operands), _) => self.perhaps(|this| {
                let decided = this.new_block();
                let last = this.short_circuit(*op, operands, decided);
                this.deliver(last, destination);
                this.deliver_bool(decided, *op == LogicalOp::Or, destination);
            }),
            (ExprKind::Compare(_, links), _) if links.len() > 1 => {
                let [holds, fails] = [self.new_block(), self.new_block()];
                self.choose(id, holds, fails);
                self.deliver_bool(holds, true, destination);
                self.deliver_bool(fails, false, destination);
            }
            (&ExprKind::Return(value), _) => self.deliver_optional(value, Destination::Exit),
            (_, Destination::Discard(next)) => {
                self.effect(id);
                self.jump(next);
            }
            _ => {
                let value = self.value(id);
                self.span = self.expr(id).span;
                self.deliver_value(value, destination);
            }
        }
    }

    fn deliver_arms(&mut self, arms: &[Arm], otherwise: Option<ExprId>, destination: Destination) {
        for arm in arms {
            let [then, next] = [self.new_block(), self.new_block()];
            self.choose(arm.condition, then, next);
            self.block = then;
            self.perhaps(|this| this.deliver(arm.body, destination));
            self.block = next;
        }
        self.deliver_optional(otherwise, destination);
    }

    fn deliver_optional(&mut self, expr: Option<ExprId>, destination: Destination) {
        match expr {
            Some(expr) => self.deliver(expr, destination),
            None => self.deliver_value(NOTHING, destination),
        }
    }

    fn deliver_bool(&mut self, block: Label, value: bool, destination: Destination) {
        self.block = block;
        self.deliver_value(Operand::Literal(Literal::Bool(value)), destination);
    }

    fn deliver_value(&mut self, value: Operand, destination: Destination) {
        match (destination, self.exit) {
            (Destination::Discard(next), _) => self.jump(next),
            (Destination::Pass(next, temporary), _) => {
                self.assign(temporary, value);
                self.jump(next);
            }
            (Destination::Exit, Exit::Method(declared)) => {
                let value = self.converted(value, declared, "the declared result");
                self.give_back(value);
            }
            (Destination::Exit, Exit::Statement(result)) => {
                if let Some(global) = result {
                    self.assign_global(global, value);
                }
                self.give_back(NOTHING);
            }
        }
    }

    /// Ends the block by going to `then` or to `otherwise`, as a condition says.
    fn choose(&mut self, id: ExprId, then: Label, otherwise: Label) {
        let Expr { kind, span, .. } = self.expr(id);
        match *kind {
            ExprKind::Bool(holds) => self.jump(if holds { then } else { otherwise }),
            ExprKind::Unary(UnaryOp::Not, operand) if self.is_surely_bool(operand) => {
                self.choose(operand, otherwise, then);
            }
            ExprKind::Logical(op, ref operands) => self.perhaps(|this| {
                let last =
                    this.short_circuit(op, operands, if op == LogicalOp::Or { then } else { otherwise });
                this.choose(last, then, otherwise);
            }),
            ExprKind::Compare(first, ref links) => {
                self.perhaps(|this| this.choose_by_chain(first, links, then, otherwise))
            }
            ExprKind::Block(ref exprs) if !exprs.is_empty() => {
                let last = self.all_but_last(exprs).expect("the block is not empty");
                self.choose(last, then, otherwise);
            }
            _ => {
                let value = self.value(id);
                let condition = self.call_at(*span, "condition", [value]);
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
    fn short_circuit(&mut self, op: LogicalOp, operands: &[ExprId], decided: Label) -> ExprId {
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

    fn choose_by_chain(&mut self, first: ExprId, links: &[Link<CompareOp>], then: Label, otherwise: Label) {
        // A variable that is tested against `nothing` is reported with the whole test, if it has no value.
        if let [link] = links
            && matches!(link.op, CompareOp::Equal | CompareOp::NotEqual)
            && let (&ExprKind::Read(Place::Local(local)), ExprKind::Nothing)
            | (ExprKind::Nothing, &ExprKind::Read(Place::Local(local))) =
                (&self.expr(first).kind, &self.expr(link.operand).kind)
        {
            self.load(&Located::Local(local), link.span);
        }
        let mut left = self.read_only(first);
        for (index, link) in links.iter().enumerate() {
            let next = if index + 1 == links.len() { then } else { self.new_block() };
            let (verdict, right) = self.comparison(left, link);
            match link.op {
                CompareOp::NotEqual => self.branch(verdict, otherwise, next),
                _ => self.branch(verdict, next, otherwise),
            }
            self.block = next;
            left = right;
        }
    }

    fn forget(&mut self, locals: &[LocalId]) {
        for &local in locals {
            let variable = self.variable(local);
            self.perform(Rvalue::Undefine(variable));
        }
    }

    /// A loop, each turn of which ends by going to one of two blocks: to go round again, or to leave.
    /// Inference takes all of a turn before the next, since there is just one edge back.
    fn repeat(&mut self, turn: impl FnOnce(&mut Self, [Label; 2])) {
        let [header, again, after] = [self.new_block(), self.new_block(), self.new_block()];
        self.enter(header);
        self.perhaps(|this| turn(this, [again, after]));
        self.block = again;
        self.jump(header);
        self.block = after;
    }

    /// The exit test comes before the increment, so the counter never passes the largest Int64.
    fn for_loop(&mut self, variable: LocalId, bounds: [ExprId; 2], body: &LoopBody, span: Span) {
        let values = self.values(&bounds);
        let [first, last] = [0, 1].map(|end| match self.expr(bounds[end]) {
            Expr { kind: ExprKind::Int(bound), .. } => int(*bound),
            bound => self.call_at(bound.span, "loop_bound", [values[end].clone()]),
        });
        let [start, step, after] = [self.new_block(), self.new_block(), self.new_block()];
        let counter = self.temporary();
        self.copy(counter, first.clone());
        let runs = self.call("le_int", [first, last.clone()]);
        self.branch(runs, start, after);

        self.block = start;
        self.perhaps(|this| {
            this.forget(&body.locals);
            let variable = this.variable(variable);
            this.copy(variable, counter.into());
            this.note_assigned(variable);
            this.effect(body.block);
        });
        let is_done = self.call_at(span, "eq_int", [counter.into(), last]);
        self.branch(is_done, after, step);

        self.block = step;
        let next = self.call("add_int", [counter.into(), int(1)]);
        self.assign(counter, next);
        self.jump(start);
        self.block = after;
    }

    fn assert(&mut self, condition: ExprId, span: Span) {
        let [holds, fails] = [self.new_block(), self.new_block()];
        self.choose(condition, holds, fails);
        self.block = fails;
        self.span = span;
        let mut text = self.context.sources.text(self.expr(condition).span).chars();
        let quoted: String = text.by_ref().take(QUOTED_CHARACTERS).collect();
        let quoted = quoted.replace(char::is_control, " ").replace('{', "{{");
        self.fail("AssertionError", &if text.next().is_some() { quoted + "..." } else { quoted }, None);
        self.block = holds;
    }
}
