//! One function's part in range analysis: a walk of its dominator tree that gathers [`Facts`].
//!
//! Loops need induction. Some facts about a header's parameters follow from the test in the latch.
//! Others are guessed (it never falls below its start; it stays under 2^31), assumed in the body, and
//! checked on the back edge. A guess that fails is dropped for the next walk.

use cranelift_entity::{EntitySet, SecondaryMap};
use pjuliac_ir::{Block, Cfg, Cond, DominatorPath, Dominators, FuncId, Function, Tag, Terminator, Ty, Value};

use super::cells::Cells;
use super::facts::is_integer;
use super::{Facts, Interval, MODEST, raised};
use crate::loops::counter::{LatchTest, latch_test, step_of};
use crate::loops::{Nest, Shape};

/// How many operators deep a branch's condition is examined.
const CONDITION_DEPTH: usize = 2;

/// No loop runs this many times: at ten turns in a nanosecond, it would take years.
const MOST_TURNS: i128 = 1 << 60;

/// What is guessed of one parameter of a loop header.
#[derive(Clone, Copy, Default, PartialEq)]
struct Guess {
    never_below_start: bool,
    never_negative: bool,
    never_above_start: bool,
    never_above: Option<i64>,
}

pub struct Walker<'a> {
    id: FuncId,
    func: &'a Function,
    cfg: Cfg,
    dominators: Dominators,
    headers: SecondaryMap<Block, Option<(Shape, Option<LatchTest>)>>,
    guesses: SecondaryMap<Value, Guess>,
    facts: Facts,
    /// The blocks that this walk has found a way to. What is never reached tells nothing.
    reached: EntitySet<Block>,
}

impl<'a> Walker<'a> {
    /// `nest` holds the function's loops, if it has any.
    pub fn new(id: FuncId, func: &'a Function, nest: Option<Nest>) -> Walker<'a> {
        let (mut headers, mut guesses) = (SecondaryMap::new(), SecondaryMap::new());
        for (nest, shape) in
            nest.iter().flat_map(|nest| nest.shapes().into_iter().map(move |shape| (nest, shape)))
        {
            headers[shape.header] = Some((shape, latch_test(func, nest, shape)));
            for (place, &param) in
                func[shape.header].params.iter().enumerate().filter(|(_, param)| func[**param].ty == Ty::INT)
            {
                let step = step_of(func, shape, place).unwrap_or(0);
                guesses[param] = Guess {
                    never_below_start: step > 0,
                    never_negative: true,
                    never_above_start: step < 0,
                    never_above: (step == 0).then_some(MODEST),
                };
            }
        }
        let cfg = nest.map_or_else(|| Cfg::new(func), |nest| nest.cfg);
        Walker {
            id,
            func,
            dominators: Dominators::new(&cfg),
            cfg,
            headers,
            guesses,
            facts: Facts::default(),
            reached: EntitySet::new(),
        }
    }

    /// Stops guessing.
    pub fn give_up(&mut self) {
        self.guesses.clear();
    }

    /// Shows `examine` each instruction with the facts just before it, and returns whether every guess held.
    pub fn walk(&mut self, cells: &mut Cells, mut examine: impl FnMut(&Facts, Value)) -> bool {
        let (func, id) = (self.func, self.id);
        let mut received = SecondaryMap::<Value, Option<Interval>>::new();
        for &param in func.params().iter().filter(|&&param| func[param].ty.admits(Tag::INT)) {
            received[param] = Some(cells.param(id, param));
        }
        let (mut path, mut all_held) = (DominatorPath::default(), true);
        self.facts.rewind(0);
        self.reached.clear();
        self.reached.insert(func.entry);
        for place in 0..self.cfg.order().len() {
            let block = self.dominators.preorder()[place];
            if !self.reached.contains(block) {
                continue;
            }
            let mark = path.enter(&self.dominators, block, self.facts.mark());
            self.facts.rewind(mark);
            if let Some((source, index)) = self.cfg.only_incoming(block) {
                self.assume_taken(source, index);
            }
            for &param in &func[block].params {
                self.facts.define(param, received[param].unwrap_or(Interval::of_ty(func[param].ty)));
            }
            if let Some((shape, test)) = self.headers[block] {
                self.enter_loop(shape, test);
            }
            for &inst in &func[block].insts {
                examine(&self.facts, inst);
                match cells.run(id, inst, &self.facts) {
                    Some(interval) => self.facts.define(inst, interval),
                    None => self.facts.run(func, inst),
                }
            }
            cells.note_return(id, &func[block].terminator, &self.facts);
            all_held &= self.leave(block, &mut received);
        }
        all_held
    }

    /// Tells each successor what it receives, and returns whether the guesses of a loop that ends here held.
    fn leave(&mut self, block: Block, received: &mut SecondaryMap<Value, Option<Interval>>) -> bool {
        let (func, mut all_held) = (self.func, true);
        let terminator = &func[block].terminator;
        let decided = if let Terminator::Branch(condition, _) = *terminator {
            self.facts.decide(func, condition)
        } else {
            None
        };
        for (index, edge) in terminator.edges().iter().enumerate() {
            if decided.is_some_and(|truth| truth != (index == 0)) {
                continue;
            }
            self.reached.insert(edge.target);
            if edge.args.is_empty() {
                continue;
            }
            let mark = self.facts.mark();
            self.assume_taken(block, index);
            match self.headers[edge.target] {
                Some((shape, _)) if shape.latch == block => all_held &= self.check_guesses(shape),
                Some(_) => {}
                None => {
                    for (&arg, &param) in edge.args.iter().zip(&func[edge.target].params) {
                        let interval = self.facts.interval(arg);
                        received[param] =
                            Some(received[param].map_or(interval, |earlier| earlier.union(interval)));
                    }
                }
            }
            self.facts.rewind(mark);
        }
        all_held
    }

    fn assume_taken(&mut self, source: Block, index: usize) {
        if let Terminator::Branch(condition, _) = self.func[source].terminator {
            self.facts.assume(self.func, condition, index == 0, CONDITION_DEPTH);
        }
    }

    /// Assumes the guesses that hold on entry, and what the latch's test keeps true.
    fn enter_loop(&mut self, shape: Shape, test: Option<LatchTest>) {
        let (func, facts) = (self.func, &mut self.facts);
        for (place, &param) in
            func[shape.header].params.iter().enumerate().filter(|(_, param)| is_integer(func[**param].ty))
        {
            let (start, next) = (shape.entry_edge(func).args[place], shape.back_edge(func).args[place]);
            let (guess, first) = (&mut self.guesses[param], facts.interval(start));
            let mut known = Vec::new();
            match (test, step_of(func, shape, place)) {
                (Some(LatchTest { left, cond, right }), _)
                    if left == next && facts.proves(cond, start, right) =>
                {
                    known.push((cond, right))
                }
                // A counter that starts on the right side of its bound cannot step over it.
                (Some(LatchTest { left, cond: Cond::Ne, right }), Some(step @ (1 | -1))) if left == param => {
                    let cond = if step > 0 { Cond::Le } else { Cond::Ge };
                    if facts.proves(cond, start, right) {
                        known.extend([(cond, right), (cond.swapped(), start)]);
                        // Dropped before any is assumed, since a dropped guess is never checked.
                        *guess = Guess::default();
                    }
                }
                _ => {}
            }
            guess.never_negative &= first.low >= 0;
            guess.never_above = guess.never_above.and_then(|bound| raised(bound, first.high));
            if func[param].ty == Ty::INT {
                let low = if guess.never_negative { 0 } else { i64::MIN };
                let guessed = Interval { low, high: guess.never_above.unwrap_or(i64::MAX) };
                let (low, high) = (i128::from(first.low), i128::from(first.high));
                facts.define(
                    param,
                    match step_of(func, shape, place).map(i128::from) {
                        Some(step @ 1..) if high + step * MOST_TURNS < i64::MAX.into() => {
                            guessed.within(low, high + step * MOST_TURNS)
                        }
                        Some(step @ ..=-1) if low + step * MOST_TURNS > i64::MIN.into() => {
                            guessed.within(low + step * MOST_TURNS, high)
                        }
                        _ => guessed,
                    },
                );
            }
            known.extend(guess.never_below_start.then_some((Cond::Ge, start)));
            known.extend(guess.never_above_start.then_some((Cond::Le, start)));
            known.into_iter().for_each(|(cond, other)| facts.assume_comparison(cond, param, other));
        }
    }

    /// Keeps the guesses that the back edge bears out, and returns whether that is all of them.
    fn check_guesses(&mut self, shape: Shape) -> bool {
        let (func, facts) = (self.func, &self.facts);
        let mut all_held = true;
        for (place, &param) in func[shape.header].params.iter().enumerate() {
            let (start, next) = (shape.entry_edge(func).args[place], shape.back_edge(func).args[place]);
            let (guess, interval) = (self.guesses[param], facts.interval(next));
            self.guesses[param] = Guess {
                never_below_start: guess.never_below_start && facts.proves(Cond::Le, start, next),
                never_negative: guess.never_negative && interval.low >= 0,
                never_above_start: guess.never_above_start && facts.proves(Cond::Le, next, start),
                never_above: guess.never_above.and_then(|bound| raised(bound, interval.high)),
            };
            all_held &= self.guesses[param] == guess;
        }
        all_held
    }
}
