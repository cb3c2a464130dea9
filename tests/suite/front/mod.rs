//! Tests of the front end and of the command line.

mod bounds;
pub mod command;
mod includes;
mod julia_bounds;
mod julia_check;
mod julia_mutations;
mod languages;
mod manual;
mod messages;
mod parsing;
mod session;
mod typing;

use std::path::Path;

use pjuliac::diagnostics::{self, Diagnostic};
use pjuliac::petit::check::{self, Checked};
use pjuliac::petit::packages::{self, Main};
use pjuliac::source::SourceMap;

/// Checks `text` as the file `test.jl`.
fn check(text: &str) -> (SourceMap, Result<Checked, Vec<Diagnostic>>) {
    let mut sources = SourceMap::default();
    sources.add("test.jl", text);
    let units = packages::load(&mut sources, Main::File(Path::new("test.jl")));
    let checked = units.and_then(|units| check::check(&units, &sources));
    (sources, checked)
}

/// The errors or the warnings that `text` draws, as the user reads them.
fn messages(text: &str) -> String {
    let (sources, checked) = check(text);
    diagnostics::render(&checked.map_or_else(|errors| errors, |checked| checked.warnings), &sources, false)
}
