//! Words what stood in the way of a pass, and what the programmer could do about it.

use pjuliac_ir::text::mnemonic;
use pjuliac_ir::{BinaryOp, Function, Op, Program, UnaryOp, Value, print};
use pjuliac_passes::explain::{Obstacle, Refusal};

use super::quotation;

type Wording = (String, Option<&'static str>);

pub fn to_vectors(program: &Program, func: &Function, obstacle: Obstacle, lanes: u8) -> Wording {
    let quote = |inst: Value| func[inst].site.map_or("a value".into(), |site| quotation(program, site));
    match obstacle {
        Obstacle::InnerLoop => ("it holds another loop".into(), None),
        Obstacle::Branches => {
            ("too much of its body is behind branches".into(), Some("let each arm only choose a number"))
        }
        Obstacle::NotCounted => ("its number of iterations is not known when it starts".into(), None),
        Obstacle::Step(step) => (format!("it counts in steps of {step}"), Some("count in steps of 1")),
        Obstacle::FewIterations => ("it has too few iterations".into(), None),
        Obstacle::TooLong => ("its body is too long".into(), Some("split it into several loops")),
        Obstacle::Operation(inst) if lanes == 2 && needs_four_lanes(func[inst].op) => (
            format!("{} has no quick vector form on the oldest processors", quote(inst)),
            Some("compile with `--cpu x86-64-v3`, or make an executable"),
        ),
        Obstacle::Operation(inst) => operation(program, func, inst, &quote(inst)),
        Obstacle::Elements(access) => {
            let array = print::ty(program, func[func[access].args[0]].ty);
            (
                format!("{} uses an {array}, whose elements fit no lane", quote(access)),
                Some("hold Int64 or Float64 alone in it"),
            )
        }
        Obstacle::Scattered(access) => (
            format!("{} does not visit neighbouring elements of one array", quote(access)),
            Some("let the innermost loop run along the array"),
        ),
        Obstacle::FloatSum(sum) => (format!("{} adds floats, whose order must be kept", quote(sum)), None),
        Obstacle::Carried(next) => (format!("{} is needed by the next iteration", quote(next)), None),
        Obstacle::Overlaps(first, second) => (
            format!(
                "{} and {} may overlap, as may too many other pairs to test",
                quote(first),
                quote(second)
            ),
            Some("split it into loops that each use fewer arrays"),
        ),
    }
}

fn needs_four_lanes(op: Op) -> bool {
    op.is_on_singles()
        || matches!(op, Op::Binary(BinaryOp::Mul) | Op::Unary(UnaryOp::IntToFloat) | Op::Compare(_))
}

fn operation(program: &Program, func: &Function, inst: Value, quoted: &str) -> Wording {
    match func[inst].op {
        Op::Call(callee) | Op::TryCall(callee) => {
            (format!("{quoted} calls `{}`", program.functions[callee].name), None)
        }
        Op::Runtime(function) => (format!("{quoted} calls the runtime's `{}`", function.name()), None),
        Op::CheckIndex(_) | Op::WrapIndex(_) => (format!("{quoted} keeps its bounds check"), None),
        Op::Check(_) => (format!("{quoted} may fail"), None),
        Op::LoadGlobal { .. } | Op::StoreGlobal(_) => {
            (format!("{quoted} uses a global"), Some("move the loop into a function, with local variables"))
        }
        Op::Widen | Op::Pack(_) | Op::Is(_) | Op::Narrow { .. } => {
            (format!("{quoted} handles a tagged value"), Some("give each variable one type"))
        }
        op if op.may_collect() => (format!("{quoted} allocates"), None),
        op => (format!("{quoted} needs `{}`, which has no vector form here", mnemonic(op)), None),
    }
}

pub fn to_inlining(refusal: Refusal) -> Wording {
    match refusal {
        Refusal::Recursive => ("it is recursive".into(), None),
        Refusal::Forbidden => ("it is marked not to be".into(), None),
        Refusal::Catches => ("it is inside a `try`".into(), None),
        Refusal::TooDeep => ("it holds too many levels of inlined calls".into(), None),
        Refusal::Rare => ("the call is not expected to run often".into(), None),
        Refusal::TooLarge { size, limit } => (
            format!("its size is {size}, and the limit here is {limit}"),
            Some("move its rare cases into a function of their own"),
        ),
        Refusal::CallerIsFull => ("the caller has grown too much".into(), None),
    }
}
