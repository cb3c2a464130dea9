//! Conditions, loops, `let`, and the jumps that leave them.

use pjuliac_specialise::Name;
use pjuliac_specialise::generic::{Exit, Label, Literal, Local, Operand, Rvalue};

use super::declarations::Declarations;
use super::definition::{defined_name, is_definition};
use super::draft::{Destination, DraftStatement, Step, calling, int};
use super::scopes::Origin;
use super::shapes::{as_symbol, contains, is_splat, parts, statements};
use super::{Lowerer, NOTHING};
use crate::diagnostics::Diagnostic;
use crate::julia::syntax::tree::{Expr, Head, Kind};
use crate::source::Span;

/// A construct that a jump out of it must know about.
pub enum Frame {
    Loop {
        exit: Label,
        next: Label,
    },
    /// A `catch` block, with the result of its `enter_try`.
    Catch {
        mark: Operand,
        code: Expr,
    },
    /// What a `finally` guards. Each departure goes to a label, where a copy of the block will be.
    Finally {
        code: Vec<Expr>,
        departures: Vec<(Departure, Label)>,
    },
}

#[derive(Clone)]
pub enum Departure {
    Break,
    Continue,
    Return(Operand),
}

/// The `@label`s of a function.
#[derive(Default)]
pub struct Labels(Vec<NamedLabel>);

impl Labels {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

#[derive(Clone)]
struct NamedLabel {
    name: Name,
    label: Label,
    /// The scopes around the label, once it is placed.
    scopes: Option<Vec<u32>>,
    /// Each `@goto`, with the scopes around it.
    jumps: Vec<(Span, Vec<u32>)>,
}

impl Lowerer {
    /// Goes to `yes` if the condition holds, and to `no` if not.
    pub(super) fn branch(&mut self, condition: &Expr, yes: Label, no: Label) {
        let outer = std::mem::replace(&mut self.span, condition.span);
        match (parts(condition), &condition.kind) {
            (_, Kind::Literal(Literal::Bool(holds))) => self.jump(if *holds { yes } else { no }),
            (Some((head @ (Head::And | Head::Or), [first @ .., last])), _) => {
                self.branch_unless_settled(head, first, if head == Head::And { no } else { yes });
                self.branch(last, yes, no);
            }
            (Some((Head::Block, [first @ .., last])), _) => {
                for statement in first {
                    self.effect(statement);
                }
                self.branch(last, yes, no);
            }
            (Some((Head::Comparison, chain)), _) if !super::broadcasts::is_dotted_chain(chain) => {
                let chain = self.comparison_chain(chain);
                self.branch(&chain, yes, no);
            }
            (Some((Head::Call, [not, inner])), _)
                if self.global_name(not) == Some("!") && self.is_test(inner) =>
            {
                self.branch(inner, no, yes);
            }
            (Some((Head::Call, [operator, operands @ ..])), _)
                if self.global_name(operator) == Some("!==") && !operands.iter().any(is_splat) =>
            {
                let same = self.call_library("===", operands, Destination::Operand);
                self.end_block(Exit::Branch(same, no, yes));
            }
            _ => {
                let value = self.value(condition);
                self.end_block(Exit::Branch(value, yes, no));
            }
        }
        self.span = outer;
    }

    /// Whether `!` of this, in a condition, needs no call.
    fn is_test(&self, expr: &Expr) -> bool {
        match parts(expr) {
            Some((Head::And | Head::Or | Head::Subtype | Head::Supertype | Head::IsDefined, _)) => true,
            Some((Head::Call, [callee, ..])) => {
                matches!(
                    self.global_name(callee),
                    Some("isa" | "===" | "!==" | "<:" | "!" | "isnothing" | "ismissing")
                )
            }
            _ => false,
        }
    }

    /// Tests the first operands of `&&` or `||`, and leaves for `settled` if one decides the answer.
    fn branch_unless_settled(&mut self, head: Head, operands: &[Expr], settled: Label) {
        for operand in operands {
            let next = self.draft.new_label();
            if head == Head::And {
                self.branch(operand, next, settled);
            } else {
                self.branch(operand, settled, next);
            }
            self.join(next);
        }
    }

    pub(super) fn conditional(
        &mut self,
        test: &Expr,
        yes: &Expr,
        no: Option<&Expr>,
        to: Destination,
    ) -> Operand {
        let otherwise = self.draft.new_label();
        self.branch_unless_settled(Head::And, std::slice::from_ref(test), otherwise);
        let nothing = Expr::literal(Literal::Nothing, self.span);
        self.arms(yes, otherwise, no.unwrap_or(&nothing), to)
    }

    pub(super) fn short_circuit(
        &mut self,
        head: Head,
        first: &[Expr],
        last: &Expr,
        to: Destination,
    ) -> Operand {
        let settled = self.draft.new_label();
        self.branch_unless_settled(head, first, settled);
        self.arms(last, settled, &Expr::literal(Literal::Bool(head == Head::Or), self.span), to)
    }

    /// Lowers one arm here and the other at its label, and joins them.
    fn arms(&mut self, first: &Expr, label: Label, second: &Expr, destination: Destination) -> Operand {
        let (destination, result) = self.shared(destination);
        let end = self.draft.new_label();
        self.branches += 1;
        self.lower(first, destination);
        self.jump(end);
        self.join(label);
        self.lower(second, destination);
        self.branches -= 1;
        self.join(end);
        result
    }

    pub(super) fn while_loop(&mut self, condition: &Expr, body: &Expr) {
        let test = self.draft.new_label();
        let exit = self.draft.new_label();
        self.start(test);
        // A `break` in the condition leaves this loop too.
        self.draft.frames.push(Frame::Loop { exit, next: test });
        self.branch_unless_settled(Head::And, std::slice::from_ref(condition), exit);
        self.draft.frames.pop();
        self.loop_body(body, exit);
        self.jump(test);
        self.join(exit);
    }

    fn loop_body(&mut self, body: &Expr, exit: Label) {
        let next = self.draft.new_label();
        self.draft.frames.push(Frame::Loop { exit, next });
        self.scoped(body, Destination::Discard);
        self.draft.frames.pop();
        self.join(next);
    }

    pub(super) fn for_loop(&mut self, sources: &Expr, body: &Expr) {
        let exit = self.draft.new_label();
        self.nested_loop(statements(sources), &[], body, exit);
        self.join(exit);
    }

    /// The loop over the first source, inside those that bind `outer_names`. `break` leaves them all.
    fn nested_loop(&mut self, sources: &[Expr], outer_names: &[Name], body: &Expr, exit: Label) {
        let Some([pattern, source]) = sources.first().and_then(|first| first.children_of(Head::Assign))
        else {
            self.error(self.span, "a `for` loop needs `variable in values`");
            return;
        };
        let outer_span = std::mem::replace(&mut self.span, sources[0].span);
        let source = self.value(source);
        let next = self.draft.temporary();
        let top = self.draft.new_label();
        let done = self.draft.new_label();
        self.advance(next, calling("iterate", [source.clone()]), top, done);
        self.start(top);
        self.scopes.open();
        if sources.len() == 1 {
            // What the body assigns to an outer loop's variable lasts for one iteration only.
            for &name in outer_names {
                self.bind(name, &Expr::name(name, self.span));
            }
        }
        let target = self.declare_loop_variables(pattern);
        self.store(target, calling("getfield", [Operand::Local(next), int(1)]));
        let state = self.compute(calling("getfield", [Operand::Local(next), int(2)]));
        if let [_, inner, ..] = sources {
            let names = [outer_names, &Declarations::of_pattern(pattern).assigned].concat();
            self.declare_in_value_of(inner);
            self.nested_loop(&sources[1..], &names, body, exit);
        } else {
            self.loop_body(body, exit);
        }
        self.scopes.close();
        self.advance(next, calling("iterate", [source, state]), top, done);
        self.join(done);
        self.span = outer_span;
    }

    fn advance(&mut self, next: Local, iterate: Rvalue, more: Label, done: Label) {
        self.deliver(iterate, Destination::Local(next));
        let is_done = self.compute(calling("===", [Operand::Local(next), NOTHING]));
        self.end_block(Exit::Branch(is_done, done, more));
    }

    /// Gives the target that each element is assigned to.
    fn declare_loop_variables<'a>(&mut self, pattern: &'a Expr) -> &'a Expr {
        let Some([existing]) = pattern.children_of(Head::Outer) else {
            self.declare_pattern(pattern, Origin::Bound);
            return pattern;
        };
        for name in Declarations::of_pattern(existing).assigned {
            if self.scopes.variable(name).is_none() {
                self.error(pattern.span, format!("`outer` needs a local variable `{name}` around the loop"));
            }
        }
        existing
    }

    fn declare_in_value_of(&mut self, binding: &Expr) {
        if let Some([_, value]) = binding.children_of(Head::Assign).filter(|_| !is_definition(binding)) {
            self.declare_in(value);
        }
    }

    /// Makes a new variable, from a value that still sees the name's old meaning.
    fn bind(&mut self, name: Name, value: &Expr) {
        let id = self.new_variable(name, Origin::Bound);
        self.lower(value, Destination::Local(self.variables[id].local));
        self.scopes.bind(name, id);
    }

    pub(super) fn let_block(&mut self, bindings: &Expr, body: &Expr, destination: Destination) -> Operand {
        let soft_globals = self.soft_globals.take();
        self.scopes.open();
        for (index, binding) in statements(bindings).iter().enumerate() {
            if index > 0 {
                self.declare_in_value_of(binding);
            }
            self.let_binding(binding);
        }
        let value = self.scoped(body, destination);
        self.scopes.close();
        self.soft_globals = soft_globals;
        value
    }

    fn let_binding(&mut self, binding: &Expr) {
        if let Some(name) = defined_name(binding) {
            self.declare(name, Origin::Declared);
            return self.effect(binding);
        }
        match parts(binding) {
            Some((Head::Assign, [Expr { kind: Kind::Name(name), .. }, value])) => self.bind(*name, value),
            Some((Head::Assign, [pattern, value])) => {
                let value = self.value(value);
                self.declare_pattern(pattern, Origin::Bound);
                self.store(pattern, Rvalue::Copy(value));
            }
            None | Some((Head::Typed, [_, _])) => self.declare_pattern(binding, Origin::Declared),
            Some(_) => {
                let error = Diagnostic::error(binding.span, "`let` needs `name = value` or a name here");
                self.report(error.hint("start the body on a new line, or after `;`"));
            }
        }
    }

    /// Leaves the frames around the code, up to the one that takes the departure.
    pub(super) fn depart(&mut self, departure: Departure) {
        for index in (0..self.draft.frames.len()).rev() {
            match (&self.draft.frames[index], &departure) {
                (Frame::Loop { exit, .. }, Departure::Break) => return self.jump(*exit),
                (Frame::Loop { next, .. }, Departure::Continue) => return self.jump(*next),
                (Frame::Loop { .. }, Departure::Return(_)) => {}
                (Frame::Catch { mark, .. }, _) => self.perform(calling("leave_catch", [mark.clone()])),
                (Frame::Finally { .. }, _) => return self.depart_through_finally(index, departure),
            }
        }
        let word = match departure {
            Departure::Return(value) => return self.leave_function(value),
            Departure::Break => "break",
            Departure::Continue => "continue",
        };
        let error = Diagnostic::error(self.span, format!("`{word}` is outside any loop"));
        let is_in_closure = self.draft.closure.is_some();
        self.report(
            error.maybe_hint(is_in_closure.then_some("a `do` block is a function: leave it with `return`")),
        );
    }

    /// The result is converted to its declared type outside every `try`.
    fn leave_function(&mut self, value: Operand) {
        let Some(ty) = self.draft.return_type.clone() else { return self.end_block(Exit::Return(value)) };
        let handler = self.draft.handler.take();
        if handler.is_some() {
            let outside = self.draft.new_label();
            self.start(outside);
        }
        let result = self.converted(ty, value);
        self.draft.handler = handler;
        self.end_block(Exit::Return(result));
    }

    fn named_label(&mut self, name: &Expr) -> &mut NamedLabel {
        let name = label_name(name);
        let index = self.draft.labels.0.iter().position(|known| known.name == name).unwrap_or_else(|| {
            let label = self.draft.new_label();
            self.draft.labels.0.push(NamedLabel { name, label, scopes: None, jumps: Vec::new() });
            self.draft.labels.0.len() - 1
        });
        &mut self.draft.labels.0[index]
    }

    pub(super) fn label(&mut self, name: &Expr) {
        let scopes = self.scopes.path.clone();
        let named = self.named_label(name);
        let label = named.label;
        if named.scopes.replace(scopes).is_some() {
            self.error(self.span, format!("the label `{}` is defined twice", label_name(name)));
        } else {
            self.start(label);
        }
    }

    pub(super) fn goto(&mut self, name: &Expr) {
        let is_target = |expr: &Expr| matches!(expr.children_of(Head::Label), Some([other]) if label_name(other) == label_name(name));
        for index in (0..self.draft.frames.len()).rev() {
            match &self.draft.frames[index] {
                Frame::Catch { mark, code } if !contains(code, &is_target) => {
                    self.perform(calling("leave_catch", [mark.clone()]));
                }
                Frame::Finally { code, .. } if !code.iter().any(|part| contains(part, &is_target)) => {
                    self.error(self.span, "`@goto` cannot leave a `try` that has a `finally`");
                }
                _ => {}
            }
        }
        let jump = (self.span, self.scopes.path.clone());
        let named = self.named_label(name);
        named.jumps.push(jump);
        let label = named.label;
        self.jump(label);
    }

    pub(super) fn check_labels(&mut self) {
        for named in self.draft.labels.0.clone() {
            let Some(scopes) = named.scopes else {
                self.error(named.jumps[0].0, format!("this function has no `@label {}`", named.name));
                self.start(named.label);
                self.end_block(Exit::Unreachable);
                continue;
            };
            // Such a jump would skip the start of the scope's variables.
            if let Some(&(span, _)) = named.jumps.iter().find(|(_, around)| !around.starts_with(&scopes)) {
                let step =
                    Step::Compute(Rvalue::Unsupported("`@goto` into a loop or another scope".to_owned()));
                let refusal = DraftStatement { target: None, step, span, state: 0 };
                self.draft.blocks[named.label].statements.insert(0, refusal);
            }
        }
    }
}

fn label_name(name: &Expr) -> Name {
    name.as_name().or_else(|| as_symbol(name)).unwrap_or_else(|| Name::new("?"))
}
