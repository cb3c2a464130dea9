//! The Julia library, `stdlib/julia`, as definitions that are parsed when they are asked for.
//!
//! The build script indexes it, so loading costs nothing. `docs/julia-library.md` gives its form.

mod exports;
pub mod headings;
mod index;
#[cfg(test)]
mod names_page;
mod signatures;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::path::Path;

use pjuliac_specialise::Name;

use self::index::Entry;
pub use self::signatures::{julia_signatures, parse_signature};
use super::syntax::parse_heading;
use super::syntax::tree::{Expr, Head, Kind};
use crate::diagnostics::Diagnostic;
use crate::source::Span;

/// The offset of the library's text in the space of spans, past any program's.
pub const SPAN_START: u32 = 1 << 31;

/// Names a folder to read in place of the embedded library, for those who work on it.
const FOLDER_VARIABLE: &str = "PJULIAC_LIBRARY";

mod embedded {
    use super::Entry;

    pub static TEXT: &str = include_str!(concat!(env!("OUT_DIR"), "/library.txt"));
    include!(concat!(env!("OUT_DIR"), "/library_index.rs"));
}

pub struct Library {
    text: &'static str,
    files: Cow<'static, [Entry]>,
    definitions: Cow<'static, [Entry]>,
    aliases: Cow<'static, [Entry]>,
    types: Cow<'static, [Entry]>,
}

impl Library {
    /// The embedded library, or the one in the folder that `PJULIAC_LIBRARY` names.
    pub fn load() -> Result<Library, String> {
        match std::env::var_os(FOLDER_VARIABLE) {
            Some(folder) if !folder.is_empty() => Library::read(folder.as_ref()),
            _ => Ok(Library::embedded()),
        }
    }

    pub fn embedded() -> Library {
        Library {
            text: embedded::TEXT,
            files: embedded::FILES.into(),
            definitions: embedded::DEFINITIONS.into(),
            aliases: embedded::ALIASES.into(),
            types: embedded::TYPES.into(),
        }
    }

    pub fn read(folder: &Path) -> Result<Library, String> {
        let index = index::read(folder)
            .map_err(|error| format!("cannot read the library in {}: {error}", folder.display()))?;
        Ok(Library {
            text: index.text.leak(),
            files: index.files.into(),
            definitions: index.definitions.into(),
            aliases: index.aliases.into(),
            types: index.types.into(),
        })
    }

    /// The definitions of a name in the order of the files.
    ///
    /// `Iterators.filter` is one name, also in what is given. Constructors for a whole family of
    /// types are found under `Type`.
    pub fn definitions(&self, name: &str) -> impl Iterator<Item = Definition> {
        self.entries(name).map(|entry| Definition { library: self.text, entry })
    }

    /// The docstrings of a name, and then the first line of each of its definitions, indented.
    pub fn describe(&self, name: &str) -> String {
        let mut docstrings = String::new();
        let mut headings = String::new();
        for entry in self.entries(name) {
            if let Some(docstring) = docstring_at_end(&self.text[..entry.text.0 as usize]) {
                docstrings += &format!("{}\n\n", docstring.trim());
            }
            let line = self.text_of(entry).lines().next().unwrap_or_default();
            let line = line.rsplit_once("function ").map_or(line, |(_, signature)| signature);
            let rest = if line.ends_with('(') { "...)" } else { "" };
            headings += &format!("    {}{rest}\n", heading(line));
        }
        docstrings + &headings
    }

    pub fn defines(&self, name: &str) -> bool {
        self.entries(name).next().is_some()
    }

    /// Whether the name is that of a struct, or of an abstract or a primitive type.
    pub fn declares_type(&self, name: &str) -> bool {
        self.search(&self.types, name).next().is_some()
    }

    /// The other names of a type or a function under which methods are found, as `Vector` for `Array`.
    pub fn aliases(&self, name: &str) -> Vec<Name> {
        let mut found = Vec::new();
        for entry in self.search(&self.aliases, name) {
            let alias = self.text_of(entry);
            if self.entries(alias).count() > 1 {
                found.push(Name::new(alias));
            }
            found.extend(self.aliases(alias));
        }
        found
    }

    /// Every name that has a definition, in order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let mut names: Vec<&str> = self.definitions.iter().map(|entry| entry.name_in(self.text)).collect();
        names.sort_unstable();
        names.dedup();
        names.into_iter()
    }

    /// Whether `using` the module brings the name in, in Julia. Base's names include Core's.
    pub fn exports(&self, module: &str, name: &str) -> bool {
        exports::is_exported(module, name) == Some(true)
    }

    pub fn exported_by(&self, module: &str) -> impl Iterator<Item = &'static str> {
        exports::exported_by(module)
    }

    /// Whether `module.name` exists in Julia.
    pub fn julia_has(&self, module: &str, name: &str) -> bool {
        exports::is_exported(module, name).is_some() || self.exports("Base", name)
    }

    /// Whether this is one of the modules of Julia's that the library stands for.
    pub fn is_module(&self, name: &str) -> bool {
        exports::is_module(name)
    }

    /// The name of the file and the line of an offset, if it is in the library.
    pub fn locate(&self, offset: u32) -> Option<(&str, u32)> {
        let offset = offset.checked_sub(SPAN_START)?;
        let file = self.files[self.files.partition_point(|file| file.text.0 <= offset).checked_sub(1)?];
        let before = self.text.as_bytes().get(file.text.0 as usize..offset as usize)?;
        Some((file.name_in(self.text), memchr::memchr_iter(b'\n', before).count() as u32 + 1))
    }

    fn entries(&self, name: &str) -> impl Iterator<Item = Entry> {
        self.search(&self.definitions, name)
    }

    fn search(&self, table: &[Entry], name: &str) -> impl Iterator<Item = Entry> {
        let key = index::key_of(name);
        let first = table.partition_point(|entry| entry.key < key);
        let is_found =
            table.get(first).is_some_and(|entry| entry.key == key && entry.name_in(self.text) == name);
        table[first..].iter().copied().take_while(move |entry| is_found && entry.key == key)
    }

    fn text_of(&self, entry: Entry) -> &str {
        &self.text[entry.text.0 as usize..entry.text.1 as usize]
    }
}

/// One definition, as text.
#[derive(Clone, Copy)]
pub struct Definition {
    library: &'static str,
    entry: Entry,
}

impl Definition {
    /// What follows its name, if it defines methods.
    pub fn heading(self) -> Option<&'static str> {
        let Entry { name, text, .. } = self.entry;
        let before = &self.library[text.0 as usize..name.0 as usize];
        let after = &self.library[name.1 as usize..text.1 as usize];
        let is_method = after.starts_with(['(', ')', '{']) || before.contains("::");
        (is_method && !["const ", "struct ", "type "].iter().any(|word| before.ends_with(word)))
            .then_some(after)
    }

    /// Its tree, with its macros not yet expanded and its body not yet parsed.
    pub fn parse(self) -> Result<Expr, Diagnostic> {
        let (start, end) = self.entry.text;
        let statements = parse_heading(&self.library[start as usize..end as usize], SPAN_START + start)?;
        let Ok([definition]) = <[Expr; 1]>::try_from(statements) else {
            let span = Span::new(SPAN_START + start, SPAN_START + end);
            return Err(Diagnostic::error(span, "each definition of the library must start in column 0"));
        };
        let name = self.entry.name_in(self.library);
        let has_module = name.starts_with(char::is_alphabetic) && name.contains('.');
        Ok(if has_module { renamed(&definition, Name::new(name)) } else { definition })
    }
}

/// The text of the string on the last lines of `text`, if it starts in column 0.
fn docstring_at_end(text: &str) -> Option<String> {
    let quotes = if text.ends_with("\"\"\"\n") { "\"\"\"" } else { "\"" };
    let inside = text.strip_suffix('\n')?.strip_suffix(quotes)?;
    let searched = if quotes.len() == 1 { inside.rfind('\n')? } else { inside.rfind("\n\"\"\"")? };
    let docstring = inside[searched + 1..].strip_prefix(quotes)?;
    Some(docstring.replace("\\\"", "\"").replace("\\$", "$").replace("\\\\", "\\"))
}

/// A line without the body that follows its `=`.
fn heading(line: &str) -> &str {
    let is_outside_brackets =
        |&at: &usize| line[..at].matches('(').count() == line[..at].matches(')').count();
    let end = line.match_indices(" =").map(|(at, _)| at).find(is_outside_brackets);
    &line[..end.unwrap_or(line.len())]
}

/// Which child of a node leads to the name that it defines.
fn path_to_name(head: Head, children: &[Expr]) -> Option<usize> {
    match head {
        Head::MacroCall => Some(children.len() - 1),
        Head::Struct => Some(1),
        Head::Typed => Some(0).filter(|_| children.len() == 2),
        Head::Function | Head::Assign | Head::Const | Head::Where | Head::Call | Head::Curly => Some(0),
        Head::Abstract | Head::Primitive | Head::Subtype => Some(0),
        _ => None,
    }
}

/// A definition of `Module.name`, with one name in the place of that.
fn renamed(definition: &Expr, name: Name) -> Expr {
    if let Kind::Node(head, children) = &definition.kind
        && let Some(index) = path_to_name(*head, children)
    {
        let mut children = children.to_vec();
        children[index] = renamed(&children[index], name);
        return Expr::node(*head, children, definition.span);
    }
    Expr::name(name, definition.span)
}
