//! The built-in functions. `docs/julia-library.md` says what each means.
//!
//! A built-in gives a plan, or asks for an argument to be known better: the call is then split, and
//! planned again for each case.

pub mod arrays;
pub mod buffers;
pub mod calling;
pub mod fields;
pub mod identity;
pub mod questions;
pub mod reflection;
pub mod reports;
pub mod scalars;

use super::Plan;
use crate::facts::{Fact, ShapeData};
use crate::scopes::Module;
use crate::types::{DeclKind, Type};
use crate::{Name, Specialiser};

#[derive(Clone, Copy)]
pub enum Builtin {
    Array(arrays::ArrayFn),
    Buffer(buffers::BufferFn),
    Calling(calling::CallingFn),
    Field(fields::FieldFn),
    Identity(identity::IdentityFn),
    Question(questions::QuestionFn),
    Reflection(reflection::ReflectionFn),
    Report(reports::ReportFn),
    Scalar(scalars::ScalarFn),
}

/// Why a built-in has no plan for its arguments as they are.
pub enum Unplanned {
    /// This argument must be taken in these cases.
    Split(usize, Vec<Fact>),
    /// They are not what it takes.
    Misused,
}

type Planned = Result<Plan, Unplanned>;

impl Builtin {
    pub fn named(name: &str) -> Option<Builtin> {
        None.or_else(|| buffers::named(name).map(Builtin::Buffer))
            .or_else(|| arrays::named(name).map(Builtin::Array))
            .or_else(|| reports::named(name).map(Builtin::Report))
            .or_else(|| calling::named(name).map(Builtin::Calling))
            .or_else(|| fields::named(name).map(Builtin::Field))
            .or_else(|| identity::named(name).map(Builtin::Identity))
            .or_else(|| questions::named(name).map(Builtin::Question))
            .or_else(|| reflection::named(name).map(Builtin::Reflection))
            .or_else(|| scalars::named(name).map(Builtin::Scalar))
    }
}

impl Specialiser<'_> {
    pub fn declare_builtin(&mut self, name: Name, builtin: Builtin) -> Fact {
        let decl = self.types.declare(name, Vec::new(), Type::FUNCTION, DeclKind::Function);
        self.place_in_module(decl, Module::BASE);
        self.planner.builtins.insert(decl, builtin);
        self.instance_fact(self.types.decls[decl].wrapper)
    }

    pub fn builtin(&self, callee: Fact) -> Option<Builtin> {
        self.planner.builtins.get(&self.types.decl_of(self.facts.as_instance(callee)?)?).copied()
    }

    pub(super) fn plan_builtin(&mut self, builtin: Builtin, args: &[Fact]) -> Plan {
        let planned = match builtin {
            Builtin::Array(function) => self.plan_array(function, args),
            Builtin::Report(function) => self.plan_report(function, args),
            Builtin::Buffer(function) => self.plan_buffer(function, args),
            Builtin::Calling(function) => self.plan_calling(function, args),
            Builtin::Field(function) => self.plan_field(function, args),
            Builtin::Identity(function) => self.plan_identity(function, args),
            Builtin::Question(function) => self.plan_question(function, args),
            Builtin::Reflection(function) => self.plan_reflection(function, args),
            Builtin::Scalar(function) => self.plan_scalar(function, args),
        };
        match planned {
            Ok(plan) => plan,
            Err(Unplanned::Split(index, cases)) => self.split_call(args, index, &cases),
            Err(Unplanned::Misused) => {
                let text = self.call_text(args);
                self.stop(args, &format!("`{text}`"))
            }
        }
    }

    /// The one shape of an argument.
    fn shape_of(&mut self, args: &[Fact], index: usize) -> Result<ShapeData, Unplanned> {
        let arg = *args.get(index).ok_or(Unplanned::Misused)?;
        match self.facts.only_data(arg) {
            Some(data) if arg != Fact::ANY => Ok(data.clone()),
            _ => Err(Unplanned::Split(index, self.facts.split_once(&mut self.types, arg))),
        }
    }

    /// The type that an argument has, which has no union in it even if it is a tuple's.
    fn exact_type_of(&mut self, args: &[Fact], index: usize) -> Result<Type, Unplanned> {
        let arg = *args.get(index).ok_or(Unplanned::Misused)?;
        if self.facts.cases(arg) > 1 {
            return Err(Unplanned::Split(index, self.facts.split_once(&mut self.types, arg)));
        }
        Ok(self.facts.type_of(&mut self.types, arg))
    }

    /// The type that an argument is.
    fn type_argument(&mut self, args: &[Fact], index: usize) -> Result<Type, Unplanned> {
        if let ShapeData::Type(ty) = self.shape_of(args, index)? { Ok(ty) } else { Err(Unplanned::Misused) }
    }

    /// Requires an argument to have the shape of `wanted`.
    fn expect(&mut self, args: &[Fact], index: usize, wanted: Fact) -> Result<(), Unplanned> {
        let shape = self.shape_of(args, index)?;
        if self.facts.only_data(wanted) == Some(&shape) { Ok(()) } else { Err(Unplanned::Misused) }
    }

    fn expect_int(&mut self, args: &[Fact], index: usize) -> Result<(), Unplanned> {
        let int = self.int_fact();
        self.expect(args, index, int)
    }

    fn expect_count(args: &[Fact], count: usize) -> Result<(), Unplanned> {
        if args.len() == count + 1 { Ok(()) } else { Err(Unplanned::Misused) }
    }
}
