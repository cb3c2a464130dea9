//! Plans that make a type while the program runs.
//!
//! In a closed world every type must exist beforehand. So a closed world gives up on a parameter that is known only at
//! run time, and rations types that keep growing. One that must not give up compares such a parameter with the
//! values that it is likely to have, and stops the program past those or past the rations.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Plan;
use crate::define::type_exprs::{TypeFault, TypeScope};
use crate::facts::{Constant, Fact, FactList};
use crate::generic::{Body, Item, ItemKind, Literal, Method, Operand, Rvalue, TypeExpr};
use crate::infer::outline::Input;
use crate::scopes::{Global, Module};
use crate::types::{Decl, Type, TypeData};
use crate::{Name, Specialiser, World};

/// The most values with which one parameter is compared.
const MOST_CANDIDATES: usize = 48;
/// These Ints are always among them.
const SMALL_INTS: std::ops::RangeInclusive<i64> = 0..=8;
/// How many instances of one declaration a small program may make at run time, by how often the
/// declaration is nested in itself.
const RATIONS: [usize; 10] = [600, 80, 24, 12, 8, 6, 4, 4, 4, 4];
/// A program gets the rations once more for each so many statements.
const STATEMENTS_PER_RATION: usize = 2000;
const DEEPEST_TYPE: usize = 24;
const BASIC_CASES: usize = 500;
const BASIC_INSTANCES: usize = 8_000;
const INSTANCES_PER_STATEMENT: usize = 30;

/// The literals in the program's own code, in order.
#[derive(Default)]
pub struct Candidates {
    ints: Vec<i64>,
    symbols: Vec<Name>,
    statements: usize,
}

impl Candidates {
    pub fn in_program(items: &[Item]) -> Candidates {
        let mut candidates = Candidates { ints: SMALL_INTS.collect(), ..Candidates::default() };
        candidates.items(items);
        candidates
    }

    fn items(&mut self, items: &[Item]) {
        for item in items {
            match &item.kind {
                ItemKind::Run(body) | ItemKind::Constant(_, body) => self.body(body),
                ItemKind::Method(_, method) => self.method(method),
                ItemKind::Module(_, items) => self.items(items),
                ItemKind::If(condition, then, otherwise) => {
                    self.body(condition);
                    self.items(then);
                    self.items(otherwise);
                }
                _ => {}
            }
        }
    }

    fn method(&mut self, method: &Method) {
        method.params.iter().flatten().for_each(|param| self.type_expr(param));
        self.body(&method.body);
    }

    fn type_expr(&mut self, expr: &TypeExpr) {
        match expr {
            TypeExpr::Literal(literal) => self.literal(literal),
            TypeExpr::Apply(_, params) => params.iter().for_each(|param| self.type_expr(param)),
            _ => {}
        }
    }

    fn body(&mut self, body: &Body) {
        for statement in body.blocks.values().flat_map(|block| &block.statements) {
            self.statements += 1;
            for input in statement.inputs() {
                if let Input::Fixed(Operand::Literal(literal)) = input {
                    self.literal(literal);
                }
            }
            if let Rvalue::Closure(closure, _) = &statement.value {
                closure.methods.iter().for_each(|method| self.method(method));
            }
        }
    }

    fn literal(&mut self, literal: &Literal) {
        fn offer<T: PartialEq>(list: &mut Vec<T>, value: T) {
            if list.len() < MOST_CANDIDATES && !list.contains(&value) {
                list.push(value);
            }
        }
        match *literal {
            Literal::Int(value) => offer(&mut self.ints, value),
            Literal::Symbol(name) => offer(&mut self.symbols, name),
            _ => {}
        }
    }
}

pub struct Budgets {
    statements: usize,
    scale: usize,
    admitted: FxHashSet<Type>,
    spent: FxHashMap<(Option<Decl>, usize), usize>,
}

impl Budgets {
    pub fn for_program(candidates: &Candidates) -> Budgets {
        let scale = 1 + candidates.statements / STATEMENTS_PER_RATION;
        Budgets {
            statements: candidates.statements,
            scale,
            admitted: FxHashSet::default(),
            spent: FxHashMap::default(),
        }
    }

    pub fn lift(&mut self) {
        self.statements = u32::MAX as usize;
    }

    /// How many cases one call may be split into.
    pub fn cases(&self, world: World) -> usize {
        (BASIC_CASES + self.statements) * if world == World::Closed { 8 } else { 1 }
    }

    /// How many instances a closed world may have. It tries harder if there is no other.
    pub fn instances(&self, world: World) -> usize {
        let usual = BASIC_INSTANCES + INSTANCES_PER_STATEMENT * self.statements;
        if world == World::Closed { 8 * usual } else { usual }
    }
}

impl Specialiser<'_> {
    /// Evaluates a type expression whose holes are the arguments, the last of them read from `globals`.
    pub fn plan_type(&mut self, args: &[Fact], expr: &TypeExpr, module: Module, globals: &[Global]) -> Plan {
        let mut scope = TypeScope { holes: args, globals, ..TypeScope::of(module) };
        match self.evaluate(expr, &mut scope) {
            Ok(ty) => self.give_type(args, ty),
            Err(TypeFault::Global(global)) => {
                let load = self.plan_load_global(args, global);
                let globals = [globals, &[global]].concat();
                self.plan_with(args, load, |this, args| this.plan_type(args, expr, module, &globals))
            }
            Err(TypeFault::Hole(_)) if self.is_open() => {
                self.plan_late_type(args, Some((expr.clone(), module, globals.to_vec())))
            }
            Err(TypeFault::Hole(hole)) => self
                .split_parameter(args, hole, &mut |this, args| this.plan_type(args, expr, module, globals)),
            Err(fault) => self.fail_to_make_type(args, fault),
        }
    }

    pub(super) fn fail_to_make_type(&mut self, args: &[Fact], fault: TypeFault) -> Plan {
        match fault {
            TypeFault::Unsupported(what) => self.limit(args, &what),
            TypeFault::Mismatch([context, expected, found]) => {
                let operands = [
                    self.symbol_fact(context.as_str().into()),
                    self.string_fact(expected.as_bytes()),
                    self.string_fact(found.as_bytes()),
                ];
                self.fail(args, "throw_type_error", &operands)
            }
            _ => {
                let message = self.describe_fault(fault);
                self.fail_with_text(args, "error", &message)
            }
        }
    }

    /// Gives a type that depends on the arguments, if there is room for it.
    pub(super) fn give_type(&mut self, args: &[Fact], ty: Type) -> Plan {
        if self.types.is_mutable(ty)
            && self.types.params(ty).iter().any(|&param| self.types.is_var_tuple(param))
            && !self.is_open()
            && self.options.world != World::Closed
        {
            return self.limit(args, "a collection of tuples whose length is known only at run time");
        }
        if !args.is_empty() && !self.is_open() && !self.admit(ty) {
            let name = self.types.decl_of(ty).map_or("Tuple", |decl| self.types.decls[decl].name.as_str());
            return self.limit(args, &format!("ever more types of `{name}` made while the program runs"));
        }
        let value = self.parameter_value(ty);
        self.give(args, value)
    }

    fn admit(&mut self, ty: Type) -> bool {
        if self.planner.budgets.admitted.contains(&ty) {
            return true;
        }
        if self.types.depth(ty) > DEEPEST_TYPE {
            return false;
        }
        let decl = self.types.decl_of(ty).filter(|_| !matches!(self.types.data(ty), TypeData::Where(..)));
        let nesting = decl.map_or(1, |decl| self.types.nesting(ty, decl));
        let budgets = &mut self.planner.budgets;
        let spent = budgets.spent.entry((decl, nesting)).or_default();
        let has_room = RATIONS.get(nesting - 1).is_some_and(|ration| *spent < ration * budgets.scale);
        if has_room {
            *spent += 1;
            budgets.admitted.insert(ty);
        }
        has_room
    }

    /// Plans for each value that an argument may have as the parameter of a type.
    pub(super) fn split_parameter(
        &mut self,
        args: &[Fact],
        index: usize,
        plan: &mut dyn FnMut(&mut Self, &[Fact]) -> Plan,
    ) -> Plan {
        let arg = args[index];
        if self.facts.cases(arg) > 1 {
            let cases = self.facts.split_once(&mut self.types, arg);
            return self.split_with(args, index, &cases, |this, args| {
                this.within_budget(args, |this| plan(this, args))
            });
        }
        let mut cases = self.all_values(arg);
        let is_exhaustive = !cases.is_empty();
        if !is_exhaustive && self.options.world == World::Closed {
            cases = self.likely_values(arg);
        }
        cases.push(arg);
        self.split_with(args, index, &cases, |this, args| {
            if args[index] != arg {
                return this.within_budget(args, |this| plan(this, args));
            }
            if is_exhaustive {
                return this.never(args);
            }
            let text = this.fact_text(arg);
            this.limit(args, &format!("this `{text}`, known only at run time, as the parameter of a type"))
        })
    }

    fn likely_values(&mut self, fact: Fact) -> Vec<Fact> {
        if let Some(elements) = self.facts.as_tuple(fact).cloned() {
            let Some(place) = elements.iter().position(|&element| !self.facts.is_known(element)) else {
                return Vec::new();
            };
            let values = self.likely_values(elements[place]);
            let with_value = |value: Fact| {
                let mut elements: FactList = elements.clone();
                elements[place] = value;
                self.facts.tuple(&mut self.types, elements)
            };
            return values.into_iter().map(with_value).collect();
        }
        match self.facts.as_instance(fact) {
            Some(Type::SYMBOL) => self
                .planner
                .candidates
                .symbols
                .clone()
                .into_iter()
                .map(|name| self.symbol_fact(name))
                .collect(),
            Some(ty) if ty == self.types.core.int => self
                .planner
                .candidates
                .ints
                .clone()
                .into_iter()
                .map(|value| self.int_constant(value))
                .collect(),
            _ => self.all_values(fact),
        }
    }

    /// Every value of a Bool, or of a small enumerated type.
    fn all_values(&mut self, fact: Fact) -> Vec<Fact> {
        if fact == self.bool_fact() {
            return vec![self.bool_constant(true), self.bool_constant(false)];
        }
        let decl = self.facts.as_instance(fact).and_then(|ty| self.types.decl_of(ty));
        let members = decl.map_or(&[][..], |decl| &self.types.decls[decl].members);
        let mut values: Vec<u64> = members.iter().map(|member| member.0).collect();
        values.sort_unstable();
        values.dedup();
        if values.len() > MOST_CANDIDATES {
            return Vec::new();
        }
        values.into_iter().map(|bits| self.facts.with_constant(fact, Constant::Bits(bits))).collect()
    }
}
