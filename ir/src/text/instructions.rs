//! Reads one instruction from its operation's word on, and says which type it has if none is stated.
//! Whether the operands fit is for the verifier to say.

use smallvec::smallvec;

use super::Error;
use super::body::Body;
use super::cursor::{Cursor, Kind};
use crate::{
    Args, Data, FailureId, Field, FuncId, Op, Program, RuntimeFn, StructId, Tag, Ty, TypeTest, UnaryOp, Value,
};

impl Body<'_> {
    pub fn instruction(&mut self, cursor: &mut Cursor) -> Result<(Op, Args), Error> {
        let word = cursor.take(Kind::Word, "an operation")?;
        let Some(&op) = self.reader.operations.get(word.text) else {
            let known = self.reader.operations.keys().cloned().collect();
            return Err(Error { known, ..word.error(format!("there is no operation `{}`", word.text)) });
        };
        Ok(match op {
            _ if word.text == "load" => self.load(cursor)?,
            _ if word.text == "store" => self.store(cursor)?,
            Op::ExtractLane(_) | Op::Result(_) => {
                let index = cursor.number()?;
                cursor.expect("of")?;
                let op = if matches!(op, Op::Result(_)) { Op::Result(index) } else { Op::ExtractLane(index) };
                (op, self.operands(cursor)?)
            }
            Op::Is(_) | Op::Narrow { .. } | Op::Pack(_) => {
                let value = self.operand(cursor)?;
                cursor.expect(",")?;
                (self.with_type(op, cursor)?, smallvec![value])
            }
            Op::New(_) => {
                (Op::New(self.reader.structs.get(&cursor.label("a struct")?)?), self.arguments(cursor)?)
            }
            Op::CopyArray(_) | Op::ConstArray(_) => {
                let array = self.reader.array(cursor)?;
                let id = self.reader.data(array);
                (
                    if matches!(op, Op::CopyArray(_)) { Op::CopyArray(id) } else { Op::ConstArray(id) },
                    Args::new(),
                )
            }
            Op::TextAddress(_) => {
                (Op::TextAddress(self.reader.data(Data::Text(cursor.string()?))), Args::new())
            }
            Op::Check(_) => self.check(cursor, 1, Op::Check)?,
            Op::CheckIndex(_) => self.check(cursor, 2, Op::CheckIndex)?,
            Op::WrapIndex(_) => {
                let args = self.operands(cursor)?;
                cursor.expect("else")?;
                (Op::WrapIndex(self.failure(cursor)?), args)
            }
            Op::Fail(_) => (Op::Fail(self.failure(cursor)?), self.arguments(cursor)?),
            Op::Call(_) => (Op::Call(self.callee(cursor)?), self.arguments(cursor)?),
            Op::TryCall(_) => (Op::TryCall(self.callee(cursor)?), self.arguments(cursor)?),
            Op::Runtime(_) => (Op::Runtime(runtime_function(cursor)?), self.arguments(cursor)?),
            plain => (plain, self.operands(cursor)?),
        })
    }

    /// `op` with the type that comes next.
    fn with_type(&self, op: Op, cursor: &mut Cursor) -> Result<Op, Error> {
        Ok(match op {
            Op::Is(_) => Op::Is(self.reader.test(cursor)?),
            Op::Pack(_) => Op::Pack(self.reader.tag(cursor)?),
            _ => {
                let holds = cursor.ahead(1) == "#" || !cursor.eat("not");
                Op::Narrow { test: self.reader.test(cursor)?, holds }
            }
        })
    }

    /// Reads `global name`, `object.field` or `array[index]`, as the load from that place.
    fn place(&mut self, cursor: &mut Cursor) -> Result<(Op, Args), Error> {
        if !matches!(cursor.ahead(1), "." | "[") && cursor.eat("global") {
            let global = self.reader.globals.get(&cursor.label("a global")?)?;
            return Ok((Op::LoadGlobal { global, maybe_unset: false }, Args::new()));
        }
        let start = *cursor;
        let object = self.operand(cursor)?;
        if cursor.eat(".") {
            let owner = self.func[object].ty.tag().and_then(StructId::of_tag);
            let owner = owner.ok_or_else(|| start.expected("a value whose type is one struct"))?;
            let index = self.reader.fields[owner].get(&cursor.label("a field")?)?;
            return Ok((Op::LoadField(Field { owner, index }), smallvec![object]));
        }
        cursor.expect("[")?;
        let index = self.operand(cursor)?;
        cursor.expect("]")?;
        Ok((Op::LoadElement, smallvec![object, index]))
    }

    fn load(&mut self, cursor: &mut Cursor) -> Result<(Op, Args), Error> {
        let (mut op, args) = self.place(cursor)?;
        if let Op::LoadGlobal { maybe_unset, .. } = &mut op
            && cursor.eat("or")
        {
            cursor.expect("unset")?;
            *maybe_unset = true;
        }
        Ok((op, args))
    }

    fn store(&mut self, cursor: &mut Cursor) -> Result<(Op, Args), Error> {
        let start = *cursor;
        let (load, mut args) = self.place(cursor)?;
        cursor.expect("=")?;
        args.push(self.operand(cursor)?);
        if let Op::LoadGlobal { global, .. } = load {
            return Ok((Op::StoreGlobal(global), args));
        }
        let barrier = cursor.eat("with");
        if barrier {
            cursor.expect("barrier")?;
        }
        match load {
            Op::LoadField(field) if self.reader.program.structs[field.owner].mutable => {
                Ok((Op::StoreField { field, barrier }, args))
            }
            Op::LoadField(_) => Err(start.expected("a mutable struct")),
            _ => Ok((Op::StoreElement { barrier }, args)),
        }
    }

    /// Reads `count` operands, then `else` and a failure with its own.
    fn check(
        &mut self,
        cursor: &mut Cursor,
        count: usize,
        op: fn(FailureId) -> Op,
    ) -> Result<(Op, Args), Error> {
        let mut args: Args = smallvec![self.operand(cursor)?];
        while args.len() < count {
            cursor.expect(",")?;
            args.push(self.operand(cursor)?);
        }
        cursor.expect("else")?;
        let failure = self.failure(cursor)?;
        args.extend(self.arguments(cursor)?);
        Ok((op(failure), args))
    }

    fn failure(&mut self, cursor: &mut Cursor) -> Result<FailureId, Error> {
        if cursor.ahead(1) != "#" && cursor.eat("call") {
            let handler = self.callee(cursor)?;
            return Ok(self.reader.handled_by(handler));
        }
        self.reader.failures.get(&cursor.label("a failure")?)
    }

    fn callee(&self, cursor: &mut Cursor) -> Result<FuncId, Error> {
        let label = cursor.label("a function")?;
        match self.reader.functions.get(&label)? {
            Program::ENTRY => Err(Error::new(label.range, "nothing may call the first function")),
            callee => Ok(callee),
        }
    }

    /// The type that an instruction has unless it states another. `None` if it must state one.
    pub fn usual_ty(&self, op: Op, args: &[Value]) -> Option<Ty> {
        let program = &self.reader.program;
        // With an operand missing any type will do, since the verifier refuses the instruction.
        let operand = |index: usize| args.get(index).map_or(Ty::INT, |&arg| self.func[arg].ty);
        Some(match op {
            Op::Unary(UnaryOp::IntToFloat | UnaryOp::IntToSingle) => Ty::FLOAT,
            Op::Unary(UnaryOp::FloatToInt) | Op::LaneBits => Ty::INT,
            Op::Unary(UnaryOp::Retype | UnaryOp::Reinterpret) => return None,
            Op::Unary(_) | Op::Binary(_) | Op::Narrow { holds: false, .. } => operand(0),
            Op::Compare(_) | Op::FloatCompare(_) | Op::SingleCompare(_) => operand(0).verdict(),
            Op::Select => operand(1),
            Op::ExtractLane(_) => operand(0).scalar(),
            Op::Is(_) | Op::HasWideVectors | Op::HasWidestVectors => Ty::BOOL,
            Op::TagOf | Op::ArrayLength | Op::LoadBytes | Op::TextAddress(_) => Ty::INT,
            Op::CheckIndex(_) | Op::WrapIndex(_) => Ty::INT,
            Op::Widen | Op::Pack(_) | Op::LoadGlobal { .. } => Ty::Tagged,
            Op::Narrow { test: TypeTest::Exact(tag), .. } => Ty::Exact(tag),
            Op::Narrow { test: TypeTest::Array, .. } => Ty::Object,
            Op::New(id) => Ty::Exact(id.tag()),
            Op::LoadField(field) => program.field_ty(field),
            Op::LoadElement => operand(0).element(),
            Op::CopyArray(id) | Op::ConstArray(id) => match program.data[id] {
                Data::Array(tag, _) => Ty::Exact(tag),
                _ => Ty::Exact(Tag::BYTE.array_of()),
            },
            Op::StoreField { .. } | Op::StoreElement { .. } | Op::StoreGlobal(_) | Op::CopyElements => {
                Ty::Void
            }
            Op::Check(_) | Op::Fail(_) => Ty::Void,
            Op::Call(callee) => program.functions[callee].call_ty(),
            Op::TryCall(_) => Ty::Results,
            Op::Result(index) => program.results_of(self.func[*args.first()?].op).nth(index.into())?,
            Op::Runtime(function) => function.result().map_or(Ty::Void, Ty::of_kind),
            _ => return None,
        })
    }
}

fn runtime_function(cursor: &mut Cursor) -> Result<RuntimeFn, Error> {
    let word = cursor.take(Kind::Word, "a function of the runtime")?;
    RuntimeFn::ALL.iter().copied().find(|function| function.name() == word.text).ok_or_else(|| Error {
        known: RuntimeFn::ALL.iter().map(|function| function.name().into()).collect(),
        ..word.error(format!("the runtime has no function `{}`", word.text))
    })
}
