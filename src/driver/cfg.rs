//! Draws the control-flow graphs of a program for Graphviz, one cluster for each function.

use std::fmt::Write;

use pjuliac_ir::{Block, FuncId, Program, Terminator, print};

use crate::petit::syntax::tree::dot_text;

/// `dot` refuses very long labels, so a block shows at most this many instructions.
const MAX_LINES: usize = 100;

pub fn to_dot(program: &Program, functions: &[FuncId]) -> String {
    let mut text = "digraph cfg {\n  node [shape=box, fontname=monospace]\n".to_owned();
    for &id in functions {
        // Writing to a string cannot fail.
        let _ = function(&mut text, program, id);
    }
    text + "}\n"
}

fn function(text: &mut String, program: &Program, id: FuncId) -> std::fmt::Result {
    let (func, lines) = (&program.functions[id], print::lines(program, id));
    let node = |block: Block| format!("f{}b{}", id.as_u32(), block.as_u32());
    writeln!(text, "  subgraph cluster_{} {{\n    label=\"{}\"", id.as_u32(), dot_text(&lines[0].text))?;
    for lines in lines.chunk_by(|a, b| a.block == b.block) {
        let Some(block) = lines[0].block else { continue };
        let mut label: String =
            lines.iter().take(MAX_LINES).map(|line| dot_text(&line.text) + "\\l").collect();
        if lines.len() > MAX_LINES {
            write!(label, "    and {} more\\l", lines.len() - MAX_LINES)?;
        }
        let style = if func[block].cold { ", style=dashed" } else { "" };
        writeln!(text, "    {} [label=\"{label}\"{style}]", node(block))?;
        let terminator = &func[block].terminator;
        for (position, edge) in terminator.edges().iter().enumerate() {
            let label = match terminator {
                Terminator::Branch(..) => (position == 0).to_string(),
                Terminator::Switch { keys, .. } => {
                    keys.get(position).map_or("else".to_owned(), i64::to_string)
                }
                _ => String::new(),
            };
            writeln!(text, "    {} -> {} [label=\"{label}\"]", node(block), node(edge.target))?;
        }
    }
    writeln!(text, "  }}")
}
