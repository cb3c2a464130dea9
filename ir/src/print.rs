//! The IR as text, for people to read. Values and blocks are numbered afresh in reading order, and
//! constants are written where they are used, so that two dumps differ only where the code does.
//!
//! A dump is *brief*. Given labels, the same printer is *exact*, for [`crate::text::write`].

use cranelift_entity::SecondaryMap;

use crate::text::labels::{Labels, quote};
use crate::text::mnemonic;
use crate::{
    Block, Constant, Data, DataId, Edge, FailureId, Field, FuncId, Function, GlobalId, Lane, Op, Program,
    Site, StructId, Tag, Terminator, Ty, TypeTest, Value, reverse_postorder,
};

/// How many elements or characters of constant data a dump shows.
const DATA_SHOWN: usize = 24;

/// One line of a function's text.
pub struct Line {
    pub text: String,
    pub block: Option<Block>,
    /// The instruction, unless the line is a heading or a terminator.
    pub inst: Option<Value>,
    pub site: Option<Site>,
}

/// The whole program: struct layouts, source functions, then primitives.
pub fn program(program: &Program) -> String {
    let text: String = program.structs.keys().map(|id| structure(program, id) + "\n\n").collect();
    let mut ids: Vec<FuncId> = program.functions.keys().collect();
    ids.sort_by_key(|&id| program.functions[id].is_primitive());
    let functions: Vec<String> = ids.into_iter().map(|id| function(program, id)).collect();
    text + &functions.join("\n")
}

pub fn structure(program: &Program, id: StructId) -> String {
    Printer::new(program, Program::ENTRY, None).structure(id)
}

pub fn function(program: &Program, id: FuncId) -> String {
    lines(program, id).into_iter().map(|line| line.text + "\n").collect()
}

/// A function's text, with where each line comes from.
pub fn lines(program: &Program, id: FuncId) -> Vec<Line> {
    Printer::new(program, id, None).lines()
}

/// A function's name, with its number to tell its versions apart.
pub fn label(program: &Program, id: FuncId) -> String {
    format!("{}#{}", program.functions[id].name, id.as_u32())
}

/// The types that a function returns.
pub fn results(program: &Program, func: &Function) -> String {
    in_brackets_unless_one(func.results.iter().map(|&result| ty(program, result)).collect())
}

fn in_brackets_unless_one(types: Vec<String>) -> String {
    if types.len() == 1 { list(types) } else { format!("({})", list(types)) }
}

pub fn ty(program: &Program, ty: Ty) -> String {
    match ty {
        Ty::Void => "void".into(),
        Ty::Exact(tag) => program.tag_name(tag),
        Ty::Results => "results".into(),
        Ty::Object => "object".into(),
        Ty::Nullable => "nullable".into(),
        Ty::Tagged => "tagged".into(),
        Ty::Vector(Lane::Int, lanes, bits) => format!("Int{bits}x{lanes}"),
        Ty::Vector(Lane::Float, lanes, bits) => format!("Float{bits}x{lanes}"),
    }
}

fn list(items: impl IntoIterator<Item = String>) -> String {
    items.into_iter().collect::<Vec<_>>().join(", ")
}

/// A constant, much as a program would write it.
pub fn constant(Constant { tag, bits }: Constant) -> String {
    match tag {
        Tag::NOTHING => "nothing".into(),
        Tag::BOOL => (bits != 0).to_string(),
        Tag::INT => (bits as i64).to_string(),
        Tag::FLOAT => format!("{:?}", f64::from_bits(bits)),
        Tag::CHAR => format!("{:?}", character(bits)),
        Tag::UNSET => "unset".into(),
        _ if tag.is_object() => "null".into(),
        _ => format!("Tag{}({bits})", tag.0),
    }
}

fn character(bits: u64) -> char {
    char::from_u32(bits as u32).unwrap_or(char::REPLACEMENT_CHARACTER)
}

/// Whether [`constant`] writes all of it.
fn has_literal(Constant { tag, bits }: Constant) -> bool {
    match tag {
        Tag::NOTHING | Tag::UNSET => bits == 0,
        Tag::BOOL | Tag::INT => true,
        Tag::FLOAT => !f64::from_bits(bits).is_nan() || bits == f64::NAN.to_bits(),
        Tag::CHAR => u64::from(character(bits)) == bits,
        _ => false,
    }
}

pub(crate) struct Printer<'a> {
    program: &'a Program,
    id: FuncId,
    func: &'a Function,
    /// Present if the text is to be exact.
    labels: Option<&'a Labels>,
    blocks: SecondaryMap<Block, usize>,
    values: SecondaryMap<Value, Option<u32>>,
}

impl<'a> Printer<'a> {
    pub fn new(program: &'a Program, id: FuncId, labels: Option<&'a Labels>) -> Self {
        let func = &program.functions[id];
        Printer { program, id, func, labels, blocks: SecondaryMap::new(), values: SecondaryMap::new() }
    }

    pub fn lines(mut self) -> Vec<Line> {
        let func = self.func;
        let order = reverse_postorder(func);
        let mut count = 0..;
        for (number, &block) in order.iter().enumerate() {
            self.blocks[block] = number;
            for &value in func[block].params.iter().chain(&func[block].insts) {
                if func[value].ty != Ty::Void && func.constant(value).is_none() {
                    self.values[value] = count.next();
                }
            }
        }
        let mut lines = vec![Line { text: self.header(), block: None, inst: None, site: None }];
        for block in order {
            let mut add = |text, inst, site| lines.push(Line { text, block: Some(block), inst, site });
            add(self.heading(block), None, None);
            for &inst in func[block].insts.iter().filter(|&&inst| func.constant(inst).is_none()) {
                add(format!("    {}", self.inst(inst)), Some(inst), func[inst].site);
            }
            add(format!("    {}", self.terminator(&func[block].terminator)), None, func[block].site);
        }
        lines
    }

    pub fn structure(&self, id: StructId) -> String {
        let def = &self.program.structs[id];
        let field = |index| {
            let field = Field { owner: id, index };
            format!("{}: {}", self.field_name(field), self.ty(self.program.field_ty(field)))
        };
        let fields = list((0..def.fields.len() as u32).map(field));
        let mutable = if def.mutable { "mutable " } else { "" };
        let alias = self.detail(def.name != def.qualified_name, || format!(" as {:?}", def.name));
        format!("{mutable}struct {}({fields}){alias}", self.tag(id.tag()))
    }

    /// Text that only an exact printer adds, and only if it `applies`.
    fn detail(&self, applies: bool, text: impl FnOnce() -> String) -> String {
        if applies && self.labels.is_some() { text() } else { String::new() }
    }

    fn header(&self) -> String {
        let func = self.func;
        let kind = if func.is_primitive() { "primitive" } else { "function" };
        let results = in_brackets_unless_one(func.results.iter().map(|&result| self.ty(result)).collect());
        let text = format!("{kind} {}({}) -> {results}", self.function(self.id), self.params(func.entry));
        text + &self.detail(func.no_inline, || " no_inline".into())
    }

    fn function(&self, id: FuncId) -> String {
        match self.labels {
            Some(_) => format!("{}#{}", quote(&self.program.functions[id].name), id.as_u32()),
            None => label(self.program, id),
        }
    }

    fn tag(&self, tag: Tag) -> String {
        self.labels.map_or_else(|| self.program.tag_name(tag), |labels| labels.tag(self.program, tag))
    }

    fn ty(&self, shown: Ty) -> String {
        shown.tag().map_or_else(|| ty(self.program, shown), |tag| self.tag(tag))
    }

    fn global(&self, id: GlobalId) -> &str {
        self.labels.map_or(&self.program.globals[id].name, |labels| &labels.globals[id])
    }

    fn field_name(&self, Field { owner, index }: Field) -> &str {
        let name = &self.program.structs[owner].fields[index as usize].name;
        self.labels.map_or(name, |labels| &labels.fields[owner][index as usize])
    }

    fn constant(&self, known: Constant) -> String {
        if self.labels.is_none() || has_literal(known) {
            constant(known)
        } else {
            format!("{}({:#x})", self.tag(known.tag), known.bits)
        }
    }

    fn value(&self, value: Value) -> String {
        let ty = self.func[value].ty;
        match (self.func[value].op, self.values[value]) {
            (Op::Const(known), _) => {
                self.constant(known)
                    + &self.detail(ty != Ty::Exact(known.tag), || format!(" as {}", self.ty(ty)))
            }
            (Op::TypeTag(tag), _) => format!("tag({})", self.tag(tag)),
            (_, Some(number)) => format!("v{number}"),
            (_, None) => format!("<undefined {value}>"),
        }
    }

    fn values(&self, values: &[Value]) -> String {
        list(values.iter().map(|&value| self.value(value)))
    }

    fn typed(&self, value: Value) -> String {
        format!("{}: {}", self.value(value), self.ty(self.func[value].ty))
    }

    fn params(&self, block: Block) -> String {
        list(self.func[block].params.iter().map(|&param| self.typed(param)))
    }

    fn heading(&self, block: Block) -> String {
        let (number, cold) = (self.blocks[block], if self.func[block].cold { " cold" } else { "" });
        if block == self.func.entry || self.func[block].params.is_empty() {
            format!("  b{number}:{cold}")
        } else {
            format!("  b{number}({}):{cold}", self.params(block))
        }
    }

    fn test(&self, test: TypeTest) -> String {
        match test {
            TypeTest::Exact(tag) => self.tag(tag),
            TypeTest::Array => "Array".into(),
        }
    }

    fn field(&self, object: Value, field: Field) -> String {
        format!("{}.{}", self.value(object), self.field_name(field))
    }

    fn data(&self, id: DataId) -> String {
        let limit = if self.labels.is_some() { usize::MAX } else { DATA_SHOWN };
        let quoted =
            |text: &mut dyn Iterator<Item = char>| format!("{:?}", String::from_iter(text.take(limit)));
        let is_text = |&bits: &u64| has_literal(Constant { tag: Tag::CHAR, bits });
        let (shown, length) = match &self.program.data[id] {
            Data::Text(text) => (quoted(&mut text.chars()), text.chars().count()),
            Data::Bytes(bytes) => {
                (format!("b\"{}\"", bytes[..bytes.len().min(limit)].escape_ascii()), bytes.len())
            }
            Data::Array(Tag::STRING, chars) if chars.iter().all(is_text) => {
                (quoted(&mut chars.iter().copied().map(character)), chars.len())
            }
            Data::Array(array, elements) => {
                let tag = array.innermost();
                let shown =
                    list(elements.iter().take(limit).map(|&bits| self.constant(Constant { tag, bits })));
                let stated = self.detail(elements.is_empty(), || self.tag(*array));
                (format!("{stated}[{shown}]"), elements.len())
            }
        };
        shown + if length > limit { "..." } else { "" }
    }

    fn failure_name(&self, id: FailureId) -> String {
        let failure = &self.program.failures[id];
        match (failure.handler, self.labels) {
            (Some(handler), _) => format!("call {}", self.function(handler)),
            (None, Some(labels)) => labels.failures[id].clone(),
            (None, None) => failure.name.into(),
        }
    }

    fn failure(&self, id: FailureId, operands: &[Value]) -> String {
        format!("{}({})", self.failure_name(id), self.values(operands))
    }

    fn inst(&self, inst: Value) -> String {
        let args = &self.func[inst].args[..];
        let (all, arg) = (self.values(args), |index: usize| self.value(args[index]));
        let noted = |barrier| if barrier { " with barrier" } else { "" };
        let text = match self.func[inst].op {
            Op::ExtractLane(lane) => format!("lane {lane} of {all}"),
            Op::Is(test) => format!("is {all}, {}", self.test(test)),
            Op::Narrow { test, holds } => {
                format!("narrow {all}, {}{}", if holds { "" } else { "not " }, self.test(test))
            }
            Op::New(id) => format!("new {}({all})", self.tag(id.tag())),
            Op::LoadField(field) => format!("load {}", self.field(args[0], field)),
            Op::StoreField { field, barrier } => {
                format!("store {} = {}{}", self.field(args[0], field), arg(1), noted(barrier))
            }
            Op::CopyArray(id) => format!("copy_array {}", self.data(id)),
            Op::ConstArray(id) => format!("const_array {}", self.data(id)),
            Op::TextAddress(id) => format!("text {}", self.data(id)),
            Op::LoadElement => format!("load {}[{}]", arg(0), arg(1)),
            Op::StoreElement { barrier } => {
                format!("store {}[{}] = {}{}", arg(0), arg(1), arg(2), noted(barrier))
            }
            Op::LoadGlobal { global, maybe_unset } => format!(
                "load global {}{}",
                self.global(global),
                self.detail(maybe_unset, || " or unset".into())
            ),
            Op::StoreGlobal(global) => format!("store global {} = {all}", self.global(global)),
            Op::Check(id) => format!("check {} else {}", arg(0), self.failure(id, &args[1..])),
            Op::CheckIndex(id) => {
                format!("check_index {} else {}", self.values(&args[..2]), self.failure(id, &args[2..]))
            }
            Op::WrapIndex(id) => format!(
                "wrap_index {all}{}",
                self.detail(true, || format!(" else {}", self.failure_name(id)))
            ),
            Op::Fail(id) => format!("fail {}", self.failure(id, args)),
            Op::Call(callee) => format!("call {}({all})", self.function(callee)),
            Op::Opaque => format!("opaque {all}"),
            Op::TryCall(callee) => format!("try_call {}({all})", self.function(callee)),
            Op::Result(index) => format!("result {index} of {all}"),
            Op::Pack(tag) => format!("pack {all}, {}", self.tag(tag)),
            Op::Runtime(function) => format!("runtime {}({all})", function.name()),
            Op::GetVar(variable) => format!("get {variable}"),
            Op::SetVar(variable) => format!("set {variable} = {all}"),
            plain => format!("{} {all}", mnemonic(plain)).trim_end().into(),
        };
        if self.func[inst].ty == Ty::Void { text } else { format!("{} = {text}", self.typed(inst)) }
    }

    fn edge(&self, edge: &Edge) -> String {
        let target = self.blocks[edge.target];
        if edge.args.is_empty() {
            format!("b{target}")
        } else {
            format!("b{target}({})", self.values(&edge.args))
        }
    }

    fn terminator(&self, terminator: &Terminator) -> String {
        match terminator {
            Terminator::Jump(edge) => format!("jump {}", self.edge(edge)),
            Terminator::Branch(condition, [then, otherwise]) => {
                format!(
                    "if {} then {} else {}",
                    self.value(*condition),
                    self.edge(then),
                    self.edge(otherwise)
                )
            }
            Terminator::Switch { value, keys, edges } => {
                let keys = keys.iter().map(i64::to_string).chain(["else".into()]);
                let cases = list(keys.zip(edges).map(|(key, edge)| format!("{key}: {}", self.edge(edge))));
                format!("switch {} [{cases}]", self.value(*value))
            }
            Terminator::Return(values) => format!("return {}", self.values(values)).trim_end().into(),
            Terminator::Unreachable => "unreachable".into(),
        }
    }
}
