//! `begin` and `end` in an index, array literals, and generators.

use pjuliac_specialise::Name;
use pjuliac_specialise::generic::{Literal, Operand};

use super::Lowerer;
use super::declarations::Declarations;
use super::draft::Destination;
use super::shapes::{has_head, integer, is_named, is_splat, lambda, library_call, parts};
use crate::diagnostics::Diagnostic;
use crate::julia::syntax::tree::{Expr, Head, Kind};
use crate::source::Span;

/// How many elements make a matrix large.
const LARGE_MATRIX: usize = 200;

/// The children of a node in which `end` still means the array around the node.
fn shares_end(head: Head, children: &[Expr]) -> std::ops::Range<usize> {
    match head {
        Head::Ref => 0..children.len().min(1),
        Head::Kw => 1..children.len(),
        Head::Quote => 0..0,
        _ => 0..children.len(),
    }
}

fn mentions_end(index: &Expr) -> bool {
    parts(index).map_or_else(|| is_named(index, "end"), |(_, children)| children.iter().any(mentions_end))
}

fn uses_end(index: &Expr) -> bool {
    match parts(index) {
        Some((head, children)) => children[shares_end(head, children)].iter().any(uses_end),
        None => is_named(index, "end") || is_named(index, "begin"),
    }
}

/// `measured` is the array, and then the dimension if it has several indices.
fn replace_ends(index: &Expr, measured: &[Expr]) -> Expr {
    match parts(index) {
        Some((head, children)) => {
            let mut replaced = children.to_vec();
            for child in &mut replaced[shares_end(head, children)] {
                *child = replace_ends(child, measured);
            }
            Expr::node(head, replaced, index.span)
        }
        None if is_named(index, "end") => library_call("lastindex", measured.to_vec(), index.span),
        None if is_named(index, "begin") => library_call("firstindex", measured.to_vec(), index.span),
        None => index.clone(),
    }
}

/// A large matrix of literals as a vector that is reshaped, which takes far less code than `hvcat`.
fn large_matrix(ty: Option<&Expr>, rows: &[Expr], span: Span) -> Option<Expr> {
    let width = rows.first()?.children_of(Head::Row)?.len();
    let is_plain = |cells: &[Expr]| {
        cells.len() == width && cells.iter().all(|cell| matches!(cell.kind, Kind::Literal(_)))
    };
    if width * rows.len() < LARGE_MATRIX || !rows.iter().map(row).all(is_plain) {
        return None;
    }
    let cells = (0..width).flat_map(|column| rows.iter().map(move |cells| row(cells)[column].clone()));
    let vector = match ty {
        Some(ty) => library_call("getindex", std::iter::once(ty.clone()).chain(cells), span),
        None => library_call("vect", cells, span),
    };
    Some(library_call("reshape", [vector, integer(rows.len(), span), integer(width, span)], span))
}

impl Lowerer {
    /// The array and then its indices, without `begin` and `end`; or `None` if the indices use neither.
    pub(super) fn resolve_ends(&mut self, array: &Expr, indices: &[Expr]) -> Option<Vec<Expr>> {
        if !indices.iter().any(uses_end) {
            return None;
        }
        let array = self.repeatable(array);
        Some(self.without_ends(&array, indices))
    }

    /// The same for the target of `=`. If it has no `end`, Julia evaluates the array again for each `begin`.
    pub(super) fn resolve_target(&mut self, array: &Expr, indices: &[Expr]) -> Option<Vec<Expr>> {
        if indices.iter().any(mentions_end) {
            return self.resolve_ends(array, indices);
        }
        indices.iter().any(uses_end).then(|| self.without_ends(array, indices))
    }

    fn without_ends(&mut self, array: &Expr, indices: &[Expr]) -> Vec<Expr> {
        let span = self.span;
        let mut place = vec![array.clone()];
        let mut splat_lengths = Vec::new();
        for (position, index) in indices.iter().enumerate() {
            let mut dimension = integer(position + 1 - splat_lengths.len(), span);
            if !splat_lengths.is_empty() {
                dimension = library_call("+", splat_lengths.iter().cloned().chain([dimension]), span);
            }
            let measured = [array.clone(), dimension];
            let mut index = replace_ends(index, &measured[..indices.len().min(2)]);
            if is_splat(&index) {
                index = self.repeatable_argument(&index);
                let spread = index.children_of(Head::Splat).unwrap_or_default();
                splat_lengths.push(library_call("length", spread.to_vec(), span));
            }
            place.push(index);
        }
        place
    }

    /// `place` is the array and then its indices. `x[a:b]` passes its bounds apart, so that a tuple's
    /// method can see constants in them.
    pub(super) fn index(&mut self, place: &[Expr], destination: Destination) -> Operand {
        if let [array, index] = place
            && let Some([colon, first, last]) = index.children_of(Head::Call)
            && self.global_name(colon) == Some(":")
        {
            let arguments = [array.clone(), first.clone(), last.clone()];
            return self.call_library("getindex_between", &arguments, destination);
        }
        self.call_library("getindex", place, destination)
    }

    /// An array in brackets, with the type before them if it has one.
    pub(super) fn concatenation(
        &mut self,
        head: Head,
        ty: Option<&Expr>,
        items: &[Expr],
        to: Destination,
    ) -> Operand {
        let span = self.span;
        if let Some(item) =
            items.iter().find(|item| matches!(parts(item), Some((Head::Assign | Head::Parameters, _))))
        {
            return self.error(item.span, "an array can hold only values, with one kind of separator");
        }
        if head == Head::Vcat
            && let Some(matrix) = large_matrix(ty, items, span)
        {
            return self.lower(&matrix, to);
        }
        let has_rows = items.iter().any(|item| has_head(item, Head::Row));
        let (function, arguments) = match head {
            Head::Vect => ("vect", items.to_vec()),
            Head::Hcat => ("hcat", items.to_vec()),
            Head::Vcat if !has_rows => ("vcat", items.to_vec()),
            Head::Vcat if items.iter().flat_map(row).any(is_splat) => {
                ("vcat", items.iter().map(|item| library_call("hcat", row(item).to_vec(), span)).collect())
            }
            Head::Vcat => {
                let lengths = self.integers(items.iter().map(|item| row(item).len()));
                ("hvcat", std::iter::once(lengths).chain(items.iter().flat_map(row).cloned()).collect())
            }
            _ => ("hvncat", self.hvncat_arguments(items)),
        };
        match ty {
            Some(ty) => {
                let arguments = [std::slice::from_ref(ty), &arguments].concat();
                self.call_library(&format!("typed_{function}"), &arguments, to)
            }
            None => self.call_library(function, &arguments, to),
        }
    }

    fn integers(&self, values: impl IntoIterator<Item = usize>) -> Expr {
        let values: Vec<_> = values.into_iter().map(|value| integer(value, self.span)).collect();
        Expr::node(Head::Tuple, values, self.span)
    }

    /// `items` is the number of semicolons in the widest separator, and then what it separates.
    fn hvncat_arguments(&mut self, items: &[Expr]) -> Vec<Expr> {
        if !items.iter().any(|item| has_head(item, Head::Row) || has_head(item, Head::Nrow)) {
            return items.to_vec();
        }
        let whole = Expr::node(Head::Nrow, items.to_vec(), self.span);
        let mut layout = Layout { is_by_rows: has_row(&whole), sizes: Vec::new(), elements: Vec::new() };
        let levels = layout.group(&whole).map_or(0, |(level, _)| level);
        layout.sizes.resize(levels.max(2), Vec::new());
        layout.measure(&whole, levels.max(2));
        if let Some(splat) = layout.elements.iter().find(|element| is_splat(element)) {
            self.error(splat.span, "`...` cannot be used in an array with several kinds of separator");
        }
        let is_regular = layout.sizes.iter().all(|sizes| sizes.iter().all(|size| *size == sizes[0]));
        let shape = if is_regular {
            let sizes = layout.sizes.iter().map(|sizes| sizes[0]);
            let inner_sizes = [1].into_iter().chain(sizes.clone());
            let mut dimensions: Vec<_> =
                sizes.zip(inner_sizes).map(|(size, inner)| size / inner.max(1)).collect();
            if layout.is_by_rows {
                dimensions.swap(0, 1);
            }
            self.integers(dimensions)
        } else {
            let levels: Vec<_> = layout.sizes.into_iter().map(|sizes| self.integers(sizes)).collect();
            Expr::node(Head::Tuple, levels, self.span)
        };
        let is_by_rows = Expr::literal(Literal::Bool(layout.is_by_rows), self.span);
        [shape, is_by_rows].into_iter().chain(layout.elements).collect()
    }

    pub(super) fn generator(
        &mut self,
        element: &Expr,
        sources: &[Expr],
        destination: Destination,
    ) -> Operand {
        let span = self.span;
        let (condition, sources) = match sources.first().and_then(|first| first.children_of(Head::Filter)) {
            Some([condition, sources @ ..]) => (Some(condition), sources),
            _ => (None, sources),
        };
        let mut patterns = Vec::new();
        let mut iterables = Vec::new();
        for source in sources {
            let Some([pattern, iterable]) = source.children_of(Head::Assign) else {
                return self.error(source.span, "a generator needs `variable in values`");
            };
            patterns.push(pattern.clone());
            iterables.push(iterable.clone());
        }
        if let Some(exit) = find_return(element) {
            let error =
                Diagnostic::error(exit.span, "`return` cannot be used in a comprehension or a generator");
            return self.report(error.hint("write a `for` loop"));
        }
        let (pattern, mut iterable) = match sources {
            [_] => (patterns.remove(0), iterables.remove(0)),
            _ => (Expr::node(Head::Tuple, patterns, span), library_call("product", iterables, span)),
        };
        if let Some(condition) = condition {
            iterable = library_call("Filter", [function_of(&pattern, condition), iterable], span);
        }
        let is_identity = pattern.as_name().is_some() && pattern.as_name() == element.as_name();
        let function =
            if is_identity { Expr::library("identity", span) } else { function_of(&pattern, element) };
        // The function captures its variables after the values are computed.
        let iterable = self.repeatable(&iterable);
        self.call_library("Generator", &[function, iterable], destination)
    }
}

/// In `x for i in a for j in b`, each element has its own copy of `i` to assign to.
pub fn with_fresh_variables(generator: &Expr) -> Expr {
    let Some([inner, sources @ ..]) = generator.children_of(Head::Generator) else {
        return generator.clone();
    };
    let bindings = sources.iter().flat_map(|source| match source.children_of(Head::Filter) {
        Some([_, bindings @ ..]) => bindings,
        _ => std::slice::from_ref(source),
    });
    let patterns = bindings.filter_map(|binding| binding.children_of(Head::Assign)?.first());
    let names: Vec<Name> = patterns.flat_map(|pattern| Declarations::of_pattern(pattern).assigned).collect();
    Expr::node(Head::Generator, [&[with_copies(inner, &names)], sources].concat(), generator.span)
}

/// Binds anew, around the innermost element, those of `names` that it assigns.
fn with_copies(code: &Expr, names: &[Name]) -> Expr {
    let span = code.span;
    if let Some((head @ (Head::Flatten | Head::Generator), [element, sources @ ..])) = parts(code) {
        return Expr::node(head, [&[with_copies(element, names)], sources].concat(), span);
    }
    let assigned = Declarations::of(code).assigned;
    let mut copied = code.clone();
    for &name in names.iter().filter(|name| assigned.contains(name)) {
        let copy = Expr::node(Head::Assign, [Expr::name(name, span), Expr::name(name, span)], span);
        copied = Expr::node(Head::Let, [copy, copied], span);
    }
    copied
}

/// The function that a generator applies to each value. A type on its variable converts.
fn function_of(pattern: &Expr, body: &Expr) -> Expr {
    let span = body.span;
    if !has_head(pattern, Head::Typed) {
        return lambda(vec![pattern.clone()], body.clone(), span);
    }
    let value = Expr::name("#value", span);
    let binding = Expr::node(Head::Assign, [pattern.clone(), value.clone()], span);
    lambda(vec![value], Expr::node(Head::Let, [binding, body.clone()], span), span)
}

/// A `return` that belongs to no function inside the code.
fn find_return(code: &Expr) -> Option<&Expr> {
    match parts(code)? {
        (Head::Return, _) => Some(code),
        (Head::Lambda | Head::Generator | Head::Quote, _) => None,
        _ if super::definition::is_definition(code) => None,
        (_, children) => children.iter().find_map(find_return),
    }
}

fn row(item: &Expr) -> &[Expr] {
    item.children_of(Head::Row).unwrap_or(std::slice::from_ref(item))
}

fn has_row(item: &Expr) -> bool {
    has_head(item, Head::Row) || item.children_of(Head::Nrow).is_some_and(|items| items.iter().any(has_row))
}

/// How the separators of an array with several dimensions group its elements.
struct Layout {
    /// Spaces bind tighter than `;`, though they go along the second dimension.
    is_by_rows: bool,
    /// For each level of separator from the tightest, how many elements each of its groups has.
    sizes: Vec<Vec<usize>>,
    elements: Vec<Expr>,
}

impl Layout {
    /// The level of a group, from 1, and its members.
    fn group<'a>(&self, item: &'a Expr) -> Option<(usize, &'a [Expr])> {
        match parts(item)? {
            (Head::Row, members) => Some((1, members)),
            (Head::Nrow, [Expr { kind: Kind::Literal(Literal::Int(semicolons)), .. }, members @ ..]) => {
                Some((if self.is_by_rows { 2.max(*semicolons) } else { *semicolons } as usize, members))
            }
            _ => None,
        }
    }

    /// Records an item as one group of this level.
    fn measure(&mut self, item: &Expr, level: usize) {
        if level == 0 {
            return self.elements.push(item.clone());
        }
        let before = self.elements.len();
        let members = self.group(item).filter(|(own, _)| *own >= level).map(|(_, members)| members);
        for member in members.unwrap_or(std::slice::from_ref(item)) {
            self.measure(member, level - 1);
        }
        self.sizes[level - 1].push(self.elements.len() - before);
    }
}
