//! Type expressions: in code, in signatures and in definitions of types.

use std::rc::Rc;

use pjuliac_specialise::Name;
use pjuliac_specialise::generic::{Operand, Rvalue, TypeExpr, TypeVariable};

use super::Lowerer;
use super::definition::Bounded;
use super::draft::{ClosureId, Destination};
use super::shapes::{as_member, contains, is_splat, parts};
use crate::julia::syntax::tree::{Expr, Head, Kind};

/// Where a type is written, which decides what becomes of the parts that must be computed.
pub enum Site {
    /// They are these operands.
    Code(Vec<Operand>),
    /// They are captures of the closure, in whose signature the type is.
    Closure(ClosureId),
    /// They are bodies of their own.
    TopLevel,
}

pub struct TypeScope {
    site: Site,
    /// The type variables around the expression.
    bound: Vec<Name>,
}

impl TypeScope {
    pub fn new(site: Site) -> Self {
        TypeScope { site, bound: Vec::new() }
    }

    fn binds(&self, expr: &Expr) -> bool {
        expr.as_name().is_some_and(|name| self.bound.contains(&name))
    }
}

impl Lowerer {
    pub(super) fn type_in_code(&mut self, expr: &Expr, destination: Destination) -> Operand {
        let mut scope = TypeScope::new(Site::Code(Vec::new()));
        let ty = self.type_expr(expr, &mut scope);
        let Site::Code(operands) = scope.site else { unreachable!("a scope keeps its site") };
        self.deliver(Rvalue::Type(ty, operands), destination)
    }

    pub(super) fn top_level_type(&mut self, expr: &Expr) -> TypeExpr {
        self.type_expr(expr, &mut TypeScope::new(Site::TopLevel))
    }

    pub(super) fn type_expr(&mut self, expr: &Expr, scope: &mut TypeScope) -> TypeExpr {
        let is_in_code = matches!(scope.site, Site::Code(_));
        match &expr.kind {
            Kind::Name(name) if scope.binds(expr) || self.scopes.variable(*name).is_none() => {
                TypeExpr::Name(*name)
            }
            Kind::Library(name) => TypeExpr::Library(*name),
            Kind::Literal(literal) => TypeExpr::Literal(literal.clone()),
            Kind::Node(Head::Curly, children) if !children.iter().any(is_splat) => {
                self.applied_type(children, scope)
            }
            Kind::Node(Head::Where, children) => self.quantified(&children[0], &children[1..], scope),
            Kind::Node(Head::Tuple, elements) if elements.iter().all(is_positional) => {
                TypeExpr::Tuple(elements.iter().map(|element| self.type_expr(element, scope)).collect())
            }
            Kind::Node(Head::Call, call) if !is_in_code && self.is_type_of_global(call, scope) => {
                TypeExpr::TypeOf(Box::new(self.type_expr(&call[1], scope)))
            }
            _ => match as_member(expr) {
                Some((module, name)) if !is_in_code && self.is_global_path(module, scope) => {
                    TypeExpr::Member(Box::new(self.type_expr(module, scope)), name)
                }
                _ => self.computed_type(expr, scope),
            },
        }
    }

    fn is_type_of_global(&self, call: &[Expr], scope: &TypeScope) -> bool {
        matches!(call, [callee, value] if self.global_name(callee) == Some("typeof") && self.is_global_path(value, scope))
    }

    fn is_global_path(&self, expr: &Expr, scope: &TypeScope) -> bool {
        match as_member(expr) {
            Some((module, _)) => self.is_global_path(module, scope),
            None => self.global_name(expr).is_some() && !scope.binds(expr),
        }
    }

    /// `T{A, <:B}` is `T{A, S} where S <: B`.
    fn applied_type(&mut self, children: &[Expr], scope: &mut TypeScope) -> TypeExpr {
        let generic = self.type_expr(&children[0], scope);
        let mut variables = Vec::new();
        let mut arguments = Vec::new();
        for argument in &children[1..] {
            let (lower, upper) = match parts(argument) {
                Some((Head::Subtype, [upper])) => (None, Some(self.type_expr(upper, scope))),
                Some((Head::Supertype, [lower])) => (Some(self.type_expr(lower, scope)), None),
                _ => {
                    arguments.push(self.type_expr(argument, scope));
                    continue;
                }
            };
            let name = self.hidden_name();
            variables.push(TypeVariable { name, lower, upper });
            arguments.push(TypeExpr::Name(name));
        }
        quantify(variables, TypeExpr::Apply(Box::new(generic), arguments))
    }

    fn quantified(&mut self, body: &Expr, written: &[Expr], scope: &mut TypeScope) -> TypeExpr {
        let outer = scope.bound.len();
        let variables =
            self.bounded(written).iter().map(|variable| self.type_variable(variable, scope)).collect();
        let body = self.type_expr(body, scope);
        scope.bound.truncate(outer);
        quantify(variables, body)
    }

    pub(super) fn bounded(&mut self, written: &[Expr]) -> Vec<Bounded> {
        written
            .iter()
            .filter_map(|variable| Bounded::of(variable).map_err(|error| self.report(error)).ok())
            .collect()
    }

    /// Also binds the variable in the scope.
    pub(super) fn type_variable(&mut self, variable: &Bounded, scope: &mut TypeScope) -> TypeVariable {
        let lower = variable.lower.as_ref().map(|bound| self.type_expr(bound, scope));
        let upper = variable.upper.as_ref().map(|bound| self.type_expr(bound, scope));
        scope.bound.push(variable.name);
        TypeVariable { name: variable.name, lower, upper }
    }

    fn computed_type(&mut self, expr: &Expr, scope: &mut TypeScope) -> TypeExpr {
        let is_local = |part: &Expr| part.as_name().is_some_and(|name| self.scopes.variable(name).is_some());
        let expr = if contains(expr, &|part| scope.binds(part)) {
            &Expr::unsupported("computing with a type variable inside the type that binds it", expr.span)
        } else if matches!(scope.site, Site::TopLevel) && contains(expr, &is_local) {
            &Expr::unsupported("a local variable in the signature of a global definition", expr.span)
        } else {
            expr
        };
        match &mut scope.site {
            Site::Code(operands) => {
                operands.push(self.value(expr));
                TypeExpr::Hole(operands.len() as u32 - 1)
            }
            Site::Closure(closure) => {
                let named = expr.as_name().and_then(|name| self.scopes.variable(name));
                let variable = named.unwrap_or_else(|| self.hide(expr));
                self.local_of(variable);
                let closure = &mut self.closures[*closure];
                closure.in_signatures.push(variable);
                TypeExpr::Hole(closure.capture(variable) as u32)
            }
            Site::TopLevel => {
                let lowered = Lowerer::default().top_level(expr, Destination::Return);
                self.errors.extend(lowered.errors);
                TypeExpr::Computed(Rc::new(lowered.body))
            }
        }
    }
}

fn is_positional(element: &Expr) -> bool {
    !matches!(parts(element), Some((Head::Splat | Head::Assign | Head::Parameters, _)))
}

/// The first variable is the outermost.
fn quantify(variables: Vec<TypeVariable>, body: TypeExpr) -> TypeExpr {
    variables.into_iter().rfold(body, |body, variable| TypeExpr::Where(Box::new(variable), Box::new(body)))
}
