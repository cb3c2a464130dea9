//! Programs that are compiled while they run: their loaded units, and the table of late calls.
//!
//! A late call passes one array of Any. The tags of its elements choose a unit, whose entry then takes the
//! array as if it had been called itself. If there is none yet, the host's compiler makes one.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::arch::naked_asm;
use core::cell::UnsafeCell;
use core::mem::offset_of;
use core::ptr::NonNull;
use core::slice;

use super::{Stop, abandon};
use crate::abi::{ELEMENTS_OFFSET, LENGTH_OFFSET, Program, Value};
use crate::fault::Fault;
use crate::report::internal_error;
use crate::state::{STATE, State};

/// What a running program may ask of the compiler. It does not touch the heap.
pub trait Compiler {
    /// The address of code for a call. The payloads are zero unless it is by value.
    fn entry_for(&mut self, key: &[Value], by_value: bool) -> Result<u64, Fault>;
    fn symbol_number(&mut self, name: &[u8]) -> i64;
    fn symbol_name(&mut self, number: i64) -> &[u8];
}

/// An open hash table, at most half full, whose empty entries have no key.
#[derive(Default)]
struct Calls {
    entries: Vec<(Box<[Value]>, u64)>,
    count: usize,
}

pub struct Late {
    /// By the address of their code.
    units: Vec<Program>,
    /// By type, and by value.
    calls: [Calls; 2],
    pub compiler: Option<NonNull<dyn Compiler>>,
}

/// The state of late compilation. Each use ends before the next starts.
pub fn with<T>(action: impl FnOnce(&mut Late) -> T) -> T {
    struct Shared(UnsafeCell<Late>);
    // SAFETY: only the thread that uses the runtime reaches the contents.
    unsafe impl Sync for Shared {}
    static LATE: Shared = Shared(UnsafeCell::new(Late::NEW));
    // SAFETY: no action uses the state again, or runs generated code or the compiler.
    action(unsafe { &mut *LATE.0.get() })
}

impl Late {
    pub const NEW: Late = Late { units: Vec::new(), calls: [Calls::NEW; 2], compiler: None };

    pub fn add_unit(&mut self, unit: Program) {
        self.units.insert(self.units.partition_point(|other| other.code < unit.code), unit);
    }

    /// The unit whose code holds an address, or ends there.
    pub fn unit_at(&self, address: usize) -> Option<Program> {
        let after = self.units.partition_point(|unit| unit.code as usize <= address);
        self.units.get(after.checked_sub(1)?).filter(|unit| address <= unit.code_end as usize).copied()
    }

    pub fn forget_calls(&mut self) {
        self.calls = [Calls::NEW; 2];
    }
}

impl Calls {
    const NEW: Calls = Calls { entries: Vec::new(), count: 0 };

    /// The entry for these arguments, or the empty one where it belongs. There are entries.
    #[inline(always)]
    fn place(&self, args: &[Value], by_value: bool) -> usize {
        const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;
        let payload = |arg: &Value| if by_value { arg.bits } else { 0 };
        let hash = args.iter().fold(0u64, |hash, arg| {
            (hash.rotate_left(23) ^ arg.tag.0 ^ payload(arg).rotate_left(32)).wrapping_mul(SPREAD)
        });
        let mut place = (hash >> 40) as usize;
        loop {
            place &= self.entries.len() - 1;
            let key = &self.entries[place].0;
            let is_same = key.len() == args.len()
                && key.iter().zip(args).all(|(own, arg)| own.tag == arg.tag && own.bits == payload(arg));
            if is_same || key.is_empty() {
                return place;
            }
            place += 1;
        }
    }

    #[inline(always)]
    fn get(&self, args: &[Value], by_value: bool) -> Option<u64> {
        (self.count > 0).then(|| self.entries[self.place(args, by_value)].1).filter(|&entry| entry != 0)
    }

    fn insert(&mut self, key: Box<[Value]>, entry: u64, by_value: bool) {
        if 2 * (self.count + 1) > self.entries.len() {
            let mut larger = Calls::NEW;
            larger.entries.resize((4 * self.entries.len()).max(256), Default::default());
            for (key, entry) in
                core::mem::replace(self, larger).entries.into_iter().filter(|entry| entry.1 != 0)
            {
                self.insert(key, entry, by_value);
            }
        }
        let place = self.place(&key, by_value);
        self.entries[place] = (key, entry);
        self.count += 1;
    }
}

pub fn with_compiler<T>(ask: impl FnOnce(&mut dyn Compiler) -> T) -> T {
    let Some(mut compiler) = with(|late| late.compiler) else {
        internal_error("a closed program needs the compiler")
    };
    // SAFETY: the host lends the compiler for as long as the pointer is set, and it runs no generated code.
    ask(unsafe { compiler.as_mut() })
}

#[cold]
#[inline(never)]
fn compile(args: &[Value], by_value: bool) -> u64 {
    let key: Box<[Value]> =
        args.iter().map(|arg| Value { tag: arg.tag, bits: if by_value { arg.bits } else { 0 } }).collect();
    let entry = with_compiler(|compiler| compiler.entry_for(&key, by_value))
        .unwrap_or_else(|fault| abandon(Stop::Fault(fault)));
    with(|late| late.calls[usize::from(by_value)].insert(key, entry, by_value));
    entry
}

unsafe extern "C" fn find_entry<const BY_VALUE: bool>(array: usize) -> u64 {
    // SAFETY: generated code passes an array of Any, and nothing collects meanwhile.
    let args = unsafe {
        slice::from_raw_parts(
            (array + ELEMENTS_OFFSET) as *const Value,
            *((array + LENGTH_OFFSET) as *const usize),
        )
    };
    with(|late| late.calls[usize::from(BY_VALUE)].get(args, BY_VALUE))
        .unwrap_or_else(|| compile(args, BY_VALUE))
}

/// What generated code calls, as it would one of its own functions that clobbers every register.
#[unsafe(naked)]
pub unsafe extern "C" fn call<const BY_VALUE: bool>() {
    naked_asm!(
        "mov [rip + {state} + {program_stack}], rsp",
        "mov rsp, [rip + {state} + {runtime_stack}]",
        "mov [rip + {state} + {top}], r15",
        "mov rbx, rdi",
        "call {find_entry}",
        "mov rdi, rbx",
        "mov rsp, [rip + {state} + {program_stack}]",
        "jmp rax",
        state = sym STATE,
        program_stack = const offset_of!(State, program_stack),
        runtime_stack = const offset_of!(State, runtime_stack),
        top = const offset_of!(State, top),
        find_entry = sym find_entry::<BY_VALUE>,
    )
}
