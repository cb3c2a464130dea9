//! Loads the library's definitions of a name, when something first looks it up.

use std::rc::Rc;

use super::type_exprs::TypeScope;
use crate::facts::Fact;
use crate::generic::{Item, ItemKind, Sketch, Span};
use crate::plan::builtins::Builtin;
use crate::scopes::{GlobalState, Module};
use crate::types::Type;
use crate::{Name, Specialiser};

impl Specialiser<'_> {
    pub fn load_library_name(&mut self, name: Name) {
        if let Some(value) = self.core_value(name) {
            self.define_global(Module::BASE, name, GlobalState::Known(value));
        }
        let mut methods = Vec::new();
        for Item { kind, span } in self.host.definitions(name.as_str()) {
            match kind {
                ItemKind::Sketch(sketch) => methods.push(sketch),
                kind @ ItemKind::Method(..) => {
                    let items = Box::new(move || vec![Item { kind, span }]);
                    methods.push(Sketch { outlook: Rc::default(), items });
                }
                ItemKind::Function(name) => drop(self.function_named(Module::BASE, name)),
                ItemKind::Type(definition) => self.define_type(Module::BASE, &definition, span),
                ItemKind::Constant(name, body) => {
                    let (instance, value) = self.infer_constant(Rc::new(body), Module::BASE);
                    let step = self.define_constant(Module::BASE, name, instance, value);
                    self.script.prologue.push(step);
                }
                ItemKind::Unsupported(what) => {
                    self.refuse(span, format!("the library's `{name}` is faulty: {what}"))
                }
                _ => self.refuse(span, format!("the library's `{name}` is not a definition")),
            }
        }
        if !methods.is_empty() {
            self.define_library_methods(name, methods);
        }
    }

    /// A hidden function that has Julia's methods for a name, with no bodies.
    pub fn julia_function(&mut self, name: &str) -> Fact {
        let hidden = Name::new(&format!("#julia {name}"));
        if self.scopes.bound(Module::BASE, hidden).is_none() {
            let methods = self.host.julia_methods(name).into_iter().filter_map(|item| match item.kind {
                ItemKind::Sketch(sketch) => Some(sketch),
                _ => None,
            });
            self.define_library_methods(hidden, methods.collect());
        }
        self.function_named(Module::BASE, hidden)
    }

    /// The names that the compiler itself defines.
    fn core_value(&mut self, name: Name) -> Option<Fact> {
        let core = &self.types.core;
        let ty = match name.as_str() {
            "Any" => Type::ANY,
            "Tuple" => Type::TUPLE,
            "Function" => Type::FUNCTION,
            "Nothing" => Type::NOTHING,
            "Symbol" => Type::SYMBOL,
            "Module" => Type::MODULE,
            "DataType" => Type::DATA_TYPE,
            "UnionAll" => Type::UNION_ALL,
            "Union" => Type::UNION,
            "Vararg" => Type::VARARG,
            "Type" => self.types.decls[core.type_].wrapper,
            "NamedTuple" => self.types.decls[core.named_tuple].wrapper,
            "Buffer" => self.types.decls[core.buffer].wrapper,
            "FixedArray" => self.types.decls[core.fixed_array].wrapper,
            "nothing" => return Some(Fact::NOTHING),
            "SOURCE_PATH" => {
                let path = self.host.source_path().to_owned();
                return Some(self.string_fact(path.as_bytes()));
            }
            text => return Builtin::named(text).map(|builtin| self.declare_builtin(name, builtin)),
        };
        Some(self.type_fact(ty))
    }

    /// A type that the compiler relies on the library to declare.
    pub fn library_type(&mut self, name: &str) -> Type {
        let expr = crate::generic::TypeExpr::Library(name.into());
        self.evaluate_or_refuse(&expr, &mut TypeScope::of(Module::BASE), Span::default())
            .unwrap_or(Type::NOTHING)
    }
}
