//! The checker's REPL mode.

use pjuliac::petit::check::Session;
use pjuliac::petit::check::typed::{ExprKind, Type};

fn session(entries: &[&str]) -> Session {
    let mut session = Session::new();
    for entry in entries {
        assert_eq!(session.entry(entry).unwrap().warnings, [], "{entry}");
    }
    session
}

#[test]
fn a_refused_entry_leaves_no_trace() {
    let mut session = session(&["struct A x end", "function f(a) a.x end"]);
    let before = format!("{:?}", session.program());
    let entry = "include(\"list.jl\"); struct A x; y end; function f(a) late(a) end; g = 1; 1 + true";
    assert!(session.entry(entry).is_err());
    assert_eq!(format!("{:?}", session.program()), before);
    for gone in ["g", "list::len", "A(1).y", "A(1, 2)", "ans.y"] {
        assert!(session.entry(gone).is_err(), "{gone}");
    }
    assert!(session.entry("struct B y end; f(A(1)); B(1).y").is_ok());
}

#[test]
fn functions_may_use_later_names() {
    let mut session = session(&["function f(p) g(p.x + n) end"]);
    assert!(session.entry("n").is_err() && session.entry("g(1)").is_err());
    session.entry("function g(v) v end; struct P x end; n = 1").unwrap();
    assert!(session.program().functions.values().all(|function| function.methods.len() == 1));
    assert!(session.program().fields.values().all(|field| field.candidates.len() == 1));
    assert_eq!(session.program().globals.values().filter(|global| global.name == "n").count(), 1);
}

#[test]
fn a_method_replaces_the_one_with_its_signature() {
    let mut session = session(&["function f(x) 1 end", "function f(x::Int64) 2 end"]);
    session.entry("function f(y) 3 end").unwrap();
    let methods = &session.program().functions[session.lookup("f").function.unwrap()].methods;
    assert_eq!((methods.len(), methods[1]), (2, session.program().methods.last().unwrap().0));
}

#[test]
fn a_struct_gets_a_new_type_only_if_it_changes() {
    let mut session = session(&["struct P x; next::P end"]);
    let first = session.lookup("P").structure;
    session.entry("struct P x; next::P end").unwrap();
    assert_eq!(session.lookup("P").structure, first);
    session.entry("struct P x end").unwrap();
    assert_ne!(session.lookup("P").structure, first);
    assert!(session.entry("P(1, ans)").is_err());
    let built = session.entry("P(1)").unwrap().statements[0];
    assert_eq!(session.program().exprs[built].ty, Type::Struct(session.lookup("P").structure.unwrap()));
}

#[test]
fn a_top_level_loop_assigns_existing_globals() {
    let mut session = session(&["total = 0"]);
    let entry = session.entry("for i = 1:3 own = i; total += own end;").unwrap();
    let ExprKind::For { body, .. } = &session.program().exprs[entry.statements[0]].kind else { panic!() };
    assert_eq!(body.locals.len(), 1);
    assert!(entry.silent && entry.has_value);
}

#[test]
fn completion_reaches_into_packages() {
    let session = session(&["elapsed = 1", "1; include(\"acker.jl\")", "function f() elsewhere end"]);
    assert_eq!(session.completions("el"), ["elapsed", "else", "elseif"]);
    assert_eq!(session.completions("acker::a"), ["acker::ack"]);
}
