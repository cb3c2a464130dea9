//! Takes a program from a `.ir` file, or writes it to one.

use std::path::Path;

use pjuliac_backend_x86::Cpu;
use pjuliac_ir::text::{self, Positions};
use pjuliac_ir::{Cond, Inst, Op, Program, Ty};

use super::{Driver, Failure, dumps};
use crate::diagnostics::{Diagnostic, suggest};
use crate::petit::packages;
use crate::source::{SourceFile, Span};

pub fn is_ir(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "ir")
}

impl Driver {
    /// Reads and verifies a text.
    pub fn read_ir(&mut self, path: &Path) -> Result<Program, Failure> {
        self.timed("read", |sources| packages::read_source(sources, path).map(drop))?;
        self.inputs = vec![path.into()];
        // The source that a text was compiled from is not at hand to be shown.
        let positions = if self.remarker.is_some() { Positions::InText } else { Positions::AsWritten };
        let (program, stage) = self.timed("parse", |sources| {
            let file = &sources.files()[0];
            text::read(&file.name, &file.text, positions).map_err(|error| vec![diagnostic(file, error)])
        })?;
        self.stage = stage;
        self.options.cpu = cpu_for(&program, self.options.cpu);
        Ok(program)
    }

    /// Reads a text, and runs the passes.
    pub fn compile_ir(&mut self, path: &Path) -> Result<Program, Failure> {
        let program = self.read_ir(path)?;
        self.inspect(dumps::LOWERED, "read the text", &program)?;
        self.run_passes(program, self.stage)
    }

    pub fn write_ir(&mut self, program: &Program, path: &Path) -> Result<(), Failure> {
        let stage = self.stage;
        let text = self.timed("IR text", |_| text::write(program, stage));
        self.save(path, "-o", text.as_bytes(), false)
    }
}

fn diagnostic(file: &SourceFile, error: text::Error) -> Diagnostic {
    let span = Span::new(file.start + error.range.start as u32, file.start + error.range.end as u32);
    let hint = suggest::did_you_mean(file.slice(span), error.known.iter().map(String::as_str));
    Diagnostic::error(span, error.message).maybe_hint(hint)
}

/// The processor that was asked for, or a better one if the program's vectors need it.
fn cpu_for(program: &Program, asked: Cpu) -> Cpu {
    let insts = || program.functions.values().flat_map(|func| func.values.values());
    let needs_avx2 = |inst: &Inst| match (inst.op, inst.ty) {
        (_, Ty::Vector(_, 4.., _)) => true,
        (Op::Compare(cond), Ty::Vector(..)) => !matches!(cond, Cond::Eq | Cond::Ne),
        _ => false,
    };
    if asked != Cpu::V3 && insts().any(|inst| matches!(inst.op, Op::HasWideVectors | Op::HasWidestVectors)) {
        Cpu::Adaptive
    } else if insts().any(needs_avx2) {
        Cpu::V3
    } else {
        asked
    }
}
