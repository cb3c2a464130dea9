//! What is true of a body whatever its types: the order of its blocks, and the locals that each needs.

use std::rc::Rc;

use cranelift_entity::{EntityRef, EntitySet, SecondaryMap};
use smallvec::SmallVec;

use crate::generic::{Block, Body, Exit, Label, LazyBody, Local, Operand, Rvalue, Statement};

/// A body with no loop and no more statements than this is short.
const SHORT_LENGTH: usize = 28;

pub enum Source {
    Method(Rc<LazyBody>),
    Statement(Rc<Body>),
}

pub struct Outline {
    source: Source,
    /// The reachable blocks, in reverse postorder.
    pub order: Vec<Label>,
    pub rank: SecondaryMap<Label, u32>,
    /// The locals whose values each block or a later one may read.
    pub live: SecondaryMap<Label, Vec<Local>>,
    pub loop_headers: EntitySet<Label>,
    /// The highest rank of the blocks that assign each local.
    pub last_assignment: SecondaryMap<Local, Option<u32>>,
    /// The locals that hold the value of a type variable, or a capture, which may be one.
    pub parameters: EntitySet<Local>,
    pub is_short: bool,
}

/// One of the values that a statement takes.
#[derive(Clone, Copy)]
pub enum Input<'a> {
    Local(Local),
    /// A local that may have no value.
    Variable(Local),
    Fixed(&'a Operand),
}

impl<'a> From<&'a Operand> for Input<'a> {
    fn from(operand: &'a Operand) -> Input<'a> {
        if let Operand::Local(local) = operand { Input::Local(*local) } else { Input::Fixed(operand) }
    }
}

impl Input<'_> {
    pub fn local(self) -> Option<Local> {
        match self {
            Input::Local(local) | Input::Variable(local) => Some(local),
            Input::Fixed(_) => None,
        }
    }
}

impl Statement {
    pub(crate) fn inputs(&self) -> SmallVec<[Input<'_>; 6]> {
        use Rvalue::*;
        match &self.value {
            Call(operands) | Type(_, operands) | Closure(_, operands) => {
                operands.iter().map(Input::from).collect()
            }
            Copy(operand)
            | SetGlobal(_, operand)
            | GetCell(operand, _)
            | IsCellDefined(operand)
            | NewCell(Some(operand)) => [operand.into()].into_iter().collect(),
            SetCell(cell, value) => [cell.into(), value.into()].into_iter().collect(),
            CheckDefined(local) | IsDefined(local) => [Input::Variable(*local)].into_iter().collect(),
            Captured(_) => [Input::Local(Local::new(0))].into_iter().collect(),
            Global(_)
            | IsGlobalDefined(_)
            | Undefine(_)
            | Static(_)
            | IsStaticDefined(_)
            | NewCell(None)
            | Data { .. }
            | Unsupported(_) => SmallVec::new(),
        }
    }

    pub(crate) fn assigned(&self) -> Option<Local> {
        if let Rvalue::Undefine(local) = self.value { Some(local) } else { self.target }
    }
}

impl Block {
    pub(crate) fn exit_operand(&self) -> Option<&Operand> {
        match &self.exit {
            Exit::Branch(operand, ..) | Exit::Return(operand) => Some(operand),
            Exit::Jump(_) | Exit::Unreachable => None,
        }
    }

    fn successors(&self) -> impl Iterator<Item = Label> {
        let (first, second) = match self.exit {
            Exit::Jump(target) => (Some(target), None),
            Exit::Branch(_, then, otherwise) => (Some(otherwise), Some(then)),
            Exit::Return(_) | Exit::Unreachable => (None, None),
        };
        [self.handler, first, second].into_iter().flatten()
    }
}

impl Source {
    fn body(&self) -> &Body {
        match self {
            Source::Method(body) => body,
            Source::Statement(body) => body,
        }
    }
}

impl Outline {
    pub fn new(source: Source) -> Outline {
        let body = source.body();
        let order = reverse_postorder(body);
        let mut rank = SecondaryMap::new();
        for (number, &label) in (0..).zip(&order) {
            rank[label] = number;
        }
        let mut loop_headers = EntitySet::new();
        let mut last_assignment = SecondaryMap::new();
        let mut parameters = EntitySet::new();
        let mut length = 0;
        for &label in &order {
            let block = &body.blocks[label];
            loop_headers.extend(block.successors().filter(|&target| rank[target] <= rank[label]));
            for local in block.statements.iter().filter_map(Statement::assigned) {
                last_assignment[local] = Some(rank[label]);
            }
            let reads_parameter =
                |statement: &&Statement| matches!(statement.value, Rvalue::Static(_) | Rvalue::Captured(_));
            parameters.extend(
                block.statements.iter().filter(reads_parameter).filter_map(|statement| statement.target),
            );
            length += block.statements.len();
        }
        let is_short = length <= SHORT_LENGTH && loop_headers.is_empty();
        let live = liveness(body, &order);
        Outline { source, order, rank, live, loop_headers, last_assignment, parameters, is_short }
    }

    pub fn body(&self) -> &Body {
        self.source.body()
    }
}

fn reverse_postorder(body: &Body) -> Vec<Label> {
    let entry = Label::new(0);
    let mut order = Vec::with_capacity(body.blocks.len());
    let mut seen = EntitySet::new();
    seen.insert(entry);
    let mut path = vec![(entry, body.blocks[entry].successors())];
    while let Some((label, successors)) = path.last_mut() {
        match successors.find(|&next| seen.insert(next)) {
            Some(next) => path.push((next, body.blocks[next].successors())),
            None => {
                order.push(*label);
                path.pop();
            }
        }
    }
    order.reverse();
    order
}

/// Follows each local backwards from the blocks that read it, as far as those that assign it.
fn liveness(body: &Body, order: &[Label]) -> SecondaryMap<Label, Vec<Local>> {
    let mut predecessors = SecondaryMap::<Label, SmallVec<[Label; 2]>>::new();
    let mut assigned_in = SecondaryMap::<Local, SmallVec<[Label; 2]>>::new();
    let mut reads: Vec<(Local, Label)> = Vec::new();
    for &label in order {
        let block = &body.blocks[label];
        for target in block.successors() {
            predecessors[target].push(label);
        }
        let steps = block.statements.iter().map(|statement| (statement.inputs(), statement.assigned()));
        for (inputs, assigned) in
            steps.chain([(block.exit_operand().map(Input::from).into_iter().collect(), None)])
        {
            let locals = inputs.into_iter().filter_map(Input::local);
            reads.extend(
                locals.filter(|&local| assigned_in[local].last() != Some(&label)).map(|local| (local, label)),
            );
            if let Some(local) = assigned {
                assigned_in[local].push(label);
            }
        }
    }
    reads.sort_unstable();
    let mut live = SecondaryMap::<Label, Vec<Local>>::new();
    let mut assigns = SecondaryMap::<Label, Option<Local>>::new();
    let mut pending = Vec::new();
    for group in reads.chunk_by(|a, b| a.0 == b.0) {
        let local = group[0].0;
        for &label in &assigned_in[local] {
            assigns[label] = Some(local);
        }
        pending.extend(group.iter().map(|read| read.1));
        while let Some(label) = pending.pop() {
            if live[label].last() == Some(&local) {
                continue;
            }
            live[label].push(local);
            // A block may throw before it assigns.
            let passes_on = |&source: &Label| {
                assigns[source] != Some(local) || body.blocks[source].handler == Some(label)
            };
            pending.extend(predecessors[label].iter().copied().filter(passes_on));
        }
    }
    live
}
