//! Types as Julia prints them.

use super::aliases::{Alias, Spelling};
use super::{Decl, DeclKind, Tail, Type, TypeData, TypeList, Types, Var, VarData};

/// What printing needs to know of the program's names.
pub trait Naming {
    /// Its prefix, unless the program's top level sees it under its bare name.
    fn qualifier(&self, decl: Decl) -> String;
    /// The path of its module, with a dot after it.
    fn prefix(&self, decl: Decl) -> String;
    /// Its name after any such prefix, unless its module keeps it private.
    fn alias_name(&self, alias: &Alias) -> Option<String>;
}

/// A tuple of more equal elements than this is an `NTuple`.
const LONGEST_REPETITION: usize = 3;

struct Printer<'a> {
    types: &'a Types,
    naming: &'a dyn Naming,
    uses_aliases: bool,
}

impl Types {
    pub fn show(&self, ty: Type, naming: &dyn Naming) -> String {
        Printer { types: self, naming, uses_aliases: true }.text(ty)
    }

    /// Whether a type prints the same in every spelling of each of its parts.
    pub fn is_spelt_one_way(&self, ty: Type, naming: &dyn Naming) -> bool {
        let printer = Printer { types: self, naming, uses_aliases: true };
        let spellings = self.where_spellings(ty);
        let texts: Vec<String> = match (&spellings[..], self.member_orders(ty)) {
            ([_], [] | [_]) => Vec::new(),
            ([_], orders) => orders.iter().map(|order| printer.union(order)).collect(),
            (spellings, _) => spellings.iter().map(|&written| printer.quantified(written)).collect(),
        };
        texts.iter().all(|text| *text == texts[0])
            && self.parts(self.data(spellings[0])).into_iter().all(|part| self.is_spelt_one_way(part, naming))
    }

    /// `T<:Real`.
    pub fn show_variable(&self, var: Var, naming: &dyn Naming) -> String {
        Printer { types: self, naming, uses_aliases: true }.clause(var)
    }

    /// What stands after "alias for", if the type is written with nothing but aliases outermost.
    pub fn show_behind_alias(&self, ty: Type, naming: &dyn Naming) -> Option<String> {
        let members: TypeList = self.members(self.body(ty)).iter().map(|&member| self.body(member)).collect();
        let aliases = self.aliases_among(&members, naming);
        let is_covered = |member: &Type| aliases.iter().any(|alias| alias.covered.contains(member));
        let is_alias = !self.is_wrapper(ty) && !members.is_empty() && members.iter().all(is_covered);
        is_alias.then(|| Printer { types: self, naming, uses_aliases: false }.text(ty))
    }
}

impl Printer<'_> {
    fn list(&self, types: &[Type]) -> Vec<String> {
        types.iter().map(|&ty| self.text(ty)).collect()
    }

    fn text(&self, ty: Type) -> String {
        match self.types.data(ty) {
            _ if ty == Type::TUPLE => "Tuple".into(),
            _ if ty == Type::VARARG => "Vararg".into(),
            TypeData::Named(..) | TypeData::Union(_) | TypeData::Where(..) => {
                self.quantified(self.types.where_spellings(ty)[0])
            }
            TypeData::Tuple(elements, tail) => self.tuple(elements, *tail),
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

    fn value(&self, ty: Type, bits: u64) -> String {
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

    /// A type with any `where`s around it, in one of its spellings.
    fn quantified(&self, whole: Type) -> String {
        let mut variables = self.types.variables(whole);
        let body = self.types.body(whole);
        let is_bare = self.types.is_wrapper(whole);
        let alias = (self.uses_aliases && !is_bare).then(|| self.types.alias_for(body, self.naming));
        let text = match (alias.flatten(), self.types.data(body)) {
            (Some(alias), _) => self.spelt(alias, &mut variables),
            (None, TypeData::Named(decl, params)) => self.named(*decl, params, &mut variables),
            (None, TypeData::Union(_)) => self.union(&self.types.members_as_written(body)),
            (None, _) => self.text(body),
        };
        let clauses: Vec<String> = variables.iter().map(|&var| self.clause(var)).collect();
        match &clauses[..] {
            [] => text,
            [only] => format!("{text} where {only}"),
            _ => format!("{text} where {{{}}}", clauses.join(", ")),
        }
    }

    fn named(&self, decl: Decl, params: &[Type], variables: &mut Vec<Var>) -> String {
        let data = &self.types.decls[decl];
        let name = self.naming.qualifier(decl) + data.name.as_str();
        match data.kind {
            DeclKind::Function if data.in_library && data.name.as_str() == ":" => "Colon".into(),
            DeclKind::Function => format!("typeof({name})"),
            DeclKind::NamedTuple if let Some(text) = self.named_tuple(params[0], params[1]) => text,
            _ => {
                let params = params.iter().copied().zip(data.variables.iter().copied()).collect();
                self.spelt(Spelling { name, params, covered: TypeList::new() }, variables)
            }
        }
    }

    /// Takes from the end of `variables` those that need no clause, since each is just one of the parameters.
    fn spelt(&self, Spelling { name, params, .. }: Spelling, variables: &mut Vec<Var>) -> String {
        let mut bounded = variables.clone();
        let mut texts = Vec::new();
        for &(param, declared) in params.iter().rev() {
            let is_alone = |var: Var| {
                // The bounds of a variable that has been left out are not shown.
                let bounds = bounded.iter().map(|&other| self.types.vars[other]);
                let bounds = bounds.flat_map(|data| [data.lower, data.upper]);
                let users = params.iter().map(|param| param.0).chain(bounds);
                self.types.data(param) == &TypeData::Var(var)
                    && users.filter(|&user| self.types.mentions(user, var)).count() == 1
            };
            let Some(var) = variables.last().copied().filter(|&var| is_alone(var)) else {
                texts.push(self.text(param));
                continue;
            };
            let VarData { name, lower, upper } = self.types.vars[var];
            match (name.as_str().starts_with('#'), lower, upper) {
                _ if texts.is_empty() && self.has_same_bounds(var, declared) => {
                    bounded.retain(|&other| other != var)
                }
                (true, Type::BOTTOM, _) => texts.push(format!("<:{}", self.text(upper))),
                (true, _, Type::ANY) => texts.push(format!(">:{}", self.text(lower))),
                _ => {
                    texts.push(self.text(param));
                    continue;
                }
            }
            variables.pop();
        }
        texts.reverse();
        if texts.is_empty() { name } else { format!("{name}{{{}}}", texts.join(", ")) }
    }

    fn has_same_bounds(&self, var: Var, declared: Var) -> bool {
        let (own, declared) = (self.types.vars[var], self.types.vars[declared]);
        let depends_on_others = |data: VarData| !self.types.is_closed(data.upper);
        (own.lower, own.upper) == (declared.lower, declared.upper)
            || (depends_on_others(own) && depends_on_others(declared))
    }

    fn named_tuple(&self, names: Type, values: Type) -> Option<String> {
        let (TypeData::Values(names), TypeData::Tuple(values, None)) =
            (self.types.data(names), self.types.data(values))
        else {
            return None;
        };
        let field = |(&name, &ty): (&Type, &Type)| {
            let name = match self.types.data(name) {
                TypeData::Symbol(name) if is_name(name.as_str()) => name.to_string(),
                TypeData::Symbol(name) => format!("var{:?}", name.as_str()),
                _ => self.text(name),
            };
            if ty == Type::ANY { name } else { format!("{name}::{}", self.text(ty)) }
        };
        Some(format!("@NamedTuple{{{}}}", names.iter().zip(values).map(field).collect::<Vec<_>>().join(", ")))
    }

    fn tuple(&self, elements: &[Type], tail: Option<Tail>) -> String {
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

    /// The members that print as an alias come last, those of the largest alias first.
    fn union(&self, members: &[Type]) -> String {
        let mut aliases = Vec::new();
        if self.uses_aliases {
            aliases = self.types.aliases_among(members, self.naming);
        }
        aliases.sort_by_key(|alias| std::cmp::Reverse(alias.covered.len()));
        let mut others = TypeList::from_slice(members);
        let mut last = Vec::new();
        let mut previous_size = 0;
        for alias in aliases {
            let size = alias.covered.len();
            if alias.covered.iter().any(|member| others.contains(member))
                || (size > 1 && size == previous_size)
            {
                others.retain(|member| !alias.covered.contains(member));
                last.push((std::cmp::Reverse(size), self.spelt(alias, &mut Vec::new())));
                previous_size = size;
            }
        }
        self.types.sort_members(&mut others, &|decl| self.naming.prefix(decl));
        let mut first = Vec::new();
        let mut variables = Vec::new();
        for member in others {
            let has_alias = self.uses_aliases
                && !self.types.is_wrapper(member)
                && !self.types.is_contested(member, members, self.naming)
                && self.types.alias_for(self.types.body(member), self.naming).is_some();
            match self.types.data(member) {
                TypeData::Var(_) => variables.push(self.text(member)),
                _ if has_alias => last.push((std::cmp::Reverse(1), self.text(member))),
                _ => first.push(self.text(member)),
            }
        }
        last.sort();
        first.extend(last.into_iter().map(|alias| alias.1).chain(variables));
        format!("Union{{{}}}", first.join(", "))
    }

    /// What follows `where`.
    fn clause(&self, var: Var) -> String {
        let VarData { name, lower, upper } = self.types.vars[var];
        let bound = |ty: Type| match self.types.data(ty) {
            TypeData::Where(..) if !self.types.is_wrapper(ty) => format!("({})", self.text(ty)),
            _ => self.text(ty),
        };
        match (lower, upper) {
            (Type::BOTTOM, Type::ANY) => name.to_string(),
            (Type::BOTTOM, _) => format!("{name}<:{}", bound(upper)),
            (_, Type::ANY) => format!("{name}>:{}", bound(lower)),
            _ => format!("{}<:{name}<:{}", bound(lower), bound(upper)),
        }
    }
}

/// Whether a Symbol is written after a colon: a name or an operator.
fn is_plain_symbol(text: &str) -> bool {
    is_name(text) || (!text.is_empty() && text.chars().all(|character| "+-*/\\^%<>=!&|~".contains(character)))
}

fn is_name(text: &str) -> bool {
    let is_word =
        |character: char| character.is_alphanumeric() || "_!".contains(character) || !character.is_ascii();
    text.chars().all(is_word) && text.starts_with(|first: char| !first.is_numeric() && first != '!')
}
