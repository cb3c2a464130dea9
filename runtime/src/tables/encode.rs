//! Writes the compact form, leaving out whatever no site reaches.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use super::*;
use crate::abi::{self, FieldLayout, Location, Place, SiteKind, StructType, Tables};
use crate::state::FIRST_XMM;

impl Tables {
    /// The words that [`Program::tables`](abi::Program::tables) points to.
    pub fn encode(&self) -> Vec<u32> {
        let mut encoder = Encoder {
            tables: self,
            words: vec![0; HEADER_WORDS + self.sites.len() + self.structs.len()],
            files: vec![0; self.files.len()],
            functions: vec![0; self.functions.len()],
            sources: vec![0; self.sources.len()],
            failures: vec![0; self.failures.len()],
            texts: BTreeMap::new(),
            constants: BTreeMap::new(),
        };
        encoder.words[..HEADER_WORDS].copy_from_slice(&[self.sites.len() as u32, self.structs.len() as u32]);
        for (index, site) in self.sites.iter().enumerate() {
            encoder.words[HEADER_WORDS + index] = encoder.site(site);
        }
        for (index, structure) in self.structs.iter().enumerate() {
            encoder.words[HEADER_WORDS + self.sites.len() + index] = encoder.structure(structure);
        }
        encoder.words
    }
}

/// Beside the words, remembers where each shared record was written; 0 if it was not yet.
struct Encoder<'a> {
    tables: &'a Tables,
    words: Vec<u32>,
    files: Vec<u32>,
    functions: Vec<u32>,
    sources: Vec<u32>,
    failures: Vec<u32>,
    texts: BTreeMap<&'a str, u32>,
    constants: BTreeMap<u64, u32>,
}

fn append(words: &mut Vec<u32>, record: impl IntoIterator<Item = u32>) -> u32 {
    let start = words.len() as u32;
    words.extend(record);
    start
}

impl<'a> Encoder<'a> {
    fn site(&mut self, site: &abi::Site) -> u32 {
        let source = site.source.map_or(0, |source| self.source(source));
        let detail = match site.kind {
            SiteKind::Call => 0,
            SiteKind::Catch => CATCHES,
            SiteKind::Allocate { bytes } => bytes,
            SiteKind::Fail { failure } => self.failure(failure as usize),
        };
        let mut record = Vec::with_capacity(4 + 2 * site.values.len());
        record.extend([site.frame_size, source, detail, site.values.len() as u32]);
        for &place in &site.values {
            record.extend(match place {
                Place::Pointer(bits) => [run(1, false), self.location(bits)],
                Place::Run { offset, count, tagged } => {
                    [run(count, tagged), self.location(Location::Stack(offset))]
                }
                Place::Tagged { tag, bits } => [self.location(tag), self.location(bits)],
            });
        }
        append(&mut self.words, record)
    }

    fn location(&mut self, location: Location) -> u32 {
        let (area, index) = match location {
            Location::Stack(offset) => (IN_FRAME, offset / 8),
            Location::Register(number) => (IN_REGISTERS, number.into()),
            Location::Xmm(number) => (IN_REGISTERS, FIRST_XMM as u32 + u32::from(number)),
            Location::Constant(bits) => {
                let write = || append(&mut self.words, [bits as u32, (bits >> 32) as u32]);
                (IN_TABLE, *self.constants.entry(bits).or_insert_with(write))
            }
        };
        index << AREA_BITS | area
    }

    /// Writes a source and its parents, patching each link once the parent has a place.
    fn source(&mut self, first: u32) -> u32 {
        let (mut next, mut link) = (Some(first), None);
        while let Some(id) = next.take() {
            let id = id as usize;
            let child_link = link.take();
            if self.sources[id] == 0 {
                let source = self.tables.sources[id];
                let (file, function) = (source.file as usize, source.function as usize);
                if self.files[file] == 0 {
                    self.files[file] = self.text(&self.tables.files[file]);
                }
                if self.functions[function] == 0 {
                    self.functions[function] = self.text(&self.tables.functions[function]);
                }
                let (file, function) = (self.files[file], self.functions[function]);
                let record = [file, source.line, source.start_column, source.end_column, function, 0];
                self.sources[id] = append(&mut self.words, record);
                (next, link) = (source.parent, Some(self.words.len() - 1));
            }
            if let Some(child_link) = child_link {
                self.words[child_link] = self.sources[id];
            }
        }
        self.sources[first as usize]
    }

    fn failure(&mut self, id: usize) -> u32 {
        if self.failures[id] == 0 {
            let failure = &self.tables.failures[id];
            let record = [self.text(&failure.name), self.text(&failure.message)];
            self.failures[id] = append(&mut self.words, record);
        }
        self.failures[id]
    }

    fn structure(&mut self, structure: &'a StructType) -> u32 {
        let (name, qualified_name) = (self.text(&structure.name), self.text(&structure.qualified_name));
        let head = [name, qualified_name, structure.mutable.into(), structure.fields.len() as u32];
        let fields = structure.fields.iter().map(|field| match field {
            FieldLayout::Scalar(tag) => tag.0 as u32,
            FieldLayout::Pointer => POINTER_FIELD,
            FieldLayout::Tagged => TAGGED_FIELD,
        });
        append(&mut self.words, head.into_iter().chain(fields))
    }

    fn text(&mut self, text: &'a str) -> u32 {
        let pack = |bytes: &[u8]| bytes.iter().rev().fold(0, |word, &byte| word << 8 | u32::from(byte));
        let record = [text.len() as u32].into_iter().chain(text.as_bytes().chunks(4).map(pack));
        *self.texts.entry(text).or_insert_with(|| append(&mut self.words, record))
    }
}
