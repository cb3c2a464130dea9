//! Julia's regular expressions, run by `fancy-regex`. A program names each by a number.

mod classes;
mod prefixes;
mod translate;

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use fancy_regex::{BytesMode, CompileError, Error, Regex, RegexInput, RegexOptionsBuilder};
use prefixes::Prefixes;
use translate::{Refusal, Translation, flags};

/// What a search gives if it needs something that is not supported.
const UNSUPPORTED: i64 = -1;
/// Beyond this many, all engines are dropped, and each is built again when it is next used.
const MOST_ENGINES: usize = 500;
/// For patterns such as `(a*)*b`, which can take exponential time. PCRE gives up sooner.
const MOST_BACKTRACKS: usize = 100_000_000;

/// How a search may match, besides anywhere from its start on, which is 0.
mod mode {
    pub const AT_START: usize = 1;
    pub const NOT_EMPTY_AT_START: usize = 2;
    pub const AT_END: usize = 3;
    pub const COUNT: usize = 4;
    /// Added to one of those if the text is a piece of a longer one, so that `^` or `$` is not at that end of it.
    pub const STARTS_INSIDE: usize = 4;
    pub const ENDS_INSIDE: usize = 8;
}

struct Pattern {
    text: Vec<u8>,
    flags: usize,
    translation: Translation,
    /// By the mode and the [`Subject`].
    engines: [[Option<Box<Engine>>; 3]; mode::COUNT],
}

/// What is searched. All but the first make an engine with anchors much slower.
#[derive(Clone, Copy, PartialEq)]
enum Subject {
    Plain,
    /// `$` must look ahead.
    EndsWithNewline,
    /// An anchor must be told whether each end is an end of the whole text.
    Piece,
}

struct Engine {
    /// `None` can never match.
    regex: Option<Regex>,
    prefixes: Option<Prefixes>,
    /// Bytes without which a search fails, and by backtracking could take exponential time to.
    needed_bytes: Vec<u8>,
}

pub struct Regexes {
    /// By the text of a pattern, followed by a byte for its flags.
    numbers: BTreeMap<Vec<u8>, usize>,
    patterns: Vec<Pattern>,
    /// For each engine, the number of its pattern.
    built: Vec<usize>,
}

impl Regexes {
    pub const fn new() -> Regexes {
        Regexes { numbers: BTreeMap::new(), patterns: Vec::new(), built: Vec::new() }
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
            engines: Default::default(),
        });
        self.engine(number, 0, Subject::Plain)?;
        self.numbers.insert(key, number);
        Ok(number)
    }

    #[inline]
    fn engine(&mut self, number: usize, mode: usize, subject: Subject) -> Result<&Engine, Refusal> {
        let variant = subject as usize;
        if self.patterns[number].engines[mode][variant].is_none() {
            if self.built.len() >= MOST_ENGINES {
                for dropped in self.built.drain(..) {
                    self.patterns[dropped].engines = Default::default();
                }
            }
            self.patterns[number].engines[mode][variant] =
                Some(build(&self.patterns[number], mode, subject)?);
            self.built.push(number);
        }
        self.patterns[number].engines[mode][variant].as_deref().ok_or(Refusal::Unsupported)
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
        let [has_start, has_end] = [mode::STARTS_INSIDE, mode::ENDS_INSIDE].map(|inside| mode & inside == 0);
        let mode = mode % mode::COUNT;
        let has_last_newline = self.patterns[number].translation.has_line_anchor && text.ends_with(b"\n");
        let whole = if has_last_newline { Subject::EndsWithNewline } else { Subject::Plain };
        let subject = if has_start && has_end { whole } else { Subject::Piece };
        let is_anchored = matches!(mode, mode::AT_START | mode::NOT_EMPTY_AT_START);
        let mode = if mode == mode::AT_START { 0 } else { mode };
        let Ok(engine) = self.engine(number, mode, subject) else { return UNSUPPORTED };
        let (Some(regex), Some(from)) =
            (&engine.regex, engine.first_start(text, spans[0] as usize, is_anchored))
        else {
            return 0;
        };
        let input = RegexInput::new(text).from_pos(from).anchored(is_anchored);
        let input = input.start_text(has_start).end_text(has_end);
        find(regex, input, spans.as_chunks_mut().0).map_or(UNSUPPORTED, i64::from)
    }
}

impl Engine {
    /// Where to search from, unless there is sure to be no match.
    fn first_start(&self, text: &[u8], from: usize, is_anchored: bool) -> Option<usize> {
        let rest = text.get(from..)?;
        // A look-behind may need a byte that comes earlier.
        if !self.needed_bytes.iter().all(|byte| rest.contains(byte) || text.contains(byte)) {
            return None;
        }
        match &self.prefixes {
            Some(prefixes) if !is_anchored => prefixes.skip(text, from),
            _ => Some(from),
        }
    }
}

#[cold]
fn build(pattern: &Pattern, mode: usize, subject: Subject) -> Result<Box<Engine>, Refusal> {
    let mut body = translate::translate(&pattern.text, pattern.flags, subject != Subject::Plain)?.source;
    if subject == Subject::Piece {
        body = body.replace("(?m:^)", r"(?:\A|(?<=\n))").replace("(?m:$)", r"(?:\z|(?=\n))");
    }
    // `\z` is not at the end of a piece.
    let end = if subject == Subject::Piece { "(?!(?s:.))" } else { r"\z" };
    let source: String = if mode == mode::AT_END { ["(?:", &body, ")", end].concat() } else { body };
    let is_caseless = pattern.flags & flags::CASELESS != 0;
    let is_ascii = pattern.flags & flags::ASCII != 0;
    let mut options = RegexOptionsBuilder::new();
    options
        .case_insensitive(is_caseless)
        .bytes_mode(if is_ascii { BytesMode::Ascii } else { BytesMode::UnicodeBytes })
        .allow_input_assertion_overrides(subject == Subject::Piece)
        .find_not_empty(mode == mode::NOT_EMPTY_AT_START)
        .backtrack_limit(if pattern.translation.has_empty_round { MOST_BACKTRACKS } else { usize::MAX })
        .delegate_size_limit(1 << 30);
    let needed_bytes =
        pattern.translation.has_empty_round.then(|| options.required_bytes(&source).ok()).flatten();
    let regex = match options.build(source) {
        Ok(regex) => Some(regex),
        Err(Error::CompileError(error)) if matches!(*error, CompileError::PatternCanNeverMatch) => None,
        Err(_) => return Err(Refusal::Unsupported),
    };
    Ok(Box::new(Engine {
        regex,
        prefixes: if is_ascii { None } else { Prefixes::of(&pattern.translation.source, is_caseless) },
        needed_bytes: needed_bytes.unwrap_or_default().iter().collect(),
    }))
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

#[cfg(test)]
mod tests {
    use alloc::format;

    use super::*;

    fn is_found(regexes: &mut Regexes, pattern: &str, text: &str) -> bool {
        let number = usize::try_from(regexes.compile(pattern.as_bytes(), 0)).unwrap();
        regexes.search(number, 0, text.as_bytes(), &mut [0; 2]) == 1
    }

    #[test]
    fn empty_rounds_are_not_tried_on_a_text_that_lacks_a_needed_byte() {
        assert!(!is_found(&mut Regexes::new(), "(a*)*b", &"a".repeat(200)));
    }

    #[test]
    fn a_dropped_engine_is_built_again() {
        let mut regexes = Regexes::new();
        for number in (0..=MOST_ENGINES).chain([0, 7]) {
            assert!(is_found(&mut regexes, &format!("<{number}>"), &format!("a<{number}>")));
        }
    }

    #[test]
    fn one_case_of_letters_is_refused_where_case_is_ignored() {
        assert_eq!(Regexes::new().compile(b"[[:upper:]]", flags::CASELESS), Refusal::Unsupported.code());
    }
}
