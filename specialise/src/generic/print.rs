//! Generic IR as text, for tests and for reading. A library name is written `$name`, and a hole `?0`.

use std::fmt::{self, Display, Formatter};

use super::{
    Body, Callee, Closure, Exit, Import, Item, ItemKind, Literal, Local, Method, Operand, Rvalue, TypeDef,
    TypeDefKind, TypeExpr, TypeVariable,
};

/// Items with commas between them.
fn list<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// Writes lines one level further in.
fn indented(f: &mut Formatter, lines: impl Display) -> fmt::Result {
    lines.to_string().lines().try_for_each(|line| writeln!(f, "  {line}"))
}

/// `::T`, or nothing.
fn annotation(ty: &Option<TypeExpr>) -> String {
    ty.as_ref().map(|ty| format!("::{ty}")).unwrap_or_default()
}

impl Display for Item {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let nested = |f: &mut Formatter, items: &[Item]| items.iter().try_for_each(|item| indented(f, item));
        match &self.kind {
            ItemKind::Run(body) => write!(f, "run\n{body}"),
            ItemKind::Function(name) => writeln!(f, "function {name}"),
            ItemKind::Method(Callee::Name(name), method) => write!(f, "method {name}{method}"),
            ItemKind::Method(Callee::Value(value), method) => write!(f, "method ({value}){method}"),
            ItemKind::Method(Callee::Instance(ty), method) => write!(f, "method (::{ty}){method}"),
            ItemKind::Type(definition) => writeln!(f, "{definition}"),
            ItemKind::Constant(name, body) => write!(f, "const {name}\n{body}"),
            ItemKind::Global(name, ty) => writeln!(f, "global {name}{}", annotation(ty)),
            ItemKind::Module(name, items) => {
                writeln!(f, "module {name}")?;
                nested(f, items)
            }
            ItemKind::Import(import) => writeln!(f, "{import}"),
            ItemKind::Export(names) => writeln!(f, "export {}", list(names)),
            ItemKind::If(condition, yes, no) => {
                writeln!(f, "if\n{condition}then")?;
                nested(f, yes)?;
                writeln!(f, "else")?;
                nested(f, no)
            }
            ItemKind::Sketch(sketch) => writeln!(f, "sketch {sketch:?}"),
            ItemKind::Unsupported(what) => writeln!(f, "unsupported {what:?}"),
        }
    }
}

impl Display for Import {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let word = if self.is_using { "using" } else { "import" };
        let path: Vec<_> = self.path.iter().map(|name| name.as_str()).collect();
        write!(f, "{word} {}{}", ".".repeat(self.dots as usize), path.join("."))?;
        if let Some(alias) = self.alias {
            write!(f, " as {alias}")?;
        }
        if !self.names.is_empty() {
            write!(f, ": {}", list(self.names.iter().map(|(name, alias)| format!("{name} as {alias}"))))?;
        }
        Ok(())
    }
}

impl Display for TypeDef {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "type {}{{{}}}", self.name, list(&self.variables))?;
        if let Some(supertype) = &self.supertype {
            write!(f, " <: {supertype}")?;
        }
        match &self.kind {
            TypeDefKind::Abstract => write!(f, " abstract"),
            TypeDefKind::Primitive(bits) => write!(f, " of {bits} bits"),
            TypeDefKind::Struct { mutable, fields, initialised } => {
                let fields = fields.iter().map(|field| {
                    format!(
                        "{}{}{}",
                        if field.is_const { "const " } else { "" },
                        field.name,
                        annotation(&field.ty)
                    )
                });
                write!(
                    f,
                    " {}({}), {initialised} initialised",
                    if *mutable { "mutable " } else { "" },
                    list(fields)
                )
            }
        }
    }
}

impl Method {
    /// Its positional parameters and its type variables, as text.
    pub fn signature_text(&self) -> String {
        let rest = self.rest.iter().map(|rest| {
            let count = rest.count.as_ref().map(TypeExpr::to_string).unwrap_or_default();
            format!("_{}...{count}", annotation(&rest.element))
        });
        let params = list(self.params.iter().map(|ty| format!("_{}", annotation(ty))).chain(rest));
        match self.variables[..] {
            [] => format!("({params})"),
            _ => format!("({params}) where {{{}}}", list(&self.variables)),
        }
    }
}

/// What follows the method's name.
impl Display for Method {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let keywords = if self.takes_keywords { ", with keywords" } else { "" };
        write!(f, "{}{keywords}\n{}", self.signature_text(), **self.body)
    }
}

impl Display for TypeVariable {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        if let Some(lower) = &self.lower {
            write!(f, "{lower} <: ")?;
        }
        write!(f, "{}", self.name)?;
        self.upper.iter().try_for_each(|upper| write!(f, " <: {upper}"))
    }
}

impl Display for TypeExpr {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            TypeExpr::Name(name) => write!(f, "{name}"),
            TypeExpr::Library(name) => write!(f, "${name}"),
            TypeExpr::Member(module, name) => write!(f, "{module}.{name}"),
            TypeExpr::Literal(literal) => write!(f, "{literal}"),
            TypeExpr::Tuple(elements) => write!(f, "({})", list(elements)),
            TypeExpr::Apply(ty, arguments) => write!(f, "{ty}{{{}}}", list(arguments)),
            TypeExpr::Where(variable, body) => write!(f, "({body} where {variable})"),
            TypeExpr::TypeOf(value) => write!(f, "typeof({value})"),
            TypeExpr::Hole(index) => write!(f, "?{index}"),
            TypeExpr::Computed(body) => {
                write!(f, "[{}]", body.to_string().lines().map(str::trim).collect::<Vec<_>>().join("; "))
            }
        }
    }
}

impl Display for Literal {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Literal::Nothing => write!(f, "nothing"),
            Literal::Bool(value) => write!(f, "{value}"),
            Literal::Int(value) => write!(f, "{value}"),
            Literal::Unsigned { bits, value } => write!(f, "0x{value:00$x}", usize::from(*bits) / 4),
            Literal::Float(value) => write!(f, "{value:?}"),
            Literal::Float32(value) => write!(f, "{value:?}f0"),
            Literal::Char(bits) => {
                let length = 4 - (bits.trailing_zeros() as usize / 8).min(3);
                write!(f, "'{}'", bits.to_be_bytes()[..length].escape_ascii())
            }
            Literal::String(bytes) => write!(f, "{:?}", String::from_utf8_lossy(bytes)),
            Literal::Symbol(name) => write!(f, ":{name}"),
            Literal::Module => write!(f, "@__MODULE__"),
        }
    }
}

impl Display for Body {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        for (label, block) in &self.blocks {
            match block.handler {
                Some(handler) => writeln!(f, " {label}, on exception {handler}:")?,
                None if self.blocks.len() > 1 => writeln!(f, " {label}:")?,
                None => {}
            }
            for statement in &block.statements {
                let target = statement.target.map(|target| format!("{} = ", self.local_text(target)));
                indented(f, target.unwrap_or_default() + &self.value_text(&statement.value))?;
            }
            match &block.exit {
                Exit::Jump(target) => writeln!(f, "  jump {target}")?,
                Exit::Branch(test, yes, no) => {
                    writeln!(f, "  branch {}, {yes}, {no}", self.operand_text(test))?
                }
                Exit::Return(value) => writeln!(f, "  return {}", self.operand_text(value))?,
                Exit::Unreachable => writeln!(f, "  unreachable")?,
            }
        }
        Ok(())
    }
}

impl Body {
    fn local_text(&self, local: Local) -> String {
        format!("{}{local}", self.locals[local].map_or("", |name| name.as_str()))
    }

    fn operand_text(&self, operand: &Operand) -> String {
        match operand {
            Operand::Local(local) => self.local_text(*local),
            Operand::Literal(literal) => literal.to_string(),
            Operand::Library(name) => format!("${name}"),
        }
    }

    fn value_text(&self, value: &Rvalue) -> String {
        let text = |operand| self.operand_text(operand);
        match value {
            Rvalue::Copy(operand) => text(operand),
            Rvalue::Call(operands) => {
                format!("{}({})", text(&operands[0]), list(operands[1..].iter().map(text)))
            }
            Rvalue::Data { data, is_copied } => {
                format!("{} of {} constants", if *is_copied { "copy" } else { "array" }, data.length())
            }
            Rvalue::Global(name) => format!("global {name}"),
            Rvalue::SetGlobal(name, value) => format!("set_global {name}, {}", text(value)),
            Rvalue::IsGlobalDefined(name) => format!("is_global_defined {name}"),
            Rvalue::CheckDefined(local) => format!("check_defined {}", self.local_text(*local)),
            Rvalue::IsDefined(local) => format!("is_defined {}", self.local_text(*local)),
            Rvalue::Undefine(local) => format!("undefine {}", self.local_text(*local)),
            Rvalue::Static(index) => format!("static {index}"),
            Rvalue::IsStaticDefined(index) => format!("is_static_defined {index}"),
            Rvalue::Type(ty, holes) if holes.is_empty() => format!("type {ty}"),
            Rvalue::Type(ty, holes) => format!("type {ty} with {}", list(holes.iter().map(text))),
            Rvalue::Closure(closure, captures) => {
                format!("closure [{}]\n{closure}", list(captures.iter().map(text)))
            }
            Rvalue::Captured(index) => format!("captured {index}"),
            Rvalue::NewCell(first) => format!("new_cell({})", list(first.iter().map(text))),
            Rvalue::GetCell(cell, _) => format!("get_cell {}", text(cell)),
            Rvalue::SetCell(cell, value) => format!("set_cell {}, {}", text(cell), text(value)),
            Rvalue::IsCellDefined(cell) => format!("is_cell_defined {}", text(cell)),
            Rvalue::Unsupported(what) => format!("unsupported {what:?}"),
        }
    }
}

impl Display for Closure {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.methods.iter().try_for_each(|method| indented(f, format_args!("method {}{method}", method.name)))
    }
}
