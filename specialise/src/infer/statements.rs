//! The plan for each kind of statement.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Reader;
use super::heap::Place;
use super::outline::{Input, Outline};
use crate::facts::{Fact, FactList};
use crate::generic::{Closure, Label, Rvalue, Span, Statement};
use crate::plan::builtins::Builtin;
use crate::plan::builtins::identity::IdentityFn;
use crate::plan::builtins::reflection::TYPE_OF_VAR_TUPLE;
use crate::plan::{Operation, Plan, Source};
use crate::scopes::{GlobalState, Module};
use crate::types::{Decl, DeclKind, Field, Fields, Type, TypeList};
use crate::{Name, Specialiser};

/// How many instances of a method get their own type for one of its cells.
const MOST_CELL_TYPES: usize = 16;
/// A capture whose type nests deeper than this is held as Any.
const DEEPEST_CAPTURE: usize = 9;

/// A statement, by its code, its block and its place there.
type Origin = (*const Outline, Label, usize);

/// The types that statements have made.
#[derive(Default)]
pub struct Cells {
    cells: FxHashMap<Origin, Vec<(super::Instance, Type)>>,
    /// The one type of cell in the open world.
    open_cell: Option<Type>,
    closures: FxHashMap<*const Closure, Decl>,
}

impl Specialiser<'_> {
    pub(super) fn plan_statement(
        &mut self,
        reader: Reader,
        index: usize,
        statement: &Statement,
        args: FactList,
    ) -> Plan {
        if args.contains(&Fact::NEVER) {
            return self.never(&args);
        }
        let data = &self.solver.instances[reader.0];
        let module = data.module;
        match &statement.value {
            Rvalue::Call(_) if module != Module::BASE && self.asks_type_of_var_tuple(&args) => {
                self.limit(&args, TYPE_OF_VAR_TUPLE)
            }
            Rvalue::Call(_) => self.plan_call(&args),
            Rvalue::Copy(_) => self.give_argument(&args, 0),
            Rvalue::Data { data, is_copied } => self.plan_data(data.clone(), *is_copied),
            Rvalue::Undefine(_) => self.give(&args, Fact::UNSET),
            Rvalue::Global(name) => {
                let global = self.resolve(module, *name);
                if self.scopes.globals[global].state == GlobalState::Lacking && module != Module::BASE {
                    return self.plan_unsupported(module, statement.span, &format!("`{name}`"));
                }
                let data = &self.scopes.globals[global];
                match data.name.as_str() {
                    _ if data.owner != Module::BASE || module == Module::BASE => {
                        self.plan_load_global(&args, global)
                    }
                    // `redirect_stdout` changes what the name means, so the library is asked at each use.
                    "stdout" => self.forward_to_library(&args, "standard_output", []),
                    // The built-in counts the fields that the library gives a type, which may not be Julia's.
                    "nfields" => {
                        let function = self.library_value("Core.nfields".into());
                        self.give(&args, function)
                    }
                    _ => self.plan_load_global(&args, global),
                }
            }
            Rvalue::SetGlobal(name, _) => {
                let global = self.own_global(module, *name);
                self.plan_store_global(&args, global, 0)
            }
            Rvalue::IsGlobalDefined(name) => {
                let global = self.resolve(module, *name);
                self.plan_is_global_defined(&args, global)
            }
            Rvalue::CheckDefined(local) => {
                let name = data.outline.body().locals[*local].unwrap_or_else(|| Name::new("#"));
                self.by_definedness(&args, |this, args, is_set| {
                    if is_set {
                        this.give(args, Fact::NOTHING)
                    } else {
                        this.throw_undefined(args, name, "local scope")
                    }
                })
            }
            Rvalue::IsDefined(_) => {
                self.by_definedness(&args, |this, args, is_set| this.give_bool(args, is_set))
            }
            Rvalue::Static(variable) => match data.statics[*variable as usize] {
                Some(value) => {
                    let value = self.parameter_value(value);
                    self.give(&args, value)
                }
                None => self.plan_undecided_variable(reader, *variable as usize),
            },
            Rvalue::IsStaticDefined(variable) => {
                self.give_bool(&args, data.statics[*variable as usize].is_some())
            }
            Rvalue::Type(expr, _) => self.plan_type(&args, expr, module, &[]),
            Rvalue::Closure(closure, _) => {
                let is_parameter =
                    |input: Input| input.local().is_some_and(|local| data.outline.parameters.contains(local));
                let parameters: Vec<bool> = statement.inputs().into_iter().map(is_parameter).collect();
                self.plan_closure(&args, closure, &parameters, module)
            }
            Rvalue::Captured(capture) => self
                .by_shape(&args, |this, args, owner| this.plan_load_field(args, owner, *capture as usize, 0)),
            Rvalue::NewCell(_) => {
                let cell = self.cell_type(reader, index, args.len());
                self.plan_new(&args, cell, 0)
            }
            Rvalue::GetCell(_, name) => self.by_shape(&args, |this, args, cell| {
                let if_unset = this.throw_undefined(&[], *name, "local scope");
                this.plan_load(args, Place::Field(cell, 0), vec![Source::Argument(0)], if_unset)
            }),
            Rvalue::SetCell(..) => self.by_shape(&args, |this, args, cell| {
                this.plan_store(args, Place::Field(cell, 0), vec![Source::Argument(0), Source::Argument(1)])
            }),
            Rvalue::IsCellDefined(_) => self.by_shape(&args, |this, args, cell| {
                this.plan_is_set(args, Place::Field(cell, 0), vec![Source::Argument(0)])
            }),
            Rvalue::Unsupported(what) => self.plan_unsupported(module, statement.span, what),
        }
    }

    /// The library knows what a `VarTuple` stands for, but the program must not see one.
    fn asks_type_of_var_tuple(&self, call: &[Fact]) -> bool {
        let has_var_tuple = |&shape| self.types.has_var_tuple(self.facts.shape_type(shape));
        matches!(call, &[callee, value] if matches!(self.builtin(callee), Some(Builtin::Identity(IdentityFn::TypeOf))) && self.facts.shapes(value).iter().any(has_var_tuple))
    }

    /// Refuses the program's own code, but lets the library's stop if it is run: inference may reach more of it than will be.
    fn plan_unsupported(&mut self, module: Module, span: Span, what: &str) -> Plan {
        if module == Module::BASE || self.is_open() {
            return self.stop(&[], what);
        }
        self.refuse(span, format!("pjuliac does not support {what}"));
        self.never(&[])
    }

    fn plan_undecided_variable(&mut self, reader: Reader, variable: usize) -> Plan {
        let data = &self.solver.instances[reader.0];
        let method = data.method.expect("only a method has type variables");
        let name = self.methods.list[method].definition.variables[variable].name;
        if data.params.iter().any(|&param| self.is_var_tuple(param)) {
            return self.limit(
                &[],
                &format!("the type variable `{name}` of a tuple whose length is known only at run time"),
            );
        }
        self.throw_undefined(&[], name, "static parameter matching")
    }

    fn by_definedness(
        &mut self,
        args: &[Fact],
        mut plan: impl FnMut(&mut Self, &[Fact], bool) -> Plan,
    ) -> Plan {
        let set = self.facts.when_set(args[0]);
        let cases: FactList =
            [set, Fact::UNSET][usize::from(set == Fact::NEVER)..=usize::from(set != args[0])].into();
        self.split_with(args, 0, &cases, |this, args| plan(this, args, args[0] != Fact::UNSET))
    }

    /// Plans for each type that the first argument, a cell or a closure, may have.
    fn by_shape(&mut self, args: &[Fact], mut plan: impl FnMut(&mut Self, &[Fact], Type) -> Plan) -> Plan {
        let cases = self.facts.split_once(&mut self.types, args[0]);
        self.split_with(args, 0, &cases, |this, args| match this.facts.as_instance(args[0]) {
            Some(ty) => plan(this, args, ty),
            None => this.never(args),
        })
    }

    /// The closure's type has the type of each capture; or its very value, if that is a type's parameter.
    fn plan_closure(
        &mut self,
        args: &[Fact],
        closure: &Rc<Closure>,
        parameters: &[bool],
        module: Module,
    ) -> Plan {
        let decl = self.closure_decl(closure, module);
        let mut captures = TypeList::new();
        for (&arg, &is_parameter) in args.iter().zip(parameters) {
            if is_parameter && let Some(value) = self.as_captured_parameter(arg) {
                captures.push(value);
                continue;
            }
            let ty = self.facts.type_of(&mut self.types, arg);
            let is_exact = self.facts.cases(arg) == 1
                && self.types.nesting(ty, decl) == 0
                && self.types.depth(ty) <= DEEPEST_CAPTURE;
            captures.push(if is_exact { ty } else { Type::ANY });
        }
        let ty = self.types.named(decl, captures);
        self.plan_new(args, ty, 0)
    }

    /// The value of a type variable that is no type, such as the `N` of `Array{T,N}`.
    pub fn as_captured_parameter(&mut self, fact: Fact) -> Option<Type> {
        if self.facts.has_constant(fact) { self.as_parameter(fact) } else { None }
    }

    pub fn closure_decl(&mut self, closure: &Rc<Closure>, module: Module) -> Decl {
        if let Some(&known) = self.solver.cells.closures.get(&Rc::as_ptr(closure)) {
            return known;
        }
        let name =
            closure.name.unwrap_or_else(|| Name::new(&format!("#{}", self.solver.cells.closures.len() + 1)));
        let variables = closure.captures.iter().map(|&capture| self.types.unbounded_var(capture)).collect();
        let decl = self.types.declare(name, variables, Type::FUNCTION, DeclKind::Closure);
        self.types.decls[decl].in_library = module == Module::BASE;
        self.methods.closures.insert(decl, (closure.clone(), module));
        self.solver.cells.closures.insert(Rc::as_ptr(closure), decl);
        decl
    }

    /// The type of the cells that a statement makes. Each has its own slot, so a captured variable keeps its
    /// types; but a recursion uses one, since a new type of cell makes a new type of closure.
    fn cell_type(&mut self, (instance, label): Reader, index: usize, initialised: usize) -> Type {
        // In the open world a cell holds anything, and a union of cells would become anything itself.
        if self.is_open() {
            let ty = self.solver.cells.open_cell.unwrap_or_else(|| self.declare_cell(0));
            return *self.solver.cells.open_cell.insert(ty);
        }
        let key = (Rc::as_ptr(&self.solver.instances[instance].outline), label, index);
        let made = self.solver.cells.cells.get(&key).map_or(&[][..], Vec::as_slice);
        let inherited = self.lineage().find_map(|ancestor| made.iter().find(|cell| cell.0 == ancestor));
        if let Some(&(_, ty)) = inherited.or(made.get(MOST_CELL_TYPES - 1)) {
            return ty;
        }
        let ty = self.declare_cell(initialised);
        self.solver.cells.cells.entry(key).or_default().push((instance, ty));
        ty
    }

    fn declare_cell(&mut self, initialised: usize) -> Type {
        let list = vec![Field { name: Name::new("contents"), ty: Type::ANY, is_const: false }];
        let kind = DeclKind::Struct(Fields { mutable: true, list, initialised });
        let decl = self.types.declare(Name::new("Box"), Vec::new(), Type::ANY, kind);
        self.types.decls[decl].wrapper
    }

    pub fn plan_is_set(&mut self, args: &[Fact], place: Place, sources: Vec<Source>) -> Plan {
        let slot = self.slot(place);
        if !matches!(place, Place::Global(_)) && !self.facts.may_be_unset(self.heap.content(slot)) {
            return self.give_bool(args, true);
        }
        let result = self.bool_fact();
        self.operation(args, Operation::IsSet(place), sources, result)
    }
}
