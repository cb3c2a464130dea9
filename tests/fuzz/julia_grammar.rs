//! Generates Julia programs from the rules in `julia.grammar`, whose opening explains their notation.

use std::collections::HashMap;
use std::hash::BuildHasher;
use std::str::Chars;

use fastrand::Rng;
use rustc_hash::FxBuildHasher;

use crate::program::Program;

/// A rule that is this deep inside itself takes its first choice.
const DEEPEST: usize = 2;

struct Expander {
    rules: HashMap<&'static str, Vec<String>>,
    rng: Rng,
    /// Decides which choices this program favours and which it lacks, so that programs differ in kind.
    taste: u64,
    /// The rules being expanded, outermost first.
    active: Vec<String>,
    /// Names with their texts, the latest last.
    bindings: Vec<(String, String)>,
    expansions: usize,
}

pub fn generate(seed: u64) -> Program {
    let mut rng = Rng::with_seed(seed);
    let mut expander = Expander {
        rules: read_rules(include_str!("julia.grammar")),
        taste: rng.u64(..),
        rng,
        active: Vec::new(),
        bindings: Vec::new(),
        expansions: 0,
    };
    let mut program = Program::default();
    program.add(Program::MAIN, expander.expand("program"));
    program
}

fn read_rules(grammar: &'static str) -> HashMap<&'static str, Vec<String>> {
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

impl Expander {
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
