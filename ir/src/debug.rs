//! What a debugger is told of a function's variables.
//!
//! A function that shows its variables keeps a copy of each in its *record*, a struct that it makes on entry.
//! So the collector keeps the copies right, and a debugger need find only one pointer. No pass keeps a
//! record up to date, and the IR's text has no word for one: it is for programs that go straight to the back end.

use crate::{Value, View};

/// A function's record.
#[derive(Clone, Debug)]
pub struct Record {
    pub object: Value,
    /// Their offsets count from the start of the object.
    pub variables: Vec<Member>,
    /// How many of the first variables are parameters.
    pub parameters: usize,
}

/// A named part of a value, some bytes from its start.
#[derive(Clone, Debug)]
pub struct Member {
    pub name: String,
    pub offset: u32,
    pub view: View,
}

/// How the bytes at an address are shown.
#[derive(Clone, Debug)]
pub struct ViewData {
    /// The name of the type.
    pub name: String,
    pub bytes: u32,
    pub kind: ViewKind,
}

#[derive(Clone, Debug)]
pub enum ViewKind {
    Number(Encoding),
    /// A number that is shown as its label, if it has one.
    Labels(Vec<(u64, String)>),
    Struct(Vec<Member>),
    /// A word that chooses the members beside it. A case with no key is the default.
    Choice {
        selector: Member,
        cases: Vec<(Option<u64>, Vec<Member>)>,
    },
    /// The address of something, which may be null.
    Pointer(View),
    /// The address of something, which stands for the thing.
    Reference(View),
    Elements(Elements),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Encoding {
    Bool,
    Signed,
    Unsigned,
    Float,
    /// A byte of UTF-8.
    Text,
    CodePoint,
}

/// Leads from an address to a word: at each step, add the offset and load what is there.
pub type Path = Vec<u32>;

/// Some of the elements of an array of the IR.
#[derive(Clone, Debug)]
pub struct Elements {
    pub element: View,
    /// The index that the language gives the first.
    pub first_index: u64,
    pub array: Path,
    /// How many elements come before them, unless none do.
    pub skipped: Option<Path>,
    /// The length of each dimension. The first varies fastest.
    pub lengths: Vec<Path>,
}
