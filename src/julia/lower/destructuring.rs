//! Assignments to several targets at once.
//!
//! When each target is set shows if a later value throws or reads it, so the order is Julia's.

use pjuliac_specialise::Name;
use pjuliac_specialise::generic::{Literal, Operand, Rvalue};
use rustc_hash::FxHashSet;

use super::calls::Arguments;
use super::declarations::Declarations;
use super::draft::{Destination, calling, int, library, symbol};
use super::shapes::{as_symbol, is_splat, parts};
use super::{Lowerer, NOTHING};
use crate::julia::syntax::tree::{Expr, Head, Kind};

/// A tuple of targets and a tuple of values, which are paired off as far as the first splat.
pub struct Sides<'a> {
    targets: &'a [Expr],
    values: &'a [Expr],
    pairs: usize,
}

impl<'a> Sides<'a> {
    pub fn matching(target: &'a Expr, value: &'a Expr) -> Option<Self> {
        let (targets, values) = (unnamed_tuple(target)?, unnamed_tuple(value)?);
        let is_pair = |(target, value): &(&Expr, &Expr)| !is_splat(target) && !is_splat(value);
        let pairs = targets.iter().zip(values).take_while(is_pair).count();
        let is_match = match (&targets[pairs..], &values[pairs..]) {
            ([], others) => others.is_empty(),
            ([next, ..], others) => is_splat(next) || others.len() == 1,
        };
        is_match.then_some(Sides { targets, values, pairs })
    }

    /// For each pair, whether its target is set before the later values are evaluated.
    fn set_at_once(&self) -> Vec<bool> {
        let (mut in_targets, mut in_later_values) = (FxHashSet::default(), FxHashSet::default());
        self.targets.iter().for_each(|target| add_spelled(target, &mut in_targets));
        let mut at_once = vec![false; self.pairs];
        for (pair, value) in self.values.iter().enumerate().rev() {
            if pair < self.pairs
                && let Some(name) = self.targets[pair].as_name()
            {
                let is_simple =
                    value.as_name().map_or(is_constant(value), |name| !in_targets.contains(&name));
                at_once[pair] = is_simple && !in_later_values.contains(&name);
            }
            add_spelled(value, &mut in_later_values);
        }
        at_once
    }
}

/// The elements of a tuple that has no names.
fn unnamed_tuple(expr: &Expr) -> Option<&[Expr]> {
    let is_named =
        |element: &Expr| matches!(parts(element), Some((Head::Parameters | Head::Assign | Head::Kw, _)));
    expr.children_of(Head::Tuple).filter(|elements| !elements.iter().any(is_named))
}

/// A literal other than `true` and `false`. A wide number has become a call of the library's.
fn is_constant(expr: &Expr) -> bool {
    match &expr.kind {
        Kind::Literal(literal) => !matches!(literal, Literal::Bool(_)),
        Kind::Library(_) => true,
        _ => expr.children_of(Head::Call).is_some_and(|parts| parts.iter().all(is_constant)),
    }
}

/// Adds the names that are written anywhere in the expression, even as symbols or fields.
fn add_spelled(expr: &Expr, names: &mut FxHashSet<Name>) {
    names.extend(expr.as_name().or(as_symbol(expr)));
    parts(expr).into_iter().flat_map(|(_, children)| children).for_each(|child| add_spelled(child, names));
}

impl Lowerer {
    /// `a, b = x, y`.
    pub(super) fn assign_pairwise(&mut self, sides: Sides, destination: Destination) -> Operand {
        let Sides { targets, values, pairs } = sides;
        let mut whole = Arguments { values: vec![library("tuple")], splats: Vec::new() };
        let mut delayed = Vec::new();
        for ((target, value), is_at_once) in targets.iter().zip(values).zip(sides.set_at_once()) {
            let value = self.value(value);
            whole.values.push(value.clone());
            if is_at_once {
                self.store(target, Rvalue::Copy(value));
            } else {
                delayed.push((target, value));
            }
        }
        let others = (pairs < targets.len())
            .then(|| self.call_library("tuple", &values[pairs..], Destination::Operand));
        for (target, value) in delayed {
            self.store(target, Rvalue::Copy(value));
        }
        if let Some(others) = others {
            self.destructure(&targets[pairs..], others.clone());
            whole.splats.push(whole.values.len());
            whole.values.push(others);
        }
        if destination == Destination::Discard {
            return NOTHING;
        }
        let whole = self.application(whole);
        self.deliver(whole, destination)
    }

    /// `(; a, b) = value`.
    pub(super) fn destructure_fields(&mut self, fields: &[Expr], value: Operand) {
        for field in fields {
            match Declarations::of_pattern(field).assigned[..] {
                [name] => self.store(field, calling("getproperty", [value.clone(), symbol(name)])),
                _ => _ = self.error(field.span, "only the name of a property can be here"),
            }
        }
    }

    /// Variables are set as the elements arrive, and other targets once all have.
    pub(super) fn destructure(&mut self, targets: &[Expr], source: Operand) {
        if let Some(second) = targets.iter().filter(|target| is_splat(target)).nth(1) {
            self.error(second.span, "only one target of an assignment can have `...`");
            return;
        }
        let mut delayed = Vec::new();
        let mut source = source;
        let mut state = None;
        let mut position = 0;
        for (index, target) in targets.iter().enumerate() {
            let following = targets.len() - index - 1;
            let (target, element) = match target.children_of(Head::Splat) {
                Some([rest]) if following == 0 => {
                    (rest, calling("rest", [source.clone()].into_iter().chain(state.take())))
                }
                Some([middle]) => {
                    let arguments = [source, int(following)].into_iter().chain(state.take());
                    let halves = self.compute(calling("split_rest", arguments));
                    source = self.compute(calling("getfield", [halves.clone(), int(2)]));
                    position = 0;
                    (middle, calling("getfield", [halves, int(1)]))
                }
                _ => {
                    position += 1;
                    let arguments = [source.clone(), int(position)].into_iter().chain(state.take());
                    let step = self.compute(calling("indexed_iterate", arguments));
                    if following > 0 {
                        state = Some(self.compute(calling("getfield", [step.clone(), int(2)])));
                    }
                    (target, calling("getfield", [step, int(1)]))
                }
            };
            if target.as_name().is_some() {
                self.store(target, element);
            } else {
                delayed.push((target, self.compute(element)));
            }
        }
        for (target, element) in delayed {
            self.store(target, Rvalue::Copy(element));
        }
    }
}
