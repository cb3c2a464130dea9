//! The constructs that start with a keyword.

use pjuliac_specialise::generic::Literal;

use super::{INDENT, Printer};
use crate::julia::syntax::tree::{Expr, Head, Kind};

fn is_absent(part: &Expr) -> bool {
    matches!(part.kind, Kind::Literal(Literal::Bool(false)))
}

impl Printer<'_> {
    pub fn construct(&mut self, head: Head, children: &[Expr], whole: &Expr) {
        match (head, children) {
            (Head::Block, _) => self.clause("begin", &[], whole),
            (Head::If, _) => self.branches("if ", children),
            (Head::For | Head::While | Head::Let | Head::Function, [heading, body]) => {
                let heading = heading.children_of(Head::Block).unwrap_or(std::slice::from_ref(heading));
                self.clause(&format!("{head}{}", if heading.is_empty() { "" } else { " " }), heading, body);
            }
            (Head::Do, [call, lambda]) => {
                self.expr(call, None);
                if let Some([params, body]) = lambda.children_of(Head::Lambda) {
                    let params = params.children_of(Head::Tuple).unwrap_or_default();
                    self.clause(if params.is_empty() { " do" } else { " do " }, params, body);
                }
            }
            (Head::Try, [body, variable, handler, rest @ ..]) => {
                self.clause("try", &[], body);
                if !is_absent(handler) {
                    let variable = if is_absent(variable) { &[] } else { std::slice::from_ref(variable) };
                    self.clause(if variable.is_empty() { "catch" } else { "catch " }, variable, handler);
                }
                for (keyword, part) in ["finally", "else"].into_iter().zip(rest).rev() {
                    if !is_absent(part) {
                        self.clause(keyword, &[], part);
                    }
                }
            }
            (Head::Quote, _) => return self.bracketed(":(", children, "", ")"),
            (Head::Return, [Expr { kind: Kind::Literal(Literal::Nothing), .. }]) | (_, []) => {
                return self.write(&head.to_string());
            }
            _ => return self.bracketed(&format!("{head} "), children, ", ", ""),
        }
        self.write("end");
    }

    fn branches(&mut self, keyword: &str, parts: &[Expr]) {
        self.write(keyword);
        match parts[0].children_of(Head::Block) {
            Some([condition]) if keyword != "if " => {
                self.line_comment(condition);
                self.write(" ");
                self.clause("", std::slice::from_ref(condition), &parts[1]);
            }
            _ => self.clause("", &parts[..1], &parts[1]),
        }
        let Some(otherwise) = parts.get(2) else { return };
        match otherwise.children_of(Head::ElseIf) {
            Some(parts) => self.branches("elseif ", parts),
            None => self.clause("else", &[], otherwise),
        }
    }

    /// A keyword with what follows it on its line, a body, and the start of the next line.
    fn clause(&mut self, keyword: &str, heading: &[Expr], body: &Expr) {
        self.bracketed(keyword, heading, ", ", "");
        self.indent += INDENT;
        let statements = body.children_of(Head::Block);
        for statement in statements.unwrap_or(std::slice::from_ref(body)) {
            if statements.is_some() {
                self.new_line();
                self.line_comment(statement);
            }
            self.new_line();
            self.expr(statement, None);
        }
        self.indent -= INDENT;
        self.new_line();
    }

    fn new_line(&mut self) {
        // Without a limit, the text of a deep tree would grow with the square of its depth.
        const DEEPEST: usize = 200;
        self.write(&format!("\n{:1$}", "", self.indent.min(DEEPEST)));
    }

    pub fn line_comment(&mut self, expr: &Expr) {
        self.write(&format!("#= {} =#", self.context.place_of(expr.span)));
    }
}
