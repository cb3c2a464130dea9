//! Strip mining: putting in front of a counted loop one that does several iterations at a time.
//!
//! The new loop always leaves at least one iteration to the old one, which so remains the only way
//! out: nothing after it has to change.

use pjuliac_ir::{Args, BinaryOp, Block, Builder, Cond, Edge, Function, Site, Terminator, Value};

use crate::edit::Guarded;
use crate::loops::Shape;
use crate::loops::counter::{Counter, FAR};

/// A loop under construction, each iteration of which stands for `width` of the original's.
pub struct Strips<'a> {
    /// In the preheader until [`Strips::enter`], then in the new loop, and after
    /// [`Strips::repeat`] on the way from there to the old one.
    /// Its fallback is the old loop, with nothing done.
    pub code: Guarded<'a>,
    /// The old loop's entry edge.
    pub original: Edge,
    body: Block,
    /// The counter's value after the last strip.
    pub end: Value,
    /// Where the old loop's test comes from.
    site: Option<Site>,
}

impl<'a> Strips<'a> {
    /// Starts with the test that the loop has more than `width` iterations to do. That is a power of two.
    pub fn new(func: &'a mut Function, shape: Shape, counter: Counter, width: i64) -> Strips<'a> {
        let mut strips = Strips::open_ended(func, shape, counter);
        let code = &mut strips.code;
        let (_, distance, cannot_wrap) = counter.emit_extent(code);
        let surplus = code.binary_with(BinaryOp::Add, distance, -width);
        let is_long = code.compare_with(Cond::Below, surplus, FAR - 1 - width);
        let covered = code.binary_with(BinaryOp::And, distance, -width);
        strips.end =
            code.binary(if counter.step > 0 { BinaryOp::Add } else { BinaryOp::Sub }, counter.start, covered);
        for condition in cannot_wrap.into_iter().chain([is_long]) {
            code.require(condition);
        }
        strips
    }

    /// Starts a loop that must find its own way out, well before the counter has come all the way around.
    pub fn open_ended(func: &'a mut Function, shape: Shape, counter: Counter) -> Strips<'a> {
        let original = shape.entry_edge(func).clone();
        let (skip, body) = (func.add_block(), func.add_block());
        func[skip].terminator = Terminator::Jump(original.clone());
        let mut builder = Builder::at(func, shape.preheader);
        let site = builder.func[shape.latch].site;
        builder.site = site;
        Strips { code: Guarded { builder, fallback: skip }, original, body, end: counter.start, site }
    }

    /// Enters the new loop with these values, and returns its parameters.
    pub fn enter(&mut self, starts: &[Value]) -> Args {
        self.code.jump(self.body, starts);
        self.code.block = self.body;
        self.code.builder.func.add_params_like(self.body, starts)
    }

    /// Closes the new loop, given the next value of the counter and of every parameter.
    pub fn repeat(&mut self, counter: Value, nexts: &[Value]) {
        self.code.site = self.site;
        let goes_on = self.code.compare(Cond::Ne, counter, self.end);
        let after = self.code.func.add_block();
        self.code.branch(goes_on, Edge::new(self.body, nexts), after);
        self.code.block = after;
    }

    /// Hands over to the old loop, with these values for its parameters.
    pub fn finish(mut self, args: &[Value]) {
        self.code.jump(self.original.target, args);
    }
}
