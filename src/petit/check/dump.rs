//! Shows the typed AST. A static type other than Any follows its node after a colon, and a local
//! carries its number, so that two of one name can be told apart.

use super::typed::*;
use crate::petit::syntax::dump::chain;
use crate::petit::syntax::tree::Tree;

pub fn tree(program: &Program) -> Tree {
    let dump = Dump(program);
    let structs = program.structs.values().map(|structure| {
        let fields = structure.fields.iter().map(|field| dump.typed(Tree::atom(&field.name), field.ty));
        let keyword = if structure.mutable { "mutable-struct" } else { "struct" };
        Tree::list(keyword, [Tree::atom(&structure.qualified_name)].into_iter().chain(fields))
    });
    let globals =
        Tree::list("globals", program.globals.values().map(|global| Tree::atom(&global.qualified_name)));
    let methods = program.methods.values().filter_map(|method| {
        let MethodBody::Code { parameters, locals, body } = &method.body else { return None };
        let name = dump.typed(Tree::atom(&program.functions[method.function].qualified_name), method.result);
        Some(Tree::list(
            "method",
            [name, dump.locals("parameters", parameters), dump.locals("locals", locals), dump.expr(*body)],
        ))
    });
    let main = Tree::list("main", program.statements.iter().map(|&statement| dump.expr(statement)));
    Tree::list("program", structs.chain([globals]).chain(methods).chain([main]))
}

struct Dump<'a>(&'a Program);

impl Dump<'_> {
    fn typed(&self, tree: Tree, ty: Type) -> Tree {
        if ty == Type::Any { tree } else { tree.annotated(&format!(":{}", ty.name(self.0))) }
    }

    fn locals(&self, label: &str, locals: &[LocalId]) -> Tree {
        Tree::list(
            label,
            locals.iter().map(|&id| self.typed(self.place(Place::Local(id)), self.0.locals[id].ty)),
        )
    }

    fn place(&self, place: Place) -> Tree {
        match place {
            Place::Local(id) => Tree::atom(format!("{}#{}", self.0.locals[id].name, id.as_u32())),
            Place::Global(id) => Tree::atom(&self.0.globals[id].qualified_name),
            Place::Field(object, field) => {
                Tree::list(".", [self.expr(object), Tree::atom(&self.0.fields[field].name)])
            }
            Place::Index(array, index) => Tree::list("index", [self.expr(array), self.expr(index)]),
        }
    }

    fn links<Op: Copy>(&self, first: ExprId, rest: &[Link<Op>], symbol: fn(Op) -> &'static str) -> Tree {
        chain(self.expr(first), rest.iter().map(|link| (symbol(link.op), self.expr(link.operand))).collect())
    }

    fn expr(&self, id: ExprId) -> Tree {
        use ExprKind::*;
        let Expr { kind, ty, .. } = &self.0.exprs[id];
        let list = |label: &str, mut children: Vec<Tree>| {
            kind.for_each_child(|child| children.push(self.expr(child)));
            Tree::list(label, children)
        };
        let owned = |body: &LoopBody| self.locals("locals", &body.locals);
        let tree = match kind {
            Nothing => Tree::atom("nothing"),
            Invalid => Tree::atom("invalid"),
            Int(value) => Tree::atom(value),
            Bool(value) => Tree::atom(value),
            Float(value) => Tree::atom(format!("{value:?}")),
            Char(value) => Tree::atom(format!("{value:?}")),
            String(text) => Tree::atom(format!("{text:?}")),
            Read(place) => self.place(*place),
            Assign(place, value) => Tree::list("=", [self.place(*place), self.expr(*value)]),
            Update(place, op, value) => {
                Tree::list(format!("{}=", op.symbol()), [self.place(*place), self.expr(*value)])
            }
            Binary(first, rest) => self.links(*first, rest, BinaryOp::symbol),
            Compare(first, rest) => self.links(*first, rest, CompareOp::symbol),
            Call(function, _) => list("call", vec![Tree::atom(&self.0.functions[*function].qualified_name)]),
            Builtin(builtin, _) => list("builtin", vec![Tree::atom(builtin.name())]),
            For { variable, body, .. } => list("for", vec![self.place(Place::Local(*variable)), owned(body)]),
            While { body, .. } => list("while", vec![owned(body)]),
            DoWhile(body) => list("dowhile", vec![owned(body)]),
            Unary(op, _) => list(op.symbol(), vec![]),
            Logical(op, _) => list(op.symbol(), vec![]),
            Array(_) => list("array", vec![]),
            Block(_) => list("block", vec![]),
            If { .. } => list("if", vec![]),
            Return(_) => list("return", vec![]),
            Assert(_) => list("assert", vec![]),
        };
        self.typed(tree, *ty)
    }
}
