//! Questions about types. Each is answered when compiling, for every type that it may be asked of.

use cranelift_entity::EntityRef;

use super::{Planned, Unplanned};
use crate::facts::{Fact, FactList, ShapeData};
use crate::plan::dispatch::{Choice, Demands};
use crate::scopes::Module;
use crate::types::{DeclKind, Naming, Type, TypeData, TypeList};
use crate::{Name, Specialiser, World};

pub const TYPE_OF_VAR_TUPLE: &str = "the type of a tuple whose length is known only at run time";

/// The library's types to which Julia gives other parameters.
const OTHER_PARAMETERS: [&str; 4] = ["IOContext", "DateFormat", "Format", "TypeName"];

#[derive(Clone, Copy)]
pub enum ReflectionFn {
    Subtype,
    Join,
    Apply,
    NameOf,
    Text,
    Home,
    OwnModule,
    MethodCount,
    HiddenMembers,
    BehindAlias,
    Supertype,
    Subtypes,
    Parameters,
    Wrapper,
    Members,
    FieldNames,
    IsConcrete,
    IsAbstract,
    IsMutable,
    IsBits,
    IsPrimitive,
    IsClosure,
    Size,
    Id,
}

pub fn named(name: &str) -> Option<ReflectionFn> {
    use ReflectionFn::*;
    Some(match name {
        "<:" => Subtype,
        "type_join" => Join,
        "apply_type" => Apply,
        "name_of" => NameOf,
        "type_string" => Text,
        "type_home" => Home,
        "own_module" => OwnModule,
        "own_method_count" => MethodCount,
        "hidden_members" => HiddenMembers,
        "type_behind_alias" => BehindAlias,
        "type_supertype" => Supertype,
        "type_subtypes" => Subtypes,
        "type_parameters" => Parameters,
        "type_wrapper" => Wrapper,
        "union_members" => Members,
        "field_names" => FieldNames,
        "type_is_concrete" => IsConcrete,
        "type_is_abstract" => IsAbstract,
        "type_is_mutable" => IsMutable,
        "type_is_bits" => IsBits,
        "type_is_primitive" => IsPrimitive,
        "type_is_closure" => IsClosure,
        "type_size" => Size,
        "type_id" => Id,
        _ => return None,
    })
}

impl Specialiser<'_> {
    pub(super) fn plan_reflection(&mut self, function: ReflectionFn, args: &[Fact]) -> Planned {
        let answer = match (function, self.shape_of(args, 1)?) {
            (ReflectionFn::Apply, ShapeData::Type(head)) => return Ok(self.plan_apply_type(args, head)),
            (ReflectionFn::NameOf, ShapeData::Module(module)) => {
                self.symbol_fact(self.scopes.modules[module].name)
            }
            (ReflectionFn::Text, ShapeData::Module(module)) => {
                self.string_fact(self.scopes.path(module).as_bytes())
            }
            (ReflectionFn::OwnModule, ShapeData::Module(module)) => {
                let data = &self.scopes.modules[module];
                self.module_or_nothing((!data.in_library).then_some(data.parent))
            }
            (ReflectionFn::OwnModule, ShapeData::Instance(ty) | ShapeData::Type(ty)) => {
                let prefix = self.types.decl_of(ty).and_then(|decl| self.types.decls[decl].prefix.as_ref());
                let path = prefix.and_then(|prefix| prefix.strip_suffix('.'));
                let home =
                    self.scopes.modules.keys().rfind(|&module| Some(&*self.scopes.path(module)) == path);
                self.module_or_nothing(home)
            }
            (ReflectionFn::MethodCount, ShapeData::Instance(_)) => {
                self.planner.has_counted_methods = true;
                let mut methods = self.methods_of(args[1], None);
                methods.retain(|method| !self.methods.list[*method].needs_keywords);
                if methods.iter().any(|&method| self.methods.list[method].module == Module::BASE) {
                    Fact::NOTHING
                } else {
                    self.int_constant(methods.len() as i64)
                }
            }
            (ReflectionFn::NameOf, ShapeData::Instance(ty) | ShapeData::Type(ty)) => {
                let name =
                    self.types.decl_of(ty).map_or("Tuple", |decl| self.types.decls[decl].name.as_str());
                let bare = name
                    .rsplit_once('.')
                    .filter(|(module, _)| self.host.is_module(module))
                    .map_or(name, |parts| parts.1);
                self.symbol_fact(Name::new(bare))
            }
            (ReflectionFn::Subtype | ReflectionFn::Join, ShapeData::Type(first)) => {
                let second = self.type_argument(args, 2)?;
                if let ReflectionFn::Join = function {
                    let joined = self.types.join(first, second);
                    let varies = self.types.is_var_tuple(first) != self.types.is_var_tuple(second);
                    if varies && joined == Type::TUPLE && self.options.world == World::ClosedIfPossible {
                        return Ok(self.limit(args, TYPE_OF_VAR_TUPLE));
                    }
                    return Ok(self.give_type(args, joined));
                }
                let holds = self.types.is_subtype(first, second);
                self.bool_constant(holds)
            }
            (ReflectionFn::Text, ShapeData::Type(ty)) if self.types.has_var_tuple(ty) => {
                return Ok(self.limit(args, TYPE_OF_VAR_TUPLE));
            }
            (ReflectionFn::Text, ShapeData::Type(ty)) if self.has_stand_in(ty) => {
                let what = format!("showing the type `{}`, which differs from Julia's", self.type_text(ty));
                return Ok(self.stop(args, &what));
            }
            (ReflectionFn::Text, ShapeData::Type(ty)) if self.has_part_with_own_show(ty) => {
                let what =
                    format!("showing `{}`, for a part of which the program has a `show`", self.type_text(ty));
                return Ok(self.stop(args, &what));
            }
            (_, ShapeData::Type(ty)) => self.describe_type(function, ty).ok_or(Unplanned::Misused)?,
            _ => return Err(Unplanned::Misused),
        };
        Ok(self.give(args, answer))
    }

    fn module_or_nothing(&mut self, module: Option<Module>) -> Fact {
        module.map_or(Fact::NOTHING, |module| self.facts.single(&mut self.types, ShapeData::Module(module)))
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
            let is_library_struct = data.in_library && matches!(data.kind, DeclKind::Struct(_));
            (is_closure || is_library_struct)
                && self.types.nesting(ty, decl) > 0
                && (is_closure || OTHER_PARAMETERS.contains(&name) || !self.julia_has_type(name))
        })
    }

    fn plan_apply_type(&mut self, args: &[Fact], head: Type) -> crate::plan::Plan {
        let mut params = TypeList::new();
        for (index, &arg) in args.iter().enumerate().skip(2) {
            match self.as_parameter(arg) {
                Some(param) => params.push(param),
                None if self.is_open() => return self.plan_late_type(args, None),
                None => return self.split_parameter(args, index, &mut |this, args| this.plan_call(args)),
            }
        }
        match self.apply_type(head, &params) {
            Ok(ty) => self.give_type(args, ty),
            Err(fault) => self.fail_to_make_type(args, fault),
        }
    }

    fn describe_type(&mut self, question: ReflectionFn, ty: Type) -> Option<Fact> {
        let kind = self.types.kind_of_decl(ty);
        let is_abstract = matches!(kind, Some(DeclKind::Abstract));
        let is_primitive = matches!(kind, Some(DeclKind::Primitive(_))) && ty != Type::SYMBOL;
        Some(match question {
            ReflectionFn::Text => self.string_fact(self.type_text(ty).as_bytes()),
            ReflectionFn::Home => self.string_fact(self.prefix(self.types.decl_of(ty)?).as_bytes()),
            ReflectionFn::HiddenMembers => {
                let decl = self.types.decl_of(ty)?;
                let mut names: Vec<Name> =
                    self.types.decls[decl].members.iter().map(|member| member.1).collect();
                names.retain(|&name| !self.is_visible(decl, name));
                let names = names.into_iter().map(|name| self.symbol_fact(name)).collect();
                self.facts.tuple(&mut self.types, names)
            }
            ReflectionFn::BehindAlias => {
                let text = self.types.show_behind_alias(ty, self);
                text.map_or(Fact::NOTHING, |text| self.string_fact(text.as_bytes()))
            }
            ReflectionFn::Supertype => {
                let supertype = self.types.supertype(ty);
                self.type_fact(supertype)
            }
            ReflectionFn::Subtypes => {
                let decl = self.types.decl_of(ty).filter(|&decl| self.types.decls[decl].wrapper == ty)?;
                self.planner.has_listed_subtypes = true;
                let below =
                    self.types.decls.values().filter(|data| self.types.decl_of(data.supertype) == Some(decl));
                // The library has other types than Julia, and loads them as it goes.
                let wrappers: TypeList =
                    below.filter(|data| !data.in_library).map(|data| data.wrapper).collect();
                self.tuple_of_parts(Type::ANY, &wrappers)
            }
            ReflectionFn::Wrapper => {
                let is_tuple = matches!(self.types.data(self.types.body(ty)), TypeData::Tuple(..));
                let wrapper = self.types.decl_of(ty).map(|decl| self.types.decls[decl].wrapper);
                self.type_fact(wrapper.unwrap_or(if is_tuple { Type::TUPLE } else { ty }))
            }
            ReflectionFn::Parameters => {
                let body = self.types.body(ty);
                let mut params = TypeList::from_slice(self.types.params(body));
                if let TypeData::Tuple(_, Some(tail)) = *self.types.data(body) {
                    params.push(self.types.intern(TypeData::Vararg(tail)));
                }
                self.tuple_of_parts(ty, &params)
            }
            ReflectionFn::Members => self.tuple_of_parts(ty, &self.types.members(self.types.body(ty))),
            ReflectionFn::FieldNames => {
                let names: FactList = match self.types.data(ty) {
                    TypeData::Tuple(elements, None) => {
                        (1..=elements.len()).map(|index| self.int_constant(index as i64)).collect()
                    }
                    _ => {
                        self.types.fields(ty).list.iter().map(|field| self.symbol_fact(field.name)).collect()
                    }
                };
                self.facts.tuple(&mut self.types, names)
            }
            ReflectionFn::IsConcrete => self.bool_constant(self.types.is_concrete(ty)),
            ReflectionFn::IsAbstract => self.bool_constant(is_abstract),
            ReflectionFn::IsMutable => self.bool_constant(self.types.is_mutable(ty)),
            ReflectionFn::IsPrimitive => self.bool_constant(is_primitive),
            ReflectionFn::IsClosure => self.bool_constant(matches!(kind, Some(DeclKind::Closure))),
            ReflectionFn::IsBits => {
                let is_plain = self.types.plain_layout(ty).is_some();
                self.bool_constant(is_plain)
            }
            ReflectionFn::Size => {
                let size = self.size_of(ty)?;
                self.int_constant(size as i64)
            }
            ReflectionFn::Id => self.int_constant(ty.index() as i64),
            ReflectionFn::Subtype
            | ReflectionFn::Join
            | ReflectionFn::Apply
            | ReflectionFn::NameOf
            | ReflectionFn::OwnModule
            | ReflectionFn::MethodCount => return None,
        })
    }

    fn tuple_of_parts(&mut self, whole: Type, parts: &[Type]) -> Fact {
        let value = |&part: &Type| {
            let part = self.types.close_within(whole, part);
            self.parameter_value(part)
        };
        let elements = parts.iter().map(value).collect();
        self.facts.tuple(&mut self.types, elements)
    }

    /// The size of plain data, or of a struct whose other fields are references.
    fn size_of(&mut self, ty: Type) -> Option<u64> {
        if let Some((size, _)) = self.types.plain_layout(ty) {
            return Some(size);
        }
        let (mut size, mut alignment) = (0u64, 1);
        for field in self.types.is_concrete(ty).then(|| self.types.fields(ty))?.list {
            let (own_size, own_alignment) = self.types.plain_layout(field.ty).unwrap_or((8, 8));
            size = size.next_multiple_of(own_alignment) + own_size;
            alignment = alignment.max(own_alignment);
        }
        Some(size.next_multiple_of(alignment))
    }
}
