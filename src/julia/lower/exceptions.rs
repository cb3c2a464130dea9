//! `try`, `catch`, `else` and `finally`.
//!
//! A `finally` block is copied for each way out: the normal one, an exception, and each of `break`,
//! `continue` and `return` that is used. So no flag says how to go on, and inference sees each path apart.

use std::mem::discriminant;

use pjuliac_specialise::generic::{Exit, Label, Literal, Operand};

use super::Lowerer;
use super::control::{Departure, Frame};
use super::draft::{Destination, calling};
use super::shapes::{assignment, contains, library_call, mentions};
use crate::julia::syntax::tree::{Expr, Head, Kind};

/// Copies multiply when `finally` blocks hold further ones.
const MAX_NESTED_FINALLY: usize = 6;

/// The tree has `false` for a part that is not there.
fn present(part: &Expr) -> Option<&Expr> {
    (!matches!(part.kind, Kind::Literal(Literal::Bool(false)))).then_some(part)
}

/// Whether `finally` blocks nest at least this deep.
fn nests_finally(code: &Expr, depth: usize) -> bool {
    let nests = |part: &Expr| matches!(part.children_of(Head::Try), Some([_, _, _, cleanup, ..]) if nests_finally(cleanup, depth - 1));
    depth == 0 || contains(code, &nests)
}

impl Lowerer {
    /// `rest` holds the `finally` block and then the `else` block.
    pub(super) fn try_block(
        &mut self,
        body: &Expr,
        variable: &Expr,
        handler: &Expr,
        rest: &[Expr],
        destination: Destination,
    ) -> Operand {
        let otherwise = rest.get(1);
        let guarded = |lowerer: &mut Self, destination| match present(handler) {
            Some(handler) => lowerer.try_catch(body, variable, handler, otherwise, destination),
            None => lowerer.scoped(body, destination),
        };
        let Some(cleanup) = rest.first().and_then(present) else { return guarded(self, destination) };
        if nests_finally(cleanup, MAX_NESTED_FINALLY) {
            let refused = self.unsupported("`finally` blocks nested this deep");
            return self.give(refused, destination);
        }

        // A variable gets the value only after the cleanup.
        let inner = if let Destination::Local(_) = destination { Destination::Operand } else { destination };
        let (inner, result) = self.shared(inner);
        let code = [body, handler].into_iter().chain(otherwise).cloned().collect();
        self.draft.frames.push(Frame::Finally { code, departures: Vec::new() });
        let (mark, on_exception) = self.protected(|lowerer| _ = guarded(lowerer, inner));
        let Some(Frame::Finally { departures, .. }) = self.draft.frames.pop() else {
            unreachable!("frames are balanced")
        };
        let end = self.draft.new_label();
        self.scoped(cleanup, Destination::Discard);
        self.jump(end);
        for (departure, label) in departures {
            self.start(label);
            self.scoped(cleanup, Destination::Discard);
            self.depart(departure);
        }
        self.start(on_exception);
        self.handle(mark, cleanup, Destination::Discard);
        self.perform(calling("rethrow", []));
        self.end_block(Exit::Unreachable);
        self.join(end);
        self.give(result, destination)
    }

    fn try_catch(
        &mut self,
        body: &Expr,
        variable: &Expr,
        handler: &Expr,
        otherwise: Option<&Expr>,
        destination: Destination,
    ) -> Operand {
        let (destination, result) = self.shared(destination);
        let body_destination = if otherwise.is_some() { Destination::Discard } else { destination };
        let (mark, on_exception) = self.protected(|lowerer| _ = lowerer.scoped(body, body_destination));
        if let Some(otherwise) = otherwise {
            self.scoped(otherwise, destination);
        }
        let end = self.draft.new_label();
        self.jump(end);

        self.start(on_exception);
        let handler = self.with_exception(variable, handler);
        self.branches += 1;
        self.handle(mark.clone(), &handler, destination);
        self.branches -= 1;
        self.perform(calling("leave_catch", [mark]));
        self.join(end);
        result
    }

    /// `catch e` is an assignment that opens the handler, so it sets a local `e` of a scope around it.
    fn with_exception(&self, variable: &Expr, handler: &Expr) -> Expr {
        if !variable.as_name().is_some_and(|name| mentions(handler, name) || !self.is_free(name)) {
            return handler.clone();
        }
        let receive = assignment(variable.clone(), library_call("caught", [], variable.span), variable.span);
        Expr::node(Head::Block, [receive, handler.clone()], handler.span)
    }

    /// Lowers code under a new handler. Gives the mark of `enter_try` and the handler's label.
    fn protected(&mut self, lower: impl FnOnce(&mut Self)) -> (Operand, Label) {
        let mark = self.compute(calling("enter_try", []));
        let on_exception = self.draft.new_label();
        let outer = self.draft.handler.replace(on_exception);
        let inside = self.draft.new_label();
        self.start(inside);
        lower(self);
        self.draft.handler = outer;
        let after = self.draft.new_label();
        self.start(after);
        (mark, on_exception)
    }

    /// Lowers code that runs while an exception is being handled.
    fn handle(&mut self, mark: Operand, code: &Expr, destination: Destination) {
        self.perform(calling("enter_catch", []));
        self.draft.frames.push(Frame::Catch { mark, code: code.clone() });
        self.scoped(code, destination);
        self.draft.frames.pop();
    }

    /// Jumps to the copy of a frame's `finally` block that goes on with this kind of departure.
    pub(super) fn depart_through_finally(&mut self, frame: usize, departure: Departure) {
        let fresh_label = self.draft.new_label();
        let fresh = match departure {
            Departure::Return(_) => Departure::Return(Operand::Local(self.draft.temporary())),
            ref other => other.clone(),
        };
        let Frame::Finally { departures, .. } = &mut self.draft.frames[frame] else {
            unreachable!("the caller found the frame")
        };
        let known = departures.iter().find(|(known, _)| discriminant(known) == discriminant(&departure));
        let (shared, label) = known.cloned().unwrap_or_else(|| {
            departures.push((fresh.clone(), fresh_label));
            (fresh, fresh_label)
        });
        if let (Departure::Return(value), Departure::Return(Operand::Local(result))) = (departure, shared) {
            self.give(value, Destination::Local(result));
        }
        self.jump(label);
    }
}
