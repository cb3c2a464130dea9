//! Julia's regular expressions, run by `fancy-regex`. A program names each by a number.

mod classes;
mod translate;

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use fancy_regex::{BytesMode, CompileError, Error, Regex, RegexBuilder, RegexInput};
use translate::{Refusal, Translation, flags};

/// What a search gives if it needs something that is not supported.
const UNSUPPORTED: i64 = -1;
/// Beyond this many, all engines are dropped, and each is built again when it is next used.
const MOST_ENGINES: usize = 500;

/// How a search may match, besides anywhere from its start on, which is 0.
mod mode {
    pub const AT_START: usize = 1;
    pub const NOT_EMPTY_AT_START: usize = 2;
    pub const AT_END: usize = 3;
}

/// A pattern's number, a mode, and whether the text ends with a newline. Only such a text needs `$`
/// to look ahead, which makes an engine much slower.
type Variant = (usize, usize, bool);

struct Pattern {
    text: Vec<u8>,
    flags: usize,
    translation: Translation,
}

pub struct Regexes {
    /// By the text of a pattern, followed by a byte for its flags.
    numbers: BTreeMap<Vec<u8>, usize>,
    patterns: Vec<Pattern>,
    /// `None` can never match.
    engines: BTreeMap<Variant, Option<Regex>>,
}

impl Regexes {
    pub const fn new() -> Regexes {
        Regexes { numbers: BTreeMap::new(), patterns: Vec::new(), engines: BTreeMap::new() }
    }

    /// The pattern's number, or a negative [`Refusal::code`].
    pub fn compile(&mut self, text: &[u8], flags: usize) -> i64 {
        self.number_of(text, flags).map_or_else(Refusal::code, |number| number as i64)
    }

    fn number_of(&mut self, text: &[u8], flags: usize) -> Result<usize, Refusal> {
        let key = [text, &[flags as u8]].concat();
        if let Some(&number) = self.numbers.get(&key) {
            return Ok(number);
        }
        let number = self.patterns.len();
        self.patterns.push(Pattern {
            text: text.into(),
            flags,
            translation: translate::translate(text, flags, false)?,
        });
        self.engine((number, 0, false))?;
        self.numbers.insert(key, number);
        Ok(number)
    }

    fn engine(&mut self, variant: Variant) -> Result<Option<&Regex>, Refusal> {
        if !self.engines.contains_key(&variant) {
            if self.engines.len() >= MOST_ENGINES {
                self.engines.clear();
            }
            let (number, mode, has_last_newline) = variant;
            self.engines.insert(variant, build(&self.patterns[number], mode, has_last_newline)?);
        }
        Ok(self.engines[&variant].as_ref())
    }

    /// Writes where each group's name starts and ends in the pattern, if there is room, and counts the groups.
    pub fn groups(&self, number: usize, spans: &mut [i64]) -> usize {
        let names = &self.patterns[number].translation.names;
        for (span, name) in spans.as_chunks_mut().0.iter_mut().zip(names) {
            *span = [name.start as i64, name.end as i64];
        }
        names.len()
    }

    /// Searches from `spans[0]`, and gives 1 for a match, 0 for none, or [`UNSUPPORTED`]. The match
    /// and as many groups as there is room for each get a start and an end, or twice -1.
    pub fn search(&mut self, number: usize, mode: usize, text: &[u8], spans: &mut [i64]) -> i64 {
        let has_last_newline = self.patterns[number].translation.has_line_anchor && text.ends_with(b"\n");
        let is_anchored = matches!(mode, mode::AT_START | mode::NOT_EMPTY_AT_START);
        let input = RegexInput::new(text).from_pos(spans[0] as usize).anchored(is_anchored);
        match self.engine((number, if mode == mode::AT_START { 0 } else { mode }, has_last_newline)) {
            Ok(Some(engine)) => find(engine, input, spans.as_chunks_mut().0).map_or(UNSUPPORTED, i64::from),
            Ok(None) => 0,
            Err(_) => UNSUPPORTED,
        }
    }
}

fn build(pattern: &Pattern, mode: usize, has_last_newline: bool) -> Result<Option<Regex>, Refusal> {
    let body = translate::translate(&pattern.text, pattern.flags, has_last_newline)?.source;
    let source: String = if mode == mode::AT_END { ["(?:", &body, r")\z"].concat() } else { body };
    let built = RegexBuilder::new(&source)
        .case_insensitive(pattern.flags & flags::CASELESS != 0)
        .bytes_mode(if pattern.flags & flags::ASCII == 0 {
            BytesMode::UnicodeBytes
        } else {
            BytesMode::Ascii
        })
        .find_not_empty(mode == mode::NOT_EMPTY_AT_START)
        .backtrack_limit(usize::MAX)
        .delegate_size_limit(1 << 30)
        .build();
    match built {
        Ok(engine) => Ok(Some(engine)),
        Err(Error::CompileError(error)) if matches!(*error, CompileError::PatternCanNeverMatch) => Ok(None),
        Err(_) => Err(Refusal::Unsupported),
    }
}

fn find(engine: &Regex, input: RegexInput<[u8]>, spans: &mut [[i64; 2]]) -> Result<bool, Error> {
    if let [whole] = spans {
        let Some(found) = engine.find_input(input)? else { return Ok(false) };
        *whole = [found.start() as i64, found.end() as i64];
        return Ok(true);
    }
    let Some(captures) = engine.captures_input(input)? else { return Ok(false) };
    for (group, span) in spans.iter_mut().enumerate() {
        *span = captures.get(group).map_or([-1, -1], |found| [found.start() as i64, found.end() as i64]);
    }
    Ok(true)
}
