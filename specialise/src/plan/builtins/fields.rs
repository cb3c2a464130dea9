//! Tuples, structs and their fields.

use super::{Planned, Unplanned};
use crate::facts::{Fact, ShapeData};
use crate::infer::heap::Place;
use crate::plan::dispatch::Fit;
use crate::plan::{Plan, Source, arguments_from};
use crate::scopes::{GlobalState, Module};
use crate::types::{Decl, DeclKind, Type, TypeData};
use crate::{Name, Specialiser};

/// Inference follows no tuple that nests deeper than this.
const DEEPEST_TUPLE: u32 = 9;

/// The library's structs that have no public field but those declared.
const PLAIN_STRUCTS: &[&str] = &[
    "Complex",
    "Int128",
    "Pair",
    "Rational",
    "RefValue",
    "Some",
    "StepRange",
    "String",
    "UInt128",
    "UnitRange",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FieldFn {
    Tuple,
    New,
    Count,
    Get,
    Set,
    IsDefined,
    IsConstant,
    Type,
    Number,
    SetNumber,
    Item,
    Distinct,
}

pub fn named(name: &str) -> Option<FieldFn> {
    Some(match name {
        "tuple" => FieldFn::Tuple,
        "new" => FieldFn::New,
        "nfields" => FieldFn::Count,
        "getfield" => FieldFn::Get,
        "setfield!" => FieldFn::Set,
        "isdefined" => FieldFn::IsDefined,
        "is_constant_global" => FieldFn::IsConstant,
        "fieldtype" => FieldFn::Type,
        "tuple_item" => FieldFn::Item,
        "distinct" => FieldFn::Distinct,
        "object_number" => FieldFn::Number,
        "set_object_number!" => FieldFn::SetNumber,
        _ => return None,
    })
}

impl Specialiser<'_> {
    pub(super) fn plan_field(&mut self, function: FieldFn, args: &[Fact]) -> Planned {
        match function {
            FieldFn::Tuple => return Ok(self.plan_tuple(args, arguments_from(1, args))),
            FieldFn::New => return self.plan_new_struct(args),
            FieldFn::Item | FieldFn::Distinct => return self.plan_items(function, args),
            FieldFn::Number | FieldFn::SetNumber => return self.plan_object_number(function, args),
            _ => {}
        }
        match (function, args.len() - 1) {
            (FieldFn::Count, 1) | (FieldFn::Set, 3) => {}
            // The third says whether to check the index, which is always done.
            (FieldFn::Get | FieldFn::Type, 3) => {
                let bool = self.bool_fact();
                self.expect(args, 3, bool)?;
            }
            (FieldFn::Get | FieldFn::Type | FieldFn::IsDefined | FieldFn::IsConstant, 2) => {}
            _ => return Err(Unplanned::Misused),
        }
        let holder = self.shape_of(args, 1)?;
        // The name of each field, or `None` for each element of a tuple.
        let names: Vec<Option<Name>> = match holder {
            ShapeData::Module(module) => return self.plan_member(function, args, module),
            _ if function == FieldFn::IsConstant => return Err(Unplanned::Misused),
            ShapeData::Tuple(ref elements) => vec![None; elements.len()],
            ShapeData::Type(ty) if function == FieldFn::Type => match self.types.data(self.types.body(ty)) {
                TypeData::Union(_) => return Err(Unplanned::Misused),
                TypeData::Named(decl, _)
                    if *decl == self.types.core.named_tuple && !self.types.has_listed_fields(ty) =>
                {
                    return Err(Unplanned::Misused);
                }
                TypeData::Tuple(elements, Some(tail))
                    if self.facts.bits(args[2]).is_none_or(|index| index as i64 > elements.len() as i64) =>
                {
                    return self.plan_tail_type(args, ty, elements.len(), tail.element);
                }
                TypeData::Tuple(elements, _) => vec![None; elements.len()],
                _ => self.types.fields(ty).list.iter().map(|field| Some(field.name)).collect(),
            },
            ShapeData::Instance(ty)
                if self.types.is_var_tuple(ty)
                    && self.facts.symbol(args[args.len().min(3) - 1]).is_none() =>
            {
                let name = if function == FieldFn::Count { "length" } else { "getindex" };
                return Ok(self.forward_to_library(args, name, arguments_from(1, args)));
            }
            ShapeData::Instance(ty) => {
                self.types.fields(ty).list.iter().map(|field| Some(field.name)).collect()
            }
            ShapeData::Type(_)
                if function == FieldFn::Get
                    && self.facts.symbol(args[2]).is_some_and(|name| name.as_str() == "parameters") =>
            {
                return Ok(self.forward_to_library(args, "type_parameters", [Source::Argument(1)]));
            }
            ShapeData::Type(_) | ShapeData::Unset | ShapeData::Any => return Err(Unplanned::Misused),
        };
        if function == FieldFn::Count {
            let count = self.int_constant(names.len() as i64);
            return Ok(self.give(args, count));
        }
        let is_named = self.shape_of(args, 2)? == ShapeData::Instance(Type::SYMBOL);
        if !is_named {
            self.expect_int(args, 2)?;
        }
        if !is_named
            && function == FieldFn::Get
            && self.facts.bits(args[2]).is_none()
            && self.is_indexed_directly(args[1])
        {
            return Ok(self.forward_to_library(
                args,
                "checked_tuple_item",
                [Source::Argument(1), Source::Argument(2)],
            ));
        }
        if let Some(index) =
            self.facts.bits(args[2]).filter(|&index| (1..=names.len() as u64).contains(&index))
        {
            return self.plan_one_field(function, args, &holder, index as usize - 1);
        }
        let mut keys: Vec<Fact> = if is_named {
            names.iter().flatten().map(|&name| self.symbol_fact(name)).collect()
        } else {
            (1..=names.len()).map(|index| self.int_constant(index as i64)).collect()
        };
        if let Some(index) = keys.iter().position(|&key| key == args[2]) {
            return self.plan_one_field(function, args, &holder, index);
        }
        if self.facts.is_known(args[2]) {
            return Ok(self.plan_missing_field(function, args, is_named));
        }
        keys.push(args[2]);
        Ok(self.split_with(args, 2, &keys, |this, case| {
            if case[2] == args[2] {
                this.plan_missing_field(function, case, is_named)
            } else {
                this.plan_call(case)
            }
        }))
    }

    pub(super) fn plan_tuple(&mut self, args: &[Fact], elements: Vec<Source>) -> Plan {
        let tuple = Source::Tuple(elements);
        let fact = self.source_fact(args, &tuple);

        if self.facts.depth(fact) > DEEPEST_TUPLE && self.solver.is_in_code() {
            return self.late_or_limit(args, &format!("tuples that nest more than {DEEPEST_TUPLE} deep"));
        }
        self.give_source(args, tuple)
    }

    /// `fieldtype` of a tuple type that has a tail, at an index that may be in it.
    fn plan_tail_type(&mut self, args: &[Fact], tuple: Type, fixed: usize, element: Type) -> Planned {
        self.expect_int(args, 2)?;
        let element = self.types.close_within(tuple, element);
        let element = self.type_fact(element);
        let mut cases: Vec<Fact> = (1..=fixed).map(|index| self.int_constant(index as i64)).collect();
        cases.push(args[2]);
        Ok(self.split_with(args, 2, &cases, |this, case| {
            if case[2] == args[2] { this.give(case, element) } else { this.plan_call(case) }
        }))
    }

    /// Whether a tuple needs no branch on an index: it is long, or its elements have one type.
    fn is_indexed_directly(&mut self, tuple: Fact) -> bool {
        if self.facts.as_tuple(tuple).is_none_or(|elements| elements.len() < 2) {
            return false;
        }
        if self.facts.is_long_tuple(tuple) {
            return !self.facts.is_known(tuple);
        }
        let item = self.item_fact(tuple);
        self.facts.cases(item) == 1
    }

    /// The fact for any element of a tuple.
    pub fn item_fact(&mut self, tuple: Fact) -> Fact {
        let mut joined = Fact::NEVER;
        for element in self.facts.as_tuple(tuple).expect("a tuple").clone() {
            let element = self.facts.generalise(&mut self.types, element);
            joined = self.facts.join(&mut self.types, joined, element);
        }
        joined
    }

    fn plan_items(&mut self, function: FieldFn, args: &[Fact]) -> Planned {
        let ShapeData::Tuple(elements) = self.shape_of(args, 1)? else {
            return if function == FieldFn::Distinct {
                Ok(self.give_argument(args, 1))
            } else {
                Err(Unplanned::Misused)
            };
        };
        if function == FieldFn::Item {
            self.expect_int(args, 2)?;
            let item = self.item_fact(args[1]);
            if item == Fact::NEVER {
                return Ok(self.never(args));
            }
            return Ok(self.operation(
                args,
                crate::plan::Operation::TupleItem,
                arguments_from(1, args),
                item,
            ));
        }
        let mut seen = rustc_hash::FxHashSet::default();
        let mut kept = Vec::new();
        for (index, element) in elements.into_iter().enumerate() {
            if self.facts.cases(element) > 1 || seen.insert(self.facts.generalise(&mut self.types, element)) {
                kept.push(Source::Element(1, index));
            }
        }
        Ok(self.give_source(args, Source::Tuple(kept)))
    }

    /// Objects move, so a hash of one's identity needs a hidden field.
    fn plan_object_number(&mut self, function: FieldFn, args: &[Fact]) -> Planned {
        let ShapeData::Instance(owner) = self.shape_of(args, 1)? else { return Err(Unplanned::Misused) };
        let fields = self.types.fields(owner);
        let place = Place::Field(owner, fields.list.len());
        match function {
            _ if !fields.mutable => Err(Unplanned::Misused),
            FieldFn::Number => Ok(self.plan_load_reference(args, place, arguments_from(1, args))),
            _ => Ok(self.plan_store(args, place, arguments_from(1, args))),
        }
    }

    fn plan_new_struct(&mut self, args: &[Fact]) -> Planned {
        let ty = self.type_argument(args, 1)?;
        let has_fields = matches!(
            self.types.kind_of_decl(ty),
            Some(DeclKind::Struct(_) | DeclKind::NamedTuple | DeclKind::Closure)
        );
        if !has_fields || !self.types.is_concrete(ty) {
            return Err(Unplanned::Misused);
        }
        let fields = self.types.fields(ty);
        if !(fields.initialised..=fields.list.len()).contains(&(args.len() - 2)) {
            return Err(Unplanned::Misused);
        }
        for (index, field) in (2..args.len()).zip(&fields.list) {
            if self.argument_fit(args, index, field.ty)? == Fit::None {
                return Ok(self.throw_type_error(args, "new", field.ty, index));
            }
        }
        Ok(self.plan_new(args, ty, 2))
    }

    fn plan_one_field(
        &mut self,
        function: FieldFn,
        args: &[Fact],
        holder: &ShapeData,
        index: usize,
    ) -> Planned {
        Ok(match (function, holder) {
            (FieldFn::Type, &ShapeData::Type(owner)) => {
                let declared = match self.types.data(self.types.body(owner)) {
                    TypeData::Tuple(elements, _) => elements[index],
                    _ => self.types.fields(owner).list[index].ty,
                };
                let declared = self.types.close_within(owner, declared);
                let value = self.type_fact(declared);
                self.give(args, value)
            }
            (FieldFn::Get, ShapeData::Tuple(_)) => self.give_source(args, Source::Element(1, index)),
            (FieldFn::Get, &ShapeData::Instance(owner)) => self.plan_load_field(args, owner, index, 1),
            (FieldFn::IsDefined, ShapeData::Tuple(_)) => self.give_bool(args, true),
            (FieldFn::IsDefined, &ShapeData::Instance(owner)) => {
                self.plan_is_set(args, Place::Field(owner, index), vec![Source::Argument(1)])
            }
            (FieldFn::Set, &ShapeData::Instance(owner)) => return self.plan_set_field(args, owner, index),
            (FieldFn::Set, _) => self.fail_with_text(
                args,
                "error",
                "setfield!: immutable struct of type Tuple cannot be changed",
            ),
            _ => return Err(Unplanned::Misused),
        })
    }

    fn plan_set_field(&mut self, args: &[Fact], owner: Type, index: usize) -> Planned {
        Self::expect_count(args, 3)?;
        let fields = self.types.fields(owner);
        let field = fields.list[index];
        if field.is_const {
            let name = self.types.decls[self.types.decl_of(owner).expect("a struct is named")].name;
            let what = if fields.mutable {
                format!("const field .{} of", field.name)
            } else {
                "immutable struct of".into()
            };
            return Ok(self.fail_with_text(
                args,
                "error",
                &format!("setfield!: {what} type {name} cannot be changed"),
            ));
        }
        self.by_type(args, 3, field.ty, Fact::ANY, |this, args, fits| {
            if !fits {
                return this.throw_type_error(args, "setfield!", field.ty, 3);
            }
            this.plan_store(args, Place::Field(owner, index), vec![Source::Argument(1), Source::Argument(3)])
        })
    }

    fn plan_missing_field(&mut self, function: FieldFn, args: &[Fact], is_named: bool) -> Plan {
        if function == FieldFn::IsDefined {
            return self.give_bool(args, false);
        }
        if !is_named {
            return self.forward_to_library(
                args,
                "throw_bounds_error",
                [Source::Argument(1), Source::Argument(2)],
            );
        }
        let owner = self.facts.as_type(args[1]).unwrap_or_else(|| self.visible_type(args[1]));
        if let Some(decl) = self.types.decl_of(owner)
            && self.julia_may_have_field(decl, self.facts.symbol(args[2]))
        {
            return self.stop(args, &format!("this field of `{}`", self.types.decls[decl].name));
        }
        let owner = Source::Known(self.type_fact(owner));
        self.forward_to_library(args, "throw_field_error", [owner, Source::Argument(2)])
    }

    /// Whether a field that the library's struct lacks may be one of Julia's, whose structs mostly differ inside.
    fn julia_may_have_field(&mut self, decl: Decl, field: Option<Name>) -> bool {
        let exception = self.library_type("Exception");
        let data = &self.types.decls[decl];
        let has_fields = matches!(&data.kind, DeclKind::Struct(fields) if !fields.list.is_empty());
        match data.name.as_str() {
            _ if !data.in_library || !has_fields || data.supertype == exception => false,
            "Array" => field == Some("ref".into()),
            name => !PLAIN_STRUCTS.contains(&name),
        }
    }

    /// The same functions on a module and the name of a global.
    fn plan_member(&mut self, function: FieldFn, args: &[Fact], module: Module) -> Planned {
        self.shape_of(args, 2)?;
        let Some(name) = self.facts.symbol(args[2]) else {
            return Ok(if self.is_open() && function != FieldFn::Set {
                self.plan_late_type(args, None)
            } else {
                self.limit(args, "a global whose name is known only at run time")
            });
        };
        let global = self.resolve(module, name);
        Ok(match function {
            FieldFn::Get => self.plan_load_global(args, global),
            FieldFn::IsDefined => self.plan_is_global_defined(args, global),
            FieldFn::IsConstant => {
                let is_variable =
                    matches!(self.scopes.globals[global].state, GlobalState::Variable | GlobalState::Unknown);
                self.give_bool(args, !is_variable)
            }
            FieldFn::Set if self.scopes.globals[global].declared_type.is_none() && args.len() == 4 => {
                self.plan_store_global(args, global, 3)
            }
            FieldFn::Type => {
                let declared = self.type_fact(Type::ANY);
                self.give(args, declared)
            }
            _ => return Err(Unplanned::Misused),
        })
    }
}
