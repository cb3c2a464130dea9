//! Runs a program on a text. Like PCRE it takes the first choice, and backtracks to the next when that fails.

use alloc::vec::Vec;
use core::ops::RangeInclusive;

use super::program::{Instruction, Program};
use super::sets::{self, ByteSet, char_at, char_before, is_continuation};
use super::tree::{Anchor, Look, Manner, Reference};
use crate::search::find_byte;

/// What a slot holds before its group has matched. The library reads it as -1.
const UNSET: usize = usize::MAX;
/// A match from one place gives up past either of these, long after PCRE would.
const MOST_BACKTRACKS: usize = 1 << 28;
const MOST_FRAMES: usize = 1 << 25;

/// Where a search may match.
mod mode {
    pub const ANYWHERE: usize = 0;
    pub const AT_START: usize = 1;
    pub const NOT_EMPTY_AT_START: usize = 2;
    pub const AT_END: usize = 3;
}

/// A match took too much backtracking.
pub struct Exhausted;

/// Where a match ends, if there is one.
type Outcome = Result<Option<usize>, Exhausted>;

/// What to do when a match fails.
#[derive(Clone, Copy)]
enum Frame {
    Retry {
        place: u32,
        position: usize,
    },
    /// Gives back characters of the greedy run at `place`, as far as `floor`.
    Shorten {
        place: u32,
        position: usize,
        floor: usize,
    },
    /// Takes more characters for the lazy run at `place`, which may have so many more.
    Lengthen {
        place: u32,
        position: usize,
        left: usize,
    },
    Restore {
        slot: u32,
        position: usize,
    },
}

/// The memory that one search leaves to the next.
pub struct Scratch {
    pub slots: Vec<usize>,
    frames: Vec<Frame>,
}

impl Scratch {
    pub const fn new() -> Scratch {
        Scratch { slots: Vec::new(), frames: Vec::new() }
    }
}

pub struct Machine<'a> {
    program: &'a Program,
    text: &'a [u8],
    from: usize,
    mode: usize,
    scratch: &'a mut Scratch,
    backtracks: usize,
    visits: usize,
    /// A bit for each loop and position, once loops have been busy enough to pay for it.
    visited: Vec<u64>,
    /// Where the program's leading run last ended.
    run_end: usize,
}

impl<'a> Machine<'a> {
    #[inline]
    pub fn new(
        program: &'a Program,
        text: &'a [u8],
        from: usize,
        mode: usize,
        scratch: &'a mut Scratch,
    ) -> Machine<'a> {
        scratch.frames.clear();
        scratch.slots.clear();
        scratch.slots.extend((0..program.slots).map(|_| UNSET));
        Machine {
            program,
            text,
            from,
            mode,
            scratch,
            backtracks: 0,
            visits: 0,
            visited: Vec::new(),
            run_end: 0,
        }
    }

    /// Finds the first match, and leaves it in the slots.
    #[inline]
    pub fn search(&mut self) -> Result<bool, Exhausted> {
        let first_end = match self.mode {
            mode::NOT_EMPTY_AT_START => self.from + 1,
            mode::AT_END => self.text.len(),
            _ => self.from,
        };
        let ends = first_end..=self.text.len();
        let starts = &self.program.starts;
        if starts.is_anchored || matches!(self.mode, mode::AT_START | mode::NOT_EMPTY_AT_START) {
            return Ok(starts.is_likely(self.text, self.from) && self.try_at(self.from, &ends)?);
        }
        let mut position = self.from;
        // The needed byte is known to come at or after every position below this.
        let mut supplied = 0;
        while let Some(start) = starts.next(self.text, position) {
            if let Some(byte) = starts.needed_byte.filter(|_| start >= supplied) {
                supplied = start + find_byte(&self.text[start..], byte) + 1;
                if supplied > self.text.len() {
                    break;
                }
            }
            let is_inside_char = start > self.from
                && !self.program.is_bytes
                && self.text.get(start).copied().is_some_and(is_continuation);
            if !is_inside_char && self.try_at(start, &ends)? {
                return Ok(true);
            }
            position = start.max(self.run_end) + 1;
        }
        Ok(false)
    }

    #[inline(always)]
    fn try_at(&mut self, start: usize, ends: &RangeInclusive<usize>) -> Result<bool, Exhausted> {
        self.backtracks = 0;
        self.scratch.slots[0] = start;
        let Some(end) = self.run(0, start, ends)? else { return Ok(false) };
        self.scratch.slots[1] = end;
        Ok(true)
    }

    /// Runs from `place` to an `Accept` at one of `ends`. A failure leaves the frames and the slots as they were.
    #[inline(always)]
    fn run(&mut self, mut place: usize, mut position: usize, ends: &RangeInclusive<usize>) -> Outcome {
        let code = &self.program.code[..];
        let text = self.text;
        let base = self.scratch.frames.len();
        loop {
            let next = match &code[place] {
                Instruction::Byte(byte) => (text.get(position) == Some(byte)).then_some(position + 1),
                Instruction::Set(set) => set.step(text, position),
                Instruction::Run { .. } => self.start_run(place, position),
                Instruction::Fork { other, guard } => {
                    if !self.passes(guard, position) {
                        place = *other;
                        continue;
                    }
                    if self.scratch.frames.len() > MOST_FRAMES {
                        return Err(Exhausted);
                    }
                    self.scratch.frames.push(Frame::Retry { place: *other as u32, position });
                    Some(position)
                }
                Instruction::Jump(target) => {
                    place = *target;
                    continue;
                }
                Instruction::Save(slot) => {
                    self.save(*slot, position);
                    Some(position)
                }
                Instruction::Overwrite(slot) => {
                    self.scratch.slots[*slot] = position;
                    Some(position)
                }
                Instruction::Close { group, start } => {
                    self.save(2 * group, self.scratch.slots[*start]);
                    self.save(2 * group + 1, position);
                    Some(position)
                }
                Instruction::LeaveIfEmpty { slot, exit } => {
                    place = if self.scratch.slots[*slot] == position { *exit } else { place + 1 };
                    continue;
                }
                Instruction::Visit(number) => self.is_first_visit(*number, position).then_some(position),
                Instruction::Atomic { exit } => {
                    let end = self.run_once(place + 1, position, 0..=UNSET)?;
                    place = exit - 1;
                    end
                }
                Instruction::Look { look, lengths, exit } => {
                    self.text =
                        if look.is_clipped && self.mode == mode::ANYWHERE { &text[..position] } else { text };
                    let is_found = self.look(*look, *lengths, place + 1, position)?;
                    self.text = text;
                    place = exit - 1;
                    (is_found != look.is_negated).then_some(position)
                }
                Instruction::Anchor(anchor) => self.is_at(*anchor, position).then_some(position),
                Instruction::Boundary(set, is_wanted) => {
                    let is_boundary = set.ends_at(text, position) != set.step(text, position).is_some();
                    (is_boundary == *is_wanted).then_some(position)
                }
                Instruction::Reference(reference) => self.after_reference(*reference, position),
                Instruction::Accept if ends.contains(&position) => return Ok(Some(position)),
                Instruction::Accept => None,
            };
            (place, position) = match next {
                Some(next) => (place + 1, next),
                None if self.scratch.frames.len() == base => return Ok(None),
                None if self.backtracks > MOST_BACKTRACKS => return Err(Exhausted),
                None => match self.backtrack(base) {
                    Some(resumed) => resumed,
                    None => return Ok(None),
                },
            };
        }
    }

    /// The place and the position of the latest choice that is left above `base`.
    #[inline(always)]
    fn backtrack(&mut self, base: usize) -> Option<(usize, usize)> {
        self.backtracks += 1;
        while self.scratch.frames.len() > base {
            let (place, resumed) = match self.scratch.frames.pop()? {
                Frame::Retry { place, position } => return Some((place as usize, position)),
                Frame::Restore { slot, position } => {
                    self.scratch.slots[slot as usize] = position;
                    continue;
                }
                Frame::Shorten { place, position, floor } => {
                    let shorter = char_before(self.text, position, self.program.is_bytes);
                    (place, self.shorten(place as usize, shorter, floor))
                }
                Frame::Lengthen { place, position, left } => {
                    (place, self.lengthen(place as usize, position, left))
                }
            };
            if let Some(position) = resumed {
                return Some((place as usize + 1, position));
            }
        }
        None
    }

    #[inline(always)]
    fn passes(&self, guard: &ByteSet, position: usize) -> bool {
        self.text.get(position).is_none_or(|&byte| guard.contains(byte))
    }

    #[inline(always)]
    fn save(&mut self, slot: usize, position: usize) {
        let position = core::mem::replace(&mut self.scratch.slots[slot], position);
        self.scratch.frames.push(Frame::Restore { slot: slot as u32, position });
    }

    #[inline(always)]
    fn start_run(&mut self, place: usize, mut position: usize) -> Option<usize> {
        let Instruction::Run { set, times, guard } = &self.program.code[place] else { unreachable!() };
        for _ in 0..times.least {
            position = set.step(self.text, position)?;
        }
        let left = times.most - times.least;
        if times.manner == Manner::Lazy {
            if !self.passes(guard, position) {
                return self.lengthen(place, position, left);
            }
            self.scratch.frames.push(Frame::Lengthen { place: place as u32, position, left });
            return Some(position);
        }
        let end = set.skip(self.text, position, left);
        if self.program.starts.leading_run == Some(place) {
            self.run_end = end;
        }
        if times.manner == Manner::Possessive { Some(end) } else { self.shorten(place, end, position) }
    }

    /// The last position from `position` down to `floor` at which the guard of a run passes.
    #[inline(always)]
    fn shorten(&mut self, place: usize, mut position: usize, floor: usize) -> Option<usize> {
        let Instruction::Run { guard, .. } = &self.program.code[place] else { unreachable!() };
        while position > floor {
            if self.passes(guard, position) {
                self.scratch.frames.push(Frame::Shorten { place: place as u32, position, floor });
                return Some(position);
            }
            position = char_before(self.text, position, self.program.is_bytes);
        }
        self.passes(guard, floor).then_some(floor)
    }

    /// The first position after `position` that a run can reach and at which its guard passes.
    fn lengthen(&mut self, place: usize, mut position: usize, most: usize) -> Option<usize> {
        let Instruction::Run { set, guard, .. } = &self.program.code[place] else { unreachable!() };
        for left in (0..most).rev() {
            position = set.step(self.text, position)?;
            if self.passes(guard, position) {
                self.scratch.frames.push(Frame::Lengthen { place: place as u32, position, left });
                return Some(position);
            }
        }
        None
    }

    /// Runs a body, and forgets the choices that it leaves but not how to undo its captures.
    #[inline(never)]
    fn run_once(&mut self, place: usize, position: usize, ends: RangeInclusive<usize>) -> Outcome {
        let base = self.scratch.frames.len();
        let end = self.run(place, position, &ends)?;
        if self.scratch.frames.len() > base {
            self.scratch
                .frames
                .extract_if(base.., |frame| !matches!(frame, Frame::Restore { .. }))
                .for_each(drop);
        }
        Ok(end)
    }

    /// Whether the body at `place` matches. Behind the position, the longest text is tried first.
    fn look(
        &mut self,
        look: Look,
        lengths: (usize, usize),
        place: usize,
        position: usize,
    ) -> Result<bool, Exhausted> {
        if !look.is_behind {
            return Ok(self.run_once(place, position, 0..=UNSET)?.is_some());
        }
        let mut start = position;
        let mut length = 0;
        while length < lengths.1 && start > 0 {
            start = char_before(self.text, start, self.program.is_bytes);
            length += 1;
        }
        for _ in lengths.0..length + 1 {
            if self.run_once(place, start, position..=position)?.is_some() {
                return Ok(true);
            }
            start += 1;
            while !self.program.is_bytes && start < position && is_continuation(self.text[start]) {
                start += 1;
            }
        }
        Ok(false)
    }

    #[inline(always)]
    fn is_at(&self, anchor: Anchor, position: usize) -> bool {
        let rest = &self.text[position..];
        match anchor {
            Anchor::TextStart => position == 0,
            Anchor::SearchStart => position == self.from,
            Anchor::LineStart => position == 0 || (self.text[position - 1] == b'\n' && !rest.is_empty()),
            Anchor::TextEnd => rest.is_empty(),
            Anchor::LastLineEnd => matches!(rest, [] | [b'\n']),
            Anchor::LineEnd => matches!(rest, [] | [b'\n', ..]),
        }
    }

    /// Remembering the visits to loops keeps patterns such as `(a+)+b` from taking exponential time.
    fn is_first_visit(&mut self, number: usize, position: usize) -> bool {
        let words = (self.text.len() + 1).div_ceil(64) * self.program.loops;
        self.visits += 1;
        if self.visits < words + 256 {
            return true;
        }
        self.visited.resize(words, 0);
        let bit = position * self.program.loops + number;
        let word = &mut self.visited[bit / 64];
        let is_first = *word >> (bit % 64) & 1 == 0;
        *word |= 1 << (bit % 64);
        is_first
    }

    #[inline(always)]
    fn after_reference(&self, reference: Reference, position: usize) -> Option<usize> {
        let slots = &self.scratch.slots[2 * reference.group..];
        let captured = self.text.get(slots[0]..slots[1])?;
        if reference.is_caseless && !self.program.is_bytes {
            return after_any_case(captured, self.text, position);
        }
        let found = self.text.get(position..position + captured.len())?;
        let is_alike = |(a, b): (&u8, &u8)| a == b || (reference.is_caseless && a.eq_ignore_ascii_case(b));
        found.iter().zip(captured).all(is_alike).then_some(position + found.len())
    }
}

/// The position after `wanted`, if it is at `position` in any case.
#[inline(never)]
fn after_any_case(wanted: &[u8], text: &[u8], position: usize) -> Option<usize> {
    str::from_utf8(wanted).ok()?.chars().try_fold(position, |position, wanted| {
        let found = char_at(text, position)?;
        are_cases_of_one(wanted, found).then(|| position + found.len_utf8())
    })
}

fn are_cases_of_one(a: char, b: char) -> bool {
    if a.is_ascii() && b.is_ascii() {
        return a.eq_ignore_ascii_case(&b);
    }
    a == b || sets::contains(&sets::in_any_case(sets::span(a, a), false), b)
}
