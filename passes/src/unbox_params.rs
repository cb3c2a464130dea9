//! Passes only the payload to a block parameter whose arguments all turn out to have the same tag.
//! Inference did that for the program as written; copying blocks makes new cases, and so does peeling
//! the iteration of a loop in which a variable changes its type.

use pjuliac_ir::{Aliases, Builder, Cfg, Constant, Function, Op, Tag, Ty, Value};

use crate::analysis::{known_tag, known_ty, narrowest};

pub fn run(func: &mut Function) {
    crate::loops::peel::where_types_settle(func);
    let cfg = Cfg::new(func);
    let mut aliases = Aliases::default();
    for &block in &cfg.order()[1..] {
        for (place, param) in func[block].params.clone().into_iter().enumerate() {
            let wide = func[param].ty;
            if wide.tag().is_some() {
                continue;
            }
            let passed =
                |(source, edge): (_, usize)| func.blocks[source].terminator.edges()[edge].args[place];
            let args: Vec<Value> = cfg.incoming(block).map(|edge| aliases.resolve(passed(edge))).collect();
            let Some((tag, ty)) = common_form(func, &args) else { continue };
            for ((source, edge), arg) in cfg.incoming(block).zip(args) {
                let payload = match (func.constant(payload_of(func, arg)), ty.tag()) {
                    (Some(Constant { bits, .. }), Some(tag)) => {
                        Builder::at(func, source).constant(Constant { tag, bits })
                    }
                    _ => payload_of(func, arg),
                };
                func[source].terminator.edges_mut()[edge].args[place] = payload;
            }
            let narrow = func.make(Op::Param, &[], ty, None);
            let op = if ty == Ty::Exact(tag) { Op::Widen } else { Op::Pack(tag) };
            let widened = func.make(op, &[narrow], wide, None);
            func[block].params[place] = narrow;
            func[block].insts.insert(0, widened);
            aliases.replace(param, widened);
        }
    }
    aliases.apply(func, cfg.order());
}

fn payload_of(func: &Function, value: Value) -> Value {
    if let Op::Pack(_) = func[value].op { func[value].args[0] } else { narrowest(func, value) }
}

/// The tag that all of `args` have, and the type of their payloads.
fn common_form(func: &Function, args: &[Value]) -> Option<(Tag, Ty)> {
    let form = |arg: Value| {
        let payload = payload_of(func, arg);
        Some((known_tag(func, arg)?, known_ty(func, payload).tag().map(Ty::Exact)?))
    };
    let first = form(args[0]).filter(|&(tag, _)| tag != Tag::UNSET)?;
    args.iter().all(|&arg| form(arg) == Some(first)).then_some(first)
}
