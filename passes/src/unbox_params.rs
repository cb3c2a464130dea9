//! Gives a block parameter the exact type of its arguments, when they all turn out to have the same.
//! Inference did that for the program as written; copying blocks makes new cases.

use pjuliac_ir::{Aliases, Builder, Cfg, Function, Op, Tag, Ty, Value};

use crate::analysis::{known_ty, narrowest};

pub fn run(func: &mut Function) {
    let cfg = Cfg::new(func);
    let mut aliases = Aliases::default();
    for &block in &cfg.order()[1..] {
        for (place, param) in func[block].params.clone().into_iter().enumerate() {
            let wide = func[param].ty;
            let passed = |func: &Function, (source, edge): (_, usize)| -> Value {
                aliases.resolve(func.blocks[source].terminator.edges()[edge].args[place])
            };
            let mut types = cfg.incoming(block).map(|edge| known_ty(func, passed(func, edge)));
            let Some(ty @ Ty::Exact(tag)) =
                types.next().filter(|&ty| ty != wide && types.all(|other| other == ty))
            else {
                continue;
            };
            drop(types);
            if tag == Tag::UNSET {
                continue;
            }
            for (source, edge) in cfg.incoming(block) {
                let value = narrowest(func, passed(func, (source, edge)));
                let value = func
                    .constant(value)
                    .map_or(value, |constant| Builder::at(func, source).constant(constant));
                func[source].terminator.edges_mut()[edge].args[place] = value;
            }
            let narrow = func.make(Op::Param, &[], ty, None);
            let widened = func.make(Op::Widen, &[narrow], wide, None);
            func[block].params[place] = narrow;
            func[block].insts.insert(0, widened);
            aliases.replace(param, widened);
        }
    }
    aliases.apply(func, cfg.order());
}
