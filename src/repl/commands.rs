//! Carries out entries, and reports what they give.

use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use pjuliac_ir::Tag;
use pjuliac_runtime::host::{Fault, Stop};

use super::dialogue::NOT_TEXT;
use super::entries::{self, Command, CommandInfo, Entries};
use super::evaluator::{Cost, Evaluator, Halt};
use super::inspect::{self, Form};
use super::{help, packages};
use crate::diagnostics::{self, Diagnostic};
use crate::petit::check::Entry;
use crate::petit::check::typed::MethodBody;

/// An entry went wrong, and the user has been told.
struct Failed;

pub struct Repl {
    pub evaluator: Evaluator,
    entries: Entries,
    /// Whether a person is reading, who also wants to hear of definitions.
    is_interactive: bool,
    has_failed: bool,
    has_ended: bool,
    /// Whether the output's reader has gone, which ends the session quietly.
    is_unread: bool,
    wants_fresh_start: bool,
}

impl Repl {
    pub fn new(is_interactive: bool) -> Repl {
        let (evaluator, entries) = (Evaluator::new(), Entries::default());
        Repl {
            evaluator,
            entries,
            is_interactive,
            has_failed: false,
            has_ended: false,
            is_unread: false,
            wants_fresh_start: false,
        }
    }

    /// Without a terminal, it fails if any entry did.
    pub fn status(&self) -> u8 {
        (self.has_failed && !self.is_interactive).into()
    }

    pub fn has_ended(&self) -> bool {
        self.has_ended || self.is_unread
    }

    /// Takes a line, and runs the entry that it finishes, if any.
    #[must_use]
    pub fn feed(mut self, line: &str) -> Repl {
        if let Some(entry) = self.entries.push(line) {
            self.perform(&entry);
        }
        if std::mem::take(&mut self.wants_fresh_start) {
            // A process has one runtime, so the old one must go first.
            drop(self.evaluator);
            self.evaluator = Evaluator::new();
        }
        self
    }

    pub fn is_in_entry(&self) -> bool {
        self.entries.is_pending()
    }

    pub fn drop_entry(&mut self) {
        self.entries.take();
    }

    /// Drops the entry in progress over a line that cannot be read.
    pub fn refuse_line(&mut self) {
        self.drop_entry();
        self.complain(NOT_TEXT);
        self.has_failed = true;
    }

    /// At the end of the input, reports an entry that was left unfinished.
    pub fn finish_entry(&mut self) {
        if let Some(entry) = self.entries.take() {
            self.perform(&entry);
        }
    }

    fn perform(&mut self, entry: &str) {
        // A fault of the compiler has been reported by the panic hook; the variables are intact.
        let outcome = catch_unwind(AssertUnwindSafe(|| match entries::command(entry) {
            Some((info, operand)) => self.command(info, operand),
            None => self.evaluate(entry, false),
        }));
        self.start_line();
        let flushed = self.evaluator.host.flush();
        let went_well = self.written(flushed).is_ok() && matches!(outcome, Ok(Ok(())));
        self.has_failed |= !went_well && !self.is_unread;
    }

    fn command(&mut self, info: &CommandInfo, operand: &str) -> Result<(), Failed> {
        let is_optional = info.operand.starts_with('[') || info.command == Command::Describe;
        if operand.is_empty() != info.operand.is_empty() && !is_optional {
            let usage = format!("{} {}", info.word, info.operand);
            return Err(self.complain(format_args!("the command is written `{}`", usage.trim_end())));
        }
        let text = match info.command {
            Command::Time => return self.evaluate(operand, true),
            Command::Run => {
                let entry =
                    self.evaluator.session.borrow_mut().run_file(Path::new(operand.trim_matches('"')));
                return self.accept(entry).and_then(|entry| self.run(&entry)).map(drop);
            }
            Command::Exit => {
                self.has_ended = true;
                return Ok(());
            }
            Command::Flush => {
                self.wants_fresh_start = true;
                return Ok(());
            }
            Command::Describe if !operand.is_empty() => help::describe(&mut self.evaluator, operand),
            Command::Describe | Command::Help => Ok(help::commands()),
            Command::Ir => inspect::code(&mut self.evaluator, operand, Form::Ir),
            Command::Asm => inspect::code(&mut self.evaluator, operand, Form::Assembly),
            Command::Update => return self.pkg("update", Some(operand).filter(|it| !it.is_empty())),
            Command::Install => return self.pkg("install", operand.split_whitespace()),
            Command::Remove => return self.pkg("remove", [operand]),
        };
        match text {
            Ok(text) => self.say(&text),
            Err(message) => Err(self.complain(message)),
        }
    }

    fn pkg<'a>(&mut self, verb: &str, operands: impl IntoIterator<Item = &'a str>) -> Result<(), Failed> {
        match packages::run(verb, operands) {
            Ok(status) if status.success() => Ok(()),
            // It has said why.
            Ok(status) if status.code().is_some() => Err(Failed),
            Ok(_) => {
                self.evaluator.host.take_interrupt();
                Err(self.complain(format_args!("`#{verb}` was interrupted")))
            }
            Err(cause) => Err(self.complain(format_args!("cannot start the package manager: {cause}"))),
        }
    }

    fn evaluate(&mut self, text: &str, is_timed: bool) -> Result<(), Failed> {
        if let Some(hint) = entries::misspelt_command(text) {
            diagnostics::say(format_args!("warning: this line is a comment; {hint}"));
        }
        let known_methods = self.evaluator.session.borrow().program().methods.len();
        let entry = self.evaluator.session.borrow_mut().entry(text);
        let entry = self.accept(entry)?;
        if !entry.statements.is_empty() {
            let Cost { compiling, running, bytes } = self.run(&entry)?;
            self.start_line();
            if is_timed {
                let (seconds, milliseconds) = (running.as_secs_f64(), compiling.as_secs_f64() * 1e3);
                self.say(&format!("  {seconds:.6} seconds, {bytes} bytes allocated (after {milliseconds:.1} ms of compilation)\n"))?;
            }
        }
        if entry.silent {
            return Ok(());
        }
        if !entry.has_value {
            return self.announce(known_methods);
        }
        let ans = self.evaluator.session.borrow().ans();
        match self.evaluator.show(ans) {
            Some((text, tag)) if tag != Tag::NOTHING => self.say(&(text + "\n")),
            _ => Ok(()),
        }
    }

    /// Confirms the definition of a method.
    fn announce(&mut self, known_methods: usize) -> Result<(), Failed> {
        let session = self.evaluator.session.borrow();
        let program = session.program();
        let Some(method) = program.methods.values().as_slice()[known_methods..].last() else { return Ok(()) };
        let function = &program.functions[method.function];
        let is_own =
            function.name == function.qualified_name && matches!(method.body, MethodBody::Code { .. });
        if !self.is_interactive || !is_own {
            return Ok(());
        }
        let text = format!("{} (generic function with {})\n", function.name, help::method_count(function));
        self.say(&text)
    }

    fn accept(&mut self, checked: Result<Entry, Vec<Diagnostic>>) -> Result<Entry, Failed> {
        let diagnostics = checked.as_ref().map_or_else(|errors| errors, |entry| &entry.warnings);
        diagnostics::report(diagnostics, &self.evaluator.session.borrow().sources);
        checked.or(Err(Failed))
    }

    fn run(&mut self, entry: &Entry) -> Result<Cost, Failed> {
        self.evaluator.run(entry).map_err(|halt| match halt {
            Halt::Reported(stop) => {
                self.is_unread |= matches!(stop, Stop::Fault(Fault::ClosedPipe));
                Failed
            }
            Halt::Unloadable => self.complain("there is no memory left for this entry's code"),
        })
    }

    /// Keeps a value or the prompt off a line that the program left unfinished.
    fn start_line(&mut self) {
        if self.is_interactive && !self.evaluator.host.at_line_start() {
            let _ = self.say("\n");
        }
    }

    fn say(&mut self, text: &str) -> Result<(), Failed> {
        let written = self.evaluator.host.write(text);
        self.written(written)
    }

    /// Ends the session once its output has nowhere to go.
    fn written(&mut self, outcome: Result<(), Fault>) -> Result<(), Failed> {
        match outcome {
            Ok(()) | Err(Fault::Interrupted) => Ok(()),
            Err(Fault::ClosedPipe) => {
                self.is_unread = true;
                Ok(())
            }
            Err(_) => {
                self.has_ended = true;
                Err(self.complain("cannot write to standard output"))
            }
        }
    }

    fn complain(&mut self, message: impl Display) -> Failed {
        let _ = self.evaluator.host.flush();
        crate::diagnostics::say(format_args!("error: {message}"));
        Failed
    }
}
