//! The calling convention, and what each register is for.
//!
//! Arguments are words: a tagged value is two. They fill the general and the float registers in
//! System V's order, so that calls to the runtime look like any other, and then a static scratch
//! area, which the callee reads before anything else. The stack carries only return addresses and
//! slots. Results travel likewise, starting with `rax` and `rdx`.
//! The caller saves whatever the callee may clobber.

use crate::machine::{Address, Class, Reg, RegSet, Symbol};

/// Points at the end of the last object allocated.
pub const BUMP_POINTER: Reg = Reg::general(15);
/// After a call that catches: 1 if the function returned, and 0 if it was unwound.
pub const HAS_RETURNED: Reg = Reg::general(14);
/// Carries a value from one stack slot to another.
pub const TRANSIT: Reg = Reg::xmm(15);
/// Holds a value while the others in a cycle of moves shift.
pub const CYCLE_BREAKER: Reg = Reg::xmm(14);

pub const ALLOCATABLE: RegSet =
    RegSet::ALL.without(RegSet::of(&[Reg::RSP, BUMP_POINTER, TRANSIT, CYCLE_BREAKER]));

/// What a runtime function may change, if it does not collect.
pub const RUNTIME_CLOBBERS: RegSet = ALLOCATABLE.without(RegSet::of(&[
    Reg::RBX,
    Reg::RBP,
    Reg::general(12),
    Reg::general(13),
    Reg::general(14),
]));

const WORD_ARGUMENTS: [Reg; 10] = [
    Reg::RDI,
    Reg::RSI,
    Reg::RDX,
    Reg::RCX,
    Reg::general(8),
    Reg::general(9),
    Reg::general(10),
    Reg::general(11),
    Reg::RBX,
    Reg::RBP,
];
const WORD_RESULTS: [Reg; 9] = [
    Reg::RAX,
    Reg::RDX,
    Reg::RCX,
    Reg::RSI,
    Reg::RDI,
    Reg::general(8),
    Reg::general(9),
    Reg::general(10),
    Reg::general(11),
];
const FLOAT_ARGUMENTS: u32 = 8;

/// The registers that can hold a value of `class`.
pub fn registers_for(class: Class) -> RegSet {
    if class == Class::Word { ALLOCATABLE & RegSet::GENERAL } else { ALLOCATABLE - RegSet::GENERAL }
}

/// Hands out the places of a call's arguments or of its results, in order.
pub struct Places {
    words: &'static [Reg],
    floats: u32,
    pub scratch_size: u32,
}

pub enum Passed {
    In(Reg),
    At(Address),
}

impl Places {
    pub fn of_arguments() -> Places {
        Places { words: &WORD_ARGUMENTS, floats: 0, scratch_size: 0 }
    }

    pub fn of_results() -> Places {
        Places { words: &WORD_RESULTS, floats: 0, scratch_size: 0 }
    }

    pub fn next(&mut self, class: Class) -> Passed {
        if class == Class::Word
            && let Some(&reg) = self.words.split_off_first()
        {
            Passed::In(reg)
        } else if class == Class::Float && self.floats < FLOAT_ARGUMENTS {
            self.floats += 1;
            Passed::In(Reg::xmm(self.floats - 1))
        } else {
            self.scratch_size += 8;
            Passed::At(Address::of(Symbol::Scratch).plus(self.scratch_size as i32 - 8))
        }
    }
}

/// What a caller must assume of a function.
#[derive(Clone, Copy)]
pub struct Summary {
    pub clobbers: RegSet,
    pub may_collect: bool,
}

impl Default for Summary {
    fn default() -> Summary {
        Summary { clobbers: ALLOCATABLE, may_collect: true }
    }
}
