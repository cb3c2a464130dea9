//! Remarks on loops. A loop of the source is known by its first line, and may have many copies.
//!
//! Each copy has a [`Census`]. A pass has done its work on a loop if the census changes as it should.

use std::collections::BTreeMap;

use pjuliac_ir::{Block, Cfg, Function, Loops, Op, Program, SiteData, Ty, failing_blocks};
use pjuliac_passes::Options;
use pjuliac_passes::explain::{self, Verdict};

use super::{Place, Remark, obstacles, quotation};
use crate::selection::frames;

const VECTORISER: &str = "vectorise";

/// What one copy of a loop does outside its inner loops and its cold blocks.
#[derive(Clone, Copy, Default)]
struct Census {
    instructions: usize,
    branches: usize,
    checks: usize,
    loads: usize,
    allocations: usize,
    lanes: u8,
}

#[derive(Default)]
pub struct Watcher {
    copies: BTreeMap<Place, Vec<Census>>,
    remarks: Vec<Remark>,
    has_tried_vectors: bool,
}

impl Watcher {
    pub fn record(&mut self, stage: &str, program: &Program, options: Option<&Options>) {
        let before = std::mem::take(&mut self.copies);
        for func in program.functions.values() {
            for found in loops_of(program, func) {
                self.copies.entry(found.place).or_default().push(found.census);
            }
        }
        for (place, old) in before {
            let new = self.copies.get(&place).map_or(&[][..], Vec::as_slice);
            self.remarks.extend(achievement(stage, &old, new).map(|text| Remark::done(place, text)));
        }
        if let (VECTORISER, Some(options)) = (stage, options) {
            self.has_tried_vectors = true;
            self.explain_vectors(program.clone(), options);
        }
    }

    /// For each function, tells why the most promising copy of each loop has no vector version.
    fn explain_vectors(&mut self, mut program: Program, options: &Options) {
        for (id, verdicts) in explain::loops(&mut program, options) {
            let func = &program.functions[id];
            let mut found = loops_of(&program, func);
            found.sort_by_key(|copy| (copy.place, copy.census.checks, copy.census.branches));
            for copies in found.chunk_by(|a, b| a.place == b.place) {
                let place = copies[0].place;
                let verdict = |copy: &Found| verdicts.get(&copy.header);
                if has_vectors(copies.iter().map(|copy| &copy.census)) {
                    let pair = copies.iter().find_map(|copy| verdict(copy)?.as_ref().ok()?.first());
                    let sites = pair.and_then(|&(first, second)| func[first].site.zip(func[second].site));
                    self.remarks.extend(sites.map(|(first, second)| {
                        let [first, second] = [first, second].map(|site| quotation(&program, site));
                        Remark::done(
                            place,
                            format!(
                                "{first} and {second} may overlap, which a test before the loop rules out"
                            ),
                        )
                    }));
                } else if let Some(Verdict::Err(obstacle)) = verdict(&copies[0]) {
                    let (reason, hint) =
                        obstacles::to_vectors(&program, func, *obstacle, options.vector_lanes);
                    let is_elsewhere = self.copies.get(&place).is_some_and(has_vectors);
                    let scope = if is_elsewhere { " in every copy" } else { "" };
                    self.remarks.push(Remark::missed(
                        place,
                        format!("loop not vectorised{scope}: {reason}"),
                        hint,
                    ));
                }
            }
        }
    }

    pub fn finish(mut self) -> Vec<Remark> {
        for (&place, copies) in &self.copies {
            if !self.has_tried_vectors {
                self.remarks.push(Remark::missed(place, "loop not vectorised: that pass did not run", None));
            }
            if let checks @ 1.. = least(copies, |copy| copy.checks) {
                let hint = "index with the loop's counter, and take rows out of the inner loop";
                self.remarks.push(Remark::missed(
                    place,
                    format!("bounds checks left in the loop: {checks}"),
                    Some(hint),
                ));
            }
            if least(copies, |copy| copy.allocations) > 0 {
                let hint = "make the object once, outside the loop";
                self.remarks.push(Remark::missed(place, "the loop allocates", Some(hint)));
            }
        }
        self.remarks
    }
}

fn has_vectors<'a>(copies: impl IntoIterator<Item = &'a Census>) -> bool {
    copies.into_iter().any(|copy| copy.lanes > 0)
}

fn least(copies: &[Census], count: fn(&Census) -> usize) -> usize {
    copies.iter().map(count).min().unwrap_or_default()
}

/// What a pass did to a loop, given its copies before and after.
fn achievement(pass: &str, old: &[Census], new: &[Census]) -> Option<String> {
    let has_fewer = |count: fn(&Census) -> usize| !new.is_empty() && least(new, count) < least(old, count);
    let is_copied = new.len() > old.len();
    let lanes = new.iter().map(|copy| copy.lanes).max().unwrap_or_default();
    Some(match pass {
        "unroll-short" if new.len() < old.len() => "loop unrolled completely".into(),
        "escape" if has_fewer(|copy| copy.allocations) => "structs in the loop kept in registers".into(),
        "hoist" if has_fewer(|copy| copy.instructions) => "invariant code moved out of the loop".into(),
        "split" if is_copied => "the middle of the loop runs without its tests for the ends".into(),
        "selects" if has_fewer(|copy| copy.branches) => "branches in the loop turned into selects".into(),
        "prove" if has_fewer(|copy| copy.checks) => "bounds checks in the loop proved needless".into(),
        "version" if is_copied => "checks made once, before the loop".into(),
        "carry" if has_fewer(|copy| copy.loads) => "what the loop updates kept in a register".into(),
        "vectorise-outer" if is_copied && lanes > 0 => {
            "loop vectorised across turns of the loop around it".into()
        }
        VECTORISER if is_copied && lanes > 0 => format!("loop vectorised, with {lanes} lanes"),
        _ => return None,
    })
}

/// One copy of a loop.
struct Found {
    place: Place,
    header: Block,
    census: Census,
}

fn loops_of(program: &Program, func: &Function) -> Vec<Found> {
    if func.is_primitive() {
        return Vec::new();
    }
    let cfg = Cfg::new(func);
    let loops = Loops::new(&cfg);
    let failing = failing_blocks(func, cfg.order());
    let mut found = Vec::new();
    for (id, data) in &loops.all {
        let Some(place) = place_of(program, func, &data.blocks) else { continue };
        let mut census = Census::default();
        for &block in &data.blocks {
            if loops.innermost(block) == Some(id) && !func[block].cold && !failing.contains(block) {
                census.add(func, block);
            }
        }
        found.push(Found { place, header: data.header, census });
    }
    found
}

impl Census {
    fn add(&mut self, func: &Function, block: Block) {
        let edges = func[block].terminator.edges();
        self.branches += edges.iter().filter(|edge| !func[edge.target].cold).count().saturating_sub(1);
        for inst in func[block].insts.iter().filter(|&&inst| func.constant(inst).is_none()) {
            let op = func[*inst].op;
            self.instructions += 1;
            self.checks += usize::from(matches!(op, Op::CheckIndex(_) | Op::WrapIndex(_)));
            self.loads +=
                usize::from(matches!(op, Op::LoadField(_) | Op::LoadElement | Op::LoadGlobal { .. }));
            self.allocations += usize::from(op.may_collect() && op.callee().is_none());
            if let Ty::Vector(_, lanes, _) = func[*inst].ty {
                self.lanes = lanes;
            }
        }
    }
}

/// The first line of a loop's terminators, in the innermost function that holds them all.
fn place_of(program: &Program, func: &Function, blocks: &[Block]) -> Option<Place> {
    let outermost_first = |site| {
        let mut chain: Vec<&SiteData> = frames(program, site).collect();
        chain.reverse();
        chain
    };
    let chains: Vec<Vec<&SiteData>> =
        blocks.iter().filter_map(|&block| func[block].site).map(outermost_first).collect();
    let first = chains.first()?;
    let is_inside_one_call = |depth: usize| {
        chains.iter().all(|chain| chain.len() > depth + 1 && chain[depth].position == first[depth].position)
    };
    let depth = (0..first.len()).find(|&depth| !is_inside_one_call(depth))?;
    chains.iter().map(|chain| Place::of(chain[depth])).min()
}
