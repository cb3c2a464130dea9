//! Tests of the runtime and the linker, through executables.

mod collector;
mod debugger;
mod executables;
mod failures;
mod services;
mod signals;
mod tools;
mod values;

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

/// A program, compiled from `prog.jl` to `prog` in a folder of its own.
struct Built {
    folder: TempDir,
}

/// How a run ended: its status, its output and its errors.
#[derive(Debug, PartialEq, Eq)]
struct Ran {
    status: Option<i32>,
    out: String,
    err: String,
}

fn build(source: &str, flags: &[&str]) -> Built {
    build_as("petit", source, flags)
}

fn build_as(language: &str, source: &str, flags: &[&str]) -> Built {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("prog.jl"), source).unwrap();
    let mut compiler = assert_cmd::Command::new(env!("CARGO_BIN_EXE_pjuliac"));
    compiler
        .current_dir(&folder)
        .args(["--lang", language, "prog.jl", "-o", "prog"])
        .args(flags)
        .assert()
        .success();
    Built { folder }
}

/// The program at the two levels that differ most in frames and in layout.
fn builds(source: &str) -> [Built; 2] {
    ["-O0", "-O2"].map(|level| build(source, &[level]))
}

impl Built {
    fn path(&self) -> PathBuf {
        self.folder.path().join("prog")
    }

    /// Starts a shell command in the program's folder, with pipes for all three streams.
    fn start(&self, script: &str) -> Child {
        let mut shell = Command::new("sh");
        shell.args(["-c", script]).current_dir(&self.folder);
        shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    fn shell(&self, script: &str, input: &[u8]) -> Ran {
        let mut child = self.start(script);
        let mut stdin = child.stdin.take().unwrap();
        let output = std::thread::scope(|scope| {
            // The program may end without reading everything.
            scope.spawn(move || stdin.write_all(input).is_ok());
            child.wait_with_output().unwrap()
        });
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { status: output.status.code(), out, err }
    }

    fn run(&self) -> Ran {
        self.shell("exec ./prog", b"")
    }
}

impl Ran {
    #[track_caller]
    fn output(self) -> String {
        assert_eq!((self.status, self.err.as_str()), (Some(0), ""));
        self.out
    }

    #[track_caller]
    fn error(self) -> String {
        assert_eq!(self.status, Some(1), "{}", self.err);
        self.err
    }
}

#[track_caller]
fn assert_prints(source: &str, expected: &str) {
    for built in builds(source) {
        assert_eq!(built.run().output(), expected);
    }
}
