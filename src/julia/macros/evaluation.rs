//! `@eval`, where it can be carried out beforehand: at top level, perhaps in loops over literals.
//!
//! `for op in (:+, :-) @eval f(::Val{$(QuoteNode(op))}) = $op end` becomes one definition for each
//! round. Any other `@eval` is left in place, to be refused if the program reaches it.

use pjuliac_specialise::Name;
use pjuliac_specialise::generic::Literal;

use crate::julia::library::Library;
use crate::julia::syntax::literal_text;
use crate::julia::syntax::tree::{Expr, Head, Kind};

/// How many rounds the loops of one statement may make in all.
const MOST_ROUNDS: usize = 10_000;

/// A top-level statement with such `@eval`s replaced by their code, or `None` if it has none.
pub fn carried_out(statement: &Expr) -> Option<Expr> {
    let Kind::Node(head, children) = &statement.kind else { return None };
    match head {
        Head::MacroCall if children[0].macro_name() != Some("@static") => unrolled(statement),
        Head::For => unrolled(statement),
        Head::Block | Head::If | Head::ElseIf | Head::And | Head::Or | Head::MacroCall => {
            let mut changed: Option<Vec<Expr>> = None;
            for (index, child) in children.iter().enumerate() {
                if let Some(new) = carried_out(child) {
                    changed.get_or_insert_with(|| children.to_vec())[index] = new;
                }
            }
            Some(Expr::node(*head, changed?, statement.span))
        }
        _ => None,
    }
}

fn unrolled(statement: &Expr) -> Option<Expr> {
    let mut evaluator = Evaluator::default();
    evaluator.run(statement)?;
    (!evaluator.code.is_empty()).then(|| Expr::node(Head::Toplevel, evaluator.code, statement.span))
}

/// Runs code whose only effect is `@eval`. A value is held as a literal, a quotation or a tuple of values.
#[derive(Default)]
struct Evaluator {
    /// The innermost is last.
    variables: Vec<(Name, Expr)>,
    code: Vec<Expr>,
    rounds: usize,
}

impl Evaluator {
    fn run(&mut self, statement: &Expr) -> Option<()> {
        let Kind::Node(head, children) = &statement.kind else { return None };
        match (head, &children[..]) {
            (Head::MacroCall, [name, code]) if name.macro_name() == Some("@eval") => {
                let code = self.interpolated(code)?;
                self.code.push(code);
            }
            (Head::Block, statements) => statements.iter().try_for_each(|inner| self.run(inner))?,
            (Head::For, [iterations, body]) => {
                self.run_loop(iterations.children_of(Head::Block).unwrap_or(&children[..1]), body)?;
            }
            (Head::Assign, [target, value]) => self.bind(target, self.value(value)?)?,
            _ => return None,
        }
        Some(())
    }

    fn run_loop(&mut self, iterations: &[Expr], body: &Expr) -> Option<()> {
        let Some((first, others)) = iterations.split_first() else { return self.run(body) };
        let [target, collection] = first.children_of(Head::Assign)? else { return None };
        for element in self.elements(collection)? {
            self.rounds = Some(self.rounds + 1).filter(|&rounds| rounds <= MOST_ROUNDS)?;
            let outer = self.variables.len();
            self.bind(target, element)?;
            self.run_loop(others, body)?;
            self.variables.truncate(outer);
        }
        Some(())
    }

    /// Each variable is bound once, so that no value has to outlive its round.
    fn bind(&mut self, target: &Expr, value: Expr) -> Option<()> {
        if let Some(name) = target.as_name() {
            let is_new = self.variables.iter().all(|(known, _)| *known != name);
            return is_new.then(|| self.variables.push((name, value)));
        }
        let targets = target.children_of(Head::Tuple)?;
        let values = value.children_of(Head::Tuple)?.get(..targets.len())?;
        targets.iter().zip(values).try_for_each(|(target, value)| self.bind(target, value.clone()))
    }

    fn elements(&self, collection: &Expr) -> Option<Vec<Expr>> {
        if let Some([colon, first, last]) = collection.children_of(Head::Call)
            && colon.as_name() == Some(":".into())
            && let Kind::Literal(Literal::Int(first)) = self.value(first)?.kind
            && let Kind::Literal(Literal::Int(last)) = self.value(last)?.kind
        {
            let numbers = (first..=last).take(MOST_ROUNDS + 1);
            return Some(
                numbers.map(|number| Expr::literal(Literal::Int(number), collection.span)).collect(),
            );
        }
        let Some(written) = collection.children_of(Head::Vect) else {
            return Some(self.value(collection)?.children_of(Head::Tuple)?.to_vec());
        };
        // A vector would promote numbers of several types.
        let values = self.values(written)?;
        (!values.iter().any(has_number_but_int)).then_some(values)
    }

    fn values(&self, written: &[Expr]) -> Option<Vec<Expr>> {
        written.iter().map(|expr| self.value(expr)).collect()
    }

    fn value(&self, expr: &Expr) -> Option<Expr> {
        let span = expr.span;
        let (head, children) = match &expr.kind {
            Kind::Name(name) => {
                let bound = self.variables.iter().find(|(known, _)| known == name);
                return bound
                    .map(|(_, value)| value.clone())
                    .or_else(|| is_fixed_name(*name).then(|| expr.clone()));
            }
            Kind::Node(head, children) => (head, &children[..]),
            _ => return Some(expr.clone()),
        };
        match (head, children) {
            (Head::Tuple, _) => Some(Expr::node(Head::Tuple, self.values(children)?, span)),
            (Head::Quote, _) => self.interpolated(expr),
            (Head::String, _) => Some(Expr::string(&self.text(children)?, span)),
            (Head::Call, [callee, args @ ..]) => match (callee.as_name()?.as_str(), args) {
                ("string" | "String", _) => Some(Expr::string(&self.text(args)?, span)),
                ("Symbol", _) => Some(Expr::literal(Literal::Symbol(Name::new(&self.text(args)?)), span)),
                ("QuoteNode", [quoted]) => Some(Expr::node(Head::Quote, [self.value(quoted)?], span)),
                _ => None,
            },
            _ => None,
        }
    }

    /// What `string` makes of some values.
    fn text(&self, parts: &[Expr]) -> Option<String> {
        let text_of = |value: &Expr| match value.kind {
            Kind::Literal(Literal::Int(number)) => Some(number.to_string()),
            Kind::Literal(Literal::Symbol(name)) => Some(name.to_string()),
            _ => String::from_utf8(literal_text(value)?.to_vec()).ok(),
        };
        self.values(parts)?.iter().map(text_of).collect()
    }

    /// The code with each `$x` replaced by what the value of `x` is as code.
    fn interpolated(&self, code: &Expr) -> Option<Expr> {
        let Kind::Node(head, children) = &code.kind else { return Some(code.clone()) };
        if *head == Head::Dollar {
            let value = self.value(&children[0])?;
            return Some(match (value.as_symbol(), value.children_of(Head::Quote)) {
                (Some(name), _) => Expr::name(name, code.span),
                (_, Some([quoted])) => quoted.clone(),
                _ => value,
            });
        }
        let mut parts = children.iter().map(|child| self.interpolated(child)).collect::<Option<Vec<_>>>()?;
        // After a dot or a colon, a name is a Symbol.
        let symbol =
            parts.last().and_then(Expr::as_name).map(|name| Expr::literal(Literal::Symbol(name), code.span));
        match (head, &children[..], symbol) {
            (Head::Quote, _, Some(symbol)) => return Some(symbol),
            (Head::Dot, [_, field], Some(symbol)) if field.head() == Some(Head::Dollar) => parts[1] = symbol,
            _ => {}
        }
        Some(Expr::node(*head, parts, code.span))
    }
}

fn has_number_but_int(value: &Expr) -> bool {
    match &value.kind {
        Kind::Node(Head::Tuple, elements) => elements.iter().any(has_number_but_int),
        Kind::Literal(Literal::Bool(_)) => true,
        Kind::Literal(Literal::Int(_)) => false,
        _ => value.is_number(),
    }
}

/// Whether a global can stand for its own value: one of Base's, or one spelt as types are.
fn is_fixed_name(name: Name) -> bool {
    let text = name.as_str();
    (text.starts_with(char::is_uppercase) && text.contains(char::is_lowercase))
        || Library::embedded().exports("Base", text)
}
