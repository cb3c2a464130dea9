//! Plans that make objects, and that load and store fields and globals.

use super::{Operation, Plan, Source, arguments_from};
use crate::Specialiser;
use crate::facts::Fact;
use crate::infer::heap::Place;
use crate::scopes::{Global, GlobalState};
use crate::types::Type;

impl Specialiser<'_> {
    /// A struct whose fields are the arguments from `first` on.
    pub fn plan_new(&mut self, args: &[Fact], ty: Type, first: usize) -> Plan {
        for (index, &value) in args[first..].iter().enumerate() {
            self.store(Place::Field(ty, index), value);
        }
        let result = self.instance_fact(ty);
        if self.facts.is_known(result) {
            return self.give(args, result);
        }
        self.operation(args, Operation::New(ty), arguments_from(first, args), result)
    }

    pub fn plan_load(&mut self, args: &[Fact], place: Place, sources: Vec<Source>, if_unset: Plan) -> Plan {
        let is_checked = self.may_be_unset(place);
        self.operation(args, Operation::Load(place, is_checked.then_some(if_unset)), sources, Fact::NEVER)
    }

    /// A load that throws `UndefRefError` if there is no value.
    pub fn plan_load_reference(&mut self, args: &[Fact], place: Place, sources: Vec<Source>) -> Plan {
        let if_unset = self.may_be_unset(place).then(|| self.fail(&[], "throw_undefined_reference", &[]));
        self.operation(args, Operation::Load(place, if_unset), sources, Fact::NEVER)
    }

    fn may_be_unset(&mut self, place: Place) -> bool {
        let slot = self.slot(place);
        self.facts.may_be_unset(self.heap.content(slot))
    }

    pub fn plan_load_field(&mut self, args: &[Fact], owner: Type, index: usize, object: usize) -> Plan {
        self.plan_load_reference(args, Place::Field(owner, index), vec![Source::Argument(object)])
    }

    /// The value is the last source.
    pub fn plan_store(&mut self, args: &[Fact], place: Place, sources: Vec<Source>) -> Plan {
        let value = self.source_fact(args, sources.last().expect("a store has a value"));
        self.store(place, value);
        self.operation(args, Operation::Store(place), sources, value)
    }

    pub fn plan_load_global(&mut self, args: &[Fact], global: Global) -> Plan {
        let data = &self.scopes.globals[global];
        let name = data.name;
        match data.state {
            GlobalState::Known(value) => self.give(args, value),
            GlobalState::Lacking => self.stop(args, &format!("`{name}`")),
            _ => {
                let is_checked = !data.is_assigned;
                self.scopes.globals[global].is_tested |= is_checked;
                let scope = format!("`{}`", self.scopes.path(self.scopes.globals[global].owner));
                let if_unset = is_checked.then(|| self.throw_undefined(&[], name, &scope));
                self.operation(
                    args,
                    Operation::Load(Place::Global(global), if_unset),
                    Vec::new(),
                    Fact::NEVER,
                )
            }
        }
    }

    pub fn plan_is_global_defined(&mut self, args: &[Fact], global: Global) -> Plan {
        let data = &self.scopes.globals[global];
        if data.is_assigned || matches!(data.state, GlobalState::Known(_) | GlobalState::Lacking) {
            return self.give_bool(args, true);
        }
        self.scopes.globals[global].is_tested = true;
        self.plan_is_set(args, Place::Global(global), Vec::new())
    }

    pub fn plan_store_global(&mut self, args: &[Fact], global: Global, value: usize) -> Plan {
        let data = &self.scopes.globals[global];
        if !matches!(data.state, GlobalState::Variable | GlobalState::Unknown) {
            let message =
                format!("invalid assignment to constant {}.{}", self.scopes.path(data.owner), data.name);
            return self.fail_with_text(args, "error", &message);
        }
        let Some(declared) = data.declared_type else {
            return self.plan_store(args, Place::Global(global), vec![Source::Argument(value)]);
        };
        let declared = Source::Known(self.type_fact(declared));
        let converted =
            self.forward_to_library(args, "convert_declared", [declared, Source::Argument(value)]);
        self.plan_with(args, converted, |this, args| {
            this.plan_store(args, Place::Global(global), vec![Source::Argument(args.len() - 1)])
        })
    }

    /// Follows `first`, then a plan that has its result as one more argument. The plan holds only for
    /// what `first` is known to give now, so it must be made again each time that its block is inferred.
    pub fn plan_with(
        &mut self,
        args: &[Fact],
        first: Plan,
        then: impl FnOnce(&mut Self, &[Fact]) -> Plan,
    ) -> Plan {
        let result = self.outcome(&first);
        let extended: Vec<Fact> = args.iter().copied().chain([result]).collect();
        let then = if result == Fact::NEVER { self.never(&extended) } else { then(self, &extended) };
        Plan::new(super::PlanData {
            args: args.into(),
            action: super::Action::With(first, then),
            result: Fact::NEVER,
        })
    }
}
