//! A program under test: its files and its input.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

#[derive(Clone, Default)]
pub struct Program {
    /// The lines of each file, without indentation.
    pub files: BTreeMap<String, Vec<String>>,
    pub input: String,
}

impl Program {
    pub const MAIN: &str = "main.jl";
    pub const INPUT: &str = "main.in";

    pub fn add(&mut self, name: &str, text: String) {
        self.files.insert(name.to_owned(), text.lines().map(str::to_owned).collect());
    }

    pub fn write_to(&self, folder: &Path) {
        fs::create_dir_all(folder).unwrap();
        fs::write(folder.join(Self::INPUT), &self.input).unwrap();
        for (name, lines) in &self.files {
            let indented = lines
                .iter()
                .zip(depths(lines))
                .map(|(line, depth)| format!("{}{line}\n", "    ".repeat(depth)));
            fs::write(folder.join(name), indented.collect::<String>()).unwrap();
        }
    }
}

pub fn opens_block(line: &str) -> bool {
    ["function ", "struct ", "mutable ", "if ", "for ", "while ", "dowhile", "let ", "h = let "]
        .iter()
        .any(|word| line.starts_with(word) && !line.ends_with(" end"))
        || ["let", "try", "kept = try"].contains(&line)
        || line.contains(") do ")
}

pub fn continues_block(line: &str) -> bool {
    ["else", "catch", "finally"].iter().any(|word| line.starts_with(word))
}

/// How many blocks are around each line. A block's first line, `else` and `end` are outside it.
pub fn depths(lines: &[String]) -> Vec<usize> {
    let mut depth = 0usize;
    let depth_of = |line: &String| {
        let continues = continues_block(line);
        let own = depth.saturating_sub(usize::from(continues || line == "end"));
        depth = own + usize::from(continues || opens_block(line));
        own
    };
    lines.iter().map(depth_of).collect()
}
