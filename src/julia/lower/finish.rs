//! Turns a draft into a body.
//!
//! A closure captures a variable's value if that is there already and never changes afterwards; otherwise
//! the variable lives in a cell. The owner decides, so a function is finished before its closures are.

use std::cell::LazyCell;
use std::rc::Rc;

use cranelift_entity::{EntityRef, PrimaryMap, SecondaryMap};
use pjuliac_specialise::Name;
use pjuliac_specialise::generic::{
    Block, Body, Closure, Exit, Label, Literal, Local, Method, Operand, Rvalue, Statement,
};

use super::draft::{ClosureId, Draft, DraftStatement, MethodDraft, Role, Step, operands};
use super::flow::{self, Facts, MAY_BE_SET, MAY_BE_UNSET};
use super::library::lower_later;
use super::scopes::{Origin, VariableId};
use super::{Lowerer, NOTHING};
use crate::source::Span;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Storage {
    #[default]
    Direct,
    /// A cell that is made empty, where the variable's scope starts.
    EarlyCell,
    /// A cell that is made with its first value.
    Cell,
    Global(Name),
}

/// The variables that a closure captures, in order, each with how its owner keeps it.
type Captures = [(VariableId, Storage)];

struct Finisher<'a> {
    lowerer: &'a mut Lowerer,
    draft: Draft,
    facts: SecondaryMap<Local, Facts>,
    storage: SecondaryMap<Local, Storage>,
    /// The body's local for each of the draft's that is used.
    renamed: SecondaryMap<Local, Option<Local>>,
    locals: PrimaryMap<Local, Option<Name>>,
    /// The block being written.
    statements: Vec<Statement>,
    span: Span,
}

impl Lowerer {
    pub(super) fn finish(&mut self, mut draft: Draft, captures: &Captures) -> Body {
        for &id in &draft.closures {
            let closure = &mut self.closures[id];
            if let Some(home) =
                closure.home.filter(|&home| closure.uses_home && self.variables[home].stores > 1)
            {
                closure.capture(home);
            }
        }
        let flow = flow::follow(&mut draft, &self.variables, &self.closures);
        let mut order = std::mem::take(&mut draft.order);
        order.retain(|&label| flow.is_reached[label]);
        let mut finisher = Finisher {
            lowerer: self,
            facts: flow.facts,
            storage: SecondaryMap::new(),
            renamed: SecondaryMap::with_capacity(draft.locals.len()),
            locals: PrimaryMap::with_capacity(draft.locals.len()),
            statements: Vec::new(),
            span: draft.blocks[order[0]].span,
            draft,
        };
        finisher.prologue(captures);
        let blocks = order.into_iter().map(|label| (label, finisher.block(label))).collect();
        Body { locals: finisher.locals, blocks: number_blocks(blocks) }
    }

    pub(super) fn finish_method(&mut self, method: MethodDraft, captures: &Captures) -> Method {
        let MethodDraft { definition, arity, variables, params, rest, body } = method;
        let make_body: Box<dyn FnOnce() -> Body> = match body {
            Some(draft) => {
                let body = self.finish(draft, captures);
                Box::new(|| body)
            }
            None => lower_later(definition.clone(), arity),
        };
        Method {
            name: definition.name(),
            variables,
            params,
            rest,
            takes_keywords: definition.takes_keywords(),
            hints: definition.hints,
            body: Rc::new(LazyCell::new(make_body)),
            span: definition.span.into(),
        }
    }
}

impl Finisher<'_> {
    /// Chooses each variable's storage, fetches the captures and moves parameters into their cells.
    fn prologue(&mut self, captures: &Captures) {
        for parameter in (0..self.draft.parameters).map(Local::new) {
            self.local(parameter);
        }
        for local in self.draft.locals.keys() {
            let Some(id) = self.draft.variable_in(local) else { continue };
            if let Some(global) = self.lowerer.variables[id].global {
                self.storage[local] = Storage::Global(global);
            } else if !self.draft.borrowed.contains_key(&id) {
                self.place_own(local, id);
            } else if let Some(index) = captures.iter().position(|(captured, _)| *captured == id) {
                self.storage[local] = captures[index].1;
                let target = self.local(local);
                self.push(Some(target), Rvalue::Captured(index as u32));
            } else {
                // The closure's own name means the callee.
                self.renamed[local] = Some(Local::new(0));
            }
        }
    }

    fn place_own(&mut self, local: Local, id: VariableId) {
        let facts = self.facts[local];
        let variable = &self.lowerer.variables[id];
        // Julia takes a single store to happen once, even if `@goto` repeats it.
        let is_repeated_by_goto = !self.draft.labels.is_empty()
            && variable.origin == Origin::Declared
            && variable.stores == 1
            && !variable.is_set_in_loop;
        let changes = variable.is_set_by_closure || (facts.is_set_after_capture && !is_repeated_by_goto);
        if !changes && !facts.is_captured_unset {
            return;
        }
        let is_early = facts.is_captured_unset || facts.is_read_unset || facts.has_unsure_store;
        self.storage[local] = if is_early { Storage::EarlyCell } else { Storage::Cell };
        if variable.origin == Origin::Parameter {
            let value = self.renamed[local].take().map(Operand::Local);
            let cell = self.local(local);
            self.push(Some(cell), Rvalue::NewCell(value));
        }
    }

    fn block(&mut self, label: Label) -> Block {
        let statements = std::mem::take(&mut self.draft.blocks[label].statements);
        self.statements.reserve(statements.len());
        for statement in statements {
            self.statement(statement);
        }
        let mut exit = std::mem::replace(&mut self.draft.blocks[label].exit, Exit::Unreachable);
        if let Exit::Branch(operand, ..) | Exit::Return(operand) = &mut exit {
            self.rename(operand);
        }
        let block = &self.draft.blocks[label];
        let statements = std::mem::take(&mut self.statements);
        Block { statements, exit, span: block.span.into(), handler: block.handler }
    }

    fn statement(&mut self, statement: DraftStatement) {
        let DraftStatement { target, step, span, state } = statement;
        self.span = span;
        let value = match step {
            Step::Compute(mut value) => {
                for operand in operands(&mut value) {
                    self.rename(operand);
                }
                value
            }
            Step::Declare(variable) => return self.declare(variable, state),
            Step::Read(variable) => {
                return self.read(variable, target.expect("a read has a temporary"), state);
            }
            Step::IsDefined(variable) => match self.storage[variable] {
                Storage::Global(name) => Rvalue::IsGlobalDefined(name),
                Storage::EarlyCell => Rvalue::IsCellDefined(self.operand(variable)),
                Storage::Direct if state & MAY_BE_UNSET != 0 => Rvalue::IsDefined(self.local(variable)),
                Storage::Direct | Storage::Cell => Rvalue::Copy(Operand::Literal(Literal::Bool(true))),
            },
            Step::MakeClosure(closure) => self.closure(closure),
        };
        match target {
            Some(target) => self.store(target, value, state),
            None => self.push(None, value),
        }
    }

    fn declare(&mut self, variable: Local, state: u8) {
        match self.storage[variable] {
            Storage::EarlyCell => {
                let cell = self.local(variable);
                self.push(Some(cell), Rvalue::NewCell(None));
            }
            Storage::Direct if state & MAY_BE_SET != 0 && self.facts[variable].is_read_unset => {
                let local = self.local(variable);
                self.push(None, Rvalue::Undefine(local));
            }
            _ => {}
        }
    }

    fn read(&mut self, variable: Local, reading: Local, state: u8) {
        let value = match self.storage[variable] {
            Storage::Global(name) => Rvalue::Global(name),
            Storage::EarlyCell | Storage::Cell => {
                let id = self.draft.variable_in(variable).expect("only variables are read");
                Rvalue::GetCell(self.operand(variable), self.lowerer.variables[id].name)
            }
            Storage::Direct => {
                let local = self.local(variable);
                if state & MAY_BE_UNSET != 0 {
                    self.push(None, Rvalue::CheckDefined(local));
                }
                if !matches!(self.draft.locals[reading], Role::Reading { is_stale: true, .. }) {
                    self.renamed[reading] = Some(local);
                    return;
                }
                Rvalue::Copy(Operand::Local(local))
            }
        };
        let target = self.local(reading);
        self.push(Some(target), value);
    }

    fn store(&mut self, target: Local, value: Rvalue, state: u8) {
        let (target, value) = match self.storage[target] {
            Storage::Direct => (Some(target), value),
            Storage::Global(name) => (None, Rvalue::SetGlobal(name, self.computed(value))),
            Storage::Cell if state & MAY_BE_UNSET != 0 => {
                (Some(target), Rvalue::NewCell(Some(self.computed(value))))
            }
            Storage::Cell | Storage::EarlyCell => {
                (None, Rvalue::SetCell(self.operand(target), self.computed(value)))
            }
        };
        let target = target.map(|target| self.local(target));
        self.push(target, value);
    }

    fn closure(&mut self, id: ClosureId) -> Rvalue {
        let draft = std::mem::take(&mut self.lowerer.closures[id]);
        let mut captures = Vec::new();
        let mut values = Vec::new();
        for &id in &draft.captures {
            let variable = &self.lowerer.variables[id];
            let borrowed = self.draft.borrowed.get(&id).copied();
            let local = borrowed.unwrap_or(variable.local);
            let storage = self.storage[local];
            let value = match (variable.origin, storage) {
                _ if storage != Storage::Direct && draft.in_signatures.contains(&id) => {
                    let what = "a variable that changes, in the signature of an inner function";
                    self.computed(Rvalue::Unsupported(what.to_owned()))
                }
                (Origin::Static(index), _) if borrowed.is_none() => self.computed(Rvalue::Static(index)),
                (_, Storage::Global(_)) => NOTHING,
                _ => self.operand(local),
            };
            captures.push((id, storage));
            values.push(value);
        }
        let names = draft.captures.iter().map(|&id| self.lowerer.variables[id].name).collect();
        let methods = draft.methods.into_iter().map(|method| self.lowerer.finish_method(method, &captures));
        Rvalue::Closure(
            Rc::new(Closure { name: draft.name, captures: names, methods: methods.collect() }),
            values,
        )
    }

    fn computed(&mut self, value: Rvalue) -> Operand {
        if let Rvalue::Copy(operand) = value {
            return operand;
        }
        let temporary = self.locals.push(None);
        self.push(Some(temporary), value);
        Operand::Local(temporary)
    }

    fn push(&mut self, target: Option<Local>, value: Rvalue) {
        self.statements.push(Statement { target, value, span: self.span.into() });
    }

    fn local(&mut self, local: Local) -> Local {
        *self.renamed[local].get_or_insert_with(|| {
            let name = self.draft.variable_in(local).map(|id| self.lowerer.variables[id].name);
            self.locals.push(name.filter(|name| !name.as_str().starts_with('#')))
        })
    }

    fn operand(&mut self, local: Local) -> Operand {
        Operand::Local(self.local(local))
    }

    fn rename(&mut self, operand: &mut Operand) {
        if let Operand::Local(local) = operand {
            *local = self.local(*local);
        }
    }
}

/// Numbers blocks in their order, and leaves out those that only jump further down.
fn number_blocks(mut blocks: Vec<(Label, Block)>) -> PrimaryMap<Label, Block> {
    // Going backwards, a block's final number is not known yet, but how many blocks follow it is.
    let mut followers = SecondaryMap::<Label, Option<usize>>::new();
    let mut kept = Vec::with_capacity(blocks.len());
    while let Some((label, block)) = blocks.pop() {
        let is_needed = blocks.is_empty() || !block.statements.is_empty();
        match block.exit {
            Exit::Jump(target) if !is_needed && followers[target].is_some() => {
                followers[label] = followers[target]
            }
            _ => {
                followers[label] = Some(kept.len());
                kept.push(block);
            }
        }
    }
    let last = kept.len() - 1;
    let renumber = |label: &mut Label| *label = Label::new(last - followers[*label].expect("it is reached"));
    for block in &mut kept {
        match &mut block.exit {
            Exit::Jump(target) => renumber(target),
            Exit::Branch(_, yes, no) => {
                renumber(yes);
                renumber(no);
            }
            Exit::Return(_) | Exit::Unreachable => {}
        }
        if let Some(handler) = &mut block.handler {
            renumber(handler);
        }
    }
    kept.into_iter().rev().collect()
}
