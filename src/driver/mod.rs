//! Takes one program through the stages, showing and timing each as asked.
//!
//! A caller chains as many as it needs: [`Driver::recognise`], [`Driver::compile`],
//! [`Driver::generate`], then [`Driver::write`] or [`Driver::execute`].

mod analytics;
mod bundle;
mod cfg;
mod dumps;
mod ir_text;
mod julia;
mod language;
mod launch;
mod output;
mod passes;
mod petit;
mod sure_failures;
mod viewer;

use std::io;
use std::path::{Path, PathBuf};
use std::time::Instant;

use pjuliac_backend_x86::{Cpu, Module};
use pjuliac_ir as ir;
use pjuliac_ir::text::Stage;
use pjuliac_passes::Pass;
use pjuliac_specialise::World;

use crate::diagnostics::{self, Diagnostic};
use crate::explore::Recorder;
use crate::julia::lower::Includes;
use crate::language::Language;
use crate::petit::check::{self, Checked};
use crate::petit::packages::{self, Main, Units};
use crate::petit::syntax;
use crate::remarks::{Remark, Remarker};
use crate::source::SourceMap;
pub use crate::streams::print;
use analytics::Analytics;
pub use bundle::Bundle;
use dumps::MachineStage;
pub use dumps::{Dumps, TreeFormat};
pub use ir_text::is_ir;
pub use language::{Recognised, Unstated};
pub use output::is_assembly;
use viewer::Viewer;

#[derive(Clone)]
pub struct Options {
    /// `None` leaves it to the file.
    pub language: Option<Language>,
    /// 0, 1 or 2.
    pub level: u8,
    pub disabled_passes: Vec<String>,
    /// The passes to run in place of the level's.
    pub passes: Option<Vec<&'static Pass>>,
    pub cpu: Cpu,
    /// Whether loops may also have a copy for AVX-512, behind a test.
    pub tries_avx512: bool,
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
            passes: None,
            cpu: Cpu::Baseline,
            tries_avx512: false,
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
    NeedsOpenWorld(pjuliac_specialise::Refusal),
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
    remarker: Option<Remarker>,
    /// What the remarker found, once the passes have run.
    remarks: Vec<Remark>,
    viewer: Viewer,
    /// How far the passes have taken the program.
    stage: Stage,
}

impl Driver {
    pub fn new(options: Options) -> Self {
        let (sources, analytics) = (SourceMap::default(), Analytics::default());
        Self {
            remarker: options.dumps.remarks.then(Remarker::default),
            remarks: Vec::new(),
            viewer: Viewer::new(&options.dumps),
            options,
            sources,
            advice: None,
            inputs: Vec::new(),
            includes: Includes::OnDisk,
            analytics,
            recorder: None,
            stage: Stage::default(),
        }
    }

    /// Keeps the IR of every stage from now on, for [`Driver::write_page`].
    pub fn start_recording(&mut self) {
        self.recorder = Some(Recorder::default());
        self.remarker = Some(Remarker::default());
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
        if is_ir(path) {
            return self.read_ir(path).map(drop);
        }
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

    /// Prints the machine code, if asked to.
    pub fn dump_machine(&self, program: &ir::Program, module: &Module) -> io::Result<()> {
        let listing = match self.options.dumps.machine {
            Some(MachineStage::Selected) => module.selected(),
            Some(MachineStage::Final) => module.listing(),
            None => return Ok(()),
        };
        print(&self.viewer.machine_code(program, listing))
    }

    /// Prints the figures for the stages run so far, if asked to.
    pub fn report_analytics(&self) -> io::Result<()> {
        if self.options.dumps.analytics { print(&self.analytics.report()) } else { Ok(()) }
    }
}
