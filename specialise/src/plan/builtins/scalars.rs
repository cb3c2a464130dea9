//! Arithmetic on primitive types, and calls of the runtime.
//!
//! A narrow integer is held extended to 64 bits by its sign, and a Float32 as what the IR calls a single.
//! So each built-in is an operation of the IR and then, perhaps, a step that restores that form.

use pjuliac_ir::{self as ir, BinaryOp, Cond, Op, RuntimeFn, Ty, UnaryOp};

use super::{Planned, Unplanned};
use crate::Specialiser;
use crate::facts::{Constant, Fact, ShapeData};
use crate::plan::{Operation, Plan, Source, arguments_from};
use crate::types::{DeclKind, Type};

#[derive(Clone, Copy)]
pub enum ScalarFn {
    /// For signed and for unsigned integers; and whether the result can leave the type's range.
    Integer(BinaryOp, BinaryOp, bool),
    CompareIntegers(Cond, Cond),
    Count(UnaryOp),
    /// For Float64 and for Float32.
    Float(Op, Op),
    CompareFloats(Cond),
    IntToFloat,
    IntToSingle,
    FloatToInt,
    CastInt,
    CastFloat,
    Bitcast,
    SymbolId,
    SymbolFromId,
    Select,
    Runtime,
}

pub fn named(name: &str) -> Option<ScalarFn> {
    use {BinaryOp::*, ScalarFn::*};
    Some(match name {
        "add_int" => Integer(Add, Add, true),
        "sub_int" => Integer(Sub, Sub, true),
        "mul_int" => Integer(Mul, Mul, true),
        "div_int" => Integer(Div, DivUnsigned, true),
        "rem_int" => Integer(Rem, RemUnsigned, false),
        "and_int" => Integer(And, And, false),
        "or_int" => Integer(Or, Or, false),
        "xor_int" => Integer(Xor, Xor, false),
        "shl_int" => Integer(Shl, Shl, true),
        "shr_int" => Integer(Shr, ShrUnsigned, false),
        "mul_high" => Integer(MulHigh, MulHighUnsigned, false),
        "eq_int" => CompareIntegers(Cond::Eq, Cond::Eq),
        "lt_int" => CompareIntegers(Cond::Lt, Cond::Below),
        "le_int" => CompareIntegers(Cond::Le, Cond::BelowEq),
        "popcount_int" => Count(UnaryOp::PopCount),
        "clz_int" => Count(UnaryOp::LeadingZeros),
        "ctz_int" => Count(UnaryOp::TrailingZeros),
        "add_float" => Float(Op::Binary(FloatAdd), Op::Binary(SingleAdd)),
        "sub_float" => Float(Op::Binary(FloatSub), Op::Binary(SingleSub)),
        "mul_float" => Float(Op::Binary(FloatMul), Op::Binary(SingleMul)),
        "div_float" => Float(Op::Binary(FloatDiv), Op::Binary(SingleDiv)),
        "min_float" => Float(Op::Binary(FloatMin), Op::Binary(SingleMin)),
        "max_float" => Float(Op::Binary(FloatMax), Op::Binary(SingleMax)),
        "neg_float" => Float(Op::Unary(UnaryOp::FloatNeg), Op::Unary(UnaryOp::SingleNeg)),
        "abs_float" => Float(Op::Unary(UnaryOp::FloatAbs), Op::Unary(UnaryOp::SingleAbs)),
        "sqrt_float" => Float(Op::Unary(UnaryOp::Sqrt), Op::Unary(UnaryOp::SingleSqrt)),
        "eq_float" => CompareFloats(Cond::Eq),
        "lt_float" => CompareFloats(Cond::Lt),
        "le_float" => CompareFloats(Cond::Le),
        "int_to_float" => IntToFloat,
        "int_to_single" => IntToSingle,
        "float_to_int" => FloatToInt,
        "cast_int" => CastInt,
        "cast_float" => CastFloat,
        "bitcast" => Bitcast,
        "symbol_id" => SymbolId,
        "symbol_from_id" => SymbolFromId,
        "select" => Select,
        "runtime" => Runtime,
        _ => return None,
    })
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Class {
    Bool,
    /// The IR's Char.
    CodePoint,
    Signed,
    Unsigned,
    Float,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Primitive {
    pub class: Class,
    pub bits: u32,
}

/// An instruction on the result so far, and on a constant if there is one. The first takes the plan's operands.
#[derive(Clone, Copy)]
pub struct ScalarStep {
    pub op: Op,
    pub constant: Option<i64>,
    pub ty: Ty,
}

impl ScalarStep {
    fn new(op: Op, ty: Ty) -> ScalarStep {
        ScalarStep { op, constant: None, ty }
    }

    fn unary(op: UnaryOp, ty: Ty) -> ScalarStep {
        ScalarStep::new(Op::Unary(op), ty)
    }
}

impl Primitive {
    pub fn ty(self) -> Ty {
        match self.class {
            Class::Bool => Ty::BOOL,
            Class::CodePoint => Ty::CHAR,
            Class::Float => Ty::FLOAT,
            Class::Signed | Class::Unsigned => Ty::INT,
        }
    }

    fn is_single(self) -> bool {
        self.class == Class::Float && self.bits == 32
    }

    /// The steps from an Int whose low bits are a value of this type, to that value.
    pub fn steps_from_bits(self) -> Vec<ScalarStep> {
        let mask =
            |mask: i64| ScalarStep { op: Op::Binary(BinaryOp::And), constant: Some(mask), ty: Ty::INT };
        match (self.class, self.bits) {
            (Class::Bool, _) => vec![mask(1), ScalarStep::unary(UnaryOp::Retype, Ty::BOOL)],
            (Class::CodePoint, _) => vec![ScalarStep::unary(UnaryOp::Retype, Ty::CHAR)],
            (Class::Float, 64) => vec![ScalarStep::unary(UnaryOp::Reinterpret, Ty::FLOAT)],
            (Class::Float, _) => {
                vec![mask(u32::MAX.into()), ScalarStep::unary(UnaryOp::Reinterpret, Ty::FLOAT)]
            }
            (_, 64) => Vec::new(),
            (Class::Signed, bits) => vec![ScalarStep::unary(UnaryOp::SignExtend(bits as u8), Ty::INT)],
            (Class::Unsigned, bits) => vec![mask((1 << bits) - 1)],
        }
    }

    /// The reverse.
    pub fn steps_to_bits(self) -> Vec<ScalarStep> {
        match (self.class, self.bits) {
            (Class::Bool | Class::CodePoint, _) => vec![ScalarStep::unary(UnaryOp::Retype, Ty::INT)],
            (Class::Float, _) => vec![ScalarStep::unary(UnaryOp::Reinterpret, Ty::INT)],
            _ => Vec::new(),
        }
    }

    /// Whether each of its values is held just as the same number of `other` is.
    fn fits_in(self, other: Primitive) -> bool {
        match (self.class, other.class) {
            (_, Class::Bool | Class::CodePoint | Class::Float) | (Class::Float, _) => false,
            (Class::Signed, Class::Unsigned) => other.bits == 64,
            (Class::Unsigned, Class::Signed) => self.bits < other.bits,
            _ => self.bits <= other.bits,
        }
    }
}

impl Specialiser<'_> {
    pub fn primitive(&self, ty: Type) -> Option<Primitive> {
        let data = &self.types.decls[self.types.decl_of(ty)?];
        let DeclKind::Primitive(bits) = data.kind else { return None };
        let above = self.types.decl_of(data.supertype).map(|decl| self.types.decls[decl].name.as_str());
        let class = match (data.name.as_str(), above) {
            ("Bool", _) if data.in_library => Class::Bool,
            ("Float32" | "Float64", _) if data.in_library => Class::Float,
            (_, Some("CodePoint")) if data.in_library => Class::CodePoint,
            (_, Some("Signed")) => Class::Signed,
            _ => Class::Unsigned,
        };
        Some(Primitive { class, bits })
    }

    fn primitive_argument(&mut self, args: &[Fact], index: usize) -> Result<(Fact, Primitive), Unplanned> {
        let ShapeData::Instance(ty) = self.shape_of(args, index)? else { return Err(Unplanned::Misused) };
        Ok((self.instance_fact(ty), self.primitive(ty).ok_or(Unplanned::Misused)?))
    }

    /// The type of the operands, which is the same for each, and is or is not a float.
    fn operand_type(
        &mut self,
        args: &[Fact],
        count: usize,
        is_float: bool,
    ) -> Result<(Fact, Primitive), Unplanned> {
        Self::expect_count(args, count)?;
        let (fact, primitive) = self.primitive_argument(args, 1)?;
        self.expect(args, count, fact)?;
        if (primitive.class == Class::Float) == is_float {
            Ok((fact, primitive))
        } else {
            Err(Unplanned::Misused)
        }
    }

    pub(super) fn plan_scalar(&mut self, function: ScalarFn, args: &[Fact]) -> Planned {
        let (steps, result) = match function {
            ScalarFn::Integer(signed, unsigned, may_wrap) => {
                let is_shift = matches!(signed, BinaryOp::Shl | BinaryOp::Shr);
                let (fact, primitive) = self.operand_type(
                    &args[..args.len() - usize::from(is_shift)],
                    2 - usize::from(is_shift),
                    false,
                )?;
                if is_shift {
                    self.expect_int(args, 2)?;
                }
                if primitive.class == Class::Bool
                    && !matches!(signed, BinaryOp::And | BinaryOp::Or | BinaryOp::Xor)
                {
                    return Err(Unplanned::Misused);
                }
                // A narrow unsigned number is a natural Int64, of which the passes know more.
                let is_natural = primitive.bits < 64 && signed != BinaryOp::Shr;
                let op = if primitive.class == Class::Signed || is_natural { signed } else { unsigned };
                let mut steps = vec![ScalarStep::new(Op::Binary(op), primitive.ty())];
                steps.extend(primitive.steps_from_bits().into_iter().filter(|_| may_wrap));
                (steps, fact)
            }
            ScalarFn::CompareIntegers(signed, unsigned) => {
                let (_, primitive) = self.operand_type(args, 2, false)?;
                let cond =
                    if primitive.class == Class::Signed || primitive.bits < 64 { signed } else { unsigned };
                (vec![ScalarStep::new(Op::Compare(cond), Ty::BOOL)], self.bool_fact())
            }
            ScalarFn::Count(op) => {
                self.operand_type(args, 1, false)?;
                (vec![ScalarStep::unary(op, Ty::INT)], self.int_fact())
            }
            ScalarFn::Float(double, single) => {
                let (fact, primitive) =
                    self.operand_type(args, if let Op::Binary(_) = double { 2 } else { 1 }, true)?;
                (vec![ScalarStep::new(if primitive.is_single() { single } else { double }, Ty::FLOAT)], fact)
            }
            ScalarFn::CompareFloats(cond) => {
                let (_, primitive) = self.operand_type(args, 2, true)?;
                let op = if primitive.is_single() { Op::SingleCompare(cond) } else { Op::FloatCompare(cond) };
                (vec![ScalarStep::new(op, Ty::BOOL)], self.bool_fact())
            }
            ScalarFn::IntToFloat | ScalarFn::IntToSingle => {
                let (_, primitive) = self.operand_type(args, 1, false)?;
                let (op, result) = match function {
                    ScalarFn::IntToFloat => (UnaryOp::IntToFloat, "Float64"),
                    _ => (UnaryOp::IntToSingle, "Float32"),
                };
                let mut steps = primitive.steps_to_bits();
                steps.push(ScalarStep::unary(op, Ty::FLOAT));
                (steps, self.common_fact(result))
            }
            ScalarFn::FloatToInt => {
                let (_, primitive) = self.operand_type(args, 1, true)?;
                let widen = primitive.is_single().then(|| ScalarStep::unary(UnaryOp::FromSingle, Ty::FLOAT));
                let truncate = ScalarStep::unary(UnaryOp::FloatToInt, Ty::INT);
                (widen.into_iter().chain([truncate]).collect(), self.int_fact())
            }
            ScalarFn::CastInt | ScalarFn::CastFloat | ScalarFn::Bitcast => {
                return self.plan_cast(function, args);
            }
            ScalarFn::SymbolId => {
                self.operand_type(args, 1, false)?;
                (Vec::new(), self.int_fact())
            }
            ScalarFn::SymbolFromId => {
                self.expect_int(args, 1)?;
                let symbol = self.instance_fact(Type::SYMBOL);
                return Ok(self.operation(
                    args,
                    Operation::Scalar(Vec::new()),
                    arguments_from(1, args),
                    symbol,
                ));
            }
            ScalarFn::Select => return self.plan_select(args),
            ScalarFn::Runtime => return self.plan_runtime(args),
        };
        Ok(self.plan_steps(args, 1, steps, result))
    }

    fn plan_cast(&mut self, function: ScalarFn, args: &[Fact]) -> Planned {
        Self::expect_count(args, 2)?;
        let target = self.type_argument(args, 1)?;
        let to = self.primitive(target).ok_or(Unplanned::Misused)?;
        let (_, from) = self.primitive_argument(args, 2)?;
        let steps = match function {
            _ if from == to => Vec::new(),
            ScalarFn::CastFloat if (from.class, to.class) != (Class::Float, Class::Float) => {
                return Err(Unplanned::Misused);
            }
            ScalarFn::CastFloat if to.bits == 32 => {
                vec![ScalarStep::unary(UnaryOp::ToSingle, Ty::FLOAT)]
            }
            ScalarFn::CastFloat => vec![ScalarStep::unary(UnaryOp::FromSingle, Ty::FLOAT)],
            _ if from.fits_in(to) => from.steps_to_bits(),
            _ => [from.steps_to_bits(), to.steps_from_bits()].concat(),
        };
        let result = self.instance_fact(target);
        Ok(self.plan_steps(args, 2, steps, result))
    }

    /// Runs steps on the arguments from `first` on, now if they are constants.
    pub(super) fn plan_steps(
        &mut self,
        args: &[Fact],
        first: usize,
        steps: Vec<ScalarStep>,
        result: Fact,
    ) -> Plan {
        let operands: Option<Vec<u64>> = args[first..].iter().map(|&arg| self.facts.bits(arg)).collect();
        let folded = operands.and_then(|operands| {
            let run = |operands: Vec<u64>, step: &ScalarStep| {
                let operands =
                    [&operands[..], step.constant.map(|constant| constant as u64).as_slice()].concat();
                ir::eval::apply(step.op, &operands).map(|bits| vec![bits])
            };
            steps.iter().try_fold(operands, run)
        });
        match folded {
            Some(bits) => {
                let constant = self.facts.with_constant(result, Constant::Bits(bits[0]));
                self.give(args, constant)
            }
            None => self.operation(args, Operation::Scalar(steps), arguments_from(first, args), result),
        }
    }

    fn plan_select(&mut self, args: &[Fact]) -> Planned {
        Self::expect_count(args, 3)?;
        let bool = self.bool_fact();
        self.expect(args, 1, bool)?;
        if let Some(holds) = self.facts.bits(args[1]) {
            return Ok(self.give_argument(args, if holds != 0 { 2 } else { 3 }));
        }
        let result = self.facts.join(&mut self.types, args[2], args[3]);
        if self.facts.as_instance(result).is_some_and(|ty| self.primitive(ty).is_some()) {
            return Ok(self.operation(args, Operation::Select, arguments_from(1, args), result));
        }
        Err(Unplanned::Split(1, vec![self.bool_constant(true), self.bool_constant(false)]))
    }

    fn plan_runtime(&mut self, args: &[Fact]) -> Planned {
        let name = args.get(1).and_then(|&name| self.facts.symbol(name)).ok_or(Unplanned::Misused)?;
        let function = *RuntimeFn::ALL
            .iter()
            .find(|function| function.name() == name.as_str())
            .ok_or(Unplanned::Misused)?;
        Self::expect_count(args, 1 + function.parameters().len())?;
        for (index, &kind) in (2..).zip(function.parameters()) {
            let ShapeData::Instance(ty) = self.shape_of(args, index)? else { return Err(Unplanned::Misused) };
            let is_right = match self.primitive(ty) {
                Some(primitive) => {
                    Ty::of_kind(kind) != Ty::Object
                        && (primitive.ty() == Ty::FLOAT) == (Ty::of_kind(kind) == Ty::FLOAT)
                        && !primitive.is_single()
                }
                None => {
                    Ty::of_kind(kind) == Ty::Object
                        && matches!(self.types.kind_of_decl(ty), Some(DeclKind::Buffer))
                }
            };
            if !is_right {
                return Err(Unplanned::Misused);
            }
        }
        let result = match function.result().map(Ty::of_kind) {
            _ if matches!(function.name(), "abort" | "exit") => Fact::NEVER,
            None => Fact::NOTHING,
            Some(Ty::INT) => self.int_fact(),
            Some(Ty::BOOL) => self.bool_fact(),
            Some(Ty::FLOAT) => self.common_fact("Float64"),
            Some(Ty::Object) => self.bytes_fact(),
            Some(_) => return Err(Unplanned::Misused),
        };
        let operands: Option<Vec<u64>> = args[2..].iter().map(|&arg| self.facts.bits(arg)).collect();
        if let Some(bits) = operands.and_then(|operands| ir::eval::runtime(function, &operands)) {
            let constant = self.facts.with_constant(result, Constant::Bits(bits));
            return Ok(self.give(args, constant));
        }
        let sources: Vec<Source> = arguments_from(2, args);
        Ok(self.operation(args, Operation::Runtime(function), sources, result))
    }
}
