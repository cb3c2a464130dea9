//! Repeats a comparison in each block whose branch, check or select uses it, so that it can stay in
//! the processor's flags. The original is then often dead.

use cranelift_entity::SecondaryMap;
use pjuliac_ir::{Block, Cfg, Function, Op, Terminator, Ty, Value};
use rustc_hash::FxHashMap;

use crate::analysis::{homes, is_condition};

type Homes = SecondaryMap<Value, Option<Block>>;

pub fn repeat_at_uses(func: &mut Function, cfg: &Cfg) {
    let homes = homes(func, cfg.order());
    for &block in cfg.order() {
        let mut copies = FxHashMap::default();
        let mut localise = |func: &mut Function, condition: Value| {
            *copies.entry(condition).or_insert_with(|| local_condition(func, condition, block, &homes))
        };
        for inst in std::mem::take(&mut func[block].insts) {
            if let Op::Check(_) | Op::Select = func[inst].op {
                func[inst].args[0] = localise(func, func[inst].args[0]);
            }
            func[block].insts.push(inst);
        }
        if let Terminator::Branch(condition, edges) = func[block].terminator.clone() {
            func[block].terminator = Terminator::Branch(localise(func, condition), edges);
        }
    }
}

/// `condition` itself, or a copy of it that is appended to `block`.
fn local_condition(func: &mut Function, condition: Value, block: Block, homes: &Homes) -> Value {
    let is_vector = matches!(func[condition].ty, Ty::Vector(..));
    if homes[condition] == Some(block) || is_vector || !is_condition(func[condition].op) {
        return condition;
    }
    let mut copy = func[condition].clone();
    if let Op::Unary(_) = copy.op {
        copy.args[0] = local_condition(func, copy.args[0], block, homes);
    }
    let copy = func.values.push(copy);
    func[block].insts.push(copy);
    copy
}
