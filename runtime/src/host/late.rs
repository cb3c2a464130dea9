//! Running a program that is compiled while it runs, in units that call each other.

use core::mem::ManuallyDrop;
use core::ptr::NonNull;

use super::{Fault, Host, Loaded, Stop};
use crate::abi::{Program, Value};
use crate::native::{self, late};

/// What a running program may ask of the compiler. It may load units and declare things, but not run them.
pub trait Compiler {
    /// The address of code for a late call. The payloads are zero unless it is by value.
    fn entry_for(&mut self, host: &mut Host, key: &[Value], by_value: bool) -> Result<u64, Fault>;
    fn symbol_number(&mut self, name: &[u8]) -> i64;
    fn symbol_name(&mut self, number: i64) -> &[u8];
}

/// A unit that stays loaded for as long as the process lasts.
#[derive(Clone, Copy)]
pub struct Unit(Program);

impl Unit {
    pub fn code_address(&self) -> u64 {
        self.0.code
    }

    pub fn entry_address(&self) -> u64 {
        self.0.entry
    }
}

struct Lent<'a> {
    host: &'a mut Host,
    compiler: &'a mut dyn Compiler,
}

impl late::Compiler for Lent<'_> {
    fn entry_for(&mut self, key: &[Value], by_value: bool) -> Result<u64, Fault> {
        self.compiler.entry_for(self.host, key, by_value)
    }

    fn symbol_number(&mut self, name: &[u8]) -> i64 {
        self.compiler.symbol_number(name)
    }

    fn symbol_name(&mut self, number: i64) -> &[u8] {
        self.compiler.symbol_name(number)
    }
}

impl Host {
    /// Lets the collector and back traces walk a program's frames, whichever unit is run.
    pub fn keep(&mut self, loaded: Loaded) -> Unit {
        let program = ManuallyDrop::new(loaded).program;
        late::with(|late| late.add_unit(program));
        Unit(program)
    }

    /// What a unit calls to make a late call.
    pub fn late_call_address(&self, by_value: bool) -> u64 {
        (if by_value { late::call::<true> } else { late::call::<false> }) as *const () as u64
    }

    pub fn forget_late_calls(&mut self) {
        late::with(late::Late::forget_calls);
    }

    /// As [`Host::run`], with a compiler at hand.
    ///
    /// # Safety
    ///
    /// The unit, and each that the compiler gives, keeps the contract in [`abi`](crate::abi). Its
    /// frame sizes allow for those of the others.
    pub unsafe fn run_unit(&mut self, unit: Unit, compiler: &mut dyn Compiler) -> Result<(), Stop> {
        self.runtime().heap.drop_garbage_before_checking();
        let mut lent = Lent { host: self, compiler };
        let pointer: NonNull<dyn late::Compiler + '_> = NonNull::from(&mut lent);
        // SAFETY: this only forgets how long the loan is, and the pointer is cleared before it ends.
        let pointer = unsafe {
            core::mem::transmute::<NonNull<dyn late::Compiler + '_>, NonNull<dyn late::Compiler>>(pointer)
        };
        late::with(|late| late.compiler = Some(pointer));
        // SAFETY: the caller's promise; the host is borrowed, so no reference to the runtime lives.
        let result = unsafe { native::run(&unit.0) };
        late::with(|late| late.compiler = None);
        result
    }
}
