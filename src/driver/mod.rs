//! Takes one program through the stages, showing and timing each as asked.
//!
//! A caller chains as many as it needs: [`Driver::recognise`], [`Driver::compile`],
//! [`Driver::generate`], then [`Driver::write`] or [`Driver::execute`].

mod analytics;
mod bundle;
mod cfg;
mod dumps;
mod julia;
mod language;
mod launch;
mod output;
mod sure_failures;

use std::io;
use std::path::{Path, PathBuf};
use std::time::Instant;

use pjuliac_backend_x86::{Cpu, Module};
use pjuliac_ir as ir;
use pjuliac_specialise::World;

use crate::check::{self, Checked};
use crate::diagnostics::{self, Diagnostic};
use crate::explore::Recorder;
use crate::julia::lower::Includes;
use crate::language::Language;
use crate::packages::{self, Main, Units};
use crate::source::SourceMap;
pub use crate::streams::print;
use crate::{lower, syntax};
use analytics::Analytics;
pub use bundle::Bundle;
pub use dumps::{Dumps, TreeFormat};
pub use language::{Recognised, Unstated};
pub use output::is_assembly;

#[derive(Clone)]
pub struct Options {
    /// `None` leaves it to the file.
    pub language: Option<Language>,
    /// 0, 1 or 2.
    pub level: u8,
    pub disabled_passes: Vec<String>,
    pub cpu: Cpu,
    /// Whether to add debug information.
    pub debug: bool,
    pub warnings: bool,
    /// Whether to check the IR after lowering and after every pass.
    pub verify: bool,
    pub dumps: Dumps,
    /// Whether a Julia program may be compiled while it runs.
    pub world: World,
}

impl Default for Options {
    /// As `pjuliac -w FILE`.
    fn default() -> Self {
        Self {
            language: None,
            level: 2,
            disabled_passes: Vec::new(),
            cpu: Cpu::Baseline,
            debug: false,
            warnings: false,
            verify: false,
            dumps: Dumps::default(),
            world: World::ClosedIfPossible,
        }
    }
}

#[derive(Debug)]
pub enum Failure {
    /// A fault in the program or its files.
    Refused(Vec<Diagnostic>),
    /// The system refused something that concerns no file.
    System(io::Error),
    /// A Julia program cannot be compiled beforehand, because of this.
    NeedsOpenWorld(String),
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

pub struct Driver {
    options: Options,
    pub sources: SourceMap,
    /// What to say after the errors, if the program is refused.
    pub advice: Option<&'static str>,
    /// The files that the program was read from.
    inputs: Vec<PathBuf>,
    includes: Includes,
    analytics: Analytics,
    recorder: Option<Recorder>,
}

impl Driver {
    pub fn new(options: Options) -> Self {
        let (sources, analytics) = (SourceMap::default(), Analytics::default());
        Self {
            options,
            sources,
            advice: None,
            inputs: Vec::new(),
            includes: Includes::OnDisk,
            analytics,
            recorder: None,
        }
    }

    /// Keeps the IR of every stage from now on, for [`Driver::write_page`].
    pub fn start_recording(&mut self) {
        self.recorder = Some(Recorder::default());
    }

    fn timed<T>(&mut self, stage: &'static str, run: impl FnOnce(&mut SourceMap) -> T) -> T {
        let start = Instant::now();
        let result = run(&mut self.sources);
        self.analytics.time(stage, start.elapsed());
        result
    }

    /// Reads the main file, unless `sources` has it already.
    fn read_once(&mut self, path: &Path) -> Result<(), Failure> {
        if self.sources.files().is_empty() {
            self.timed("read", |sources| packages::read_source(sources, path).map(drop))?;
        }
        Ok(())
    }

    fn read(&mut self, path: &Path) -> Result<(), Failure> {
        self.read_once(path)?;
        if self.options.dumps.tokens {
            let layout = syntax::layout::lay_out(&self.sources.files()[0])?;
            print(&syntax::dump::tokens(&layout, &self.sources))?;
        }
        Ok(())
    }

    fn dump_ast(&self, file: &syntax::ast::File) -> io::Result<()> {
        let format = self.options.dumps.ast;
        format.map_or(Ok(()), |format| print(&format.show(&syntax::dump::tree(file, &self.sources))))
    }

    /// Parses a file without its includes.
    pub fn parse(&mut self, path: &Path) -> Result<(), Failure> {
        let stated = self.stated_language(path)?;
        if stated == Some(Language::Julia) {
            return self.parse_julia();
        }
        self.read(path)?;
        let parsed = self.timed("parse", |sources| syntax::parse(&sources.files()[0])).map_err(Failure::from);
        if let (Err(failure), None) = (&parsed, stated) {
            self.suggest_julia(failure);
        }
        Ok(self.dump_ast(&parsed?)?)
    }

    /// Parses and checks a Petit Julia file and its includes. The warnings are not yet reported.
    pub fn check(&mut self, path: &Path) -> Result<Checked, Failure> {
        Ok(self.analyse(path)?.1)
    }

    fn analyse(&mut self, path: &Path) -> Result<(Units, Checked), Failure> {
        self.read(path)?;
        let units = self.timed("parse", |sources| packages::load(sources, Main::File(path)))?;
        self.dump_ast(&units.units[units.main].syntax)?;
        let checked = self.timed("check", |sources| check::check(&units, sources))?;
        self.inputs = units.paths.clone();
        if let Some(format) = self.options.dumps.typed_ast {
            print(&format.show(&check::dump::tree(&checked.program)))?;
        }
        self.analytics.count_constructs(&checked.program);
        Ok((units, checked))
    }

    pub fn warn(&self, warnings: &[Diagnostic]) {
        if self.options.warnings {
            diagnostics::report(warnings, &self.sources);
        }
    }

    /// Lowers a program, reports its warnings, and runs the passes.
    pub fn optimise(&mut self, checked: Checked) -> Result<ir::Program, Failure> {
        let Checked { program, mut warnings } = checked;
        let program = self.timed("lower", move |sources| lower::lower(&program, sources));
        self.inspect(dumps::LOWERED, "translate the checked program to IR", &program)?;
        if self.options.warnings {
            warnings.extend(self.timed("warnings", |sources| sure_failures::warnings(&program, sources)));
        }
        self.warn(&warnings);
        self.run_passes(program, false)
    }

    fn pass_options(&self, specialised: bool, cpu: Cpu) -> pjuliac_passes::Options {
        pjuliac_passes::Options {
            specialised,
            level: self.options.level,
            disabled: self.options.disabled_passes.clone(),
            vector_lanes: cpu.vector_lanes(),
            tests_processor: cpu == Cpu::Adaptive,
        }
    }

    fn run_passes(&mut self, mut program: ir::Program, specialised: bool) -> Result<ir::Program, Failure> {
        let mut inspected = Ok(());
        let options = self.pass_options(specialised, self.options.cpu);
        let mut start = Instant::now();
        pjuliac_passes::optimise(&mut program, &options, |pass, program| {
            self.analytics.time(pass.name, start.elapsed());
            if inspected.is_ok() {
                inspected = self.inspect(pass.name, pass.summary, program);
            }
            start = Instant::now();
        });
        inspected?;
        if self.options.dumps.ir.as_deref() == Some(dumps::FINAL) {
            print(&ir::print::program(&program))?;
        }
        if self.options.dumps.cfg {
            print(&cfg::to_dot(&program))?;
        }
        Ok(program)
    }

    /// Records, shows and verifies the IR after a stage, if asked to.
    fn inspect(
        &mut self,
        stage: &'static str,
        summary: &'static str,
        program: &ir::Program,
    ) -> io::Result<()> {
        if let Some(recorder) = &mut self.recorder {
            recorder.record(stage, summary, program);
        }
        if self
            .options
            .dumps
            .ir
            .as_deref()
            .is_some_and(|wanted| wanted == stage || wanted == dumps::EVERY_STAGE)
        {
            print(&format!("==== after {stage} ====\n{}\n", ir::print::program(program)))?;
        }
        if self.options.verify
            && let Err(fault) = ir::verify::verify(program)
        {
            panic!("the IR is invalid after `{stage}`: {fault}");
        }
        Ok(())
    }

    /// Runs the back end.
    pub fn generate<'p>(&mut self, program: &'p ir::Program) -> Module<'p> {
        let Options { level, cpu, debug, .. } = self.options;
        let options = pjuliac_backend_x86::Options { allocate_registers: level > 0, cpu, debug };
        let module = self.timed("back end", |_| pjuliac_backend_x86::compile(program, &options));
        if self.options.dumps.analytics {
            let statistics = module.statistics();
            self.analytics.count("generated functions", statistics.functions);
            self.analytics.count("generated instructions", statistics.instructions);
            self.analytics.count("generated calls", statistics.calls);
            self.analytics.count("allocation sites", statistics.allocation_sites);
        }
        module
    }

    /// Prints the figures for the stages run so far, if asked to.
    pub fn report_analytics(&self) -> io::Result<()> {
        if self.options.dumps.analytics { print(&self.analytics.report()) } else { Ok(()) }
    }
}
