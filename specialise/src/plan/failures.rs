//! Plans that throw or stop. Each calls a function of the library's with constant arguments.

use super::calls::Layout;
use super::dispatch::{Choice, Demands};
use super::{Plan, Source};
use crate::define::methods::Family;
use crate::facts::{Fact, ShapeData};
use crate::scopes::Module;
use crate::types::{DeclKind, Type, TypeData};
use crate::{Cause, Name, Specialiser};

/// A union of more types than this is not spelt out in a message.
const MOST_NAMED_TYPES: usize = 4;
/// The library makes a fixed tuple of a `VarTuple` of up to this length, for a method that wants one.
const LONGEST_TRIED_TUPLE: usize = 6;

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

    /// The argument at `found` is not of the type that was expected.
    pub fn throw_type_error(
        &mut self,
        args: &[Fact],
        context: &str,
        expected_type: Type,
        found: usize,
    ) -> Plan {
        let texts = [self.type_text(expected_type), self.fact_text(args[found])];
        let [expected, bound] = texts.map(|text| self.string_fact(text.as_bytes()));
        let known = [self.symbol_fact(context.into()), expected, bound];
        if self.facts.has_any(args[found]) {
            let sources = [Source::Known(known[0]), Source::Known(expected), Source::Argument(found)];
            return self.forward_to_library(args, "throw_unexpected_value", sources);
        }
        if self.facts.only(args[found]).is_some() {
            let values = [Source::Known(self.type_fact(expected_type)), Source::Argument(found)];
            return self.forward_to_library(
                args,
                "throw_wrong_value",
                known.map(Source::Known).into_iter().chain(values),
            );
        }
        self.fail_naming(args, "throw_type_error", &known, &[found])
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
        let callee =
            self.function_text(call[0]).unwrap_or_else(|| format!("(::{})", self.fact_text(call[0])));
        let args: Vec<String> = call[1..].iter().map(|&arg| format!("::{}", self.fact_text(arg))).collect();
        format!("{callee}({})", args.join(", "))
    }

    /// The name of a function or of a type.
    fn function_text(&mut self, callee: Fact) -> Option<String> {
        if let Some(ty) = self.facts.as_type(callee) {
            return Some(self.type_text(ty));
        }
        let decl = &self.types.decls[self.types.decl_of(self.facts.as_instance(callee)?)?];
        matches!(decl.kind, DeclKind::Function | DeclKind::Closure).then(|| decl.name.to_string())
    }

    /// Fails a call that no method accepts.
    pub(super) fn throw_no_method(&mut self, args: &[Fact], layout: Layout) -> Plan {
        let call = &layout.call(args);
        if call.iter().any(|&arg| self.facts.has_any(arg)) {
            return self.plan_late(args, Fact::ANY);
        }
        let text = self.call_text(call);
        if call.iter().any(|&arg| self.is_var_tuple(arg)) {
            if !layout.demands.rest && self.names_only_short_tuples(call[0]) {
                let name = self.function_text(call[0]).unwrap_or_default();
                let message = format!("no method accepts this tuple in a call of `{name}`");
                return self.fail_with_text(args, "throw_method_error", &message);
            }
            return self.limit(args, &format!("`{text}`, on a tuple whose length is known only at run time"));
        }
        if self.julia_may_accept(call) {
            return self.stop(args, &format!("`{text}`"));
        }
        if let Some(message) = self.why_not_callable(call[0]) {
            return self.fail_with_text(args, "throw_method_error", &message);
        }
        let keywords =
            layout.keywords.map_or_else(String::new, |keywords| self.keywords_text(args[keywords]));
        // Julia names a closure by a number, so the library must know that this message is not Julia's.
        let kind = self.facts.as_instance(call[0]).and_then(|ty| self.types.kind_of_decl(ty));
        let closing =
            keywords + if matches!(kind, Some(DeclKind::Closure)) { "), a local function" } else { ")" };
        let message = format!("no method matching {}{closing}", &text[..text.len() - 1]);
        let callee =
            self.function_text(call[0]).filter(|_| call.iter().any(|&arg| self.facts.only(arg).is_none()));
        let is_plain = self.facts.is_known(call[0]) && layout.keywords.is_none();
        let function = if is_plain { call[0] } else { Fact::NOTHING };
        let message = self.string_fact(message.as_bytes());
        let Some(callee) = callee else { return self.fail(args, "throw_no_method", &[function, message]) };
        let [opening, closing] =
            [format!("no method matching {callee}("), closing].map(|text| self.string_fact(text.as_bytes()));
        let known = [function, message, opening, closing];
        let named: Vec<usize> = (layout.first..args.len()).collect();
        self.fail_naming(args, "throw_no_method", &known, &named)
    }

    /// Whether a function is all the program's, and `call_with_fixed_tuple` tries each length of tuple that it names.
    fn names_only_short_tuples(&mut self, callee: Fact) -> bool {
        let methods = self.methods_of(callee, None);
        methods.into_iter().all(|method| {
            if self.methods.list[method].module == Module::BASE {
                return false;
            }
            let signature = self.signature(method);
            let is_short = |ty: Type| match self.types.data(self.types.body(ty)) {
                TypeData::Tuple(elements, None) => elements.len() <= LONGEST_TRIED_TUPLE,
                TypeData::Tuple(_, Some(_)) => ty == Type::TUPLE,
                _ => true,
            };
            let params = signature.params.iter().copied().chain(signature.rest.map(|rest| rest.element));
            signature.variables.is_empty()
                && params.flat_map(|param| self.types.members(self.types.body(param))).all(is_short)
        })
    }

    /// Julia's words for a value, or an abstract type of the program's, that has no method at all.
    fn why_not_callable(&mut self, callee: Fact) -> Option<String> {
        if self.function_text(callee).is_none() && self.methods_of(callee, None).is_empty() {
            return Some(format!("objects of type {} are not callable", self.fact_text(callee)));
        }
        let ty = self.facts.as_type(callee)?;
        let decl = &self.types.decls[self.types.decl_of(ty)?];
        let is_plain =
            !decl.in_library && matches!(decl.kind, DeclKind::Abstract) && decl.supertype == Type::ANY;
        let table = self.methods.tables.get(&Family::Types(self.types.decl_of(ty)));
        (is_plain && table.is_none_or(|table| table.methods.is_empty()))
            .then(|| format!("no constructors have been defined for {}", self.type_text(ty)))
    }

    /// `; a::Int64, b::String`, for a NamedTuple.
    fn keywords_text(&mut self, keywords: Fact) -> String {
        let fields =
            self.facts.as_instance(keywords).map(|ty| self.types.fields(ty).list).unwrap_or_default();
        let texts: Vec<String> =
            fields.iter().map(|field| format!("{}::{}", field.name, self.type_text(field.ty))).collect();
        format!("; {}", texts.join(", "))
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
            _ => this.throw_type_error(args, "if", this.facts.shape_type(this.facts.shapes(bool)[0]), 0),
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
