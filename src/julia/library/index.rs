//! Finds the library's definitions without parsing them, by the convention that each starts in column 0.
//!
//! The build script includes this file too, so it uses nothing but `std`.

use std::ops::Range;
use std::path::Path;

const TYPE_OPENERS: [&str; 4] = ["struct ", "mutable struct ", "abstract type ", "primitive type "];

/// A named part of the library's text. Each pair is a range of bytes.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    /// See [`key_of`].
    pub key: u64,
    pub name: (u32, u32),
    pub text: (u32, u32),
}

impl Entry {
    fn new(library: &str, name: Range<usize>, text: Range<usize>) -> Entry {
        Entry {
            key: key_of(&library[name.clone()]),
            name: (name.start as u32, name.end as u32),
            text: (text.start as u32, text.end as u32),
        }
    }

    pub fn name_in(self, library: &str) -> &str {
        &library[self.name.0 as usize..self.name.1 as usize]
    }
}

/// The FNV-1a hash of a name. No two of the library's names share one, so a search compares just these.
pub fn key_of(name: &str) -> u64 {
    name.bytes()
        .fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

/// Each table but `files` is sorted by key, and then by position.
pub struct Index {
    /// Every file, each after a line that holds its name.
    pub text: String,
    pub files: Vec<Entry>,
    pub definitions: Vec<Entry>,
    /// For each `const Alias{T} = Name{T}`, `Name` with the text `Alias`.
    pub aliases: Vec<Entry>,
    /// The definitions of structs, and of abstract and primitive types.
    pub types: Vec<Entry>,
}

/// Reads the `.jl` files of a folder, in the order of their names.
pub fn read(folder: &Path) -> std::io::Result<Index> {
    let mut paths = folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "jl"));
    paths.sort();
    let mut text = String::new();
    let mut files = Vec::new();
    let mut definitions = Vec::new();
    let mut aliases = Vec::new();
    for path in paths {
        let name_start = text.len();
        text += &path.file_name().unwrap_or_default().to_string_lossy();
        let name = name_start..text.len();
        text.push('\n');
        let start = text.len();
        text += &std::fs::read_to_string(&path)?;
        files.push(Entry::new(&text, name, start..text.len()));
        for definition in definition_ranges(&text, start) {
            let name = defined_name(&text, definition.clone());
            if let Some(original) = aliased_name(&text, definition.clone()) {
                aliases.push(Entry::new(&text, original, name.clone()));
            }
            definitions.push(Entry::new(&text, name, definition));
        }
    }
    definitions.sort_by_key(|entry| entry.key);
    aliases.sort_by_key(|entry| entry.key);
    let is_type =
        |entry: &Entry| TYPE_OPENERS.iter().any(|opener| text[entry.text.0 as usize..].starts_with(opener));
    let types = definitions.iter().copied().filter(is_type).collect();
    Ok(Index { text, files, definitions, aliases, types })
}

/// Each definition from `start` on. It lasts until the next one, or the next docstring.
fn definition_ranges(text: &str, start: usize) -> Vec<Range<usize>> {
    let mut ranges = Vec::new();
    let mut open = None;
    let mut in_triple_quotes = false;
    let mut at = start;
    for line in text[start..].split_inclusive('\n') {
        let continues = line.starts_with([' ', '\t', '\r', '\n', '#', ')', ']']) || line.trim_end() == "end";
        if !continues && !in_triple_quotes {
            ranges.extend(open.map(|start| start..at));
            open = (!line.starts_with('"')).then_some(at);
        }
        in_triple_quotes ^= line.matches("\"\"\"").count() % 2 == 1;
        at += line.len();
    }
    ranges.extend(open.map(|start| start..at));
    ranges
}

/// Where the name under which a definition is found stands in it.
fn defined_name(text: &str, definition: Range<usize>) -> Range<usize> {
    const OPENERS: [&str; 7] = ["function", "mutable", "struct", "abstract", "primitive", "type", "const"];
    let mut rest = &text[definition.clone()];
    while let Some((word, after)) = rest.split_once(' ')
        && (word.starts_with('@') || OPENERS.contains(&word))
    {
        rest = after;
    }
    if let Some(inner) = rest.strip_prefix('(') {
        let callee = inner.split(')').next().unwrap_or_default();
        rest = &inner[callee.find("::").map_or(0, |colons| colons + 2)..];
        if let Some(constructed) = rest.strip_prefix("Type{")
            && !constructed.starts_with("<:")
            && !is_type_variable(leading_name(constructed), constructed)
        {
            rest = constructed;
        }
    }
    let start = definition.end - rest.len();
    start..start + leading_name(rest).len()
}

/// Where the name stands that is the value of a constant, perhaps with parameters.
fn aliased_name(text: &str, definition: Range<usize>) -> Option<Range<usize>> {
    let (_, value) = text[definition.clone()].strip_prefix("const ")?.split_once(" = ")?;
    let name = leading_name(value);
    let start = definition.end - value.len();
    value[name.len()..].starts_with(['{', '\n']).then_some(start..start + name.len())
}

/// The identifier, perhaps with a module, or the operator that starts a text.
fn leading_name(text: &str) -> &str {
    let is_word = text.starts_with(|first: char| first.is_alphabetic() || first == '_');
    let ends = |character| " \n(){},".contains(character) || (is_word && "<:=".contains(character));
    text.split(ends).next().unwrap_or_default()
}

fn is_type_variable(name: &str, signature: &str) -> bool {
    let clauses = signature.split_once(" where ").map_or("", |(_, clauses)| clauses);
    let clauses = clauses.split(['=', '\n']).next().unwrap_or_default();
    clauses.split([' ', '{', ',']).any(|clause| leading_name(clause) == name)
}
