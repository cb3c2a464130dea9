//! Work on Julia's strings that is here so that no program has to compile it: widths, escapes and integers.
//! A text is UTF-8 in which any bytes may be invalid, and a character is a stretch of its bytes.

use crate::unicode;

const SPACE_SEPARATOR: usize = 23;

/// A character takes as many of the continuation bytes that its first byte announces as are there.
fn first_char(text: &[u8]) -> Option<&[u8]> {
    let announced = match text.first()?.leading_ones() {
        count @ 2..=4 => count as usize,
        _ => 1,
    };
    let following = text[1..].iter().take(announced - 1).take_while(|&&byte| byte & 0xC0 == 0x80);
    Some(&text[..1 + following.count()])
}

fn chars(mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
    core::iter::from_fn(move || {
        let char = first_char(text)?;
        text = &text[char.len()..];
        Some(char)
    })
}

/// The number that a character's bytes spell, even if they are more than it needs.
fn spelt_code(char: &[u8]) -> Option<usize> {
    match *char {
        [byte] => byte.is_ascii().then_some(byte.into()),
        [lead, ref rest @ ..] if lead.leading_ones() as usize == char.len() => {
            let top = usize::from(lead) & (0x7F >> char.len());
            rest.iter().try_fold(top, |code, &byte| {
                (byte & 0xC0 == 0x80).then_some(code << 6 | usize::from(byte & 0x3F))
            })
        }
        _ => None,
    }
}

fn code_of(char: &[u8]) -> Option<usize> {
    spelt_code(char).filter(|&code| code >= [0, 0x80, 0x800, 0x1_0000][char.len() - 1])
}

/// The number that a Char spells, or -1. Its bytes fill it from the top.
pub fn decode(bits: u32) -> i64 {
    let count = 4 - (bits | 1 << 24).trailing_zeros() as usize / 8;
    spelt_code(&bits.to_be_bytes()[..count]).map_or(-1, |code| code as i64)
}

/// The columns that a text takes in a terminal.
pub fn width(text: &[u8]) -> usize {
    let char_width = |char: &[u8]| match *char {
        [byte] if byte.is_ascii() => usize::from(!byte.is_ascii_control()),
        _ => code_of(char).map_or(1, unicode::width),
    };
    chars(text).map(char_width).sum()
}

/// Which characters [`escape`] treats otherwise than by whether they are printable.
pub struct Escapes<'a> {
    /// These get a backslash.
    pub marked: &'a [u8],
    /// These stay as they are.
    pub kept: &'a [u8],
    pub only_ascii: bool,
    /// `\u` always has four digits, and `\U` eight.
    pub full_hex: bool,
}

struct Cursor<'a> {
    out: &'a mut [u8],
    length: usize,
}

impl Cursor<'_> {
    fn put(&mut self, bytes: &[u8]) {
        self.out[self.length..][..bytes.len()].copy_from_slice(bytes);
        self.length += bytes.len();
    }

    fn put_hex(&mut self, letter: u8, code: usize, least_digits: u32) {
        self.put(&[b'\\', letter]);
        let digits = (usize::BITS - code.leading_zeros()).div_ceil(4).max(least_digits);
        for place in (0..digits).rev() {
            self.put(&[b"0123456789abcdef"[code >> (4 * place) & 15]]);
        }
    }
}

/// Writes a text as source code has it, into four times its length, and gives the new length.
pub fn escape(text: &[u8], escapes: &Escapes, out: &mut [u8]) -> usize {
    let mut cursor = Cursor { out, length: 0 };
    let mut end = 0;
    for char in chars(text) {
        end += char.len();
        // An escape must be long enough that the next character cannot be read as part of it.
        let next = text.get(end).copied().unwrap_or(b' ');
        let is_long = escapes.full_hex || next.is_ascii_hexdigit();
        match code_of(char) {
            _ if chars(escapes.marked).any(|marked| marked == char) => {
                cursor.put(b"\\");
                cursor.put(char);
            }
            _ if chars(escapes.kept).any(|kept| kept == char) => cursor.put(char),
            Some(0x5C) => cursor.put(b"\\\\"),
            Some(0x20..=0x7E) => cursor.put(char),
            Some(0x1B) => cursor.put(b"\\e"),
            Some(0) if !matches!(next, b'0'..=b'7') => cursor.put(b"\\0"),
            Some(code @ 7..=13) => cursor.put(&[b'\\', b"abtnvfr"[code - 7]]),
            None | Some(..=0x7F) => {
                for &byte in char {
                    cursor.put_hex(b'x', byte.into(), 2);
                }
            }
            Some(code) if !escapes.only_ascii && (1..=SPACE_SEPARATOR).contains(&unicode::category(code)) => {
                cursor.put(char)
            }
            Some(code @ ..=0xFFFF) => cursor.put_hex(b'u', code, if is_long { 4 } else { 2 }),
            Some(code) => cursor.put_hex(b'U', code, if is_long { 8 } else { 4 }),
        }
    }
    cursor.length
}

/// Why a text is not an integer. The library words these by their numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NotInteger {
    Empty = 1,
    OnlyPrefix,
    BadDigit,
    TextAfterSpace,
    TooLarge,
}

/// Reads one integer. After a failure its fields say where it stopped, and in which base.
struct IntegerReader<'a> {
    rest: &'a [u8],
    base: u8,
}

impl IntegerReader<'_> {
    /// Says whether there was any.
    fn skip_space(&mut self) -> bool {
        let is_space = |char: &&[u8]| match **char {
            [byte] => matches!(byte, b' ' | b'\t'..=b'\r'),
            _ => code_of(char).is_some_and(|code| code == 0x85 || unicode::category(code) == SPACE_SEPARATOR),
        };
        let before = self.rest.len();
        while let Some(space) = first_char(self.rest).filter(is_space) {
            self.rest = &self.rest[space.len()..];
        }
        self.rest.len() < before
    }

    /// Past base 36, the small letters follow the capitals.
    fn digit(&mut self) -> Option<u8> {
        let (&byte, rest) = self.rest.split_first()?;
        let value = match byte {
            b'0'..=b'9' => byte - b'0',
            b'A'..=b'Z' => byte - b'A' + 10,
            b'a'..=b'z' => byte - b'a' + if self.base <= 36 { 10 } else { 36 },
            _ => return None,
        };
        (value < self.base).then(|| {
            self.rest = rest;
            value
        })
    }

    fn choose_base(&mut self) -> Result<(), NotInteger> {
        (self.base, self.rest) = match self.rest {
            [b'0', b'b', rest @ ..] => (2, rest),
            [b'0', b'o', rest @ ..] => (8, rest),
            [b'0', b'x', rest @ ..] => (16, rest),
            rest => (10, rest),
        };
        if self.rest.is_empty() { Err(NotInteger::OnlyPrefix) } else { Ok(()) }
    }

    fn magnitude(&mut self, limit: u128) -> Result<u128, NotInteger> {
        let mut magnitude = u128::from(self.digit().ok_or(NotInteger::BadDigit)?);
        while let Some(digit) = self.digit() {
            let shifted = magnitude.checked_mul(self.base.into());
            let sum = shifted.and_then(|shifted| shifted.checked_add(digit.into()));
            magnitude = sum.filter(|&sum| sum <= limit).ok_or(NotInteger::TooLarge)?;
        }
        Ok(magnitude)
    }

    fn read(&mut self, bits: u32) -> Result<u128, NotInteger> {
        self.skip_space();
        let mut is_negative = false;
        if let ([sign @ (b'+' | b'-'), rest @ ..], 1) = (self.rest, bits % 2) {
            is_negative = *sign == b'-';
            self.rest = rest;
            self.skip_space();
        }
        if self.rest.is_empty() {
            return Err(NotInteger::Empty);
        }
        if self.base == 0 {
            self.choose_base()?;
        }
        let magnitude = self.magnitude((u128::MAX >> (128 - bits)) + u128::from(is_negative))?;
        let had_space = self.skip_space();
        if !self.rest.is_empty() {
            return Err(if had_space { NotInteger::TextAfterSpace } else { NotInteger::BadDigit });
        }
        Ok(if is_negative { magnitude.wrapping_neg() } else { magnitude })
    }
}

/// Reads an integer of a type whose largest value has so many `bits`, an odd number if it is signed.
/// In base 0 a prefix chooses the base. Gives 0 with the low and high words in `out`, or else the
/// number of a [`NotInteger`] with its position and the base.
pub fn parse_integer(text: &[u8], base: u8, bits: u32, out: &mut [u64]) -> usize {
    let mut reader = IntegerReader { rest: text, base };
    let (status, words) = match reader.read(bits) {
        Ok(value) => (0, [value as u64, (value >> 64) as u64]),
        Err(reason) => (reason as usize, [(text.len() - reader.rest.len()) as u64, reader.base.into()]),
    };
    out[..2].copy_from_slice(&words);
    status
}
