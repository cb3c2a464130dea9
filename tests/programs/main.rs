//! Runs each program in this folder, and each example, in every mode and at every level.
//!
//! `NAME.in` is a program's input and `NAME.out` its output. Those in `exec-fail` must then fail
//! with the message that starts as their first line does, and in the same way in every mode.
//! Those whose first line is `# large` are spared collector stress.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use libtest_mimic::{Arguments, Failed, Trial};
use pjuliac_runtime::host::STRESS_VARIABLE;

const LEVELS: [&str; 3] = ["-O0", "-O1", "-O2"];

struct Case {
    source: PathBuf,
    expected: String,
    /// How the report of its failure starts, if it must fail.
    failure: Option<String>,
    is_large: bool,
    /// The message and the position of the first failure seen.
    first_report: Option<String>,
}

fn main() -> std::process::ExitCode {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut trials = Vec::new();
    for folder in ["tests/programs/exec", "tests/programs/exec-fail", "examples"] {
        let files = fs::read_dir(root.join(folder)).unwrap().map(|entry| entry.unwrap().path());
        for source in files.filter(|path| path.extension().is_some_and(|extension| extension == "jl")) {
            let name = format!(
                "{}/{}",
                folder.trim_start_matches("tests/programs/"),
                source.file_stem().unwrap().display()
            );
            trials.push(Trial::test(name, move || {
                Case::read(source, folder.ends_with("fail"))?.run_everywhere()
            }));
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
            expected: fs::read_to_string(source.with_extension("out"))?,
            failure: must_fail.then(|| format!("ERROR: {heading}")),
            is_large: heading == "large",
            first_report: None,
            source,
        })
    }

    fn compiler(&self, words: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_pjuliac"));
        command.args(words).args(["-w", "--lang", "petit"]).arg(&self.source);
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

    fn check(&mut self, mut command: Command, stress: bool) -> Result<(), Failed> {
        if stress && !self.is_large {
            command.env(STRESS_VARIABLE, "1");
        }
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
        if ends_as_it_should && stdout == self.expected {
            return Ok(());
        }
        let (status, expected, earlier) =
            (output.status, &self.expected, self.first_report.as_deref().unwrap_or_default());
        Err(format!("{command:?}: {status}\n{stdout}{stderr}--- expected:\n{expected}{earlier}").into())
    }

    /// Optimisation may drop frames, and changes where the stack runs out; nothing else may differ.
    fn agrees(&mut self, stderr: &str) -> bool {
        let report = stderr.split("Back trace").next().unwrap_or_default();
        report.starts_with("ERROR: StackOverflowError")
            || self.first_report.get_or_insert(report.into()) == report
    }
}
