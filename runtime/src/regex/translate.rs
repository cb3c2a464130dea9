//! Rewrites a pattern from PCRE's syntax, which is Julia's, into that of `fancy-regex`.
//!
//! The two look alike but differ in many corners, so each construct is read and written out in a
//! form that has one meaning. What is not known to mean the same is refused.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Write;
use core::ops::Range;

use fancy_regex::Expr;

use super::classes;

pub mod flags {
    pub const CASELESS: usize = 1;
    pub const MULTILINE: usize = 2;
    pub const DOT_ALL: usize = 4;
    pub const EXTENDED: usize = 8;
    pub const ASCII: usize = 16;
    /// Spells `\b` out, which is slow. The engine's own has other word characters among the rarer ones.
    pub const EXACT_BOUNDARIES: usize = 32;
}

/// The library has PCRE's words for each, in this order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mistake {
    UnclosedGroup,
    UnopenedGroup,
    UnclosedClass,
    LastBackslash,
    NothingToRepeat,
    RangeOutOfOrder,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Refusal {
    Unsupported,
    /// With the offset at which it was found.
    Invalid(Mistake, usize),
}

impl Refusal {
    /// -1 if unsupported, and otherwise -2 less the mistake's number and eight times its offset.
    pub fn code(self) -> i64 {
        match self {
            Refusal::Unsupported => -1,
            Refusal::Invalid(mistake, offset) => -2 - mistake as i64 - 8 * offset as i64,
        }
    }
}

#[derive(Default)]
pub struct Translation {
    /// Its groups have no names.
    pub source: String,
    /// Where each group's name is in the pattern; empty if it has none.
    pub names: Vec<Range<usize>>,
    pub has_line_anchor: bool,
    /// Whether a group is repeated that can match nothing.
    pub has_empty_round: bool,
}

/// What an escape, or an item between brackets, stands for.
enum Item {
    Char(char),
    /// The inside of a bracket, and whether it is negated.
    Set(String, bool),
}

struct Translator<'a> {
    pattern: &'a str,
    position: usize,
    flags: usize,
    /// For each open group, the flags outside it and where it starts in the result.
    open_groups: Vec<(usize, usize)>,
    /// Where the group that was closed last lies in the result.
    last_group: Range<usize>,
    has_last_newline: bool,
    can_repeat: bool,
    out: Translation,
}

type Step<T = ()> = Result<T, Refusal>;

/// The result is right only for texts that end with a newline, or that do not, as is said.
pub fn translate(pattern: &[u8], flags: usize, has_last_newline: bool) -> Step<Translation> {
    let pattern = str::from_utf8(pattern).or(Err(Refusal::Unsupported))?;
    if flags & flags::ASCII != 0 && !pattern.is_ascii() {
        return Err(Refusal::Unsupported);
    }
    let out = Translation::default();
    let mut translator = Translator {
        pattern,
        position: 0,
        flags,
        open_groups: Vec::new(),
        last_group: 0..0,
        has_last_newline,
        can_repeat: false,
        out,
    };
    while let Some(char) = translator.next() {
        translator.construct(char)?;
    }
    if translator.open_groups.is_empty() {
        Ok(translator.out)
    } else {
        translator.invalid(Mistake::UnclosedGroup, 0)
    }
}

fn can_be_empty(expr: &Expr) -> bool {
    match expr {
        Expr::Literal { .. } | Expr::Any { .. } | Expr::Delegate { .. } | Expr::GeneralNewline { .. } => {
            false
        }
        Expr::Alt(branches) => branches.iter().any(can_be_empty),
        Expr::Repeat { lo: 0, .. } | Expr::LookAround(..) => true,
        _ => expr.children_iter().all(can_be_empty),
    }
}

impl<'a> Translator<'a> {
    fn rest(&self) -> &'a str {
        &self.pattern[self.position..]
    }

    fn next(&mut self) -> Option<char> {
        let char = self.rest().chars().next()?;
        self.position += char.len_utf8();
        Some(char)
    }

    fn accept(&mut self, text: &str) -> bool {
        let is_there = self.rest().starts_with(text);
        self.position += if is_there { text.len() } else { 0 };
        is_there
    }

    /// Takes the text before `end`, and `end` too. Without an `end`, takes everything.
    fn take_until(&mut self, end: &str) -> &'a str {
        let text = self.rest().split_once(end).map_or(self.rest(), |(before, _)| before);
        self.position += text.len();
        self.accept(end);
        text
    }

    /// Takes up to so many digits.
    fn take_digits(&mut self, radix: u32, most: usize) -> &'a str {
        let count = self.rest().chars().take(most).take_while(|char| char.is_digit(radix)).count();
        self.position += count;
        &self.pattern[self.position - count..self.position]
    }

    fn invalid<T>(&self, mistake: Mistake, back: usize) -> Step<T> {
        Err(Refusal::Invalid(mistake, self.position - back))
    }

    fn has(&self, flag: usize) -> bool {
        self.flags & flag != 0
    }

    fn put(&mut self, text: &str, can_repeat: bool) {
        self.out.source.push_str(text);
        self.can_repeat = can_repeat;
    }

    fn put_item(&mut self, item: &Item) {
        let source = &mut self.out.source;
        let _ = match item {
            Item::Char(char) if char.is_alphabetic() => write!(source, "{char}"),
            Item::Char(char) => write!(source, r"\x{{{:X}}}", u32::from(*char)),
            Item::Set(set, is_negated) => write!(source, "[{}{set}]", if *is_negated { "^" } else { "" }),
        };
        self.can_repeat = true;
    }

    fn construct(&mut self, char: char) -> Step {
        match char {
            ' ' | '\t'..='\r' if self.has(flags::EXTENDED) => {}
            '#' if self.has(flags::EXTENDED) => _ = self.take_until("\n"),
            '\\' => return self.escape(),
            '[' => return self.class(),
            '(' => return self.group(),
            ')' => {
                let Some((outer, start)) = self.open_groups.pop() else {
                    return self.invalid(Mistake::UnopenedGroup, 1);
                };
                self.flags = outer;
                self.put(")", true);
                self.last_group = start..self.out.source.len();
            }
            '|' => self.put("|", false),
            '.' => self.put(if self.has(flags::DOT_ALL) { "(?s:.)" } else { "." }, true),
            '^' if self.has(flags::MULTILINE) => self.line_anchor("(?m:^)", r"(?m:^)(?!\z)"),
            '^' => self.put(r"\A", false),
            '$' if self.has(flags::MULTILINE) => self.put("(?m:$)", false),
            '$' => self.end_anchor(),
            '*' | '+' | '?' => return self.quantifier(char.encode_utf8(&mut [0; 4])),
            '{' if self.starts_with_count() => {
                let counts = self.take_until("}").replace(' ', "");
                return self.quantifier(
                    &["{", if counts.starts_with(',') { "0" } else { "" }, &counts, "}"].concat(),
                );
            }
            _ => self.put_item(&Item::Char(char)),
        }
        Ok(())
    }

    fn line_anchor(&mut self, usual: &str, with_last_newline: &str) {
        self.out.has_line_anchor = true;
        self.put(if self.has_last_newline { with_last_newline } else { usual }, false);
    }

    fn end_anchor(&mut self) {
        self.line_anchor(r"\z", r"(?=\n?\z)");
    }

    /// `\b`, or `\B` if the two sides are not to differ.
    fn boundary(&mut self, sides_differ: bool) {
        let word = classes::of_escape('w', self.has(flags::ASCII)).unwrap_or_default();
        let (after_word, after_other) = if sides_differ { ('!', '=') } else { ('=', '!') };
        let source = &mut self.out.source;
        let _ =
            write!(source, "(?:(?<=[{word}])(?{after_word}[{word}])|(?<![{word}])(?{after_other}[{word}]))");
        self.can_repeat = false;
    }

    /// Whether what follows a brace is like `2}`, `2,}`, `,5}` or `2,5}`.
    fn starts_with_count(&self) -> bool {
        let Some((counts, _)) = self.rest().split_once('}') else { return false };
        let (least, most) = counts.split_once(',').unwrap_or((counts, ""));
        let is_number = |text: &str| text.trim_matches(' ').bytes().all(|byte| byte.is_ascii_digit());
        is_number(least) && is_number(most) && counts.bytes().any(|byte| byte.is_ascii_digit())
    }

    fn quantifier(&mut self, text: &str) -> Step {
        if !self.can_repeat {
            return self.invalid(Mistake::NothingToRepeat, 1);
        }
        if text != "?" && self.last_group.end == self.out.source.len() {
            self.mark_empty_round();
        }
        self.put(text, false);
        if let Some(manner) = ["?", "+"].into_iter().find(|manner| self.accept(manner)) {
            self.put(manner, false);
        }
        Ok(())
    }

    /// PCRE keeps a last round that matches nothing, and what it captures. The engine's automata drop that round but its
    /// backtracking does not, so a group that can be empty gets a look-ahead, which takes backtracking.
    fn mark_empty_round(&mut self) {
        let group = &self.out.source[self.last_group.clone()];
        if Expr::parse_tree(group).map_or(true, |tree| can_be_empty(&tree.expr)) {
            self.out.source.insert_str(self.last_group.start, "(?:");
            self.out.source.push_str("(?=))");
            self.out.has_empty_round = true;
        }
    }

    fn group(&mut self) -> Step {
        if self.accept("?#") {
            self.take_until(")");
            return Ok(());
        }
        if self.accept("?P=") {
            return self.reference(")");
        }
        if self.rest().strip_prefix('*').is_some_and(|verb| verb.starts_with(char::is_alphabetic)) {
            return Err(Refusal::Unsupported);
        }
        self.open_groups.push((self.flags, self.out.source.len()));
        self.put("(", false);
        if let Some(kind) = ["?:", "?=", "?!", "?<=", "?<!", "?>"].into_iter().find(|kind| self.accept(kind))
        {
            self.put(kind, false);
        } else if let Some(opening) = ["?<", "?P<", "?'"].into_iter().find(|opening| self.accept(opening)) {
            let start = self.position;
            let name = self.take_until(if opening == "?'" { "'" } else { ">" });
            self.out.names.push(start..start + name.len());
        } else if self.accept("?") {
            return self.flag_group();
        } else {
            self.out.names.push(0..0);
        }
        Ok(())
    }

    /// The rest of `(?i-x)` or `(?i-x:`. Only `i` is left to the engine.
    fn flag_group(&mut self) -> Step {
        let mut is_on = true;
        let last = loop {
            let flag = match self.next() {
                Some('i') => flags::CASELESS,
                Some('m') => flags::MULTILINE,
                Some('s') => flags::DOT_ALL,
                Some('x') => flags::EXTENDED,
                Some('-') => {
                    is_on = false;
                    continue;
                }
                Some(last @ (')' | ':')) => break last,
                _ => return Err(Refusal::Unsupported),
            };
            self.flags = if is_on { self.flags | flag } else { self.flags & !flag };
        };
        self.put(if self.has(flags::CASELESS) { "?i" } else { "?-i" }, false);
        self.out.source.push(last);
        if last == ')' {
            self.open_groups.pop();
        }
        Ok(())
    }

    /// A back reference by a name or a number, up to `end`.
    fn reference(&mut self, end: &str) -> Step {
        let name = self.take_until(end);
        let named = self.out.names.iter().position(|range| &self.pattern[range.clone()] == name);
        self.put_reference(name.parse().ok().or(named.map(|index| index + 1)))
    }

    fn put_reference(&mut self, group: Option<usize>) -> Step {
        let _ = write!(self.out.source, r"(?:\{})", group.ok_or(Refusal::Unsupported)?);
        self.can_repeat = true;
        Ok(())
    }

    fn escape(&mut self) -> Step {
        let start = self.position;
        match self.next() {
            Some(letter @ ('b' | 'B')) if self.has(flags::EXACT_BOUNDARIES) => self.boundary(letter == 'b'),
            Some('A' | 'b' | 'B' | 'G' | 'K' | 'z') => {
                self.put(&self.pattern[start - 1..self.position], false)
            }
            Some('N' | 'R') => self.put(&self.pattern[start - 1..self.position], true),
            Some('Z') => self.end_anchor(),
            Some('E') => {}
            Some('Q') => {
                for char in self.take_until(r"\E").chars() {
                    self.put_item(&Item::Char(char));
                }
            }
            Some('k' | 'g') if self.accept("{") => return self.reference("}"),
            Some('k') if self.accept("<") => return self.reference(">"),
            Some(first @ ('g' | '1'..='9')) => {
                self.position = start + usize::from(first == 'g');
                let group = self.take_digits(10, 5).parse().ok();
                return self.put_reference(group);
            }
            _ => {
                self.position = start;
                let item = self.escaped_item()?;
                self.put_item(&item);
            }
        }
        Ok(())
    }

    /// What follows a backslash, as it reads between brackets.
    fn escaped_item(&mut self) -> Step<Item> {
        let Some(letter) = self.next() else { return self.invalid(Mistake::LastBackslash, 0) };
        if let Some(set) = classes::of_escape(letter.to_ascii_lowercase(), self.has(flags::ASCII)) {
            return Ok(Item::Set(set.into(), letter.is_uppercase()));
        }
        Ok(Item::Char(match letter {
            'p' | 'P' => {
                let name: String = if self.accept("{") {
                    self.take_until("}").into()
                } else {
                    self.next().into_iter().collect()
                };
                let set = [r"\p{", name.trim_start_matches('^'), "}"].concat();
                return Ok(Item::Set(set, (letter == 'P') != name.starts_with('^')));
            }
            'a' => '\x07',
            'b' => '\x08',
            'e' => '\x1B',
            'f' => '\x0C',
            'n' => '\n',
            'r' => '\r',
            't' => '\t',
            'x' => self.coded_char(16, 2..3)?.unwrap_or(letter),
            'u' => self.coded_char(16, 4..5)?.unwrap_or(letter),
            '0' => self.coded_char(8, 1..3)?.unwrap_or('\0'),
            _ if letter.is_ascii_alphanumeric() => return Err(Refusal::Unsupported),
            _ => letter,
        }))
    }

    /// The character with the code that follows, if that has a fitting number of digits.
    fn coded_char(&mut self, radix: u32, lengths: Range<usize>) -> Step<Option<char>> {
        let digits = self.take_digits(radix, lengths.end - 1);
        if !lengths.contains(&digits.len()) {
            self.position -= digits.len();
            return Ok(None);
        }
        u32::from_str_radix(digits, radix).ok().and_then(char::from_u32).map(Some).ok_or(Refusal::Unsupported)
    }

    fn class(&mut self) -> Step {
        let opening = if self.accept("^") { "[^" } else { "[" };
        self.put(opening, false);
        // A bracket that comes first is a member.
        loop {
            let item = self.class_item()?;
            self.put_item(&item);
            if !self.rest().starts_with("-]") && self.accept("-") {
                let last = self.class_item()?;
                match (&item, &last) {
                    (Item::Char(low), Item::Char(high)) if low > high => {
                        return self.invalid(Mistake::RangeOutOfOrder, 1);
                    }
                    (Item::Char(_), Item::Char(_)) => self.put("-", false),
                    _ => return Err(Refusal::Unsupported),
                }
                self.put_item(&last);
            }
            if self.accept("]") {
                self.put("]", true);
                return Ok(());
            }
        }
    }

    fn class_item(&mut self) -> Step<Item> {
        if self.rest().contains(":]") && self.accept("[:") {
            let is_negated = self.accept("^");
            let name = self.take_until(":]");
            // PCRE keeps these two apart even when it ignores case, and the engine cannot.
            let is_lost =
                matches!(name, "upper" | "lower") && self.has(flags::CASELESS) && !self.has(flags::ASCII);
            let set = classes::of_posix_name(name).filter(|_| !is_lost).ok_or(Refusal::Unsupported)?;
            return Ok(Item::Set(
                if self.has(flags::ASCII) { ["[:", name, ":]"].concat() } else { set.into() },
                is_negated,
            ));
        }
        match self.next() {
            None => self.invalid(Mistake::UnclosedClass, 0),
            Some('\\') => self.escaped_item(),
            Some(char) => Ok(Item::Char(char)),
        }
    }
}
