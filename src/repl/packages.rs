//! Runs the package manager as a process of its own, so that Ctrl-C stops it wherever it is waiting.
//! It is safe to kill at any moment.

use std::io;
use std::process::{Command, ExitStatus, Stdio};

/// `pjuliac pkg VERB OPERANDS...`, which prints its own reports.
pub fn run<'a>(verb: &str, operands: impl IntoIterator<Item = &'a str>) -> io::Result<ExitStatus> {
    Command::new(std::env::current_exe()?)
        .args(["pkg", verb, "--"])
        .args(operands)
        .stdin(Stdio::null())
        .status()
}
