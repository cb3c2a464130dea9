//! Describes a program to debuggers, in DWARF 4.

mod frames;
mod unit;
pub mod variables;

use gimli::write::{EndianVec, Sections};
use gimli::{Encoding, Format, LittleEndian};

pub use self::frames::Frames;
use super::Object;
use super::layout::Layout;

pub const ENCODING: Encoding = Encoding { format: Format::Dwarf32, version: 4, address_size: 8 };

/// The name and the contents of each debug section.
pub fn sections(object: &Object, layout: &Layout, folder: &str) -> Vec<(&'static str, Vec<u8>)> {
    let mut sections = Sections::new(EndianVec::new(LittleEndian));
    unit::describe(object, layout.code, folder).write(&mut sections).expect("the unit is well formed");
    let mut list = Vec::new();
    let Ok(()) = sections.for_each_mut(|id, contents| {
        list.push((id.name(), contents.take()));
        Ok::<(), std::convert::Infallible>(())
    });
    list.retain(|(_, bytes)| !bytes.is_empty());
    list
}
