//! Where a match could start, so that the machine is tried in few places. Each test may pass a place
//! wrongly, but never misses one.

use alloc::vec;
use core::arch::x86_64::*;

use super::parse::Parsed;
use super::program::Instruction;
use super::sets::ByteSet;
use super::tree::{Manner, UNBOUNDED};
use crate::state::STATE;

/// How many of a match's first bytes are tested.
const DEPTH: usize = 3;
/// Those and the byte before them.
const WINDOW: usize = DEPTH + 1;
const LANES: usize = 32;
/// Fewer places than this are tested one by one.
const FEWEST_LANES: usize = 6;

pub struct Starts {
    /// Bit `k` of a byte's entry says that the byte can be at offset `k` of the window.
    offsets: [u8; 256],
    /// The same for vectors. For each offset and low half of a byte, the bits of the high halves that can go with it.
    halves: [[u8; 16]; WINDOW],
    /// How many bytes every match has, up to `DEPTH`.
    sure: usize,
    pub is_anchored: bool,
    pub needed_byte: Option<u8>,
    /// The place of a run with which the pattern starts. If a match fails, so does any from inside that run.
    pub leading_run: Option<usize>,
}

impl Starts {
    pub fn new(parsed: &Parsed, code: &[Instruction]) -> Starts {
        let (mut sets, sure) = first_bytes::<DEPTH>(code, 0, 8 * code.len() + 64);
        sets[sure..].fill(ByteSet::ALL);
        let before = parsed.tree.bytes_before().unwrap_or(ByteSet::ALL);
        let mut offsets = [0; 256];
        let mut halves = [[0; 16]; WINDOW];
        for (offset, set) in [before].iter().chain(&sets).enumerate() {
            for byte in (0..=u8::MAX).filter(|&byte| set.contains(byte)) {
                offsets[usize::from(byte)] |= 1 << offset;
                halves[offset][usize::from(byte % 16)] |= HIGH_HALVES[usize::from(byte / 16)];
            }
        }
        let leading_run = code.iter().position(|instruction| !matches!(instruction, Instruction::Overwrite(_))).filter(|&place| {
            matches!(&code[place], Instruction::Run { times, .. } if times.most == UNBOUNDED && times.manner != Manner::Lazy)
        });
        Starts {
            offsets,
            sure,
            halves,
            is_anchored: parsed.tree.is_anchored(),
            needed_byte: parsed.tree.needed_byte(),
            leading_run: leading_run.filter(|_| parsed.last_referenced == 0),
        }
    }

    /// The first likely place from `position` on.
    #[inline(always)]
    pub fn next(&self, text: &[u8], mut position: usize) -> Option<usize> {
        while position + self.sure <= text.len() {
            if self.is_likely(text, position) {
                return Some(position);
            }
            position += 1;
            if position + FEWEST_LANES <= text.len() && STATE.has_v3.get() != 0 {
                // SAFETY: the processor has AVX2.
                position = unsafe { self.skip_unlikely(text, position) };
            }
        }
        None
    }

    #[inline(always)]
    pub fn is_likely(&self, text: &[u8], position: usize) -> bool {
        let fits = |offset: usize, byte: u8| self.offsets[usize::from(byte)] >> offset;
        if let Some(&[a, b, c, d]) = text.get(position.wrapping_sub(1)..position + DEPTH) {
            return fits(0, a) & fits(1, b) & fits(2, c) & fits(3, d) & 1 != 0;
        }
        text.get(position).is_none_or(|&byte| fits(1, byte) & 1 != 0)
    }

    /// Passes over the unlikely places from `position`, which is not 0, a vector at a time.
    #[target_feature(enable = "avx2")]
    fn skip_unlikely(&self, text: &[u8], mut position: usize) -> usize {
        while let Some(windows) = text[position - 1..].first_chunk() {
            let skipped = self.first_likely_lane(windows);
            if skipped < LANES {
                return position + skipped;
            }
            position += LANES;
        }
        let rest = &text[position - 1..];
        let mut padded = [0; _];
        padded[..rest.len()].copy_from_slice(rest);
        position + self.first_likely_lane(&padded)
    }

    /// Tests the window that starts at each of the first bytes, by looking up both halves of every byte.
    #[target_feature(enable = "avx2")]
    #[inline]
    fn first_likely_lane(&self, windows: &[u8; LANES + WINDOW - 1]) -> usize {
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
        let mut marks =
            _mm256_movemask_epi8(_mm256_or_si256(_mm256_or_si256(misfits(1), misfits(2)), misfits(3)));
        if marks != -1 {
            marks |= _mm256_movemask_epi8(misfits(0));
        }
        marks.trailing_ones() as usize
    }
}

/// The bit for each high half of a byte. All that is not ASCII shares one with the rare controls 0x10 to 0x1F.
const HIGH_HALVES: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 2, 2, 2, 2, 2, 2, 2, 2];

/// The bytes at which the code from `place` on could match.
pub fn guard(code: &[Instruction], place: usize) -> ByteSet {
    match first_bytes(code, place, 64) {
        ([bytes], 1) => bytes,
        _ => ByteSet::ALL,
    }
}

/// For each of the first offsets, the bytes that the code from `place` on can match there; and for how many
/// offsets that is known. It follows every path, and gives up after `fuel` instructions.
fn first_bytes<const N: usize>(code: &[Instruction], place: usize, fuel: usize) -> ([ByteSet; N], usize) {
    let mut sets = [ByteSet::default(); N];
    let mut sure = N;
    // A place, an offset, and how many times the run at that place has matched.
    let mut paths = vec![(place, 0, 0)];
    let mut steps = 0..fuel;
    while let Some((place, offset, count)) = paths.pop() {
        if offset >= sure {
            continue;
        }
        if steps.next().is_none() {
            sure = offset;
            continue;
        }
        let mut go_to = |place| paths.push((place, offset, 0));
        let (set, after) = match &code[place] {
            Instruction::Set(set) => (set, (place + 1, 0)),
            Instruction::Run { set, times, .. } => {
                if count >= times.least {
                    go_to(place + 1);
                }
                if count == times.most {
                    continue;
                }
                (set, (place, count + 1))
            }
            Instruction::Byte(byte) => {
                sets[offset].insert(*byte);
                paths.push((place + 1, offset + 1, 0));
                continue;
            }
            Instruction::Reference(_) | Instruction::Accept => {
                sure = offset;
                continue;
            }
            other => {
                successors(other, place).into_iter().flatten().for_each(go_to);
                continue;
            }
        };
        sets[offset].add(&set.first_bytes);
        paths.push((after.0, offset + 1, after.1));
        for later in (offset + 1..N).filter(|_| set.is_wide) {
            sets[later].add(&ByteSet::CONTINUATIONS);
            paths.push((after.0, later + 1, after.1));
        }
    }
    (sets, sure)
}

/// Where an instruction that matches no text can lead.
fn successors(instruction: &Instruction, place: usize) -> [Option<usize>; 2] {
    match *instruction {
        Instruction::Fork { other, .. } | Instruction::LeaveIfEmpty { exit: other, .. } => {
            [Some(other), Some(place + 1)]
        }
        Instruction::Jump(target) | Instruction::Look { exit: target, .. } => [Some(target), None],
        _ => [Some(place + 1), None],
    }
}
