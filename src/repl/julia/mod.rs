//! The REPL for Julia: one program that is compiled while it runs, and that each entry adds to.

mod completion;

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};

use pjuliac_runtime::host::Host;
use pjuliac_specialise::open::{Halt, Session};
use pjuliac_specialise::{Options, World};

use super::dialogue::{Completions, Dialogue, NOT_TEXT};
use super::highlight::{BLUE, highlight_code, paint};
use crate::diagnostics::{self, Diagnostic};
use crate::driver::{self, Driver};
use crate::engine::NativeEngine;
use crate::julia::host::diagnostic;
use crate::julia::library::Library;
use crate::julia::lower::{Definitions, lower_entry};
use crate::julia::{self, syntax};
use crate::source::SourceMap;

pub struct JuliaRepl {
    // The session borrows these two for as long as the process lasts.
    library: &'static Library,
    sources: &'static RefCell<SourceMap>,
    session: Session<'static>,
    engine: NativeEngine,
    definitions: Definitions,
    /// The lines of an entry that is not finished.
    pending: String,
    entries: usize,
    is_interactive: bool,
    has_failed: bool,
}

impl JuliaRepl {
    fn perform(&mut self, entry: &str) {
        // A fault of the compiler has been reported by the panic hook.
        let went_well = catch_unwind(AssertUnwindSafe(|| match entry.trim().strip_prefix('?') {
            Some(name) => self.describe(name.trim()),
            None => self.evaluate(entry),
        }));
        self.has_failed |= !went_well.unwrap_or(false);
        if self.is_interactive && !self.engine.host.at_line_start() {
            self.print("\n");
        }
    }

    fn evaluate(&mut self, entry: &str) -> bool {
        self.entries += 1;
        let name = format!("REPL[{}]", self.entries);
        let lowered = lower_entry(&name, entry, &mut self.sources.borrow_mut(), &mut self.definitions);
        match lowered {
            Ok(items) => {
                let outcome = self.session.run(items, &mut self.engine);
                self.settle(outcome)
            }
            Err(errors) => self.report(&errors),
        }
    }

    /// Reports a halt unless the program has, and says whether there was none.
    fn settle(&mut self, outcome: Result<(), Halt>) -> bool {
        match outcome {
            Ok(()) => true,
            Err(Halt::Stopped(_)) => false,
            Err(Halt::Refused(refusals)) => {
                let errors: Vec<_> =
                    refusals.into_iter().map(|refusal| diagnostic(refusal, self.library)).collect();
                self.report(&errors)
            }
        }
    }

    fn report(&self, errors: &[Diagnostic]) -> bool {
        diagnostics::report(errors, &self.sources.borrow());
        false
    }

    /// `?name`.
    fn describe(&mut self, name: &str) -> bool {
        let text =
            match (self.definitions.signatures(name, &self.sources.borrow()), self.library.describe(name)) {
                _ if name.is_empty() => {
                    "Type ?name to read about a function, a type or a constant.\n".to_owned()
                }
                (own, library) if own.is_empty() && library.is_empty() => {
                    let has_it = self.library.julia_has("Base", name);
                    let why =
                        if has_it { "is Julia's, but pjuliac's library lacks it" } else { "is not defined" };
                    diagnostics::say(format_args!("error: `{name}` {why}"));
                    return false;
                }
                (own, library) => library + &own,
            };
        self.print(&text);
        true
    }

    fn print(&mut self, text: &str) {
        let host = &mut self.engine.host;
        if let Err(fault) = host.write(text).and_then(|()| host.flush()) {
            self.engine.exit_status = Some(fault.quiet_status().unwrap_or(1));
        }
    }
}

impl Dialogue for JuliaRepl {
    const PROMPT: &str = "julia> ";
    const HISTORY: &str = "history-julia";

    fn new(is_interactive: bool) -> Self {
        let library = Library::load().unwrap_or_else(|cause| {
            diagnostics::say(format_args!("warning: {cause}"));
            Library::embedded()
        });
        let library = &*Box::leak(Box::new(library));
        let sources = &*Box::leak(Box::<RefCell<SourceMap>>::default());
        let host = Box::leak(Box::new(julia::host::Host::new(library, sources, String::new())));
        let settings = Driver::new(driver::Options::default()).engine_settings(false);
        JuliaRepl {
            library,
            sources,
            session: Session::new(host, Options { inline: true, shows_variables: false, world: World::Open }),
            engine: NativeEngine::new(settings),
            definitions: Definitions::default(),
            pending: String::new(),
            entries: 0,
            is_interactive,
            has_failed: false,
        }
    }

    fn greeting(is_coloured: bool) -> [String; 2] {
        let name = if is_coloured { paint(BLUE, "pjuliac") } else { "pjuliac".into() };
        [
            format!(
                "{name} {}  Julia 1.12; for Petit Julia, leave out `--lang julia`",
                env!("CARGO_PKG_VERSION")
            ),
            "Type ?name for help, and exit() or Ctrl-D to leave.".into(),
        ]
    }

    fn host(&mut self) -> &mut Host {
        &mut self.engine.host
    }

    fn feed(mut self, line: &str) -> Self {
        self.pending += line;
        self.pending.push('\n');
        if !Self::is_unfinished(&self.pending) {
            let entry = std::mem::take(&mut self.pending);
            self.perform(&entry);
        }
        self
    }

    fn is_in_entry(&self) -> bool {
        !self.pending.is_empty()
    }

    fn drop_entry(&mut self) {
        self.pending.clear();
    }

    fn refuse_line(&mut self) {
        self.drop_entry();
        diagnostics::say(format_args!("error: {NOT_TEXT}"));
        self.has_failed = true;
    }

    fn finish(&mut self) {
        let entry = std::mem::take(&mut self.pending);
        if !entry.is_empty() {
            self.perform(&entry);
        }
        if !self.has_ended() {
            let outcome = self.session.finish(&mut self.engine);
            self.has_failed |= !self.settle(outcome);
        }
    }

    fn has_ended(&self) -> bool {
        self.engine.exit_status.is_some()
    }

    fn status(&self) -> u8 {
        self.engine.exit_status.unwrap_or((self.has_failed && !self.is_interactive).into())
    }

    fn is_unfinished(text: &str) -> bool {
        !text.trim_start().starts_with('?') && syntax::is_unfinished(text)
    }

    fn complete(&self, text: &str, cursor: usize) -> Completions {
        completion::complete(text, cursor, self.library, &self.definitions)
    }

    fn highlight(text: &str) -> String {
        highlight_code(text, syntax::is_keyword)
    }
}
