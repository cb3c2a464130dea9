//! Plans that throw or stop. Each calls a function of the library's with constant arguments.

use super::dispatch::{Choice, Demands};
use super::{Plan, Source};
use crate::facts::{Fact, ShapeData};
use crate::types::{DeclKind, Type};
use crate::{Cause, Name, Specialiser};

/// A union of more types than this is not spelt out in a message.
const MOST_NAMED_TYPES: usize = 4;

impl Specialiser<'_> {
    pub fn fail(&mut self, args: &[Fact], function: &str, operands: &[Fact]) -> Plan {
        self.forward_to_library(args, function, operands.iter().copied().map(Source::Known))
    }

    pub fn fail_with_text(&mut self, args: &[Fact], function: &str, text: &str) -> Plan {
        let text = self.string_fact(text.as_bytes());
        self.fail(args, function, &[text])
    }

    /// Stops at a limit of pjuliac's.
    pub fn stop(&mut self, args: &[Fact], what: &str) -> Plan {
        self.fail_with_text(args, "stop_unsupported", what)
    }

    pub fn throw_undefined(&mut self, args: &[Fact], name: Name, scope: &str) -> Plan {
        if let Some(failure) = self.host_failure(args, Cause::Undefined(name)) {
            return failure;
        }
        let operands = [self.symbol_fact(name), self.string_fact(scope.as_bytes())];
        self.fail(args, "throw_undefined_variable", &operands)
    }

    pub fn throw_type_error(&mut self, args: &[Fact], context: &str, expected: Type, found: Fact) -> Plan {
        let (expected, found) = (self.type_text(expected), self.fact_text(found));
        let operands = [
            self.symbol_fact(context.into()),
            self.string_fact(expected.as_bytes()),
            self.string_fact(found.as_bytes()),
        ];
        self.fail(args, "throw_type_error", &operands)
    }

    pub fn fact_text(&mut self, fact: Fact) -> String {
        if self.facts.shapes(fact).len() > MOST_NAMED_TYPES {
            return "Any".into();
        }
        let ty = self.facts.type_of(&mut self.types, fact);
        self.type_text(ty)
    }

    /// `f(::Int64, ::String)`.
    pub fn call_text(&mut self, call: &[Fact]) -> String {
        let callee = match self.facts.only_data(call[0]) {
            Some(&ShapeData::Type(ty)) => self.type_text(ty),
            Some(&ShapeData::Instance(ty))
                if let Some(decl) = self.types.decl_of(ty)
                    && matches!(self.types.decls[decl].kind, DeclKind::Function | DeclKind::Closure) =>
            {
                self.types.decls[decl].name.to_string()
            }
            _ => format!("(::{})", self.fact_text(call[0])),
        };
        let args: Vec<String> = call[1..].iter().map(|&arg| format!("::{}", self.fact_text(arg))).collect();
        format!("{callee}({})", args.join(", "))
    }

    /// Fails a call that no method accepts.
    pub fn throw_no_method(&mut self, args: &[Fact], call: &[Fact]) -> Plan {
        let text = self.call_text(call);
        if call.iter().any(|&arg| self.is_var_tuple(arg)) {
            return self.limit(args, &format!("`{text}`, on a tuple whose length is known only at run time"));
        }
        if self.julia_may_accept(call) {
            return self.stop(args, &format!("`{text}`"));
        }
        self.fail_with_text(args, "throw_method_error", &format!("no method matching {text}"))
    }

    /// Whether Julia may have a method for a call that the library has none for.
    fn julia_may_accept(&mut self, call: &[Fact]) -> bool {
        let Some(&(ShapeData::Instance(ty) | ShapeData::Type(ty))) = self.facts.only_data(call[0]) else {
            return false;
        };
        let decl = self.types.decl_of(ty).map(|decl| &self.types.decls[decl]).filter(|decl| decl.in_library);
        let (names, arguments) = match decl {
            Some(decl) if self.facts.as_type(call[0]).is_some() => {
                (vec![format!("(::{})", decl.name), "(::Type)".to_owned()], call)
            }
            None if self.facts.as_type(call[0]).is_some() => (vec!["(::Type)".to_owned()], call),
            Some(decl) if matches!(decl.kind, DeclKind::Function) => {
                (vec![decl.name.to_string()], &call[1..])
            }
            _ => return false,
        };
        names.iter().any(|name| {
            let call = [&[self.julia_function(name)], arguments].concat();
            !matches!(self.choose(&call, Demands::default()), Choice::None)
        })
    }

    /// Gives a Bool, and throws on anything else.
    pub fn plan_condition(&mut self, condition: Fact) -> Plan {
        let bool = self.bool_fact();
        if self.facts.shapes(condition) == self.facts.shapes(bool) {
            return self.give_argument(&[condition], 0);
        }
        let others = self.facts.filter(condition, |facts, shape| facts.alone(shape) != bool);
        let cases =
            if others == condition && condition != Fact::ANY { vec![others] } else { vec![bool, others] };
        self.split_with(&[condition], 0, &cases, |this, args| match args[0] {
            Fact::NEVER => this.never(args),
            found if found == bool => this.give_argument(args, 0),
            found => {
                this.throw_type_error(args, "if", this.facts.shape_type(this.facts.shapes(bool)[0]), found)
            }
        })
    }

    /// Stops unless a value is `true`.
    pub fn plan_assumption(&mut self, condition: Fact, what: &str) -> Plan {
        let holds = self.bool_constant(true);
        self.split_with(&[condition], 0, &[holds, condition], |this, args| {
            if args[0] == holds { this.give(args, Fact::NOTHING) } else { this.stop(args, what) }
        })
    }
}
