//! `@simd`, which lets a loop add its floats in another order.
//!
//! No pass may reorder floats, since every level must give the same bits. So the order is chosen here: a long loop
//! runs in parts, each of which stores its terms and then sums them as `sum` does. Both steps can use vectors.

use pjuliac_specialise::Name;

use super::Expanded;
use super::template::Call;
use crate::julia::syntax::tree::{Expr, Head, Kind};

const CHOICE: &str = "
    for _indices in ($indices,)
        if is_simd_range(_indices) && are_simd_totals($totals)
            $prepare
            for _part in simd_parts(_indices)
                $reset
                $gather
                $add
            end
        else
            $as_written
        end
    end";

const STORE_TERM: &str = "
    let _term = $term
        is_simd_term($terms, _term) ? $terms[$count += 1] = _term : $total += _term
    end";

pub fn expand(call: &Call) -> Expanded {
    let written = call.last()?;
    Ok(in_parts(call, &written).unwrap_or(written))
}

fn in_parts(call: &Call, written: &Expr) -> Option<Expr> {
    let [heading, body] = written.children_of(Head::For)? else { return None };
    let [variable, indices] = heading.children_of(Head::Assign)? else { return None };
    variable.as_name().filter(|_| runs_through(body))?;

    let (mut totals, mut prepare, mut reset, mut add) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    let mut statements = statements_of(body);
    for (position, statement) in statements.iter_mut().enumerate() {
        let Some((total, term)) = sum_in(statement, written) else { continue };
        let [terms, count] = ["terms", "count"].map(|what| call.temporary(&format!("{what}{position}")));
        let holes = [("total", &total), ("term", &term), ("terms", &terms), ("count", &count)];
        prepare.push(call.fill("$terms = simd_terms($total)", &holes));
        reset.push(call.fill("$count = 0", &holes));
        add.push(call.fill("$total = add_simd_terms($total, $terms, $count)", &holes));
        *statement = call.fill(STORE_TERM, &holes);
        totals.push(total);
    }

    let block = |statements: Vec<Expr>| call.node(Head::Block, statements);
    let over = |range: &str, body: Expr| {
        let heading = call.node(Head::Assign, [variable.clone(), call.temporary(range)]);
        Expr::node(Head::For, [heading, body], written.span)
    };
    (!totals.is_empty()).then(|| {
        let holes = [
            ("indices", indices),
            ("totals", &call.node(Head::Tuple, totals)),
            ("prepare", &block(prepare)),
            ("reset", &block(reset)),
            ("gather", &over("part", block(statements))),
            ("add", &block(add)),
            ("as_written", &over("indices", body.clone())),
        ];
        call.fill(CHOICE, &holes)
    })
}

/// Whether code has no loop and no way out, and can be written twice.
fn runs_through(code: &Expr) -> bool {
    use Head::{Break, Continue, For, Function, Global, Lambda, MacroCall, Return, While};
    match &code.kind {
        Kind::Node(Break | Continue | For | Function | Global | Lambda | Return | While, _) => false,
        Kind::Node(MacroCall, _) => without_hint(code).is_some_and(runs_through),
        Kind::Node(_, parts) => parts.iter().all(runs_through),
        _ => true,
    }
}

fn without_hint(code: &Expr) -> Option<&Expr> {
    let [name, inner] = code.children_of(Head::MacroCall)? else { return None };
    matches!(name.macro_name()?, "@inbounds" | "@fastmath").then_some(inner)
}

fn statements_of(code: &Expr) -> Vec<Expr> {
    match (code.children_of(Head::Block), without_hint(code)) {
        (Some(statements), _) => statements.iter().flat_map(statements_of).collect(),
        (_, Some(inner)) => statements_of(inner),
        _ => vec![code.clone()],
    }
}

/// The two sides of `total += term`, if the loop names that total nowhere else.
fn sum_in(statement: &Expr, whole_loop: &Expr) -> Option<(Expr, Expr)> {
    let [total, term] = statement.children_of(Head::Update(Name::new("+")))? else { return None };
    (mentions(whole_loop, total.as_name()?) == 1).then(|| (total.clone(), term.clone()))
}

fn mentions(code: &Expr, name: Name) -> usize {
    match &code.kind {
        Kind::Node(_, parts) => parts.iter().map(|part| mentions(part, name)).sum(),
        _ => usize::from(code.as_name() == Some(name)),
    }
}
