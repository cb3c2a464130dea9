//! The loop that executes steps. It is safe because of what [`Interpreter::load`] asks.

#![allow(unsafe_code)]

use cranelift_entity::EntityRef;
use pjuliac_ir::{FailureId, FuncId, GlobalId, Program, RuntimeFn, eval};
use pjuliac_runtime::abi::STACK_OVERFLOW;
use pjuliac_runtime::abi::Value;
use pjuliac_runtime::host::Fault;
use pjuliac_specialise::open::Units;

use super::decode::{Code, Slot, Step};
use super::heap::{self, Heap};
use super::late::LateCalls;
use super::stack::{Frame, Stack};

/// Why a program did not reach its end.
enum Stop {
    Fault(Fault),
    Failure(FailureId, Vec<Value>),
}

impl From<Fault> for Stop {
    fn from(fault: Fault) -> Stop {
        Stop::Fault(fault)
    }
}

pub struct Interpreter {
    pub(super) stack: Stack,
    pub(super) heap: Heap,
    pub(super) late_calls: LateCalls,
    /// Holds values that are moved all at once.
    in_transit: Vec<Value>,
}

impl Interpreter {
    /// Starts with an empty heap.
    #[expect(clippy::new_without_default, reason = "it waits for any other host to be dropped")]
    pub fn new() -> Self {
        let late_calls = LateCalls::default();
        Interpreter { stack: Stack::new(), heap: Heap::new(), late_calls, in_transit: Vec::new() }
    }

    /// Adds a program or one more unit of it, and gives its entry.
    ///
    /// # Safety
    ///
    /// It keeps the IR's promise (see [`super::run`]), as does each unit that it has compiled while it runs.
    pub unsafe fn load(&mut self, unit: &Program) -> FuncId {
        self.heap.declare(unit);
        self.heap.image.load(unit, &mut self.stack.codes)
    }

    pub fn global(&mut self, global: GlobalId) -> Value {
        self.heap.global(global)
    }

    /// If the program stops early, reports why and gives its exit status.
    pub fn run_to_end(&mut self, entry: FuncId, compiler: Option<&mut dyn Units>) -> Result<(), u8> {
        let Err(stop) = self.run(entry, compiler) else { return Ok(()) };
        let cause = match &stop {
            Stop::Fault(fault) => Err(*fault),
            Stop::Failure(failure, operands) => Ok((*failure, &operands[..])),
        };
        // SAFETY: the IR's promise.
        unsafe { self.heap.report(cause, self.stack.trace()) };
        Err(cause.err().and_then(Fault::quiet_status).unwrap_or(1))
    }

    fn run(&mut self, entry: FuncId, mut compiler: Option<&mut dyn Units>) -> Result<(), Stop> {
        self.stack.callers.clear();
        self.stack.current.base = 0;
        self.stack.replace_function(entry)?;
        loop {
            let Err(stop) = self.go_on(&mut compiler) else { return Ok(()) };
            let is_overflow = match stop {
                Stop::Fault(fault) => fault == Fault::StackOverflow,
                Stop::Failure(failure, _) => {
                    self.heap.image.tables.failures[failure.index()].name == STACK_OVERFLOW
                }
            };
            if !is_overflow || !self.unwind() {
                return Err(stop);
            }
            self.heap.note_overflow();
            self.stack.current.step += 1;
        }
    }

    fn go_on(&mut self, compiler: &mut Option<&mut dyn Units>) -> Result<(), Stop> {
        const NEEDS_COMPILER: &str = "only an open program asks for the compiler";
        loop {
            let code = self.stack.codes[self.stack.current.function];
            let base = self.stack.current.base as usize;
            let (to, value) = match self.run_simple_steps(code)? {
                Step::New { to, id, fields } => {
                    // SAFETY: the IR's promise.
                    (Some(to), unsafe { self.heap.construct(id, code.list(fields), &mut self.stack) }?)
                }
                Step::CopyArray { to, data } => {
                    // SAFETY: the IR's promise.
                    (Some(to), unsafe { self.heap.copy_array(data, &mut self.stack) }?)
                }
                Step::NewZeroedArray { to, tag, length } => {
                    let length = self.stack.slots[base + length as usize].bits;
                    // SAFETY: the IR's promise.
                    (Some(to), unsafe { self.heap.zeroed_array(tag, length, &mut self.stack) }?)
                }
                Step::Runtime { function: RuntimeFn::Unwind, .. } => {
                    self.unwind();
                    (None, Value::NOTHING)
                }
                Step::Runtime {
                    to,
                    function: function @ (RuntimeFn::SymbolNumber | RuntimeFn::SymbolName),
                    args,
                } => {
                    let compiler = compiler.as_deref_mut().expect(NEEDS_COMPILER);
                    (to, self.ask_about_symbol(function, code.list(args), compiler))
                }
                Step::LateCall { by_value } => {
                    self.call_late(by_value, compiler.as_deref_mut().expect(NEEDS_COMPILER))?;
                    continue;
                }
                Step::Runtime { to, function, args } => {
                    // SAFETY: the IR's promise.
                    (to, unsafe { self.heap.call(function, code.list(args), &mut self.stack) }?)
                }
                Step::Call { callee, args, .. } => {
                    self.enter(code, callee, code.list(args))?;
                    continue;
                }
                Step::Check { failure, operands, .. } | Step::Fail { failure, operands } => {
                    let Some(handler) = self.heap.image.handlers[failure] else {
                        return Err(
                            Window(&mut self.stack.slots[base..]).failure(failure, code.list(operands))
                        );
                    };
                    self.enter(code, handler, code.list(operands))?;
                    continue;
                }
                Step::Return { values } => {
                    let Some(caller) = self.stack.callers.pop() else {
                        return Ok(self.heap.flush()?);
                    };
                    self.stack.current = caller;
                    let (to, catches) = self.stack.awaited(caller).expect("a handler does not return");
                    for (&to, &from) in to[usize::from(catches)..].iter().zip(code.list(values)) {
                        self.stack.slots[(caller.base + to) as usize] =
                            self.stack.slots[base + from as usize];
                    }
                    (catches.then(|| to[0]), Value::bool(true))
                }
                _ => unreachable!("control reached a block that the IR calls unreachable"),
            };
            if let Some(to) = to {
                self.stack.slots[(self.stack.current.base + to) as usize] = value;
            }
            self.stack.current.step += 1;
        }
    }

    /// Calls a function from the current frame, which runs `code`.
    #[inline]
    fn enter(&mut self, code: &Code, callee: FuncId, args: &[Slot]) -> Result<(), Fault> {
        let base = self.stack.current.base as usize;
        let start = base + code.slots.frame_size as usize;
        self.stack.reserve(start + self.stack.codes[callee].slots.frame_size as usize)?;
        for (index, &arg) in args.iter().enumerate() {
            self.stack.slots[start + index] = self.stack.slots[base + arg as usize];
        }
        self.stack.callers.push(self.stack.current);
        self.stack.current = Frame { function: callee, step: 0, base: start as u32 };
        Ok(())
    }

    /// Goes back to the innermost call that catches, if there is one, and makes all its results zero.
    fn unwind(&mut self) -> bool {
        let stack = &mut self.stack;
        let catcher = stack.callers.iter().enumerate().rev().find_map(|(depth, &frame)| {
            let (to, catches) = stack.awaited(frame)?;
            catches.then_some((depth, frame, to))
        });
        let Some((depth, frame, to)) = catcher else { return false };
        stack.callers.truncate(depth);
        stack.current = frame;
        for &slot in to {
            stack.slots[(frame.base + slot) as usize] = Value::bool(false);
        }
        true
    }

    /// Runs up to a step that changes the frame, fails or may collect, and returns that step.
    #[inline]
    fn run_simple_steps(&mut self, code: &Code) -> Result<Step, Stop> {
        let Stack { slots, current, .. } = &mut self.stack;
        let mut frame = Window(&mut slots[current.base as usize..]);
        let mut next = current.step;
        loop {
            current.step = next;
            let step = &code.steps[next as usize];
            next += 1;
            match *step {
                Step::Const { to, value } => frame[to] = value,
                Step::Move { to, from } => frame[to] = frame[from],
                Step::Unary { op, to, x, tag } => {
                    frame[to] = Value { tag, bits: eval::unary(op, frame[x].bits) }
                }
                Step::Binary { op, to, x, y } => {
                    frame[to] =
                        Value { tag: frame[x].tag, bits: eval::binary(op, frame[x].bits, frame[y].bits) };
                }
                Step::Compare { cond, to, x, y } => {
                    frame[to] = Value::bool(eval::compare(cond, frame[x].bits, frame[y].bits));
                }
                Step::FloatCompare { cond, to, x, y } => {
                    frame[to] = Value::bool(eval::float_compare(cond, frame[x].bits, frame[y].bits));
                }
                Step::Select { to, condition, x, y } => {
                    frame[to] = frame[if frame[condition].bits != 0 { x } else { y }]
                }
                Step::TagOf { to, x } => frame[to] = Value::int(frame[x].tag.0 as i64),
                Step::Is { to, x, test } => frame[to] = Value::bool(test.accepts(frame[x].tag)),
                Step::Retag { to, x, tag: Some(tag) } => frame[to] = Value { tag, bits: frame[x].bits },
                Step::Retag { to, x, tag: None } => {
                    // SAFETY: the IR's promise.
                    frame[to] = unsafe { heap::object(frame[x].bits) }
                }
                Step::LoadBytes { to, array, index } => {
                    // SAFETY: the IR's promise.
                    frame[to] = Value::int(unsafe { heap::load_bytes(frame[array], frame[index].bits) })
                }
                Step::LoadField { to, object, offset, layout } => {
                    // SAFETY: the IR's promise.
                    frame[to] = unsafe { heap::load_field(frame[object], offset, layout) };
                }
                Step::StoreField { object, value, offset, layout } => {
                    // SAFETY: the IR's promise.
                    unsafe { self.heap.store_field(frame[object], offset, layout, frame[value]) };
                }
                Step::Data { to, data } => frame[to] = self.heap.image.data[data],
                Step::ArrayLength { to, array } => {
                    // SAFETY: the IR's promise.
                    frame[to] = Value::int(unsafe { heap::length(frame[array]) })
                }
                Step::LoadElement { to, array, index, lane } => {
                    // SAFETY: the IR's promise.
                    frame[to] =
                        unsafe { self.heap.load_element(frame[array], frame[index].bits + u64::from(lane)) }?;
                }
                Step::StoreElement { array, index, value, lane } => {
                    // SAFETY: the IR's promise.
                    unsafe {
                        self.heap.store_element(
                            frame[array],
                            frame[index].bits + u64::from(lane),
                            frame[value],
                        )
                    }?;
                }
                Step::LoadGlobal { to, global } => frame[to] = self.heap.global(global),
                Step::StoreGlobal { global, value } => {
                    // SAFETY: the IR's promise.
                    unsafe { self.heap.set_global(global, frame[value]) }
                }
                Step::Check { condition, .. } if frame[condition].bits != 0 => {}
                Step::WrapIndex { to, index, length, failure } => {
                    match eval::wrap_index(frame[index].bits as i64, frame[length].bits as i64) {
                        Some(position) => frame[to] = Value::int(position),
                        None => return Err(frame.failure(failure, &[index, length])),
                    }
                }
                Step::Jump { target, to, from } => {
                    move_all(frame.0, code.list(from), code.list(to).iter().copied(), &mut self.in_transit);
                    next = target;
                }
                Step::Branch { condition, then, otherwise } => {
                    next = if frame[condition].bits != 0 { then } else { otherwise };
                }
                Step::Switch { value, keys } => {
                    let keys = &code.keys[keys as usize];
                    next += keys.binary_search(&(frame[value].bits as i64)).unwrap_or(keys.len()) as u32;
                }
                _ => return Ok(*step),
            }
        }
    }
}

/// The slots of the current frame.
struct Window<'s>(&'s mut [Value]);

impl Window<'_> {
    #[cold]
    fn failure(&self, failure: FailureId, operands: &[Slot]) -> Stop {
        Stop::Failure(failure, operands.iter().map(|&slot| self[slot]).collect())
    }
}

impl std::ops::Index<Slot> for Window<'_> {
    type Output = Value;

    #[inline(always)]
    fn index(&self, slot: Slot) -> &Value {
        &self.0[slot as usize]
    }
}

impl std::ops::IndexMut<Slot> for Window<'_> {
    #[inline(always)]
    fn index_mut(&mut self, slot: Slot) -> &mut Value {
        &mut self.0[slot as usize]
    }
}

/// Reads all the sources before writing any target, since a slot may be both.
#[inline]
fn move_all(frame: &mut [Value], from: &[Slot], to: impl Iterator<Item = Slot>, in_transit: &mut Vec<Value>) {
    in_transit.clear();
    in_transit.extend(from.iter().map(|&slot| frame[slot as usize]));
    for (&value, slot) in in_transit.iter().zip(to) {
        frame[slot as usize] = value;
    }
}
