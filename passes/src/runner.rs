//! Runs one pass on the functions that it is meant for, and keeps what several passes need to know.
//!
//! Most of a large program runs once, or only to report a failure. Such code is merely cleaned up.

use pjuliac_ir::{CallGraph, FuncId, Function, Program};

use crate::Options;
use crate::analysis::{Heat, Layout, Memory, Sharing, has_loop};
use crate::loops::vectors::{Vectors, with_vectors};

/// With no more values than this, all of a program takes little time.
const SMALL_PROGRAM: usize = 2000;

/// How a pass is called.
pub enum Run {
    Whole(fn(&mut Program)),
    /// On the whole program, told which functions to change.
    Chosen(fn(&mut Program, &[FuncId])),
    Each(fn(&mut Function)),
    /// On each function, given alias analysis.
    WithMemory(fn(&mut Function, Memory)),
    /// The same, given the target's vectors too.
    WithVectors(fn(&mut Function, Memory, &mut Vectors)),
}

/// The functions that a stage changes.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    All,
    /// Those that may run often, or have a loop that does.
    Busy,
    /// Those of them that have a loop.
    Looping,
}

/// What has been found out about the program, while its functions keep their numbers.
#[derive(Default)]
pub struct Runner {
    /// The busy functions, and the looping ones.
    chosen: Option<[Vec<FuncId>; 2]>,
    layout: Option<Layout>,
}

impl Runner {
    pub fn run(&mut self, run: &Run, reach: Reach, program: &mut Program, options: &Options) {
        let count = program.functions.len();
        let ids = self.functions(reach, program);
        match *run {
            Run::Whole(run) => run(program),
            _ if ids.is_empty() => {}
            Run::Chosen(run) => run(program, &ids),
            Run::Each(run) => {
                for id in ids {
                    run(&mut program.functions[id]);
                }
            }
            Run::WithMemory(run) => {
                let layout = self.layout(program, options);
                for id in ids {
                    layout.visit(id, &mut program.functions[id], run);
                }
            }
            Run::WithVectors(run) => {
                let layout = self.layout(program, options);
                with_vectors(program, options, |program, vectors| {
                    for id in ids {
                        layout
                            .visit(id, &mut program.functions[id], |func, memory| run(func, memory, vectors));
                    }
                });
            }
        }
        if matches!(run, Run::Whole(_)) || program.functions.len() != count {
            *self = Runner::default();
        }
    }

    fn functions(&mut self, reach: Reach, program: &Program) -> Vec<FuncId> {
        if reach == Reach::All {
            return program.functions.keys().collect();
        }
        let [busy, looping] = self.chosen.get_or_insert_with(|| choose(program));
        if reach == Reach::Busy { busy.clone() } else { looping.clone() }
    }

    /// Where arrays are not tracked, guards tell them apart.
    fn layout(&mut self, program: &Program, options: &Options) -> &Layout {
        if !options.tracks_arrays {
            self.layout.get_or_insert_with(|| Layout::new(program, None))
        } else {
            self.layout.insert(Layout::new(program, Some(Sharing::new(program))))
        }
    }
}

fn choose(program: &Program) -> [Vec<FuncId>; 2] {
    let size: usize = program.functions.values().map(|func| func.values.len()).sum();
    let heat = (size > SMALL_PROGRAM).then(|| Heat::new(program, &CallGraph::new(program)));
    let [mut busy, mut looping] = [Vec::new(), Vec::new()];
    for (id, func) in program.functions.iter() {
        if heat.as_ref().is_some_and(|heat| !heat.normal.contains(id)) {
            continue;
        }
        let loops = has_loop(func);
        if loops {
            looping.push(id);
        }
        if loops || heat.as_ref().is_none_or(|heat| heat.repeated.contains(id)) {
            busy.push(id);
        }
    }
    [busy, looping]
}
