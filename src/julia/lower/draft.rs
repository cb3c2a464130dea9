//! Drafts of functions, and the steps that write them.
//!
//! In a draft, each use of a variable is a [`Step::Read`] into a temporary, so operands keep the value
//! that they had in Julia's order of evaluation. `finish` drops nearly all of these copies.

use std::rc::Rc;

use cranelift_entity::{EntityRef, PrimaryMap, entity_impl};
use pjuliac_specialise::Name;
use pjuliac_specialise::generic::{
    Exit, Label, Literal, Local, Operand, Rest, Rvalue, TypeExpr, TypeVariable,
};
use rustc_hash::FxHashMap;

use super::control::{Departure, Frame, Labels};
use super::definition::Definition;
use super::scopes::VariableId;
use super::{Lowerer, NOTHING};
use crate::source::Span;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ClosureId(u32);
entity_impl!(ClosureId);

/// Where the value of an expression goes.
#[derive(Clone, Copy, PartialEq)]
pub enum Destination {
    Discard,
    /// Back to the caller of `lower`, as an operand.
    Operand,
    Local(Local),
    Return,
}

#[derive(Clone, Copy)]
pub enum Role {
    Temporary,
    /// A variable of this function or of one around it. Each store makes a new version.
    Variable {
        id: VariableId,
        version: u32,
    },
    /// The value of a variable. It is stale if the variable changes before the value's last use.
    Reading {
        of: Local,
        version: u32,
        is_stale: bool,
    },
}

pub enum Step {
    Compute(Rvalue),
    /// The variable's scope starts.
    Declare(Local),
    Read(Local),
    IsDefined(Local),
    MakeClosure(ClosureId),
}

pub struct DraftStatement {
    pub target: Option<Local>,
    pub step: Step,
    pub span: Span,
    /// What `flow` knows, just before, of the variable that is declared, read or assigned.
    pub state: u8,
}

pub struct DraftBlock {
    pub statements: Vec<DraftStatement>,
    pub exit: Exit,
    pub span: Span,
    pub handler: Option<Label>,
    has_predecessor: bool,
}

pub struct Draft {
    pub locals: PrimaryMap<Local, Role>,
    /// How many of the first locals the caller gives.
    pub parameters: usize,
    pub blocks: PrimaryMap<Label, DraftBlock>,
    /// The blocks in the order of the source.
    pub order: Vec<Label>,
    /// The block being written, unless control cannot get here.
    pub current: Option<Label>,
    pub handler: Option<Label>,
    /// The closure of which this is a method.
    pub closure: Option<ClosureId>,
    /// The closures that it makes.
    pub closures: Vec<ClosureId>,
    /// The local that stands for each variable of a function around it.
    pub borrowed: FxHashMap<VariableId, Local>,
    /// The loops and `try`s around the code, outermost first.
    pub frames: Vec<Frame>,
    pub labels: Labels,
    pub return_type: Option<Operand>,
}

#[derive(Default)]
pub struct ClosureDraft {
    pub name: Option<Name>,
    pub methods: Vec<MethodDraft>,
    pub captures: Vec<VariableId>,
    /// The captures that the signatures of its methods use.
    pub in_signatures: Vec<VariableId>,
    /// The variable that it is stored in. If nothing else ever is, its methods need not capture that.
    pub home: Option<VariableId>,
    pub uses_home: bool,
}

pub struct MethodDraft {
    pub definition: Rc<Definition>,
    pub arity: usize,
    pub variables: Vec<TypeVariable>,
    pub params: Vec<Option<TypeExpr>>,
    pub rest: Option<Rest>,
    /// `None` if it is lowered when it is first needed.
    pub body: Option<Draft>,
}

impl ClosureDraft {
    /// The index of a capture, which is added if it is new.
    pub fn capture(&mut self, variable: VariableId) -> usize {
        self.captures.iter().position(|&known| known == variable).unwrap_or_else(|| {
            self.captures.push(variable);
            self.captures.len() - 1
        })
    }
}

impl Default for Draft {
    fn default() -> Self {
        let entry = Label::new(0);
        let mut draft = Draft {
            locals: PrimaryMap::new(),
            parameters: 0,
            blocks: PrimaryMap::new(),
            order: vec![entry],
            current: Some(entry),
            handler: None,
            closure: None,
            closures: Vec::new(),
            borrowed: FxHashMap::default(),
            frames: Vec::new(),
            labels: Labels::default(),
            return_type: None,
        };
        draft.new_label();
        draft
    }
}

impl Draft {
    pub fn new_label(&mut self) -> Label {
        self.blocks.push(DraftBlock {
            statements: Vec::new(),
            exit: Exit::Unreachable,
            span: Span::default(),
            handler: None,
            has_predecessor: false,
        })
    }

    pub fn temporary(&mut self) -> Local {
        self.locals.push(Role::Temporary)
    }

    pub fn variable_in(&self, local: Local) -> Option<VariableId> {
        match self.locals[local] {
            Role::Variable { id, .. } => Some(id),
            _ => None,
        }
    }

    pub fn version(&self, local: Local) -> u32 {
        match self.locals[local] {
            Role::Variable { version, .. } => version,
            _ => 0,
        }
    }

    fn note_use(&mut self, operand: &Operand) {
        if let Operand::Local(local) = *operand
            && let Role::Reading { of, version, .. } = self.locals[local]
            && self.version(of) != version
        {
            self.locals[local] = Role::Reading { of, version, is_stale: true };
        }
    }
}

/// The operands of a value that a draft computes. Only `finish` makes the other kinds.
pub fn operands(value: &mut Rvalue) -> &mut [Operand] {
    match value {
        Rvalue::Copy(operand) | Rvalue::SetGlobal(_, operand) => std::slice::from_mut(operand),
        Rvalue::Call(operands) | Rvalue::Type(_, operands) => operands,
        _ => &mut [],
    }
}

pub fn library(name: &str) -> Operand {
    Operand::Library(Name::new(name))
}

pub fn symbol(name: Name) -> Operand {
    Operand::Literal(Literal::Symbol(name))
}

pub fn int(value: usize) -> Operand {
    Operand::Literal(Literal::Int(value as i64))
}

/// A call of one of the library's functions.
pub fn calling(function: &str, arguments: impl IntoIterator<Item = Operand>) -> Rvalue {
    Rvalue::Call(std::iter::once(library(function)).chain(arguments).collect())
}

impl Lowerer {
    pub(super) fn emit(&mut self, target: Option<Local>, mut step: Step) {
        if let Step::Compute(value) = &mut step {
            for operand in operands(value) {
                self.draft.note_use(operand);
            }
        }
        if let Some(target) = target
            && let Role::Variable { id, version } = &mut self.draft.locals[target]
        {
            *version += 1;
            let variable = &mut self.variables[*id];
            variable.stores += 1;
            variable.is_set_by_closure |= variable.depth != self.enclosing.len();
            variable.is_set_in_loop |= variable.frames != self.draft.frames.len();
        }
        if let Some(current) = self.draft.current {
            let statement = DraftStatement { target, step, span: self.span, state: 0 };
            self.draft.blocks[current].statements.push(statement);
        }
    }

    /// Sends the result of a step to a destination.
    pub(super) fn deliver_step(&mut self, step: Step, destination: Destination) -> Operand {
        let target = match destination {
            Destination::Discard => None,
            Destination::Local(local) => Some(local),
            Destination::Operand | Destination::Return => Some(self.draft.temporary()),
        };
        self.emit(target, step);
        match (destination, target) {
            (Destination::Operand | Destination::Return, Some(result)) => {
                self.give(Operand::Local(result), destination)
            }
            _ => NOTHING,
        }
    }

    pub(super) fn deliver(&mut self, value: Rvalue, destination: Destination) -> Operand {
        match value {
            Rvalue::Copy(operand) => self.give(operand, destination),
            value => self.deliver_step(Step::Compute(value), destination),
        }
    }

    /// Sends a value that is already computed to a destination.
    pub(super) fn give(&mut self, value: Operand, destination: Destination) -> Operand {
        match destination {
            Destination::Discard => {}
            Destination::Operand => return value,
            Destination::Local(local) => self.emit(Some(local), Step::Compute(Rvalue::Copy(value))),
            Destination::Return => self.depart(Departure::Return(value)),
        }
        NOTHING
    }

    pub(super) fn compute(&mut self, value: Rvalue) -> Operand {
        self.deliver(value, Destination::Operand)
    }

    pub(super) fn perform(&mut self, value: Rvalue) {
        self.deliver(value, Destination::Discard);
    }

    /// A destination that several branches can deliver to, and the operand that then holds the value.
    pub(super) fn shared(&mut self, destination: Destination) -> (Destination, Operand) {
        if destination != Destination::Operand {
            return (destination, NOTHING);
        }
        let result = self.draft.temporary();
        (Destination::Local(result), Operand::Local(result))
    }

    pub(super) fn end_block(&mut self, exit: Exit) {
        let Some(current) = self.draft.current.take() else { return };
        match &exit {
            Exit::Jump(target) => self.draft.blocks[*target].has_predecessor = true,
            Exit::Branch(condition, yes, no) => {
                self.draft.note_use(condition);
                self.draft.blocks[*yes].has_predecessor = true;
                self.draft.blocks[*no].has_predecessor = true;
            }
            Exit::Return(value) => self.draft.note_use(value),
            Exit::Unreachable => {}
        }
        self.draft.blocks[current].exit = exit;
        self.draft.blocks[current].span = self.span;
    }

    pub(super) fn jump(&mut self, target: Label) {
        self.end_block(Exit::Jump(target));
    }

    /// Goes on in a block, into which the current one falls.
    pub(super) fn start(&mut self, label: Label) {
        self.jump(label);
        self.draft.blocks[label].handler = self.draft.handler;
        self.draft.order.push(label);
        self.draft.current = Some(label);
    }

    /// As `start`, for a label to which no later code jumps. It costs no block if no earlier code does.
    pub(super) fn join(&mut self, label: Label) {
        if self.draft.blocks[label].has_predecessor {
            self.start(label);
        }
    }

    pub(super) fn end_draft(&mut self) {
        self.end_block(Exit::Return(NOTHING));
        self.check_labels();
    }
}
