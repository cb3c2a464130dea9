//! The IR builder, with what both source functions and primitives need on top of it.

use std::ops::{Deref, DerefMut};

use pjuliac_ir::{
    Args, Block, Builder, Constant, Data, FuncId, Op, RuntimeFn, Tag, Ty, TypeTest, UnaryOp, Value,
};

use super::context::Context;
use super::primitives::Primitive;

/// Appends to one function. Operands are widened wherever a wider type is expected.
pub struct Emitter<'f, 'a> {
    pub builder: Builder<'f>,
    pub context: &'f mut Context<'a>,
}

impl<'f> Deref for Emitter<'f, '_> {
    type Target = Builder<'f>;

    fn deref(&self) -> &Builder<'f> {
        &self.builder
    }
}

impl DerefMut for Emitter<'_, '_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.builder
    }
}

impl Emitter<'_, '_> {
    pub fn ty(&self, value: Value) -> Ty {
        self.func[value].ty
    }

    pub fn nothing(&mut self) -> Value {
        self.constant(Constant::NOTHING)
    }

    pub fn bool(&mut self, value: bool) -> Value {
        self.constant(Constant::bool(value))
    }

    pub fn float(&mut self, value: f64) -> Value {
        self.constant(Constant::float(value))
    }

    pub fn not(&mut self, condition: Value) -> Value {
        self.unary(UnaryOp::Not, condition, Ty::BOOL)
    }

    pub fn tagged(&mut self, value: Value) -> Value {
        self.widen(value, Ty::Tagged)
    }

    pub fn tag_of(&mut self, value: Value) -> Value {
        self.emit(Op::TagOf, &[value], Ty::INT)
    }

    /// An array of constants: a fresh copy, or else the one original, which must only be read.
    pub fn constant_array(&mut self, tag: Tag, elements: Vec<u64>, fresh: bool) -> Value {
        let data = self.context.data(Data::Array(tag, elements));
        self.emit(if fresh { Op::CopyArray(data) } else { Op::ConstArray(data) }, &[], Ty::Exact(tag))
    }

    pub fn call(&mut self, callee: FuncId, args: &[Value]) -> Value {
        let function = &self.context.ir.functions[callee];
        let params = function.params().iter().map(|&param| function[param].ty);
        let args: Args = args.iter().zip(params).map(|(&arg, ty)| self.builder.widen(arg, ty)).collect();
        self.builder.emit(Op::Call(callee), &args, function.call_ty())
    }

    pub fn apply(&mut self, primitive: Primitive, args: &[Value]) -> Value {
        let callee = self.context.primitive(primitive);
        self.call(callee, args)
    }

    /// Calls the runtime. The only objects that it makes for the lowering are strings.
    pub fn runtime(&mut self, function: RuntimeFn, args: &[Value]) -> Value {
        let ty = function.result().map_or(Ty::Void, Ty::of_kind);
        self.emit(Op::Runtime(function), args, if ty == Ty::Object { Ty::STRING } else { ty })
    }

    pub fn ret(&mut self, value: Value) {
        let result = self.func.call_ty();
        let value = self.widen(value, result);
        self.give_back(&[value]);
    }

    pub fn new_block(&mut self) -> Block {
        self.func.add_block()
    }

    /// Jumps to `block` and goes on there.
    pub fn enter(&mut self, block: Block) {
        self.jump(block, &[]);
        self.block = block;
    }

    /// Marks the current block as rarely run.
    pub fn rarely(&mut self) {
        self.builder.func[self.builder.block].cold = true;
    }

    /// Runs `then`, which must end its block, where the condition holds; goes on where it does not.
    pub fn when(&mut self, condition: Value, then: impl FnOnce(&mut Self)) {
        let otherwise = self.fork(condition);
        then(self);
        self.block = otherwise;
    }

    /// The same for a type test. `then` gets the narrowed value, and the result is what is left.
    pub fn case(&mut self, value: Value, test: TypeTest, then: impl FnOnce(&mut Self, Value)) -> Value {
        let passes = self.is(value, test);
        self.when(passes, |e| {
            let narrowed = e.narrow(value, test);
            then(e, narrowed);
        });
        self.exclude(value, test)
    }

    /// One [`Self::case`] for each test, in order.
    pub fn cases(
        &mut self,
        value: Value,
        tests: &[TypeTest],
        mut then: impl FnMut(&mut Self, Value),
    ) -> Value {
        tests.iter().fold(value, |rest, &test| self.case(rest, test, &mut then))
    }

    /// Fails unless the condition holds.
    pub fn require(&mut self, condition: Value, name: &'static str, message: &str, operands: &[Value]) {
        let failure = self.context.failure(name, message);
        self.check(condition, failure, operands);
    }

    /// Ends the block with a failure.
    pub fn raise(&mut self, name: &'static str, message: &str, operands: &[Value]) {
        let failure = self.context.failure(name, message);
        self.rarely();
        self.fail(failure, operands);
    }

    /// A failure whose operands are the tags of `values`, so that no object stays alive for it.
    pub fn raise_on_types(&mut self, name: &'static str, message: &str, values: &[Value]) {
        let tags: Args = values.iter().map(|&value| self.tag_of(value)).collect();
        self.raise(name, message, &tags);
    }
}
