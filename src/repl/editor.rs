//! The REPL on a terminal: the greeting, line editing, history, completion and colours.

use std::borrow::Cow;
use std::env;
use std::io::{self, ErrorKind};
use std::path::PathBuf;

use rustyline::completion::{Completer, Pair};
use rustyline::error::ReadlineError;
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::Hinter;
use rustyline::history::FileHistory;
use rustyline::validate::{ValidationContext, ValidationResult, Validator};
use rustyline::{ColorMode, CompletionType, Config, Context, Editor, Helper};

use super::dialogue::{Completions, Dialogue};
use super::highlight::{BOLD_GREEN, GREEN, MAGENTA, RED, paint};
use crate::streams;

/// The terminals on which the line editor does not work.
const WITHOUT_EDITING: [&str; 3] = ["dumb", "cons25", "emacs"];
const HISTORY_ENTRIES: usize = 10_000;

/// Holds the REPL while the editor reads, in order to complete its names.
struct Assistant<D>(Option<D>);

/// Gives the REPL back when the user leaves.
pub fn converse<D: Dialogue>() -> rustyline::Result<D> {
    let is_coloured = streams::is_coloured(io::stdout());
    streams::print(&greeting::<D>(is_coloured))?;
    let mut repl = D::new(true);
    repl.host().catch_interrupts();
    if env::var("TERM").is_ok_and(|terminal| WITHOUT_EDITING.contains(&&*terminal.to_lowercase())) {
        Ok(read_plainly(repl)?)
    } else {
        edit(repl, is_coloured)
    }
}

/// The terminal's driver edits the line, and Ctrl-C arrives as a signal.
fn read_plainly<D: Dialogue>(mut repl: D) -> io::Result<D> {
    while !repl.has_ended() {
        // A Ctrl-C that came too late for the last entry must not drop this one.
        if !repl.is_in_entry() {
            repl.host().take_interrupt();
            streams::print(D::PROMPT)?;
        }
        match repl.host().read_line() {
            Some(line) => repl = repl.feed_bytes(&line),
            None if repl.host().take_interrupt() => {
                repl.drop_entry();
                streams::print("\n")?;
            }
            None => break,
        }
    }
    Ok(repl)
}

fn edit<D: Dialogue>(mut repl: D, is_coloured: bool) -> rustyline::Result<D> {
    let config = Config::builder()
        .color_mode(if is_coloured { ColorMode::Forced } else { ColorMode::Disabled })
        .completion_type(CompletionType::List)
        .completion_show_all_if_ambiguous(true)
        .max_history_size(HISTORY_ENTRIES)?
        .build();
    let mut editor = Editor::<Assistant<D>, FileHistory>::with_config(config)?;
    // The session is worth having even if the history cannot be kept.
    let history = history_file(D::HISTORY);
    let _ = history.as_ref().map(|path| editor.load_history(path));
    while !repl.has_ended() {
        editor.set_helper(Some(Assistant(Some(repl))));
        let typed = editor.readline(&(D::PROMPT, paint(BOLD_GREEN, D::PROMPT)));
        repl = editor
            .helper_mut()
            .and_then(|assistant| assistant.0.take())
            .expect("the assistant holds the REPL");
        match typed {
            Ok(text) => {
                editor.add_history_entry(D::for_history(text.trim_end()))?;
                let _ = history.as_ref().map(|path| editor.append_history(path));
                repl = run_lines(repl, &text);
            }
            Err(ReadlineError::Interrupted) => {}
            Err(ReadlineError::Eof) => break,
            Err(ReadlineError::Io(cause)) if cause.kind() == ErrorKind::InvalidData => {
                streams::print("\n")?;
                repl.refuse_line();
            }
            Err(cause) => return Err(cause),
        }
    }
    Ok(repl)
}

/// Pasted text may hold several entries, which run as if they had been typed.
fn run_lines<D: Dialogue>(mut repl: D, text: &str) -> D {
    // A Ctrl-C that came too late for the last entry must not stop this one.
    repl.host().take_interrupt();
    for line in text.split('\n') {
        if !repl.has_ended() {
            repl = repl.feed(line);
        }
    }
    repl
}

/// The history's place under the XDG base directory specification, with its folder made.
fn history_file(name: &str) -> Option<PathBuf> {
    let state = env::var_os("XDG_STATE_HOME").map(PathBuf::from).filter(|path| path.is_absolute());
    let folder = state.or_else(|| Some(env::home_dir()?.join(".local/state")))?.join("pjuliac");
    std::fs::create_dir_all(&folder).ok()?;
    Some(folder.join(name))
}

fn greeting<D: Dialogue>(is_coloured: bool) -> String {
    let [top, left, right] =
        [GREEN, RED, MAGENTA].map(|colour| if is_coloured { paint(colour, "●") } else { "●".into() });
    let [first, second] = D::greeting(is_coloured);
    format!("\n   {top}    {first}\n  {left} {right}   {second}\n\n")
}

impl<D: Dialogue> Completer for Assistant<D> {
    type Candidate = Pair;

    fn complete(&self, text: &str, cursor: usize, _: &Context) -> Completions {
        self.0.as_ref().map_or(Ok((cursor, Vec::new())), |repl| repl.complete(text, cursor))
    }
}

impl<D: Dialogue> Highlighter for Assistant<D> {
    fn highlight<'l>(&self, text: &'l str, _: usize) -> Cow<'l, str> {
        D::highlight(text).into()
    }

    fn highlight_char(&self, _: &str, _: usize, kind: CmdKind) -> bool {
        kind != CmdKind::MoveCursor
    }
}

impl<D: Dialogue> Validator for Assistant<D> {
    fn validate(&self, context: &mut ValidationContext) -> rustyline::Result<ValidationResult> {
        let is_unfinished = D::is_unfinished(context.input());
        Ok(if is_unfinished { ValidationResult::Incomplete } else { ValidationResult::Valid(None) })
    }
}

impl<D: Dialogue> Hinter for Assistant<D> {
    type Hint = String;
}

impl<D: Dialogue> Helper for Assistant<D> {}
