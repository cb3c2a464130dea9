//! The runtime as the REPL and the interpreter use it, inside the compiler's process.
//!
//! The heap, the globals and the struct types last as long as the [`Host`], whatever fails.

mod allocator;
mod late;
mod pages;

use alloc::ffi::CString;
use alloc::string::String;
use alloc::vec::Vec;
use core::marker::PhantomData;
use core::sync::atomic::{AtomicBool, Ordering};
use core::{iter, ptr, slice};

pub use crate::native::leave_interrupts_to_others;
pub use allocator::OrExit;
pub use late::{Compiler, Unit};
use pages::NearbyMemory;
pub use pages::{Loaded, Pages};

use crate::abi::{Failure, RuntimeFn, StructType, Symbol, Tables, Value};
pub use crate::fault::{Errno, Fault};
pub use crate::heap::Roots;
use crate::heap::{Heap, Slot};
pub use crate::native::Stop;
use crate::process::Process;
use crate::region::Region;
use crate::report::{self, Position};
pub use crate::standalone::STRESS_VARIABLE;
use crate::state::STATE;
use crate::values::{Style, View};
use crate::{Runtime, native, sys};

/// How many globals a host can have.
pub const MAX_GLOBALS: usize = 1 << 20;

/// The bytes through which calls pass what has no register. All programs of a host share them.
pub const SCRATCH_SIZE: usize = 16 << 20;

static IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// What an interpreter has to report.
#[derive(Clone, Copy)]
pub enum Cause<'a> {
    Fault(Fault),
    Failure(&'a Failure, &'a [Value]),
}

/// The right to use the process's one runtime. It stays on the thread that made it.
pub struct Host {
    nearby: NearbyMemory,
    globals: Region,
    scratch: Region,
    _one_thread: PhantomData<*const ()>,
}

impl Host {
    /// Starts with an empty heap, after waiting for any other host to be dropped.
    #[expect(clippy::new_without_default, reason = "a default should not block")]
    pub fn new() -> Host {
        while IS_TAKEN.swap(true, Ordering::Acquire) {
            let _ = sys::sleep(&mut [0, 1_000_000]);
        }
        crate::processor::examine();
        let mut nearby = NearbyMemory::default();
        let globals =
            nearby.map(MAX_GLOBALS * size_of::<Value>()).expect("there is address space for the globals");
        let scratch = nearby.map(SCRATCH_SIZE).expect("there is address space for the scratch area");
        Host { nearby, globals, scratch, _one_thread: PhantomData }
    }

    #[inline]
    fn runtime(&mut self) -> &mut Runtime {
        // SAFETY: there is one host, and the reference borrows it.
        unsafe { Runtime::get() }
    }

    /// Gives programs their arguments, the first being their own name, and their environment.
    pub fn set_process(&mut self, arguments: Vec<CString>, environment: Vec<CString>) {
        let leak = |texts: Vec<CString>| {
            let texts = texts.into_iter().map(|text| text.into_raw().cast_const());
            texts.chain([ptr::null()]).collect::<Vec<_>>().leak().as_ptr()
        };
        self.runtime().process = Process { arguments: leak(arguments), environment: leak(environment) };
    }

    /// Collects at every allocation and checks the heap. To be called before the first one.
    pub fn enable_stress(&mut self) {
        self.runtime().heap.enable_stress();
    }

    /// Gives a meaning to a struct index. Its layout must never change afterwards.
    pub fn define_struct(&mut self, index: u32, structure: &StructType) {
        self.runtime().heap.types.define(index as usize, structure.clone());
    }

    /// Makes sure that this many globals exist, up to [`MAX_GLOBALS`]. New ones are unset.
    pub fn reserve_globals(&mut self, count: usize) {
        assert!(count <= MAX_GLOBALS, "too many globals");
        let start = self.globals_address() as *mut Value;
        let heap = &mut self.runtime().heap;
        let known = heap.globals.len();
        if count > known {
            // SAFETY: the region has room for that many, and outlives the heap.
            heap.globals = unsafe { slice::from_raw_parts_mut(start, count) };
            heap.globals[known..].fill(Value::UNSET);
        }
    }

    pub fn scratch_address(&self) -> u64 {
        self.scratch.start() as u64
    }

    /// Where the globals are, which never changes.
    pub fn globals_address(&self) -> u64 {
        self.globals.start() as u64
    }

    #[inline]
    pub fn global(&mut self, index: usize) -> Value {
        self.runtime().heap.globals[index]
    }

    /// # Safety
    ///
    /// If the value has an object's tag, it points to that object or is null.
    #[inline]
    pub unsafe fn set_global(&mut self, index: usize, value: Value) {
        self.runtime().heap.globals[index] = value;
    }

    pub fn address_of(&self, symbol: Symbol) -> u64 {
        native::address_of(symbol) as u64
    }

    /// Maps pages from which the runtime and the globals are within reach.
    pub fn map(&mut self, size: usize) -> Result<Pages, Fault> {
        self.nearby.map(size).map(Pages)
    }

    /// Runs a program, flushes its output, and reports its failure if it has one.
    ///
    /// # Safety
    ///
    /// It was loaded for this host, and keeps the contract in [`abi`](crate::abi).
    pub unsafe fn run(&mut self, loaded: &Loaded) -> Result<(), Stop> {
        self.runtime().heap.drop_garbage_before_checking();
        self.runtime().input.ended = false;
        // SAFETY: the caller's promise; the host is borrowed, so no reference to the runtime lives.
        unsafe { native::run(&loaded.program) }
    }

    /// From now on Ctrl-C stops the running program, or waits for [`Host::take_interrupt`].
    pub fn catch_interrupts(&mut self) {
        native::catch_interrupts();
    }

    /// From now on a signal that ends the process lets the output be written first.
    pub fn flush_on_termination(&mut self) {
        native::flush_on_termination();
    }

    /// Whether Ctrl-C was pressed since the last time that it was acted on.
    #[inline]
    pub fn take_interrupt(&mut self) -> bool {
        let was_pressed = STATE.interrupted.get() != 0;
        if was_pressed {
            STATE.interrupted.set(0);
        }
        was_pressed
    }

    /// The value as a REPL shows it: quoted, and shortened if it is long.
    ///
    /// # Safety
    ///
    /// If the value has an object's tag, it points to that object.
    pub unsafe fn show(&mut self, value: Value) -> String {
        let Runtime { output, printer, heap, .. } = self.runtime();
        // SAFETY: the caller's promise.
        let view = unsafe { View::of(value) };
        // If Ctrl-C cuts the text short, what there is of it will do.
        let _ = output.begin_string().and_then(|()| printer.print(view, Style::Brief, &heap.types, output));
        output.finish_string(|text| String::from_utf8_lossy(text).into())
    }

    /// The next line of the standard input that programs read too, without its line end.
    pub fn read_line(&mut self) -> Option<Vec<u8>> {
        let Runtime { input, output, .. } = self.runtime();
        if input.at_end(output).ok()? { None } else { input.line(output).ok().map(Vec::from) }
    }

    /// Writes to the buffered standard output that programs write to.
    pub fn write(&mut self, text: &str) -> Result<(), Fault> {
        self.runtime().output.text(text)
    }

    /// Makes the next `TakeOverflow` say yes.
    pub fn note_overflow(&mut self) {
        STATE.overflowed.set(1);
    }

    /// Whether the output so far is empty or ends with a newline.
    pub fn at_line_start(&mut self) -> bool {
        self.runtime().output.at_line_start()
    }

    /// The bytes allocated since the host was made.
    pub fn allocated_bytes(&mut self) -> usize {
        self.runtime().heap.allocated_bytes()
    }

    pub fn flush(&mut self) -> Result<(), Fault> {
        self.runtime().output.flush()
    }

    /// Calls a runtime function. A float is passed as its bits, and a tagged value as two words.
    ///
    /// # Safety
    ///
    /// The arguments are what the function's entry allows, and every root is null or an object.
    #[inline]
    pub unsafe fn call(
        &mut self,
        function: RuntimeFn,
        arguments: &[u64],
        roots: &mut dyn Roots,
    ) -> Result<[u64; 2], Fault> {
        // SAFETY: the caller's promise.
        unsafe { native::functions::call(self.runtime(), function, arguments, roots) }
    }

    /// Finds room for an object, whose size is a multiple of 8.
    ///
    /// # Safety
    ///
    /// Every root is null or an object, and the new one is complete before the next collection.
    #[inline]
    pub unsafe fn allocate(&mut self, bytes: usize, roots: &mut dyn Roots) -> Result<*mut u8, Fault> {
        Ok(self.runtime().heap.allocate(bytes, true, roots)?.address as *mut u8)
    }

    /// The write barrier, after a store of a pointer.
    ///
    /// # Safety
    ///
    /// The address is that of a pointer field or element.
    #[inline]
    pub unsafe fn remember_pointer(&mut self, slot: *mut u64) {
        // SAFETY: the caller's promise.
        unsafe { self.runtime().heap.remembered.note_store(Slot(slot as usize)) }
    }

    /// The write barrier, after a store of a tagged value.
    ///
    /// # Safety
    ///
    /// The address is that of a tagged field or element.
    #[inline]
    pub unsafe fn remember_tagged(&mut self, slot: *mut Value) {
        // SAFETY: the caller's promise.
        unsafe { self.runtime().heap.remembered.note_store(Slot(slot as usize + Slot::TAGGED)) }
    }

    /// Flushes the output and reports a failure as a compiled program would. `trace` gives the
    /// source of each call in progress, innermost first; inlined calls are added from `tables`.
    ///
    /// # Safety
    ///
    /// Each operand that has an object's tag points to that object.
    pub unsafe fn report(&mut self, cause: Cause, tables: &Tables, trace: impl Iterator<Item = u32>) {
        let source = |id: u32| tables.sources[id as usize];
        let sources =
            trace.flat_map(|id| iter::successors(Some(source(id)), |inner| inner.parent.map(source)));
        let mut positions = sources.map(|source| Position {
            file: &tables.files[source.file as usize],
            line: source.line,
            start_column: source.start_column,
            end_column: source.end_column,
            function: &tables.functions[source.function as usize],
        });
        let cause = match cause {
            Cause::Fault(fault) => report::Cause::Fault(fault),
            Cause::Failure(Failure { name, message }, operands) => report::Cause::Failure {
                name,
                message,
                // SAFETY: the caller's promise.
                operand: &move |number| operands.get(number).map(|&value| unsafe { View::of(value) }),
            },
        };
        report::report(self.runtime(), cause, &mut positions);
    }
}

impl Drop for Host {
    /// Frees the heap. Input that was read ahead stays, for the next host.
    fn drop(&mut self) {
        let _ = self.flush();
        self.runtime().files.flush_all();
        self.runtime().heap = Heap::new();
        for word in [&STATE.top, &STATE.limit, &STATE.nursery_size, &STATE.interrupted] {
            word.set(0);
        }
        native::late::with(|late| *late = native::late::Late::NEW);
        self.globals = Region::EMPTY;
        self.scratch = Region::EMPTY;
        IS_TAKEN.store(false, Ordering::Release);
    }
}
