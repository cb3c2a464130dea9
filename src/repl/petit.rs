//! How the REPL for Petit Julia meets the terminal: its greeting, its completions and its history.

use pjuliac_runtime::host::Host;
use rustyline::completion::FilenameCompleter;

use super::commands::Repl;
use super::dialogue::{Completions, Dialogue, offer};
use super::entries::{COMMANDS, Command, Entries, command};
use super::highlight::{BLUE, highlight, paint};
use crate::petit::stdlib;
use crate::pkg;

impl Dialogue for Repl {
    const PROMPT: &str = "ρjυλια> ";
    const HISTORY: &str = "history";

    fn new(is_interactive: bool) -> Self {
        Repl::new(is_interactive)
    }

    fn greeting(is_coloured: bool) -> [String; 2] {
        let name = if is_coloured { paint(BLUE, "ρjυλια") } else { "ρjυλια".into() };
        [
            format!("{name}  Petit Julia {}; for Julia, add `--lang julia`", env!("CARGO_PKG_VERSION")),
            "Type #help for help, and #exit or Ctrl-D to leave.".into(),
        ]
    }

    fn host(&mut self) -> &mut Host {
        &mut self.evaluator.host
    }

    fn feed(self, line: &str) -> Self {
        Repl::feed(self, line)
    }

    fn is_in_entry(&self) -> bool {
        Repl::is_in_entry(self)
    }

    fn drop_entry(&mut self) {
        Repl::drop_entry(self);
    }

    fn refuse_line(&mut self) {
        Repl::refuse_line(self);
    }

    fn finish(&mut self) {
        self.finish_entry();
    }

    fn has_ended(&self) -> bool {
        Repl::has_ended(self)
    }

    fn status(&self) -> u8 {
        Repl::status(self)
    }

    fn is_unfinished(text: &str) -> bool {
        Entries::are_unfinished(text)
    }

    fn complete(&self, text: &str, cursor: usize) -> Completions {
        let before = &text[..cursor];
        let line = before.rsplit('\n').next().unwrap_or(before).trim_start();
        let offer = |typed: &str, words| offer(typed, cursor, words);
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
            let names: Vec<String> = self.evaluator.session.borrow().completions(name).into_iter().collect();
            match name.split_once(':') {
                Some((_, rest)) if names.is_empty() && !rest.trim_start_matches(':').is_empty() => {
                    name = rest
                }
                _ => return offer(name, names),
            }
        }
    }

    fn highlight(text: &str) -> String {
        highlight(text)
    }

    /// The history is saved, so a registry's password stays out of it.
    fn for_history(text: &str) -> String {
        let clean = |line: &str| match command(line) {
            Some((info, url)) if info.command == Command::Update && url.contains("://") => {
                format!("{} {}", info.word, pkg::hide_login(url))
            }
            _ => line.to_owned(),
        };
        text.split('\n').map(clean).collect::<Vec<_>>().join("\n")
    }
}
