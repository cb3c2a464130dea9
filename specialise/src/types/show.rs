//! Types as Julia prints them.

use super::{Decl, DeclKind, Tail, Type, TypeData, Types, Var, VarData};

/// Julia orders the members of a union by the name of their module first. These are in `Core`.
const CORE_TYPES: &str = "AbstractArray AbstractChar AbstractFloat AbstractString ArgumentError Array \
    AssertionError Bool BoundsError Char DataType DenseArray DivideError DomainError ErrorException \
    Exception Float32 Float64 Function IO InexactError Int8 Int16 Int32 Int64 Int128 Integer MethodError \
    Module NamedTuple Nothing Number OverflowError Pair Real Ref Signed String Symbol Type TypeError \
    UInt8 UInt16 UInt32 UInt64 UInt128 UndefRefError UndefVarError Union UnionAll Unsigned";
/// And these are in modules inside `Base`.
const SUBMODULES: [(&str, &str); 3] =
    [("BigInt", "GMP"), ("Enum", "Enums"), ("CartesianIndex", "IteratorsMD")];

/// What printing needs to know of the program's names.
pub trait Naming {
    /// Its prefix, unless the program's top level sees it under its bare name.
    fn qualifier(&self, decl: Decl) -> String;
    /// The path of its module, with a dot after it.
    fn prefix(&self, decl: Decl) -> String;
}

/// The aliases that printing prefers: a declaration, the texts of its parameters, and the alias, which keeps each `_`.
const ALIASES: &[(&str, &[&str], &str)] = &[
    ("Array", &["_", "1"], "Vector"),
    ("Array", &["_", "2"], "Matrix"),
    ("AbstractArray", &["_", "1"], "AbstractVector"),
    ("AbstractArray", &["_", "2"], "AbstractMatrix"),
    ("DenseArray", &["_", "1"], "DenseVector"),
    ("DenseArray", &["_", "2"], "DenseMatrix"),
    ("BitArray", &["1"], "BitVector"),
    ("BitArray", &["2"], "BitMatrix"),
    ("Complex", &["Float64"], "ComplexF64"),
    ("Complex", &["Float32"], "ComplexF32"),
    ("Slices", &["_", "Tuple{Int64, Colon}", "_", "_", "1"], "RowSlices"),
    ("Slices", &["_", "Tuple{Colon, Int64}", "_", "_", "1"], "ColumnSlices"),
];

/// A tuple of more equal elements than this is an `NTuple`.
const LONGEST_REPETITION: usize = 3;

struct Printer<'a> {
    types: &'a Types,
    naming: &'a dyn Naming,
    /// The variables of the `where`s being printed that need no name, having one use as a parameter.
    anonymous: Vec<Var>,
}

impl Types {
    pub fn show(&self, ty: Type, naming: &dyn Naming) -> String {
        Printer { types: self, naming, anonymous: Vec::new() }.text(ty)
    }

    fn uses(&self, ty: Type, var: Var) -> usize {
        match self.data(ty) {
            _ if !self.mentions(ty, var) => 0,
            TypeData::Var(_) => 1,
            data => self.parts(data).iter().map(|&part| self.uses(part, var)).sum(),
        }
    }
}

impl Printer<'_> {
    fn list(&mut self, types: &[Type]) -> Vec<String> {
        types.iter().map(|&ty| self.text(ty)).collect()
    }

    fn text(&mut self, ty: Type) -> String {
        match self.types.data(ty) {
            _ if ty == Type::TUPLE => "Tuple".into(),
            _ if ty == Type::VARARG => "Vararg".into(),
            TypeData::Named(decl, params) => self.named(*decl, params),
            TypeData::Tuple(elements, tail) => self.tuple(elements, *tail),
            TypeData::Union(members) => self.union(members),
            TypeData::Where(..) => self.quantified(ty),
            TypeData::Var(var) if self.anonymous.contains(var) => {
                let bounds = self.bounds(*var, "");
                if bounds.is_empty() { "<:Any".into() } else { bounds }
            }
            TypeData::Var(var) => self.types.vars[*var].name.to_string(),
            TypeData::Vararg(_) => {
                format!("Vararg{{{}}}", self.list(&self.types.parts(self.types.data(ty))).join(", "))
            }
            TypeData::Bits(of, bits) => self.value(*of, *bits),
            TypeData::Symbol(name) if is_plain_symbol(name.as_str()) => format!(":{name}"),
            TypeData::Symbol(name) => format!("Symbol({:?})", name.as_str()),
            TypeData::Values(parts) => {
                format!("({}{})", self.list(parts).join(", "), if parts.len() == 1 { "," } else { "" })
            }
        }
    }

    fn value(&mut self, ty: Type, bits: u64) -> String {
        let members = self.types.decl_of(ty).map_or(&[][..], |decl| &self.types.decls[decl].members);
        if let Some((_, member)) = members.iter().find(|member| member.0 == bits) {
            return member.to_string();
        }
        let name = self.text(ty);
        match (name.as_str(), self.types.kind_of_decl(ty)) {
            ("Bool", _) => (bits != 0).to_string(),
            ("Nothing", _) => "nothing".into(),
            ("Float64", _) => format!("{:?}", f64::from_bits(bits)),
            ("Float32", _) => format!("{:?}f0", f32::from_bits(bits as u32)),
            ("Char", _) => {
                format!("'{}'", String::from_utf8_lossy(&(bits as u32).to_be_bytes()).trim_end_matches('\0'))
            }
            (_, Some(&DeclKind::Primitive(width))) if name.starts_with("UInt") => {
                format!("0x{bits:0digits$x}", digits = width as usize / 4)
            }
            (_, Some(DeclKind::Primitive(_))) => (bits as i64).to_string(),
            ("Colon", _) => "Colon()".into(),
            (_, Some(DeclKind::Function)) => name["typeof(".len()..name.len() - 1].into(),
            _ => format!("{name}()"),
        }
    }

    fn named(&mut self, decl: Decl, params: &[Type]) -> String {
        let data = &self.types.decls[decl];
        let prefix = self.naming.qualifier(decl);
        match data.kind {
            DeclKind::Function if data.in_library && data.name.as_str() == ":" => return "Colon".into(),
            DeclKind::Function => return format!("typeof({prefix}{})", data.name),
            DeclKind::NamedTuple
                if let [names, values] = *params
                    && let Some(text) = self.named_tuple(names, values) =>
            {
                return text;
            }
            _ => {}
        }
        let texts = self.list(params);
        let mut name = data.name.as_str();
        let mut places: Vec<usize> = (0..params.len()).collect();
        if let Some((pattern, alias)) = self.alias(decl, &texts) {
            name = alias;
            places.retain(|&place| pattern[place] == "_");
        }
        // A last parameter that is free within its declared bounds goes unsaid.
        while let Some(&index) = places.last()
            && let TypeData::Var(var) = *self.types.data(params[index])
            && self.anonymous.contains(&var)
            && self.has_same_bounds(var, data.variables[index])
        {
            places.pop();
        }
        let texts: Vec<&str> = places.into_iter().map(|place| texts[place].as_str()).collect();
        if texts.is_empty() {
            format!("{prefix}{name}")
        } else {
            format!("{prefix}{name}{{{}}}", texts.join(", "))
        }
    }

    fn has_same_bounds(&self, var: Var, declared: Var) -> bool {
        let (own, declared) = (self.types.vars[var], self.types.vars[declared]);
        (own.lower, own.upper) == (declared.lower, declared.upper) || !self.types.is_closed(declared.upper)
    }

    fn named_tuple(&mut self, names: Type, values: Type) -> Option<String> {
        let (TypeData::Values(names), TypeData::Tuple(values, None)) =
            (self.types.data(names), self.types.data(values))
        else {
            return None;
        };
        let mut field = |(&name, &ty): (&Type, &Type)| {
            let name = self.text(name).split_off(1);
            if ty == Type::ANY { name } else { format!("{name}::{}", self.text(ty)) }
        };
        Some(format!(
            "@NamedTuple{{{}}}",
            names.iter().zip(values).map(&mut field).collect::<Vec<_>>().join(", ")
        ))
    }

    fn tuple(&mut self, elements: &[Type], tail: Option<Tail>) -> String {
        let mut texts = self.list(elements);
        let repeated = elements.iter().rev().take_while(|&element| Some(element) == elements.last()).count();
        match tail {
            Some(Tail { element, count: Some(count) }) if elements.is_empty() => {
                return format!("NTuple{{{}, {}}}", self.text(count), self.text(element));
            }
            Some(tail) => {
                let parts = self.types.parts(&TypeData::Vararg(tail));
                texts.push(format!("Vararg{{{}}}", self.list(&parts).join(", ")));
            }
            None if repeated <= LONGEST_REPETITION => {}
            None if repeated == elements.len() => return format!("NTuple{{{repeated}, {}}}", texts[0]),
            None => {
                let element = texts.split_off(elements.len() - repeated).swap_remove(0);
                texts.push(format!("Vararg{{{element}, {repeated}}}"));
            }
        }
        format!("Tuple{{{}}}", texts.join(", "))
    }

    /// Singletons come first, then plain data, then other types, then those with a `where`; each by name.
    fn union(&mut self, members: &[Type]) -> String {
        let types = self.types;
        let rank = |ty: Type| match (types.data(ty), types.kind_of_decl(ty)) {
            (TypeData::Var(_), _) => 4,
            (TypeData::Where(..), _) => 3,
            (_, Some(DeclKind::Struct(fields))) if fields.list.is_empty() && !fields.mutable => 0,
            (_, Some(DeclKind::Function)) => 0,
            (TypeData::Tuple(elements, None), _) if elements.is_empty() => 0,
            _ if self.is_plain(ty) => 1,
            _ => 2,
        };
        let order = |ty: Type| {
            let prefix = types.decl_of(ty).map(|decl| self.naming.prefix(decl)).unwrap_or_default();
            let decl = types.decl_of(ty).map(|decl| &types.decls[decl]);
            let name = decl.map_or("Tuple", |decl| decl.name.as_str());
            let module = match decl {
                Some(decl) if !decl.in_library || !CORE_TYPES.split_whitespace().any(|it| it == name) => {
                    let own = prefix.trim_end_matches('.').rsplit('.').next().unwrap_or_default();
                    SUBMODULES.iter().find(|it| decl.in_library && it.0 == name).map_or(own, |it| it.1)
                }
                _ => "Core",
            };
            (rank(ty), module.to_owned(), name)
        };
        let mut keys: Vec<_> = members.iter().map(|&member| order(member)).collect();
        // Those that print as an alias come last, in the order of their text.
        for (key, &member) in keys.iter_mut().zip(members) {
            if self.has_alias(types.body(member)) {
                *key = (5, String::new(), "");
            }
        }
        let mut sorted: Vec<_> = keys.into_iter().zip(self.list(members)).collect();
        sorted.sort();
        format!("Union{{{}}}", sorted.into_iter().map(|member| member.1).collect::<Vec<_>>().join(", "))
    }

    /// Whether values of `ty` hold no reference, as far as its declaration shows.
    fn is_plain(&self, ty: Type) -> bool {
        let params_are_plain = || self.types.params(ty).iter().all(|&param| self.is_plain(param));
        match self.types.kind_of_decl(ty) {
            Some(DeclKind::Primitive(_)) => ty != Type::SYMBOL,
            Some(DeclKind::Struct(fields)) => {
                let is_plain =
                    |field: Type| field != ty && (!self.types.is_closed(field) || self.is_plain(field));
                !fields.mutable && fields.list.iter().all(|field| is_plain(field.ty)) && params_are_plain()
            }
            Some(_) => false,
            None => match self.types.data(ty) {
                TypeData::Union(_) | TypeData::Tuple(_, Some(_)) => false,
                _ => params_are_plain(),
            },
        }
    }

    fn bounds(&mut self, var: Var, name: &str) -> String {
        let VarData { lower, upper, .. } = self.types.vars[var];
        match (lower, upper) {
            (Type::BOTTOM, Type::ANY) => name.into(),
            (Type::BOTTOM, _) => format!("{name}<:{}", self.text(upper)),
            (_, Type::ANY) => format!("{name}>:{}", self.text(lower)),
            _ => format!("{}<:{name}<:{}", self.text(lower), self.text(upper)),
        }
    }

    fn quantified(&mut self, whole: Type) -> String {
        let types = self.types;
        let body = types.body(whole);
        if let Some(decl) = types.decl_of(whole).filter(|&decl| types.decls[decl].wrapper == whole) {
            return self.named(decl, &[]);
        }
        let mut variables = Vec::new();
        let mut rest = whole;
        while let TypeData::Where(var, inner) = *types.data(rest) {
            variables.push((var, types.uses(inner, var)));
            rest = inner;
        }
        let declared = types.decl_of(body).map_or(&[][..], |decl| &types.decls[decl].variables);
        let mut is_trailing = true;
        for (index, &param) in types.params(body).iter().enumerate().rev().filter(|_| !declared.is_empty()) {
            let TypeData::Var(var) = *types.data(param) else {
                is_trailing &= index + 1 == declared.len() && !types.is_type(param) && self.has_alias(body);
                continue;
            };
            let VarData { name, lower, upper } = types.vars[var];
            let lacks_a_bound = lower == Type::BOTTOM || upper == Type::ANY;
            is_trailing &= self.has_same_bounds(var, declared[index]);
            if variables.contains(&(var, 1))
                && (is_trailing || (lacks_a_bound && name.as_str().starts_with('#')))
            {
                self.anonymous.push(var);
            }
        }
        variables.retain(|(var, _)| !self.anonymous.contains(var));
        let clauses: Vec<String> =
            variables.iter().map(|&(var, _)| self.bounds(var, types.vars[var].name.as_str())).collect();
        match (self.text(body), &clauses[..]) {
            (text, []) => text,
            (text, [only]) => format!("{text} where {only}"),
            (text, _) => format!("{text} where {{{}}}", clauses.join(", ")),
        }
    }

    fn has_alias(&mut self, ty: Type) -> bool {
        let Some(decl) = self.types.decl_of(ty) else { return false };
        let texts = self.list(self.types.params(ty));
        self.alias(decl, &texts).is_some()
    }

    /// The pattern and the name of the alias for a declaration with these parameters.
    fn alias(&self, decl: Decl, params: &[String]) -> Option<(&'static [&'static str], &'static str)> {
        let data = &self.types.decls[decl];
        let fits = |pattern: &[&str]| {
            pattern.len() == params.len()
                && pattern.iter().zip(params).all(|(wanted, param)| *wanted == "_" || wanted == param)
        };
        let found = ALIASES
            .iter()
            .find(|(name, pattern, _)| data.in_library && *name == data.name.as_str() && fits(pattern));
        found.map(|&(_, pattern, alias)| (pattern, alias))
    }
}

/// Whether a Symbol is written after a colon: a name or an operator.
fn is_plain_symbol(text: &str) -> bool {
    let is_word =
        |character: char| character.is_alphanumeric() || "_!".contains(character) || !character.is_ascii();
    let is_name =
        text.chars().all(is_word) && !text.starts_with(|first: char| first.is_numeric() || first == '!');
    !text.is_empty() && (is_name || text.chars().all(|character| "+-*/\\^%<>=!&|~".contains(character)))
}
