//! The IR as text, for people to read. Values and blocks are numbered afresh in reading order, and
//! constants are written where they are used, so that two dumps differ only where the code does.

use std::fmt::Write;

use cranelift_entity::SecondaryMap;

use crate::{
    Block, Constant, Data, DataId, Edge, FailureId, Field, FuncId, Function, Lane, Op, Program, Site, Tag,
    Terminator, Ty, TypeTest, Value, reverse_postorder,
};

/// How many elements or characters of constant data are shown.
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
    let mut text = String::new();
    for def in program.structs.values() {
        let fields =
            list(def.fields.iter().map(|field| format!("{}: {}", field.name, ty(program, field.ty))));
        let mutable = if def.mutable { "mutable " } else { "" };
        let _ = writeln!(text, "{mutable}struct {}({fields})\n", def.qualified_name);
    }
    let mut ids: Vec<FuncId> = program.functions.keys().collect();
    ids.sort_by_key(|&id| program.functions[id].is_primitive());
    let functions: Vec<String> = ids.into_iter().map(|id| function(program, id)).collect();
    text + &functions.join("\n")
}

pub fn function(program: &Program, id: FuncId) -> String {
    lines(program, id).into_iter().map(|line| line.text + "\n").collect()
}

/// A function's text, with where each line comes from.
pub fn lines(program: &Program, id: FuncId) -> Vec<Line> {
    let func = &program.functions[id];
    let order = reverse_postorder(func);
    let mut printer = Printer { program, func, blocks: SecondaryMap::new(), values: SecondaryMap::new() };
    let mut count = 0..;
    for (number, &block) in order.iter().enumerate() {
        printer.blocks[block] = number;
        for &value in func[block].params.iter().chain(&func[block].insts) {
            if func[value].ty != Ty::Void && func.constant(value).is_none() {
                printer.values[value] = count.next();
            }
        }
    }
    let kind = if func.is_primitive() { "primitive" } else { "function" };
    let header = format!(
        "{kind} {}({}) -> {}",
        label(program, id),
        printer.params(func.entry),
        results(program, func)
    );
    let mut lines = vec![Line { text: header, block: None, inst: None, site: None }];
    for block in order {
        let mut add = |text, inst, site| lines.push(Line { text, block: Some(block), inst, site });
        add(printer.heading(block), None, None);
        for &inst in func[block].insts.iter().filter(|&&inst| func.constant(inst).is_none()) {
            add(format!("    {}", printer.inst(inst)), Some(inst), func[inst].site);
        }
        add(format!("    {}", printer.terminator(&func[block].terminator)), None, func[block].site);
    }
    lines
}

/// A function's name, with its number to tell its versions apart.
pub fn label(program: &Program, id: FuncId) -> String {
    format!("{}#{}", program.functions[id].name, id.as_u32())
}

/// The types that a function returns.
pub fn results(program: &Program, func: &Function) -> String {
    let types = list(func.results.iter().map(|&result| ty(program, result)));
    if func.results.len() == 1 { types } else { format!("({types})") }
}

pub fn ty(program: &Program, ty: Ty) -> String {
    match ty {
        Ty::Void => "void".into(),
        Ty::Exact(tag) => program.tag_name(tag),
        Ty::Results => "results".into(),
        Ty::Object => "object".into(),
        Ty::Nullable => "nullable".into(),
        Ty::Tagged => "tagged".into(),
        Ty::Vector(Lane::Int, lanes) => format!("Int64x{lanes}"),
        Ty::Vector(Lane::Float, lanes) => format!("Float64x{lanes}"),
    }
}

fn list(items: impl IntoIterator<Item = String>) -> String {
    items.into_iter().collect::<Vec<_>>().join(", ")
}

/// `FloatAdd` as `float_add`.
fn snake_case(name: impl std::fmt::Debug) -> String {
    let mut text = String::new();
    for letter in format!("{name:?}").chars() {
        if letter.is_uppercase() && !text.is_empty() {
            text.push('_');
        }
        text.push(letter.to_ascii_lowercase());
    }
    text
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

struct Printer<'a> {
    program: &'a Program,
    func: &'a Function,
    blocks: SecondaryMap<Block, usize>,
    values: SecondaryMap<Value, Option<u32>>,
}

impl Printer<'_> {
    fn value(&self, value: Value) -> String {
        match (self.func[value].op, self.values[value]) {
            (Op::Const(known), _) => constant(known),
            (Op::TypeTag(tag), _) => format!("tag({})", self.program.tag_name(tag)),
            (_, Some(number)) => format!("v{number}"),
            (_, None) => format!("<undefined {value}>"),
        }
    }

    fn values(&self, values: &[Value]) -> String {
        list(values.iter().map(|&value| self.value(value)))
    }

    fn typed(&self, value: Value) -> String {
        format!("{}: {}", self.value(value), ty(self.program, self.func[value].ty))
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
            TypeTest::Exact(tag) => self.program.tag_name(tag),
            TypeTest::Array => "Array".into(),
        }
    }

    fn field(&self, object: Value, field: Field) -> String {
        format!(
            "{}.{}",
            self.value(object),
            self.program.structs[field.owner].fields[field.index as usize].name
        )
    }

    fn data(&self, id: DataId) -> String {
        let quoted =
            |text: &mut dyn Iterator<Item = char>| format!("{:?}", String::from_iter(text.take(DATA_SHOWN)));
        let (shown, length) = match &self.program.data[id] {
            Data::Text(text) => (quoted(&mut text.chars()), text.chars().count()),
            Data::Bytes(bytes) => {
                (format!("b\"{}\"", bytes[..bytes.len().min(DATA_SHOWN)].escape_ascii()), bytes.len())
            }
            Data::Array(Tag::STRING, chars) => {
                (quoted(&mut chars.iter().copied().map(character)), chars.len())
            }
            Data::Array(array, elements) => {
                let tag = array.innermost();
                let shown = elements.iter().take(DATA_SHOWN).map(|&bits| constant(Constant { tag, bits }));
                (format!("[{}]", list(shown)), elements.len())
            }
        };
        shown + if length > DATA_SHOWN { "..." } else { "" }
    }

    fn failure(&self, id: FailureId, operands: &[Value]) -> String {
        let failure = &self.program.failures[id];
        let name = failure.handler.map_or(failure.name.into(), |handler| label(self.program, handler));
        format!("{name}({})", self.values(operands))
    }

    fn inst(&self, inst: Value) -> String {
        let (program, args) = (self.program, &self.func[inst].args[..]);
        let (all, arg) = (self.values(args), |index: usize| self.value(args[index]));
        let noted = |barrier| if barrier { " with barrier" } else { "" };
        let text = match self.func[inst].op {
            Op::Unary(op) => format!("{} {all}", snake_case(op)),
            Op::Binary(op) => format!("{} {all}", snake_case(op)),
            Op::Compare(cond) => format!("{} {all}", snake_case(cond)),
            Op::FloatCompare(cond) => format!("float_{} {all}", snake_case(cond)),
            Op::ExtractLane(lane) => format!("lane {lane} of {all}"),
            Op::Is(test) => format!("is {all}, {}", self.test(test)),
            Op::Narrow { test, holds } => {
                format!("narrow {all}, {}{}", if holds { "" } else { "not " }, self.test(test))
            }
            Op::New(id) => format!("new {}({all})", program.structs[id].qualified_name),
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
            Op::LoadGlobal { global, .. } => format!("load global {}", program.globals[global].name),
            Op::StoreGlobal(global) => format!("store global {} = {all}", program.globals[global].name),
            Op::Check(id) => format!("check {} else {}", arg(0), self.failure(id, &args[1..])),
            Op::CheckIndex(id) => {
                format!("check_index {} else {}", self.values(&args[..2]), self.failure(id, &args[2..]))
            }
            Op::WrapIndex(_) => format!("wrap_index {all}"),
            Op::Fail(id) => format!("fail {}", self.failure(id, args)),
            Op::Call(callee) => format!("call {}({all})", label(program, callee)),
            Op::Opaque => format!("opaque {all}"),
            Op::TryCall(callee) => format!("try_call {}({all})", label(program, callee)),
            Op::Result(index) => format!("result {index} of {all}"),
            Op::Pack(tag) => format!("pack {all}, {}", program.tag_name(tag)),
            Op::Runtime(function) => format!("runtime {}({all})", function.name()),
            Op::GetVar(variable) => format!("get {variable}"),
            Op::SetVar(variable) => format!("set {variable} = {all}"),
            plain => format!("{} {all}", snake_case(plain)),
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
