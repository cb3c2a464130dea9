//! Runs the units of a program that is compiled while it runs, on one heap in this process.

mod interpreted;
mod native;

use pjuliac_ir::{self as ir, Program};
use pjuliac_runtime::abi::Value;
use pjuliac_specialise::open::Engine;

pub use native::NativeEngine;

/// How each unit is compiled.
#[derive(Clone)]
pub struct Settings {
    pub passes: pjuliac_passes::Options,
    pub verify: bool,
    pub interpret: bool,
    /// Whether to print each unit's IR on standard error.
    pub show: bool,
}

pub fn new(settings: Settings) -> Box<dyn Engine> {
    if settings.interpret {
        Box::new(interpreted::InterpretedEngine::new(settings))
    } else {
        Box::new(NativeEngine::new(settings))
    }
}

impl Settings {
    fn optimise(&self, unit: &mut Program) {
        let verify = |stage: &str, unit: &Program| {
            if let Some(Err(fault)) = self.verify.then(|| ir::verify::verify(unit)) {
                panic!("the IR is invalid after `{stage}`: {fault}");
            }
        };
        verify("specialise", unit);
        pjuliac_passes::optimise(unit, &self.passes, |pass, unit| verify(pass.name, unit));
        if self.show {
            crate::diagnostics::say(format_args!("{}", ir::print::program(unit)));
        }
    }
}

fn constant(value: Value) -> ir::Constant {
    ir::Constant { tag: value.tag, bits: value.bits }
}
