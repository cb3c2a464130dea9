//! Plans that give the text of a type, or stop where it would not be Julia's.

use super::builtins::reflection::TYPE_OF_VAR_TUPLE;
use super::dispatch::{Choice, Demands};
use super::{Operation, Plan, Question};
use crate::Specialiser;
use crate::facts::Fact;
use crate::scopes::Module;
use crate::types::{DeclKind, Type, TypeList};

/// The library's types to which Julia gives other parameters.
const OTHER_PARAMETERS: [&str; 5] = ["IOContext", "Rest", "DateFormat", "Format", "TypeName"];

impl Specialiser<'_> {
    pub(super) fn plan_type_text(&mut self, args: &[Fact], ty: Type, text: String) -> Plan {
        if self.types.has_var_tuple(ty) {
            return self.limit(args, TYPE_OF_VAR_TUPLE);
        }
        if self.has_stand_in(ty) {
            return self.stop(args, &format!("showing the type `{text}`, which differs from Julia's"));
        }
        if self.has_part_with_own_show(ty) {
            return self
                .stop(args, &format!("showing `{text}`, for a part of which the program has a `show`"));
        }
        let shown = self.string_fact(text.as_bytes());
        if !self.types.has_spelling(ty) {
            return self.give(args, shown);
        }
        // Code that is inferred later may spell the type in another way.
        let bool = self.bool_fact();
        let question = self.operation(args, Operation::Ask(Question::IsSpeltOneWay(ty)), Vec::new(), bool);
        let answers = [self.bool_constant(true), self.bool_constant(false)];
        let place = args.len();
        self.plan_with(args, question, |this, args| {
            this.split_with(args, place, &answers, |this, args| {
                if args[place] == answers[0] {
                    this.give(args, shown)
                } else {
                    this.stop(args, &respelt(&text))
                }
            })
        })
    }

    /// In the open world, refuses code that respells a type which earlier code shows.
    pub(crate) fn refuse_outdated_text(&mut self) -> bool {
        let mut shown = self.planner.shown_types.iter();
        let Some(&ty) = shown.find(|&&ty| !self.types.is_spelt_one_way(ty, self)) else { return false };
        self.refuse(self.script.span, format!("pjuliac does not support {}", respelt(&self.type_text(ty))));
        true
    }

    /// Whether the program has a method of `show` for one of the types between the braces.
    fn has_part_with_own_show(&mut self, ty: Type) -> bool {
        TypeList::from_slice(self.types.params(ty)).into_iter().any(|part| {
            let is_own = self.types.decl_of(part).is_some_and(|decl| !self.types.decls[decl].in_library);
            (is_own && self.types.is_closed(part) && self.has_own_show(part))
                || self.has_part_with_own_show(part)
        })
    }

    fn has_own_show(&mut self, ty: Type) -> bool {
        let stream = self.library_type("IOBuffer");
        let call = [self.library_value("show".into()), self.instance_fact(stream), self.type_fact(ty)];
        let choice = self.choose(&call, Demands::default());
        matches!(choice, Choice::Method(method, _) if self.methods.list[method].module != Module::BASE)
    }

    /// Whether a type mentions a closure, which Julia names by a count of its own, or a struct of the library's that
    /// Julia lacks or declares otherwise.
    fn has_stand_in(&self, ty: Type) -> bool {
        self.types.decls.iter().any(|(decl, data)| {
            let name = data.name.as_str();
            let is_closure = matches!(data.kind, DeclKind::Closure);
            let is_library_struct =
                data.in_library && matches!(data.kind, DeclKind::Struct(_) | DeclKind::Buffer);
            (is_closure || is_library_struct)
                && self.types.nesting(ty, decl) > 0
                && (is_closure || OTHER_PARAMETERS.contains(&name) || !self.julia_has_type(name))
        })
    }
}

fn respelt(text: &str) -> String {
    format!("showing `{text}`, which the program also makes with other variables or in another order")
}
