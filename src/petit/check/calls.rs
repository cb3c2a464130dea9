//! Calls: which methods could apply, and what they return.

use super::Checker;
use super::builtins::Returns;
use super::expressions::{REFUSED, Typed};
use super::names::Callee;
use super::typed::{Builtin, ExprId, ExprKind, FunctionId, MethodId, Type};
use crate::diagnostics::{Diagnostic, alternatives};
use crate::petit::syntax::ast;
use crate::source::Span;

/// How many methods an error lists.
const MAX_LISTED: usize = 8;

fn pointwise(left: &[Type], right: &[Type], relation: fn(Type, Type) -> bool) -> bool {
    left.len() == right.len() && left.iter().zip(right).all(|(&left, &right)| relation(left, right))
}

impl Checker<'_> {
    pub(super) fn call(&mut self, callee: &ast::Path, arguments: &[ast::ExprId], span: Span) -> Typed {
        for &argument in arguments {
            self.refuse_keyword_argument(argument);
        }
        let callee = self.callee(callee);
        let arguments = self.exprs(arguments);
        let types: Vec<Type> = arguments.iter().map(|&argument| self.type_of(argument)).collect();
        match callee {
            None => REFUSED,
            Some(Callee::Function(function)) => {
                let ty =
                    if self.binds_late() { Type::Any } else { self.method_result(function, &types, span) };
                (ExprKind::Call(function, arguments), ty)
            }
            Some(Callee::Builtin(builtin)) if self.builtin_accepts(builtin, &arguments, span) => {
                let arithmetic = types.iter().copied().fold(Type::Int64, Type::arithmetic);
                let ty = match builtin.info().returns {
                    Returns::Always(ty) => ty,
                    Returns::Promoted if !types.iter().all(|ty| ty.is_exact()) => Type::Any,
                    Returns::Promoted | Returns::Arithmetic => arithmetic,
                };
                (ExprKind::Builtin(builtin, arguments), ty)
            }
            Some(Callee::Builtin(_)) => REFUSED,
        }
    }

    /// Julia reads `f(name = value)` as a keyword argument, so an assignment would give another answer.
    fn refuse_keyword_argument(&mut self, argument: ast::ExprId) {
        let ast::Expr { ref kind, span } = self.file.exprs[argument];
        if let ast::ExprKind::Assign(target, None, _) = *kind
            && matches!(self.file.exprs[target].kind, ast::ExprKind::Variable(_))
        {
            self.refuse(|_| {
                Diagnostic::error(span, "Petit Julia has no keyword arguments")
                    .hint("pass the value alone; to assign it as well, put the assignment in parentheses")
            });
        }
    }

    fn method_result(&mut self, function: FunctionId, arguments: &[Type], span: Span) -> Type {
        let program = self.program();
        let (all, signature) =
            (&program.functions[function].methods, |id: MethodId| &program.methods[id].signature);
        let fitting: Vec<MethodId> = all
            .iter()
            .copied()
            .filter(|&id| pointwise(arguments, signature(id), Type::is_compatible_with))
            .collect();
        if let [only] = fitting[..] {
            return program.methods[only].result;
        }
        let beats = |a, b| pointwise(signature(a), signature(b), Type::is_subtype_of);
        // If a best method exists, it beats every survivor before it, and none after it beats it.
        let survivor =
            fitting.iter().copied().reduce(|best, next| if beats(next, best) { next } else { best });
        match survivor {
            None => self.refuse(|checker| checker.no_method(function, arguments, span)),
            Some(best)
                if arguments.iter().all(|ty| ty.is_exact())
                    && !fitting.iter().all(|&other| beats(best, other)) =>
            {
                self.refuse(|checker| {
                    let call = checker.describe(function, arguments);
                    Diagnostic::error(span, format!("the call `{call}` is ambiguous"))
                        .note(checker.list("none of these is the most specific:", &fitting))
                        .hint(format!("define the method `{call}`"))
                });
            }
            Some(_) => {}
        }
        Type::Any
    }

    fn no_method(&self, function: FunctionId, arguments: &[Type], span: Span) -> Diagnostic {
        let methods = &self.program().functions[function].methods;
        let converts =
            |&id: &MethodId| pointwise(arguments, &self.program().methods[id].signature, Type::fits);
        let program = self.program();
        let mut pairs = methods.iter().flat_map(|&id| program.methods[id].signature.iter().zip(arguments));
        let mixed_instances =
            pairs.find_map(|(&wanted, &found)| program.instance_hint(wanted, [found].into_iter()));
        let hint = "an Int64 argument never selects a Float64 method: write `1.0` or `float(x)`";
        Diagnostic::error(span, format!("no method fits the call `{}`", self.describe(function, arguments)))
            .note(
                self.list(if methods.len() == 1 { "the only method is" } else { "the methods are" }, methods),
            )
            .maybe_hint(methods.iter().any(converts).then_some(hint))
            .maybe_hint(mixed_instances)
    }

    fn describe(&self, function: FunctionId, arguments: &[Type]) -> String {
        self.program().describe_call(&self.program().functions[function].qualified_name, arguments)
    }

    fn list(&self, heading: &str, methods: &[MethodId]) -> String {
        let mut lines = vec![heading.to_owned()];
        lines.extend(methods.iter().take(MAX_LISTED).map(|&method| self.program().describe_method(method)));
        if methods.len() > MAX_LISTED {
            lines.push(format!("and {} more", methods.len() - MAX_LISTED));
        }
        lines.join("\n  ")
    }

    fn builtin_accepts(&mut self, builtin: Builtin, arguments: &[ExprId], span: Span) -> bool {
        let info = builtin.info();
        let usage = || format!("`{}`: {}", info.usage, info.doc);
        if !info.parameters.accepts_count(arguments.len()) {
            let plural = if arguments.len() == 1 { "" } else { "s" };
            let message = format!("`{}` cannot take {} argument{plural}", info.name, arguments.len());
            self.refuse(|_| Diagnostic::error(span, message).note(usage()));
            return false;
        }
        let mut accepts = true;
        for (position, &argument) in arguments.iter().enumerate() {
            let (accepted, found) = (info.parameters.at(position), self.type_of(argument));
            if !accepted.iter().any(|&ty| found.is_compatible_with(ty)) {
                accepts = false;
                self.refuse(|checker| {
                    let accepted: Vec<&str> = accepted.iter().map(|&ty| checker.type_name(ty)).collect();
                    let (accepted, found) = (alternatives(&accepted), checker.type_name(found));
                    let message = format!("`{}` needs {accepted} here, but this is {found}", info.name);
                    Diagnostic::error(checker.span_of(argument), message).note(usage())
                });
            }
        }
        accepts
    }
}
