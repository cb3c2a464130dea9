//! The answers to `#help` and `? name`.

use std::fmt::Write;

use super::entries::COMMANDS;
use super::evaluator::Evaluator;
use crate::diagnostics::suggest::did_you_mean;
use crate::petit::check::typed::{Function, Method, MethodBody, Program, Struct, Type};
use crate::petit::check::types::BUILTIN_TYPES;
use crate::petit::check::{Definitions, Session};
use crate::petit::stdlib;
use crate::petit::syntax::token::KEYWORDS;

pub fn commands() -> String {
    let mut text = String::from(
        "Type an expression or a definition. `ans` is the last value; a final `;` hides it.\n\n",
    );
    for info in COMMANDS {
        let _ = writeln!(text, "  {:15}{}", format!("{} {}", info.word, info.operand), info.summary);
    }
    text + "\nTab completes, Ctrl-R searches the history, and Ctrl-C stops an entry.\n"
}

pub fn method_count(function: &Function) -> String {
    let count = function.methods.len();
    format!("{count} method{}", if count == 1 { "" } else { "s" })
}

pub fn describe(evaluator: &mut Evaluator, name: &str) -> Result<String, String> {
    let Definitions { global, function, structure, builtin, is_package } =
        evaluator.session.borrow().lookup(name);
    let mut text = String::new();
    if let Some(global) = global {
        text += &match evaluator.show(global) {
            Some((value, _)) => format!("{name} is a variable that holds {value}\n"),
            None => format!("{name} is a variable that has no value yet\n"),
        };
    }
    let session = &*evaluator.session.borrow();
    let program = session.program();
    if let Some(structure) = structure {
        text += &describe_struct(program, &program.structs[structure]);
    }
    if let Some(function) = function {
        text += &describe_function(program, &program.functions[function]);
    }
    if let Some(info) = builtin.map(|builtin| builtin.info()) {
        text += &format!("{}\n{}", info.usage, indented(info.doc));
    }
    if is_package {
        text += &describe_package(session, name);
    }
    if text.is_empty() { describe_other(session, name) } else { Ok(text) }
}

fn indented(doc: &str) -> String {
    doc.trim()
        .lines()
        .map(|line| format!("    {}", line.trim_start()).trim_end().to_string() + "\n")
        .collect()
}

fn describe_struct(program: &Program, structure: &Struct) -> String {
    let mutable = if structure.mutable { "mutable " } else { "" };
    let mut text = format!("{mutable}struct {}\n", structure.qualified_name);
    for field in &structure.fields {
        let annotation =
            if field.ty == Type::Any { String::new() } else { format!("::{}", field.ty.name(program)) };
        let _ = writeln!(text, "    {}{annotation}", field.name);
    }
    text + "end\n" + &structure.doc.as_deref().map(indented).unwrap_or_default()
}

fn describe_function(program: &Program, function: &Function) -> String {
    let mut text = format!("{} has {}:\n", function.qualified_name, method_count(function));
    for &method in &function.methods {
        let _ = writeln!(text, "  {}", program.describe_method(method));
        // A constructor has its struct's docstring, which is shown already.
        if let Method { body: MethodBody::Code { .. }, doc: Some(doc), .. } = &program.methods[method] {
            text += &indented(doc);
        }
    }
    text
}

fn describe_package(session: &Session, name: &str) -> String {
    let members = session.completions(&format!("{name}::"));
    format!("{name} is a package, with these members:\n{}", indented(&members.join("\n")))
}

/// Names that no program defines.
fn describe_other(session: &Session, name: &str) -> Result<String, String> {
    let file = format!("{}.jl", name.split("::").next().unwrap_or(name));
    if let Some(description) =
        stdlib::description(&file).filter(|_| !session.lookup(&file[..file.len() - 3]).is_package)
    {
        return Ok(format!(
            "{file} is in the standard library; include(\"{file}\") loads it.\n{}",
            indented(description)
        ));
    }
    let kind = match name {
        "include" => "a directive: include(\"name.jl\") runs a package, whose members are then name::member",
        "nothing" => "the only value of type Nothing",
        _ if KEYWORDS.contains(&name) => "a keyword",
        _ if BUILTIN_TYPES.iter().any(|&(known, _)| known == name) => "a built-in type",
        _ => return Err(unknown(session, name)),
    };
    Ok(format!("{name} is {kind}\n"))
}

/// The complaint about a name that stands for nothing.
pub fn unknown(session: &Session, name: &str) -> String {
    let siblings = session.completions(name.rfind("::").map_or("", |at| &name[..at + 2]));
    let hint = did_you_mean(name, siblings.iter().map(String::as_str));
    format!("`{name}` is not defined{}", hint.map(|hint| format!("; {hint}")).unwrap_or_default())
}
