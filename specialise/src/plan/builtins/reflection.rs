//! Questions about types. Each is answered when compiling, for every type that it may be asked of.

use cranelift_entity::EntityRef;

use super::{Planned, Unplanned};
use crate::facts::{Fact, FactList, ShapeData};
use crate::scopes::Module;
use crate::types::{DeclKind, Naming, Type, TypeData, TypeList};
use crate::{Name, Specialiser, World};

pub const TYPE_OF_VAR_TUPLE: &str = "the type of a tuple whose length is known only at run time";

#[derive(Clone, Copy)]
pub enum ReflectionFn {
    Subtype,
    Join,
    Apply,
    NameOf,
    Text,
    CompactText,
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
        "compact_type_string" => CompactText,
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
                Self::expect_count(args, 2)?;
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
            (ReflectionFn::Text, ShapeData::Type(ty)) => {
                return Ok(self.plan_type_text(args, ty, self.type_text(ty)));
            }
            (ReflectionFn::CompactText, ShapeData::Type(ty)) => {
                return Ok(self.plan_type_text(args, ty, self.compact_type_text(ty)));
            }
            (_, ShapeData::Type(ty)) => self.describe_type(function, ty).ok_or(Unplanned::Misused)?,
            _ => return Err(Unplanned::Misused),
        };
        Ok(self.give(args, answer))
    }

    fn module_or_nothing(&mut self, module: Option<Module>) -> Fact {
        module.map_or(Fact::NOTHING, |module| self.facts.single(&mut self.types, ShapeData::Module(module)))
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
                let supertype = self.types.written_supertype(ty);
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
                let names: FactList = match self.types.data(self.types.body(ty)) {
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
                self.size_of(ty).map_or(Fact::NOTHING, |size| self.int_constant(size as i64))
            }
            ReflectionFn::Id => self.int_constant(ty.index() as i64),
            ReflectionFn::Subtype
            | ReflectionFn::Join
            | ReflectionFn::Apply
            | ReflectionFn::NameOf
            | ReflectionFn::Text
            | ReflectionFn::CompactText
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
            let reference = self.is_held_by_reference(field.ty).then_some((8, 8));
            let (own_size, own_alignment) = self.types.plain_layout(field.ty).or(reference)?;
            size = size.next_multiple_of(own_alignment) + own_size;
            alignment = alignment.max(own_alignment);
        }
        Some(size.next_multiple_of(alignment))
    }

    /// Julia stores immutable structs, tuples and unions of plain types inside what holds them.
    fn is_held_by_reference(&mut self, ty: Type) -> bool {
        match self.types.members(ty)[..] {
            [_] if self.types.is_concrete(ty) => {
                self.types.is_mutable(ty) || ty == Type::SYMBOL || ty == self.library_type("String")
            }
            ref members => members.iter().any(|&member| self.types.plain_layout(member).is_none()),
        }
    }
}
