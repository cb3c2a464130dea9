//! What the ways of reading entries need from the REPL of either language.

use pjuliac_runtime::host::Host;
use rustyline::completion::Pair;

/// Where the word to complete starts, and what it may become.
pub type Completions = rustyline::Result<(usize, Vec<Pair>)>;

pub trait Dialogue: Sized {
    const PROMPT: &str;
    /// The name of the file that keeps its history.
    const HISTORY: &str;

    fn new(is_interactive: bool) -> Self;
    /// The two lines of the greeting, each to stand beside a part of the logo.
    fn greeting(is_coloured: bool) -> [String; 2];
    fn host(&mut self) -> &mut Host;

    /// Takes a line, and runs the entry that it finishes, if any.
    #[must_use]
    fn feed(self, line: &str) -> Self;
    fn is_in_entry(&self) -> bool;
    fn drop_entry(&mut self);
    /// Drops the entry in progress over a line that cannot be read.
    fn refuse_line(&mut self);
    /// At the end of the input, reports an entry that was left unfinished.
    fn finish(&mut self);
    fn has_ended(&self) -> bool;
    /// The exit status, now that it has ended.
    fn status(&self) -> u8;

    fn is_unfinished(text: &str) -> bool;
    fn complete(&self, text: &str, cursor: usize) -> Completions;

    /// The same text, with escape sequences added.
    fn highlight(text: &str) -> String;

    /// What the history may keep of an entry.
    fn for_history(text: &str) -> String {
        text.to_owned()
    }

    /// Takes a line that may not be text.
    #[must_use]
    fn feed_bytes(mut self, line: &[u8]) -> Self {
        match str::from_utf8(line) {
            Ok(line) => return self.feed(line),
            Err(_) => self.refuse_line(),
        }
        self
    }
}

pub const NOT_TEXT: &str = "this line is not UTF-8; set the terminal or save the input as UTF-8";

/// Offers the words that start as what was typed before the cursor does.
pub fn offer(typed: &str, cursor: usize, words: Vec<String>) -> Completions {
    let words = words.into_iter().filter(|word| word.starts_with(typed));
    let pairs = words.map(|word| Pair { display: word.clone(), replacement: word }).collect();
    Ok((cursor - typed.len(), pairs))
}
