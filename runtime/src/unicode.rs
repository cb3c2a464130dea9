//! The properties of characters and texts, as Julia reports them. A code is any number.

use alloc::string::String;
use core::sync::atomic::{AtomicU8, Ordering};

use unicode_normalization::UnicodeNormalization;
use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthChar;

const SURROGATE: usize = 28;

pub fn char_of(code: usize) -> Option<char> {
    char::from_u32(code.try_into().ok()?)
}

/// Julia's number for the general category: 0 if unassigned, and then in the standard's order.
pub fn category(code: usize) -> usize {
    /// One more than each category that has been searched for, in the basic plane.
    static KNOWN: [AtomicU8; 1 << 16] = [const { AtomicU8::new(0) }; _];
    let Some(known) = KNOWN.get(code) else { return search_category(code) };
    if known.load(Ordering::Relaxed) == 0 {
        known.store(search_category(code) as u8 + 1, Ordering::Relaxed);
    }
    usize::from(known.load(Ordering::Relaxed)) - 1
}

#[inline(never)]
fn search_category(code: usize) -> usize {
    match char_of(code).map(|char| char.general_category()) {
        None if code <= 0xDFFF => SURROGATE,
        None | Some(GeneralCategory::Unassigned) => 0,
        Some(category) => category as usize + 1,
    }
}

/// The columns that a character takes in a terminal.
pub fn width(code: usize) -> usize {
    use GeneralCategory::*;
    let Some(char) = char_of(code) else { return usize::from(code > 0xDFFF) };
    match char.general_category() {
        // Julia and the library differ on these few.
        _ if matches!(code, 0x302E | 0x302F | 0x3164 | 0x16FF0 | 0x16FF1) => 2,
        _ if matches!(code, 0xAD | 0x17A4 | 0x17D8) => 1,
        Unassigned => 1,
        NonspacingMark | SpacingMark | EnclosingMark | LineSeparator | ParagraphSeparator | Control
        | Format => 0,
        _ => char.width().unwrap_or(1).clamp(1, 2),
    }
}

/// The one character that a mapping gives, if it gives no more.
fn only(mut mapped: impl ExactSizeIterator<Item = char>) -> Option<usize> {
    if mapped.len() == 1 { mapped.next().map(|char| char as usize) } else { None }
}

pub fn upper(code: usize) -> usize {
    // Rust maps these to several characters, where Julia has one.
    match code {
        0xDF => 0x1E9E,
        0x1F80..=0x1FAF => code | 8,
        0x1FB3 | 0x1FC3 | 0x1FF3 => code + 9,
        _ => char_of(code).and_then(|char| only(char.to_uppercase())).unwrap_or(code),
    }
}

pub fn lower(code: usize) -> usize {
    char_of(code).and_then(|char| char.to_lowercase().next()).map_or(code, |char| char as usize)
}

pub fn title(code: usize) -> usize {
    // Digraphs have a form of their own, between the other two. Georgian has no title case.
    match code {
        0x1C4..=0x1CC => code - (code - 0x1C4) % 3 + 1,
        0x1F1..=0x1F3 => 0x1F2,
        0x10D0..=0x10FF => code,
        _ => upper(code),
    }
}

/// Sets the mark of each byte that starts a grapheme. Each malformed sequence is one.
pub fn mark_graphemes(text: &[u8], marks: &mut [u8]) {
    let mut start = 0;
    for chunk in text.utf8_chunks() {
        for (offset, _) in chunk.valid().grapheme_indices(true) {
            marks[start + offset] = 1;
        }
        start += chunk.valid().len();
        if !chunk.invalid().is_empty() {
            marks[start] = 1;
        }
        start += chunk.invalid().len();
    }
}

/// The text in NFC, NFD, NFKC or NFKD, for 0 to 3, if it is valid.
pub fn normalize(form: usize, text: &[u8]) -> Option<String> {
    let text = str::from_utf8(text).ok()?;
    Some(match form {
        0 => text.nfc().collect(),
        1 => text.nfd().collect(),
        2 => text.nfkc().collect(),
        _ => text.nfkd().collect(),
    })
}
