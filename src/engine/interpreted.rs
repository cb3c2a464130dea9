//! Units in the interpreter.

use pjuliac_ir as ir;
use pjuliac_specialise::open::{Engine, Stopped, Units};

use super::{Settings, constant};
use crate::interpret::Interpreter;

pub struct InterpretedEngine {
    interpreter: Interpreter,
    settings: Settings,
}

impl InterpretedEngine {
    pub fn new(settings: Settings) -> InterpretedEngine {
        InterpretedEngine { interpreter: Interpreter::new(), settings }
    }
}

/// Optimises each unit that a running one asks for.
struct Optimising<'a> {
    units: &'a mut dyn Units,
    settings: &'a Settings,
}

impl Units for Optimising<'_> {
    fn unit(&mut self) -> &mut ir::Program {
        self.units.unit()
    }

    fn compile_call(&mut self, key: &[ir::Constant], by_value: bool) {
        self.units.compile_call(key, by_value);
        self.settings.optimise(self.units.unit());
    }

    fn symbol_number(&mut self, name: &[u8]) -> i64 {
        self.units.symbol_number(name)
    }

    fn symbol_name(&mut self, number: i64) -> &[u8] {
        self.units.symbol_name(number)
    }
}

impl Engine for InterpretedEngine {
    fn run(&mut self, units: &mut dyn Units) -> Result<(), Stopped> {
        self.settings.optimise(units.unit());
        // SAFETY: the specialiser puts in every check.
        #[allow(unsafe_code)]
        let entry = unsafe { self.interpreter.load(units.unit()) };
        let mut compiler = Optimising { units, settings: &self.settings };
        self.interpreter.run_to_end(entry, Some(&mut compiler)).map_err(Stopped)
    }

    fn global(&mut self, global: ir::GlobalId) -> ir::Constant {
        constant(self.interpreter.global(global))
    }

    fn forget_calls(&mut self) {
        self.interpreter.forget_late_calls();
    }
}
