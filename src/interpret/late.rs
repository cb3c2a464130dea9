//! What a program that is compiled while it runs asks of the compiler.

#![allow(unsafe_code)]

use pjuliac_ir::{Constant, FuncId, RuntimeFn};
use pjuliac_runtime::abi::Value;
use pjuliac_runtime::host::Fault;
use pjuliac_specialise::open::Units;
use rustc_hash::FxHashMap;

use super::decode::Slot;
use super::{Interpreter, heap};

/// The entry that serves each call, by whether that is by value and by its key.
pub type LateCalls = FxHashMap<(bool, Vec<Constant>), FuncId>;

impl Interpreter {
    pub fn forget_late_calls(&mut self) {
        self.late_calls.clear();
    }

    /// Goes on in the code for the array that is the current frame's argument.
    pub(super) fn call_late(&mut self, by_value: bool, compiler: &mut dyn Units) -> Result<(), Fault> {
        let array = self.stack.slot(0);
        let mut key = Vec::new();
        // SAFETY: the IR's promise that this is an array.
        let length = unsafe { heap::length(array) };
        for index in 0..length {
            // SAFETY: the index is in range.
            let Value { tag, bits } = unsafe { self.heap.load_element(array, index as u64) }?;
            key.push(Constant { tag, bits: if by_value { bits } else { 0 } });
        }
        let call = (by_value, key);
        let entry = self.late_calls.get(&call).copied().unwrap_or_else(|| {
            compiler.compile_call(&call.1, by_value);
            // SAFETY: the promise made when the running unit was loaded.
            let entry = unsafe { self.load(compiler.unit()) };
            self.late_calls.insert(call, entry);
            entry
        });
        self.stack.replace_function(entry)
    }

    /// The runtime's functions on Symbols, whose names the compiler keeps.
    pub(super) fn ask_about_symbol(
        &mut self,
        function: RuntimeFn,
        args: &[Slot],
        compiler: &mut dyn Units,
    ) -> Value {
        let argument = |index: usize| self.stack.slot(args[index]);
        if function == RuntimeFn::SymbolNumber {
            let [offset, count] = [1, 2].map(|index| argument(index).bits as usize);
            // SAFETY: the IR's promise that this is an array of bytes.
            let bytes = unsafe { self.heap.bytes(argument(0)) };
            return Value::int(compiler.symbol_number(&bytes[offset..offset + count]));
        }
        let name = compiler.symbol_name(argument(0).bits as i64);
        // SAFETY: the IR's promise that this is an array of bytes.
        let room = unsafe { self.heap.bytes(argument(1)) };
        if room.len() == name.len() {
            room.copy_from_slice(name);
        }
        Value::int(name.len() as i64)
    }
}
