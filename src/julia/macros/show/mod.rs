//! Writes a tree as Julia does in `@show`, `@assert` and the report of a test: `2*x` is `2x`, and
//! `a ? b : c` is an `if` with a comment that gives each statement's line.

mod blocks;
mod literals;

use pjuliac_specialise::generic::Literal;

use super::Context;
use crate::julia::syntax::is_identifier;
use crate::julia::syntax::literal_text;
use crate::julia::syntax::operators::{Precedence, is_prefix, precedence};
use crate::julia::syntax::tree::{Expr, Head, Kind};

/// How tightly the text around an expression binds. `None` is looser than any operator.
type Around = Option<Precedence>;

/// Lists indent the blocks in them too, although they start no line.
const INDENT: usize = 4;

pub fn text_of(expr: &Expr, context: &Context) -> String {
    let mut printer = Printer { text: String::new(), indent: 0, context };
    printer.expr(expr, None);
    printer.text
}

struct Printer<'a> {
    text: String,
    indent: usize,
    context: &'a Context<'a>,
}

fn operator_precedence(expr: &Expr) -> Option<Precedence> {
    precedence(expr.as_name()?.as_str())
}

/// Whether it is a name made of symbols.
fn is_operator(expr: &Expr) -> bool {
    expr.as_name().is_some_and(|name| !is_identifier(name.as_str())) && operator_precedence(expr).is_some()
}

fn is_signed(expr: &Expr) -> bool {
    match &expr.kind {
        Kind::Literal(literal) => expr.is_number() && literals::text_of(literal).starts_with('-'),
        Kind::Node(Head::Call, parts) => {
            parts[0].as_name().is_some_and(|name| is_plain_prefix(name.as_str()))
        }
        _ => false,
    }
}

fn is_plain_prefix(name: &str) -> bool {
    is_prefix(name) && !name.starts_with('.')
}

impl Printer<'_> {
    fn write(&mut self, text: &str) {
        self.text += text;
    }

    fn enclosed(&mut self, is_needed: bool, write: impl FnOnce(&mut Self)) {
        self.write(if is_needed { "(" } else { "" });
        write(self);
        self.write(if is_needed { ")" } else { "" });
    }

    fn expr(&mut self, expr: &Expr, around: Around) {
        match &expr.kind {
            Kind::Name(name) | Kind::Library(name) => {
                let name = name.as_str();
                let is_plain =
                    is_identifier(name) || precedence(name).is_some() || matches!(name, "begin" | "end");
                self.write(&if is_plain { name.to_owned() } else { format!("var\"{name}\"") });
            }
            Kind::Literal(literal) => self.write(&literals::text_of(literal)),
            Kind::Node(head, children) => self.node(*head, children, expr, around),
        }
    }

    fn node(&mut self, head: Head, children: &[Expr], whole: &Expr, around: Around) {
        use Precedence as P;
        match (head, children) {
            (Head::Call, [callee, args @ ..]) => self.call(callee, args, around),
            (Head::Assign | Head::Kw, _) => self.infix(" = ", children, Some(P::Assignment), around),
            (Head::DotAssign | Head::Update(_), _) => {
                self.infix(&format!(" {head} "), children, Some(P::Assignment), around)
            }
            (Head::And | Head::DotAnd, _) => self.infix(&format!(" {head} "), children, Some(P::And), around),
            (Head::Or | Head::DotOr, _) => self.infix(&format!(" {head} "), children, Some(P::Or), around),
            (Head::Subtype | Head::Supertype, [_, _]) => {
                self.infix(&format!(" {head} "), children, Some(P::Comparison), around);
            }
            (Head::Typed, [_, _]) => self.infix("::", children, Some(P::Declaration), around),
            (Head::Lambda, _) => self.infix("->", children, None, around),
            (Head::Comparison | Head::Chain, _) => self.enclosed(around >= Some(P::Comparison), |printer| {
                printer.list(children, " ", Some(P::Comparison));
            }),
            (Head::Subtype | Head::Supertype | Head::Typed | Head::Dollar, [operand]) => {
                self.write(&head.to_string());
                self.enclosed(head == Head::Dollar && operand.head().is_some(), |printer| {
                    printer.expr(operand, None)
                });
            }
            (Head::Splat, [operand]) => {
                self.expr(operand, None);
                self.write("...");
            }
            (Head::Adjoint, [operand]) => {
                self.enclosed(operand.as_name().is_none(), |printer| printer.expr(operand, None));
                self.write("'");
            }
            (Head::Where, [body, variables @ ..]) => {
                self.enclosed(around >= Some(P::Assignment), |printer| {
                    printer.expr(body, Some(P::Declaration));
                    printer.write(" where ");
                    let [open, close] = if variables.len() == 1 { ["", ""] } else { ["{", "}"] };
                    printer.bracketed(open, variables, ", ", close);
                })
            }
            (Head::Dot, _) => self.dot(children),
            (Head::String, _) => self.interpolation(children),
            (Head::MacroCall, [name, args @ ..]) => self.macro_call(name, args, whole),
            (Head::Tuple, [only]) if only.head() != Some(Head::Parameters) => {
                self.bracketed("(", children, "", ",)")
            }
            (Head::Tuple, _) => self.arguments("(", children, ")"),
            (Head::Braces, _) => self.arguments("{", children, "}"),
            (Head::Ref, [array, indices @ ..]) => self.applied(array, "[", indices, "]"),
            (Head::Curly, [ty, parameters @ ..]) => self.applied(ty, "{", parameters, "}"),
            (
                Head::TypedHcat | Head::TypedVcat | Head::TypedNcat | Head::TypedComprehension,
                [ty, rest @ ..],
            ) => {
                self.expr(ty, None);
                self.array(head, rest);
            }
            (Head::Vect | Head::Hcat | Head::Vcat | Head::Ncat | Head::Comprehension, _) => {
                self.array(head, children)
            }
            (Head::Row, _) => self.list(children, " ", None),
            (Head::Nrow, _) => self.along_dimension(children),
            (Head::Generator | Head::Flatten, _) => self.enclosed(true, |printer| printer.generator(whole)),
            _ => self.construct(head, children, whole),
        }
    }

    fn list(&mut self, items: &[Expr], separator: &str, around: Around) {
        self.operands(items, separator, around, false);
    }

    fn operands(&mut self, items: &[Expr], separator: &str, around: Around, encloses_operators: bool) {
        self.indent += INDENT;
        for (index, item) in items.iter().enumerate() {
            self.write(if index > 0 { separator } else { "" });
            let is_signed_base = index == 0 && around >= Some(Precedence::Power) && is_signed(item);
            let is_enclosed = is_signed_base || (encloses_operators && is_operator(item));
            self.enclosed(is_enclosed, |printer| printer.expr(item, around.filter(|_| !is_enclosed)));
        }
        self.indent -= INDENT;
    }

    fn bracketed(&mut self, open: &str, items: &[Expr], separator: &str, close: &str) {
        self.write(open);
        self.list(items, separator, None);
        self.write(close);
    }

    fn infix(&mut self, operator: &str, operands: &[Expr], own: Around, around: Around) {
        self.enclosed(own <= around, |printer| printer.operands(operands, operator, own, true));
    }

    fn call(&mut self, callee: &Expr, args: &[Expr], around: Around) {
        let name = callee.as_name().map_or("", |name| name.as_str());
        let own = operator_precedence(callee).filter(|&own| own != Precedence::Prefix);
        let are_plain =
            args.iter().all(|arg| !matches!(arg.head(), Some(Head::Kw | Head::Parameters | Head::Splat)));
        let is_chain = matches!((name, args.len()), (_, 2) | (":", 3) | ("+" | "*" | "++", 3..));
        match args {
            [factor, variable] if name == "*" && is_coefficient(factor, variable) => {
                self.infix("", args, own, around)
            }
            [operand] if is_plain_prefix(name) => {
                self.write(name);
                if operand.head().is_some() || is_operator(operand) {
                    self.enclosed(true, |printer| printer.list(args, "", own));
                } else {
                    self.expr(operand, own);
                }
            }
            _ if own.is_some() && is_chain && are_plain => {
                self.infix(
                    &if name == ":" { name.to_owned() } else { format!(" {name} ") },
                    args,
                    own,
                    around,
                );
            }
            [_] if name == ".!" => self.bracketed(".!(", args, "", ")"),
            [only] if own.is_some() && !matches!(only.head(), Some(Head::Kw | Head::Parameters)) => {
                self.write(&format!("({name})"));
                self.arguments("(", args, ")");
            }
            _ if is_operator(callee) => {
                self.write(name);
                self.arguments("(", args, ")");
            }
            _ => self.applied(callee, "(", args, ")"),
        }
    }

    fn applied(&mut self, subject: &Expr, open: &str, args: &[Expr], close: &str) {
        let is_plain = matches!(subject.head(), Some(Head::Dot | Head::Curly))
            || (subject.as_name().is_some() && !is_operator(subject));
        self.enclosed(!is_plain, |printer| printer.expr(subject, None));
        self.arguments(open, args, close);
    }

    fn arguments(&mut self, open: &str, args: &[Expr], close: &str) {
        match args.first().and_then(|first| first.children_of(Head::Parameters)) {
            Some(keywords) => {
                self.bracketed(open, &args[1..], ", ", if keywords.is_empty() { ";" } else { "; " });
                self.bracketed("", keywords, ", ", close);
            }
            None => self.bracketed(open, args, ", ", close),
        }
    }

    fn dot(&mut self, parts: &[Expr]) {
        let [object, member] = parts else { return self.bracketed("(.", parts, "", ")") };
        if let Some(args) = member.children_of(Head::Tuple) {
            return self.applied(object, ".(", args, ")");
        }
        let is_plain = matches!(object.kind, Kind::Name(_) | Kind::Literal(_))
            || matches!(object.children_of(Head::Dot), Some([_, field]) if field.as_symbol().is_some());
        self.enclosed(!is_plain || is_operator(object), |printer| printer.expr(object, None));
        self.write(".");
        match member.as_symbol() {
            Some(field) if precedence(field.as_str()).is_none() => self.write(field.as_str()),
            _ => self.expr(member, None),
        }
    }

    fn interpolation(&mut self, parts: &[Expr]) {
        self.write("\"");
        for part in parts {
            match literal_text(part) {
                Some(text) => self.write(&literals::escaped(text, "\"$")),
                None => {
                    self.write("$");
                    self.enclosed(true, |printer| printer.expr(part, None));
                }
            }
        }
        self.write("\"");
    }

    fn array(&mut self, head: Head, parts: &[Expr]) {
        self.write("[");
        match head {
            Head::Hcat | Head::TypedHcat => self.list(parts, " ", None),
            Head::Vcat | Head::TypedVcat => {
                self.bracketed("", parts, "; ", if parts.len() == 1 { ";" } else { "" })
            }
            Head::Ncat | Head::TypedNcat => self.along_dimension(parts),
            Head::Comprehension | Head::TypedComprehension => self.generator(&parts[0]),
            _ => self.arguments("", parts, ""),
        }
        self.write("]");
    }

    fn along_dimension(&mut self, parts: &[Expr]) {
        let [Expr { kind: Kind::Literal(Literal::Int(dimension)), .. }, items @ ..] = parts else { return };
        let semicolons = ";".repeat(*dimension as usize);
        self.bracketed("", items, &format!("{semicolons} "), if items.len() < 2 { &semicolons } else { "" });
    }

    fn generator(&mut self, mut generator: &Expr) {
        let mut clauses = Vec::new();
        loop {
            let flattened = generator.children_of(Head::Flatten).map(|inner| &inner[0]);
            let Some([body, iterations @ ..]) = flattened.unwrap_or(generator).children_of(Head::Generator)
            else {
                break;
            };
            clauses.push(iterations);
            generator = body;
            if flattened.is_none() {
                break;
            }
        }
        self.expr(generator, None);
        for iterations in clauses {
            match iterations[0].children_of(Head::Filter) {
                Some([condition, iterations @ ..]) => {
                    self.bracketed(" for ", iterations, ", ", " if ");
                    self.expr(condition, None);
                }
                _ => self.bracketed(" for ", iterations, ", ", ""),
            }
        }
    }

    fn macro_call(&mut self, name: &Expr, args: &[Expr], whole: &Expr) {
        let text = name.macro_name().unwrap_or_default();
        let strings: Option<Vec<_>> =
            args.iter().map(|arg| literal_text(arg).map(String::from_utf8_lossy)).collect();
        match (text.strip_suffix("_str"), strings.as_deref()) {
            (Some(_), Some([digits])) if whole.is_number() => self.write(digits),
            (Some(prefix), Some([body, flags @ ..])) => {
                self.write(&format!("{}\"{}\"{}", &prefix[1..], body.replace('"', "\\\""), flags.concat()));
            }
            _ => {
                self.line_comment(whole);
                self.write(" ");
                if let Some([module, _]) = name.children_of(Head::Dot) {
                    self.expr(module, None);
                    self.write(".");
                }
                self.write(text);
                self.arguments("(", args, ")");
            }
        }
    }
}

/// Whether a product can be written as `2x`, and not be read as a number.
fn is_coefficient(factor: &Expr, variable: &Expr) -> bool {
    matches!(factor.kind, Kind::Literal(Literal::Int(_) | Literal::Float(_) | Literal::Float32(_)))
        && variable.as_name().is_some_and(|name| !name.as_str().starts_with(['e', 'E', 'f']))
}
