//! Gathers lines into entries, and tells commands from code.

use crate::diagnostics::suggest::did_you_mean;
use crate::petit::syntax::layout::GrowingText;

/// What a line that starts with `#` or `?` can ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Describe,
    Run,
    Time,
    Ir,
    Asm,
    Flush,
    Update,
    Install,
    Remove,
    Help,
    Exit,
}

pub struct CommandInfo {
    pub command: Command,
    pub word: &'static str,
    /// Empty if it takes none, and in brackets if it may be left out.
    pub operand: &'static str,
    pub summary: &'static str,
}

const fn info(
    command: Command,
    word: &'static str,
    operand: &'static str,
    summary: &'static str,
) -> CommandInfo {
    CommandInfo { command, word, operand, summary }
}

pub const COMMANDS: &[CommandInfo] = &[
    info(Command::Describe, "?", "NAME", "Show the documentation and the methods of a name"),
    info(Command::Run, "#run", "FILE", "Run a file, keeping its definitions"),
    info(Command::Time, "#time", "EXPR", "Evaluate, and show the time and the memory that it took"),
    info(Command::Ir, "#ir", "NAME", "Show a function's optimised IR; `#ir f(Int64)` chooses argument types"),
    info(Command::Asm, "#asm", "NAME", "Show its machine code"),
    info(Command::Flush, "#flush", "", "Forget every definition and variable"),
    info(
        Command::Update,
        "#update",
        "[URL]",
        "Fetch the index of packages, from the registry named now or earlier",
    ),
    info(Command::Install, "#install", "NAME", "Install a package in the current folder"),
    info(Command::Remove, "#remove", "NAME", "Remove a package from the current folder"),
    info(Command::Help, "#help", "", "Show this list"),
    info(Command::Exit, "#exit", "", "Leave; so does Ctrl-D"),
];

/// The command that an entry is, with its operand. Any other `#` starts a comment.
pub fn command(entry: &str) -> Option<(&'static CommandInfo, &str)> {
    COMMANDS.iter().find_map(|info| {
        let rest = entry.trim_start().strip_prefix(info.word)?;
        let stands_alone =
            info.command == Command::Describe || rest.chars().next().is_none_or(char::is_whitespace);
        stands_alone.then_some((info, rest.trim()))
    })
}

/// A hint for a comment whose first word is nearly a command.
pub fn misspelt_command(entry: &str) -> Option<String> {
    let is_one_word =
        |word: &&str| word.strip_prefix('#').is_some_and(|rest| rest.starts_with(char::is_alphabetic));
    let word = entry.split_whitespace().next().filter(is_one_word)?;
    did_you_mean(word, COMMANDS.iter().map(|info| info.word))
}

/// The lines of the entry in progress.
#[derive(Default)]
pub struct Entries {
    text: String,
    /// The part of it that is code.
    code: GrowingText,
}

impl Entries {
    /// Adds a line, and gives the entry if that finishes it.
    pub fn push(&mut self, line: &str) -> Option<String> {
        let piece = if self.is_pending() { format!("\n{line}") } else { line.to_owned() };
        let code = match command(line).filter(|_| !self.is_pending()) {
            Some((info, operand)) if info.command == Command::Time => operand,
            Some(_) => "",
            None => &piece,
        };
        self.text += &piece;
        if self.code.is_unfinished_after(code) { None } else { self.take() }
    }

    pub fn is_pending(&self) -> bool {
        !self.text.is_empty()
    }

    /// Gives up waiting for the rest of the entry.
    pub fn take(&mut self) -> Option<String> {
        Some(std::mem::take(self).text).filter(|text| !text.trim().is_empty())
    }

    /// Whether these lines stop in the middle of an entry.
    pub fn are_unfinished(text: &str) -> bool {
        let mut entries = Entries::default();
        text.split('\n').for_each(|line| drop(entries.push(line)));
        entries.is_pending()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_words_are_commands() {
        let read = |entry| command(entry).map(|(info, operand)| (info.command, operand));
        assert_eq!(read("  #run  a b.jl "), Some((Command::Run, "a b.jl")));
        assert_eq!(read("?f"), Some((Command::Describe, "f")));
        assert_eq!(read("#running total"), None);
        assert_eq!(read("# exit"), None);
    }

    #[test]
    fn an_entry_ends_with_its_last_block() {
        let mut entries = Entries::default();
        assert_eq!(entries.push("#time for i = 1:2"), None);
        assert_eq!(entries.push("end").as_deref(), Some("#time for i = 1:2\nend"));
        assert!(Entries::are_unfinished("#help\n1 +") && !Entries::are_unfinished("#run (\n1"));
    }
}
