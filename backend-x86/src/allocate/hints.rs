//! Which register a value had best be given, so that no move is needed later.

use cranelift_entity::SecondaryMap;
use smallvec::SmallVec;

use crate::machine::{Function, Reg, RegSet};

/// How far a chain of preferences is followed.
const REACH: usize = 8;

/// Without a preference, `rax`, `rdx` and what the runtime preserves are taken last.
const FIRST_CHOICES: RegSet = RegSet::of(&[
    Reg::RCX,
    Reg::RSI,
    Reg::RDI,
    Reg::general(8),
    Reg::general(9),
    Reg::general(10),
    Reg::general(11),
]);
const SECOND_CHOICES: RegSet = RegSet::of(&[Reg::RAX, Reg::RDX]);

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Reason {
    #[default]
    None,
    /// Its last use overwrites it.
    Tie,
    /// It is passed in a register, or to a block.
    Passed,
    /// It goes round a loop.
    Carried,
}

pub struct Hints {
    /// The register, physical or virtual, that each value flows into.
    towards: SecondaryMap<Reg, (Option<Reg>, Reason)>,
    /// The physical register that a value had at its definition or at the head of the current loop,
    /// or that the values flowing into it have chosen.
    usual: SecondaryMap<Reg, Option<Reg>>,
    is_param: SecondaryMap<Reg, bool>,
    /// The registers from which a value would be driven out.
    pub unsafe_for: SecondaryMap<Reg, RegSet>,
    /// The registers that the head of the current loop expects to be filled.
    pub reserved: RegSet,
}

impl Hints {
    pub fn new(func: &Function) -> Hints {
        let mut towards = SecondaryMap::<Reg, (Option<Reg>, Reason)>::with_capacity(func.regs.len());
        let mut note = |value: Reg, target, reason| {
            if reason > towards[value].1 || towards[value].1 == Reason::Tie {
                towards[value] = (target, reason);
            }
        };
        for (id, block) in func.blocks.iter().filter(|(_, block)| !block.cold) {
            for inst in &block.insts {
                inst.operands
                    .iter()
                    .flat_map(|operand| operand.regs())
                    .for_each(|reg| note(reg, None, Reason::None));
                if let Some((result, _)) = inst.result.filter(|_| inst.sharing.is_tied())
                    && let Some(first) = inst.operands[0].reg()
                {
                    note(first, Some(result), Reason::Tie);
                }
                inst.inputs().iter().for_each(|&(value, reg)| note(value, Some(reg), Reason::Passed));
            }
            if let [target] = block.successors[..] {
                let reason = if target <= id { Reason::Carried } else { Reason::Passed };
                for (&argument, &param) in block.arguments.iter().zip(&func.blocks[target].params) {
                    if func.constant(argument).is_none() {
                        note(argument, Some(param), reason);
                    }
                }
            }
        }
        let mut is_param = SecondaryMap::new();
        func.blocks.values().flat_map(|block| &block.params).for_each(|&param| is_param[param] = true);
        Hints {
            towards,
            is_param,
            usual: SecondaryMap::new(),
            unsafe_for: SecondaryMap::new(),
            reserved: RegSet::EMPTY,
        }
    }

    /// Forgets the choices made so far.
    pub fn restart(&mut self) {
        self.usual.clear();
        self.reserved = RegSet::EMPTY;
    }

    fn chain(&self, value: Reg) -> impl Iterator<Item = Reg> {
        std::iter::successors(Some(value), |&value| self.towards[value].0).take(REACH)
    }

    /// The register among `free` that would save `value` a move, if one would.
    pub fn preferred(&self, value: Reg, free: RegSet) -> Option<Reg> {
        let free = free - self.unsafe_for[value];
        let mut wishes = self
            .chain(value)
            .filter_map(|link| if link.is_virtual() { self.usual[link] } else { Some(link) });
        wishes.find(|&reg| free.contains(reg))
    }

    /// The best of `free` for `value`. Failing a preference, one of `handy` will do.
    pub fn choose(&self, value: Reg, free: RegSet, handy: RegSet) -> Option<Reg> {
        self.preferred(value, free).or_else(|| {
            let safe = free.preferring(free - self.unsafe_for[value]);
            let spare = safe.preferring(free - self.reserved).preferring(handy);
            spare.preferring(FIRST_CHOICES).preferring(SECOND_CHOICES).iter().next()
        })
    }

    /// Records that `value` is in `reg`, for its own reloads and for the values it will merge with.
    pub fn settle(&mut self, value: Reg, reg: Reg) {
        self.usual[value].get_or_insert(reg);
        let merges: SmallVec<[Reg; REACH]> = self.chain(value).filter(|&link| self.is_param[link]).collect();
        for param in merges {
            if *self.usual[param].get_or_insert(reg) != reg {
                break;
            }
        }
    }

    /// The same, whatever was recorded before.
    pub fn resettle(&mut self, value: Reg, reg: Reg) {
        self.usual[value] = None;
        self.settle(value, reg);
    }
}
