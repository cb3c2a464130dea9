//! Words the dumps of the IR, of its graphs and of machine code, for the functions that were asked for.
//!
//! The dump after a pass holds only what that pass changed.

use std::collections::BTreeSet;

use pjuliac_backend_x86::ListedFunction;
use pjuliac_ir::{FuncId, Program, StructId, print, reverse_postorder};
use rustc_hash::{FxHashMap, FxHashSet};

use super::cfg;
use super::dumps::{Dumps, EVERY_STAGE, FINAL};
use crate::diagnostics::suggest;
use crate::selection::{frames, is_library, sites};

#[derive(Default)]
pub struct Viewer {
    dumps: Dumps,
    /// The names of the functions that the source defines, compiled or not.
    pub defined: BTreeSet<String>,
    stages: Vec<&'static str>,
    /// What there was to show after the latest stage.
    seen: FxHashSet<Part>,
    /// The stage that removed the last function of each name.
    removals: FxHashMap<String, &'static str>,
    /// The stages since the last dump that changed nothing.
    idle: Vec<&'static str>,
    graphs: Option<String>,
}

/// A struct or a function, without the numbers of functions, which shift as others are removed.
#[derive(PartialEq, Eq, Hash)]
struct Part {
    function: Option<String>,
    text: String,
}

impl Viewer {
    pub fn new(dumps: &Dumps) -> Viewer {
        Viewer { dumps: dumps.clone(), ..Viewer::default() }
    }

    pub fn is_in_use(&self) -> bool {
        !self.dumps.ir.is_empty() || self.dumps.cfg.is_some() || self.dumps.machine.is_some()
    }

    /// Whether `--function` lets a function of this name through.
    pub fn is_wanted(&self, function: &str) -> bool {
        self.dumps.functions.is_empty() || self.dumps.functions.iter().any(|name| answers_to(function, name))
    }

    /// The functions to show, the programmer's first.
    pub fn chosen(&self, program: &Program) -> Vec<FuncId> {
        let mut ids: Vec<FuncId> = program.functions.keys().collect();
        if !self.dumps.functions.is_empty() {
            ids.retain(|&id| self.is_wanted(&program.functions[id].name));
        } else if !self.dumps.library {
            ids.retain(|&id| !is_library(program, &program.functions[id]));
        }
        ids.sort_by_key(|&id| program.functions[id].is_primitive());
        ids
    }

    /// What to print after a stage.
    pub fn after(&mut self, stage: &'static str, program: &Program) -> String {
        if !self.is_in_use() {
            return String::new();
        }
        self.stages.push(stage);
        if self.dumps.cfg.as_deref() == Some(stage) {
            self.graphs = Some(cfg::to_dot(program, &self.chosen(program)));
        }
        let changes = self.changes(stage, program);
        if !self.dumps.ir.iter().any(|wanted| wanted == stage || wanted == EVERY_STAGE) {
            return String::new();
        }
        if changes.is_empty() {
            self.idle.push(stage);
            return String::new();
        }
        format!("{}==== after {stage} ====\n{changes}", self.take_idle())
    }

    fn take_idle(&mut self) -> String {
        let idle = std::mem::take(&mut self.idle);
        if idle.is_empty() {
            String::new()
        } else {
            format!("==== no change from {} ====\n\n", idle.join(", "))
        }
    }

    /// The text of what is new since the stage before, and the names of the functions that are gone.
    fn changes(&mut self, stage: &'static str, program: &Program) -> String {
        let mut text = String::new();
        let before = std::mem::take(&mut self.seen);
        for (part, shown) in self.parts(program) {
            if !before.contains(&part) {
                text += &(shown + "\n");
            }
            self.seen.insert(part);
        }
        let left = function_names(&self.seen);
        for &name in function_names(&before).difference(&left) {
            text += &format!("; `{name}` is removed\n\n");
            self.removals.insert(name.into(), stage);
        }
        text
    }

    /// The chosen functions and the structs that they use, each with its text.
    fn parts(&self, program: &Program) -> Vec<(Part, String)> {
        let chosen = self.chosen(program);
        let mut parts = Vec::new();
        for id in structs_of(program, &chosen) {
            let text = print::structure(program, id) + "\n";
            parts.push((Part { function: None, text: text.clone() }, text));
        }
        for id in chosen {
            let text = print::function(program, id);
            let function = Some(program.functions[id].name.clone());
            parts.push((Part { function, text: without_numbers(&text) }, text));
        }
        parts
    }

    /// What to print after the last pass.
    pub fn finish(&mut self, program: &Program) -> String {
        let mut text = self.take_idle();
        let has_run = |stage: &str| [FINAL, EVERY_STAGE].contains(&stage) || self.stages.contains(&stage);
        for stage in self.dumps.ir.iter().filter(|stage| !has_run(stage)) {
            text += &format!("==== {stage} did not run ====\n\n");
        }
        if self.dumps.ir.iter().any(|stage| stage == FINAL) {
            if self.dumps.ir.len() > 1 {
                text += "==== final ====\n";
            }
            text.extend(self.parts(program).into_iter().map(|(_, shown)| shown + "\n"));
        }
        if !self.dumps.ir.is_empty() {
            text += &self.absences(program, ";");
        }
        if let Some(stage) = &self.dumps.cfg {
            match &self.graphs {
                Some(graphs) => text += graphs,
                None if stage == FINAL => text += &cfg::to_dot(program, &self.chosen(program)),
                None => text += &format!("// {stage} did not run\n"),
            }
            text += &self.absences(program, "//");
        }
        text
    }

    pub fn machine_code(&self, program: &Program, mut listing: Vec<ListedFunction>) -> String {
        let chosen = self.chosen(program);
        listing.retain(|listed| chosen.contains(&listed.func));
        let mut text = String::new();
        for listed in listing {
            text += &format!("{}:\n", listed.symbol);
            text.extend(listed.lines.into_iter().map(|(line, _)| line + "\n"));
            text += "\n";
        }
        text + &self.absences(program, "#")
    }

    /// A comment for each function that the reader will look for in vain.
    fn absences(&self, program: &Program, comment: &str) -> String {
        let mut inlined = BTreeSet::new();
        for site in program.functions.values().flat_map(sites) {
            inlined.extend(frames(program, site).map(|frame| program.names[frame.function].as_str()));
        }
        let asked = &self.dumps.functions;
        let mut text = String::new();
        for name in if asked.is_empty() { self.defined.iter().collect() } else { Vec::from_iter(asked) } {
            if program.functions.values().any(|func| answers_to(&func.name, name)) {
                continue;
            }
            let removal = self.removals.iter().filter(|(removed, _)| answers_to(removed, name)).min();
            let reason = if inlined.iter().any(|frame| answers_to(frame, name)) {
                "is inlined wherever it is called".into()
            } else if let Some((_, stage)) = removal {
                format!("was removed by {stage}, as no call of it was left")
            } else if self.defined.iter().any(|defined| answers_to(defined, name)) {
                "is not compiled, as no call of it is left to run".into()
            } else {
                let hint = suggest::did_you_mean(name, self.defined.iter().map(String::as_str));
                format!(
                    "is not a function of this program{}",
                    hint.map_or(String::new(), |hint| format!(": {hint}"))
                )
            };
            text += &format!("{comment} `{name}` {reason}\n");
        }
        text
    }
}

/// Whether `name` means this function or frame, whose own name may add a package or parameters.
fn answers_to(full: &str, name: &str) -> bool {
    let bare = full.split_once('(').map_or(full, |(bare, _)| bare);
    full == name || bare == name || bare.rsplit("::").next() == Some(name)
}

fn function_names(parts: &FxHashSet<Part>) -> BTreeSet<&str> {
    parts.iter().filter_map(|part| part.function.as_deref()).collect()
}

fn without_numbers(text: &str) -> String {
    text.split('#').map(|piece| piece.trim_start_matches(|c: char| c.is_ascii_digit())).collect()
}

fn structs_of(program: &Program, functions: &[FuncId]) -> BTreeSet<StructId> {
    let mut structs = BTreeSet::new();
    for func in functions.iter().map(|&id| &program.functions[id]) {
        for block in reverse_postorder(func) {
            let values = func[block].params.iter().chain(&func[block].insts);
            structs.extend(values.filter_map(|&value| StructId::of_tag(func[value].ty.tag()?.innermost())));
        }
    }
    structs
}
