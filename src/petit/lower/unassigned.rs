//! Checks on the variables that may be read before they have a value.
//!
//! In SSA form this needs no analysis of the source: a read is in doubt exactly when the constant
//! that stands for "no value" can flow to it through block parameters.

use cranelift_entity::EntitySet;
use pjuliac_ir::{Aliases, Cfg, Constant, Function, Op, Value};
use rustc_hash::FxHashMap;

use super::emitter::Emitter;
use super::types::UNSET;
use crate::petit::check::typed::LocalId;

impl Emitter<'_, '_> {
    pub fn require_assigned(&mut self, value: Value, name: &str) {
        let unset = self.is(value, UNSET);
        let assigned = self.not(unset);
        self.require(assigned, "UndefVarError", &format!("`{name}` not defined"), &[]);
    }
}

/// `reads` are instructions that exclude "no value" from a local's value. Puts a check before those
/// that need one, and removes the others.
pub fn check_reads(e: &mut Emitter, reads: &FxHashMap<Value, LocalId>) {
    if reads.is_empty() {
        return;
    }
    let (cfg, program) = (Cfg::new(e.func), e.context.program);
    let doubtful = maybe_unset(e.func, &cfg);
    let mut aliases = Aliases::default();
    for &block in cfg.order() {
        e.block = block;
        for inst in std::mem::take(&mut e.func[block].insts) {
            if let Some(&local) = reads.get(&inst) {
                let value = e.func[inst].args[0];
                if !is_unset(e.func, value) && !doubtful.contains(value) {
                    aliases.replace(inst, value);
                    continue;
                }
                e.site = e.func[inst].site;
                e.require_assigned(value, &program.locals[local].name);
            }
            e.func[block].insts.push(inst);
        }
    }
    aliases.apply(e.func, cfg.order());
}

fn is_unset(func: &Function, value: Value) -> bool {
    func[value].op == Op::Const(Constant::UNSET)
}

/// The block parameters that can receive "no value".
fn maybe_unset(func: &Function, cfg: &Cfg) -> EntitySet<Value> {
    let mut pending = Vec::new();
    let mut flows = Vec::new();
    for edge in cfg.order().iter().flat_map(|&block| func[block].terminator.edges()) {
        for (&arg, &param) in edge.args.iter().zip(&func[edge.target].params) {
            if is_unset(func, arg) {
                pending.push(param);
            } else if func[arg].op == Op::Param {
                flows.push((arg, param));
            }
        }
    }
    flows.sort_unstable();
    let mut reached = EntitySet::new();
    while let Some(param) = pending.pop() {
        if reached.insert(param) {
            let onward = &flows[flows.partition_point(|&(from, _)| from < param)..];
            pending.extend(onward.iter().take_while(|&&(from, _)| from == param).map(|&(_, to)| to));
        }
    }
    reached
}
