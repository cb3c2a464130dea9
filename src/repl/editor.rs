//! The REPL on a terminal: the greeting, line editing, history, completion and colours.

use std::borrow::Cow;
use std::env;
use std::io::{self, ErrorKind};
use std::path::PathBuf;

use rustyline::completion::{Completer, FilenameCompleter, Pair};
use rustyline::error::ReadlineError;
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::Hinter;
use rustyline::history::FileHistory;
use rustyline::validate::{ValidationContext, ValidationResult, Validator};
use rustyline::{ColorMode, CompletionType, Config, Context, Editor, Helper};

use super::commands::Repl;
use super::entries::{COMMANDS, Command, Entries, command};
use super::highlight::{BLUE, BOLD_GREEN, GREEN, MAGENTA, RED, highlight, paint};
use crate::{pkg, stdlib, streams};

const PROMPT: &str = "ρjυλια> ";
/// The terminals on which the line editor does not work.
const WITHOUT_EDITING: [&str; 3] = ["dumb", "cons25", "emacs"];
const HISTORY_ENTRIES: usize = 10_000;

/// Holds the REPL while the editor reads, in order to complete its names.
struct Assistant(Option<Repl>);

pub fn converse() -> rustyline::Result<()> {
    let is_coloured = streams::is_coloured(io::stdout());
    streams::print(&greeting(is_coloured))?;
    let mut repl = Repl::new(true);
    repl.evaluator.host.catch_interrupts();
    if env::var("TERM").is_ok_and(|terminal| WITHOUT_EDITING.contains(&&*terminal.to_lowercase())) {
        Ok(read_plainly(repl)?)
    } else {
        edit(repl, is_coloured)
    }
}

/// The terminal's driver edits the line, and Ctrl-C arrives as a signal.
fn read_plainly(mut repl: Repl) -> io::Result<()> {
    while !repl.has_ended() {
        // A Ctrl-C that came too late for the last entry must not drop this one.
        if !repl.is_in_entry() {
            repl.evaluator.host.take_interrupt();
            streams::print(PROMPT)?;
        }
        match repl.evaluator.host.read_line() {
            Some(line) => repl = repl.feed_bytes(&line),
            None if repl.evaluator.host.take_interrupt() => {
                repl.drop_entry();
                streams::print("\n")?;
            }
            None => break,
        }
    }
    Ok(())
}

fn edit(mut repl: Repl, is_coloured: bool) -> rustyline::Result<()> {
    let config = Config::builder()
        .color_mode(if is_coloured { ColorMode::Forced } else { ColorMode::Disabled })
        .completion_type(CompletionType::List)
        .completion_show_all_if_ambiguous(true)
        .max_history_size(HISTORY_ENTRIES)?
        .build();
    let mut editor = Editor::<Assistant, FileHistory>::with_config(config)?;
    // The session is worth having even if the history cannot be kept.
    let history = history_file();
    let _ = history.as_ref().map(|path| editor.load_history(path));
    while !repl.has_ended() {
        editor.set_helper(Some(Assistant(Some(repl))));
        let typed = editor.readline(&(PROMPT, paint(BOLD_GREEN, PROMPT)));
        repl = editor
            .helper_mut()
            .and_then(|assistant| assistant.0.take())
            .expect("the assistant holds the REPL");
        match typed {
            Ok(text) => {
                editor.add_history_entry(without_logins(text.trim_end()))?;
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
    Ok(())
}

/// Pasted text may hold several entries, which run as if they had been typed.
fn run_lines(mut repl: Repl, text: &str) -> Repl {
    // A Ctrl-C that came too late for the last entry must not stop this one.
    repl.evaluator.host.take_interrupt();
    for line in text.split('\n') {
        if !repl.has_ended() {
            repl = repl.feed(line);
        }
    }
    repl
}

/// The history is saved, so a registry's password stays out of it.
fn without_logins(text: &str) -> String {
    let clean = |line: &str| match command(line) {
        Some((info, url)) if info.command == Command::Update && url.contains("://") => {
            format!("{} {}", info.word, pkg::hide_login(url))
        }
        _ => line.to_owned(),
    };
    text.split('\n').map(clean).collect::<Vec<_>>().join("\n")
}

/// The history's place under the XDG base directory specification, with its folder made.
fn history_file() -> Option<PathBuf> {
    let state = env::var_os("XDG_STATE_HOME").map(PathBuf::from).filter(|path| path.is_absolute());
    let folder = state.or_else(|| Some(env::home_dir()?.join(".local/state")))?.join("pjuliac");
    std::fs::create_dir_all(&folder).ok()?;
    Some(folder.join("history"))
}

fn greeting(is_coloured: bool) -> String {
    let [top, left, right, name] = [(GREEN, "●"), (RED, "●"), (MAGENTA, "●"), (BLUE, "ρjυλια")]
        .map(|(colour, text)| if is_coloured { paint(colour, text) } else { text.into() });
    let version = env!("CARGO_PKG_VERSION");
    format!(
        "\n   {top}    {name}  Petit Julia {version}\n  {left} {right}   Type #help for help, and #exit or Ctrl-D to leave.\n\n"
    )
}

impl Completer for Assistant {
    type Candidate = Pair;

    fn complete(&self, text: &str, cursor: usize, _: &Context) -> rustyline::Result<(usize, Vec<Pair>)> {
        let before = &text[..cursor];
        let line = before.rsplit('\n').next().unwrap_or(before).trim_start();
        let offer = |typed: &str, words: Vec<String>| {
            let words = words.into_iter().filter(|word| word.starts_with(typed));
            let pairs = words.map(|word| Pair { display: word.clone(), replacement: word }).collect();
            Ok((cursor - typed.len(), pairs))
        };
        if line.is_empty() {
            return offer("", vec!["    ".into()]);
        }
        if line.starts_with('#') && !line.contains(' ') {
            return offer(line, COMMANDS.iter().map(|info| info.word.into()).collect());
        }
        if line.starts_with("#run ") {
            return FilenameCompleter::new().complete_path(text, cursor);
        }
        if let Some(typed) = line.strip_prefix("include(\"") {
            let (start, mut pairs) = offer(typed, stdlib::names().map(String::from).collect())?;
            pairs.extend(FilenameCompleter::new().complete_path(text, cursor)?.1);
            return Ok((start, pairs));
        }
        let is_in_name = |character: char| character.is_alphanumeric() || matches!(character, '_' | ':');
        let mut name = &line[line.trim_end_matches(is_in_name).len()..];
        // What precedes `::` is a package, or else a parameter whose type is being written.
        loop {
            let names = self.0.iter().flat_map(|repl| repl.evaluator.session.completions(name));
            let names: Vec<String> = names.collect();
            match name.split_once(':') {
                Some((_, rest)) if names.is_empty() && !rest.trim_start_matches(':').is_empty() => {
                    name = rest
                }
                _ => return offer(name, names),
            }
        }
    }
}

impl Highlighter for Assistant {
    fn highlight<'l>(&self, text: &'l str, _: usize) -> Cow<'l, str> {
        highlight(text).into()
    }

    fn highlight_char(&self, _: &str, _: usize, kind: CmdKind) -> bool {
        kind != CmdKind::MoveCursor
    }
}

impl Validator for Assistant {
    fn validate(&self, context: &mut ValidationContext) -> rustyline::Result<ValidationResult> {
        let is_unfinished = Entries::are_unfinished(context.input());
        Ok(if is_unfinished { ValidationResult::Incomplete } else { ValidationResult::Valid(None) })
    }
}

impl Hinter for Assistant {
    type Hint = String;
}

impl Helper for Assistant {}
