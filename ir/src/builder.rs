//! A cursor that appends instructions to a function, one block at a time.

use crate::{
    BinaryOp, Block, Cond, Constant, Edge, FailureId, Function, Op, Site, Terminator, Ty, TypeTest, UnaryOp,
    Value, Variable,
};

/// Appends to `block`, giving each instruction `site`.
pub struct Builder<'a> {
    pub func: &'a mut Function,
    pub block: Block,
    pub site: Option<Site>,
}

impl<'a> Builder<'a> {
    /// A builder at the end of the entry block.
    pub fn new(func: &'a mut Function) -> Builder<'a> {
        let block = func.entry;
        Builder::at(func, block)
    }

    /// A builder at the end of `block`.
    pub fn at(func: &'a mut Function, block: Block) -> Builder<'a> {
        let site = func[block].site;
        Builder { func, block, site }
    }

    pub fn emit(&mut self, op: Op, args: &[Value], ty: Ty) -> Value {
        let value = self.func.make(op, args, ty, self.site);
        self.func[self.block].insts.push(value);
        value
    }

    /// A constant in its exact type.
    pub fn constant(&mut self, constant: Constant) -> Value {
        self.emit(Op::Const(constant), &[], Ty::Exact(constant.tag))
    }

    pub fn int(&mut self, value: i64) -> Value {
        self.constant(Constant::int(value))
    }

    pub fn unary(&mut self, op: UnaryOp, x: Value, ty: Ty) -> Value {
        self.emit(Op::Unary(op), &[x], ty)
    }

    pub fn binary(&mut self, op: BinaryOp, x: Value, y: Value) -> Value {
        self.emit(Op::Binary(op), &[x, y], self.func[x].ty)
    }

    /// An operation on an Int and a constant.
    pub fn binary_with(&mut self, op: BinaryOp, x: Value, y: i64) -> Value {
        let y = self.int(y);
        self.binary(op, x, y)
    }

    /// Compares two floats, or two words.
    pub fn compare(&mut self, cond: Cond, x: Value, y: Value) -> Value {
        let op = if self.func[x].ty == Ty::FLOAT { Op::FloatCompare(cond) } else { Op::Compare(cond) };
        self.emit(op, &[x, y], Ty::BOOL)
    }

    /// Compares an Int with a constant.
    pub fn compare_with(&mut self, cond: Cond, x: Value, y: i64) -> Value {
        let y = self.int(y);
        self.compare(cond, x, y)
    }

    pub fn select(&mut self, condition: Value, x: Value, y: Value) -> Value {
        self.emit(Op::Select, &[condition, x, y], self.func[x].ty)
    }

    /// Whichever of two words compares this way with the other: with [`Cond::Lt`], the least.
    pub fn extreme(&mut self, cond: Cond, x: Value, y: Value) -> Value {
        let wins = self.compare(cond, x, y);
        self.select(wins, x, y)
    }

    pub fn is(&mut self, value: Value, test: TypeTest) -> Value {
        self.emit(Op::Is(test), &[value], Ty::BOOL)
    }

    /// `value` in `ty`, which includes its own type.
    pub fn widen(&mut self, value: Value, ty: Ty) -> Value {
        match self.func[value].op {
            _ if self.func[value].ty == ty => value,
            constant @ Op::Const(_) => self.emit(constant, &[], ty),
            _ => self.emit(Op::Widen, &[value], ty),
        }
    }

    /// `value` where it is known to pass `test`, in the narrowest type that this allows.
    pub fn narrow(&mut self, value: Value, test: TypeTest) -> Value {
        let ty = match test {
            TypeTest::Exact(tag) => Ty::Exact(tag),
            TypeTest::Array => Ty::Object,
        };
        self.emit(Op::Narrow { test, holds: true }, &[value], ty)
    }

    /// `value` where it is known to fail `test`.
    pub fn exclude(&mut self, value: Value, test: TypeTest) -> Value {
        self.emit(Op::Narrow { test, holds: false }, &[value], self.func[value].ty)
    }

    pub fn check(&mut self, condition: Value, failure: FailureId, operands: &[Value]) {
        let check = self.emit(Op::Check(failure), &[condition], Ty::Void);
        self.func[check].args.extend_from_slice(operands);
    }

    /// Ends the block with a failure.
    pub fn fail(&mut self, failure: FailureId, operands: &[Value]) {
        self.emit(Op::Fail(failure), operands, Ty::Void);
        self.terminate(Terminator::Unreachable);
    }

    pub fn get(&mut self, variable: Variable) -> Value {
        self.emit(Op::GetVar(variable), &[], self.func.variables[variable])
    }

    pub fn set(&mut self, variable: Variable, value: Value) {
        self.emit(Op::SetVar(variable), &[value], Ty::Void);
    }

    pub fn terminate(&mut self, terminator: Terminator) {
        let data = &mut self.func[self.block];
        (data.terminator, data.site) = (terminator, self.site);
    }

    pub fn jump(&mut self, target: Block, args: &[Value]) {
        self.terminate(Terminator::Jump(Edge::new(target, args)));
    }

    pub fn give_back(&mut self, results: &[Value]) {
        self.terminate(Terminator::Return(results.into()));
    }

    pub fn branch(&mut self, condition: Value, then: impl Into<Edge>, otherwise: impl Into<Edge>) {
        self.terminate(Terminator::Branch(condition, [then.into(), otherwise.into()]));
    }

    /// Branches to two new blocks, moves to the one where `condition` holds, and returns the other.
    pub fn fork(&mut self, condition: Value) -> Block {
        let (then, otherwise) = (self.func.add_block(), self.func.add_block());
        self.branch(condition, then, otherwise);
        self.block = then;
        otherwise
    }
}
