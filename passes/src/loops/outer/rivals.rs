//! Makes sure that no turn of the outer loop changes what a later one has already read in its lane.
//!
//! A store into an array or a struct is harmless if a guard shows that to be another one. Whatever else
//! might write, such as the call that makes room for a `push!`, must be an exception rather than the
//! rule: it empties the buffer.

use pjuliac_ir::{Args, Block, Op, Value};
use rustc_hash::FxHashMap;

use super::kinds::Kind;
use super::plan::{Planner, can_run_early};
use crate::analysis::Regions;

#[derive(Clone, Default)]
pub struct Conflicts {
    /// For a load, the objects that the outer loop stores into and that it must not be reading.
    pub rivals: FxHashMap<Value, Args>,
    /// The blocks that empty the buffer.
    pub spoilers: Vec<Block>,
}

impl Planner<'_> {
    pub fn find_conflicts(&mut self) -> Option<()> {
        let func = self.func;
        let blocks = self.graph.nest.blocks(self.plan.outer);
        let insts = blocks.iter().flat_map(|&block| &func[block].insts);
        let writers: Vec<(Value, Regions)> = insts
            .map(|&inst| (inst, self.memory.of(func, inst).writes))
            .filter(|&(_, writes)| writes != 0)
            .collect();
        // What finds a rival joins the prelude, and is looked at in its turn.
        let mut readers = self.plan.all();
        while let Some(reader) = readers.pop() {
            let reads = self.memory.of(func, reader).reads;
            let known = self.plan.prelude.len();
            for &(writer, _) in writers.iter().filter(|&&(_, writes)| writes & reads != 0) {
                self.separate(reader, writer)?;
            }
            for &added in &self.plan.prelude[known..] {
                (can_run_early(func, added) && self.kind_of(added) == Kind::Uniform).then_some(())?;
                readers.push(added);
            }
        }
        Some(())
    }

    fn separate(&mut self, reader: Value, writer: Value) -> Option<()> {
        let func = self.func;
        match (func[reader].op, func[writer].op) {
            _ if self.graph.rare.contains(self.home(writer)) => return self.spoil(self.home(writer)),
            (Op::LoadElement, Op::StoreElement { .. }) if self.is_own_element(reader, writer) => {
                return Some(());
            }
            (Op::LoadElement, Op::StoreElement { .. }) => {}
            (Op::LoadField(read), Op::StoreField { field, .. }) if read == field => {}
            (_, Op::StoreElement { .. } | Op::StoreField { .. } | Op::StoreGlobal(_)) => return None,
            _ => return self.spoil(self.home(writer)),
        }
        let (read, written) = (func[reader].args[0], func[writer].args[0]);
        if !func[read].ty.includes(func[written].ty) && !func[written].ty.includes(func[read].ty) {
            return Some(());
        }
        self.include(written, 0)?;
        let is_steady = !self.plan.moving.contains(written) && self.plan.kind(written) == Kind::Uniform;
        let rivals = self.plan.conflicts.rivals.entry(reader).or_default();
        if !rivals.contains(&written) {
            rivals.push(written);
        }
        (is_steady && read != written).then_some(())
    }

    /// A turn may store, afterwards, into the element that it alone reads.
    fn is_own_element(&self, load: Value, store: Value) -> bool {
        let nest = self.graph.nest;
        let index = self.func[load].args[1];
        let is_later = nest.cfg.rank(self.home(store)) > nest.cfg.rank(self.plan.region.entry);
        let is_read_first = !self.is_in_region(store)
            || (nest.loops.innermost(self.home(load)) == Some(self.plan.outer.id)
                && nest.cfg.rank(self.home(load)) < nest.cfg.rank(self.home(store)));
        index == self.func[store].args[1]
            && self.plan.kind(index) == Kind::Linear
            && !self.plan.moving.contains(index)
            && is_later
            && is_read_first
    }

    fn spoil(&mut self, block: Block) -> Option<()> {
        let spoilers = &mut self.plan.conflicts.spoilers;
        if !spoilers.contains(&block) {
            spoilers.push(block);
        }
        let dominators = &self.graph.dominators;
        let is_usual = dominators.dominates(block, self.plan.outer.latch)
            || dominators.dominates(block, self.plan.region.entry);
        (!is_usual).then_some(())
    }
}
