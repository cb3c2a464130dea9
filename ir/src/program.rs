//! A whole program: its functions, and the tables that their instructions refer to.

use std::sync::Arc;

use cranelift_entity::{EntityRef, PrimaryMap};
use pjuliac_runtime::abi;

use crate::{
    DataId, FailureId, Field, FileId, FuncId, Function, GlobalId, Inst, NameId, Op, Site, StructId, Tag, Ty,
    Value,
};

/// A program. It runs by calling [`Program::ENTRY`].
#[derive(Clone, Debug, Default)]
pub struct Program {
    pub functions: PrimaryMap<FuncId, Function>,
    pub structs: PrimaryMap<StructId, StructDef>,
    pub globals: PrimaryMap<GlobalId, GlobalDef>,
    pub data: PrimaryMap<DataId, Data>,
    pub failures: PrimaryMap<FailureId, Failure>,
    pub files: PrimaryMap<FileId, SourceFile>,
    pub names: PrimaryMap<NameId, String>,
    pub sites: PrimaryMap<Site, SiteData>,
    pub world: World,
    /// The functions that later programs of an open world may call.
    pub exports: Vec<FuncId>,
    /// What the programmer calls the tags that are a front end's own, for remarks.
    pub scalar_names: Vec<(Tag, String)>,
    /// Where numbers are assigned to variables, for remarks: that takes no instruction.
    pub assigned_constants: Vec<(crate::Constant, Site)>,
    /// How a debugger shows the variables in the functions' records.
    pub views: PrimaryMap<crate::View, crate::debug::ViewData>,
}

/// What exists before the program starts, and may outlive it.
#[derive(Clone, Debug, Default)]
pub enum World {
    /// Nothing: the passes see every store.
    #[default]
    Closed,
    /// A heap that earlier programs built, as in the REPL. It and the globals outlive the program.
    Open,
}

/// A struct type.
#[derive(Clone, Debug)]
pub struct StructDef {
    /// The name that its values print under.
    pub name: String,
    /// The name that tells it from every other, for messages.
    pub qualified_name: String,
    pub mutable: bool,
    pub fields: Vec<FieldDef>,
}

/// A field of a struct.
#[derive(Clone, Debug)]
pub struct FieldDef {
    pub name: String,
    /// How it is stored: in 16 bytes if tagged, else in 8.
    pub ty: Ty,
}

impl StructDef {
    pub fn for_runtime(&self) -> abi::StructType {
        abi::StructType {
            name: self.name.clone(),
            qualified_name: self.qualified_name.clone(),
            mutable: self.mutable,
            fields: self.fields.iter().map(|field| field.ty.layout()).collect(),
        }
    }

    /// The distance in bytes from the start of the object to a field.
    pub fn offset(&self, index: u32) -> u32 {
        abi::offset_after(self.fields[..index as usize].iter().map(|field| field.ty.layout())) as u32
    }

    /// The size of an object in bytes, with its header.
    pub fn size(&self) -> u32 {
        self.offset(self.fields.len() as u32)
    }
}

impl StructId {
    pub fn tag(self) -> Tag {
        Tag::structure(self.as_u32())
    }

    pub fn of_tag(tag: Tag) -> Option<StructId> {
        tag.struct_index().map(|index| StructId::new(index as usize))
    }
}

/// A global variable.
#[derive(Clone, Debug)]
pub struct GlobalDef {
    pub name: String,
}

/// Constant data.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Data {
    /// Text for the runtime to print.
    Text(String),
    /// An array with this tag, of Bool, Int, Float or Char, and the bits of each element.
    Array(Tag, Vec<u64>),
    /// An array of [`Tag::BYTE`].
    Bytes(Vec<u8>),
}

impl Data {
    /// How many elements it has, or bytes of text.
    pub fn length(&self) -> usize {
        match self {
            Data::Text(text) => text.len(),
            Data::Array(_, elements) => elements.len(),
            Data::Bytes(bytes) => bytes.len(),
        }
    }
}

impl Data {
    /// A constant array as an object in memory: its header, its length and its packed elements.
    pub fn words(&self) -> Vec<u64> {
        match self {
            Data::Array(tag, elements) => {
                let size = tag.element().map_or(8, Tag::size_as_element).min(8);
                [tag.0, elements.len() as u64].into_iter().chain(packed(elements, size)).collect()
            }
            // The last word lets eight bytes be read from any index.
            Data::Bytes(bytes) => [Tag::BYTE.array_of().0, bytes.len() as u64]
                .into_iter()
                .chain(packed(bytes, 1))
                .chain([0])
                .collect(),
            Data::Text(_) => Vec::new(),
        }
    }
}

/// Words made of elements of `size` bytes each.
fn packed<T: Copy + Into<u64>>(elements: &[T], size: usize) -> impl Iterator<Item = u64> {
    let shifted = move |(index, &bits): (usize, &T)| bits.into() << (8 * size * index);
    elements.chunks(8 / size).map(move |word| word.iter().enumerate().map(shifted).sum())
}

/// A way to fail.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Failure {
    /// Such as `BoundsError`.
    pub name: &'static str,
    /// The message, with the runtime's placeholders for the operands.
    pub template: String,
    /// A function to call with the operands, in place of reporting the message. It never returns.
    pub handler: Option<FuncId>,
}

impl Failure {
    /// What the runtime itself reports when the stack is full.
    pub fn stack_overflow() -> Failure {
        let template = "the recursion is too deep, and may be endless".into();
        Failure { name: pjuliac_runtime::abi::STACK_OVERFLOW, template, handler: None }
    }
}

/// A source file, kept for the comments in assembly text and for debug information.
#[derive(Clone, Debug)]
pub struct SourceFile {
    pub path: String,
    pub text: Arc<str>,
}

/// A stretch of source text. Lines count from 1, and characters from 0 at the start of the line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Position {
    pub file: FileId,
    pub line: u32,
    pub start: u32,
    pub end: u32,
}

/// One frame of a back trace.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SiteData {
    pub position: Position,
    /// The source function that the position is in.
    pub function: NameId,
    /// The call by which that function was inlined, if it was.
    pub caller: Option<Site>,
}

impl Program {
    /// The function that holds the top-level code. It has no parameters, and no other calls it.
    pub const ENTRY: FuncId = FuncId::FIRST;

    /// The functions whose callers are not in the program.
    pub fn roots(&self) -> impl Iterator<Item = FuncId> {
        [Program::ENTRY].into_iter().chain(self.exports.iter().copied())
    }

    pub fn field_ty(&self, field: Field) -> Ty {
        self.structs[field.owner].fields[field.index as usize].ty
    }

    /// The handler that `inst` calls if it fails, with its arguments.
    pub fn handler_call<'a>(&self, inst: &'a Inst) -> Option<(FuncId, &'a [Value])> {
        let (failure, first) = inst.op.failure()?;
        Some((self.failures[failure].handler?, &inst.args[first..]))
    }

    /// The types of all that a call gives, or none if `op` is not one.
    pub fn results_of(&self, op: Op) -> impl Iterator<Item = Ty> {
        let has_returned = matches!(op, Op::TryCall(_)).then_some(Ty::BOOL);
        let own = op.callee().map_or(&[][..], |callee| &self.functions[callee].results);
        has_returned.into_iter().chain(own.iter().copied())
    }

    /// A tag as programmers write it.
    pub fn tag_name(&self, tag: Tag) -> String {
        if let Some((name, _)) = crate::ty::TAG_NAMES.iter().find(|(_, known)| *known == tag) {
            return (*name).into();
        }
        match (tag.element(), StructId::of_tag(tag)) {
            (Some(element), _) if tag.depth() <= 8 => format!("Array{{{}}}", self.tag_name(element)),
            (None, Some(id)) if self.structs.is_valid(id) => self.structs[id].qualified_name.clone(),
            (None, _) => format!("Tag{}", tag.0),
            _ => "Array{...}".into(),
        }
    }
}
