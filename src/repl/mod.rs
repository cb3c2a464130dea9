//! The REPL: reads entries from a terminal or a pipe, and compiles each to machine code.
//!
//! `entries` cuts lines into entries, `commands` says what each asks for, and `evaluator`
//! holds what lasts between them. `editor` adds all that needs a terminal.

mod commands;
mod editor;
mod entries;
mod evaluator;
mod help;
mod highlight;
mod inspect;
mod packages;
mod stored;

use std::io::IsTerminal;
use std::process::ExitCode;

use commands::Repl;

/// Runs until the end of the input or `#exit`. Without a terminal, fails if any entry did.
pub fn run() -> ExitCode {
    if std::io::stdin().is_terminal() {
        return editor::converse().map_or_else(
            |cause| {
                crate::diagnostics::say(format_args!("error: cannot use the terminal: {cause}"));
                ExitCode::FAILURE
            },
            |()| ExitCode::SUCCESS,
        );
    }
    let mut repl = Repl::new(false);
    while !repl.has_ended() {
        // Lines come through the runtime's buffer, so an entry that reads input gets the next ones.
        let Some(line) = repl.evaluator.host.read_line() else { break };
        repl = repl.feed_bytes(&line);
    }
    repl.finish_entry();
    if repl.has_failed() { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}
