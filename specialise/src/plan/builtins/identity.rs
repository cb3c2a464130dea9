//! `===`, `isa`, `typeassert` and `typeof`.

use pjuliac_ir::{Cond, Op, Ty};

use super::scalars::{Class, ScalarStep};
use super::{Planned, Unplanned};
use crate::Specialiser;
use crate::facts::{Fact, Shape, ShapeData, ShapeList};
use crate::plan::dispatch::Fit;
use crate::plan::{Operation, Plan, arguments_from};
use crate::types::{Type, TypeData};

#[derive(Clone, Copy)]
pub enum IdentityFn {
    Egal,
    Isa,
    TypeAssert,
    TypeOf,
    ExactType,
    IsConstant,
}

pub fn named(name: &str) -> Option<IdentityFn> {
    Some(match name {
        "===" => IdentityFn::Egal,
        "isa" => IdentityFn::Isa,
        "typeassert" => IdentityFn::TypeAssert,
        "typeof" => IdentityFn::TypeOf,
        "exact_type" => IdentityFn::ExactType,
        "is_constant" => IdentityFn::IsConstant,
        _ => return None,
    })
}

impl Specialiser<'_> {
    pub(super) fn plan_identity(&mut self, function: IdentityFn, args: &[Fact]) -> Planned {
        let is_binary = matches!(function, IdentityFn::Egal | IdentityFn::Isa | IdentityFn::TypeAssert);
        Self::expect_count(args, 1 + usize::from(is_binary))?;
        Ok(match function {
            IdentityFn::Egal => return self.plan_egal(args),
            IdentityFn::Isa | IdentityFn::TypeAssert => {
                let is_test = matches!(function, IdentityFn::Isa);
                let ShapeData::Type(ty) = self.shape_of(args, 2)? else {
                    let kind = self.types.decls[self.types.core.type_].wrapper;
                    return Ok(self.throw_type_error(
                        args,
                        if is_test { "isa" } else { "typeassert" },
                        kind,
                        2,
                    ));
                };
                if self.is_var_tuple(args[1]) && self.argument_fit(args, 1, ty)? == Fit::Some {
                    let function = if is_test { "var_tuple_isa" } else { "assert_var_tuple" };
                    return Ok(self.forward_to_library(args, function, arguments_from(1, args)));
                }
                let result = if is_test {
                    self.bool_fact()
                } else {
                    self.facts.of_type(&mut self.types, ty).unwrap_or(Fact::ANY)
                };
                return self.by_type(args, 1, ty, result, |this, args, fits| match (is_test, fits) {
                    (true, _) => this.give_bool(args, fits),
                    (false, true) => this.give_argument(args, 1),
                    (false, false) => this.throw_type_error(args, "typeassert", ty, 1),
                });
            }
            IdentityFn::TypeOf | IdentityFn::ExactType => {
                let mut ty = self.exact_type_of(args, 1)?;
                if matches!(function, IdentityFn::TypeOf) || self.facts.as_type(args[1]).is_none() {
                    ty = self.types.erase_singletons(ty);
                }
                let value = self.type_fact(ty);
                self.give(args, value)
            }
            IdentityFn::IsConstant => self.give_bool(args, self.facts.is_known(args[1])),
        })
    }

    /// Plans for whether an argument has a type. If that takes a late call, its result is of this fact.
    pub(super) fn by_type(
        &mut self,
        args: &[Fact],
        index: usize,
        ty: Type,
        result: Fact,
        mut plan: impl FnMut(&mut Self, &[Fact], bool) -> Plan,
    ) -> Planned {
        let fit = self.argument_fit(args, index, ty)?;
        if fit != Fit::Some || !self.is_open() {
            return Ok(plan(self, args, fit != Fit::None));
        }
        Ok(match self.exact_members(ty).filter(|_| args[index] == Fact::ANY) {
            Some(members) => self.split_with(args, index, &[members, Fact::ANY], |this, args| {
                plan(this, args, args[index] != Fact::ANY)
            }),
            None => self.plan_late(args, result),
        })
    }

    /// Whether an argument has a type. Only a `VarTuple`, or what may be anything, leaves that open.
    pub(super) fn argument_fit(&mut self, args: &[Fact], index: usize, ty: Type) -> Result<Fit, Unplanned> {
        let (mut inside, mut outside) = (ShapeList::new(), ShapeList::new());
        let mut cases = Vec::new();
        for shape in self.facts.shape_list(args[index]) {
            match self.fit(shape, ty) {
                Fit::All => inside.push(shape),
                Fit::None => outside.push(shape),
                Fit::Some => cases.push(self.facts.alone(shape)),
            }
        }
        match (inside.is_empty(), outside.is_empty(), &cases[..]) {
            (_, true, []) => return Ok(Fit::All),
            (true, _, []) => return Ok(Fit::None),
            (true, true, &[only]) if self.is_var_tuple(only) || self.facts.has_any(only) => {
                return Ok(Fit::Some);
            }
            (true, true, &[only]) => return Err(Unplanned::Split(index, self.split_tuple_by(only, ty))),
            _ => {}
        }
        cases.extend(
            [inside, outside]
                .into_iter()
                .filter(|shapes| !shapes.is_empty())
                .map(|shapes| self.facts.set(shapes)),
        );
        Err(Unplanned::Split(index, cases))
    }

    /// Splits a tuple that may have a type: by one element into what fits and what does not, if that is possible.
    fn split_tuple_by(&mut self, tuple: Fact, ty: Type) -> Vec<Fact> {
        let elements = self.facts.as_tuple(tuple).expect("a tuple").clone();
        if let TypeData::Tuple(fixed, tail) = self.types.data(ty).clone() {
            let wanted = fixed.iter().copied().chain(tail.map(|tail| tail.element).into_iter().cycle());
            for (place, wanted) in wanted.take(elements.len()).enumerate() {
                if let Err(Unplanned::Split(_, cases)) = self.argument_fit(&elements, place, wanted) {
                    let with_case = |case: Fact| {
                        let mut elements = elements.clone();
                        elements[place] = case;
                        self.facts.tuple(&mut self.types, elements)
                    };
                    return cases.into_iter().map(with_case).collect();
                }
            }
        }
        let cases = self.facts.split_once(&mut self.types, tuple);
        // What is left holds a `VarTuple`, which is taken not to fit.
        if cases.len() > 1 { cases } else { vec![Fact::NEVER] }
    }

    fn may_be_same(&self, shape: Shape, other: Fact) -> bool {
        let is_var_tuple = |shape: Shape| self.is_var_tuple(self.facts.alone(shape));
        let is_tuple =
            |shape: Shape| is_var_tuple(shape) || matches!(self.facts.data(shape), ShapeData::Tuple(_));
        self.facts.counterpart(other, shape).is_some()
            || (is_tuple(shape)
                && self
                    .facts
                    .shapes(other)
                    .iter()
                    .any(|&own| is_tuple(own) && (is_var_tuple(own) || is_var_tuple(shape))))
    }

    /// `===` where one side may be anything.
    fn plan_open_egal(&mut self, args: &[Fact], index: usize) -> Plan {
        let other = self.facts.generalise(&mut self.types, args[3 - index]);
        if self.facts.depth(other) > 0 || other == Fact::ANY {
            let bool = self.bool_fact();
            return self.plan_late(args, bool);
        }
        self.split_with(args, index, &[other, Fact::ANY], |this, args| {
            if args[index] == Fact::ANY { this.give_bool(args, false) } else { this.plan_call(args) }
        })
    }

    fn plan_egal(&mut self, args: &[Fact]) -> Planned {
        if let Some(index) = (1..=2).find(|&index| args[index] == Fact::ANY) {
            return Ok(self.plan_open_egal(args, index));
        }
        for (index, other) in [(1, args[2]), (2, args[1])] {
            let (shared, apart): (ShapeList, ShapeList) = self
                .facts
                .shapes(args[index])
                .iter()
                .copied()
                .partition(|&shape| self.may_be_same(shape, other));
            if shared.is_empty() {
                return Ok(self.give_bool(args, false));
            }
            if shared.len() + apart.len() > 1 {
                let mut cases: Vec<Fact> = shared.iter().map(|&shape| self.facts.alone(shape)).collect();
                cases.extend((!apart.is_empty()).then(|| self.facts.set(apart)));
                return Err(Unplanned::Split(index, cases));
            }
        }
        if self.facts.is_known(args[1]) && self.facts.is_known(args[2]) {
            return Ok(self.give_bool(args, args[1] == args[2]));
        }
        let (bool, operands) = (self.bool_fact(), arguments_from(1, args));
        let string = self.common_fact("String");
        if self.facts.shapes(args[1]) == self.facts.shapes(string)
            || args[1..].iter().any(|&arg| self.is_var_tuple(arg))
        {
            return Ok(self.forward_to_library(args, "egal", operands));
        }
        let ty = self.facts.as_instance(args[1]);
        Ok(match ty.and_then(|ty| self.primitive(ty)) {
            Some(primitive) if primitive.class == Class::Float => {
                self.forward_to_library(args, "egal_floats", operands)
            }
            Some(_) => {
                let steps = vec![ScalarStep { op: Op::Compare(Cond::Eq), constant: None, ty: Ty::BOOL }];
                self.plan_steps(args, 1, steps, bool)
            }
            None if ty.is_some_and(|ty| self.types.is_mutable(ty)) => {
                self.operation(args, Operation::SameObject, operands, bool)
            }
            None => self.forward_to_library(args, "egal_fields", operands),
        })
    }
}
