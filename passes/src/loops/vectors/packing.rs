//! Chooses how narrow a loop's lanes can be: 32 bytes go in the room of four Ints.
//!
//! The IR computes on 64 bits, and a narrow lane keeps only the low ones. That is enough for a sum, a
//! product or a store, whose low bits depend on low bits alone. A comparison, a shift to the right or
//! a result needs the whole number, which must then *fit* the lane, with a sign or without. How it was
//! made shows that it does; or, if it does not change, a guard before the loop.

use cranelift_entity::EntitySet;
use pjuliac_ir::{Args, BinaryOp, Cond, Function, Op, Ty, UnaryOp, Value};
use rustc_hash::FxHashMap;

use super::{Vectors, is_access};
use crate::edit::Guarded;
use crate::ranges::Interval;

/// How many operations back to look for a value's bounds.
const LOOK_BACK: usize = 5;

/// How a loop's values go into lanes.
#[derive(Clone, Default)]
pub struct Packing {
    pub lanes: u8,
    pub(super) bits: u8,
    /// The comparisons and shifts whose operands fit without a sign.
    pub(super) on_unsigned: EntitySet<Value>,
    /// The same for [`Needs::results`].
    pub(super) unsigned_results: EntitySet<Value>,
    /// What guards must show.
    assumptions: Vec<(Value, Interval)>,
}

/// What a loop asks of its vectors.
pub struct Needs<'a> {
    /// What is computed on vectors.
    pub insts: &'a [Value],
    /// What is taken out of them.
    pub results: &'a [Value],
    /// What each parameter receives.
    pub joins: &'a FxHashMap<Value, Args>,
    /// Whether a guard before the loop can test a value.
    pub is_fixed: &'a dyn Fn(Value) -> bool,
}

impl Packing {
    /// Lanes of 64 bits, which hold anything.
    pub fn whole(target: &Vectors) -> Packing {
        Packing { lanes: target.lanes, bits: 64, ..Packing::default() }
    }

    /// Eight of them, for AVX-512.
    pub fn widest() -> Packing {
        Packing { lanes: 8, bits: 64, ..Packing::default() }
    }

    pub fn is_widest(&self) -> bool {
        u32::from(self.lanes) * self.bits() == 512
    }

    /// Lanes of `bits`, if they will do.
    pub fn narrow(func: &Function, target: &Vectors, needs: &Needs, bits: u32) -> Option<Packing> {
        let is_narrow = |&inst: &Value| {
            let op = func[inst].op;
            is_access(op) || op.is_on_singles() || matches!(op, Op::Unary(UnaryOp::SignExtend(_)))
        };
        if !target.is_wide() || !needs.insts.iter().any(is_narrow) {
            return None;
        }
        let packing = Packing { lanes: (256 / bits) as u8, bits: bits as u8, ..Packing::default() };
        let mut fitter = Fitter { func, needs, bits, packing };
        for &inst in needs.insts {
            fitter.admit(inst)?;
        }
        for &result in needs.results {
            if fitter.fit(&[result])? == Sign::Without {
                fitter.packing.unsigned_results.insert(result);
            }
        }
        Some(fitter.packing)
    }

    pub fn bits(&self) -> u32 {
        self.bits.into()
    }

    pub fn is_narrow(&self) -> bool {
        self.bits() < 64
    }

    /// Goes on only if what was taken to fit does.
    pub fn require(&self, code: &mut Guarded, current: impl Fn(Value) -> Value) {
        for &(value, Interval { low, high }) in &self.assumptions {
            let bits = super::widen::bits_of(code, current(value));
            let above_low = code.binary_with(BinaryOp::Add, bits, -low);
            let fits = code.compare_with(Cond::BelowEq, above_low, high - low);
            code.require(fits);
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Sign {
    With,
    Without,
}

struct Fitter<'a> {
    func: &'a Function,
    needs: &'a Needs<'a>,
    bits: u32,
    packing: Packing,
}

impl Fitter<'_> {
    /// `None` if `inst` cannot run on these lanes.
    fn admit(&mut self, inst: Value) -> Option<()> {
        use BinaryOp::*;
        use UnaryOp::*;
        let (func, bits) = (self.func, self.bits);
        let args = &func[inst].args[..];
        if bits != 32 && args.iter().chain([&inst]).any(|&value| func[value].ty == Ty::FLOAT) {
            return None;
        }
        let can_shift =
            || bits > 8 && func.word(args[1]).is_some_and(|count| (0..bits.into()).contains(&count));
        let sign = match func[inst].op {
            Op::Param | Op::Select | Op::Check(_) | Op::Binary(Add | Sub | And | Or | Xor) => return Some(()),
            Op::Unary(Neg | Not | Retype | Reinterpret | SignExtend(_)) => return Some(()),
            Op::Binary(Mul) => return (bits > 8).then_some(()),
            Op::Binary(Shl) => return can_shift().then_some(()),
            Op::Binary(Shr) if can_shift() => self.fit(&args[..1])?,
            Op::Binary(ShrUnsigned) if can_shift() => self.fit_as(&args[..1], Sign::Without)?,
            Op::Unary(IntToSingle) => self.fit_as(args, Sign::With)?,
            Op::Compare(_) => self.fit(args)?,
            op if is_access(op) => {
                let size = func[args[0]].ty.tag()?.element()?.size_as_element() as u32;
                return (size * 8 <= bits).then_some(());
            }
            op => return op.is_on_singles().then_some(()),
        };
        if sign == Sign::Without {
            self.packing.on_unsigned.insert(inst);
        }
        Some(())
    }

    /// A way in which all of `values` fit.
    fn fit(&mut self, values: &[Value]) -> Option<Sign> {
        let signed = (self.func[values[0]].ty != Ty::FLOAT).then(|| self.fit_as(values, Sign::With));
        signed.flatten().or_else(|| self.fit_as(values, Sign::Without))
    }

    fn fit_as(&mut self, values: &[Value], sign: Sign) -> Option<Sign> {
        let func = self.func;
        let room = if sign == Sign::With { Interval::signed(self.bits) } else { unsigned(self.bits) };
        let mut assumptions = Vec::new();
        let mut seen = EntitySet::new();
        let mut pending = values.to_vec();
        while let Some(value) = pending.pop() {
            if !seen.insert(value) || room.contains(bounds(func, value, LOOK_BACK)) {
                continue;
            }
            let args = &func[value].args[..];
            match func[value].op {
                Op::Const(_) => return None,
                _ if (self.needs.is_fixed)(value) => assumptions.push((value, room)),
                // These fit if all that they choose from, or combine bit by bit, does.
                Op::Param => pending.extend(self.needs.joins.get(&value)?),
                Op::Select => pending.extend(&args[1..]),
                Op::Binary(BinaryOp::And | BinaryOp::Or | BinaryOp::Xor) => pending.extend(args),
                Op::Unary(UnaryOp::Reinterpret | UnaryOp::Retype) => pending.extend(args),
                _ => return None,
            }
        }
        assumptions.retain(|assumption| !self.packing.assumptions.contains(assumption));
        self.packing.assumptions.extend(assumptions);
        Some(sign)
    }
}

fn unsigned(bits: u32) -> Interval {
    Interval { low: 0, high: (1 << bits) - 1 }
}

/// What the bits of `value` can be, from how it was made.
fn bounds(func: &Function, value: Value, depth: usize) -> Interval {
    let inst = &func[value];
    let operand = |place: usize| bounds(func, inst.args[place], depth - 1);
    let found = match inst.op {
        Op::Const(constant) => Some(Interval::exactly(constant.bits as i64)),
        Op::LoadElement => Interval::of_elements(func[inst.args[0]].ty),
        Op::Unary(UnaryOp::ToSingle | UnaryOp::IntToSingle) => Some(unsigned(32)),
        op if op.is_on_singles() && inst.ty == Ty::FLOAT => Some(unsigned(32)),
        Op::Unary(UnaryOp::SignExtend(bits)) => Some(Interval::signed(bits.into())),
        _ if depth == 0 => None,
        Op::Unary(UnaryOp::Retype | UnaryOp::Reinterpret) => Some(operand(0)),
        Op::Unary(UnaryOp::Neg) => Interval::exactly(0).apply(BinaryOp::Sub, operand(0)),
        Op::Binary(op) if inst.ty == Ty::INT => operand(0).apply(op, operand(1)),
        Op::Select => Some(operand(1).union(operand(2))),
        _ => None,
    };
    found.unwrap_or(Interval::of_ty(inst.ty))
}
