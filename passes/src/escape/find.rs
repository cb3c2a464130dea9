//! Finds the allocations and block parameters that can do without an object.
//!
//! It starts from hope. The *candidates* are every allocation, and every parameter that an immutable
//! one reaches. Those that escape are struck off, and then those that flow into one that was.

use cranelift_entity::{EntitySet, SecondaryMap};
use pjuliac_ir::{Args, Block, Cfg, Function, Loops, Op, Value};
use rustc_hash::FxHashMap;

use super::{Structs, is_field_access, struct_of};
use crate::analysis::homes;

/// Beyond this many fields, registers run out and copying them costs more than allocating.
const MAX_SPLIT_FIELDS: usize = 8;

pub fn dissolvable(func: &Function, cfg: &Cfg, structs: &Structs) -> EntitySet<Value> {
    let insts = cfg.order().iter().flat_map(|&block| &func[block].insts).copied();
    let allocations: Vec<Value> = insts.filter(|&inst| matches!(func[inst].op, Op::New(_))).collect();
    if allocations.is_empty() {
        return EntitySet::new();
    }
    let mut finder = Finder::new(func, cfg, structs);
    finder.add_candidates(allocations);
    let escaping = cfg.order().iter().flat_map(|&block| finder.escaping_in(block)).collect();
    finder.strike_off(escaping);
    finder.candidates
}

struct Finder<'a> {
    func: &'a Function,
    structs: &'a Structs,
    loops: Loops,
    homes: SecondaryMap<Value, Option<Block>>,
    /// The parameters that each struct is passed to.
    receivers: FxHashMap<Value, Args>,
    /// The structs that each parameter is passed.
    senders: FxHashMap<Value, Args>,
    candidates: EntitySet<Value>,
}

impl<'a> Finder<'a> {
    fn new(func: &'a Function, cfg: &Cfg, structs: &'a Structs) -> Self {
        let mut receivers = FxHashMap::<Value, Args>::default();
        let mut senders = FxHashMap::<Value, Args>::default();
        for (arg, param) in cfg.order().iter().flat_map(|&block| func.passed(block)) {
            if struct_of(func, arg).is_some() {
                receivers.entry(arg).or_default().push(param);
                senders.entry(param).or_default().push(arg);
            }
        }
        let loops = Loops::new(cfg);
        let homes = homes(func, cfg.order());
        Finder { func, structs, loops, homes, receivers, senders, candidates: EntitySet::new() }
    }

    fn add_candidates(&mut self, mut pending: Vec<Value>) {
        while let Some(value) = pending.pop() {
            if self.candidates.insert(value) && self.can_split(value) {
                pending.extend(self.receivers.get(&value).into_iter().flatten());
            }
        }
    }

    /// The candidates that a block needs as objects, where making them would not pay.
    fn escaping_in(&self, block: Block) -> Vec<Value> {
        let func = self.func;
        let mut escaping = Vec::new();
        let mut need = |value: Value, place: Option<Block>| {
            if self.candidates.contains(value) && !self.can_remake(value, place) {
                escaping.push(value);
            }
        };
        for &inst in &func[block].insts {
            for (operand, &arg) in func[inst].args.iter().enumerate() {
                if !is_field_access(func, inst, operand) {
                    need(arg, Some(block));
                }
            }
        }
        for &operand in func[block].terminator.operands() {
            need(operand, Some(block));
        }
        for (arg, param) in func.passed(block) {
            if !self.candidates.contains(param) {
                need(arg, self.homes[param]);
            }
        }
        escaping
    }

    /// What flows into a parameter that stays whole escapes there.
    fn strike_off(&mut self, mut pending: Vec<Value>) {
        while let Some(value) = pending.pop() {
            if self.candidates.remove(value) {
                let sent = self.senders.get(&value).into_iter().flatten();
                pending.extend(sent.filter(|&&arg| !self.can_remake(arg, self.homes[value])));
            }
        }
    }

    /// Whether a struct's fields can stand for it: it has no identity, and is small.
    fn can_split(&self, value: Value) -> bool {
        let def = struct_of(self.func, value).map(|id| &self.structs[id]);
        def.is_some_and(|def| !def.mutable && def.fields.len() <= MAX_SPLIT_FIELDS)
    }

    /// It pays to make a struct where it escapes if that is after the loop that computes it.
    fn can_remake(&self, value: Value, place: Option<Block>) -> bool {
        let (Some(home), Some(place)) = (self.homes[value], place) else { return false };
        let has_left = self.loops.innermost(home).is_some_and(|id| !self.loops.contains(id, place));
        has_left && self.loops.depth(place) < self.loops.depth(home) && self.can_split(value)
    }
}
