//! Turns a function's last call of itself into a loop.
//!
//! The call may be followed by additions, or by multiplications, of values computed before it, as in
//! `n * factorial(n - 1)`. Wrapping arithmetic is associative, so the loop gathers those values in
//! an accumulator, which each real return then applies.

use pjuliac_ir::{
    Access, Args, BinaryOp, Block, Builder, CallGraph, Edge, FuncId, Function, Op, Program, Terminator, Ty,
    Value, reverse_postorder,
};

use crate::analysis::is_speculable;
use crate::edit::{is_result_of, last_call, split_returns, tidy};

/// A block that ends by calling its own function.
struct Recursion {
    block: Block,
    call: Value,
    /// The instructions that combine the call's result with other values, all by one operation.
    chain: Vec<Value>,
}

pub fn run(program: &mut Program) {
    let calls = CallGraph::new(program);
    for (id, func) in
        program.functions.iter_mut().filter(|(id, func)| calls.is_recursive(*id) && !func.is_primitive())
    {
        split_returns(func);
        let order = reverse_postorder(func);
        let mut recursions: Vec<Recursion> =
            order.iter().filter_map(|&block| find(func, id, block)).collect();
        let operation =
            recursions.iter().find_map(|recursion| recursion.chain.first()).map(|&step| func[step].op);
        recursions.retain(|recursion| recursion.chain.iter().all(|&step| Some(func[step].op) == operation));
        if !recursions.is_empty() {
            make_loop(func, &recursions, if let Some(Op::Binary(op)) = operation { Some(op) } else { None });
            tidy(func);
        }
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

fn make_loop(func: &mut Function, recursions: &[Recursion], operation: Option<BinaryOp>) {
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
}
