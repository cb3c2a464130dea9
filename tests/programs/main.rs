//! Runs each program in this folder, and each example, in every mode and at every level.
//!
//! `NAME.in` is a program's input and `NAME.out` its output. Those in `exec-fail` must then fail
//! with the message that starts as their first line does, and in the same way in every mode.
//! Those whose first line is `# large` are spared collector stress.
//!
//! The Julia programs of `tests/julia` take longer to compile, so they run in three configurations.
//! Those whose first line is `# closed` are spared the open world.
//! `NAME.args` holds their arguments. Those in `fail` are as in `exec-fail`, and those in `refused` must
//! not build, with the error of their first line.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use libtest_mimic::{Arguments, Failed, Trial};
use pjuliac_runtime::host::STRESS_VARIABLE;

const LEVELS: [&str; 3] = ["-O0", "-O1", "-O2"];

type Runner = fn(Case) -> Result<(), Failed>;

const FOLDERS: [(&str, Runner); 7] = [
    ("tests/programs/exec", Case::run_everywhere),
    ("tests/programs/exec-fail", Case::run_everywhere),
    ("examples", Case::run_everywhere),
    ("examples/julia", Case::run_as_julia),
    ("tests/julia", Case::run_as_julia),
    ("tests/julia/fail", Case::run_as_julia),
    ("tests/julia/refused", Case::refuse),
];

struct Case {
    source: PathBuf,
    /// Its first line, without the `#`.
    heading: String,
    /// How the report of its failure starts, if it must fail.
    failure: Option<String>,
    /// The message and the position of the first failure seen.
    first_report: Option<String>,
}

fn main() -> std::process::ExitCode {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut trials = Vec::new();
    for (folder, run) in FOLDERS {
        let files = fs::read_dir(root.join(folder)).unwrap().map(|entry| entry.unwrap().path());
        for source in files.filter(|path| path.extension().is_some_and(|extension| extension == "jl")) {
            let name = format!(
                "{}/{}",
                folder.trim_start_matches("tests/").trim_start_matches("programs/"),
                source.file_stem().unwrap().display()
            );
            trials.push(Trial::test(name, move || run(Case::read(source, folder.ends_with("fail"))?)));
        }
    }
    trials.sort_by(|a, b| a.name().cmp(b.name()));
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

fn build(command: &mut Command) -> Result<(), Failed> {
    let Output { status, stderr, .. } = command.output()?;
    if status.success() {
        Ok(())
    } else {
        Err(format!("{command:?}: {}", String::from_utf8_lossy(&stderr)).into())
    }
}

impl Case {
    fn read(source: PathBuf, must_fail: bool) -> Result<Case, Failed> {
        let text = fs::read_to_string(&source)?;
        let heading = text.lines().next().unwrap_or_default().trim_start_matches("# ");
        Ok(Case {
            heading: heading.into(),
            failure: must_fail.then(|| format!("ERROR: {heading}")),
            first_report: None,
            source,
        })
    }

    fn compiler(&self, words: &[&str]) -> Command {
        self.compiler_for("petit", words)
    }

    fn compiler_for(&self, language: &str, words: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_pjuliac"));
        command.args(words).args(["-w", "--lang", language]).arg(&self.source);
        command
    }

    fn run_everywhere(mut self) -> Result<(), Failed> {
        let folder = tempfile::tempdir()?;
        for level in LEVELS {
            let [executable, assembly, linked] =
                ["exe", "text.s", "gcc"].map(|name| folder.path().join(format!("{level}-{name}")));
            self.check(self.compiler(&["run", "--interpret", "--verify", level]), true)?;
            self.check(self.compiler(&["run", level]), true)?;
            build(self.compiler(&[level]).arg("-o").arg(&executable))?;
            self.check(Command::new(&executable), false)?;
            self.check(Command::new(&executable), true)?;
            build(self.compiler(&[level]).arg("-o").arg(&assembly))?;
            build(Command::new("gcc").arg("-no-pie").arg(&assembly).arg("-o").arg(&linked))?;
            self.check(Command::new(&linked), false)?;
        }
        Ok(())
    }

    fn run_as_julia(mut self) -> Result<(), Failed> {
        let folder = tempfile::tempdir()?;
        let executable = folder.path().join("exe");
        build(self.compiler_for("julia", &["--verify", "-O2"]).arg("-o").arg(&executable))?;
        let interpreted = self.compiler_for("julia", &["run", "--interpret", "--verify", "-O0"]);
        let open = self.compiler_for("julia", &["run", "--world", "open", "--verify", "-O1"]);
        let runs = [(Command::new(&executable), true), (interpreted, false), (open, false)];
        for (mut command, stress) in runs.into_iter().take(if self.heading == "closed" { 2 } else { 3 }) {
            command.current_dir(folder.path());
            self.check(command, stress)?;
        }
        Ok(())
    }

    fn refuse(self) -> Result<(), Failed> {
        let Output { status, stdout, stderr } = self.compiler_for("julia", &["run"]).output()?;
        let stderr = String::from_utf8_lossy(&stderr);
        let is_located = stderr.starts_with(&format!("File \"{}\"", self.source.display()));
        let has_message = stderr.contains(&format!("\nerror: {}", self.heading));
        if status.code() == Some(1) && stdout.is_empty() && is_located && has_message {
            Ok(())
        } else {
            Err(format!("{status}\n{stderr}").into())
        }
    }

    fn check(&mut self, mut command: Command, stress: bool) -> Result<(), Failed> {
        if stress && self.heading != "large" {
            command.env(STRESS_VARIABLE, "1");
        }
        let expected = fs::read_to_string(self.source.with_extension("out"))?;
        let arguments = fs::read_to_string(self.source.with_extension("args")).unwrap_or_default();
        command.args(arguments.split_whitespace());
        let input = File::open(self.source.with_extension("in")).map_or(Stdio::null(), Stdio::from);
        let output = command.stdin(input).output()?;
        let (stdout, stderr) =
            (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
        let ends_as_it_should = match &self.failure {
            None => output.status.success() && stderr.is_empty(),
            Some(start) => {
                output.status.code() == Some(1) && stderr.starts_with(start) && self.agrees(&stderr)
            }
        };
        if ends_as_it_should && stdout == expected {
            return Ok(());
        }
        let status = output.status;
        let earlier = self.first_report.as_deref().unwrap_or_default();
        Err(format!("{command:?}: {status}\n{stdout}{stderr}--- expected:\n{expected}{earlier}").into())
    }

    /// Optimisation may drop frames, and changes where the stack runs out; nothing else may differ.
    fn agrees(&mut self, stderr: &str) -> bool {
        let report = stderr.split("Back trace").next().unwrap_or_default();
        report.starts_with("ERROR: StackOverflowError")
            || self.first_report.get_or_insert(report.into()) == report
    }
}
