//! Skips to the first place where one of the texts occurs that every match starts with. Without the standard library the
//! engine has no vector search of its own, and reads a byte at a time.

use alloc::vec::Vec;
use core::arch::x86_64::*;

use regex_syntax::ParserBuilder;
use regex_syntax::hir::literal::Extractor;

use crate::state::STATE;

/// How many bytes of a prefix the vectors test.
const DEPTH: usize = 3;
const LANES: usize = 32;
/// A prefix of one byte is found at once if it is one of many, and more would take long to compare.
const MOST_BYTES: usize = 3;
const MOST_PREFIXES: usize = 64;

/// The bit for each high half of a byte. All that is not ASCII shares one with the rare controls 0x10 to 0x1F.
const HIGH_HALVES: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 2, 2, 2, 2, 2, 2, 2, 2];

pub struct Prefixes {
    texts: Vec<Vec<u8>>,
    /// For each offset and low half of a byte, the bits of the high halves that go with it in some prefix.
    halves: [[u8; 16]; DEPTH],
}

impl Prefixes {
    /// There are none for a pattern that needs backtracking, is anchored, or can start in many ways.
    pub fn of(source: &str, is_caseless: bool) -> Option<Prefixes> {
        let tree = ParserBuilder::new().case_insensitive(is_caseless).build().parse(source).ok()?;
        if tree.properties().look_set_prefix_any().contains_anchor_haystack() {
            return None;
        }
        let found = Extractor::new().limit_total(MOST_PREFIXES).extract(&tree);
        let texts: Vec<Vec<u8>> = found.literals()?.iter().map(|literal| literal.as_bytes().into()).collect();
        let shortest = found.min_literal_len()?;
        if shortest == 0 || (shortest == 1 && texts.len() > MOST_BYTES) {
            return None;
        }
        let mut halves = [[0; 16]; DEPTH];
        for text in &texts {
            for (offset, lows) in halves.iter_mut().enumerate() {
                match text.get(offset) {
                    Some(&byte) => lows[usize::from(byte % 16)] |= HIGH_HALVES[usize::from(byte / 16)],
                    None => *lows = [u8::MAX; 16],
                }
            }
        }
        Some(Prefixes { texts, halves })
    }

    /// A place from `from` on before which no match starts, or `None` if there is no match.
    pub fn skip(&self, text: &[u8], from: usize) -> Option<usize> {
        if STATE.has_v3.get() == 0 {
            return Some(from);
        }
        // SAFETY: x86-64-v3 includes AVX2.
        unsafe { self.find(text, from) }
    }

    #[target_feature(enable = "avx2")]
    fn find(&self, text: &[u8], mut position: usize) -> Option<usize> {
        while position < text.len() {
            let rest = &text[position..];
            let mut lanes = if let Some(windows) = rest.first_chunk() {
                self.likely_lanes(windows)
            } else {
                let mut padded = [0; _];
                padded[..rest.len()].copy_from_slice(rest);
                self.likely_lanes(&padded)
            };
            while lanes != 0 {
                let start = position + lanes.trailing_zeros() as usize;
                let rest = text.get(start..)?;
                if self.texts.iter().any(|prefix| rest.first() == prefix.first() && rest.starts_with(prefix))
                {
                    return Some(start);
                }
                lanes &= lanes - 1;
            }
            position += LANES;
        }
        None
    }

    /// A bit for each of the first places at which a prefix may start. It looks up both halves of every byte.
    #[target_feature(enable = "avx2")]
    #[inline]
    fn likely_lanes(&self, windows: &[u8; LANES + DEPTH - 1]) -> u32 {
        // SAFETY: each array is as long as the load.
        let table =
            |bytes: &[u8; 16]| _mm256_broadcastsi128_si256(unsafe { _mm_loadu_si128(bytes.as_ptr().cast()) });
        let half = |bytes| _mm256_and_si256(bytes, _mm256_set1_epi8(15));
        let misfits = |offset: usize| {
            // SAFETY: there is a whole vector from each offset.
            let bytes = unsafe { _mm256_loadu_si256(windows[offset..].as_ptr().cast()) };
            let low = _mm256_shuffle_epi8(table(&self.halves[offset]), half(bytes));
            let high = _mm256_shuffle_epi8(table(&HIGH_HALVES), half(_mm256_srli_epi16(bytes, 4)));
            _mm256_cmpeq_epi8(_mm256_and_si256(low, high), _mm256_setzero_si256())
        };
        !_mm256_movemask_epi8(_mm256_or_si256(_mm256_or_si256(misfits(0), misfits(1)), misfits(2))) as u32
    }
}
