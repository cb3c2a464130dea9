//! Julia's regular expressions. A program names each by a number.
//!
//! A pattern is read into a `tree` by `parse`, and compiled into a `program`, which the `machine` runs
//! wherever `starts` says that it could match.

mod classes;
mod machine;
mod parse;
mod program;
mod sets;
mod starts;
mod tree;

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::ops::Range;

use machine::{Exhausted, Machine, Scratch};
use parse::Refusal;
use program::Program;

/// What a search gives if it needs something that is not supported.
const UNSUPPORTED: i64 = -1;
/// Beyond this many, all programs are dropped, and each is compiled again when it is next used.
const MOST_PROGRAMS: usize = 2000;

struct Pattern {
    text: Vec<u8>,
    flags: usize,
    names: Vec<Range<usize>>,
    program: Option<Box<Program>>,
}

pub struct Regexes {
    /// By the text of a pattern, followed by a byte for its flags.
    numbers: BTreeMap<Vec<u8>, usize>,
    patterns: Vec<Pattern>,
    /// The numbers of the patterns that have a program.
    compiled: Vec<usize>,
    scratch: Scratch,
}

impl Regexes {
    pub const fn new() -> Regexes {
        Regexes {
            numbers: BTreeMap::new(),
            patterns: Vec::new(),
            compiled: Vec::new(),
            scratch: Scratch::new(),
        }
    }

    /// The pattern's number, or a negative [`Refusal::code`].
    pub fn compile(&mut self, text: &[u8], flags: usize) -> i64 {
        let key = [text, &[flags as u8]].concat();
        if let Some(&number) = self.numbers.get(&key) {
            return number as i64;
        }
        let number = self.patterns.len();
        self.patterns.push(Pattern { text: text.into(), flags, names: Vec::new(), program: None });
        if let Err(refusal) = self.build(number) {
            self.patterns.pop();
            return refusal.code();
        }
        self.numbers.insert(key, number);
        number as i64
    }

    #[cold]
    fn build(&mut self, number: usize) -> Result<(), Refusal> {
        if self.compiled.len() >= MOST_PROGRAMS {
            for dropped in self.compiled.drain(..) {
                self.patterns[dropped].program = None;
            }
        }
        let pattern = &mut self.patterns[number];
        let parsed = parse::parse(&pattern.text, pattern.flags)?;
        pattern.program = Some(Box::new(program::compile(&parsed)?));
        pattern.names = parsed.names;
        self.compiled.push(number);
        Ok(())
    }

    /// Writes where each group's name starts and ends in the pattern, if there is room, and counts the groups.
    pub fn groups(&self, number: usize, spans: &mut [i64]) -> usize {
        let names = &self.patterns[number].names;
        for (span, name) in spans.as_chunks_mut().0.iter_mut().zip(names) {
            *span = [name.start as i64, name.end as i64];
        }
        names.len()
    }

    /// Searches from `spans[0]`, and gives 1 for a match, 0 for none, or [`UNSUPPORTED`]. The match
    /// and as many groups as there is room for each get a start and an end, or twice -1.
    pub fn search(&mut self, number: usize, mode: usize, text: &[u8], spans: &mut [i64]) -> i64 {
        let from = spans[0] as usize;
        if from > text.len() {
            return 0;
        }
        if self.patterns[number].program.is_none() {
            let _ = self.build(number);
        }
        let Some(program) = &self.patterns[number].program else { return UNSUPPORTED };
        let outcome = Machine::new(program, text, from, mode, &mut self.scratch).search();
        for (span, &slot) in spans.iter_mut().zip(&self.scratch.slots) {
            *span = slot as i64;
        }
        outcome.map_or_else(|Exhausted| UNSUPPORTED, i64::from)
    }
}

#[cfg(test)]
mod tests {
    use alloc::format;

    use super::*;

    fn find(regexes: &mut Regexes, pattern: &str, text: &str) -> Option<[i64; 2]> {
        let number = usize::try_from(regexes.compile(pattern.as_bytes(), 0)).unwrap();
        let mut span = [0; 2];
        let outcome = regexes.search(number, 0, text.as_bytes(), &mut span);
        assert_ne!(outcome, UNSUPPORTED, "{pattern}");
        (outcome == 1).then_some(span)
    }

    #[test]
    fn nested_repetitions_do_not_take_exponential_time() {
        let text = "a".repeat(200) + "!ab";
        for pattern in ["(a+)+b", "(a*)*b", "(a|aa)+b", "(?:a+?|a*)+?[b-c]"] {
            assert_eq!(find(&mut Regexes::new(), pattern, &text), Some([201, 203]), "{pattern}");
        }
    }

    #[test]
    fn a_leading_run_is_not_read_again_from_each_of_its_characters() {
        assert_eq!(find(&mut Regexes::new(), r"(\w+)\d\s", &"a".repeat(1_000_000)), None);
    }

    #[test]
    fn a_dropped_program_is_compiled_again() {
        let mut regexes = Regexes::new();
        for number in (0..=MOST_PROGRAMS).chain([0, 7]) {
            assert!(find(&mut regexes, &format!("<{number}>"), &format!("a<{number}>")).is_some());
        }
    }

    #[test]
    fn patterns_too_large_to_write_out_are_refused() {
        for pattern in
            ["(?:(?:){65535}){65535}".into(), "a{65536}".into(), "(".repeat(300) + &")".repeat(300)]
        {
            assert_eq!(Regexes::new().compile(pattern.as_bytes(), 0), Refusal::Unsupported.code());
        }
    }
}
