//! One function at one moment, in the form that the page reads.

use pjuliac_ir::{Cfg, FuncId, Loops, Program, Site, print};
use serde::Serialize;

/// A function's IR. A *row* is a line of its text.
#[derive(PartialEq, Eq, Hash)]
pub struct Snapshot {
    /// Functions are named without their numbers, which change as others are removed.
    pub text: String,
    pub sites: Vec<Option<Site>>,
    /// In reverse postorder, as the text numbers them.
    pub blocks: Vec<Node>,
}

/// A block of the control-flow graph.
#[derive(PartialEq, Eq, Hash, Serialize)]
pub struct Node {
    /// The row of its heading.
    row: usize,
    successors: Vec<u32>,
    /// How many loops hold it.
    depth: u32,
    cold: bool,
}

impl Snapshot {
    /// Also returns each row that is a call, with what it calls.
    pub fn take(program: &Program, id: FuncId) -> (Snapshot, Vec<(usize, FuncId)>) {
        let func = &program.functions[id];
        let cfg = Cfg::new(func);
        let loops = Loops::new(&cfg);
        let lines = print::lines(program, id);
        let sites = lines.iter().map(|line| line.site).collect();
        let (mut text, mut blocks, mut calls) = (String::new(), Vec::new(), Vec::new());
        let unnumbered =
            |line: &str, id| line.replacen(&print::label(program, id), &program.functions[id].name, 1);
        text += &unnumbered(&lines[0].text, id);
        for (row, line) in lines.iter().enumerate() {
            let Some(block) = line.block else { continue };
            let (data, is_heading) = (&func[block], lines[row - 1].block != line.block);
            if is_heading {
                let successors = data.terminator.edges().iter().map(|edge| cfg.rank(edge.target)).collect();
                blocks.push(Node { row, successors, depth: loops.depth(block), cold: data.cold });
            }
            text.push('\n');
            match line.inst.and_then(|inst| func[inst].op.callee()) {
                Some(callee) => {
                    calls.push((row, callee));
                    text += &unnumbered(&line.text, callee);
                }
                _ => text += &line.text,
            }
        }
        (Snapshot { text, sites, blocks }, calls)
    }
}
