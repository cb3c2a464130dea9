//! The walk over an expression, which hands each form to the module that knows it.

use pjuliac_specialise::Name;
use pjuliac_specialise::generic::{ItemKind, Literal, Operand, Rvalue};

use super::arrays::with_fresh_variables;
use super::control::Departure;
use super::definition::is_definition;
use super::draft::{Destination, calling, symbol};
use super::scopes::Origin;
use super::shapes::{
    as_symbol, assignment, call, has_head, is_splat, library_call, parts, split_parameters, undotted,
};
use super::{Lowerer, NOTHING, imports};
use crate::diagnostics::Diagnostic;
use crate::julia::syntax::tree::{Expr, Head, Kind};

impl Lowerer {
    /// The result means something only if the destination is an operand.
    pub(super) fn lower(&mut self, expr: &Expr, destination: Destination) -> Operand {
        let outer = std::mem::replace(&mut self.span, expr.span);
        let result = match &expr.kind {
            Kind::Name(name) => self.name(*name, destination),
            Kind::Library(name) => self.give(Operand::Library(*name), destination),
            Kind::Literal(literal) => self.give(Operand::Literal(literal.clone()), destination),
            Kind::Node(..) if is_definition(expr) => self.definition(expr, destination),
            Kind::Node(head, children) => match self.broadcast(expr) {
                Some(lazy) => self.call_library("materialize", &[lazy], destination),
                None => self.node(expr, *head, children, destination),
            },
        };
        self.span = outer;
        result
    }

    pub(super) fn value(&mut self, expr: &Expr) -> Operand {
        self.lower(expr, Destination::Operand)
    }

    pub(super) fn effect(&mut self, expr: &Expr) {
        self.lower(expr, Destination::Discard);
    }

    fn name(&mut self, name: Name, destination: Destination) -> Operand {
        match undotted(name) {
            Some(plain) => {
                self.call_library("BroadcastFunction", &[Expr::name(plain, self.span)], destination)
            }
            None => self.read(name, destination),
        }
    }

    fn node(&mut self, expr: &Expr, head: Head, children: &[Expr], to: Destination) -> Operand {
        match (head, children) {
            (Head::Call, [callee, arguments @ ..]) => self.call(callee, arguments, to),
            (Head::Do, [call, function]) => self.do_block(call, function, to),
            (Head::Dot, [operator]) => {
                self.call_library("BroadcastFunction", std::slice::from_ref(operator), to)
            }
            (Head::Dot, [owner, field]) => {
                let arguments = [self.value(owner), self.field(field)];
                self.deliver(calling("getproperty", arguments), to)
            }
            (Head::Ref, [array, indices @ ..]) => {
                let place = self.resolve_ends(array, indices);
                self.index(place.as_deref().unwrap_or(children), to)
            }
            (Head::Curly, _) if children.iter().any(is_splat) => {
                self.call_library("apply_type", children, to)
            }
            (Head::Curly | Head::Where, [_, ..]) => self.type_in_code(expr, to),
            (Head::Typed, [_, _]) => self.call_library("typeassert", children, to),
            (Head::Subtype, [spread]) if is_splat(spread) => self.call_library("<:", children, to),
            (Head::Subtype, [_, _]) => self.call_library("<:", children, to),
            (Head::Supertype, [left, right]) => {
                let left = self.value(left);
                let right = self.value(right);
                self.deliver(calling("<:", [right, left]), to)
            }
            (Head::Adjoint, [_]) => self.call_library("adjoint", children, to),
            (Head::String, _) => self.call_library("string", children, to),
            (Head::Tuple, _) => self.tuple(children, to),
            (Head::Comparison, _) => {
                let chain = self.comparison_chain(children);
                self.lower(&chain, to)
            }
            (Head::Vect, _) => self.concatenation(head, None, children, to),
            (Head::Vcat | Head::Hcat | Head::Ncat, _) => self.concatenation(head, None, children, to),
            (Head::TypedVcat, [ty, rest @ ..]) => self.concatenation(Head::Vcat, Some(ty), rest, to),
            (Head::TypedHcat, [ty, rest @ ..]) => self.concatenation(Head::Hcat, Some(ty), rest, to),
            (Head::TypedNcat, [ty, rest @ ..]) => self.concatenation(Head::Ncat, Some(ty), rest, to),
            (Head::Comprehension | Head::TypedComprehension, _) => self.call_library("collect", children, to),
            (Head::Generator, [element, sources @ ..]) => self.generator(element, sources, to),
            (Head::Flatten, [parts]) => self.call_library("Flatten", &[with_fresh_variables(parts)], to),

            (Head::Assign, [target, value]) => self.assign(target, value, to),
            (Head::Update(operator), [target, value]) => self.update(operator, target, value, to),
            (Head::DotAssign, [target, value]) => self.broadcast_into(target, value, to),
            (Head::Local | Head::Global, _) => self.declarations(head, children, to),
            (Head::Let, [bindings, body]) => self.let_block(bindings, body, to),
            (Head::IsDefined, [Expr { kind: Kind::Name(name), .. }]) => self.is_defined(*name, to),

            (Head::Block | Head::Toplevel, []) => self.give(NOTHING, to),
            (Head::Block | Head::Toplevel, [first @ .., last]) => {
                for statement in first {
                    self.effect(statement);
                }
                self.lower(last, to)
            }
            (Head::If | Head::ElseIf, [condition, yes, no @ ..]) => {
                self.conditional(condition, yes, no.first(), to)
            }
            (Head::And | Head::Or, [first @ .., last]) => self.short_circuit(head, first, last, to),
            (Head::Try, [body, variable, handler, rest @ ..]) => {
                self.try_block(body, variable, handler, rest, to)
            }
            (Head::Return, []) => self.give(NOTHING, Destination::Return),
            (Head::Return, [value]) => self.lower(value, Destination::Return),
            (Head::Hint, [_, inner]) => self.lower(inner, to),
            _ => {
                let value = self.statement(head, children);
                self.give(value, to)
            }
        }
    }

    /// The forms whose value is `nothing`, and those that are refused.
    fn statement(&mut self, head: Head, children: &[Expr]) -> Operand {
        match (head, children) {
            (Head::While, [condition, body]) => self.while_loop(condition, body),
            (Head::For, [sources, body]) => self.for_loop(sources, body),
            (Head::Break, _) => self.depart(Departure::Break),
            (Head::Continue, _) => self.depart(Departure::Continue),
            (Head::Goto, [name]) => self.goto(name),
            (Head::Label, [name]) => self.label(name),
            (Head::Struct | Head::Abstract | Head::Primitive, _) => self.type_definition(head, children),
            (Head::Using | Head::Import, _) => self.imports(head, children),
            (Head::Export, _) => {
                if self.can_hoist("`export`") {
                    self.hoist(ItemKind::Export(imports::names(children)));
                }
            }
            // Only a use of a macro is refused.
            (Head::Public | Head::Macro, _) => {}
            (Head::Quote, [Expr { kind: Kind::Name(name), .. }]) => return symbol(*name),
            (Head::Quote, _) => return self.unsupported("quoted expressions"),
            (Head::Unsupported, [Expr { kind: Kind::Literal(Literal::String(text)), .. }]) => {
                return self.unsupported(String::from_utf8_lossy(text));
            }
            (Head::Const, [inner]) if self.scopes.is_top_level() || has_head(inner, Head::Global) => {
                return self.unsupported("`const` inside another statement");
            }
            _ => return self.report(self.misplaced(head)),
        }
        NOTHING
    }

    fn misplaced(&self, head: Head) -> Diagnostic {
        let error = |message: &str| Diagnostic::error(self.span, message);
        match head {
            Head::Const => error("a local variable cannot be `const`").hint("remove `const`"),
            Head::Module => error("a module must be at the top level"),
            Head::Splat => error("`...` spreads a value only in a call, a tuple or an array"),
            Head::Typed => error("`::` needs a value on its left here"),
            Head::Subtype | Head::Supertype => {
                error("a bound with no left side belongs in the braces of a type")
            }
            Head::Parameters => error("a semicolon is not allowed here"),
            Head::Kw => error("a keyword argument is not allowed here"),
            Head::Braces => error("braces need a type before them").hint("write an array as `[a, b]`"),
            Head::Dollar => error("`$` interpolates only in a string or a quotation"),
            Head::Outer => error("`outer` belongs before the variable of a `for` loop"),
            _ => error("this is not a valid expression"),
        }
    }

    /// What follows the dot of `a.b`.
    pub(super) fn field(&mut self, field: &Expr) -> Operand {
        match as_symbol(field) {
            Some(name) => symbol(name),
            None => self.value(field),
        }
    }

    fn tuple(&mut self, elements: &[Expr], destination: Destination) -> Operand {
        let is_field = |element: &Expr| matches!(parts(element), Some((Head::Assign | Head::Kw, _)));
        let fields = match split_parameters(elements) {
            ([], Some(fields)) => fields,
            (_, Some(_)) => {
                return self.error(elements[0].span, "a tuple cannot have a semicolon after an element");
            }
            _ if elements.iter().any(is_field) => elements,
            _ => return self.call_library("tuple", elements, destination),
        };
        let fields = fields.iter().map(|field| self.named_value(field)).collect();
        let tuple = self.named_tuple(fields);
        self.deliver(tuple, destination)
    }

    /// `a < b < c` as `a < b && b < c`, where `b` is evaluated once, before `a`.
    pub(super) fn comparison_chain(&mut self, chain: &[Expr]) -> Expr {
        let span = self.span;
        let mut tests = Vec::new();
        let mut left = chain[0].clone();
        for (index, link) in chain[1..].chunks_exact(2).enumerate() {
            let mut steps = Vec::new();
            let mut right = link[1].clone();
            if 2 * index + 3 < chain.len() && parts(&right).is_some() {
                let hidden = self.hidden_name();
                self.declare(hidden, Origin::Bound);
                let hidden = Expr::name(hidden, span);
                steps.push(assignment(hidden.clone(), std::mem::replace(&mut right, hidden), span));
            }
            steps.push(call(link[0].clone(), [left, right.clone()], span));
            tests.push(Expr::node(Head::Block, steps, span));
            left = right;
        }
        Expr::node(Head::And, tests, span)
    }

    /// What a typed variable, a typed field or a declared result makes of a value.
    pub(super) fn converted(&mut self, ty: Operand, value: Operand) -> Operand {
        let conversion = self.conversion(ty, value);
        self.compute(conversion)
    }

    /// As `converted`, with the last step left to the caller.
    pub(super) fn conversion(&mut self, ty: Operand, value: Operand) -> Rvalue {
        let value = self.compute(calling("convert", [ty.clone(), value]));
        calling("typeassert", [value, ty])
    }
}

/// The same conversion, as a tree.
pub fn converted(ty: &Expr, value: Expr) -> Expr {
    let span = value.span;
    Expr::node(Head::Typed, [library_call("convert", [ty.clone(), value], span), ty.clone()], span)
}
