//! Tests of the REPL, fed through a pipe and driven through a pseudo-terminal.

mod julia;
mod piped;
mod terminal;

use std::path::Path;

/// What a piped session printed, and its exit status.
#[derive(Debug)]
pub struct Transcript {
    pub out: String,
    pub err: String,
    pub status: Option<i32>,
}

impl Transcript {
    fn of(output: std::process::Output) -> Transcript {
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Transcript { out, err, status: output.status.code() }
    }
}

fn session_in(folder: &Path, input: impl Into<Vec<u8>>, stress: bool) -> Transcript {
    let mut repl = assert_cmd::Command::new(env!("CARGO_BIN_EXE_pjuliarepl"));
    repl.current_dir(folder).env(pjuliac_runtime::host::STRESS_VARIABLE, if stress { "1" } else { "0" });
    Transcript::of(repl.write_stdin(input).output().unwrap())
}

/// Runs a session in an empty folder, under collector stress.
pub fn session(input: &str) -> Transcript {
    session_in(tempfile::tempdir().unwrap().path(), input, true)
}
