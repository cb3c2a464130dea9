//! The built-ins that call, or that ask about a call.

use std::cell::Cell;

use super::{Builtin, Planned, Unplanned};
use crate::facts::{Fact, FactList, ShapeData};
use crate::plan::calls::Layout;
use crate::plan::dispatch::{Choice, Demands, Fit};
use crate::plan::{Operation, Source, arguments_from};
use crate::scopes::Module;
use crate::types::{Type, TypeData, TypeList};
use crate::{Specialiser, World};

/// A splat makes no fixed tuple longer than this, unless one of its parts was.
const LONGEST_TUPLE: usize = 12;
/// Nor does it pass more arguments than this one by one.
const MOST_ARGUMENTS: usize = 40;
/// Arguments that double to more than this are taken to do so without end.
const MOST_JOINED_ARGUMENTS: usize = 30_000;

#[derive(Clone, Copy)]
pub enum CallingFn {
    Apply,
    Keywords,
    Invoke,
    AsLong,
    WithRest,
    RestArity,
    Applicable,
    HasOwnMethod,
    HasMethod,
    ReturnType,
    EstimatedType,
    SomeValue,
    UnlessNested,
    Unsupported,
    Late,
    IsOpen,
    NeedsOpen,
}

pub fn named(name: &str) -> Option<CallingFn> {
    Some(match name {
        "apply" => CallingFn::Apply,
        "kwcall" => CallingFn::Keywords,
        "invoke" => CallingFn::Invoke,
        "call_as_long" => CallingFn::AsLong,
        "call_with_rest" => CallingFn::WithRest,
        "rest_arity" => CallingFn::RestArity,
        "applicable" => CallingFn::Applicable,
        "has_own_method" => CallingFn::HasOwnMethod,
        "has_method_for" => CallingFn::HasMethod,
        "return_type" => CallingFn::ReturnType,
        "estimated_type" => CallingFn::EstimatedType,
        "some_value" => CallingFn::SomeValue,
        "unless_nested" => CallingFn::UnlessNested,
        "unsupported" => CallingFn::Unsupported,
        "call_late" => CallingFn::Late,
        "is_open_world" => CallingFn::IsOpen,
        "needs_open_world" => CallingFn::NeedsOpen,
        _ => return None,
    })
}

impl Specialiser<'_> {
    /// For the arguments `f, Tuple{A, B}` at `callee`, the type `Tuple{typeof(f), A, B}`.
    fn type_of_call(&mut self, args: &[Fact], callee: usize) -> Result<Type, Unplanned> {
        self.shape_of(args, callee)?;
        let given = self.type_argument(args, callee + 1)?;
        let TypeData::Tuple(mut params, tail) = self.types.data(given).clone() else {
            return Err(Unplanned::Misused);
        };
        params.insert(0, self.facts.type_of(&mut self.types, args[callee]));
        Ok(self.types.tuple_with_tail(params, tail))
    }

    /// `invoke(f, Tuple{...}, args...)`, with `f` at `callee`.
    fn plan_invoke_call(&mut self, args: &[Fact], callee: usize, keywords: Option<usize>) -> Planned {
        let call = self.type_of_call(args, callee)?;
        let declared = TypeList::from_slice(&self.types.params(call)[1..]);
        for (index, ty) in (callee + 2..args.len()).zip(declared) {
            if self.argument_fit(args, index, ty)? == Fit::None {
                return Ok(self.throw_type_error(args, "invoke", ty, index));
            }
        }
        let demands = Demands { covering: Some(call), keywords: keywords.is_some(), ..Demands::default() };
        Ok(self.plan_dispatch(args, Layout { callee, first: callee + 2, keywords, demands }))
    }

    pub(super) fn plan_calling(&mut self, function: CallingFn, args: &[Fact]) -> Planned {
        if args.len() < 2 && !matches!(function, CallingFn::IsOpen) {
            return Err(Unplanned::Misused);
        }
        Ok(match function {
            CallingFn::Apply => return self.plan_apply(args),
            CallingFn::IsOpen => self.give_bool(args, self.is_open()),
            CallingFn::NeedsOpen if self.options.world == World::ClosedIfPossible => {
                self.limit(args, "a tuple whose length is known only at run time")
            }
            CallingFn::Late if !self.is_open() => return Err(Unplanned::Misused),
            CallingFn::Late => {
                self.shape_of(args, 1)?;
                self.operation(
                    args,
                    Operation::Late { template: None, by_value: false },
                    vec![Source::Argument(1)],
                    Fact::ANY,
                )
            }
            CallingFn::Keywords => {
                self.shape_of(args, 1)?;
                self.shape_of(args, 2)?;
                if args[1] == self.no_keywords() {
                    return Ok(self.forward(args, arguments_from(2, args)));
                }
                match self.builtin(args[2]) {
                    Some(Builtin::Calling(CallingFn::Invoke)) => {
                        return self.plan_invoke_call(args, 3, Some(1));
                    }
                    Some(Builtin::Calling(CallingFn::Applicable)) => return Err(Unplanned::Misused),
                    _ => {}
                }
                let demands = Demands { keywords: true, ..Demands::default() };
                self.plan_dispatch(args, Layout { keywords: Some(1), demands, ..Layout::from(2) })
            }
            CallingFn::Invoke => return self.plan_invoke_call(args, 1, None),
            CallingFn::AsLong => self.plan_dispatch(
                args,
                Layout { demands: Demands { long_tuples: true, ..Demands::default() }, ..Layout::from(1) },
            ),
            CallingFn::WithRest => return self.plan_call_with_rest(args),
            CallingFn::RestArity => {
                let (callee, skipped) = self.callee_behind_keywords(args, 1, 2)?;
                let methods = self.methods_of(args[callee], None);
                let most =
                    methods.iter().map(|&method| self.methods.list[method].definition.params.len()).max();
                let most = self.int_constant((most.unwrap_or(0) + skipped) as i64);
                self.give(args, most)
            }
            CallingFn::Applicable | CallingFn::HasOwnMethod => {
                let wants_own = matches!(function, CallingFn::HasOwnMethod);
                let answer =
                    match self.choose(&args[1..], Demands { long_tuples: true, ..Demands::default() }) {
                        Choice::Split(position, cases) if cases == [args[position + 1]] => {
                            let bool = self.bool_fact();
                            return Ok(self.plan_late(args, bool));
                        }
                        Choice::Split(position, cases) => return Err(Unplanned::Split(position + 1, cases)),
                        Choice::Method(method, _) => {
                            !wants_own || self.methods.list[method].module != Module::BASE
                        }
                        _ => !wants_own && self.builtin(args[1]).is_some(),
                    };
                self.give_bool(args, answer)
            }
            CallingFn::HasMethod => {
                let call = self.type_of_call(args, 1)?;
                // A method that is added later for a call of this length may change the answer.
                let mut any_call = FactList::from_slice(&args[1..2]);
                if let TypeData::Tuple(params, _) = self.types.data(call) {
                    any_call.resize(params.len(), Fact::ANY);
                }
                let answer = self.methods_of(args[1], Some(&any_call)).into_iter().any(|method| {
                    let signature = self.signature(method);
                    self.types.solve(call, signature.tuple, &signature.variables).is_some()
                });
                self.give_bool(args, answer)
            }
            CallingFn::EstimatedType => {
                self.shape_of(args, 1)?;
                let types: Result<Vec<Type>, _> =
                    (2..args.len()).map(|index| self.type_argument(args, index)).collect();
                let answer =
                    self.estimate_result(args[1], &types?).map_or(Fact::NOTHING, |ty| self.type_fact(ty));
                self.give(args, answer)
            }
            CallingFn::SomeValue | CallingFn::UnlessNested => return Err(Unplanned::Misused),
            CallingFn::ReturnType => {
                let mut call: FactList = FactList::from_slice(&args[1..2]);
                for index in 2..args.len() {
                    let ty = self.type_argument(args, index)?;
                    let Some(fact) = self.facts.of_type(&mut self.types, ty) else {
                        let any = self.type_fact(Type::ANY);
                        return Ok(self.give(args, any));
                    };
                    call.push(fact);
                }
                let question = Operation::ResultType(self.plan_call(&call), Cell::new((Fact::NEVER, 0)));
                self.operation(args, question, Vec::new(), Fact::NEVER)
            }
            CallingFn::Unsupported | CallingFn::NeedsOpen => {
                self.forward_to_library(args, "stop_unsupported", arguments_from(1, args))
            }
        })
    }

    fn plan_apply(&mut self, args: &[Fact]) -> Planned {
        let mut spread = Vec::new();
        let mut longest_part = 0;
        for index in 2..args.len() {
            match self.shape_of(args, index)? {
                ShapeData::Tuple(elements) => {
                    spread.extend((0..elements.len()).map(|element| Source::Element(index, element)));
                    longest_part = longest_part.max(elements.len());
                }
                _ if self.is_var_tuple(args[index]) => {
                    let known = [Source::Argument(1), Source::Tuple(spread)];
                    return Ok(self.forward_to_library(
                        args,
                        "apply_var",
                        known.into_iter().chain(arguments_from(index, args)),
                    ));
                }
                _ => return Err(Unplanned::Misused),
            }
        }
        let has_grown_past = |limit: usize| spread.len() > limit && spread.len() > longest_part;
        if args[1] == self.library_value("tuple".into())
            && has_grown_past(LONGEST_TUPLE)
            && self.solver.is_in_code()
        {
            if self.is_open() {
                return Ok(self.plan_late(args, Fact::ANY));
            }
            return Ok(self.forward_to_library(args, "var_tuple", [Source::Tuple(spread)]));
        }
        if spread.len() > MOST_JOINED_ARGUMENTS && spread.len() >= 2 * longest_part {
            return Ok(
                self.stop(args, &format!("joining splats into more than {MOST_JOINED_ARGUMENTS} arguments"))
            );
        }
        if has_grown_past(MOST_ARGUMENTS) && self.is_recursing() {
            return Ok(self.late_or_limit(
                args,
                &format!("a recursion that splats more than {MOST_ARGUMENTS} arguments"),
            ));
        }
        spread.insert(0, Source::Argument(1));
        Ok(self.forward(args, spread))
    }

    /// Whether the method being inferred was reached through itself.
    fn is_recursing(&self) -> bool {
        let mut methods = self.lineage().map(|instance| self.solver.instances[instance].method);
        methods.next().is_some_and(|own| methods.any(|method| method == own))
    }

    /// The index of the true callee, when that at `callee` may be `kwcall`, with the number of arguments that this takes up.
    fn callee_behind_keywords(
        &mut self,
        args: &[Fact],
        callee: usize,
        first: usize,
    ) -> Result<(usize, usize), Unplanned> {
        self.shape_of(args, callee)?;
        if args[callee] != self.library_value("kwcall".into()) || args.len() < first + 2 {
            return Ok((callee, 0));
        }
        self.shape_of(args, first)?;
        self.shape_of(args, first + 1)?;
        Ok((first + 1, 2))
    }

    /// `call_with_rest(f, rest, args...)`, where `args` are at least as many as any method's fixed parameters.
    fn plan_call_with_rest(&mut self, args: &[Fact]) -> Planned {
        let ShapeData::Instance(rest) = self.shape_of(args, 2)? else { return Err(Unplanned::Misused) };
        let (callee, skipped) = self.callee_behind_keywords(args, 1, 3)?;
        let keywords = (skipped > 0 && args[3] != self.no_keywords()).then_some(3);
        let demands = Demands { rest: true, keywords: keywords.is_some(), long_tuples: true, covering: None };
        let layout = Layout { callee, first: 3 + skipped, keywords, demands };
        let element_type = self.types.params(rest)[0];
        let mut call = layout.call(args);
        let known = call.len();
        let element = self.facts.of_type(&mut self.types, element_type);
        call.extend(element);
        let (method, mut statics) = match self.choose(&call, demands) {
            Choice::Method(method, statics) => (method, statics),
            Choice::Split(position, cases) if position < known => {
                return Err(Unplanned::Split(layout.argument(position), cases));
            }
            Choice::None if self.builtin(args[callee]).is_none() => {
                let text = self.call_text(&call);
                return Ok(self.fail_with_text(
                    args,
                    "throw_method_error",
                    &format!("no method matching {text}, with more arguments"),
                ));
            }
            Choice::None => {
                return Ok(self.limit(args, "a splat of run-time length into a type or a built-in function"));
            }
            _ => return Err(Unplanned::Misused),
        };
        let signature = self.signature(method);
        let tail = signature.rest.expect("the method takes further arguments");
        let accepts_all = self.types.is_subtype(element_type, signature.bound(usize::MAX))
            && self.types.is_closed(tail.element);
        if element.is_none() && !accepts_all {
            let text = self.call_text(&call);
            return Ok(
                self.limit(args, &format!("`{text}`, with a splat whose types are known only at run time"))
            );
        }
        for (value, &var) in statics.iter_mut().zip(&signature.variables) {
            if tail.count.is_some_and(|count| self.types.mentions(count, var)) {
                *value = None;
            }
        }
        let end = layout.first + signature.params.len() - 1;
        // The library counted the parameters of another function that `f` may be, and so never gets here.
        if end > args.len() {
            return Ok(self.stop(args, "a splat that leaves a fixed parameter without an argument"));
        }
        if end == args.len() {
            return Ok(self.plan_invoke(args, layout, method, statics, Some(Source::Argument(2))));
        }
        // The surplus goes in front of the rest, and the call is made again without it.
        let [fixed, surplus] =
            [3..end, end..args.len()].map(|range| Source::Tuple(range.map(Source::Argument).collect()));
        Ok(self.forward_to_library(
            args,
            "call_with_longer_rest",
            [Source::Argument(1), fixed, surplus, Source::Argument(2)],
        ))
    }
}
