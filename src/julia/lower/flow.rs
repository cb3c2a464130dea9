//! Follows the variables of a draft along its edges.
//!
//! A forward analysis finds, at each statement, whether a variable may have no value, may have one, and
//! may have been captured since its scope started. Variables that always have a value and that no closure
//! captures are left out, so most functions pay only for finding their reachable blocks.

use cranelift_entity::{EntityRef, PrimaryMap, SecondaryMap};
use pjuliac_specialise::generic::{Exit, Label, Local};

use super::draft::{ClosureDraft, ClosureId, Draft, DraftBlock, DraftStatement, Step};
use super::scopes::{Origin, Variable, VariableId};

pub const MAY_BE_UNSET: u8 = 1;
pub const MAY_BE_SET: u8 = 2;
const MAY_BE_CAPTURED: u8 = 4;

/// Each block keeps a byte for each variable being followed, so a huge function takes several passes.
const VARIABLES_AT_ONCE: usize = 512;

/// What can happen to a variable, anywhere in its function.
#[derive(Clone, Copy, Default)]
pub struct Facts {
    pub is_captured: bool,
    pub is_read_unset: bool,
    pub is_captured_unset: bool,
    pub is_set_after_capture: bool,
    /// Some store may be its first or a later one.
    pub has_unsure_store: bool,
}

pub struct Flow {
    pub facts: SecondaryMap<Local, Facts>,
    pub is_reached: SecondaryMap<Label, bool>,
}

struct Analysis<'a> {
    /// The place in a state of each variable that is followed.
    slots: SecondaryMap<Local, Option<u32>>,
    /// The function's own variables that each of its closures captures.
    captures: &'a dyn Fn(ClosureId) -> Vec<Local>,
    state: Vec<u8>,
    /// The union of the states so far in the block, which its handler can see.
    passed: Vec<u8>,
    facts: SecondaryMap<Local, Facts>,
}

/// Also records in each statement the state of its variable.
pub fn follow(
    draft: &mut Draft,
    variables: &PrimaryMap<VariableId, Variable>,
    closures: &PrimaryMap<ClosureId, ClosureDraft>,
) -> Flow {
    let own = |id: &VariableId| (!draft.borrowed.contains_key(id)).then(|| variables[*id].local);
    let captures = |closure: ClosureId| closures[closure].captures.iter().filter_map(own).collect::<Vec<_>>();
    let mut facts = SecondaryMap::<Local, Facts>::new();
    for local in draft.closures.iter().flat_map(|&closure| captures(closure)) {
        facts[local].is_captured = true;
    }

    let mut followed = Vec::new();
    for local in draft.locals.keys() {
        let Some(id) = draft.variable_in(local).filter(|id| own(id).is_some()) else { continue };
        let origin = variables[id].origin;
        if origin == Origin::Declared || facts[local].is_captured {
            let has_value = matches!(origin, Origin::Parameter | Origin::Static(_));
            followed.push((local, if has_value { MAY_BE_SET } else { MAY_BE_UNSET }));
        }
    }

    let mut analysis = Analysis {
        slots: SecondaryMap::new(),
        captures: &captures,
        passed: Vec::new(),
        state: Vec::new(),
        facts,
    };
    let mut batches = followed.chunks(VARIABLES_AT_ONCE);
    let is_reached = analysis.run(&draft.order, &mut draft.blocks, batches.next().unwrap_or_default());
    for batch in batches {
        analysis.run(&draft.order, &mut draft.blocks, batch);
    }
    Flow { facts: analysis.facts, is_reached }
}

impl Analysis<'_> {
    /// Follows some variables from their first states to a fixed point, and says which blocks are reached.
    fn run(
        &mut self,
        order: &[Label],
        blocks: &mut PrimaryMap<Label, DraftBlock>,
        variables: &[(Local, u8)],
    ) -> SecondaryMap<Label, bool> {
        self.slots.clear();
        self.state.clear();
        for (slot, &(local, state)) in (0..).zip(variables) {
            self.slots[local] = Some(slot);
            self.state.push(state);
        }
        let mut entries = Entries::new(blocks.len(), &self.state);
        while entries.is_pending.contains(&true) {
            for &label in order {
                if std::mem::take(&mut entries.is_pending[label.index()]) {
                    self.state.copy_from_slice(entries.state(label));
                    self.block(&mut blocks[label], &mut entries);
                }
            }
        }
        entries.is_reached
    }

    fn block(&mut self, block: &mut DraftBlock, entries: &mut Entries) {
        self.passed.clone_from(&self.state);
        for statement in &mut block.statements {
            self.step(statement);
        }
        match block.exit {
            Exit::Jump(target) => entries.merge(target, &self.state),
            Exit::Branch(_, yes, no) => {
                entries.merge(yes, &self.state);
                entries.merge(no, &self.state);
            }
            Exit::Return(_) | Exit::Unreachable => {}
        }
        if let Some(handler) = block.handler {
            entries.merge(handler, &self.passed);
        }
    }

    fn step(&mut self, statement: &mut DraftStatement) {
        match statement.step {
            Step::Compute(_) => {}
            Step::Declare(local) => statement.state |= self.update(local, |_| MAY_BE_UNSET),
            // A read that finds no value throws.
            Step::Read(local) => {
                statement.state |= self.update(local, with_value);
                self.facts[local].is_read_unset |= statement.state & MAY_BE_UNSET != 0;
            }
            Step::IsDefined(local) => {
                statement.state |= self.update(local, |state| state);
                self.facts[local].is_read_unset |= statement.state & MAY_BE_UNSET != 0;
            }
            Step::MakeClosure(closure) => {
                for local in (self.captures)(closure) {
                    let state = self.update(local, |state| state | MAY_BE_CAPTURED);
                    self.facts[local].is_captured_unset |= state & MAY_BE_UNSET != 0;
                }
            }
        }
        if let Some(target) = statement.target.filter(|&target| self.slots[target].is_some()) {
            let state = self.update(target, with_value);
            statement.state = state;
            self.facts[target].is_set_after_capture |= state & MAY_BE_CAPTURED != 0;
            self.facts[target].has_unsure_store |= state & MAY_BE_SET != 0 && state & MAY_BE_UNSET != 0;
        }
    }

    /// Changes a variable's state, and gives the old one. Nothing is known of one that is not followed.
    fn update(&mut self, local: Local, change: impl Fn(u8) -> u8) -> u8 {
        let Some(slot) = self.slots[local] else { return 0 };
        let old = self.state[slot as usize];
        self.state[slot as usize] = change(old);
        self.passed[slot as usize] |= change(old);
        old
    }
}

fn with_value(state: u8) -> u8 {
    state & MAY_BE_CAPTURED | MAY_BE_SET
}

/// The state at the start of each block.
struct Entries {
    width: usize,
    states: Vec<u8>,
    is_reached: SecondaryMap<Label, bool>,
    is_pending: Vec<bool>,
}

impl Entries {
    fn new(blocks: usize, initial: &[u8]) -> Self {
        let mut entries = Entries {
            width: initial.len(),
            states: vec![0; blocks * initial.len()],
            is_reached: SecondaryMap::with_capacity(blocks),
            is_pending: vec![false; blocks],
        };
        entries.merge(Label::new(0), initial);
        entries
    }

    fn state(&mut self, label: Label) -> &mut [u8] {
        &mut self.states[label.index() * self.width..][..self.width]
    }

    fn merge(&mut self, label: Label, incoming: &[u8]) {
        let mut added = 0;
        for (known, new) in self.state(label).iter_mut().zip(incoming) {
            added |= new & !*known;
            *known |= new;
        }
        let is_new = !std::mem::replace(&mut self.is_reached[label], true);
        self.is_pending[label.index()] |= is_new || added != 0;
    }
}
