//! Takes one program through the stages, showing and timing each as asked.

mod dumps;

use std::io::{self, Write};
use std::path::Path;

pub use dumps::{Dumps, TreeFormat};

use crate::check::{self, typed};
use crate::diagnostics::{self, Diagnostic};
use crate::packages::{self, Main};
use crate::source::SourceMap;
use crate::syntax;

#[derive(Clone, Default)]
pub struct Options {
    pub warnings: bool,
    pub dumps: Dumps,
}

#[derive(Debug)]
pub enum Failure {
    /// A fault in the program or its files.
    Refused(Vec<Diagnostic>),
    /// The system refused something that concerns no file.
    System(io::Error),
}

impl From<Vec<Diagnostic>> for Failure {
    fn from(errors: Vec<Diagnostic>) -> Self {
        Self::Refused(errors)
    }
}

impl From<Box<Diagnostic>> for Failure {
    fn from(error: Box<Diagnostic>) -> Self {
        Self::Refused(vec![*error])
    }
}

impl From<io::Error> for Failure {
    fn from(cause: io::Error) -> Self {
        Self::System(cause)
    }
}

/// Writes to standard output. A reader that has seen enough, such as `head`, is no failure.
pub fn print(text: &str) -> io::Result<()> {
    let mut stdout = io::stdout();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written,
    }
}

pub struct Driver {
    options: Options,
    pub sources: SourceMap,
}

impl Driver {
    pub fn new(options: Options) -> Self {
        Self { options, sources: SourceMap::default() }
    }

    fn read(&mut self, path: &Path) -> Result<(), Failure> {
        packages::read_source(&mut self.sources, path)?;
        if self.options.dumps.tokens {
            print(&syntax::dump::tokens(&syntax::layout::lay_out(&self.sources.files()[0])?, &self.sources))?;
        }
        Ok(())
    }

    fn dump_ast(&self, file: &syntax::ast::File) -> io::Result<()> {
        self.options
            .dumps
            .ast
            .map_or(Ok(()), |format| print(&format.show(&syntax::dump::tree(file, &self.sources))))
    }

    /// Parses a file without its includes.
    pub fn parse(&mut self, path: &Path) -> Result<(), Failure> {
        self.read(path)?;
        Ok(self.dump_ast(&syntax::parse(&self.sources.files()[0])?)?)
    }

    pub fn check(&mut self, path: &Path) -> Result<typed::Program, Failure> {
        self.read(path)?;
        let units = packages::load(&mut self.sources, Main::File(path))?;
        self.dump_ast(&units.units[units.main].syntax)?;
        let checked = check::check(&units, &self.sources)?;
        if let Some(format) = self.options.dumps.typed_ast {
            print(&format.show(&check::dump::tree(&checked.program)))?;
        }
        if self.options.warnings {
            diagnostics::report(&checked.warnings, &self.sources);
        }
        Ok(checked.program)
    }
}
