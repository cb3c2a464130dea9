//! The built-ins that leave it to the runtime to word a failure, or to look into [native](crate::native) values.

use std::ops::Range;
use std::rc::Rc;

use pjuliac_ir::{Failure, RuntimeFn, Tag};

use super::{Planned, Unplanned};
use crate::facts::{Constant, Fact};
use crate::plan::{Operation, Plan, Source, arguments_from};
use crate::{Cause, Specialiser};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ReportFn {
    Fail,
    FailOnTypes,
    Rarely,
    TypeTag,
    PrintText,
    Runtime,
}

pub fn named(name: &str) -> Option<ReportFn> {
    Some(match name {
        "fail_with" => ReportFn::Fail,
        "fail_on_types" => ReportFn::FailOnTypes,
        "rarely" => ReportFn::Rarely,
        "native_tag" => ReportFn::TypeTag,
        "print_text" => ReportFn::PrintText,
        "runtime_on_values" => ReportFn::Runtime,
        _ => return None,
    })
}

/// Each comment gives the operands in brackets.
pub enum ReportOp {
    /// `[operands...]`, or values whose tags are the operands.
    Fail {
        failure: Rc<Failure>,
        on_types: bool,
    },
    /// Marks its block as cold.
    Rarely,
    /// `[x]`
    TypeTag,
    PrintText(String),
    /// `[values...]`: a function of the runtime's that takes any values, or gives an array of Chars.
    Runtime(RuntimeFn),
}

impl Specialiser<'_> {
    pub(super) fn plan_report(&mut self, function: ReportFn, args: &[Fact]) -> Planned {
        let (operation, sources, result) = match function {
            ReportFn::Fail | ReportFn::FailOnTypes => {
                let failure = self.failure_argument(args, 1)?;
                return Ok(self.plan_failure(
                    args,
                    failure,
                    function == ReportFn::FailOnTypes,
                    3..args.len(),
                ));
            }
            ReportFn::Rarely => (ReportOp::Rarely, Vec::new(), Fact::NOTHING),
            ReportFn::TypeTag => match self.facts.only(args[1]).and_then(|shape| self.native_tag(shape)) {
                Some(tag) => {
                    let tag = self.int_constant(tag.0 as i64);
                    return Ok(self.give(args, tag));
                }
                None => (ReportOp::TypeTag, arguments_from(1, args), self.int_fact()),
            },
            ReportFn::PrintText => {
                (ReportOp::PrintText(self.text_argument(args, 1)?), Vec::new(), Fact::NOTHING)
            }
            ReportFn::Runtime => {
                let (function, result) = match self.facts.symbol(args[1]).map(|name| name.as_str()) {
                    Some("print_value") => (RuntimeFn::PrintValue, Fact::NOTHING),
                    Some("equal") => (RuntimeFn::Equal, self.bool_fact()),
                    Some("finish_string") => (RuntimeFn::FinishString, self.fact_of_tag(Tag::STRING)),
                    Some("input_string") => (RuntimeFn::InputString, self.fact_of_tag(Tag::STRING)),
                    _ => return Err(Unplanned::Misused),
                };
                self.native.shown.extend(&args[2..]);
                (ReportOp::Runtime(function), arguments_from(2, args), result)
            }
        };
        Ok(self.operation(args, Operation::Report(operation), sources, result))
    }

    fn text_argument(&self, args: &[Fact], index: usize) -> Result<String, Unplanned> {
        match args.get(index).and_then(|&arg| self.facts.constant(arg)) {
            Some(Constant::String(text)) => Ok(String::from_utf8_lossy(text).into_owned()),
            _ => Err(Unplanned::Misused),
        }
    }

    /// The failure whose name is at `index`, and whose template follows.
    pub(super) fn failure_argument(&self, args: &[Fact], index: usize) -> Result<Rc<Failure>, Unplanned> {
        let template = self.text_argument(args, index + 1)?;
        let name = self.facts.symbol(args[index]).ok_or(Unplanned::Misused)?.as_str();
        Ok(Rc::new(Failure { name, template, handler: None }))
    }

    pub(super) fn plan_failure(
        &self,
        args: &[Fact],
        failure: Rc<Failure>,
        on_types: bool,
        operands: Range<usize>,
    ) -> Plan {
        let sources = operands.map(Source::Argument).collect();
        self.operation(args, Operation::Report(ReportOp::Fail { failure, on_types }), sources, Fact::NEVER)
    }

    /// The front end's own failure for a variable without a value, if it has one.
    pub fn host_failure(&mut self, args: &[Fact], cause: Cause) -> Option<Plan> {
        let failure = Rc::new(self.host.failure(cause)?);
        let operands = if let Cause::Undefined(_) = cause { 0..0 } else { 1..args.len() };
        Some(self.plan_failure(args, failure, true, operands))
    }

    /// The same for a call with no best method.
    pub fn host_call_failure(&mut self, args: &[Fact], is_ambiguous: bool) -> Option<Plan> {
        let function = self.types.decls[self.types.decl_of(self.facts.as_instance(args[0])?)?].name;
        self.host_failure(args, Cause::Call { function, arity: args.len() - 1, is_ambiguous })
    }
}
