//! The report of `--analytics`: what the program holds, and what compiling it cost.

use std::time::Duration;

use crate::petit::check::typed::{ExprKind, Program};

#[derive(Default)]
pub struct Analytics {
    counts: Vec<(&'static str, usize)>,
    /// Each stage or pass in order of first run, with its total time.
    times: Vec<(&'static str, Duration)>,
}

impl Analytics {
    pub fn count(&mut self, what: &'static str, count: usize) {
        self.counts.push((what, count));
    }

    pub fn count_constructs(&mut self, program: &Program) {
        let count = |is: fn(&ExprKind) -> bool| program.exprs.values().filter(|expr| is(&expr.kind)).count();
        self.count("`for` loops", count(|kind| matches!(kind, ExprKind::For { .. })));
        self.count("`while` loops", count(|kind| matches!(kind, ExprKind::While { .. })));
        self.count("`dowhile` loops", count(|kind| matches!(kind, ExprKind::DoWhile(_))));
        self.count("`if` constructs", count(|kind| matches!(kind, ExprKind::If { .. })));
    }

    pub fn time(&mut self, stage: &'static str, elapsed: Duration) {
        match self.times.iter_mut().find(|(known, _)| *known == stage) {
            Some((_, total)) => *total += elapsed,
            None => self.times.push((stage, elapsed)),
        }
    }

    pub fn report(&self) -> String {
        let total = ("total", self.times.iter().map(|(_, time)| time).sum());
        let counts = self.counts.iter().map(|(what, count)| format!("{what:<28}{count:>10}\n"));
        let times = self.times.iter().chain([&total]);
        let times = times.map(|(stage, time)| format!("{stage:<28}{:>10.3} ms\n", time.as_secs_f64() * 1e3));
        let memory = peak_memory_kib().map(|peak| format!("\n{:<28}{peak:>10} KiB\n", "peak memory"));
        counts.chain(["\n".to_owned()]).chain(times).chain(memory).collect()
    }
}

fn peak_memory_kib() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()
}
