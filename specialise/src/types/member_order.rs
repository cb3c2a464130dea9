//! The order in which Julia keeps, and so prints, the members of a union.

use std::cmp::Ordering;

use super::{Decl, DeclKind, Type, TypeData, Types};

/// Julia orders the members of a union by the name of their module first. These are in `Core`.
const CORE_TYPES: &str = "AbstractArray Any AbstractChar AbstractFloat AbstractString ArgumentError Array \
    AssertionError Bool BoundsError Char DataType DenseArray DivideError DomainError ErrorException \
    Exception Float32 Float64 Function IO InexactError Int8 Int16 Int32 Int64 Int128 Integer MethodError \
    Module NamedTuple Nothing Number OverflowError Pair Real Ref Signed String Symbol Type TypeError \
    UInt8 UInt16 UInt32 UInt64 UInt128 UndefRefError UndefVarError Union UnionAll Unsigned";
/// And these are in modules inside `Base`.
const SUBMODULES: [(&str, &str); 3] =
    [("BigInt", "GMP"), ("Enum", "Enums"), ("CartesianIndex", "IteratorsMD")];

/// Only this many of the first parameters count.
const COMPARED_PARAMETERS: usize = 3;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Group {
    Singleton,
    Plain,
    Other,
    Quantified,
    Variable,
}

/// What orders a named type or a tuple type, under any `where`.
struct NameKey {
    /// The module, the name and the number of parameters.
    head: (String, &'static str, usize),
    is_quantified: bool,
    params: Vec<Option<NameKey>>,
}

impl NameKey {
    /// Parameters of different sorts tie, so this order is not transitive.
    fn compare(&self, other: &NameKey) -> Ordering {
        let params = self.params.iter().zip(&other.params);
        params.fold(self.head.cmp(&other.head), |order, pair| match pair {
            (Some(a), Some(b)) if a.is_quantified == b.is_quantified => order.then_with(|| a.compare(b)),
            _ => order,
        })
    }
}

impl Types {
    /// Julia holds a union as a pair: its first member, and the union of the others.
    pub(super) fn halves(&mut self, union: Type) -> [Type; 2] {
        let mut members = self.members_as_written(union);
        self.sort_members(&mut members, &|decl| {
            if self.decls[decl].in_library { "Base" } else { "Main" }.into()
        });
        [members[0], self.union(&members[1..])]
    }

    /// `prefix` gives the path of a declaration's module.
    pub(super) fn sort_members(&self, members: &mut [Type], prefix: &dyn Fn(Decl) -> String) {
        let mut keyed: Vec<_> =
            members.iter().map(|&ty| (self.group(ty), self.name_key(ty, prefix), ty)).collect();
        // By insertion, as Julia sorts them: another method could end in another order.
        for mut place in 1..keyed.len() {
            while place > 0 {
                let ((group, key, _), (earlier_group, earlier_key, _)) = (&keyed[place], &keyed[place - 1]);
                let by_name = match (key, earlier_key) {
                    (Some(key), Some(earlier)) => key.compare(earlier),
                    _ => key.is_none().cmp(&earlier_key.is_none()),
                };
                if group.cmp(earlier_group).then(by_name).is_ge() {
                    break;
                }
                keyed.swap(place, place - 1);
                place -= 1;
            }
        }
        members.iter_mut().zip(keyed).for_each(|(member, (.., ty))| *member = ty);
    }

    fn group(&self, ty: Type) -> Group {
        match self.data(ty) {
            TypeData::Var(_) => Group::Variable,
            TypeData::Where(..) => Group::Quantified,
            _ if self.is_built_of(ty, false) => Group::Singleton,
            _ if self.is_built_of(ty, true) => Group::Plain,
            _ => Group::Other,
        }
    }

    /// Whether a type is immutable throughout and holds no reference, as far as its declaration shows.
    fn is_built_of(&self, ty: Type, may_have_bits: bool) -> bool {
        let params = self.params(ty);
        let is_part = |part: Type| part != ty && self.is_built_of(part, may_have_bits);
        match self.kind_of_decl(ty) {
            _ if !self.is_concrete(ty) => false,
            Some(DeclKind::Primitive(_)) => may_have_bits && ty != Type::SYMBOL,
            Some(DeclKind::Struct(fields)) => {
                let is_field = |field: Type| match self.is_closed(field) {
                    true => is_part(field),
                    false => params.iter().all(|&param| !self.is_type(param) || is_part(param)),
                };
                !fields.mutable && fields.list.iter().all(|field| is_field(field.ty))
            }
            Some(DeclKind::NamedTuple) => is_part(params[1]),
            Some(DeclKind::Function | DeclKind::Closure) | None => params.iter().all(|&param| is_part(param)),
            Some(DeclKind::Abstract | DeclKind::Kind | DeclKind::Buffer) => false,
        }
    }

    fn name_key(&self, ty: Type, prefix: &dyn Fn(Decl) -> String) -> Option<NameKey> {
        let is_quantified = matches!(self.data(ty), TypeData::Where(..));
        let ty = self.body(ty);
        let mut keys: Vec<_> = self.params(ty).iter().map(|&param| self.name_key(param, prefix)).collect();
        let (module, name) = match *self.data(ty) {
            TypeData::Tuple(_, tail) => {
                keys.extend(tail.map(|_| None));
                ("Core".into(), "Tuple")
            }
            TypeData::Named(decl, _) => {
                let data = &self.decls[decl];
                (module_name(data.name.as_str(), data.in_library, &prefix(decl)), data.name.as_str())
            }
            _ => return None,
        };
        let count = keys.len();
        keys.truncate(COMPARED_PARAMETERS);
        Some(NameKey { head: (module, name, count), is_quantified, params: keys })
    }
}

fn module_name(name: &str, in_library: bool, prefix: &str) -> String {
    if in_library && CORE_TYPES.split_whitespace().any(|core| core == name) {
        return "Core".into();
    }
    let own = prefix.trim_end_matches('.').rsplit('.').next().unwrap_or_default();
    SUBMODULES.iter().find(|entry| in_library && entry.0 == name).map_or(own, |entry| entry.1).into()
}
