//! Removes the bounds checks and the comparisons whose outcome range analysis can prove, and divides
//! by constants in the shortest way that the range of the dividend allows. It also reads tables at constant indices.

use cranelift_entity::PrimaryMap;
use pjuliac_ir::{
    Aliases, BinaryOp, Cond, Constant, Data, DataId, FuncId, Function, Op, Program, Ty, UnaryOp, Value,
    reverse_postorder,
};
use rustc_hash::FxHashMap;

use super::{Facts, Interval, analyse, divide};
use crate::edit::rewrite_block;

#[derive(Clone, Copy)]
enum Proof {
    Truth(bool),
    /// The index is in range, or the number fits in the bits that a mask or an extension keeps.
    Fits,
    /// The instruction divides a number in this range by this constant.
    Division(Interval, i64),
    /// The instruction reads this element of a table.
    Entry(DataId, usize),
}

pub fn run(program: &mut Program, ids: &[FuncId]) {
    let findings = analyse(program, ids, examine);
    for (id, proofs) in findings.iter().filter(|(_, proofs)| !proofs.is_empty()) {
        apply(&mut program.functions[id], &program.data, &proofs.iter().copied().collect());
    }
}

fn apply(func: &mut Function, data: &PrimaryMap<DataId, Data>, proofs: &FxHashMap<Value, Proof>) {
    let order = reverse_postorder(func);
    let mut aliases = Aliases::default();
    for &block in &order {
        rewrite_block(func, block, &mut aliases, |builder, inst| {
            Some(match *proofs.get(&inst)? {
                Proof::Truth(truth) => builder.constant(Constant::bool(truth)),
                Proof::Fits => builder.func[inst].args[0],
                Proof::Division(range, divisor) => divide::replace(builder, inst, divisor, range),
                Proof::Entry(table, index) => {
                    let Data::Array(_, entries) = &data[table] else { return None };
                    builder
                        .constant(Constant { tag: builder.func[inst].ty.tag()?, bits: *entries.get(index)? })
                }
            })
        });
    }
    aliases.apply(func, &order);
}

fn examine(func: &Function, facts: &Facts, inst: Value) -> Option<Proof> {
    match (func[inst].op, &func[inst].args[..]) {
        (Op::Compare(_), _) => facts.decide(func, inst).map(Proof::Truth),
        (Op::CheckIndex(_) | Op::WrapIndex(_), &[index, length, ..]) => {
            facts.proves(Cond::Below, index, length).then_some(Proof::Fits)
        }
        (Op::Binary(BinaryOp::And), &[x, mask]) if func[inst].ty == Ty::INT => {
            let high = func
                .word(mask)
                .filter(|&mask| mask > 0 && mask.leading_zeros() + mask.trailing_ones() == 64)?;
            Interval { low: 0, high }.contains(facts.interval(x)).then_some(Proof::Fits)
        }
        (Op::Unary(UnaryOp::SignExtend(bits)), &[x]) if func[inst].ty == Ty::INT => {
            Interval::signed(bits.into()).contains(facts.interval(x)).then_some(Proof::Fits)
        }
        (Op::LoadElement, &[array, index]) if let Op::ConstArray(table) = func[array].op => {
            Some(Proof::Entry(table, func.word(index)?.try_into().ok()?))
        }
        (Op::Binary(_), &[x, _]) => {
            Some(Proof::Division(facts.interval(x), divide::constant_divisor(func, inst)?))
        }
        _ => None,
    }
}
