//! Reads a pattern in PCRE's syntax, which is Julia's, into a tree. What the tree cannot say is refused.

use alloc::boxed::Box;
use alloc::rc::Rc;
use alloc::vec::Vec;
use alloc::{format, vec};
use core::mem;
use core::ops::Range;

use regex_syntax::hir::ClassUnicode;

use super::classes;
use super::sets::{CharSet, in_any_case, span};
use super::tree::{Anchor, Look, Manner, Node, Reference, Repetition, UNBOUNDED};

/// PCRE's own limit, which also bounds our recursion.
const DEEPEST_NESTING: usize = 250;

pub mod flags {
    pub const CASELESS: usize = 1;
    pub const MULTILINE: usize = 2;
    pub const DOT_ALL: usize = 4;
    pub const EXTENDED: usize = 8;
    pub const ASCII: usize = 16;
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

pub struct Parsed {
    pub tree: Node,
    /// Where each group's name is in the pattern; empty if it has none.
    pub names: Vec<Range<usize>>,
    /// The highest group that a back reference names, or 0.
    pub last_referenced: usize,
    /// Whether a back reference comes before the end of its group.
    pub has_early_reference: bool,
    pub is_bytes: bool,
}

/// What an escape, or an item between brackets, stands for.
enum Item {
    Char(char),
    Set(ClassUnicode),
}

enum GroupKind {
    Plain,
    Capture(usize),
    Atomic,
    Look(Look),
}

/// The part of a group that has been read.
#[derive(Default)]
struct Branches {
    earlier: Vec<Node>,
    current: Vec<Node>,
}

impl Branches {
    fn end_branch(&mut self) {
        let mut items = mem::take(&mut self.current);
        self.earlier.push(if items.len() == 1 { items.remove(0) } else { Node::Sequence(items) });
    }

    fn finish(mut self) -> Node {
        self.end_branch();
        if self.earlier.len() == 1 { self.earlier.remove(0) } else { Node::Choice(self.earlier) }
    }
}

/// A group that is still open, with the flags and the branches outside it.
struct Opening {
    kind: GroupKind,
    flags: usize,
    outside: Branches,
}

struct Parser<'a> {
    pattern: &'a str,
    position: usize,
    flags: usize,
    openings: Vec<Opening>,
    branches: Branches,
    can_repeat: bool,
    names: Vec<Range<usize>>,
    last_referenced: usize,
    has_early_reference: bool,
}

type Step<T = ()> = Result<T, Refusal>;

pub fn parse(pattern: &[u8], flags: usize) -> Step<Parsed> {
    let pattern = str::from_utf8(pattern).or(Err(Refusal::Unsupported))?;
    let is_bytes = flags & flags::ASCII != 0;
    if is_bytes && !pattern.is_ascii() {
        return Err(Refusal::Unsupported);
    }
    let mut parser = Parser {
        pattern,
        position: 0,
        flags,
        openings: Vec::new(),
        branches: Branches::default(),
        can_repeat: false,
        names: Vec::new(),
        last_referenced: 0,
        has_early_reference: false,
    };
    while let Some(char) = parser.next() {
        parser.construct(char)?;
    }
    if !parser.openings.is_empty() {
        return parser.invalid(Mistake::UnclosedGroup, 0);
    }
    let Parser { branches, names, last_referenced, has_early_reference, .. } = parser;
    if last_referenced > names.len() {
        return Err(Refusal::Unsupported);
    }
    Ok(Parsed { tree: branches.finish(), names, last_referenced, has_early_reference, is_bytes })
}

fn negated_if(is_negated: bool, mut members: ClassUnicode) -> ClassUnicode {
    if is_negated {
        members.negate();
    }
    members
}

fn named_set(inside: &str, is_negated: bool) -> Step<ClassUnicode> {
    Ok(negated_if(is_negated, classes::members(inside).ok_or(Refusal::Unsupported)?))
}

impl<'a> Parser<'a> {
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

    fn put(&mut self, node: Node, can_repeat: bool) {
        self.branches.current.push(node);
        self.can_repeat = can_repeat;
    }

    fn put_anchor(&mut self, anchor: Anchor) {
        self.put(Node::Anchor(anchor), false);
    }

    fn set_of(&self, members: ClassUnicode) -> Rc<CharSet> {
        Rc::new(CharSet::new(members, self.has(flags::ASCII)))
    }

    fn put_set(&mut self, members: ClassUnicode) {
        self.put(Node::Set(self.set_of(members)), true);
    }

    fn put_char(&mut self, char: char) {
        let members = self.cased(char, char);
        if members.literal().is_some() && (char.is_ascii() || !self.has(flags::ASCII)) {
            self.put(Node::Char(char), true);
        } else {
            self.put_set(members);
        }
    }

    /// The characters that a range matches under the flags.
    fn cased(&self, first: char, last: char) -> ClassUnicode {
        let members = span(first, last);
        if self.has(flags::CASELESS) { in_any_case(members, self.has(flags::ASCII)) } else { members }
    }

    fn construct(&mut self, char: char) -> Step {
        let is_multiline = self.has(flags::MULTILINE);
        match char {
            ' ' | '\t'..='\r' if self.has(flags::EXTENDED) => {}
            '#' if self.has(flags::EXTENDED) => _ = self.take_until("\n"),
            '\\' => return self.escape(),
            '[' => return self.class(),
            '(' => return self.open_group(),
            ')' => return self.close_group(),
            '|' => {
                self.branches.end_branch();
                self.can_repeat = false;
            }
            '.' if self.has(flags::DOT_ALL) => self.put_set(span('\0', char::MAX)),
            '.' => self.put_set(negated_if(true, span('\n', '\n'))),
            '^' => self.put_anchor(if is_multiline { Anchor::LineStart } else { Anchor::TextStart }),
            '$' => self.put_anchor(if is_multiline { Anchor::LineEnd } else { Anchor::LastLineEnd }),
            '*' => return self.quantifier(0, UNBOUNDED),
            '+' => return self.quantifier(1, UNBOUNDED),
            '?' => return self.quantifier(0, 1),
            '{' if self.starts_with_count() => return self.counts(),
            _ => self.put_char(char),
        }
        Ok(())
    }

    /// Whether what follows a brace is like `2}`, `2,}`, `,5}` or `2,5}`.
    fn starts_with_count(&self) -> bool {
        let Some((counts, _)) = self.rest().split_once('}') else { return false };
        let (least, most) = counts.split_once(',').unwrap_or((counts, ""));
        let is_number = |text: &str| text.trim_matches(' ').bytes().all(|byte| byte.is_ascii_digit());
        is_number(least) && is_number(most) && counts.bytes().any(|byte| byte.is_ascii_digit())
    }

    fn counts(&mut self) -> Step {
        let counts = self.take_until("}");
        let (least, most) = counts.split_once(',').unwrap_or((counts, counts));
        let count = |text: &str, default| match text.trim_matches(' ') {
            "" => Ok(default),
            digits => digits.parse::<u16>().map(usize::from).or(Err(Refusal::Unsupported)),
        };
        self.quantifier(count(least, 0)?, count(most, UNBOUNDED)?)
    }

    fn quantifier(&mut self, least: usize, most: usize) -> Step {
        let Some(body) = self.branches.current.pop().filter(|_| self.can_repeat) else {
            return self.invalid(Mistake::NothingToRepeat, 1);
        };
        if least > most {
            return Err(Refusal::Unsupported);
        }
        let manner = if self.accept("?") {
            Manner::Lazy
        } else if self.accept("+") {
            Manner::Possessive
        } else {
            Manner::Greedy
        };
        self.put(Node::Repeat(Box::new(body), Repetition { least, most, manner }), false);
        Ok(())
    }

    fn open_group(&mut self) -> Step {
        if self.accept("?#") {
            self.take_until(")");
            return Ok(());
        }
        if self.accept("?P=") {
            return self.reference(")");
        }
        let is_verb = self.rest().strip_prefix('*').is_some_and(|verb| verb.starts_with(char::is_alphabetic));
        if is_verb || self.openings.len() >= DEEPEST_NESTING {
            return Err(Refusal::Unsupported);
        }
        let flags = self.flags;
        if let Some(kind) = self.group_kind()? {
            self.openings.push(Opening { kind, flags, outside: mem::take(&mut self.branches) });
        }
        self.can_repeat = false;
        Ok(())
    }

    /// Reads what follows an opening parenthesis. `(?i)` only sets flags, and opens no group.
    fn group_kind(&mut self) -> Step<Option<GroupKind>> {
        if let Some(mark) = ["?=", "?!", "?<=", "?<!"].into_iter().find(|mark| self.accept(mark)) {
            let look =
                Look { is_behind: mark.contains('<'), is_negated: mark.contains('!'), is_clipped: false };
            return Ok(Some(GroupKind::Look(look)));
        }
        if self.accept("?>") {
            return Ok(Some(GroupKind::Atomic));
        }
        if let Some(opening) = ["?<", "?P<", "?'"].into_iter().find(|opening| self.accept(opening)) {
            let start = self.position;
            let name = self.take_until(if opening == "?'" { "'" } else { ">" });
            self.names.push(start..start + name.len());
        } else if self.accept("?") {
            return self.flag_group();
        } else {
            self.names.push(0..0);
        }
        Ok(Some(GroupKind::Capture(self.names.len())))
    }

    /// The rest of `(?i-x)` or `(?i-x:`.
    fn flag_group(&mut self) -> Step<Option<GroupKind>> {
        let mut is_on = true;
        loop {
            let flag = match self.next() {
                Some('i') => flags::CASELESS,
                Some('m') => flags::MULTILINE,
                Some('s') => flags::DOT_ALL,
                Some('x') => flags::EXTENDED,
                Some('-') => {
                    is_on = false;
                    continue;
                }
                Some(')') => return Ok(None),
                Some(':') => return Ok(Some(GroupKind::Plain)),
                _ => return Err(Refusal::Unsupported),
            };
            self.flags = if is_on { self.flags | flag } else { self.flags & !flag };
        }
    }

    fn close_group(&mut self) -> Step {
        let Some(opening) = self.openings.pop() else { return self.invalid(Mistake::UnopenedGroup, 1) };
        self.flags = opening.flags;
        let body = mem::replace(&mut self.branches, opening.outside).finish();
        let node = match opening.kind {
            // The branches of a look behind are told from those of a group in it.
            GroupKind::Plain if matches!(body, Node::Choice(_)) => Node::Sequence(vec![body]),
            GroupKind::Plain => body,
            GroupKind::Capture(group) => Node::Capture(group, Box::new(body)),
            GroupKind::Atomic => Node::Atomic(Box::new(body)),
            GroupKind::Look(look) => {
                let is_clipped = look.is_behind && body.has_branch_of_several_lengths();
                Node::Look(Box::new(body), Look { is_clipped, ..look })
            }
        };
        self.put(node, true);
        Ok(())
    }

    /// A back reference by a name or a number, up to `end`.
    fn reference(&mut self, end: &str) -> Step {
        let name = self.take_until(end);
        let named = self.names.iter().position(|range| &self.pattern[range.clone()] == name);
        self.put_reference(name.parse().ok().or(named.map(|index| index + 1)))
    }

    fn put_reference(&mut self, group: Option<usize>) -> Step {
        let group = group.filter(|&group| group > 0).ok_or(Refusal::Unsupported)?;
        self.last_referenced = self.last_referenced.max(group);
        let is_open = |opening: &Opening| matches!(opening.kind, GroupKind::Capture(open) if open == group);
        self.has_early_reference |= group > self.names.len() || self.openings.iter().any(is_open);
        self.put(Node::Reference(Reference { group, is_caseless: self.has(flags::CASELESS) }), true);
        Ok(())
    }

    /// The set of an escape such as `\d`, by its lower-case letter.
    fn set_of_escape(&self, letter: char) -> Step<Rc<CharSet>> {
        let inside = classes::of_escape(letter, self.has(flags::ASCII)).ok_or(Refusal::Unsupported)?;
        Ok(self.set_of(named_set(inside, false)?))
    }

    fn escape(&mut self) -> Step {
        let start = self.position;
        let is_in_look = self.openings.iter().any(|opening| matches!(opening.kind, GroupKind::Look(_)));
        match self.next() {
            Some('A') => self.put_anchor(Anchor::TextStart),
            Some('G') => self.put_anchor(Anchor::SearchStart),
            Some('z') => self.put_anchor(Anchor::TextEnd),
            Some('Z') => self.put_anchor(Anchor::LastLineEnd),
            Some(letter @ ('b' | 'B')) => {
                self.put(Node::Boundary(self.set_of_escape('w')?, letter == 'b'), false)
            }
            Some('K') if !is_in_look => self.put(Node::Keep, false),
            Some('N') => self.put_set(negated_if(true, span('\n', '\n'))),
            Some('R') => {
                let pair = Node::Sequence(vec![Node::Char('\r'), Node::Char('\n')]);
                let breaks = Node::Choice(vec![pair, Node::Set(self.set_of_escape('v')?)]);
                self.put(Node::Atomic(Box::new(breaks)), true);
            }
            Some('E') => {}
            Some('Q') => {
                for char in self.take_until(r"\E").chars() {
                    self.put_char(char);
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
                match self.escaped_item()? {
                    Item::Char(char) => self.put_char(char),
                    Item::Set(members) => self.put_set(members),
                }
            }
        }
        Ok(())
    }

    /// The rest of `\p{Name}` or `\pN`.
    fn property(&mut self, is_negated: bool) -> Step<Item> {
        let start = self.position;
        let name =
            if self.next() == Some('{') { self.take_until("}") } else { &self.pattern[start..self.position] };
        let is_negated = is_negated != name.starts_with('^');
        let name = match name.trim_start_matches('^') {
            "Lu" | "Ll" | "Lt" if self.has(flags::CASELESS) => "LC",
            "L&" => "LC",
            name => name,
        };
        named_set(&format!(r"\p{{{name}}}"), is_negated).map(Item::Set)
    }

    /// What follows a backslash, as it reads between brackets.
    fn escaped_item(&mut self) -> Step<Item> {
        let Some(letter) = self.next() else { return self.invalid(Mistake::LastBackslash, 0) };
        if let Some(set) = classes::of_escape(letter.to_ascii_lowercase(), self.has(flags::ASCII)) {
            return named_set(set, letter.is_uppercase()).map(Item::Set);
        }
        Ok(Item::Char(match letter {
            'p' | 'P' => return self.property(letter == 'P'),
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
        let is_negated = self.accept("^");
        // A bracket that comes first is a member.
        let mut members = self.class_part()?;
        while !self.accept("]") {
            members.union(&self.class_part()?);
        }
        self.put_set(negated_if(is_negated, members));
        Ok(())
    }

    /// An item between brackets, or a range of two.
    fn class_part(&mut self) -> Step<ClassUnicode> {
        let item = self.class_item()?;
        let is_range = !self.rest().starts_with("-]") && self.accept("-");
        match (item, is_range.then(|| self.class_item()).transpose()?) {
            (Item::Set(members), None) => Ok(members),
            (Item::Char(char), None) => Ok(self.cased(char, char)),
            (Item::Char(low), Some(Item::Char(high))) if low <= high => Ok(self.cased(low, high)),
            (Item::Char(_), Some(Item::Char(_))) => self.invalid(Mistake::RangeOutOfOrder, 1),
            _ => Err(Refusal::Unsupported),
        }
    }

    fn class_item(&mut self) -> Step<Item> {
        if self.rest().contains(":]") && self.accept("[:") {
            let is_negated = self.accept("^");
            let name = match self.take_until(":]") {
                "upper" | "lower" if self.has(flags::CASELESS) && self.has(flags::ASCII) => "alpha",
                name => name,
            };
            let set = classes::of_posix_name(name).ok_or(Refusal::Unsupported)?;
            let ascii = format!("[:{name}:]");
            return named_set(if self.has(flags::ASCII) { &ascii } else { set }, is_negated).map(Item::Set);
        }
        match self.next() {
            None => self.invalid(Mistake::UnclosedClass, 0),
            Some('\\') => self.escaped_item(),
            Some(char) => Ok(Item::Char(char)),
        }
    }
}
