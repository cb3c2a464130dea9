//! Functions: blocks of instructions, each closed by a terminator.
//!
//! An instruction and its result share one id. Tables only grow: an instruction that no block
//! lists, and a block that the entry cannot reach, are garbage and may refer to anything.

use std::ops::{Index, IndexMut};

use cranelift_entity::PrimaryMap;
use smallvec::SmallVec;

use crate::{Block, Constant, FuncId, Op, Site, Tag, Ty, Value, Variable};

/// A list of operands.
pub type Args = SmallVec<[Value; 4]>;

/// An instruction, or a block parameter.
#[derive(Clone, Debug)]
pub struct Inst {
    pub op: Op,
    pub args: Args,
    /// The type of the result.
    pub ty: Ty,
    /// Where it comes from. Instructions of primitives have no site until they are inlined.
    pub site: Option<Site>,
}

/// A transfer of control, with a value for each parameter of its target.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edge {
    pub target: Block,
    pub args: Args,
}

impl Edge {
    pub fn new(target: Block, args: &[Value]) -> Edge {
        Edge { target, args: Args::from_slice(args) }
    }
}

impl From<Block> for Edge {
    fn from(target: Block) -> Edge {
        Edge::new(target, &[])
    }
}

/// How a block ends. Several edges may share a target, and edges may be critical.
#[derive(Clone, Debug, Default)]
pub enum Terminator {
    Jump(Edge),
    /// Takes the first edge if the Bool holds, else the second.
    Branch(Value, [Edge; 2]),
    /// Takes the edge whose key equals the word; the one extra edge, last, is the default.
    /// The keys ascend.
    Switch {
        value: Value,
        keys: Vec<i64>,
        edges: Vec<Edge>,
    },
    Return(Args),
    /// Control never gets here: the block fails, or calls a function that never returns.
    #[default]
    Unreachable,
}

impl Terminator {
    #[inline]
    pub fn edges(&self) -> &[Edge] {
        match self {
            Terminator::Jump(edge) => std::slice::from_ref(edge),
            Terminator::Branch(_, edges) => edges,
            Terminator::Switch { edges, .. } => edges,
            _ => &[],
        }
    }

    #[inline]
    pub fn edges_mut(&mut self) -> &mut [Edge] {
        match self {
            Terminator::Jump(edge) => std::slice::from_mut(edge),
            Terminator::Branch(_, edges) => edges,
            Terminator::Switch { edges, .. } => edges,
            _ => &mut [],
        }
    }

    /// The values that the terminator itself reads, apart from those on its edges.
    #[inline]
    pub fn operands(&self) -> &[Value] {
        match self {
            Terminator::Branch(value, _) | Terminator::Switch { value, .. } => std::slice::from_ref(value),
            Terminator::Return(args) => args,
            Terminator::Jump(_) | Terminator::Unreachable => &[],
        }
    }

    /// Every value that the terminator mentions.
    pub fn uses(&self) -> impl Iterator<Item = Value> {
        self.operands().iter().chain(self.edges().iter().flat_map(|edge| &edge.args)).copied()
    }

    /// Replaces every value that the terminator mentions.
    pub fn map_uses(&mut self, mut replace: impl FnMut(Value) -> Value) {
        match self {
            Terminator::Branch(value, _) | Terminator::Switch { value, .. } => {
                *value = replace(*value);
            }
            Terminator::Return(args) => args.iter_mut().for_each(|arg| *arg = replace(*arg)),
            Terminator::Jump(_) | Terminator::Unreachable => {}
        }
        for arg in self.edges_mut().iter_mut().flat_map(|edge| &mut edge.args) {
            *arg = replace(*arg);
        }
    }
}

/// A basic block.
#[derive(Clone, Debug, Default)]
pub struct BlockData {
    pub params: Vec<Value>,
    pub insts: Vec<Value>,
    pub terminator: Terminator,
    /// Where the terminator comes from.
    pub site: Option<Site>,
    /// Rarely run. Whatever this block dominates is rare too, and belongs out of line.
    pub cold: bool,
}

/// Who wrote a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FunctionKind {
    /// The programmer. Every instruction that can fail, call or allocate has a site.
    Source,
    /// A front end or a library, to spell out an operator or a built-in. It has no sites, so back traces skip it.
    Primitive,
}

/// Code that a program is linked to when it is loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Import {
    /// Among the [exports](crate::Program::exports) of all earlier programs, in order.
    Export(u32),
    /// Takes an array of Any, and gives a tagged value. It runs code that is compiled for the tags of the
    /// elements, and for their payloads too if it is by value.
    LateCall { by_value: bool },
}

/// A function. The entry block's parameters are its parameters, and no edge leads there.
#[derive(Clone, Debug)]
pub struct Function {
    /// For people to read; it need not be unique.
    pub name: String,
    pub kind: FunctionKind,
    /// The types of what it returns: at most [`Function::MAX_RESULTS`], and none of them a vector.
    pub results: SmallVec<[Ty; 2]>,
    pub no_inline: bool,
    /// Where its code is, if that is in another program of the same host.
    pub import: Option<Import>,
    pub entry: Block,
    pub blocks: PrimaryMap<Block, BlockData>,
    pub values: PrimaryMap<Value, Inst>,
    /// Empty once the function is in SSA form.
    pub variables: PrimaryMap<Variable, Ty>,
    /// Where a debugger finds the source's variables, if it is to.
    pub record: Option<crate::debug::Record>,
}

impl Function {
    pub const MAX_RESULTS: usize = 32;

    /// A function with an empty entry block.
    pub fn new(name: impl Into<String>, kind: FunctionKind, params: &[Ty], results: &[Ty]) -> Function {
        let mut blocks = PrimaryMap::new();
        let entry = blocks.push(BlockData::default());
        let mut function = Function {
            name: name.into(),
            kind,
            results: results.into(),
            no_inline: false,
            import: None,
            entry,
            blocks,
            values: PrimaryMap::new(),
            variables: PrimaryMap::new(),
            record: None,
        };
        for &ty in params {
            function.add_param(entry, ty);
        }
        function
    }

    /// Gives a function with no code yet the body that analyses are to assume of an import.
    pub fn make_import(&mut self, import: Import) {
        self.import = Some(import);
        self.no_inline = true;
        let (params, results) = (self.params().to_vec(), self.results.clone());
        let mut builder = crate::Builder::new(self);
        builder.emit(Op::Opaque, &params, Ty::Void);
        let results: Args = results.iter().map(|&ty| builder.emit(Op::Opaque, &[], ty)).collect();
        builder.give_back(&results);
    }

    /// Moves the function out of its table, to change it while reading the others.
    pub fn take(&mut self) -> Function {
        let stand_in = Function::new("", self.kind, &[], &self.results);
        std::mem::replace(self, stand_in)
    }

    /// The type of an [`Op::Call`] of this function.
    pub fn call_ty(&self) -> Ty {
        match self.results[..] {
            [] => Ty::Void,
            [only] => only,
            _ => Ty::Results,
        }
    }

    #[inline]
    pub fn params(&self) -> &[Value] {
        &self[self.entry].params
    }

    pub fn is_primitive(&self) -> bool {
        self.kind != FunctionKind::Source
    }

    pub fn add_block(&mut self) -> Block {
        self.blocks.push(BlockData::default())
    }

    pub fn add_param(&mut self, block: Block, ty: Ty) -> Value {
        let param = self.make(Op::Param, &[], ty, None);
        self[block].params.push(param);
        param
    }

    /// Adds to `block` a parameter with the type of each of `values`, and returns them.
    pub fn add_params_like(&mut self, block: Block, values: &[Value]) -> Args {
        values.iter().map(|&value| self.add_param(block, self[value].ty)).collect()
    }

    /// Makes an instruction, which the caller must place in a block.
    pub fn make(&mut self, op: Op, args: &[Value], ty: Ty, site: Option<Site>) -> Value {
        self.values.push(Inst { op, args: Args::from_slice(args), ty, site })
    }

    /// The constant that `value` is, if it is one.
    #[inline]
    pub fn constant(&self, value: Value) -> Option<Constant> {
        match self[value].op {
            Op::Const(constant) => Some(constant),
            Op::TypeTag(tag) => Some(Constant::int(tag.0 as i64)),
            _ => None,
        }
    }

    /// The word that `value` is, if it is a constant Int, Bool or Char in its exact type.
    #[inline]
    pub fn word(&self, value: Value) -> Option<i64> {
        let constant = self.constant(value)?;
        (self[value].ty == Ty::Exact(constant.tag)
            && matches!(constant.tag, Tag::INT | Tag::BOOL | Tag::CHAR))
        .then_some(constant.bits as i64)
    }

    /// Replaces every value that `block`'s instructions and terminator mention.
    pub fn map_uses(&mut self, block: Block, mut replace: impl FnMut(Value) -> Value) {
        let data = &mut self.blocks[block];
        for &inst in &data.insts {
            self.values[inst].args.iter_mut().for_each(|arg| *arg = replace(*arg));
        }
        data.terminator.map_uses(replace);
    }

    /// Every value that `block`'s instructions and terminator mention.
    pub fn uses(&self, block: Block) -> impl Iterator<Item = Value> {
        let data = &self[block];
        data.insts.iter().flat_map(|&inst| &self[inst].args).copied().chain(data.terminator.uses())
    }

    /// Each argument on the edges out of `block`, with the parameter that receives it.
    pub fn passed(&self, block: Block) -> impl Iterator<Item = (Value, Value)> {
        let edges = self[block].terminator.edges().iter();
        edges.flat_map(|edge| edge.args.iter().copied().zip(self[edge.target].params.iter().copied()))
    }

    /// The functions that `block` calls, in order, without the handlers of its failures.
    pub fn callees(&self, block: Block) -> impl Iterator<Item = FuncId> {
        self[block].insts.iter().filter_map(|&inst| self[inst].op.callee())
    }

    /// Puts a new block on the edge number `index` out of `block`, and returns it.
    pub fn split_edge(&mut self, block: Block, index: usize) -> Block {
        let middle = self.add_block();
        let edge = std::mem::replace(&mut self[block].terminator.edges_mut()[index], middle.into());
        self[middle].site = self[block].site;
        self[middle].terminator = Terminator::Jump(edge);
        middle
    }
}

macro_rules! index_by {
    ($id:ty, $table:ident, $data:ty) => {
        impl Index<$id> for Function {
            type Output = $data;

            #[inline]
            fn index(&self, id: $id) -> &$data {
                &self.$table[id]
            }
        }

        impl IndexMut<$id> for Function {
            #[inline]
            fn index_mut(&mut self, id: $id) -> &mut $data {
                &mut self.$table[id]
            }
        }
    };
}

index_by!(Value, values, Inst);
index_by!(Block, blocks, BlockData);
