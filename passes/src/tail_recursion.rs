//! Turns a function's last call of itself into a loop.
//!
//! The call may be followed by additions, or by multiplications, of values computed before it, as in
//! `n * factorial(n - 1)`. Wrapping arithmetic is associative, so the loop gathers those values in
//! an accumulator, which each real return then applies.
//!
//! An endless recursion must still overflow the stack. So unless it is seen to end, the loop counts
//! its turns, and fails when no stack could have held them: see [`Ending`].

use cranelift_entity::PrimaryMap;
use pjuliac_ir::{
    Access, Args, BinaryOp, Block, Builder, CallGraph, Cfg, Cond, Dominators, Edge, Failure, FailureId,
    FuncId, Function, Op, Program, StructDef, StructId, Terminator, Ty, Value, reverse_postorder,
};

use crate::analysis::is_speculable;
use crate::edit::{is_result_of, last_call, split_returns, tidy};
use crate::fold::with_constant;

/// The depth at which a loop fails.
const DEEPEST: i64 = 1 << 24;

/// A block that ends by calling its own function.
struct Recursion {
    block: Block,
    call: Value,
    /// The instructions that combine the call's result with other values, all by one operation.
    chain: Vec<Value>,
}

/// What is known of how a recursion ends.
enum Ending {
    /// A parameter approaches a bound, or descends through structs that cannot form a cycle.
    Certain,
    /// It does nothing but step a parameter by one until this comparison finds it equal to a bound.
    /// So it ends exactly if the parameter starts on this side of that, which is tested once.
    Exact(Value, Cond),
    Unknown,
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
        let ending = Judge::new(func, id, &recursions).ending(&program.structs);
        let header =
            make_loop(func, &recursions, if let Some(Op::Binary(op)) = operation { Some(op) } else { None });
        let mut failure =
            || *overflow.get_or_insert_with(|| program.failures.push(Failure::stack_overflow()));
        match ending {
            Ending::Certain => {}
            Ending::Exact(test, side) => test_start(func, header, test, side, failure()),
            Ending::Unknown => limit_depth(func, header, &recursions, failure()),
        }
        tidy(func);
    }
}

/// Finds the [`Ending`] of a function's recursions.
struct Judge<'a> {
    func: &'a Function,
    id: FuncId,
    recursions: &'a [Recursion],
    cfg: Cfg,
    dominators: Dominators,
}

impl<'a> Judge<'a> {
    fn new(func: &'a Function, id: FuncId, recursions: &'a [Recursion]) -> Judge<'a> {
        let cfg = Cfg::new(func);
        Judge { func, id, recursions, dominators: Dominators::new(&cfg), cfg }
    }

    fn ending(&self, structs: &PrimaryMap<StructId, StructDef>) -> Ending {
        let descends =
            |&param: &Value| self.always_passes(param, |next| self.is_part_of(next, param, structs));
        if self.func.params().iter().any(descends) {
            return Ending::Certain;
        }
        let mut ending = Ending::Unknown;
        for block in
            std::iter::successors(Some(self.recursions[0].block), |&block| self.dominators.parent(block))
        {
            let Some((test, cond)) = self.test_before(block) else { continue };
            let [x, y] = self.func[test].args[..] else { continue };
            for (param, cond, bound) in [(x, cond, y), (y, cond.swapped(), x)] {
                let moves =
                    |is_step: fn(i64) -> bool| self.is_fixed(bound) && self.always_steps(param, is_step);
                match cond {
                    Cond::Lt | Cond::Le if moves(|step| step > 0) => return Ending::Certain,
                    Cond::Gt | Cond::Ge if moves(|step| step < 0) => return Ending::Certain,
                    Cond::Ne if param == x && self.only_recurses_from(block) => {
                        if moves(|step| step == 1) {
                            ending = Ending::Exact(test, Cond::Le);
                        } else if moves(|step| step == -1) {
                            ending = Ending::Exact(test, Cond::Ge);
                        }
                    }
                    _ => {}
                }
            }
        }
        ending
    }

    /// The comparison that leads to `block`, and how it has come out, if all the recursions are behind it.
    fn test_before(&self, block: Block) -> Option<(Value, Cond)> {
        let (source, index) = self.cfg.only_incoming(block)?;
        let Terminator::Branch(test, _) = self.func[source].terminator else { return None };
        let Op::Compare(cond) = self.func[test].op else { return None };
        let guards_all =
            self.recursions.iter().all(|recursion| self.dominators.dominates(block, recursion.block));
        guards_all.then_some((test, if index == 0 { cond } else { cond.negated() }))
    }

    /// Whether the function's first test leads to `start`, from where every path ends in a recursion,
    /// and nothing else on the way can be seen to happen.
    fn only_recurses_from(&self, start: Block) -> bool {
        let func = self.func;
        let is_quiet = |&inst: &Value| func[inst].op == Op::Call(self.id) || !func[inst].op.has_effect();
        let goes_on = |block: Block| match func[block].terminator.edges() {
            [] => self.recursions.iter().any(|recursion| recursion.block == block),
            edges => edges.iter().all(|edge| self.dominators.dominates(start, edge.target)),
        };
        self.cfg.predecessors(start).eq([func.entry])
            && self.cfg.order().iter().all(|&block| {
                func[block].insts.iter().all(is_quiet)
                    && (!self.dominators.dominates(start, block) || goes_on(block))
            })
    }

    /// Whether `param` is a parameter of the function, and every recursion passes such a value for it.
    fn always_passes(&self, param: Value, is_such: impl Fn(Value) -> bool) -> bool {
        let Some(place) = self.func.params().iter().position(|&other| other == param) else { return false };
        self.recursions.iter().all(|recursion| is_such(self.func[recursion.call].args[place]))
    }

    fn is_fixed(&self, value: Value) -> bool {
        self.func.word(value).is_some() || self.always_passes(value, |next| next == value)
    }

    fn always_steps(&self, param: Value, is_step: fn(i64) -> bool) -> bool {
        self.always_passes(param, |next| {
            with_constant(self.func, next, BinaryOp::Add)
                .is_some_and(|(base, step)| base == param && is_step(step))
        })
    }

    /// Whether `part` is reached from `whole` through fields that never change.
    fn is_part_of(&self, mut part: Value, whole: Value, structs: &PrimaryMap<StructId, StructDef>) -> bool {
        let mut has_descended = false;
        while part != whole {
            match self.func[part].op {
                Op::LoadField(field) if !structs[field.owner].mutable => has_descended = true,
                Op::Narrow { .. } | Op::Widen | Op::Pack(_) | Op::Unpack => {}
                _ => return false,
            }
            part = self.func[part].args[0];
        }
        has_descended
    }
}

/// Fails before the loop unless the operands of its test compare as `side` says. The test can then
/// be one of order, from which range analysis learns more.
fn test_start(func: &mut Function, header: Block, test: Value, side: Cond, failure: FailureId) {
    let mut builder = Builder::new(func);
    builder.site = builder.func[test].site;
    let operands = builder.func[test].args.clone();
    let [start, bound] = [operands[0], operands[1]].map(|operand| {
        match builder.func[header].params.iter().position(|&param| param == operand) {
            Some(place) => builder.func.params()[place],
            None => builder.emit(builder.func[operand].op, &[], builder.func[operand].ty),
        }
    });
    let ends = builder.compare(side, start, bound);
    builder.check(ends, failure, &[]);
    let has_arrived = side.swapped();
    let cond = if func[test].op == Op::Compare(Cond::Eq) { has_arrived } else { has_arrived.negated() };
    func[test].op = Op::Compare(cond);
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
