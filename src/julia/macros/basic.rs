//! The small macros of Base.

use pjuliac_specialise::generic::Literal;

use super::Expanded;
use super::template::{Call, map_children, option};
use crate::julia::syntax::tree::{Expr, Head};

/// `@inline` and its like. Where they mark no definition or parameter, they ask for nothing.
pub fn hint(call: &Call) -> Expr {
    let (name, subject) = match (call.name, call.args) {
        ("@constprop", [setting, subject]) if setting.as_symbol() == Some("none".into()) => {
            return subject.clone();
        }
        ("@constprop", [.., subject]) => ("constprop", subject),
        ("@propagate_inbounds", [subject]) => ("inline", subject),
        ("@specialize", [subject]) => return subject.clone(),
        (name, [subject]) => (&name[1..], subject),
        _ => return call.literal(Literal::Nothing),
    };
    call.node(Head::Hint, [Expr::name(name, call.span), subject.clone()])
}

pub fn of_name(call: &Call, head: Head) -> Expanded {
    match call.args {
        [name] if name.as_name().is_some() => Ok(call.node(head, call.args)),
        _ => Err(call.misused("name")),
    }
}

pub fn place(call: &Call) -> Expanded {
    if !call.args.is_empty() {
        return Err(call.misused("").hint(format!("write `{}()` to end its arguments", call.name)));
    }
    let path = call.context.path();
    Ok(match call.name {
        "@__FILE__" => call.string(&path.to_string_lossy()),
        "@__DIR__" => call.string(&path.parent().unwrap_or(&path).to_string_lossy()),
        "@__LINE__" => call.literal(Literal::Int((call.context.line_of)(call.span.start).into())),
        _ => call.literal(Literal::Module),
    })
}

/// `(@main)(args)` and `@main(args)`.
pub fn main(call: &Call) -> Expr {
    let name = Expr::name("main", call.span);
    if call.args.is_empty() { name } else { call.node(Head::Call, [&[name], call.args].concat()) }
}

pub fn doc(call: &Call) -> Expr {
    match call.args {
        [_, subject] if subject.is_only_mentioned() => call.literal(Literal::Nothing),
        [_, subject] => subject.clone(),
        _ => Expr::unsupported("reading documentation with `@doc`", call.span),
    }
}

pub fn show(call: &Call) -> Expr {
    let show = |shown: &Expr| call.library("show_named", [call.string(&call.text_of(shown)), shown.clone()]);
    call.node(Head::Block, call.args.iter().map(show).collect::<Vec<_>>())
}

pub fn assert(call: &Call) -> Expanded {
    let (condition, message) = match call.args {
        [] => return Err(call.misused("condition [message]")),
        [condition] => (condition, call.string(&call.text_of(condition))),
        [condition, message, ..] if message.is_string() => (condition, message.clone()),
        [condition, message, ..] => (condition, call.library("string", [message.clone()])),
    };
    let template = "$condition ? nothing : throw_assertion_error($message)";
    Ok(call.fill(template, &[("condition", condition), ("message", &message)]))
}

/// `@time` and its like. Arguments are evaluated in order, so the clock is read before the work.
pub fn measure(call: &Call) -> Expanded {
    let (label, work) = match (call.name, call.args) {
        ("@showtime", [work]) => (call.string(&call.text_of(work)), work),
        ("@time", [label, work]) => (label.clone(), work),
        _ => (call.literal(Literal::Nothing), call.only()?),
    };
    let template = match call.name {
        "@elapsed" => "seconds_since(time_ns(), $work)",
        "@timed" => "timed(time_ns(), allocated_bytes(), $work)",
        "@allocated" => "bytes_since(allocated_bytes(), $work)",
        _ => "report_time(time_ns(), $work, $label)",
    };
    Ok(call.fill(template, &[("work", work), ("label", &label)]))
}

pub fn log(call: &Call) -> Expanded {
    let [message, details @ ..] = call.args else { return Err(call.misused("message [name = value ...]")) };
    let level = match call.name {
        "@info" => "Info",
        "@warn" => "Warning",
        "@error" => "Error",
        // Nothing of a message that is not shown is evaluated.
        _ => return Ok(call.literal(Literal::Nothing)),
    };
    let pair = |detail: &Expr| match option(detail) {
        Some((name, value)) => call.library("Pair", [call.string(name), value.clone()]),
        None if detail.head() == Some(Head::Splat) => detail.clone(),
        None => call.library("Pair", [call.string(&call.text_of(detail)), detail.clone()]),
    };
    Ok(call.library(
        "log_message",
        [call.string(level), message.clone()].into_iter().chain(details.iter().map(pair)),
    ))
}

/// `@something` and `@coalesce`, which evaluate no more than they need.
pub fn first_present(call: &Call) -> Expr {
    let is_something = call.name == "@something";
    let absent = Expr::library(if is_something { "nothing" } else { "missing" }, call.span);
    let mut steps = vec![call.fill("local _value = $absent", &[("absent", &absent)])];
    for candidate in call.args {
        let holes = [("absent", &absent), ("candidate", candidate)];
        steps.push(call.fill("_value === $absent && (_value = $candidate)", &holes));
    }
    steps.push(call.fill(if is_something { "something(_value)" } else { "_value" }, &[]));
    call.node(Head::Block, steps)
}

pub fn evalpoly(call: &Call) -> Expanded {
    let [point, coefficients @ ..] = call.args else { return Err(call.misused("x c0 c1 ...")) };
    Ok(call.library("evalpoly", [point.clone(), call.node(Head::Tuple, coefficients)]))
}

/// `@invoke f(x::T, y)`, in which an argument without a type has its own.
pub fn invoke(call: &Call) -> Expanded {
    let Some([function, args @ ..]) = call.only()?.children_of(Head::Call) else {
        return Ok(Expr::unsupported("`@invoke` of anything but a call", call.span));
    };
    let mut steps = Vec::new();
    let mut keywords = Vec::new();
    let mut types = vec![Expr::library("Tuple", call.span)];
    let mut values = Vec::new();
    for (index, argument) in args.iter().enumerate() {
        if let Some([value, ty]) = argument.children_of(Head::Typed) {
            types.push(ty.clone());
            values.push(value.clone());
        } else if matches!(argument.head(), Some(Head::Parameters | Head::Kw)) {
            keywords.push(argument.clone());
        } else {
            let name = call.temporary(&index.to_string());
            steps.push(call.fill("local $name = $value", &[("name", &name), ("value", argument)]));
            types.push(call.library("Typeof", [name.clone()]));
            values.push(name);
        }
    }
    let target = [function.clone(), call.node(Head::Curly, types)];
    steps.push(call.library("invoke", keywords.into_iter().chain(target).chain(values)));
    Ok(call.node(Head::Block, steps))
}

/// A task runs to its end as it is spawned, so `$x` in it is just `x`.
pub fn spawn(call: &Call) -> Expanded {
    fn without_dollars(expr: &Expr) -> Expr {
        match expr.children_of(Head::Dollar) {
            Some([value]) => value.clone(),
            _ => map_children(expr, without_dollars),
        }
    }
    Ok(call.fill("run_task(() -> $work)", &[("work", &without_dollars(&call.last()?))]))
}

pub fn lock(call: &Call) -> Expanded {
    let [lock, work] = call.args else { return Err(call.misused("lock expression")) };
    let template = "(local _lock = $lock; lock(_lock); try $work finally unlock(_lock) end)";
    Ok(call.fill(template, &[("lock", lock), ("work", work)]))
}

/// A [`Head::Chain`], as one assignment for each operator.
pub fn chain(row: &Call) -> Expr {
    let total = row.temporary(&format!("total{}", row.span.end));
    let mut steps = vec![row.fill("local $total = $first", &[("total", &total), ("first", &row.args[0])])];
    for link in row.args[1..].chunks(2) {
        let span = link[0].span.to(link[1].span);
        let value = Expr::node(Head::Call, [link[0].clone(), total.clone(), link[1].clone()], span);
        steps.push(Expr::node(Head::Assign, [total.clone(), value], span));
    }
    row.node(Head::Block, steps)
}
