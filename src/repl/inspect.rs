//! The answers to `#ir` and `#asm`.

use pjuliac_ir::{FuncId, Program, Tag, print};

use super::evaluator::{Evaluator, machine_code};
use super::help;
use crate::petit::check::Session;
use crate::petit::check::typed::Type;
use crate::petit::check::types::BUILTIN_TYPES;

#[derive(Clone, Copy)]
pub enum Form {
    Ir,
    Assembly,
}

/// The code of `f`, one method at a time, or of `f(Type, ...)`.
pub fn code(evaluator: &mut Evaluator, request: &str, form: Form) -> Result<String, String> {
    let session = &*evaluator.session.borrow();
    let (name, types) =
        request.split_once('(').map_or((request, None), |(name, types)| (name.trim(), Some(types)));
    let found = session.lookup(name);
    let function = found.function.ok_or_else(|| match found {
        _ if found == Default::default() => help::unknown(session, name),
        _ => format!("`{name}` is not a function defined in Petit Julia, so it has no code of its own"),
    })?;
    let (methods, definition) = (&session.program().methods, &session.program().functions[function]);
    let calls: Vec<Vec<Tag>> = match types {
        Some(types) => vec![argument_types(session, types)?],
        None => definition
            .methods
            .iter()
            .map(|&method| methods[method].signature.iter().copied().map(tag).collect())
            .collect(),
    };
    let name = definition.qualified_name.clone();
    let texts = calls.iter().map(|arguments| show(&evaluator.compile_call(function, arguments), &name, form));
    Ok(texts.collect::<Vec<_>>().join("\n"))
}

fn argument_types(session: &Session, list: &str) -> Result<Vec<Tag>, String> {
    let list = list.strip_suffix(')').ok_or("the list of types must end with `)`")?;
    list.split(',')
        .map(|name| name.trim().trim_start_matches("::"))
        .filter(|name| !name.is_empty())
        .map(|name| named_tag(session, name))
        .collect()
}

fn named_tag(session: &Session, written: &str) -> Result<Tag, String> {
    let mut name = written;
    let mut depth = 0;
    while let Some(element) = name.strip_prefix("Array{").and_then(|rest| rest.strip_suffix('}')) {
        name = element.trim();
        depth += 1;
    }
    let built_in = BUILTIN_TYPES.iter().find(|&&(known, _)| known == name).map(|&(_, ty)| ty);
    match session.lookup(name).structure.map(Type::Struct).or(built_in) {
        Some(Type::Array) if depth > 0 => {
            Err(format!("the inner `Array` of `{written}` needs an element type"))
        }
        Some(ty) => Ok((0..depth).fold(tag(ty), |element, _| element.array_of())),
        None => Err(format!(
            "`{name}` is not a type; write the arguments' types, as in f(Int64, Array{{Float64}})"
        )),
    }
}

/// The tag of all the values of a type, or else [`Tag::ANY`].
fn tag(ty: Type) -> Tag {
    match ty {
        Type::Any | Type::Number | Type::Array => Tag::ANY,
        Type::Nothing => Tag::NOTHING,
        Type::Int64 => Tag::INT,
        Type::Float64 => Tag::FLOAT,
        Type::Bool => Tag::BOOL,
        Type::Char => Tag::CHAR,
        Type::String => Tag::STRING,
        Type::Struct(id) => Tag::structure(id.as_u32()),
    }
}

/// The versions of the function in a program that only calls it; or the caller, if it was inlined.
fn show(program: &Program, name: &str, form: Form) -> String {
    let mut shown: Vec<FuncId> =
        program.functions.keys().filter(|&id| program.functions[id].name == name).collect();
    if shown.is_empty() {
        shown.push(Program::ENTRY);
    }
    let texts: Vec<String> = match form {
        Form::Ir => shown.iter().map(|&id| print::function(program, id)).collect(),
        Form::Assembly => {
            let listing =
                machine_code(program).listing().into_iter().filter(|listed| shown.contains(&listed.func));
            listing.map(|listed| listed.lines.into_iter().map(|(line, _)| line + "\n").collect()).collect()
        }
    };
    texts.join("\n")
}
