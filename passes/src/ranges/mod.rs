//! Range analysis: a walk of the dominator tree that gathers [`Facts`] about integers.
//!
//! Loops need induction. Some facts about a header's parameters follow from the test in the latch.
//! Others are guessed (it never falls below its start; it stays under 2^32), assumed in the body, and
//! checked on the back edge. If a guess fails it is weakened and the walk starts again, so only the
//! findings of a walk in which every guess held are used.

pub mod divide;
mod facts;
mod interval;
pub mod prove;

use cranelift_entity::SecondaryMap;
use pjuliac_ir::{Block, Cfg, Cond, DominatorPath, Dominators, Function, Terminator, Ty, Value};

use facts::{Facts, is_integer};
use interval::Interval;

use crate::loops::counter::{LatchTest, latch_test, step_of};
use crate::loops::{Nest, Shape};

/// After this many walks, nothing more is guessed.
const MAX_WALKS: usize = 5;
/// The upper bound to guess: products of two such numbers do not wrap.
const MODEST: i64 = (1 << 31) - 1;
/// How many operators deep a branch's condition is examined.
const CONDITION_DEPTH: usize = 2;

/// What is guessed of one parameter of a loop header.
#[derive(Clone, Copy, Default, PartialEq)]
struct Guess {
    never_below_start: bool,
    never_negative: bool,
    never_above_start: bool,
    is_modest: bool,
}

/// Calls `examine` on each instruction with the facts that hold just before it, and returns what it found.
fn analyse<T>(
    func: &mut Function,
    examine: impl Fn(&Function, &Facts, Value) -> Option<T>,
) -> Vec<(Value, T)> {
    let nest = Nest::new(func);
    let plain = nest.is_none().then(|| Cfg::new(func));
    let cfg = nest.as_ref().map(|nest| &nest.cfg).or(plain.as_ref()).expect("one of the two is there");
    let mut walker = Walker {
        func,
        cfg,
        dominators: &Dominators::new(cfg),
        headers: SecondaryMap::new(),
        guesses: SecondaryMap::new(),
        facts: Facts::default(),
    };
    for (nest, shape) in
        nest.iter().flat_map(|nest| nest.shapes().into_iter().map(move |shape| (nest, shape)))
    {
        walker.headers[shape.header] = Some((shape, latch_test(func, nest, shape)));
        for (place, &param) in
            func[shape.header].params.iter().enumerate().filter(|(_, param)| func[**param].ty == Ty::INT)
        {
            let step = step_of(func, shape, place).unwrap_or(0);
            walker.guesses[param] = Guess {
                never_below_start: step > 0,
                never_negative: true,
                never_above_start: step < 0,
                is_modest: step == 0,
            };
        }
    }
    for walks in 1.. {
        if let Some(findings) = walker.walk(&examine) {
            return findings;
        }
        if walks == MAX_WALKS {
            walker.guesses.clear();
        }
    }
    unreachable!("a walk with no guesses cannot fail")
}

struct Walker<'a> {
    func: &'a Function,
    cfg: &'a Cfg,
    dominators: &'a Dominators,
    headers: SecondaryMap<Block, Option<(Shape, Option<LatchTest>)>>,
    guesses: SecondaryMap<Value, Guess>,
    facts: Facts,
}

impl Walker<'_> {
    /// Gives nothing if a guess was wrong.
    fn walk<T>(
        &mut self,
        examine: impl Fn(&Function, &Facts, Value) -> Option<T>,
    ) -> Option<Vec<(Value, T)>> {
        let func = self.func;
        let mut received = SecondaryMap::<Value, Option<Interval>>::new();
        let (mut path, mut findings, mut all_held) = (DominatorPath::default(), Vec::new(), true);
        self.facts.rewind(0);
        for &block in self.dominators.preorder() {
            let mark = path.enter(self.dominators, block, self.facts.mark());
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
                findings.extend(examine(func, &self.facts, inst).map(|finding| (inst, finding)));
                self.facts.run(func, inst);
            }
            for (index, edge) in
                func[block].terminator.edges().iter().enumerate().filter(|(_, edge)| !edge.args.is_empty())
            {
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
        }
        all_held.then_some(findings)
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
            guess.is_modest &= first.high <= MODEST;
            if func[param].ty == Ty::INT {
                let low = if guess.never_negative { 0 } else { i64::MIN };
                facts.define(param, Interval { low, high: if guess.is_modest { MODEST } else { i64::MAX } });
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
                is_modest: guess.is_modest && interval.high <= MODEST,
            };
            all_held &= self.guesses[param] == guess;
        }
        all_held
    }
}
