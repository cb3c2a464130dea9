//! Remarks on the calls of the programmer's functions. An inlined call is seen in the sites that it leaves.

use std::collections::{BTreeMap, BTreeSet};

use pjuliac_ir::{NameId, Position, Program, reverse_postorder};
use pjuliac_passes::explain::{self, Refusal};

use super::{Place, Remark, obstacles};
use crate::selection::{frames, is_in_library, is_library, sites};

const INLINER: &str = "inline";

#[derive(Default)]
pub struct Watcher {
    /// Each call that has been inlined somewhere, with the function that it called.
    inlined: BTreeSet<(Place, Position, NameId)>,
    /// Why the inliner left the call at each position, if it has run.
    refusals: Option<BTreeMap<Position, Refusal>>,
    /// The calls that there were after the latest stage.
    calls: Vec<Call>,
    remarks: Vec<Remark>,
}

#[derive(PartialEq)]
struct Call {
    place: Place,
    position: Position,
    callee: String,
}

impl Watcher {
    pub fn record(&mut self, stage: &str, program: &Program) {
        for site in program.functions.values().flat_map(sites) {
            for (callee, call) in frames(program, site).zip(frames(program, site).skip(1)) {
                if !is_in_library(program, callee) {
                    self.inlined.insert((Place::of(call), call.position, callee.function));
                }
            }
        }
        let before = std::mem::replace(&mut self.calls, calls_of(program));
        if stage == "tail-recursion" {
            for Call { place, callee, .. } in before.iter().filter(|call| !self.calls.contains(call)) {
                self.remarks.push(Remark::done(*place, format!("call of `{callee}` turned into a loop")));
            }
        }
        if stage == INLINER {
            let refusals = explain::calls(program).into_iter();
            self.refusals =
                Some(refusals.map(|(site, refusal)| (program.sites[site].position, refusal)).collect());
        }
    }

    pub fn finish(mut self, program: &Program) -> Vec<Remark> {
        for &(place, position, callee) in &self.inlined {
            let name = program.names[callee].split('(').next().unwrap_or_default();
            let remains = self.calls.iter().any(|call| call.position == position && call.callee == name);
            let scope = if remains { " in some copies" } else { "" };
            self.remarks.push(Remark::done(place, format!("call of `{name}` inlined{scope}")));
        }
        for Call { place, position, callee } in self.calls {
            let (reason, hint) = match self.refusals.as_ref().map(|refusals| refusals.get(&position)) {
                Some(Some(&refusal)) => obstacles::to_inlining(refusal),
                Some(None) => ("it became a direct call after the inliner had run".into(), None),
                None => ("that pass did not run".into(), None),
            };
            self.remarks.push(Remark::missed(
                place,
                format!("call of `{callee}` not inlined: {reason}"),
                hint,
            ));
        }
        self.remarks
    }
}

fn calls_of(program: &Program) -> Vec<Call> {
    let mut calls = Vec::new();
    for func in program.functions.values() {
        for inst in reverse_postorder(func).into_iter().flat_map(|block| &func[block].insts) {
            let (Some(callee), Some(site)) = (func[*inst].op.callee(), func[*inst].site) else { continue };
            let callee = &program.functions[callee];
            if !is_library(program, callee) && !callee.name.starts_with("top-level") {
                let frame = &program.sites[site];
                calls.push(Call {
                    place: Place::of(frame),
                    position: frame.position,
                    callee: callee.name.clone(),
                });
            }
        }
    }
    calls
}
