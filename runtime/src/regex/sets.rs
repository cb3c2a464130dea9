//! Sets of characters and of bytes, made so that one look at a table answers for ASCII.
//!
//! Bytes that are not valid UTF-8 belong to no set of characters.

use regex_syntax::hir::{ClassUnicode, ClassUnicodeRange};

#[derive(Clone, Copy, Default)]
pub struct ByteSet([u64; 4]);

impl ByteSet {
    pub const ALL: ByteSet = ByteSet([u64::MAX; 4]);
    /// The bytes of a character after its first.
    pub const CONTINUATIONS: ByteSet = ByteSet([0, 0, u64::MAX, 0]);

    pub fn of(byte: u8) -> ByteSet {
        let mut set = ByteSet::default();
        set.insert(byte);
        set
    }

    /// The union, if every set is known.
    pub fn union(sets: impl IntoIterator<Item = Option<ByteSet>>) -> Option<ByteSet> {
        let mut all = ByteSet::default();
        for set in sets {
            all.add(&set?);
        }
        Some(all)
    }

    #[inline]
    pub fn contains(&self, byte: u8) -> bool {
        self.0[usize::from(byte / 64)] >> (byte % 64) & 1 != 0
    }

    pub fn insert(&mut self, byte: u8) {
        self.0[usize::from(byte / 64)] |= 1 << (byte % 64);
    }

    pub fn add(&mut self, other: &ByteSet) {
        for (word, added) in self.0.iter_mut().zip(other.0) {
            *word |= added;
        }
    }

    pub fn is_disjoint(&self, other: &ByteSet) -> bool {
        self.0.iter().zip(other.0).all(|(a, b)| a & b == 0)
    }
}

/// What a character's first byte says about its being in a set.
#[derive(Clone, Copy, PartialEq)]
enum Verdict {
    Outside,
    Inside,
    Decode,
}

pub struct CharSet {
    verdicts: [Verdict; 256],
    members: ClassUnicode,
    /// The bytes with which members start.
    pub first_bytes: ByteSet,
    /// Whether some member has several bytes.
    pub is_wide: bool,
}

impl CharSet {
    /// With `is_bytes`, the text is not UTF-8, and each byte is a character.
    pub fn new(members: ClassUnicode, is_bytes: bool) -> CharSet {
        let last_narrow = if is_bytes { '\u{FF}' } else { '\x7F' };
        let first_byte = |char: char| char.encode_utf8(&mut [0; 4]).as_bytes()[0];
        let mut verdicts = [Verdict::Outside; 256];
        let mut first_bytes = ByteSet::default();
        let mut is_wide = false;
        for range in members.iter() {
            for char in range.start()..=range.end().min(last_narrow) {
                verdicts[char as usize] = Verdict::Inside;
                first_bytes.insert(char as u8);
            }
            if !is_bytes && range.end() > last_narrow {
                is_wide = true;
                for byte in first_byte(range.start().max('\u{80}'))..=first_byte(range.end()) {
                    verdicts[usize::from(byte)] = Verdict::Decode;
                    first_bytes.insert(byte);
                }
            }
        }
        CharSet { verdicts, members, first_bytes, is_wide }
    }

    pub fn contains(&self, char: char) -> bool {
        contains(&self.members, char)
    }

    pub fn is_subset(&self, other: &CharSet) -> bool {
        let mut outside = self.members.clone();
        outside.difference(&other.members);
        outside.ranges().is_empty()
    }

    /// The bytes with which a character outside the set may end.
    pub fn bytes_that_end_others(&self) -> ByteSet {
        let [low, high, ..] = self.first_bytes.0;
        ByteSet([!low, !high, u64::MAX, u64::MAX])
    }

    /// The position after the member that starts at `position`, if one does.
    #[inline(always)]
    pub fn step(&self, text: &[u8], position: usize) -> Option<usize> {
        match self.verdicts[usize::from(*text.get(position)?)] {
            Verdict::Inside => Some(position + 1),
            Verdict::Outside => None,
            Verdict::Decode => self.step_wide(text, position),
        }
    }

    #[inline(never)]
    fn step_wide(&self, text: &[u8], position: usize) -> Option<usize> {
        let char = char_at(text, position)?;
        self.contains(char).then(|| position + char.len_utf8())
    }

    /// The position after as many members as follow `position`, up to `most` of them.
    #[inline(always)]
    pub fn skip(&self, text: &[u8], mut position: usize, most: usize) -> usize {
        let mut limit = position.saturating_add(most);
        loop {
            let allowed = &text[..limit.min(text.len())];
            while allowed
                .get(position)
                .is_some_and(|&byte| self.verdicts[usize::from(byte)] == Verdict::Inside)
            {
                position += 1;
            }
            if position == limit {
                return position;
            }
            let Some(next) = self.step(text, position) else { return position };
            limit = limit.saturating_add(next - position - 1);
            position = next;
        }
    }

    /// Whether a member ends at `position`.
    #[inline(always)]
    pub fn ends_at(&self, text: &[u8], position: usize) -> bool {
        match text.get(position.wrapping_sub(1)) {
            Some(&byte) if self.is_wide && !byte.is_ascii() => {
                self.step_wide(text, char_before(text, position, false)) == Some(position)
            }
            Some(&byte) => self.verdicts[usize::from(byte)] == Verdict::Inside,
            None => false,
        }
    }
}

pub fn is_continuation(byte: u8) -> bool {
    byte & 0xC0 == 0x80
}

/// The valid character that starts at `position`.
pub fn char_at(text: &[u8], position: usize) -> Option<char> {
    let size = text.get(position)?.leading_ones().max(1) as usize;
    str::from_utf8(text.get(position..position + size)?).ok()?.chars().next()
}

/// Where the character that ends at `position` starts. The position is not 0.
#[inline]
pub fn char_before(text: &[u8], position: usize, is_bytes: bool) -> usize {
    let mut start = position - 1;
    while !is_bytes && is_continuation(text[start]) && start > 0 && position - start < 4 {
        start -= 1;
    }
    start
}

pub fn span(first: char, last: char) -> ClassUnicode {
    ClassUnicode::new([ClassUnicodeRange::new(first, last)])
}

pub fn contains(members: &ClassUnicode, char: char) -> bool {
    let ranges = members.ranges();
    ranges.get(ranges.partition_point(|range| range.end() < char)).is_some_and(|range| range.start() <= char)
}

/// The characters and their other cases. Among bytes, only ASCII has cases.
pub fn in_any_case(mut members: ClassUnicode, is_bytes: bool) -> ClassUnicode {
    let cased = span('\0', if is_bytes { '\x7F' } else { char::MAX });
    let mut others = members.clone();
    others.intersect(&cased);
    others.case_fold_simple();
    others.intersect(&cased);
    members.union(&others);
    members
}
