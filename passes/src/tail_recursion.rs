//! Turns a function's last call of itself into a loop.
//!
//! The call may be followed by additions, or by multiplications, of values computed before it, as in
//! `n * factorial(n - 1)`. Wrapping arithmetic is associative, so the loop gathers those values in
//! an accumulator, which each real return then applies.
//!
//! An endless recursion must still overflow the stack. So unless a parameter is seen to approach a
//! bound, the loop counts its turns, and fails when no stack could have held them.

use pjuliac_ir::{
    Access, Args, BinaryOp, Block, Builder, CallGraph, Cfg, Cond, Dominators, Edge, Failure, FailureId,
    FuncId, Function, Op, Program, Terminator, Ty, Value, reverse_postorder,
};

use crate::analysis::is_speculable;
use crate::edit::{is_result_of, last_call, split_returns, tidy};
use crate::fold::with_constant;

/// The depth at which a loop fails.
const DEEPEST: i64 = 1 << 26;

/// A block that ends by calling its own function.
struct Recursion {
    block: Block,
    call: Value,
    /// The instructions that combine the call's result with other values, all by one operation.
    chain: Vec<Value>,
}

pub fn run(program: &mut Program) {
    let calls = CallGraph::new(program);
    let mut overflow = None;
    for (id, func) in program.functions.iter_mut().filter(|(id, _)| calls.is_recursive(*id)) {
        split_returns(func);
        let order = reverse_postorder(func);
        let mut recursions: Vec<Recursion> =
            order.iter().filter_map(|&block| find(func, id, block)).collect();
        let operation =
            recursions.iter().find_map(|recursion| recursion.chain.first()).map(|&step| func[step].op);
        recursions.retain(|recursion| recursion.chain.iter().all(|&step| Some(func[step].op) == operation));
        if recursions.is_empty() {
            continue;
        }
        let is_bounded = approaches_a_bound(func, &recursions);
        let header =
            make_loop(func, &recursions, if let Some(Op::Binary(op)) = operation { Some(op) } else { None });
        if !is_bounded {
            let failure = *overflow.get_or_insert_with(|| program.failures.push(Failure::stack_overflow()));
            limit_depth(func, header, &recursions, failure);
        }
        tidy(func);
    }
}

/// Whether a test keeps some parameter on one side of a bound, and every call moves it that way.
fn approaches_a_bound(func: &Function, recursions: &[Recursion]) -> bool {
    let cfg = Cfg::new(func);
    let dominators = Dominators::new(&cfg);
    let passed = |param: Value| {
        let place = func.params().iter().position(|&other| other == param);
        recursions.iter().map(move |recursion| place.map(|place| func[recursion.call].args[place]))
    };
    let is_fixed = |value: Value| func.word(value).is_some() || passed(value).all(|next| next == Some(value));
    let moves = |param: Value, direction: i64| {
        let step = |next: Option<Value>| {
            with_constant(func, next?, BinaryOp::Add).filter(|&(base, _)| base == param)
        };
        passed(param).all(|next| step(next).is_some_and(|(_, step)| step.signum() == direction))
    };
    let mut above = std::iter::successors(Some(recursions[0].block), |&block| dominators.parent(block));
    above.any(|block| {
        let Some((source, index)) = cfg.only_incoming(block) else { return false };
        let Terminator::Branch(condition, _) = func[source].terminator else { return false };
        let (Op::Compare(cond), &[x, y]) = (func[condition].op, &func[condition].args[..]) else {
            return false;
        };
        let direction = match if index == 0 { cond } else { cond.negated() } {
            Cond::Lt | Cond::Le => 1,
            Cond::Gt | Cond::Ge => -1,
            _ => return false,
        };
        recursions.iter().all(|recursion| dominators.dominates(block, recursion.block))
            && ((moves(x, direction) && is_fixed(y)) || (moves(y, -direction) && is_fixed(x)))
    })
}

/// Makes the loop at `header` fail after [`DEEPEST`] turns.
fn limit_depth(func: &mut Function, header: Block, recursions: &[Recursion], failure: FailureId) {
    let room = func.add_param(header, Ty::INT);
    let pass =
        |builder: &mut Builder, value| builder.func[builder.block].terminator.edges_mut()[0].args.push(value);
    let mut builder = Builder::new(func);
    let deepest = builder.int(DEEPEST);
    pass(&mut builder, deepest);
    for recursion in recursions {
        (builder.block, builder.site) = (recursion.block, builder.func[recursion.call].site);
        let left = builder.binary_with(BinaryOp::Add, room, -1);
        let has_room = builder.compare_with(Cond::Ne, left, 0);
        builder.check(has_room, failure, &[]);
        pass(&mut builder, left);
    }
}

fn find(func: &Function, id: FuncId, block: Block) -> Option<Recursion> {
    let (place, result) = last_call(func, block)?;
    let call = func[block].insts[place];
    let mut results = vec![call];
    for &inst in &func[block].insts[place + 1..] {
        let used: Args = func[inst].args.iter().copied().filter(|arg| results.contains(arg)).collect();
        match func[inst].op {
            Op::Result(_) if is_result_of(func, inst, call) => {}
            _ if func[inst].args.iter().any(|&arg| is_result_of(func, arg, call)) => return None,
            Op::Binary(BinaryOp::Add | BinaryOp::Mul) if used[..] == results[results.len() - 1..] => {
                results.push(inst)
            }
            // Anything else will run before the call, so it must not mind.
            op if used.is_empty()
                && is_speculable(func, inst)
                && op.properties().reads == Access::Nothing => {}
            _ => return None,
        }
    }
    let is_last = func[call].op == Op::Call(id) && results.last() == Some(&result);
    is_last.then(|| Recursion { block, call, chain: results.split_off(1) })
}

/// Returns the loop's header.
fn make_loop(func: &mut Function, recursions: &[Recursion], operation: Option<BinaryOp>) -> Block {
    let header = func.entry;
    let order = reverse_postorder(func);
    func.entry = func.add_block();
    let mut first = func.add_params_like(func.entry, &func[header].params.clone());
    let accumulator = operation.map(|op| (op, func.add_param(header, Ty::INT)));
    let mut builder = Builder::new(func);
    first.extend(operation.map(|op| builder.int(i64::from(op == BinaryOp::Mul))));
    builder.jump(header, &first);
    for Recursion { block, call, chain } in recursions {
        let mut args = func[*call].args.clone();
        if let Some((_, gathered)) = accumulator {
            // The chain now starts from the accumulator instead of the call's result.
            func.map_uses(*block, |value| if value == *call { gathered } else { value });
            args.push(chain.last().copied().unwrap_or(gathered));
        }
        let mut insts = std::mem::take(&mut func[*block].insts);
        insts.retain(|&inst| inst != *call && !is_result_of(func, inst, *call));
        func[*block].insts = insts;
        func[*block].terminator = Terminator::Jump(Edge { target: header, args });
    }
    for block in order {
        if let (Terminator::Return(results), Some((op, gathered))) =
            (func[block].terminator.clone(), accumulator)
        {
            let mut builder = Builder::at(func, block);
            let total = builder.binary(op, gathered, results[0]);
            builder.give_back(&[total]);
        }
    }
    header
}
