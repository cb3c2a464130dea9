//! Units as machine code.

use cranelift_entity::EntityRef;
use pjuliac_backend_x86::{self as backend, Cpu, link};
use pjuliac_ir::{self as ir, Import};
use pjuliac_runtime::abi::Value;
use pjuliac_runtime::host::{Compiler, Fault, Host, Stop, Unit};
use pjuliac_specialise::open::{Engine, Stopped, Units};

use super::{Settings, constant};
use crate::hosting;

/// The stack is made before the code that runs on it, so it allows for frames of these sizes.
const LARGEST_FRAME: u32 = 1 << 20;
const USUAL_RECURSIVE_FRAME: u32 = 160;

pub struct NativeEngine {
    pub host: Host,
    /// The status with which the program has asked to exit, as against failing.
    pub exit_status: Option<u8>,
    loader: Loader,
}

struct Loader {
    settings: Settings,
    /// The address of each export.
    exports: Vec<u64>,
    known_structs: usize,
}

impl NativeEngine {
    pub fn new(settings: Settings) -> NativeEngine {
        NativeEngine {
            host: hosting::new_host(),
            exit_status: None,
            loader: Loader { settings, exports: Vec::new(), known_structs: 0 },
        }
    }
}

impl Loader {
    fn load(&mut self, program: &mut ir::Program, host: &mut Host) -> Result<Unit, Fault> {
        self.settings.optimise(program);
        let options = backend::Options {
            allocate_registers: self.settings.passes.level > 0,
            cpu: Cpu::native(),
            debug: false,
        };
        let mut object = backend::compile(program, &options).object();
        // A larger frame, as for a splat of very many arguments, could step over the stack's guard.
        if object.description.largest_frame > LARGEST_FRAME {
            return Err(Fault::StackOverflow);
        }
        object.description.largest_frame = LARGEST_FRAME;
        object.description.largest_recursive_frame = USUAL_RECURSIVE_FRAME;
        hosting::declare(host, program, self.known_structs);
        self.known_structs = program.structs.len();
        let late_calls = [false, true].map(|by_value| host.late_call_address(by_value));
        let address_of = |import: Import| match import {
            Import::Export(number) => self.exports[number as usize],
            Import::LateCall { by_value } => late_calls[usize::from(by_value)],
        };
        let loaded = link::load(&object, host, address_of)?;
        let unit = host.keep(loaded);
        self.exports.extend(object.exports.iter().map(|&offset| unit.code_address() + u64::from(offset)));
        Ok(unit)
    }
}

/// Serves a running unit.
struct Server<'a> {
    loader: &'a mut Loader,
    units: &'a mut dyn Units,
}

impl Compiler for Server<'_> {
    fn entry_for(&mut self, host: &mut Host, key: &[Value], by_value: bool) -> Result<u64, Fault> {
        let key: Vec<ir::Constant> = key.iter().copied().map(constant).collect();
        self.units.compile_call(&key, by_value);
        Ok(self.loader.load(self.units.unit(), host)?.entry_address())
    }

    fn symbol_number(&mut self, name: &[u8]) -> i64 {
        self.units.symbol_number(name)
    }

    fn symbol_name(&mut self, number: i64) -> &[u8] {
        self.units.symbol_name(number)
    }
}

impl Engine for NativeEngine {
    #[expect(unsafe_code, reason = "enters generated code")]
    fn run(&mut self, units: &mut dyn Units) -> Result<(), Stopped> {
        let unit = self.loader.load(units.unit(), &mut self.host).map_err(|_| {
            crate::diagnostics::say(format_args!("ERROR: OutOfMemoryError: there is no room for more code"));
            Stopped(1)
        })?;
        // SAFETY: the back end makes every unit, each is loaded for this host, and `load` bounds their frames.
        match unsafe { self.host.run_unit(unit, &mut Server { loader: &mut self.loader, units }) } {
            Ok(()) => Ok(()),
            Err(Stop::Fault(fault)) => {
                self.exit_status = fault.quiet_status();
                Err(Stopped(self.exit_status.unwrap_or(1)))
            }
            Err(Stop::Failure) => Err(Stopped(1)),
        }
    }

    fn global(&mut self, global: ir::GlobalId) -> ir::Constant {
        constant(self.host.global(global.index()))
    }

    fn forget_calls(&mut self) {
        self.host.forget_late_calls();
    }
}
