//! Generates Julia programs from the rules in `grammars/`. `whole.grammar` explains their notation.

use std::collections::HashMap;
use std::hash::BuildHasher;
use std::ops::Range;
use std::str::Chars;

use fastrand::Rng;
use rustc_hash::FxBuildHasher;

use crate::program::Program;

/// A rule that is this deep inside itself takes its first choice.
const DEEPEST: usize = 2;

/// The rules of scenes share their names.
const SCENE_GRAMMARS: [&str; 6] = [
    include_str!("grammars/scenes.grammar"),
    include_str!("grammars/types.grammar"),
    include_str!("grammars/control.grammar"),
    include_str!("grammars/numbers.grammar"),
    include_str!("grammars/collections.grammar"),
    include_str!("grammars/structs.grammar"),
];

/// The choices of each rule.
type Rules = HashMap<&'static str, Vec<String>>;

struct Expander<'a> {
    rules: &'a Rules,
    rng: Rng,
    /// Decides which choices this program favours and which it lacks, so that programs differ in kind.
    taste: u64,
    /// The rules being expanded, outermost first.
    active: Vec<String>,
    /// Names with their texts, the latest last.
    bindings: Vec<(String, String)>,
    expansions: usize,
}

/// A long program whose parts all use the same variables.
pub fn whole(seed: u64) -> Program {
    let rules = read_rules(include_str!("grammars/whole.grammar"));
    let mut program = Program::default();
    program.add(Program::MAIN, Expander::new(&rules, Rng::with_seed(seed)).expand("program"));
    program
}

/// For each seed a loop, or a nest of them, that is called on several arrays and ranges. They share no variable.
pub fn kernels(seeds: Range<u64>) -> Program {
    let rules = read_rules(include_str!("grammars/kernels.grammar"));
    let mut text = Expander::new(&rules, Rng::with_seed(0)).expand("helpers");
    for seed in seeds {
        let kernel = Expander::new(&rules, Rng::with_seed(seed)).expand("case");
        text += &format!("\n{}", kernel.replace('¤', &seed.to_string()));
    }
    let mut program = Program::default();
    program.add(Program::MAIN, text);
    program
}

pub fn six_kernels(seed: u64) -> Program {
    kernels(6 * seed..6 * seed + 6)
}

/// One scene of each kind.
pub fn scenes(seed: u64) -> Program {
    let rules: Rules = SCENE_GRAMMARS.into_iter().flat_map(read_rules).collect();
    let mut rng = Rng::with_seed(seed);
    let mut text = Expander::new(&rules, rng.fork()).expand("helpers");
    for (number, kind) in rules["scene"].iter().enumerate() {
        let scene = Expander::new(&rules, rng.fork()).fill_holes(&mut kind.chars());
        text += &format!("\nprintln(\"scene {number}\")\n{}", scene.replace('¤', &number.to_string()));
    }
    let mut program = Program::default();
    program.add(Program::MAIN, text);
    program
}

fn read_rules(grammar: &'static str) -> Rules {
    let mut bodies: Vec<(&str, String)> = Vec::new();
    for line in grammar.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        match line.split_once(" →") {
            Some((name, body)) => bodies.push((name, body.to_owned())),
            None => bodies.last_mut().expect("a rule has begun").1 += &format!("\n{}", line.trim()),
        }
    }
    let choices = |body: &str| body.split('¦').map(|choice| choice.trim().to_owned()).collect();
    bodies.iter().map(|(name, body)| (*name, choices(body))).collect()
}

impl<'a> Expander<'a> {
    fn new(rules: &'a Rules, mut rng: Rng) -> Self {
        Expander { rules, taste: rng.u64(..), rng, active: Vec::new(), bindings: Vec::new(), expansions: 0 }
    }

    fn expand(&mut self, rule: &str) -> String {
        self.expansions += 1;
        let choice = self.choose(rule).replace('§', &self.expansions.to_string());
        let outer_bindings = self.bindings.len();
        self.active.push(rule.to_owned());
        let text = self.fill_holes(&mut choice.chars());
        self.active.pop();
        self.bindings.truncate(outer_bindings);
        text
    }

    fn choose(&mut self, rule: &str) -> String {
        let choices = self.rules.get(rule).unwrap_or_else(|| panic!("there is no rule {rule}"));
        let mut tickets = vec![&choices[0]];
        if self.active.iter().filter(|name| *name == rule).count() < DEEPEST {
            for choice in choices {
                let liking = Rng::with_seed(self.taste ^ FxBuildHasher.hash_one(choice)).usize(..5);
                tickets.extend(std::iter::repeat_n(choice, [0, 0, 1, 2, 5][liking]));
            }
        }
        tickets[self.rng.usize(..tickets.len())].clone()
    }

    /// Reads up to the end of the text, or of the hole that it is in.
    fn fill_holes(&mut self, rest: &mut Chars) -> String {
        let mut text = String::new();
        while let Some(character) = rest.next() {
            match character {
                '›' => break,
                '‹' => {
                    let hole = self.fill_holes(rest);
                    text += &self.fill(&hole);
                }
                _ => text.push(character),
            }
        }
        text
    }

    fn fill(&mut self, hole: &str) -> String {
        if let Some((name, text)) = hole.split_once('=') {
            self.bindings.push((name.to_owned(), text.to_owned()));
            return String::new();
        }
        match self.bindings.iter().rfind(|(name, _)| name == hole) {
            Some((_, text)) => text.clone(),
            None => self.expand(hole),
        }
    }
}
