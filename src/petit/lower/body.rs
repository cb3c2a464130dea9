//! The body under construction: its blocks, statements and variables.

use pjuliac_specialise::generic::{self, Block, Label, Literal, Local, Operand, Rvalue, Statement};
use rustc_hash::{FxHashMap, FxHashSet};

use super::control::Exit;
use super::definitions::type_expr;
use super::{Context, Defined};
use crate::julia::library::SPAN_START;
use crate::petit::check::typed::{Expr, ExprId, LocalId, Type};
use crate::source::Span;

/// The span of code that the program does not write. Its failures are reported where it is called.
pub const HIDDEN: Span = Span { start: SPAN_START, end: SPAN_START };

pub const NOTHING: Operand = Operand::Literal(Literal::Nothing);

pub fn int(value: i64) -> Operand {
    Operand::Literal(Literal::Int(value))
}

pub fn text(text: &str) -> Operand {
    Operand::Literal(Literal::String(text.as_bytes().into()))
}

/// Lowers the expressions of one method, or one top-level statement.
pub struct Body<'c, 'a> {
    pub context: &'c mut Context<'a>,
    code: generic::Body,
    pub block: Label,
    /// The position of the statements that follow.
    pub span: Span,
    pub exit: Exit,
    variables: FxHashMap<LocalId, Local>,
    /// The variables that surely have a value here, and the order in which they got one.
    assigned: FxHashSet<Local>,
    assignments: Vec<Local>,
}

impl<'a> Body<'_, 'a> {
    pub fn build(context: &mut Context<'a>, span: Span, fill: impl FnOnce(&mut Body)) -> generic::Body {
        let mut body = Body {
            context,
            code: generic::Body::default(),
            block: Label::from_u32(0),
            span,
            exit: Exit::Statement(None),
            variables: FxHashMap::default(),
            assigned: FxHashSet::default(),
            assignments: Vec::new(),
        };
        body.new_block();
        // A method's first local is its callee.
        body.temporary();
        fill(&mut body);
        body.code
    }

    pub fn expr(&self, id: ExprId) -> &'a Expr {
        &self.context.program.exprs[id]
    }

    pub fn temporary(&mut self) -> Local {
        self.code.locals.push(None)
    }

    pub fn variable(&mut self, local: LocalId) -> Local {
        let name = &self.context.program.locals[local].name;
        *self.variables.entry(local).or_insert_with(|| self.code.locals.push(Some(name.as_str().into())))
    }

    pub fn is_variable(&self, operand: &Operand) -> bool {
        matches!(*operand, Operand::Local(local) if self.code.locals[local].is_some())
    }

    pub fn add_parameter(&mut self, local: LocalId) {
        let variable = self.variable(local);
        self.note_assigned(variable);
    }

    /// Says whether the variable might have had no value until now.
    pub fn note_assigned(&mut self, variable: Local) -> bool {
        let is_new = self.assigned.insert(variable);
        self.assignments.extend(is_new.then_some(variable));
        is_new
    }

    /// Lowers code that may not run, so that what it assigns counts for nothing after it.
    pub fn perhaps<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> T {
        let count = self.assignments.len();
        let result = lower(self);
        for variable in self.assignments.drain(count..) {
            self.assigned.remove(&variable);
        }
        result
    }

    fn push(&mut self, target: Option<Local>, value: Rvalue) {
        self.code.blocks[self.block].statements.push(Statement { target, value, span: self.span.into() });
    }

    pub fn perform(&mut self, value: Rvalue) {
        self.push(None, value);
    }

    pub fn compute(&mut self, value: Rvalue) -> Operand {
        let target = self.temporary();
        self.push(Some(target), value);
        target.into()
    }

    pub fn copy(&mut self, target: Local, value: Operand) {
        self.push(Some(target), Rvalue::Copy(value));
    }

    /// The same, where nothing else will read `value` if it is a temporary.
    pub fn assign(&mut self, target: Local, value: Operand) {
        let is_variable = self.is_variable(&value);
        match (self.code.blocks[self.block].statements.last_mut(), value) {
            (Some(last), Operand::Local(local)) if last.target == Some(local) && !is_variable => {
                last.target = Some(target)
            }
            (_, value) => self.copy(target, value),
        }
    }

    /// Calls the prelude, or one of the specialiser's built-in functions.
    pub fn call(&mut self, function: &str, args: impl IntoIterator<Item = Operand>) -> Operand {
        self.compute(Rvalue::Call([Operand::Library(function.into())].into_iter().chain(args).collect()))
    }

    pub fn call_at(
        &mut self,
        span: Span,
        function: &str,
        args: impl IntoIterator<Item = Operand>,
    ) -> Operand {
        self.span = span;
        self.call(function, args)
    }

    pub fn call_defined(&mut self, function: Defined, args: impl IntoIterator<Item = Operand>) -> Operand {
        let name = self.context.function(function);
        let callee = self.compute(Rvalue::Global(name));
        self.compute(Rvalue::Call([callee].into_iter().chain(args).collect()))
    }

    /// A value as `target`, whose declared type is `ty`, takes it.
    pub fn converted(&mut self, value: Operand, ty: Type, target: &str) -> Operand {
        let Some(expr) = type_expr(ty) else { return value };
        let wanted = ty.name(self.context.program);
        let message = format!("cannot convert a value of type {{type 0}} to {wanted}, the type of {target}");
        let ty = self.compute(Rvalue::Type(expr, Vec::new()));
        self.call("converted", [value, ty, text(&message)])
    }

    /// Nothing runs after this.
    pub fn fail(&mut self, name: &str, template: &str, operand: Option<Operand>) {
        let name = Operand::Literal(Literal::Symbol(name.into()));
        self.call("fail_with", [name, text(template)].into_iter().chain(operand));
    }

    pub fn new_block(&mut self) -> Label {
        let exit = generic::Exit::Unreachable;
        self.code.blocks.push(Block { statements: Vec::new(), exit, span: self.span.into(), handler: None })
    }

    fn end_block(&mut self, exit: generic::Exit) {
        let block = &mut self.code.blocks[self.block];
        block.exit = exit;
        block.span = self.span.into();
    }

    pub fn jump(&mut self, target: Label) {
        self.end_block(generic::Exit::Jump(target));
    }

    /// Jumps to a block and goes on there.
    pub fn enter(&mut self, block: Label) {
        self.jump(block);
        self.block = block;
    }

    pub fn branch(&mut self, condition: Operand, then: Label, otherwise: Label) {
        self.end_block(generic::Exit::Branch(condition, then, otherwise));
    }

    pub fn give_back(&mut self, value: Operand) {
        self.end_block(generic::Exit::Return(value));
    }
}
