//! Plans: what a statement does, given the facts for its arguments.
//!
//! A plan is a decision tree. Its inner nodes test one argument, and its leaves are simple operations.
//! Inference reads a plan's result off it, and emission its code, so the two cannot disagree. Making a plan
//! also notes its stores in the heap's slots.

pub mod builtins;
mod calls;
mod dispatch;
mod estimate;
mod failures;
mod guesses;
pub mod late;
mod literals;
mod memory;
mod type_names;
mod type_texts;
mod type_values;

use std::cell::Cell;
use std::rc::Rc;

use pjuliac_ir as ir;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Specialiser;
use crate::facts::{Fact, FactList};
use crate::generic::Item;
use crate::infer::Instance;
use crate::infer::heap::Place;
use crate::types::{Decl, Type};
use builtins::Builtin;
pub use builtins::questions::Question;
pub use builtins::scalars::{Class, Primitive, ScalarStep};

pub type Plan = Rc<PlanData>;

pub struct PlanData {
    pub args: FactList,
    pub action: Action,
    /// The result, unless it depends on a slot or on other plans.
    pub result: Fact,
}

pub enum Action {
    /// Control does not get here.
    Never,
    /// Takes the first case whose fact for this argument holds. One does.
    Split(usize, Vec<Plan>),
    /// Follows the second plan with one more argument: the result of the first.
    With(Plan, Plan),
    Do(Operation, Vec<Source>),
}

/// Where an operand comes from.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Source {
    Argument(usize),
    /// Of an argument that is a tuple.
    Element(usize, usize),
    Known(Fact),
    Tuple(Vec<Source>),
}

/// Each comment gives the operands in brackets.
pub enum Operation {
    /// `[x]`
    Give,
    /// The arguments of another plan.
    Forward(Plan),
    /// Its parameters.
    Invoke(Instance),
    /// The first fields.
    New(Type),
    /// `[]`, `[object]` or `[buffer, index]`, with the failure if there may be no value.
    Load(Place, Option<Plan>),
    IsSet(Place),
    /// As for a load, then the value, which is also the result.
    Store(Place),
    /// The operands of the first step.
    Scalar(Vec<ScalarStep>),
    /// `[condition, x, y]`
    Select,
    /// `[condition]` or `[index, length]`, then the arguments of the failure.
    Check {
        is_index: bool,
        failure: Plan,
    },
    /// `[x, y]`: whether two mutable objects are one.
    SameObject,
    /// `[length]`. A blank one need not be cleared.
    NewBuffer {
        buffer: Type,
        is_blank: bool,
    },
    /// `[buffer]`
    BufferLength(Type),
    /// `[to, index, from, index, count]`
    CopyElements(Type),
    /// `[buffer, index]`
    LoadWord,
    /// `[tuple, index]`, from 0.
    TupleItem,
    SymbolTable,
    /// What a [template](late) is passed; or with none, a buffer that holds the callee and its arguments.
    Late {
        template: Option<usize>,
        by_value: bool,
    },
    Runtime(ir::RuntimeFn),
    /// A Bool that is settled when inference is over.
    Ask(Question),
    Array(builtins::arrays::ArrayOp),
    Report(builtins::reports::ReportOp),
    /// The type of what a plan gives, which is not followed; with the latest answer, and how often it has changed.
    ResultType(Plan, Cell<(Fact, u8)>),
}

pub struct Planner {
    calls: FxHashMap<FactList, Plan>,
    pub builtins: FxHashMap<Decl, Builtin>,
    /// How many more cases the call being planned may be split into.
    cases_left: usize,
    /// How many cases have been planned in all.
    cases_made: usize,
    depth: usize,
    candidates: type_values::Candidates,
    budgets: type_values::Budgets,
    estimates: estimate::Estimates,
    common_types: FxHashMap<&'static str, Fact>,
    pub templates: late::Templates,
    /// The types whose text emitted code gives, since they were spelt in one way until then.
    pub shown_types: Vec<Type>,
    /// The types that `mark_type` has been called on.
    pub marked: FxHashSet<Type>,
    type_names: FxHashMap<Fact, Plan>,
    /// Whether a plan may be outdated by a new type.
    pub has_listed_subtypes: bool,
    /// And whether by any new method.
    pub has_counted_methods: bool,
    /// The fact for any Bool, once one has been needed.
    pub bool: Fact,
}

impl Planner {
    pub fn new(items: &[Item]) -> Planner {
        let candidates = type_values::Candidates::in_program(items);
        Planner {
            calls: FxHashMap::default(),
            builtins: FxHashMap::default(),
            cases_left: 0,
            cases_made: 0,
            depth: 0,
            budgets: type_values::Budgets::for_program(&candidates),
            candidates,
            estimates: estimate::Estimates::default(),
            common_types: FxHashMap::default(),
            templates: late::Templates::default(),
            shown_types: Vec::new(),
            marked: FxHashSet::default(),
            type_names: FxHashMap::default(),
            has_listed_subtypes: false,
            has_counted_methods: false,
            bool: Fact::NEVER,
        }
    }

    /// For a program whose types are sure to close.
    pub fn unlimited() -> Planner {
        let mut planner = Planner::new(&[]);
        planner.budgets.lift();
        planner
    }

    pub fn forget(&mut self) {
        self.calls.clear();
        self.shown_types.clear();
        self.estimates.forget();
    }
}

/// The arguments from `first` on.
pub fn arguments_from(first: usize, args: &[Fact]) -> Vec<Source> {
    (first..args.len()).map(Source::Argument).collect()
}

impl Specialiser<'_> {
    pub fn source_fact(&mut self, args: &[Fact], source: &Source) -> Fact {
        match source {
            Source::Argument(index) => args[*index],
            Source::Element(index, element) => self.facts.as_tuple(args[*index]).expect("a tuple")[*element],
            Source::Known(fact) => *fact,
            Source::Tuple(sources) => {
                let elements = self.source_facts(args, sources);
                // A long tuple is data, unless it may name the fields of a NamedTuple.
                let has_names = elements.iter().all(|&element| self.facts.symbol(element).is_some());
                let tuple = self.facts.tuple(&mut self.types, elements);
                if self.facts.is_long_tuple(tuple) && !has_names {
                    self.facts.generalise(&mut self.types, tuple)
                } else {
                    tuple
                }
            }
        }
    }

    pub fn source_facts(&mut self, args: &[Fact], sources: &[Source]) -> FactList {
        sources.iter().map(|source| self.source_fact(args, source)).collect()
    }

    pub fn operation(&self, args: &[Fact], operation: Operation, sources: Vec<Source>, result: Fact) -> Plan {
        Rc::new(PlanData { args: args.into(), action: Action::Do(operation, sources), result })
    }

    pub fn never(&self, args: &[Fact]) -> Plan {
        Rc::new(PlanData { args: args.into(), action: Action::Never, result: Fact::NEVER })
    }

    pub fn give_source(&mut self, args: &[Fact], source: Source) -> Plan {
        let result = self.source_fact(args, &source);
        self.operation(args, Operation::Give, vec![source], result)
    }

    pub fn give(&mut self, args: &[Fact], known: Fact) -> Plan {
        self.give_source(args, Source::Known(known))
    }

    pub fn give_argument(&mut self, args: &[Fact], index: usize) -> Plan {
        self.give_source(args, Source::Argument(index))
    }

    pub fn give_bool(&mut self, args: &[Fact], value: bool) -> Plan {
        let value = self.bool_constant(value);
        self.give(args, value)
    }

    /// Makes a plan for each case of one argument.
    pub fn split_with(
        &mut self,
        args: &[Fact],
        index: usize,
        cases: &[Fact],
        mut plan: impl FnMut(&mut Self, &[Fact]) -> Plan,
    ) -> Plan {
        let mut narrowed = FactList::from_slice(args);
        let mut plans = Vec::with_capacity(cases.len());
        for &case in cases {
            narrowed[index] = case;
            plans.push(plan(self, &narrowed));
        }
        if plans.len() == 1 && plans[0].args[..] == *args {
            return plans.remove(0);
        }
        Rc::new(PlanData { args: args.into(), action: Action::Split(index, plans), result: Fact::NEVER })
    }
}
