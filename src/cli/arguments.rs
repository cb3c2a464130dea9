//! The command line, as `clap` reads it.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use clap::error::{ContextKind, ErrorKind};
use clap::{Args, CommandFactory, Parser, Subcommand, ValueEnum, ValueHint};
use pjuliac_backend_x86::Cpu;
use pjuliac_passes::{PASSES, Pass};
use pjuliac_runtime::processor::Level;
use pjuliac_specialise::World;

use crate::diagnostics::suggest::did_you_mean;
use crate::driver::{Dumps, Options};
use crate::language::Language;

/// An optimising compiler from Julia and Petit Julia to x86-64.
#[derive(Parser)]
#[command(name = "pjuliac", version, arg_required_else_help = true)]
#[command(args_conflicts_with_subcommands = true, subcommand_negates_reqs = true, args_override_self = true)]
#[command(after_help = "Examples:
  pjuliac run prog.jl a b    compile and run, with two arguments
  pjuliac prog.jl -o prog    make an executable
  pjuliac prog.jl            write prog.s, for `gcc -no-pie prog.s`")]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,

    /// The program to compile
    #[arg(required_unless_present = "list_passes", value_hint = ValueHint::FilePath)]
    pub file: Option<PathBuf>,

    /// Write assembly if NAME ends in .s or is -, the IR if it ends in .ir, otherwise a static executable [default: FILE with .s]
    #[arg(short, value_name = "NAME", value_hint = ValueHint::FilePath)]
    pub output: Option<PathBuf>,

    /// Stop after parsing FILE, without reading its includes
    #[arg(long, alias = "parse_only")]
    pub parse_only: bool,

    /// Stop after checking types
    #[arg(long, alias = "type_only")]
    pub type_only: bool,

    /// Print the name of FILE on success
    #[arg(long, alias = "show_file_name")]
    pub show_file_name: bool,

    /// Also write a page that shows each function's source, IR, control-flow graph and assembly
    #[arg(long, value_name = "PAGE.html", value_hint = ValueHint::FilePath, help_heading = "Inspection")]
    #[arg(conflicts_with_all = ["parse_only", "type_only"])]
    pub explore: Option<PathBuf>,

    /// Print the table of passes
    #[arg(long)]
    pub list_passes: bool,

    #[command(flatten)]
    pub build: Build,
}

#[derive(Subcommand)]
pub enum Command {
    /// Compile a program and run it, leaving no file
    Run(Run),
    /// Report a program's errors and warnings, and write nothing
    Check(Check),
    /// Evaluate entries as they are typed, each compiled to machine code
    Repl {
        /// The language of the entries
        #[arg(long = "lang", value_name = "LANGUAGE", default_value = "petit")]
        language: Language,
    },
    /// Manage the packages of the project in the current folder
    Pkg(crate::pkg::Arguments),
    /// Print the script that completes this command in a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
#[command(args_override_self = true)]
pub struct Run {
    /// The program to run, and then its own arguments
    #[arg(value_name = "FILE [ARGUMENT]", value_hint = ValueHint::AnyPath)]
    #[arg(trailing_var_arg = true, required_unless_present = "eval")]
    pub words: Vec<OsString>,

    /// Run CODE in place of a file
    #[arg(short, long, value_name = "CODE", allow_hyphen_values = true)]
    pub eval: Option<String>,

    /// Execute the IR with the interpreter, without the back end
    #[arg(long)]
    pub interpret: bool,

    #[command(flatten)]
    pub build: Build,
}

#[derive(Args)]
#[command(args_override_self = true)]
pub struct Check {
    /// The program to check
    #[arg(value_hint = ValueHint::FilePath)]
    pub file: PathBuf,

    #[command(flatten)]
    pub build: Build,
}

/// The options that compiling and running share.
#[derive(Args)]
pub struct Build {
    /// The program's language [default: as a `# lang:` comment says, or as the source shows]
    #[arg(long = "lang", value_name = "LANGUAGE")]
    pub language: Option<Language>,

    /// 0: no passes; 1: type inference, folding, inlining, register allocation; 2: everything
    #[arg(short = 'O', value_name = "LEVEL", default_value_t = 2, value_parser = clap::value_parser!(u8).range(0..=2))]
    pub level: u8,

    /// Whether a Julia program is compiled beforehand (closed) or while it runs (open)
    /// [default: closed if its types allow; always for assembly]
    #[arg(long)]
    pub world: Option<WorldChoice>,

    /// The processor to compile for [default: any for executables, x86-64 for assembly, native for `run`]
    #[arg(long)]
    pub cpu: Option<Processor>,

    /// Add debug information: source lines and frames, and at -O0 variables
    #[arg(short = 'g')]
    pub debug: bool,

    /// Print no warnings
    #[arg(short = 'w')]
    pub no_warnings: bool,

    /// Run exactly these passes, in this order; none if the list is empty
    #[arg(long, value_name = "PASS,...", value_parser = pass_list, conflicts_with = "disable_pass")]
    pub passes: Option<PassList>,

    /// Leave out these passes
    #[arg(long, value_name = "PASS,...", value_delimiter = ',', hide_possible_values = true, value_parser = pass_names())]
    pub disable_pass: Vec<String>,

    /// Check the IR after lowering and after every pass
    #[arg(long)]
    pub verify: bool,

    #[command(flatten)]
    pub dumps: Dumps,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum WorldChoice {
    Closed,
    Open,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Processor {
    Any,
    #[value(name = "x86-64")]
    Baseline,
    #[value(name = "x86-64-v3")]
    V3,
    Native,
}

#[derive(Clone)]
pub struct PassList(Vec<&'static Pass>);

fn pass_list(names: &str) -> Result<PassList, String> {
    let named = |name| {
        Pass::named(name).ok_or_else(|| {
            let hint = did_you_mean(name, PASSES.iter().map(|pass| pass.name));
            format!("there is no pass `{name}`: {}", hint.as_deref().unwrap_or("see `--list-passes`"))
        })
    };
    names.split_terminator(',').map(named).collect::<Result<_, _>>().map(PassList)
}

fn pass_names() -> PossibleValuesParser {
    PossibleValuesParser::new(PASSES.iter().map(|pass| pass.name))
}

impl Build {
    pub fn options(&self, default_cpu: Processor) -> Options {
        let processor = self.cpu.unwrap_or(default_cpu);
        Options {
            language: self.language,
            level: self.level,
            disabled_passes: self.disable_pass.clone(),
            passes: self.passes.clone().map(|list| list.0),
            cpu: match processor {
                Processor::Any => Cpu::Adaptive,
                Processor::Baseline => Cpu::Baseline,
                Processor::V3 => Cpu::V3,
                Processor::Native => Cpu::native(),
            },
            tries_avx512: match processor {
                Processor::Any => true,
                Processor::Baseline | Processor::V3 => false,
                Processor::Native => Level::of_this_processor() == Level::Avx512,
            },
            debug: self.debug,
            warnings: !self.no_warnings,
            verify: self.verify || cfg!(debug_assertions),
            dumps: self.dumps.clone(),
            world: match self.world {
                Some(WorldChoice::Closed) => World::Closed,
                Some(WorldChoice::Open) => World::Open,
                None => World::ClosedIfPossible,
            },
        }
    }
}

impl Arguments {
    /// Also accepts the long options that older scripts spell with one dash.
    pub fn read(written: Vec<OsString>) -> Result<Self, clap::Error> {
        let mut words = written.clone();
        for word in words.iter_mut().take_while(|word| *word != "--") {
            match word.to_str() {
                Some("-print_abstract") => *word = "--dump-ast".into(),
                Some("-analytics") => *word = "--analytics".into(),
                _ => {}
            }
        }
        let mut arguments = Self::try_parse_from(words).map_err(reword_second_file)?;
        // The program gets its own words as they were written.
        if let Some(Command::Run(run)) = &mut arguments.command {
            run.words = written[written.len() - run.words.len()..].to_vec();
        }
        Ok(arguments)
    }
}

/// `clap` takes a word after FILE for a subcommand, which would puzzle whoever typed it.
fn reword_second_file(error: clap::Error) -> clap::Error {
    match error.get(ContextKind::InvalidSubcommand).filter(|_| error.kind() == ErrorKind::ArgumentConflict) {
        Some(word) => Arguments::command().error(
            ErrorKind::UnknownArgument,
            format!("unexpected argument '{word}': give one FILE, and put a command such as `run` before its options"),
        ),
        None => error,
    }
}
