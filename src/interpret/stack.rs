//! The interpreter's call stack, which is also the collector's set of roots.

use pjuliac_ir::{FuncId, Program, Site};
use pjuliac_runtime::abi::Value;
use pjuliac_runtime::host::{Fault, Roots};
use rustc_hash::FxHashMap;

use super::decode::{Address, Slot, Step};
use super::image::Codes;

/// Room for a million calls even when each goes through several primitives.
const MAX_FRAMES: usize = 5_000_000;
const MAX_SLOTS: usize = (2 << 30) / size_of::<Value>();

#[derive(Clone, Copy)]
pub struct Frame {
    pub function: FuncId,
    /// The step being executed.
    pub step: Address,
    /// The index of the frame's first slot.
    pub base: u32,
}

pub struct Stack {
    pub codes: Codes,
    pub slots: Vec<Value>,
    /// The frames that wait for a call to return, outermost first.
    pub callers: Vec<Frame>,
    /// Up to date only when the collector may run, or after a failure.
    pub current: Frame,
    /// For each step at which a collection has happened, whether each slot is still needed.
    needed: FxHashMap<(FuncId, Address), Vec<bool>>,
}

impl Stack {
    pub fn new() -> Self {
        let current = Frame { function: Program::ENTRY, step: 0, base: 0 };
        let codes = Codes::new();
        Stack { codes, slots: Vec::new(), callers: Vec::new(), current, needed: FxHashMap::default() }
    }

    /// A slot of the current frame.
    pub fn slot(&self, slot: Slot) -> Value {
        self.slots[(self.current.base + slot) as usize]
    }

    /// Starts a function in the current frame, whose first slots hold its arguments.
    pub fn replace_function(&mut self, function: FuncId) -> Result<(), Fault> {
        self.current = Frame { function, step: 0, ..self.current };
        self.reserve(self.top())
    }

    /// Makes sure that there are slots up to `end`, and room for one more caller.
    #[inline]
    pub fn reserve(&mut self, end: usize) -> Result<(), Fault> {
        if end <= self.slots.len() && self.callers.len() < self.callers.capacity() {
            Ok(())
        } else {
            self.grow(end)
        }
    }

    #[cold]
    fn grow(&mut self, end: usize) -> Result<(), Fault> {
        const STEP: usize = 1 << 10;
        let (frames, slots) = (self.callers.len(), self.slots.len());
        let more_frames = if frames < self.callers.capacity() { 0 } else { frames / 4 + STEP };
        let length = slots.max(end + STEP);
        let granted = frames < MAX_FRAMES
            && end <= MAX_SLOTS
            && self.callers.try_reserve_exact(more_frames).is_ok()
            && self.slots.try_reserve(length - slots).is_ok();
        if !granted {
            return Err(Fault::StackOverflow);
        }
        self.slots.resize(length, Value::NOTHING);
        Ok(())
    }

    /// Where a frame wants the results of its call, and whether that catches; unless it has failed.
    #[inline]
    pub fn awaited(&self, frame: Frame) -> Option<(&'static [Slot], bool)> {
        let code = self.codes[frame.function];
        let Step::Call { to, catches, .. } = code.steps[frame.step as usize] else { return None };
        Some((code.list(to), catches))
    }

    fn top(&self) -> usize {
        (self.current.base + self.codes[self.current.function].slots.frame_size) as usize
    }

    /// Where each call in progress is, innermost first.
    pub fn trace(&self) -> impl Iterator<Item = Site> {
        let frames = std::iter::once(&self.current).chain(self.callers.iter().rev());
        frames.filter_map(|frame| self.codes[frame.function].origins[frame.step as usize].1)
    }
}

impl Roots for Stack {
    /// New frames are not cleared, so every pointer that is not updated here has to be erased.
    fn visit(&mut self, visit: &mut dyn FnMut(&mut u64)) {
        self.slots.truncate(self.top());
        for frame in self.callers.iter().chain([&self.current]) {
            let needed = self.needed.entry((frame.function, frame.step)).or_insert_with(|| {
                let code = &self.codes[frame.function];
                code.slots.roots_at(code.origins[frame.step as usize].0)
            });
            for (slot, &is_needed) in self.slots[frame.base as usize..].iter_mut().zip(&*needed) {
                match slot.tag.is_object() {
                    true if is_needed => visit(&mut slot.bits),
                    true => *slot = Value::NOTHING,
                    false => {}
                }
            }
        }
    }

    fn size(&self) -> usize {
        self.top() * size_of::<Value>()
    }
}
