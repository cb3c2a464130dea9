//! Source functions: their variables and positions, and the value of each kind of expression.

use std::ops::{Deref, DerefMut};

use pjuliac_ir::{Builder, Constant, Function, FunctionKind, NameId, Ty, Value, Variable, ssa};
use rustc_hash::FxHashMap;

use super::context::Context;
use super::control::{Destination, Exit};
use super::emitter::Emitter;
use super::primitives::Primitive;
use super::unassigned;
use crate::petit::check::typed::{BinaryOp, Expr, ExprId, ExprKind, LocalId, MethodBody, MethodId, UnaryOp};
use crate::source::Span;

/// Lowers the expressions of one method, or of the top level.
pub struct Body<'f, 'a> {
    emitter: Emitter<'f, 'a>,
    name: NameId,
    span: Option<Span>,
    variables: FxHashMap<LocalId, Variable>,
    /// Each read of a local, until it is known which of them can find no value.
    pub reads: FxHashMap<Value, LocalId>,
    pub exit: Exit,
}

impl<'f, 'a> Deref for Body<'f, 'a> {
    type Target = Emitter<'f, 'a>;

    fn deref(&self) -> &Self::Target {
        &self.emitter
    }
}

impl DerefMut for Body<'_, '_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.emitter
    }
}

pub fn lower_method(context: &mut Context, id: MethodId) -> Function {
    let program = context.program;
    let method = &program.methods[id];
    let MethodBody::Code { parameters, body: code, .. } = &method.body else {
        unreachable!("a constructor is a primitive")
    };
    Body::build(context, &program.functions[method.function].qualified_name, parameters.len(), |body| {
        body.at(method.span);
        body.exit = Exit::Method(method.result);
        for (index, &parameter) in parameters.iter().enumerate() {
            let argument = body.func.params()[index];
            body.assign_local(parameter, argument);
        }
        body.deliver(*code, Destination::Exit);
    })
}

impl<'a> Body<'_, 'a> {
    /// The function that `fill` writes, in SSA form.
    pub fn build(
        context: &mut Context<'a>,
        name: &str,
        arity: usize,
        fill: impl FnOnce(&mut Body),
    ) -> Function {
        let mut function = Function::new(name, FunctionKind::Source, &vec![Ty::Tagged; arity], &[Ty::Tagged]);
        let mut body = Body {
            name: context.ir.names.push(name.into()),
            emitter: Emitter { builder: Builder::new(&mut function), context },
            span: None,
            variables: FxHashMap::default(),
            reads: FxHashMap::default(),
            exit: Exit::Statement { next: None, wants_value: false },
        };
        fill(&mut body);
        ssa::promote_variables(body.func);
        unassigned::check_reads(&mut body.emitter, &body.reads);
        function
    }

    pub fn expr(&self, id: ExprId) -> &'a Expr {
        &self.context.program.exprs[id]
    }

    /// Gives the instructions that follow this position.
    pub fn at(&mut self, span: Span) {
        if self.span.replace(span) != Some(span) {
            let name = self.name;
            self.site = Some(self.context.site(span, name));
        }
    }

    pub fn apply_at(&mut self, span: Span, primitive: Primitive, args: &[Value]) -> Value {
        self.at(span);
        self.apply(primitive, args)
    }

    pub fn variable(&mut self, local: LocalId) -> Variable {
        *self.variables.entry(local).or_insert_with(|| self.emitter.func.variables.push(Ty::Tagged))
    }

    /// Evaluates an expression. The result has whichever type is at hand, tagged or not.
    pub fn value(&mut self, id: ExprId) -> Value {
        let Expr { kind, span, .. } = self.expr(id);
        match *kind {
            ExprKind::Nothing
            | ExprKind::Int(_)
            | ExprKind::Float(_)
            | ExprKind::Bool(_)
            | ExprKind::Char(_) => {
                let constant = scalar(kind).expect("these are the scalar literals");
                self.constant(constant)
            }
            ExprKind::String(ref text) => self.string(text, *span, true),
            ExprKind::Array(ref elements) => self.array(elements, *span),
            ExprKind::Read(place) => {
                let place = self.locate(place);
                self.load(place, *span)
            }
            ExprKind::Assign(place, value) => {
                let (place, value) = (self.locate(place), self.value(value));
                self.store(place, value, *span)
            }
            ExprKind::Update(place, op, operand) => {
                let place = self.locate(place);
                let old = self.load(place, *span);
                let new = self.operate(old, op, operand, *span);
                self.store(place, new, *span)
            }
            ExprKind::Call(function, ref args) => self.call_function(function, args, *span),
            ExprKind::Builtin(builtin, ref args) => self.call_builtin(builtin, args, *span),
            ExprKind::Unary(op, operand) => {
                let operand = self.value(operand);
                let primitive = if op == UnaryOp::Not { Primitive::Not } else { Primitive::Negate };
                self.apply_at(*span, primitive, &[operand])
            }
            ExprKind::Binary(first, ref links) => {
                // Every operator makes a new value, so none can keep or change a literal.
                let first = self.read_only(first);
                links.iter().fold(first, |left, link| self.operate(left, link.op, link.operand, link.span))
            }
            ExprKind::Compare(first, ref links) if links.len() == 1 => {
                let left = self.read_only(first);
                self.comparison(left, &links[0]).0
            }
            ExprKind::Block(ref exprs) => match self.all_but_last(exprs) {
                Some(last) => self.value(last),
                None => self.nothing(),
            },
            ExprKind::If { .. } | ExprKind::Logical(..) | ExprKind::Compare(..) => self.joined_value(id),
            ExprKind::While { .. }
            | ExprKind::DoWhile(_)
            | ExprKind::For { .. }
            | ExprKind::Return(_)
            | ExprKind::Assert(_) => {
                self.effect(id);
                self.nothing()
            }
            ExprKind::Invalid => unreachable!("the checker refuses such programs"),
        }
    }

    pub fn values(&mut self, exprs: &[ExprId]) -> Vec<Value> {
        exprs.iter().map(|&expr| self.value(expr)).collect()
    }

    /// Evaluates an operand that will be neither changed nor kept, so a string needs no copy.
    pub fn read_only(&mut self, id: ExprId) -> Value {
        match self.expr(id) {
            Expr { kind: ExprKind::String(text), span, .. } => self.string(text, *span, false),
            _ => self.value(id),
        }
    }

    fn operate(&mut self, left: Value, op: BinaryOp, right: ExprId, span: Span) -> Value {
        if let (BinaryOp::Power, &ExprKind::Int(exponent @ (2 | 3))) = (op, &self.expr(right).kind) {
            return self.apply_at(span, Primitive::SmallPower(exponent), &[left]);
        }
        let right = self.read_only(right);
        self.apply_at(span, Primitive::Binary(op), &[left, right])
    }
}

/// The value of a literal that is not an array.
pub fn scalar(kind: &ExprKind) -> Option<Constant> {
    match *kind {
        ExprKind::Nothing => Some(Constant::NOTHING),
        ExprKind::Int(value) => Some(Constant::int(value)),
        ExprKind::Float(value) => Some(Constant::float(value)),
        ExprKind::Bool(value) => Some(Constant::bool(value)),
        ExprKind::Char(value) => Some(Constant::char(value)),
        _ => None,
    }
}
