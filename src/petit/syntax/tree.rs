//! A labelled tree, printed as an s-expression or for Graphviz. Both ASTs are shown through it.

use std::fmt::Write;

/// A subtree that fits in this many columns is printed on one line.
const WIDTH: usize = 80;

/// Indentation stops growing here, which keeps the text of a deep tree linear in its size.
const MAX_INDENT: usize = 60;

pub struct Tree {
    label: String,
    /// `None` for an atom, which prints without parentheses.
    children: Option<Vec<Tree>>,
    /// Its length on one line.
    width: usize,
}

impl Tree {
    pub fn atom(label: impl ToString) -> Self {
        let label = label.to_string();
        Self { width: label.len(), label, children: None }
    }

    pub fn list(label: impl ToString, children: impl IntoIterator<Item = Tree>) -> Self {
        let (label, children) = (label.to_string(), Vec::from_iter(children));
        let width = label.len() + 2 + children.iter().map(|child| child.width + 1).sum::<usize>();
        Self { label, children: Some(children), width }
    }

    /// Adds text to the label.
    pub fn annotated(self, suffix: &str) -> Self {
        Self { label: self.label + suffix, width: self.width + suffix.len(), ..self }
    }

    pub fn to_s_expression(&self) -> String {
        let mut text = String::new();
        self.write_s_expression(&mut text, 0);
        text + "\n"
    }

    fn write_s_expression(&self, text: &mut String, indent: usize) {
        let Some(children) = &self.children else { return text.push_str(&self.label) };
        text.extend(["(", &self.label]);
        let (fits, inner) = (self.width + indent <= WIDTH, MAX_INDENT.min(indent + 2));
        for (position, child) in children.iter().enumerate() {
            if fits || position == 0 && child.children.is_none() {
                text.push(' ');
            } else {
                text.extend(["\n", &" ".repeat(inner)]);
            }
            child.write_s_expression(text, inner);
        }
        text.push(')');
    }

    pub fn to_dot(&self) -> String {
        let mut text = "digraph ast {\n  ordering=out\n  node [fontname=monospace]\n".to_owned();
        let mut queue = std::collections::VecDeque::from([self]);
        let mut id = 0;
        while let Some(tree) = queue.pop_front() {
            let shape = if tree.children.is_some() { "ellipse" } else { "box" };
            let _ = writeln!(text, "  n{id} [shape={shape}, label=\"{}\"]", dot_text(&tree.label));
            for child in tree.children.iter().flatten() {
                queue.push_back(child);
                let _ = writeln!(text, "  n{id} -> n{}", id + queue.len());
            }
            id += 1;
        }
        text + "}\n"
    }
}

/// One line of text as it must stand inside a quoted Graphviz label. `dot` refuses very long
/// labels, so it is shortened.
pub fn dot_text(line: &str) -> String {
    const LONGEST: usize = 120;
    let mut text = String::new();
    for character in line.chars().take(LONGEST) {
        match character {
            '"' | '\\' => text.extend(['\\', character]),
            '&' => text.push_str("&amp;"),
            _ if character.is_control() => text.push(' '),
            _ => text.push(character),
        }
    }
    text + if line.chars().nth(LONGEST).is_some() { "..." } else { "" }
}
