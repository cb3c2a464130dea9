//! The REPL: reads entries from a terminal or a pipe, and compiles each to machine code.
//!
//! For Petit Julia, `entries` cuts lines into entries, `commands` says what each asks for, and `evaluator`
//! holds what lasts between them; `julia` does all three for Julia. `editor` adds all that needs a terminal.

mod commands;
mod dialogue;
mod editor;
mod entries;
mod evaluator;
mod help;
mod highlight;
mod inspect;
mod julia;
mod packages;
mod petit;

use std::io::IsTerminal;
use std::process::ExitCode;

use dialogue::Dialogue;

use crate::language::Language;

/// Runs until the input ends or the user leaves. Without a terminal, fails if any entry did.
pub fn run(language: Language) -> ExitCode {
    match language {
        Language::Petit => converse::<commands::Repl>(),
        Language::Julia => converse::<julia::JuliaRepl>(),
    }
}

fn converse<D: Dialogue>() -> ExitCode {
    let ended = if std::io::stdin().is_terminal() { editor::converse() } else { Ok(read_piped::<D>()) };
    match ended {
        Ok(mut repl) => {
            repl.finish();
            repl.status().into()
        }
        Err(cause) => {
            crate::diagnostics::say(format_args!("error: cannot use the terminal: {cause}"));
            ExitCode::FAILURE
        }
    }
}

fn read_piped<D: Dialogue>() -> D {
    let mut repl = D::new(false);
    while !repl.has_ended() {
        // Lines come through the runtime's buffer, so an entry that reads input gets the next ones.
        let Some(line) = repl.host().read_line() else { break };
        repl = repl.feed_bytes(&line);
    }
    repl
}
