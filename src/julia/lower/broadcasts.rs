//! Dotted calls and operators. Nested ones fuse: each becomes a lazy `broadcasted`, and only the
//! outermost is materialised.

use pjuliac_specialise::generic::Operand;

use super::Lowerer;
use super::calls::literal_power;
use super::draft::Destination;
use super::shapes::{call, is_splat, lambda, library_call, parts, split_parameters, undotted};
use crate::julia::syntax::tree::{Expr, Head};

pub fn is_dotted_chain(chain: &[Expr]) -> bool {
    chain.iter().skip(1).step_by(2).any(|operator| plain_operator(operator).is_some())
}

/// `+` for `.+`.
fn plain_operator(operator: &Expr) -> Option<Expr> {
    match operator.children_of(Head::Dot) {
        Some([plain]) => Some(plain.clone()),
        _ => Some(Expr::name(undotted(operator.as_name()?)?, operator.span)),
    }
}

/// The function and the arguments of `f.(x)` or `a .+ b`.
fn dotted_call(expr: &Expr) -> Option<(Expr, &[Expr])> {
    match parts(expr)? {
        (Head::Dot, [function, arguments]) => Some((function.clone(), arguments.children_of(Head::Tuple)?)),
        (Head::Call, [operator, operands @ ..]) => Some((plain_operator(operator)?, operands)),
        _ => None,
    }
}

fn is_keyword(argument: &Expr) -> bool {
    matches!(parts(argument), Some((Head::Kw | Head::Parameters, _)))
}

impl Lowerer {
    /// The lazy form of an expression, if it is a broadcast.
    pub(super) fn broadcast(&mut self, expr: &Expr) -> Option<Expr> {
        let (function, arguments) = match parts(expr)? {
            (Head::DotAnd, [left, right]) => self.lazy_logic(Head::And, left, right),
            (Head::DotOr, [left, right]) => self.lazy_logic(Head::Or, left, right),
            (Head::Comparison, chain) if is_dotted_chain(chain) => return self.dotted_chain(chain),
            _ => {
                let (function, arguments) = dotted_call(expr)?;
                match literal_power(&function, arguments) {
                    Some(arguments) => (Expr::library("literal_pow", expr.span), arguments.to_vec()),
                    None => self.absorb_keywords(function, arguments),
                }
            }
        };
        let arguments = arguments.into_iter().map(|argument| self.broadcast(&argument).unwrap_or(argument));
        Some(library_call("broadcasted", std::iter::once(function).chain(arguments), expr.span))
    }

    /// Keywords are not broadcast: a closure passes the same ones to each call.
    fn absorb_keywords(&mut self, function: Expr, arguments: &[Expr]) -> (Expr, Vec<Expr>) {
        if !arguments.iter().any(is_keyword) {
            return (function, arguments.to_vec());
        }
        let span = self.span;
        let (before, after) = split_parameters(arguments);
        let (mut keywords, positional): (Vec<_>, Vec<_>) = before.iter().cloned().partition(is_keyword);
        keywords.extend_from_slice(after.unwrap_or_default());
        let function = self.repeatable(&function);
        let keywords =
            self.repeatable(&Expr::node(Head::Tuple, [Expr::node(Head::Parameters, keywords, span)], span));
        let keywords = Expr::node(Head::Parameters, [Expr::node(Head::Splat, [keywords], span)], span);
        let elements = Expr::node(Head::Splat, [Expr::name(self.hidden_name(), span)], span);
        (lambda(vec![elements.clone()], call(function, [keywords, elements], span), span), positional)
    }

    /// `a .&& f.(b)` calls `f` only where `a` holds, so its right side moves into the function.
    fn lazy_logic(&mut self, head: Head, left: &Expr, right: &Expr) -> (Expr, Vec<Expr>) {
        let mut leaves = Vec::new();
        let test = [self.leaf(left, &mut leaves), self.on_elements(right, &mut leaves)];
        let (parameters, arguments) = leaves.into_iter().unzip();
        (lambda(parameters, Expr::node(head, test, self.span), self.span), arguments)
    }

    /// What a broadcast computes for one element. `leaves` gets a parameter for each of its inputs.
    fn on_elements(&mut self, expr: &Expr, leaves: &mut Vec<(Expr, Expr)>) -> Expr {
        if let Some((head @ (Head::DotAnd | Head::DotOr), operands)) = parts(expr) {
            let operands: Vec<_> = operands.iter().map(|operand| self.on_elements(operand, leaves)).collect();
            return Expr::node(if head == Head::DotAnd { Head::And } else { Head::Or }, operands, expr.span);
        }
        match dotted_call(expr) {
            Some((function, arguments))
                if !arguments.iter().any(|part| is_keyword(part) || is_splat(part)) =>
            {
                let function = self.repeatable(&function);
                call(function, arguments.iter().map(|argument| self.on_elements(argument, leaves)), expr.span)
            }
            _ if parts(expr).is_none() && expr.as_name().is_none() => expr.clone(),
            _ => self.leaf(expr, leaves),
        }
    }

    fn leaf(&mut self, input: &Expr, leaves: &mut Vec<(Expr, Expr)>) -> Expr {
        let parameter = Expr::name(self.hidden_name(), input.span);
        leaves.push((parameter.clone(), input.clone()));
        parameter
    }

    /// `a .< b .< c` as `(a .< b) .& (b .< c)`.
    fn dotted_chain(&mut self, chain: &[Expr]) -> Option<Expr> {
        let span = self.span;
        let mut chain = chain.to_vec();
        for middle in (2..chain.len() - 1).step_by(2) {
            chain[middle] = self.repeatable(&chain[middle]);
        }
        let tests = chain.windows(3).step_by(2).map(|link| {
            let test = call(link[1].clone(), [link[0].clone(), link[2].clone()], span);
            self.broadcast(&test).unwrap_or(test)
        });
        tests.reduce(|left, right| library_call("broadcasted", [Expr::library("&", span), left, right], span))
    }

    /// `target .= value`.
    pub(super) fn broadcast_into(
        &mut self,
        target: &Expr,
        value: &Expr,
        destination: Destination,
    ) -> Operand {
        let span = self.span;
        let target = match target.children_of(Head::Ref) {
            Some(place @ [array, indices @ ..]) => {
                let place = self.resolve_ends(array, indices).unwrap_or_else(|| place.to_vec());
                library_call("dotview", place, target.span)
            }
            _ => target.clone(),
        };
        let source = self.broadcast(value);
        let source = source.unwrap_or_else(|| {
            library_call("broadcasted", [Expr::library("identity", span), value.clone()], span)
        });
        self.call_library("materialize!", &[target, source], destination)
    }
}
