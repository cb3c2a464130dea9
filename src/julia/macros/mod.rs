//! Expands the macros of Julia's Base and standard libraries, from the outside in.
//!
//! Each becomes a little syntax around calls of the library, whose names the program cannot shadow.
//! Other macros, macro definitions and quotations become [`Head::Unsupported`].

mod arrays;
mod basic;
mod evaluation;
mod printf;
mod show;
mod simd;
mod strings;
mod template;
mod testing;
#[cfg(test)]
mod tests;
mod types;

use self::template::Call;
use super::library::SPAN_START;
use super::syntax::parse_body;
use super::syntax::tree::{Expr, Head, Kind};
use crate::diagnostics::Diagnostic;

/// Where the code comes from.
pub struct Context<'a> {
    /// The path of its file.
    pub file: &'a str,
    /// The line that holds an offset.
    pub line_of: &'a dyn Fn(u32) -> u32,
}

impl Context<'static> {
    /// For the library, whose macros do not ask where they are.
    pub const LIBRARY: Self = Context { file: "", line_of: &|_| 0 };
}

type Expanded<T = Expr> = Result<T, Diagnostic>;

/// A top-level statement, or any part of the library, without macros.
pub fn expand(statement: &Expr, context: &Context) -> Result<Expr, Diagnostic> {
    let evaluated = evaluation::carried_out(statement);
    let statement = evaluated.as_ref().unwrap_or(statement);
    let mut expander = Expander { context, constants: Vec::new() };
    let expanded = expander.rewrite(statement)?.unwrap_or_else(|| statement.clone());
    if expander.constants.is_empty() {
        return Ok(expanded);
    }
    expander.constants.push(expanded);
    Ok(Expr::node(Head::Toplevel, expander.constants, statement.span))
}

struct Expander<'a> {
    context: &'a Context<'a>,
    /// Definitions that must come before the statement.
    constants: Vec<Expr>,
}

impl Expander<'_> {
    /// The expansion, or `None` if it is the expression itself.
    fn rewrite(&mut self, expr: &Expr) -> Expanded<Option<Expr>> {
        let Kind::Node(head, children) = &expr.kind else { return Ok(None) };
        if matches!(
            head,
            Head::MacroCall | Head::Unparsed | Head::Chain | Head::Module | Head::Macro | Head::Quote
        ) {
            return self.replace(*head, children, expr).map(Some);
        }
        let mut changed: Option<Vec<Expr>> = None;
        for (index, child) in children.iter().enumerate() {
            if let Some(new) = self.rewrite(child)? {
                changed.get_or_insert_with(|| children.to_vec())[index] = new;
            }
        }
        Ok(changed.map(|children| Expr::node(*head, children, expr.span)))
    }

    fn replace(&mut self, head: Head, children: &[Expr], expr: &Expr) -> Expanded {
        let span = expr.span;
        match (head, children) {
            (Head::MacroCall, [name, args @ ..]) => {
                let name = name.macro_name().unwrap_or("@");
                let result = self.apply(&Call { name, args, span, context: self.context })?;
                Ok(self.rewrite(&result)?.unwrap_or(result))
            }
            (Head::Chain, _) => {
                let steps = basic::chain(&Call { name: "", args: children, span, context: self.context });
                Ok(self.rewrite(&steps)?.unwrap_or(steps))
            }
            (Head::Unparsed, _) => {
                let body = parse_body(expr)?;
                Ok(self.rewrite(&body)?.unwrap_or(body))
            }
            (Head::Module, [uses_base, name, body]) => {
                let statements = body.children_of(Head::Block).unwrap_or_default().iter();
                let statements = statements.map(|inner| expand(inner, self.context));
                let body = Expr::node(Head::Block, statements.collect::<Expanded<Vec<_>>>()?, body.span);
                Ok(Expr::node(head, [uses_base.clone(), name.clone(), body], span))
            }
            (Head::Macro, _) => Ok(Expr::unsupported("`macro` definitions", span)),
            _ => Ok(Expr::unsupported("quoted expressions", span)),
        }
    }

    /// One step: the result may hold more macros.
    fn apply(&mut self, call: &Call) -> Expanded {
        match call.name {
            "@inbounds" | "@fastmath" | "@boundscheck" | "@static" | "@preserve" => call.last(),
            "@assume_effects" | "@pure" | "@nospecializeinfer" | "@invokelatest" => call.last(),
            "@sync" => call.last(),
            "@simd" => simd::expand(call),
            // A task has a random generator of its own.
            "@threads" => Ok(call.fill("(run_task(() -> $work); nothing)", &[("work", &call.last()?)])),
            "@inline" | "@noinline" | "@propagate_inbounds" | "@constprop" => Ok(basic::hint(call)),
            "@nospecialize" | "@specialize" => Ok(basic::hint(call)),
            "@isdefined" => basic::of_name(call, Head::IsDefined),
            "@goto" => basic::of_name(call, Head::Goto),
            "@label" => basic::of_name(call, Head::Label),
            "@__FILE__" | "@__DIR__" | "@__LINE__" | "@__MODULE__" => basic::place(call),
            "@main" => Ok(basic::main(call)),
            "@doc" => Ok(basic::doc(call)),
            "@show" => Ok(basic::show(call)),
            "@assert" => basic::assert(call),
            "@time" | "@showtime" | "@elapsed" | "@timed" | "@allocated" => basic::measure(call),
            "@info" | "@warn" | "@error" | "@debug" => basic::log(call),
            "@something" | "@coalesce" => Ok(basic::first_present(call)),
            "@evalpoly" | "@horner" => basic::evalpoly(call),
            "@invoke" => basic::invoke(call),
            "@spawn" => basic::spawn(call),
            "@lock" => basic::lock(call),
            "@view" => arrays::view(call),
            "@views" => Ok(arrays::with_views(call.only()?)),
            "@__dot__" => Ok(arrays::with_dots(call.only()?)),
            "@enum" => types::enumeration(call),
            "@kwdef" => types::with_keywords(call),
            "@NamedTuple" => types::named_tuple(call),
            "@printf" | "@sprintf" => printf::expand(call),
            "@test" | "@test_broken" | "@test_skip" => testing::test(call),
            "@test_throws" => testing::throws(call),
            "@test_logs" => testing::logs(call),
            "@test_warn" => testing::warning(call),
            "@test_nowarn" => testing::no_warning(call),
            "@inferred" => testing::inferred(call),
            "@testset" => testing::set(call),
            "@r_str" => Ok(self.computed_once(call, strings::regex(call)?)),
            "@dateformat_str" => Ok(self.computed_once(call, strings::text(call)?)),
            "@raw_str" | "@s_str" | "@b_str" | "@v_str" | "@format_str" | "@MIME_str" => strings::text(call),
            "@lazy_str" => strings::lazy(call),
            "@big_str" | "@int128_str" | "@uint128_str" => strings::number(call),
            "@eval" => {
                Ok(Expr::unsupported("`@eval`, except at top level with constants after each `$`", call.span))
            }
            "@cmd" => Ok(Expr::unsupported("external commands", call.span)),
            name => Ok(Expr::unsupported(&format!("the macro `{name}`"), call.span)),
        }
    }

    /// A hidden constant for a value. The library's bodies are expanded alone, with no place for one.
    fn computed_once(&mut self, call: &Call, value: Expr) -> Expr {
        if call.span.start >= SPAN_START {
            return value;
        }
        let name = call.temporary(&format!("constant{}", self.constants.len()));
        self.constants.push(call.fill("const $name = $value", &[("name", &name), ("value", &value)]));
        name
    }
}
