//! Vectorisation: a counted loop over arrays of numbers does two or four iterations at a time.
//!
//! The loop is one block with no check left in it. Each lane computes exactly what its iteration
//! would, so floats stay strict; for that reason only integers may be summed across iterations.
//! Arrays never overlap in part, so a store can disturb another access only if both are to the same
//! array, which a test before the loop rules out unless their indices are the same too.

use pjuliac_ir::{Args, BinaryOp, Builder, Cond, Function, Lane, Op, Ty, UnaryOp, Value};
use rustc_hash::FxHashMap;

use super::counter::Counter;
use super::strip::{Strips, strippable};
use super::{Nest, Shape};

/// How many vectors each iteration handles, to spread the cost of counting.
const VECTORS: i64 = 2;
/// How many pairs of arrays may be compared before the loop.
const MAX_ALIAS_TESTS: usize = 8;
const MAX_INSTRUCTIONS: usize = 120;

/// What an instruction of the loop is to its vector version.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// The counter plus an invariant: an index, of which only the first lane's is needed.
    Index,
    /// A number or a condition in each lane.
    Lanes,
}

struct Plan {
    roles: FxHashMap<Value, Role>,
    /// For each parameter but the counter: its place, and the operation that accumulates into it.
    reductions: Vec<(usize, BinaryOp)>,
    /// The arrays that must differ.
    distinct: Vec<(Value, Value)>,
}

pub fn run(func: &mut Function, lanes: u8) {
    let Some(nest) = Nest::new(func) else { return };
    for shape in nest.innermost_shapes() {
        if let Some(counter) =
            strippable(func, &nest, shape, VECTORS * i64::from(lanes)).filter(|counter| counter.step == 1)
            && let Some(plan) = plan(func, &nest, shape, counter, lanes)
        {
            apply(func, shape, counter, &plan, lanes);
        }
    }
}

fn plan(func: &Function, nest: &Nest, shape: Shape, counter: Counter, lanes: u8) -> Option<Plan> {
    let body = Some(&func[shape.header]).filter(|body| body.insts.len() <= MAX_INSTRUCTIONS)?;
    let mut roles: FxHashMap<Value, Role> = body.params.iter().map(|&param| (param, Role::Lanes)).collect();
    roles.insert(counter.param, Role::Index);
    let is_number = |value: Value| matches!(func[value].ty, Ty::INT | Ty::FLOAT);
    let mut accesses = Vec::new();
    for &inst in &body.insts {
        let args = &func[inst].args[..];
        let is_index = |value: Value| roles.get(&value) == Some(&Role::Index);
        let is_fixed = |value: Value| nest.is_invariant(shape, value);
        let is_data =
            |value: Value| roles.get(&value) == Some(&Role::Lanes) || (is_fixed(value) && is_number(value));
        let fits = match (func[inst].op, args) {
            (Op::Binary(op @ (BinaryOp::Add | BinaryOp::Sub)), &[x, y])
                if (is_index(x) && is_fixed(y)) || (op == BinaryOp::Add && is_index(y) && is_fixed(x)) =>
            {
                roles.insert(inst, Role::Index);
                continue;
            }
            _ if body.terminator.operands() == [inst] => continue,
            (Op::LoadElement | Op::StoreElement { .. }, &[array, index, ..]) => {
                accesses.push((array, index, args.len() == 3));
                let holds_numbers = matches!(func[array].ty.element(), Ty::INT | Ty::FLOAT);
                holds_numbers
                    && is_fixed(array)
                    && is_index(index)
                    && args[2..].iter().all(|&value| is_data(value))
            }
            (op, _) => has_vector_form(func, op, args, lanes) && args.iter().all(|&arg| is_data(arg)),
        };
        fits.then(|| roles.insert(inst, Role::Lanes))?;
    }
    let mut distinct = Vec::new();
    for (number, &(array, index, stores)) in accesses.iter().enumerate() {
        for &(other, other_index, other_stores) in &accesses[..number] {
            if (stores || other_stores)
                && index != other_index
                && func[array].ty == func[other].ty
                && !distinct.contains(&(array, other))
            {
                distinct.push((array, other));
            }
        }
    }
    let others = (0..body.params.len()).filter(|&place| place != counter.place);
    let reductions =
        others.map(|place| Some((place, reduction(func, shape, place)?))).collect::<Option<_>>()?;
    let can_differ = distinct.len() <= MAX_ALIAS_TESTS && distinct.iter().all(|(a, b)| a != b);
    (can_differ && !accesses.is_empty()).then_some(Plan { roles, reductions, distinct })
}

fn has_vector_form(func: &Function, op: Op, args: &[Value], lanes: u8) -> bool {
    use BinaryOp::*;
    let last = args.last().map(|&arg| func[arg].ty);
    match op {
        Op::Binary(Add | Sub | And | Or | Xor | FloatAdd | FloatSub | FloatMul | FloatDiv)
        | Op::FloatCompare(_) => true,
        Op::Binary(Shl | ShrUnsigned) => func.word(args[1]).is_some(),
        Op::Unary(UnaryOp::FloatNeg | UnaryOp::FloatAbs | UnaryOp::Sqrt) => true,
        Op::Unary(UnaryOp::Retype) => last == Some(Ty::BOOL),
        // SSE2 cannot compare 64-bit integers.
        Op::Compare(Cond::Eq | Cond::Ne | Cond::Lt | Cond::Le | Cond::Gt | Cond::Ge) => {
            lanes == 4 && last == Some(Ty::INT)
        }
        Op::Select => last != Some(Ty::BOOL),
        _ => false,
    }
}

/// The operation that gathers values into a parameter, if nothing else looks at the running total.
fn reduction(func: &Function, shape: Shape, place: usize) -> Option<BinaryOp> {
    let (body, nexts) = (&func[shape.header], &shape.back_edge(func).args);
    let count = |value: Value, values: &[Value]| values.iter().filter(|&&other| other == value).count();
    let uses = |value: Value| {
        body.insts.iter().map(|&inst| count(value, &func[inst].args)).sum::<usize>() + count(value, nexts)
    };
    let op = func[nexts[place]].op;
    let mut total = body.params[place];
    while total != nexts[place] && uses(total) == 1 {
        total = *body.insts.iter().find(|&&inst| func[inst].op == op && func[inst].args.contains(&total))?;
    }
    let Op::Binary(op @ (BinaryOp::Add | BinaryOp::Or | BinaryOp::Xor)) = op else { return None };
    (total == nexts[place] && uses(total) == 1 && func[total].ty == Ty::INT).then_some(op)
}

fn vector_ty(ty: Ty, lanes: u8) -> Ty {
    match ty {
        Ty::Void => ty,
        _ => Ty::Vector(if ty == Ty::FLOAT { Lane::Float } else { Lane::Int }, lanes),
    }
}

fn apply(func: &mut Function, shape: Shape, counter: Counter, plan: &Plan, lanes: u8) {
    let (params, nexts) = (func[shape.header].params.clone(), shape.back_edge(func).args.clone());
    let mut body = func[shape.header].insts.clone();
    body.retain(|inst| plan.roles.contains_key(inst));
    let mut strips = Strips::new(func, shape, counter, VECTORS * i64::from(lanes));
    for &(a, b) in &plan.distinct {
        let differ = strips.builder.compare(Cond::Ne, a, b);
        strips.require(differ);
    }
    let splat = |builder: &mut Builder, value: Value| {
        builder.emit(Op::Splat, &[value], vector_ty(builder.func[value].ty, lanes))
    };
    let mut splats = FxHashMap::default();
    for &inst in body.iter().filter(|inst| plan.roles[inst] == Role::Lanes) {
        for arg in strips.builder.func[inst].args.clone() {
            if !plan.roles.contains_key(&arg) && !strips.builder.func[arg].ty.is_pointer() {
                splats.entry(arg).or_insert_with(|| splat(&mut strips.builder, arg));
            }
        }
    }
    let zero = strips.builder.int(0);
    let zeros = splat(&mut strips.builder, zero);
    let starts: Args =
        (0..params.len()).map(|place| if place == counter.place { counter.start } else { zeros }).collect();
    let mut current = strips.enter(&starts);
    for _ in 0..VECTORS {
        let mut made: FxHashMap<Value, Value> = params.iter().copied().zip(current.iter().copied()).collect();
        for &inst in &body {
            let data = strips.builder.func[inst].clone();
            let is_lanes = plan.roles[&inst] == Role::Lanes;
            let operand =
                |arg: &Value| *made.get(arg).or(splats.get(arg).filter(|_| is_lanes)).unwrap_or(arg);
            let (args, ty): (Args, _) = (
                data.args.iter().map(operand).collect(),
                if is_lanes { vector_ty(data.ty, lanes) } else { data.ty },
            );
            strips.builder.site = data.site;
            let value = match data.op {
                // A mask is -1 where a Bool is 1.
                Op::Unary(UnaryOp::Retype) => strips.builder.binary(BinaryOp::Sub, zeros, args[0]),
                op => strips.builder.emit(op, &args, ty),
            };
            made.insert(inst, value);
        }
        let advanced = strips.builder.binary_with(BinaryOp::Add, current[counter.place], lanes.into());
        current = nexts.iter().map(|next| made[next]).collect();
        current[counter.place] = advanced;
    }
    strips.repeat(current[counter.place], &current);
    for &(place, op) in &plan.reductions {
        let (vector, start) = (current[place], strips.original.args[place]);
        current[place] = (0..lanes).fold(start, |total, lane| {
            let part = strips.builder.emit(Op::ExtractLane(lane), &[vector], Ty::INT);
            strips.builder.binary(op, total, part)
        });
    }
    strips.finish(&current);
}
