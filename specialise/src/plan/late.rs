//! Plans that wait for the running program, in the [open world](crate::open), and the limits of the closed one.
//!
//! A *late* call passes its arguments tagged, and is planned when their shapes are seen. What the compiler
//! knows already, such as the callee, is in a *template* whose tag goes first.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Operation, Plan, Source};
use crate::define::methods::Method;
use crate::facts::{Constant, Fact};
use crate::generic::TypeExpr;
use crate::scopes::{Global, Module};
use crate::types::Type;
use crate::{Refusal, Specialiser, World};

/// A longer tuple of one type is passed whole, and not element by element, unless it may name a NamedTuple's fields.
const LONGEST_SPREAD_TUPLE: usize = 16;
/// How often a method may recur on ever larger types, and how often on any new ones, before a call is left for later.
const MOST_GROWTHS: usize = 2;
const MOST_RECURSIONS: usize = 34;

pub struct Template {
    /// The arguments of the call, made from those that are passed.
    pub sources: Vec<Source>,
    /// What to evaluate with them as its holes, in place of a call.
    pub type_expr: Option<(TypeExpr, Module, Vec<Global>)>,
}

#[derive(Default)]
pub struct Templates {
    pub list: Vec<Rc<Template>>,
    calls: FxHashMap<Vec<Source>, usize>,
}

impl Templates {
    pub fn add(&mut self, template: Template) -> usize {
        let next = self.list.len();
        let number = if template.type_expr.is_some() {
            next
        } else {
            *self.calls.entry(template.sources.clone()).or_insert(next)
        };
        if number == next {
            self.list.push(Rc::new(template));
        }
        number
    }
}

impl Specialiser<'_> {
    pub fn is_open(&self) -> bool {
        self.options.world == World::Open
    }

    /// For a call that a closed world cannot serve exactly.
    pub fn limit(&mut self, args: &[Fact], what: &str) -> Plan {
        if self.planner.estimates.absorbs_limit() || self.options.world != World::ClosedIfPossible {
            return self.stop(args, what);
        }
        self.give_up(what);
        self.never(args)
    }

    /// Abandons the closed world.
    pub fn give_up(&mut self, what: &str) {
        let own = self
            .lineage()
            .map(|instance| &self.solver.instances[instance])
            .find(|data| data.module != Module::BASE);
        let span = own
            .and_then(|data| data.method)
            .map_or(self.script.span, |method| self.methods.list[method].definition.span);
        self.obstacle.get_or_insert_with(|| Refusal { span, message: what.into() });
    }

    /// As [`Self::limit`], but the open world makes the call late, which starts afresh.
    pub fn late_or_limit(&mut self, args: &[Fact], what: &str) -> Plan {
        if self.is_open() && self.solver.is_in_code() {
            self.plan_late(args, Fact::ANY)
        } else {
            self.limit(args, what)
        }
    }

    /// A late call, whose result is known to be of this fact.
    pub fn plan_late(&mut self, args: &[Fact], result: Fact) -> Plan {
        self.plan_template(args, None, false, result)
    }

    /// A late call or type that needs the very values of its arguments, once their types are known.
    pub fn plan_late_type(
        &mut self,
        args: &[Fact],
        type_expr: Option<(TypeExpr, Module, Vec<Global>)>,
    ) -> Plan {
        let mut passed = Vec::new();
        self.template_sources(args, &mut passed);
        let passed = self.source_facts(args, &passed);
        let by_value = passed.iter().all(|&fact| self.facts.cases(fact) == 1);
        let is_primitive =
            |&fact: &Fact| self.facts.as_instance(fact).is_some_and(|ty| self.primitive(ty).is_some());
        if by_value && !passed.iter().all(is_primitive) {
            return self.stop(args, "a parameter of a type that is not a type, a number, a character, a Symbol or a tuple of those");
        }
        self.plan_template(args, type_expr, by_value, Fact::ANY)
    }

    fn plan_template(
        &mut self,
        args: &[Fact],
        type_expr: Option<(TypeExpr, Module, Vec<Global>)>,
        by_value: bool,
        result: Fact,
    ) -> Plan {
        let mut passed = Vec::new();
        let sources = self.template_sources(args, &mut passed);
        let template = Some(self.planner.templates.add(Template { sources, type_expr }));
        self.operation(args, Operation::Late { template, by_value }, passed, result)
    }

    fn template_sources(&self, args: &[Fact], passed: &mut Vec<Source>) -> Vec<Source> {
        let mut pass = |fact: Fact, source: Source| {
            if self.facts.is_known(fact) && !matches!(self.facts.constant(fact), Some(Constant::String(_))) {
                return Source::Known(fact);
            }
            passed.push(source);
            Source::Argument(passed.len() - 1)
        };
        let spread = |&fact: &Fact| {
            self.facts.as_tuple(fact).filter(|elements| {
                let are_names = elements.iter().all(|&it| self.facts.as_instance(it) == Some(Type::SYMBOL));
                !self.facts.is_known(fact)
                    && (elements.len() <= LONGEST_SPREAD_TUPLE || are_names || self.facts.cases(fact) > 1)
            })
        };
        let source = |(index, arg): (usize, &Fact)| match spread(arg) {
            Some(elements) => Source::Tuple(
                elements
                    .iter()
                    .enumerate()
                    .map(|(place, &element)| pass(element, Source::Element(index, place)))
                    .collect(),
            ),
            None => pass(*arg, Source::Argument(index)),
        };
        args.iter().enumerate().map(source).collect()
    }

    /// The plan for a late call that is now being made with these arguments.
    pub fn plan_arrival(&mut self, template: Option<usize>, args: &[Fact]) -> Plan {
        let Some(template) = template.map(|number| self.planner.templates.list[number].clone()) else {
            return self.plan_call(args);
        };
        let call = self.source_facts(args, &template.sources);
        let plan = match &template.type_expr {
            Some((expr, module, globals)) => self.plan_type(&call, expr, *module, globals),
            None => self.plan_call(&call),
        };
        self.operation(args, Operation::Forward(plan), template.sources.clone(), Fact::NEVER)
    }

    /// The shapes of a type's values, if they are few and none is a tuple: a tag then tells whether a value has the type.
    pub fn exact_members(&mut self, ty: Type) -> Option<Fact> {
        let mut joined = Fact::NEVER;
        for member in self.types.members(ty) {
            let fact = self
                .facts
                .of_type(&mut self.types, member)
                .filter(|&fact| self.facts.as_tuple(fact).is_none())?;
            joined = self.facts.join(&mut self.types, joined, fact);
        }
        (joined != Fact::ANY && joined != Fact::NEVER).then_some(joined)
    }

    /// Whether inferring a method for these parameters would follow a recursion that may make types without end.
    pub(super) fn recurs_too_far(&self, method: Method, params: &[Fact]) -> bool {
        let mut size = self.facts.size(params);
        let (mut recursions, mut growths) = (0, 0);
        for ancestor in self.lineage().map(|instance| &self.solver.instances[instance]) {
            if ancestor.method == Some(method) {
                let earlier = self.facts.size(&ancestor.params);
                recursions += 1;
                growths += usize::from(earlier < size);
                size = earlier;
            }
        }
        growths > MOST_GROWTHS || recursions > MOST_RECURSIONS
    }
}
