//! What both languages accept and run differently: the rows of the table in `docs/language.md` that
//! show in the source.

use cranelift_entity::EntitySet;

use crate::diagnostics::Diagnostic;
use crate::julia::library::Library;
use crate::julia::syntax::{is_printable, normalised};
use crate::petit::check::typed::{
    BinaryOp, Builtin, ExprId, ExprKind, Method, MethodBody, MethodId, Place, Program, Type,
};
use crate::petit::packages::Units;
use crate::petit::syntax::ast;
use crate::source::Span;

pub struct Difference {
    span: Span,
    readings: Readings,
}

/// What something is in Petit Julia, and then in Julia.
type Readings = [&'static str; 2];

const ARRAY: Readings = ["an array has a fixed length, and indices from 0", "its indices start at 1"];
const INDEX: Readings = ["indices start at 0", "they start at 1"];
const SLASH: Readings = ["`/` is exclusive or", "it divides"];
const BITS: Readings =
    ["`|`, `&`, `<<` and `>>` bind more loosely than `+`", "they bind at least as tightly"];
const TYPEOF: Readings = ["`typeof` gives a number", "it gives a type"];
const POWER: Readings = ["an integer to a negative power fails", "a literal exponent gives a float"];
const DIV: Readings = ["`div(7.0, 2)` is 3.5", "it is 3.0"];
const CHAIN: Readings = ["a chain of comparisons is evaluated from the left", "its middle comes first"];
const QUOTED: Readings = ["this character is printed as it is inside a struct", "it is escaped"];
const STRING: Readings = ["a String is an Array", "it is not"];
const CONSTRUCTOR: Readings =
    ["a constructor competes with this method for an Int64", "it converts only if no other method applies"];
const LATE_METHOD: Readings = ["this method exists from the start", "the code above runs without it"];
const NAME: Readings = ["names are compared as they are spelt", "this one is normalised first"];
const INCLUDE: Readings = ["an included file has names of its own", "it shares those of this file"];

impl Difference {
    pub fn error(&self) -> Diagnostic {
        self.explained(Diagnostic::error(
            self.span,
            "this means one thing in Julia and another in Petit Julia",
        ))
    }

    /// For where Petit Julia is the default.
    pub fn warning(&self) -> Diagnostic {
        self.explained(Diagnostic::warning(self.span, "this is read as Petit Julia, but differs in Julia"))
    }

    fn explained(&self, diagnostic: Diagnostic) -> Diagnostic {
        let [petit, julia] = self.readings;
        diagnostic
            .note(format!("in Petit Julia {petit}; in Julia {julia}"))
            .hint("start the file with `# lang: julia` or `# lang: petit`, or pass `--lang`")
    }
}

pub fn first(program: &Program, units: &Units) -> Option<Difference> {
    let mut found = Vec::new();
    let has_floats = program.exprs.values().any(|expr| expr.ty == Type::Float64)
        || program
            .structs
            .values()
            .flat_map(|declared| &declared.fields)
            .any(|field| field.ty == Type::Float64)
        || program.methods.values().any(|method| method.result == Type::Float64);
    for expr in program.exprs.values() {
        if let ExprKind::Binary(_, links) = &expr.kind {
            found.extend(
                links
                    .iter()
                    .filter_map(|link| Some((link.span, of_operator(link.op, link.operand, program)?))),
            );
        }
        found.extend(of_expression(&expr.kind, has_floats, program).map(|readings| (expr.span, readings)));
    }
    for (id, method) in program.methods.iter() {
        found.extend(of_method(id, program).map(|readings| (method.span, readings)));
    }
    found.extend(late_method(program).map(|span| (span, LATE_METHOD)));
    let locals = program.locals.values().map(|local| (&local.name, local.span));
    let globals = program.globals.values().map(|global| (&global.name, global.span));
    for (name, span) in locals.chain(globals) {
        if !name.is_ascii() && normalised(name).as_str() != name {
            found.push((span, NAME));
        }
    }
    for item in &units.units[units.main].syntax.items {
        if let ast::Item::Include(include) = item {
            found.push((include.span, INCLUDE));
        }
    }
    found.into_iter().min().map(|(span, readings)| Difference { span, readings })
}

fn of_operator(operator: BinaryOp, right: ExprId, program: &Program) -> Option<Readings> {
    match operator {
        BinaryOp::BitXor => Some(SLASH),
        BinaryOp::BitOr | BinaryOp::BitAnd | BinaryOp::ShiftLeft | BinaryOp::ShiftRight => Some(BITS),
        BinaryOp::Power => matches!(program.exprs[right].kind, ExprKind::Int(..0)).then_some(POWER),
        BinaryOp::Add | BinaryOp::Subtract | BinaryOp::Multiply | BinaryOp::Remainder | BinaryOp::Concat => {
            None
        }
    }
}

fn of_expression(expr: &ExprKind, has_floats: bool, program: &Program) -> Option<Readings> {
    let is_escaped = |character: char| !character.is_ascii() && !is_printable(character);
    match expr {
        ExprKind::Array(_) => Some(ARRAY),
        ExprKind::Read(Place::Index(..)) | ExprKind::Assign(Place::Index(..), _) => Some(INDEX),
        ExprKind::Update(Place::Index(..), ..) => Some(INDEX),
        ExprKind::Update(_, operator, value) => of_operator(*operator, *value, program),
        ExprKind::Builtin(Builtin::TypeOf, _) => Some(TYPEOF),
        ExprKind::Builtin(Builtin::Div, _) if has_floats => Some(DIV),
        ExprKind::Compare(first, links) if links.len() > 1 => {
            let middle = links[0].operand;
            let disturbs =
                |one, other: ExprId| has_effect(one, program) && !is_literal(&program.exprs[other].kind);
            (disturbs(*first, middle) || disturbs(middle, *first)).then_some(CHAIN)
        }
        ExprKind::Char(character) if is_escaped(*character) && !program.structs.is_empty() => Some(QUOTED),
        ExprKind::String(text) if text.contains(is_escaped) && !program.structs.is_empty() => Some(QUOTED),
        _ => None,
    }
}

fn is_literal(expr: &ExprKind) -> bool {
    matches!(expr, ExprKind::Int(_) | ExprKind::Float(_) | ExprKind::Bool(_) | ExprKind::Char(_))
}

fn has_effect(expr: ExprId, program: &Program) -> bool {
    let kind = &program.exprs[expr].kind;
    let mut found = matches!(kind, ExprKind::Call(..) | ExprKind::Assign(..) | ExprKind::Update(..))
        || matches!(kind, ExprKind::Builtin(Builtin::Print | Builtin::Println, _));
    kind.for_each_child(|child| found = found || has_effect(child, program));
    found
}

fn of_method(id: MethodId, program: &Program) -> Option<Readings> {
    let method = &program.methods[id];
    if method.signature.contains(&Type::Array) {
        return Some(STRING);
    }
    let converts = |&other: &MethodId| {
        let signature = &program.methods[other].signature;
        other != id && signature.len() == method.signature.len() && signature.contains(&Type::Number)
    };
    // Only a constructor has parameters of the type Number, and it comes first.
    program.functions[method.function].methods.first().is_some_and(converts).then_some(CONSTRUCTOR)
}

/// A method that comes after a statement which can call its function, where Julia has another for that call.
fn late_method(program: &Program) -> Option<Span> {
    let library = Library::embedded();
    let mut seen = EntitySet::new();
    for &statement in &program.statements {
        let now = program.exprs[statement].span;
        let mut pending = vec![statement];
        while let Some(expr) = pending.pop() {
            let kind = &program.exprs[expr].kind;
            kind.for_each_child(|child| pending.push(child));
            let ExprKind::Call(callee, _) = *kind else { continue };
            if !seen.insert(callee) {
                continue;
            }
            let function = &program.functions[callee];
            let methods = function.methods.iter().map(|&method| &program.methods[method]);
            let (earlier, later): (Vec<_>, Vec<_>) = methods.partition(|method| method.span < now);
            let is_julias = earlier.is_empty() && library.exports("Base", &function.name);
            let takes_calls =
                |late: &&&Method| is_julias || earlier.iter().any(|early| is_as_specific(late, early));
            if let Some(late) = later.iter().find(takes_calls) {
                return Some(late.span);
            }
            for method in earlier.into_iter().chain(later) {
                if let MethodBody::Code { body, .. } = method.body {
                    pending.push(body);
                }
            }
        }
    }
    None
}

fn is_as_specific(method: &Method, other: &Method) -> bool {
    let covers = |(own, other): (&Type, &Type)| own == other || matches!(other, Type::Any | Type::Number);
    method.signature.len() == other.signature.len()
        && method.signature.iter().zip(&other.signature).all(covers)
}
