//! Follows functions through the passes, which renumber, inline and remove them.
//!
//! A *method* is a function as it was lowered. It is recognised by its name and by the outermost
//! frame of its sites, which inlining keeps. A *version* is one of its specialisations. Passes keep
//! functions in order, so versions are paired off by position unless their number has changed.

use std::collections::VecDeque;
use std::hash::Hash;

use cranelift_entity::PrimaryMap;
use pjuliac_ir::{FuncId, Function, NameId, Program, print};
use rustc_hash::FxHashMap;

use super::snapshot::Snapshot;
use crate::selection::{frames, is_library, sites};

/// An index in [`History::versions`].
pub type VersionId = usize;

#[derive(Default)]
pub struct History {
    pub methods: Vec<Method>,
    pub versions: Vec<Version>,
    /// The version that each function of the latest program is.
    pub current: PrimaryMap<FuncId, VersionId>,
    method_ids: FxHashMap<(String, Option<NameId>), usize>,
}

pub struct Method {
    pub name: String,
    pub is_library: bool,
    /// What its sites call it.
    pub owner: Option<NameId>,
    /// Every state that one of its versions has been in.
    pub states: Vec<State>,
    /// The versions in the latest program, in order.
    alive: Vec<VersionId>,
}

pub struct State {
    /// The stage that brought it about.
    pub stage: usize,
    pub snapshot: Snapshot,
    /// Each row that is a call, with what it calls.
    pub calls: Vec<(usize, VersionId)>,
}

#[derive(Clone, Default)]
pub struct Version {
    pub method: usize,
    /// The types of its parameters and result, when it was last seen.
    pub signature: String,
    /// Indices in its method's states, oldest first.
    pub states: Vec<usize>,
    /// The stage that removed it.
    pub removed: Option<usize>,
}

/// A function of the program being recorded.
struct Arrival {
    id: FuncId,
    signature: String,
    snapshot: Snapshot,
    calls: Vec<(usize, FuncId)>,
}

fn signature(program: &Program, func: &Function) -> String {
    let params: Vec<String> = func.params().iter().map(|&param| print::ty(program, func[param].ty)).collect();
    format!("({}) → {}", params.join(", "), print::results(program, func))
}

impl History {
    pub fn record(&mut self, stage: usize, program: &Program) {
        let mut arrivals: Vec<Vec<Arrival>> = Vec::new();
        arrivals.resize_with(self.methods.len(), Vec::new);
        for (id, func) in &program.functions {
            let method = self.method_of(program, func);
            let (snapshot, calls) = Snapshot::take(program, id);
            arrivals.resize_with(self.methods.len(), Vec::new);
            arrivals[method].push(Arrival { id, signature: signature(program, func), snapshot, calls });
        }
        self.current = program.functions.keys().map(|_| 0).collect();
        for (method, arrivals) in arrivals.iter().enumerate() {
            self.identify(stage, method, arrivals);
        }
        arrivals.into_iter().flatten().for_each(|arrival| self.note(stage, arrival));
    }

    pub fn latest(&self, version: VersionId) -> Option<&State> {
        let version = &self.versions[version];
        Some(&self.methods[version.method].states[*version.states.last()?])
    }

    fn method_of(&mut self, program: &Program, func: &Function) -> usize {
        let site = sites(func).next().filter(|_| !func.is_primitive());
        let owner = site.and_then(|site| frames(program, site).last()).map(|frame| frame.function);
        *self.method_ids.entry((func.name.clone(), owner)).or_insert_with(|| {
            let name = func.name.clone();
            let is_library = is_library(program, func);
            self.methods.push(Method { name, is_library, owner, states: Vec::new(), alive: Vec::new() });
            self.methods.len() - 1
        })
    }

    /// Decides which version each function of a method is, making and retiring versions as needed.
    fn identify(&mut self, stage: usize, method: usize, arrivals: &[Arrival]) {
        let before = std::mem::take(&mut self.methods[method].alive);
        let mut pairing = Pairing { left: before.clone(), found: vec![None; arrivals.len()] };
        if before.len() != arrivals.len() {
            let snapshot = |version| self.latest(version).map(|state| &state.snapshot);
            pairing.pair_by(snapshot, |index| Some(&arrivals[index].snapshot));
            pairing.pair_by(|version| &self.versions[version].signature, |index| &arrivals[index].signature);
        }
        pairing.pair_by(|_| (), |_| ());
        pairing.left.iter().for_each(|&version| self.versions[version].removed = Some(stage));
        for (arrival, found) in arrivals.iter().zip(pairing.found) {
            let version = found.unwrap_or_else(|| {
                // A new specialisation shares the past of the function that it was made from.
                let states = before.first().map(|&parent| self.versions[parent].states.clone());
                self.versions.push(Version {
                    method,
                    states: states.unwrap_or_default(),
                    ..Version::default()
                });
                self.versions.len() - 1
            });
            self.current[arrival.id] = version;
            self.methods[method].alive.push(version);
        }
    }

    /// Adds a state to a version's history, if the stage changed it.
    fn note(&mut self, stage: usize, Arrival { id, signature, snapshot, calls }: Arrival) {
        let calls: Vec<_> = calls.into_iter().map(|(row, callee)| (row, self.current[callee])).collect();
        if self
            .latest(self.current[id])
            .is_some_and(|state| state.snapshot == snapshot && state.calls == calls)
        {
            return;
        }
        let version = &mut self.versions[self.current[id]];
        let states = &mut self.methods[version.method].states;
        version.signature = signature;
        version.states.push(states.len());
        states.push(State { stage, snapshot, calls });
    }
}

/// Pairs a method's earlier versions with its present functions.
struct Pairing {
    /// The versions without a partner so far.
    left: Vec<VersionId>,
    /// The partner of each function.
    found: Vec<Option<VersionId>>,
}

impl Pairing {
    /// Pairs, in order, those that have equal keys.
    fn pair_by<K: Hash + Eq>(&mut self, old: impl Fn(VersionId) -> K, new: impl Fn(usize) -> K) {
        let mut waiting: FxHashMap<K, VecDeque<usize>> = FxHashMap::default();
        for index in (0..self.found.len()).filter(|&index| self.found[index].is_none()) {
            waiting.entry(new(index)).or_default().push_back(index);
        }
        self.left.retain(|&version| {
            let partner = waiting.get_mut(&old(version)).and_then(VecDeque::pop_front);
            partner.inspect(|&index| self.found[index] = Some(version)).is_none()
        });
    }
}
