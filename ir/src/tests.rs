//! The analyses against their definitions on random graphs, and the verifier against broken code.

use petgraph::algo::dominators::simple_fast;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::NodeFiltered;

use crate::verify::verify;
use crate::*;

/// Appends random nested branches, loops and early exits. Each block adds its own number to `sum`.
fn grow(
    builder: &mut Builder,
    random: &mut fastrand::Rng,
    sum: Variable,
    exits: &mut Vec<Block>,
    depth: u32,
) {
    for _ in 0..random.u32(1..3) {
        let old = builder.get(sum);
        let new = builder.binary_with(BinaryOp::Add, old, builder.block.as_u32().into());
        if random.bool() {
            builder.set(sum, new);
        }
        let (condition, after) =
            (builder.compare_with(Cond::Lt, new, random.i64(0..200)), builder.func.add_block());
        match random.u32(0..if depth == 0 { 1 } else { 3 }) {
            0 => builder.branch(condition, after, *random.choice(exits.iter()).unwrap_or(&after)),
            kind => {
                let (body, is_loop) = (builder.func.add_block(), kind == 1);
                builder.branch(condition, body, after);
                builder.block = body;
                exits.extend([after].into_iter().chain(is_loop.then_some(body)));
                grow(builder, random, sum, exits, depth - 1);
                exits.retain(|&exit| exit != after && exit != body);
                builder.jump(after, &[]);
            }
        }
        builder.block = after;
    }
}

fn random_function(seed: u64) -> Function {
    let mut func = Function::new("random", FunctionKind::Source, &[], &[Ty::INT]);
    let sum = func.variables.push(Ty::INT);
    let mut builder = Builder::new(&mut func);
    let one = builder.int(1);
    builder.set(sum, one);
    grow(&mut builder, &mut fastrand::Rng::with_seed(seed), sum, &mut Vec::new(), 4);
    let result = builder.get(sum);
    builder.give_back(&[result]);
    func
}

fn program_of(func: Function) -> Program {
    Program { functions: [func].into_iter().collect(), ..Program::default() }
}

/// The blocks that a run passes through, up to a limit, and its result if it gets there.
fn trace(func: &Function) -> (Vec<Block>, Option<u64>) {
    let (mut values, mut sum) = (cranelift_entity::SecondaryMap::<Value, u64>::new(), 0);
    let mut path = vec![func.entry];
    while path.len() < 200 {
        let data = &func[path[path.len() - 1]];
        for &inst in &data.insts {
            let args: Vec<u64> = func[inst].args.iter().map(|&arg| values[arg]).collect();
            match func[inst].op {
                Op::SetVar(_) => sum = args[0],
                Op::GetVar(_) => values[inst] = sum,
                Op::Const(constant) => values[inst] = constant.bits,
                op => values[inst] = eval::apply(op, &args).unwrap(),
            }
        }
        let edge = match &data.terminator {
            Terminator::Return(result) => return (path, Some(values[result[0]])),
            Terminator::Branch(condition, edges) => &edges[usize::from(values[*condition] == 0)],
            other => &other.edges()[0],
        };
        let passed: Vec<u64> = edge.args.iter().map(|&arg| values[arg]).collect();
        func[edge.target].params.iter().zip(passed).for_each(|(&param, bits)| values[param] = bits);
        path.push(edge.target);
    }
    (path, None)
}

#[test]
fn dominators_and_loops_match_their_definitions() {
    for func in (0..200).map(random_function) {
        let cfg = Cfg::new(&func);
        let node = |block: Block| NodeIndex::new(block.as_u32() as usize);
        let edges =
            cfg.order().iter().flat_map(|&to| cfg.predecessors(to).map(move |from| (node(from), node(to))));
        let graph = DiGraph::<(), ()>::from_edges(edges);
        let (expected, dominators, loops) =
            (simple_fast(&graph, node(func.entry)), Dominators::new(&cfg), Loops::new(&cfg));
        for &block in cfg.order() {
            assert_eq!(dominators.parent(block).map(node), expected.immediate_dominator(node(block)));
            for (id, data) in loops.all.iter() {
                let header = node(data.header);
                let is_under = |other| {
                    expected.dominators(other).is_some_and(|mut above| above.any(|one| one == header))
                };
                assert_eq!(dominators.dominates(data.header, block), is_under(node(block)));
                let comes_back = petgraph::algo::has_path_connecting(
                    &NodeFiltered::from_fn(&graph, is_under),
                    node(block),
                    header,
                    None,
                );
                assert_eq!(loops.contains(id, block), is_under(node(block)) && comes_back);
            }
        }
    }
}

#[test]
fn promoting_variables_keeps_the_meaning() {
    for mut func in (0..500).map(random_function) {
        let before = trace(&func);
        ssa::promote_variables(&mut func);
        assert_eq!(trace(&func), before);
        assert_eq!(verify(&program_of(func)), Ok(()));
    }
}

/// The verifier's complaint about a function from an Int to an Int that `write` builds.
fn complaint(write: impl FnOnce(&mut Builder, Value)) -> String {
    let mut func = Function::new("broken", FunctionKind::Source, &[Ty::INT], &[Ty::INT]);
    let param = func.params()[0];
    write(&mut Builder::new(&mut func), param);
    verify(&program_of(func)).unwrap_err().lines().next().unwrap().to_owned()
}

#[test]
fn the_verifier_refuses_a_use_on_a_path_without_the_definition() {
    let fault = complaint(|builder, x| {
        let condition = builder.compare_with(Cond::Lt, x, 0);
        let join = builder.fork(condition);
        let only_here = builder.binary(BinaryOp::Add, x, x);
        builder.jump(join, &[]);
        builder.block = join;
        builder.give_back(&[only_here]);
    });
    assert!(fault.contains("is not defined on every path"), "{fault}");
}

#[test]
fn the_verifier_refuses_wrong_types() {
    let fault = complaint(|builder, x| _ = builder.binary(BinaryOp::FloatAdd, x, x));
    assert!(fault.contains("`float_add` cannot take (Int64, Int64)"), "{fault}");
    let fault = complaint(|builder, x| {
        let next = builder.func.add_block();
        builder.jump(next, &[x]);
    });
    assert!(fault.contains("passes (Int64) to a block that takes ()"), "{fault}");
}

#[test]
fn the_verifier_refuses_a_loop_with_two_entries() {
    let fault = complaint(|builder, x| {
        let condition = builder.compare_with(Cond::Lt, x, 0);
        let (second, first) = (builder.fork(condition), builder.block);
        builder.jump(second, &[]);
        builder.block = second;
        builder.jump(first, &[]);
    });
    assert!(fault.contains("two entries"), "{fault}");
}
