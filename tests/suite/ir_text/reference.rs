//! `docs/ir.md` against the table of operations, and that table against the definitions.

use std::collections::BTreeSet;

use pjuliac_ir::text::{mnemonic, operations};

use crate::front::command::Folder;

const REFERENCE: &str = include_str!("../../../docs/ir.md");
const DEFINITIONS: &str = include_str!("../../../ir/src/op.rs");

/// Parameters have their own syntax, and the others never stand in a closed program in SSA form.
const WITHOUT_TEXT: [&str; 4] = ["Param", "GetVar", "SetVar", "Opaque"];

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

#[test]
fn the_table_has_every_operation() {
    let table = format!("{:?}", operations());
    let listed: BTreeSet<&str> = words(&table).chain(WITHOUT_TEXT).collect();
    for name in ["Op", "UnaryOp", "BinaryOp", "Cond"] {
        let (_, rest) = DEFINITIONS.split_once(&format!("pub enum {name} {{")).unwrap();
        let lines = rest.lines().take_while(|&line| line != "}");
        let variants = lines
            .filter_map(|line| line.strip_prefix("    "))
            .filter(|line| line.starts_with(char::is_uppercase));
        for variant in variants.filter_map(|line| words(line).next()) {
            assert!(listed.contains(variant), "{name}::{variant} is not in ir/src/text/operations.rs");
        }
    }
}

#[test]
fn the_reference_has_every_operation_and_no_other() {
    let (_, section) = REFERENCE.split_once("\n## Operations\n").unwrap();
    let rows =
        section.lines().take_while(|line| !line.starts_with("## ")).filter(|line| line.starts_with("| `"));
    let first_cells = rows.filter_map(|row| row.split('|').nth(1));
    let forms = first_cells.flat_map(|cell| cell.split('`').skip(1).step_by(2));
    let documented: BTreeSet<String> =
        forms.filter_map(|form| words(form).next()).map(str::to_owned).collect();
    let mut defined: BTreeSet<String> = operations().into_iter().map(mnemonic).collect();
    // Constants are written where they are used.
    defined.retain(|word| word != "const" && word != "tag");
    assert_eq!(documented, defined);
}

#[test]
fn the_example_of_the_reference_runs() {
    let block = |language: &str| {
        REFERENCE.split_once(&format!("```{language}\n")).unwrap().1.split_once("```").unwrap().0
    };
    let folder = Folder::with(&[("sum.ir", block("ir"))]);
    let (command, output) = block("console").split_once('\n').unwrap();
    assert_eq!(command, "$ pjuliac run sum.ir");
    assert_eq!(folder.succeeds(&["run", "sum.ir"]), output);
}
