//! The open world: compiling a program while it runs.
//!
//! Some programs make types without end, so no finite set of them can be compiled beforehand. Such a program
//! is compiled one *unit* at a time: each top-level statement when its turn comes, and each call on values of
//! unknown type when it is first made with those types.

use pjuliac_ir::{self as ir, GlobalId};

use crate::emit::Emitter;
use crate::generic::Item;
use crate::plan::Planner;
use crate::{Host, Options, Refusal, Specialiser};

/// What an engine asks of the compiler.
pub trait Units {
    /// The latest unit. Its structs and globals are those of the earlier ones and then its own; the engine
    /// may change the rest. The exports of all units are numbered in order, and imports go by those numbers.
    fn unit(&mut self) -> &mut ir::Program;
    /// Makes a unit whose entry takes an array of Any with these tags, and gives a tagged value.
    /// The payloads are given too if the call asks to be compiled for them, and are otherwise zero.
    fn compile_call(&mut self, key: &[ir::Constant], by_value: bool);
    fn symbol_number(&mut self, name: &[u8]) -> i64;
    fn symbol_name(&mut self, number: i64) -> &[u8];
}

/// The program has ended with this exit status, and has said why.
#[derive(Clone, Copy, Debug)]
pub struct Stopped(pub u8);

/// What optimises, loads and runs units, on one heap.
pub trait Engine {
    /// Runs the latest unit, whose entry takes and gives nothing.
    fn run(&mut self, units: &mut dyn Units) -> Result<(), Stopped>;
    /// The tag and the payload of a global.
    fn global(&mut self, global: GlobalId) -> ir::Constant;
    /// Forgets which unit serves which call.
    fn forget_calls(&mut self);
}

/// Why a [`Session`] did not get to the end of its items.
#[derive(Clone, Debug)]
pub enum Halt {
    Stopped(Stopped),
    Refused(Vec<Refusal>),
}

/// A program that is compiled as it runs. Items can be added to it at any time.
pub struct Session<'h>(Emitter<'h>);

impl<'h> Session<'h> {
    pub fn new(host: &'h mut dyn Host, options: Options) -> Session<'h> {
        Session(Emitter::new(Specialiser::new(host, Planner::new(&[]), options)))
    }

    /// Runs items in order. If one fails, the rest are dropped.
    pub fn run(&mut self, items: Vec<Item>, engine: &mut dyn Engine) -> Result<(), Halt> {
        self.0.known.add_items(items);
        self.run_pending(engine)
    }

    /// Does what a program does when it ends.
    pub fn finish(&mut self, engine: &mut dyn Engine) -> Result<(), Halt> {
        self.0.known.add_ending();
        self.run_pending(engine)
    }

    fn run_pending(&mut self, engine: &mut dyn Engine) -> Result<(), Halt> {
        while self.0.known.advance() {
            if let Err(halt) = self.run_script(engine) {
                self.0.known.drop_tasks();
                return Err(halt);
            }
        }
        Ok(())
    }

    fn run_script(&mut self, engine: &mut dyn Engine) -> Result<(), Halt> {
        let known = &mut self.0.known;
        if known.refuse_outdated_text() {
            known.start_epoch();
        }
        if !known.refusals.is_empty() {
            known.script.steps.clear();
            return Err(Halt::Refused(std::mem::take(&mut known.refusals)));
        }
        if std::mem::take(&mut known.script.has_new_epoch) {
            engine.forget_calls();
        }
        if known.script.steps.is_empty() {
            return Ok(());
        }
        known.growth = Default::default();
        let defined = known.script.defined();
        self.0.write_script();
        let outcome = engine.run(&mut self.0);
        for global in defined {
            if outcome.is_ok() { self.0.inspect(global, engine) } else { self.0.known.withdraw(global) }
        }
        outcome.map_err(Halt::Stopped)
    }
}
