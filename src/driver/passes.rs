//! Chooses the passes and runs them, with whatever looks on between two of them.

use std::io;
use std::time::Instant;

use pjuliac_backend_x86::Cpu;
use pjuliac_ir::text::Stage;
use pjuliac_ir::{self as ir, Program};
use pjuliac_passes::Pass;

use super::{Driver, Failure, print};
use crate::remarks;

impl Driver {
    pub(super) fn pass_options(&self, tracks_arrays: bool, cpu: Cpu) -> pjuliac_passes::Options {
        pjuliac_passes::Options {
            tracks_arrays,
            level: self.options.level,
            disabled: self.options.disabled_passes.clone(),
            vector_lanes: cpu.vector_lanes(),
            tests_processor: cpu == Cpu::Adaptive,
            tries_widest_vectors: self.options.tries_avx512,
        }
    }

    /// Runs the passes on a program that is at `stage`.
    pub(super) fn run_passes(&mut self, mut program: Program, stage: Stage) -> Result<Program, Failure> {
        let options = self.pass_options(stage == Stage::Direct, self.options.cpu);
        if let Some(remarker) = &mut self.remarker {
            remarker.options = Some(options.clone());
        }
        let chosen = self.options.passes.clone();
        self.stage = if chosen.is_none() && self.options.level == 2 { Stage::Final } else { stage };
        let mut inspected = Ok(());
        let mut start = Instant::now();
        let observe = |pass: &'static Pass, program: &Program| {
            self.analytics.time(pass.name, start.elapsed());
            if inspected.is_ok() {
                inspected = self.inspect(pass.name, pass.summary, program);
            }
            start = Instant::now();
        };
        match &chosen {
            Some(passes) => pjuliac_passes::run_each(&mut program, passes, &options, observe),
            None if stage == Stage::Final => {}
            None => pjuliac_passes::optimise(&mut program, &options, observe),
        }
        inspected?;
        print(&self.viewer.finish(&program))?;
        if let Some(remarker) = self.remarker.take() {
            self.remarks = remarker.finish(&program, self.options.dumps.library);
        }
        if self.options.dumps.remarks {
            let is_wanted = |function: &str| self.viewer.is_wanted(function);
            print(&remarks::report(&program, &self.remarks, is_wanted))?;
        }
        Ok(program)
    }

    /// Verifies, records and shows the IR after a stage, if asked to.
    pub(super) fn inspect(
        &mut self,
        stage: &'static str,
        summary: &'static str,
        program: &Program,
    ) -> io::Result<()> {
        print(&self.viewer.after(stage, program))?;
        if self.options.verify
            && let Err(fault) = ir::verify::verify(program)
        {
            panic!("the IR is invalid after `{stage}`: {fault}");
        }
        if let Some(remarker) = &mut self.remarker {
            remarker.record(stage, program);
        }
        if let Some(recorder) = &mut self.recorder {
            recorder.record(stage, summary, program);
        }
        Ok(())
    }
}
