//! Evaluates type expressions, and converts between values and the parameters of types.

use crate::facts::{Constant, Fact, ShapeData};
use crate::generic::{Span, TypeExpr, TypeVariable};
use crate::scopes::{Global, GlobalState, Module};
use crate::types::{ApplyError, Type, TypeData, TypeList, Var, VarData};
use crate::{Name, Specialiser};

/// What the names in a type expression mean.
pub struct TypeScope<'a> {
    pub module: Module,
    pub variables: Vec<(Name, Var)>,
    pub holes: &'a [Fact],
    /// The global variables whose values fill the last holes.
    pub globals: &'a [Global],
    /// No value of the program's is a type that a signature writes.
    pub is_signature: bool,
}

impl TypeScope<'_> {
    pub fn of(module: Module) -> TypeScope<'static> {
        TypeScope { module, variables: Vec::new(), holes: &[], globals: &[], is_signature: false }
    }

    pub fn of_signature(module: Module) -> TypeScope<'static> {
        TypeScope { is_signature: true, ..TypeScope::of(module) }
    }
}

/// Why an expression gives no type.
pub enum TypeFault {
    /// It reads a global whose value the compiler does not know.
    Global(Global),
    /// It needs the very value in this hole.
    Hole(usize),
    Invalid(String),
    /// What Julia throws as a `TypeError`: the context, what was expected, and the type of what was found.
    Mismatch([String; 3]),
    Unsupported(String),
}

impl Specialiser<'_> {
    pub fn evaluate_or_refuse(&mut self, expr: &TypeExpr, scope: &mut TypeScope, span: Span) -> Option<Type> {
        let fault = match self.evaluate(expr, scope) {
            Ok(ty) => return Some(ty),
            Err(fault) => self.describe_fault(fault),
        };
        self.refuse(span, fault);
        None
    }

    pub fn describe_fault(&self, fault: TypeFault) -> String {
        match fault {
            TypeFault::Global(global) => {
                let name = self.scopes.globals[global].name;
                match self.scopes.globals[global].state {
                    GlobalState::Unknown => format!("`{name}` is not defined"),
                    GlobalState::Lacking => format!("pjuliac does not support `{name}`"),
                    _ => format!(
                        "pjuliac does not support `{name}` in a definition, since its value is known only at run time"
                    ),
                }
            }
            TypeFault::Hole(_) => {
                "pjuliac does not support a signature that is known only at run time".into()
            }
            TypeFault::Invalid(message) => message,
            TypeFault::Mismatch([context, expected, found]) => {
                format!("in {context}, expected `{expected}`, got `{found}`")
            }
            TypeFault::Unsupported(what) => format!("pjuliac does not support {what}"),
        }
    }

    /// Makes a variable for each of `variables`, and puts them in scope.
    pub fn enter_variables(
        &mut self,
        variables: &[TypeVariable],
        scope: &mut TypeScope,
    ) -> Result<Vec<Var>, TypeFault> {
        let mut entered = Vec::with_capacity(variables.len());
        for TypeVariable { name, lower, upper } in variables {
            let lower = lower.as_ref().map_or(Ok(Type::BOTTOM), |lower| self.evaluate(lower, scope))?;
            let upper = upper.as_ref().map_or(Ok(Type::ANY), |upper| self.evaluate(upper, scope))?;
            let var = self.types.vars.push(VarData { name: *name, lower, upper });
            scope.variables.push((*name, var));
            entered.push(var);
        }
        Ok(entered)
    }

    pub fn evaluate(&mut self, expr: &TypeExpr, scope: &mut TypeScope) -> Result<Type, TypeFault> {
        match expr {
            TypeExpr::Name(name)
                if let Some(&(_, var)) = scope.variables.iter().rfind(|entry| entry.0 == *name) =>
            {
                Ok(self.types.variable(var))
            }
            TypeExpr::Tuple(parts) => {
                let parts = self.evaluate_all(parts, scope)?;
                Ok(self.types.intern(TypeData::Values(parts)))
            }
            TypeExpr::Apply(head, params) => {
                let head = self.evaluate(head, scope)?;
                let params = self.evaluate_all(params, scope)?;
                self.apply_type(head, &params)
            }
            TypeExpr::Where(variable, body) => {
                let var = self.enter_variables(std::slice::from_ref(variable), scope)?[0];
                let body = self.evaluate(body, scope);
                scope.variables.pop();
                let is_seen = !scope.is_signature && !self.scopes.modules[scope.module].in_library;
                Ok(if is_seen {
                    self.types.written_where(var, body?)
                } else {
                    self.types.quantify(var, body?)
                })
            }
            TypeExpr::TypeOf(value) => {
                let (fact, hole) = self.evaluate_value(value, scope)?;
                if self.facts.cases(fact) != 1 {
                    return Err(hole.map_or_else(
                        || TypeFault::Unsupported("this use of `typeof`".into()),
                        TypeFault::Hole,
                    ));
                }
                Ok(self.visible_type(fact))
            }
            _ => {
                let (fact, hole) = self.evaluate_value(expr, scope)?;
                let unknown =
                    || TypeFault::Unsupported("a type parameter that is known only at run time".into());
                self.as_parameter(fact).ok_or_else(|| hole.map_or_else(unknown, TypeFault::Hole))
            }
        }
    }

    fn evaluate_all(&mut self, exprs: &[TypeExpr], scope: &mut TypeScope) -> Result<TypeList, TypeFault> {
        exprs.iter().map(|expr| self.evaluate(expr, scope)).collect()
    }

    pub fn apply_type(&mut self, head: Type, params: &[Type]) -> Result<Type, TypeFault> {
        let error = match self.types.apply(head, params) {
            Ok(ty) => return Ok(ty),
            Err(error) => error,
        };
        let name = self.types.decl_of(head).map_or("Type", |decl| self.types.decls[decl].name.as_str());
        let (context, expected, found) = match error {
            ApplyError::TooManyParameters => {
                return Err(TypeFault::Invalid(format!(
                    "too many parameters for type {}",
                    self.type_text(head)
                )));
            }
            ApplyError::NegativeLength(length) => {
                return Err(TypeFault::Invalid(format!("Vararg length is negative: {length}")));
            }
            ApplyError::WrongNames(message) => return Err(TypeFault::Invalid(message.into())),
            ApplyError::NotGeneric(ty) => ("Type{...} expression".into(), "UnionAll".into(), ty),
            ApplyError::OutOfBounds(param, var) => {
                let owner = self.types.decls.values().find(|decl| decl.variables.contains(&var));
                let name = owner.map_or(name, |decl| decl.name.as_str());
                (
                    format!("{name}, in {}", self.types.vars[var].name),
                    self.types.show_variable(var, self),
                    param,
                )
            }
            ApplyError::NoType(value) if head == Type::UNION => ("Union".into(), "Type".into(), value),
            ApplyError::NoType(value) => ("Tuple, in non-final parameter".into(), "Type".into(), value),
        };
        let found = match self.types.data(found) {
            TypeData::Vararg(_) => self.type_text(found),
            _ => {
                let value = self.parameter_value(found);
                self.fact_text(value)
            }
        };
        Err(TypeFault::Mismatch([context, expected, found]))
    }

    /// The value of an expression that need not be a type, and the hole that it comes from.
    pub fn evaluate_value(
        &mut self,
        expr: &TypeExpr,
        scope: &mut TypeScope,
    ) -> Result<(Fact, Option<usize>), TypeFault> {
        let global = match expr {
            TypeExpr::Name(name) => self.resolve(scope.module, *name),
            TypeExpr::Library(name) => self.resolve(Module::BASE, *name),
            TypeExpr::Member(holder, name) => {
                let (holder, _) = self.evaluate_value(holder, scope)?;
                let Some(&ShapeData::Module(module)) = self.facts.only_data(holder) else {
                    return Err(TypeFault::Unsupported(format!("the property `{name}` in a type")));
                };
                self.resolve(module, *name)
            }
            TypeExpr::Literal(literal) => return Ok((self.literal_fact(literal, scope.module), None)),
            TypeExpr::Hole(index) => return Ok((scope.holes[*index as usize], Some(*index as usize))),
            TypeExpr::Computed(body) => return Ok((self.infer_constant(body.clone(), scope.module).1, None)),
            _ => {
                let ty = self.evaluate(expr, scope)?;
                return Ok((self.parameter_value(ty), None));
            }
        };
        if let Some(index) = scope.globals.iter().position(|&read| read == global) {
            let hole = scope.holes.len() - scope.globals.len() + index;
            return Ok((scope.holes[hole], Some(hole)));
        }
        let data = &self.scopes.globals[global];
        let content = self.heap.content(data.slot);
        // A definition takes effect now, so it sees what a variable has held so far.
        let is_definition = !self.solver.is_in_code();
        match data.state {
            GlobalState::Known(fact) => Ok((fact, None)),
            _ if is_definition && self.facts.cases(content) == 1 => Ok((content, None)),
            _ => Err(TypeFault::Global(global)),
        }
    }

    /// A value as the parameter of a type, if it is known and can be one.
    pub fn as_parameter(&mut self, fact: Fact) -> Option<Type> {
        let data = match (self.facts.only_data(fact)?.clone(), self.facts.constant(fact)) {
            (ShapeData::Type(ty), _) => return Some(ty),
            (ShapeData::Instance(ty), Some(&Constant::Bits(bits))) => TypeData::Bits(ty, bits),
            (_, Some(&Constant::Symbol(name))) => TypeData::Symbol(name),
            (ShapeData::Instance(ty), None) if self.facts.is_known(fact) => TypeData::Bits(ty, 0),
            (ShapeData::Tuple(elements), _) => TypeData::Values(
                elements.iter().map(|&element| self.as_parameter(element)).collect::<Option<_>>()?,
            ),
            _ => return None,
        };
        Some(self.types.intern(data))
    }

    /// The reverse of [`Self::as_parameter`].
    pub fn parameter_value(&mut self, param: Type) -> Fact {
        match self.types.data(param).clone() {
            TypeData::Bits(ty, bits) => {
                let fact = self.instance_fact(ty);
                if self.facts.is_known(fact) {
                    fact
                } else {
                    self.facts.with_constant(fact, Constant::Bits(bits))
                }
            }
            TypeData::Symbol(name) => self.symbol_fact(name),
            TypeData::Values(parts) => {
                let elements = parts.iter().map(|&part| self.parameter_value(part)).collect();
                self.facts.tuple(&mut self.types, elements)
            }
            _ => self.type_fact(param),
        }
    }
}
