//! Machine instructions in basic blocks: the form between selection and emission.
//!
//! Selection leaves it in SSA form over virtual registers. Allocation rewrites it over physical
//! registers and stack slots. Either way:
//!
//! - Blocks are numbered so that a block follows its dominators, a loop's hot blocks are adjacent,
//!   and cold blocks come last.
//! - No edge is critical, and only a [`Op::Jump`] passes arguments.
//! - Every instruction from one that sets the flags to the last that reads them also reads them.

mod inst;
mod operand;
pub mod print;
mod reg;

use cranelift_entity::{PrimaryMap, SecondaryMap, entity_impl};
use smallvec::SmallVec;

pub use inst::{Callee, Extra, Failing, Inst, Move, Op, Sharing};
pub use operand::{Address, Base, Held, Loc, Operand, Symbol, Width};
pub use reg::{Class, Reg, RegData, RegSet, Role};

/// A basic block of machine instructions.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Block(u32);
entity_impl!(Block, "block");

#[derive(Default)]
pub struct BlockData {
    pub params: Vec<Reg>,
    /// The last one transfers control.
    pub insts: Vec<Inst>,
    /// The values for the parameters of the only successor.
    pub arguments: Vec<Reg>,
    pub successors: SmallVec<[Block; 2]>,
    pub predecessors: SmallVec<[Block; 2]>,
    pub loop_depth: u32,
    pub is_loop_header: bool,
    pub cold: bool,
    /// Whether it leads straight to a failure, so that what it clobbers does not matter to callers.
    pub is_failing: bool,
    /// Whether control gets here only on a processor that has wide vectors.
    pub is_wide: bool,
    /// A guess at the share of its loop's turns in which it runs, or of its function's calls.
    pub share: f32,
    /// Whether it is the less likely way out of a branch.
    pub is_unlikely: bool,
    /// Whether the stack frame exists when control arrives.
    pub starts_with_frame: bool,
}

impl BlockData {
    pub fn ends_in_jump(&self) -> bool {
        matches!(self.insts.last(), Some(Inst { op: Op::Jump, .. }))
    }

    /// Adds instructions just before the last.
    pub fn append(&mut self, insts: impl IntoIterator<Item = Inst>) {
        let last = self.insts.pop();
        self.insts.extend(insts.into_iter().chain(last));
    }
}

pub struct Function {
    /// The first is the entry.
    pub blocks: PrimaryMap<Block, BlockData>,
    /// The physical registers come first, then the virtual ones.
    pub regs: PrimaryMap<Reg, RegData>,
    /// The bytes of stack slots.
    pub frame_size: u32,
    /// The pointer that a debugger follows to the variables. It keeps one slot throughout.
    pub record: Option<Loc>,
}

impl Function {
    pub const ENTRY: Block = Block(0);

    pub fn new() -> Function {
        let physical =
            RegSet::ALL.iter().map(|reg| RegData { class: reg.natural_class(), role: Role::Plain });
        Function { blocks: PrimaryMap::new(), regs: physical.collect(), frame_size: 0, record: None }
    }

    /// The blocks that `starts` lead to, themselves included.
    pub fn spread(&self, starts: &[Block], next: fn(&BlockData) -> &[Block]) -> SecondaryMap<Block, bool> {
        let (mut reached, mut pending) = (SecondaryMap::new(), starts.to_vec());
        while let Some(id) = pending.pop() {
            if !std::mem::replace(&mut reached[id], true) {
                pending.extend(next(&self.blocks[id]));
            }
        }
        reached
    }

    /// Whether an instruction may read `reg` from memory. SSE wants its vectors aligned, and stack slots are not.
    pub fn is_readable_in_memory(&self, reg: Reg) -> bool {
        self.regs[reg].class != Class::Vector128 || self.constant(reg).is_some()
    }

    /// The bits that `reg` always holds, if it stands for a constant.
    pub fn constant(&self, reg: Reg) -> Option<u64> {
        if let Role::Constant(bits) = self.regs[reg].role { Some(bits) } else { None }
    }
}
