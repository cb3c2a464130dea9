//! What the physical registers hold at one point of the code.

use cranelift_entity::EntityRef;

use crate::machine::{Function, Loc, Reg, RegSet};

/// A live value is in at most one register. Its slot is up to date unless that register is dirty.
#[derive(Clone)]
pub struct State {
    holder: [Reg; Reg::PHYSICAL_COUNT],
    pub occupied: RegSet,
    pub dirty: RegSet,
}

/// The holder of an empty register, which is no virtual one.
const NOBODY: Reg = Reg::RAX;

impl Default for State {
    fn default() -> State {
        State { holder: [NOBODY; Reg::PHYSICAL_COUNT], occupied: RegSet::EMPTY, dirty: RegSet::EMPTY }
    }
}

impl State {
    pub fn holder(&self, reg: Reg) -> Reg {
        self.holder[reg.index()]
    }

    /// The register that holds a virtual one.
    pub fn find(&self, value: Reg) -> Option<Reg> {
        self.occupied.iter().find(|&reg| self.holder(reg) == value)
    }

    /// The cheapest place to read a live value from.
    pub fn loc(&self, func: &Function, value: Reg) -> Loc {
        self.find(value).map_or_else(|| home(func, value), Loc::Reg)
    }

    /// Whether the value's slot is out of date.
    pub fn is_unsaved(&self, value: Reg) -> bool {
        self.find(value).is_some_and(|reg| self.dirty.contains(reg))
    }

    /// Each register in use, with its value.
    pub fn contents(&self) -> impl Iterator<Item = (Reg, Reg)> {
        self.occupied.iter().map(|reg| (reg, self.holder(reg)))
    }

    /// The registers whose values pass a test.
    pub fn holding(&self, test: impl Fn(Reg) -> bool) -> RegSet {
        self.occupied.iter().filter(|&reg| test(self.holder(reg))).collect()
    }

    pub fn assign(&mut self, reg: Reg, value: Reg, dirty: bool) {
        self.holder[reg.index()] = value;
        self.occupied |= reg;
        self.dirty = if dirty { self.dirty | reg } else { self.dirty - reg };
    }

    pub fn release(&mut self, reg: Reg) {
        self.holder[reg.index()] = NOBODY;
        self.occupied -= reg;
        self.dirty -= reg;
    }
}

/// Where a value is when no register holds it.
pub fn home(func: &Function, value: Reg) -> Loc {
    func.constant(value).map_or(Loc::Slot(value), Loc::Constant)
}
