//! Runs a program in one configuration of the compiler, and records what a user could observe.

use std::fmt::{self, Display};
use std::fs::{self, File};
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};

use fastrand::Rng;
use pjuliac_passes::PASSES;
use rustix::process::{Pid, Resource, Rlimit, Signal, prlimit};

use crate::program::Program;

/// Limits on processor time, unlike those on the clock, do not depend on how busy the machine is.
const SECONDS_LIMIT: u64 = if cfg!(debug_assertions) { 60 } else { 10 };
/// Above the assembly of the largest program.
const OUTPUT_LIMIT: u64 = 64 << 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    Interpret,
    Run,
    Executable,
    Assembly,
    /// An executable, on a processor without AVX2.
    Emulated,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Language {
    Petit,
    /// Julia, compiled beforehand.
    Julia,
    /// Julia, compiled while it runs.
    OpenJulia,
    /// Julia, in whichever of those ways the compiler chooses.
    AnyJulia,
}

#[derive(Clone)]
pub struct Configuration {
    pub language: Language,
    pub mode: Mode,
    pub level: u8,
    pub cpu: &'static str,
    pub disabled: Option<&'static str>,
    pub stresses_collector: bool,
    pub verifies: bool,
    /// `-w`, or `-g` with the analyses behind warnings.
    pub extra: &'static str,
}

#[derive(PartialEq)]
pub struct Outcome {
    pub status: ExitStatus,
    pub output: Vec<u8>,
    /// The `ERROR:` line and the position after it, or whatever else stopped the program.
    pub error: String,
}

impl Configuration {
    pub const REFERENCE: Self = Self {
        language: Language::Petit,
        mode: Mode::Interpret,
        level: 0,
        cpu: "x86-64",
        disabled: None,
        stresses_collector: false,
        verifies: true,
        extra: "-w",
    };

    /// The configuration that this one is compared with.
    pub fn reference(&self) -> Self {
        let language = if self.language == Language::Petit { Language::Petit } else { Language::Julia };
        Self { language, ..Self::REFERENCE }
    }

    pub fn draw(rng: &mut Rng, language: Language, level: u8) -> Self {
        let modes =
            [[Mode::Run; 4], [Mode::Run, Mode::Executable, Mode::Executable, Mode::Interpret]].concat();
        let is_drawn = |rng: &mut Rng, one_in: u8| rng.u8(..one_in) == 0;
        let v3 = if is_x86_feature_detected!("avx2") { "x86-64-v3" } else { "x86-64" };
        let mode = if is_drawn(rng, 12) { Mode::Assembly } else { modes[rng.usize(..modes.len())] };
        let is_open = language == Language::Julia && mode == Mode::Run && is_drawn(rng, 3);
        Self {
            language: if is_open { Language::OpenJulia } else { language },
            mode,
            level,
            cpu: ["x86-64", "any", v3, "native"][rng.usize(..4)],
            disabled: rng.choice(passes_at(level)).filter(|_| is_drawn(rng, 3)),
            stresses_collector: is_drawn(rng, 4),
            verifies: true,
            extra: if is_drawn(rng, 8) { "-g" } else { "-w" },
        }
    }

    fn flags(&self) -> Vec<String> {
        let disabled = self.disabled.map(|pass| format!("--disable-pass={pass}"));
        let language = match self.language {
            Language::Petit => "--lang=petit",
            Language::Julia => "--lang=julia --world=closed",
            Language::OpenJulia => "--lang=julia --world=open",
            Language::AnyJulia => "--lang=julia",
        };
        [format!("-O{}", self.level), format!("--cpu={}", self.cpu), self.extra.to_owned()]
            .into_iter()
            .chain(disabled)
            .chain(language.split(' ').map(str::to_owned))
            .collect()
    }

    /// Runs the program that has been written to a folder.
    pub fn run(&self, folder: &Path) -> Outcome {
        let compile = |words: &[&str]| {
            let mut command = Command::new(compiler());
            command
                .args(words)
                .args(self.flags())
                .args(self.verifies.then_some("--verify"))
                .arg(Program::MAIN);
            command
        };
        let mut link = Command::new("gcc");
        link.args(["-no-pie", "main.s", "-o", "main"]);
        let start = Command::new(folder.join("main"));
        let steps = match self.mode {
            Mode::Interpret => vec![compile(&["run", "--interpret"])],
            Mode::Run => vec![compile(&["run"])],
            Mode::Executable => vec![compile(&["-o", "main"]), start],
            Mode::Emulated => vec![compile(&["-o", "main"]), emulator("main")],
            Mode::Assembly => vec![compile(&["-o", "main.s"]), link, start],
        };
        let mut outcomes = steps.into_iter().map(|mut step| {
            step.envs(self.stresses_collector.then_some(STRESS));
            observe(step, folder)
        });
        let first = outcomes.next().unwrap();
        (0..2)
            .fold(first, |last, _| if last.status.success() { outcomes.next().unwrap_or(last) } else { last })
    }
}

const STRESS: (&str, &str) = ("PJULIAC_GC_STRESS", "1");

impl Display for Configuration {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{:?} {}", self.mode, self.flags().join(" "))?;
        if self.stresses_collector { write!(formatter, " {}={}", STRESS.0, STRESS.1) } else { Ok(()) }
    }
}

impl Outcome {
    /// Whether the program ran, to its end or to a failure that the language defines.
    pub fn is_orderly(&self) -> bool {
        self.status.success() || (self.status.code() == Some(1) && self.error.starts_with("ERROR: "))
    }

    /// Whether it ran out of something that another configuration may need less of.
    pub fn is_exhausted(&self) -> bool {
        [Signal::XCPU, Signal::XFSZ].iter().any(|signal| self.status.signal() == Some(signal.as_raw()))
            || ["ERROR: StackOverflowError", "ERROR: OutOfMemoryError", "ERROR: IOError"]
                .iter()
                .any(|it| self.error.starts_with(it))
            || self.error.contains("can only be compiled while it runs")
    }

    /// Whether it stopped at something that pjuliac does not support. A closed world has more such limits.
    pub fn has_met_limit(&self) -> bool {
        self.error.contains("pjuliac does not support")
    }

    /// How many programs it ran to an end: its scenes, or else the one.
    pub fn programs_ended(&self) -> usize {
        let scenes =
            self.output.split(|&byte| byte == b'\n').filter(|line| line.starts_with(b"scene ")).count();
        scenes.max(1) - usize::from(self.has_met_limit())
    }

    /// The outcome in a few lines, from where its output parts from another's.
    pub fn contrast(&self, other: &Self) -> String {
        let [own, others] = [self, other].map(|it| String::from_utf8_lossy(&it.output));
        let agreed = own.lines().zip(others.lines()).take_while(|(a, b)| a == b).count();
        let line: String = own.lines().nth(agreed).unwrap_or("(nothing)").chars().take(200).collect();
        format!("{}; output line {}: {line}\n{}", self.status, agreed + 1, self.error)
    }
}

pub fn passes_at(level: u8) -> Vec<&'static str> {
    PASSES.iter().filter(|pass| pass.level <= level).map(|pass| pass.name).collect()
}

fn emulator(argument: &str) -> Command {
    let mut command = Command::new("qemu-x86_64");
    command.args(["-cpu", "qemu64", argument]);
    command
}

pub fn has_emulator() -> bool {
    emulator("-version").output().is_ok()
}

/// Runs the executable that was last built in a folder, on a processor without AVX2.
pub fn emulate(folder: &Path) -> Outcome {
    observe(emulator("main"), folder)
}

fn compiler() -> PathBuf {
    std::env::var_os("FUZZ_COMPILER").map_or(env!("CARGO_BIN_EXE_pjuliac").into(), PathBuf::from)
}

fn observe(mut command: Command, folder: &Path) -> Outcome {
    let [output, errors] = ["stdout", "stderr"].map(|name| folder.join(name));
    let mut child = command
        .current_dir(folder)
        .stdin(File::open(folder.join(Program::INPUT)).unwrap())
        .stdout(File::create(&output).unwrap())
        .stderr(File::create(&errors).unwrap())
        .spawn()
        .unwrap();
    for (resource, limit) in
        [(Resource::Cpu, SECONDS_LIMIT), (Resource::Fsize, OUTPUT_LIMIT), (Resource::Core, 0)]
    {
        let limit = Rlimit { current: Some(limit), maximum: Some(2 * limit) };
        prlimit(Some(Pid::from_child(&child)), resource, limit).unwrap();
    }
    let status = child.wait().unwrap();
    let errors = String::from_utf8_lossy(&fs::read(errors).unwrap()).into_owned();
    let after_warnings = errors.find("ERROR: ").unwrap_or(if status.success() { errors.len() } else { 0 });
    let errors = &errors[after_warnings..];
    // The callers below the first position may differ, since calls that became jumps leave no trace.
    let position = errors.lines().position(|line| line.contains(".jl")).unwrap_or(0);
    let kept = if errors.starts_with("ERROR: ") { position + 1 } else { 8 };
    let error = errors.lines().take(kept).collect::<Vec<_>>().join("\n");
    Outcome { status, output: fs::read(output).unwrap(), error }
}
