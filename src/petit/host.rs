//! Serves the specialiser: the prelude, positions in the source, and the wording of failed calls.

use std::cell::RefCell;

use cranelift_entity::PrimaryMap;
use pjuliac_ir::{self as ir, Failure, FileId};
use pjuliac_specialise::generic::{self, Item};
use pjuliac_specialise::{Cause, Name};
use rustc_hash::FxHashMap;

use super::check::typed::{FunctionId, Program, Type};
use super::lower::{Defined, source_name};
use super::prelude;
use crate::julia::library::SPAN_START;
use crate::source::{SourceMap, Span};

/// How many methods a failure's message lists.
const LISTED_METHODS: usize = 8;

/// A checked program, which the REPL adds to between one question and the next.
pub trait Subject {
    fn program(&self) -> &Program;
    fn sources(&self) -> &SourceMap;
}

impl Subject for (&Program, &SourceMap) {
    fn program(&self) -> &Program {
        self.0
    }

    fn sources(&self) -> &SourceMap {
        self.1
    }
}

pub struct Host<'a> {
    subject: &'a RefCell<dyn Subject + 'a>,
    /// Each program gets only the files that it names, however long a session grows.
    files: RefCell<Files>,
}

#[derive(Default)]
struct Files {
    list: PrimaryMap<FileId, ir::SourceFile>,
    by_index: FxHashMap<usize, FileId>,
}

impl<'a> Host<'a> {
    pub fn new(subject: &'a RefCell<dyn Subject + 'a>) -> Host<'a> {
        Host { subject, files: RefCell::default() }
    }
}

impl pjuliac_specialise::Host for Host<'_> {
    fn definitions(&mut self, name: &str) -> Vec<Item> {
        prelude::definitions(name)
    }

    fn position(&mut self, span: generic::Span) -> Option<ir::Position> {
        if span.start >= SPAN_START {
            return None;
        }
        let span = Span::new(span.start, span.end);
        let subject = self.subject.borrow();
        let location = subject.sources().locate(span);
        let Files { list, by_index } = self.files.get_mut();
        let file = *by_index.entry(subject.sources().file_index(span)).or_insert_with(|| {
            list.push(ir::SourceFile {
                path: location.file.name.clone(),
                text: location.file.text.as_str().into(),
            })
        });
        Some(ir::Position {
            file,
            line: location.line,
            start: location.start_column,
            end: location.end_column,
        })
    }

    fn files(&self) -> PrimaryMap<FileId, ir::SourceFile> {
        self.files.take().list
    }

    fn failure(&mut self, cause: Cause) -> Option<Failure> {
        let subject = self.subject.borrow();
        let (name, template) = match cause {
            Cause::Undefined(name) => undefined(source_name(name)),
            Cause::Call { function, arity, is_ambiguous } => {
                failed_call(subject.program(), function, arity, is_ambiguous)
            }
        };
        Some(Failure { name, template, handler: None })
    }

    fn struct_names(&self, name: Name) -> (String, String) {
        let Some(Defined::Struct(id)) = Defined::named(name) else {
            unreachable!("the prelude has no struct")
        };
        let subject = self.subject.borrow();
        let definition = &subject.program().structs[id];
        (definition.name.clone(), definition.qualified_name.clone())
    }
}

fn undefined(name: &str) -> (&'static str, String) {
    ("UndefVarError", format!("`{name}` not defined"))
}

/// The name and the template of the failure, whose operands are the types of the arguments.
fn failed_call(program: &Program, callee: Name, arity: usize, is_ambiguous: bool) -> (&'static str, String) {
    let types: Vec<String> = (0..arity).map(|index| format!("::{{type {index}}}")).collect();
    let types = types.join(", ");
    match Defined::named(callee) {
        Some(Defined::Getter(field) | Defined::Setter(field)) => {
            ("FieldError", format!("type {{type 0}} has no field `{}`", program.fields[field].name))
        }
        Some(Defined::Function(id)) => {
            let name = &program.functions[id].qualified_name;
            match list_methods(program, id) {
                _ if program.functions[id].methods.is_empty() => undefined(name),
                methods if is_ambiguous => ("MethodError", format!("{name}({types}) is ambiguous{methods}")),
                methods => ("MethodError", format!("no method matching {name}({types}){methods}")),
            }
        }
        _ => ("MethodError", format!("no method matching {callee}({types})")),
    }
}

/// The lines that end a message about a call of `function`.
fn list_methods(program: &Program, function: FunctionId) -> String {
    let function = &program.functions[function];
    let listed =
        function.methods.iter().take(LISTED_METHODS).map(|&method| &program.methods[method].signature);
    let mut text = String::from("\nThe methods are:");
    for signature in listed.clone() {
        let name = |ty: &Type| if *ty == Type::Number { "Int64 or Float64" } else { ty.name(program) };
        let types: Vec<String> = signature.iter().map(|ty| format!("::{}", name(ty))).collect();
        text += &format!("\n  {}({})", function.qualified_name, types.join(", "));
    }
    if function.methods.len() > LISTED_METHODS {
        text += &format!("\n  and {} more", function.methods.len() - LISTED_METHODS);
    }
    let structs = || program.structs.keys().map(Type::Struct);
    if let Some(hint) = listed.flatten().find_map(|&ty| program.instance_hint(ty, structs())) {
        text += &format!("\nNote that {hint}");
    }
    text
}
