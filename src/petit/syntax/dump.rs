//! Shows the tokens and the AST of a file.

use super::ast::{ExprId, ExprKind, File, Item, Parameter, Path};
use super::layout::Layout;
use super::tree::Tree;
use crate::source::{SourceMap, Span};

/// One line for each token as the grammar sees it: position, kind and text.
pub fn tokens(layout: &Layout, sources: &SourceMap) -> String {
    let lines = layout.lexemes.iter().map(|lexeme| {
        let at = sources.locate(lexeme.span);
        let (position, kind) = (format!("{}:{}", at.line, at.start_column), format!("{:?}", lexeme.token));
        format!("{position:<8} {kind:<13} {:?}\n", sources.text(lexeme.span))
    });
    lines.collect()
}

pub fn tree(file: &File, sources: &SourceMap) -> Tree {
    let dump = Dump { file, sources };
    Tree::list("file", file.items.iter().map(|item| dump.item(item)))
}

/// An operator chain: `(+ a b)` for one link, `(chain a + b * c)` for more.
pub fn chain(first: Tree, mut links: Vec<(&str, Tree)>) -> Tree {
    if links.len() == 1 {
        let (symbol, second) = links.remove(0);
        return Tree::list(symbol, [first, second]);
    }
    let rest = links.into_iter().flat_map(|(symbol, operand)| [Tree::atom(symbol), operand]);
    Tree::list("chain", [first].into_iter().chain(rest))
}

struct Dump<'a> {
    file: &'a File,
    sources: &'a SourceMap,
}

impl Dump<'_> {
    fn name(&self, name: Span) -> Tree {
        Tree::atom(self.sources.text(name))
    }

    fn path(&self, path: &Path) -> Tree {
        let names: Vec<&str> =
            path.packages.iter().chain([&path.name]).map(|&name| self.sources.text(name)).collect();
        Tree::atom(names.join("::"))
    }

    fn parameter(&self, parameter: &Parameter) -> Tree {
        match &parameter.annotation {
            Some(ty) => Tree::list("::", [self.name(parameter.name), self.path(ty)]),
            None => self.name(parameter.name),
        }
    }

    fn item(&self, item: &Item) -> Tree {
        let doc = |doc: &Option<String>| {
            doc.as_ref().map(|text| Tree::list("doc", [Tree::atom(format!("{text:?}"))]))
        };
        match item {
            Item::Include(include) => Tree::list("include", [Tree::atom(format!("{:?}", include.path))]),
            Item::Statement(expr) => self.expr(*expr),
            Item::Struct(it) => {
                let fields = it.fields.iter().map(|field| self.parameter(field));
                let keyword = if it.mutable { "mutable-struct" } else { "struct" };
                Tree::list(keyword, [self.name(it.name)].into_iter().chain(doc(&it.doc)).chain(fields))
            }
            Item::Function(it) => {
                let parameters =
                    Tree::list("parameters", it.parameters.iter().map(|each| self.parameter(each)));
                let result = it.result.as_ref().map(|ty| Tree::list("returns", [self.path(ty)]));
                let parts = [
                    Some(self.name(it.name)),
                    doc(&it.doc),
                    Some(parameters),
                    result,
                    Some(self.expr(it.body)),
                ];
                Tree::list("function", parts.into_iter().flatten())
            }
        }
    }

    fn expr(&self, id: ExprId) -> Tree {
        use ExprKind::*;
        let kind = &self.file.exprs[id].kind;
        let list = |label: &str, before: Option<Tree>| {
            let mut children = Vec::from_iter(before);
            kind.for_each_child(|child| children.push(self.expr(child)));
            Tree::list(label, children)
        };
        match kind {
            Int(value) => Tree::atom(value),
            Float(value) => Tree::atom(format!("{value:?}")),
            Bool(value) => Tree::atom(value),
            Char(value) => Tree::atom(format!("{value:?}")),
            String(text) => Tree::atom(format!("{text:?}")),
            Variable(path) => self.path(path),
            Field(object, path) => Tree::list(".", [self.expr(*object), self.path(path)]),
            Binary(first, rest) => chain(
                self.expr(*first),
                rest.iter().map(|(op, next)| (op.symbol(), self.expr(*next))).collect(),
            ),
            Compare(first, rest) => chain(
                self.expr(*first),
                rest.iter().map(|(op, next)| (op.symbol(), self.expr(*next))).collect(),
            ),
            Assign(_, op, _) => list(&format!("{}=", op.map_or("", |op| op.symbol())), None),
            Call(callee, _) => list("call", Some(self.path(callee))),
            For { variable, .. } => list("for", Some(self.name(*variable))),
            Unary(op, _) => list(op.symbol(), None),
            Logical(op, _) => list(op.symbol(), None),
            Interpolation(_) => list("interpolate", None),
            Array(_) => list("array", None),
            Index(..) => list("index", None),
            Block(_) => list("block", None),
            If(..) => list("if", None),
            While(..) => list("while", None),
            DoWhile(_) => list("dowhile", None),
            Return(_) => list("return", None),
            Assert(_) => list("assert", None),
        }
    }
}
