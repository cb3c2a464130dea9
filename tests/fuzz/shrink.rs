//! Makes a program smaller while it keeps showing a fault.
//!
//! It works on the text: it drops statements and whole blocks, unwraps blocks, and replaces bracketed
//! expressions by their parts. A candidate that no longer compiles simply does not show the fault.

use std::ops::Range;

use crate::program::{Program, continues_block, depths, opens_block};

/// The smaller texts that come from changing a file at one line.
type Edit = fn(&[String], usize) -> Vec<Vec<String>>;

pub fn shrink(mut program: Program, mut shows_fault: impl FnMut(&Program) -> bool) -> Program {
    let names: Vec<_> = program.files.keys().cloned().collect();
    let edits: [Edit; 3] = [without_tail, without_statement, with_simpler_line];
    let mut stage = 0;
    // Lines are simplified only once no statement can go, since there are many more ways to try.
    while let Some(edit) = edits.get(stage) {
        let mut has_shrunk = false;
        for name in &names {
            let mut line = program.files[name].len();
            while line > 0 {
                let found = edit(&program.files[name], line - 1).into_iter().find_map(|lines| {
                    let mut candidate = program.clone();
                    candidate.files.insert(name.clone(), lines);
                    shows_fault(&candidate).then_some(candidate)
                });
                match found {
                    Some(smaller) => (program, has_shrunk) = (smaller, true),
                    None => line -= 1,
                }
                line = line.min(program.files[name].len());
            }
        }
        stage = if has_shrunk { 1 } else { stage + 1 };
    }
    program
}

/// Cuts the file before a function.
fn without_tail(lines: &[String], at: usize) -> Vec<Vec<String>> {
    lines[at].starts_with("function ").then(|| lines[..at].to_vec()).into_iter().collect()
}

fn without_statement(lines: &[String], at: usize) -> Vec<Vec<String>> {
    let replaced =
        |range: Range<usize>, kept: &[String]| [&lines[..range.start], kept, &lines[range.end..]].concat();
    let depths = depths(lines);
    let mut borders = (at + 1..lines.len()).filter(|&line| depths[line] <= depths[at]);
    if continues_block(&lines[at]) {
        return borders.next().map(|next| replaced(at..next, &[])).into_iter().collect();
    }
    if !opens_block(&lines[at]) {
        return (lines[at] != "end").then(|| replaced(at..at + 1, &[])).into_iter().collect();
    }
    let Some(end) = borders.clone().find(|&line| lines[line] == "end") else { return Vec::new() };
    let mut candidates = vec![replaced(at..end + 1, &[])];
    let mut start = at;
    for border in borders.take_while(|&line| line <= end) {
        candidates.push(replaced(at..end + 1, &lines[start + 1..border]));
        start = border;
    }
    candidates
}

fn with_simpler_line(lines: &[String], at: usize) -> Vec<Vec<String>> {
    let line = &lines[at];
    let mut simpler = Vec::new();
    let groups = if line.starts_with("function ") { Vec::new() } else { groups(line) };
    for group in &groups {
        let inside =
            line[group.clone()].split_once(['(', '[']).map_or("", |(_, rest)| &rest[..rest.len() - 1]);
        let nested = groups.iter().filter(|it| it.start > group.start && it.end < group.end);
        let parts = nested.map(|it| &line[it.clone()]).take(4);
        let words = inside
            .split([' ', ',', ';'])
            .filter(|word| word.chars().all(char::is_alphanumeric) || word.contains('_'));
        let constants = ["1", "true", "false", "1.0", "nothing"].into_iter();
        for part in constants.chain(parts).chain(words.filter(|word| !word.is_empty()).take(4)) {
            simpler.push(format!("{}{part}{}", &line[..group.start], &line[group.end..]));
        }
    }
    // One item less in a list.
    let commas: Vec<_> = line.match_indices(", ").map(|(at, _)| at).chain(line.rfind(')')).collect();
    simpler.extend(
        commas
            .windows(2)
            .filter(|it| it[0] < it[1])
            .map(|it| format!("{}{}", &line[..it[0]], &line[it[1]..])),
    );
    simpler.retain(|text| text.len() < line.len());
    simpler.into_iter().map(|text| [&lines[..at], &[text], &lines[at + 1..]].concat()).collect()
}

/// The bracketed parts of a line, each with the name before it, outermost first.
fn groups(line: &str) -> Vec<Range<usize>> {
    let mut open = Vec::new();
    let mut groups = Vec::new();
    for (at, character) in line.char_indices() {
        match character {
            '(' | '[' => open.push(
                line[..at].trim_end_matches(|it: char| it.is_alphanumeric() || "_:.".contains(it)).len(),
            ),
            ')' | ']' => groups.extend(open.pop().map(|start| start..at + 1)),
            _ => {}
        }
    }
    groups.sort_by_key(|group| group.start);
    groups
}
