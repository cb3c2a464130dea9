//! The macros of `Test`. A file has hundreds of them, so each leaves all it can to `test.jl`.

use pjuliac_specialise::generic::Literal;

use super::Expanded;
use super::template::{Call, option};
use crate::julia::syntax::operators::{Precedence, precedence, undotted};
use crate::julia::syntax::tree::{Expr, Head};

/// What a report says of a test before its outcome.
fn site(call: &Call, tested: &Expr) -> Expr {
    call.string(&format!("{}\n  Expression: {}", call.context.place_of(call.span), call.text_of(tested)))
}

pub fn test(call: &Call) -> Expanded {
    let misused = || call.misused("condition [keyword = value ...]");
    let [condition, options @ ..] = call.args else { return Err(misused()) };
    let mut broken = call.literal(Literal::Bool(call.name == "@test_broken"));
    let mut skip = None;
    let mut keywords = Vec::new();
    for written in options {
        match option(written).ok_or_else(misused)? {
            ("broken", value) => broken = value.clone(),
            ("skip", value) => skip = Some(value),
            (name, value) => {
                keywords.push(call.node(Head::Kw, [Expr::name(name, written.span), value.clone()]))
            }
        }
    }
    let condition = match condition.children_of(Head::Call) {
        _ if keywords.is_empty() => condition.clone(),
        Some(parts) => Expr::node(Head::Call, [parts, &keywords].concat(), condition.span),
        None => return Err(misused().note("only a call or an operator takes keywords")),
    };
    let site = site(call, &condition);
    let skipped = call.library("record_skipped", [site.clone()]);
    if call.name == "@test_skip" {
        return Ok(skipped);
    }
    let template = "record_test($site, try $verdict catch; verdict_of_exception() end, $broken)";
    let run =
        call.fill(template, &[("site", &site), ("verdict", &verdict(call, &condition)), ("broken", &broken)]);
    Ok(match skip {
        Some(skip) => call.node(Head::If, [skip.clone(), skipped, run]),
        None => run,
    })
}

/// The functions whose arguments the report of a failure shows.
const SHOWN_CALLS: [&str; 7] =
    ["isequal", "isapprox", "occursin", "startswith", "endswith", "isempty", "contains"];

/// The library makes a comparison or one of those calls itself, so that it can show the operands.
fn verdict(call: &Call, condition: &Expr) -> Expr {
    let negated = match condition.children_of(Head::Call) {
        Some([operator, inner]) if operator.as_name().is_some_and(|name| name.as_str() == "!") => Some(inner),
        _ => None,
    };
    let is_plain = |side: &Expr| !matches!(side.head(), Some(Head::Splat | Head::Kw | Head::Parameters));
    if let Some(parts @ [function, args @ ..]) = negated.unwrap_or(condition).children_of(Head::Call)
        && let Some(name) = function.as_name().map(|name| name.as_str())
        && args.iter().all(is_plain)
    {
        if args.len() == 2 && precedence(name) == Some(Precedence::Comparison) && undotted(name).is_none() {
            let judge =
                if negated.is_some() { "verdict_of_negated_comparison" } else { "verdict_of_comparison" };
            return call.library(judge, [&[call.string(name)], parts].concat());
        }
        if SHOWN_CALLS.contains(&name) {
            let opening = if negated.is_some() { format!("!({name}(") } else { format!("{name}(") };
            let first = [call.string(&opening), call.literal(Literal::Bool(negated.is_some()))];
            return call.library("verdict_of_call", [&first, parts].concat());
        }
    }
    call.library("verdict_of", [condition.clone()])
}

pub fn throws(call: &Call) -> Expanded {
    let [expected, work] = call.args else { return Err(call.misused("exception expression")) };
    let template = "record_throw($site, try $work; NoException() catch; caught() end, $expected)";
    Ok(call.fill(template, &[("site", &site(call, work)), ("work", work), ("expected", expected)]))
}

pub fn logs(call: &Call) -> Expanded {
    let [patterns @ .., work] = call.args else { return Err(call.misused("[pattern ...] expression")) };
    if let Some(written) = patterns.iter().find(|written| option(written).is_some()) {
        return Ok(Expr::unsupported("the options of `@test_logs`", written.span));
    }
    let first = [site(call, work), call.fill("() -> $work", &[("work", work)])];
    Ok(call.library("record_logs", [&first, patterns].concat()))
}

pub fn no_warning(call: &Call) -> Expanded {
    let work = call.only()?;
    Ok(call.fill("record_silence($site, () -> $work)", &[("site", &site(call, work)), ("work", work)]))
}

pub fn warning(call: &Call) -> Expanded {
    let [message, work] = call.args else { return Err(call.misused("message expression")) };
    let holes = [("site", &site(call, work)), ("message", message), ("work", work)];
    Ok(call.fill("record_warning($site, $message, () -> $work)", &holes))
}

/// The function is wrapped, so that the arguments stay as they are written.
pub fn inferred(call: &Call) -> Expanded {
    let (allowed, work) = match call.args {
        [work] => (Expr::library("Bottom", call.span), work),
        [allowed, work] => (allowed.clone(), work),
        _ => return Err(call.misused("[type] f(x)")),
    };
    let (function, args) = match (work.children_of(Head::Call), work.children_of(Head::Ref)) {
        (Some([function, args @ ..]), _) => (function.clone(), args),
        (_, Some(args)) => (Expr::library("getindex", call.span), args),
        _ => return Ok(Expr::unsupported("`@inferred` of anything but a call or an index", call.span)),
    };
    let checked = call.library("checking_inference", [function, allowed]);
    Ok(call.node(Head::Call, [&[checked], args].concat()))
}

pub fn set(call: &Call) -> Expanded {
    let misused = || call.misused("[\"name\"] [verbose = true] begin ... end");
    let [options @ .., body] = call.args else { return Err(misused()) };
    let mut description = None;
    let mut verbose = call.literal(Literal::Bool(false));
    let mut timed = call.literal(Literal::Bool(true));
    for written in options {
        match option(written) {
            Some(("verbose", value)) => verbose = value.clone(),
            Some(("showtiming", value)) => timed = value.clone(),
            Some((name, _)) => {
                return Ok(Expr::unsupported(&format!("the option `{name}` of `@testset`"), written.span));
            }
            None if written.is_string() => description = Some(written.clone()),
            None => return Ok(Expr::unsupported("other types of test set", written.span)),
        }
    }
    let place = call.string(&call.context.place_of(call.span));
    let start =
        |default: Expr| call.library("start_test_set", [description.unwrap_or(default), verbose, timed]);
    let name = match body.head() {
        Some(Head::Block) => call.string("test set"),
        Some(Head::Call) => call.string(&call.text_of(&body.children_of(Head::Call).ok_or_else(misused)?[0])),
        // It is no set of its own: its variables only add to the report of a failure.
        Some(Head::Let) => return Ok(body.clone()),
        _ => {
            let Some([iterations, body]) = body.children_of(Head::For) else { return Err(misused()) };
            let start = start(loop_description(call, iterations));
            let template =
                "($start; try $body catch; record_stray_exception($place) finally finish_test_set() end)";
            let round = call.fill(template, &[("start", &start), ("body", body), ("place", &place)]);
            return Ok(call.node(Head::For, [iterations.clone(), round]));
        }
    };
    let template =
        "($start; try let; $body end catch; record_stray_exception($place) end; finish_test_set())";
    Ok(call.fill(template, &[("start", &start(name)), ("body", body), ("place", &place)]))
}

/// `"i = $i, j = $j"`.
fn loop_description(call: &Call, iterations: &Expr) -> Expr {
    let mut parts = Vec::new();
    for iteration in iterations.children_of(Head::Block).unwrap_or(std::slice::from_ref(iterations)) {
        if let Some([variable, _]) = iteration.children_of(Head::Assign) {
            let comma = if parts.is_empty() { "" } else { ", " };
            parts.push(call.string(&format!("{comma}{} = ", call.text_of(variable))));
            parts.push(variable.clone());
        }
    }
    call.node(Head::String, parts)
}
