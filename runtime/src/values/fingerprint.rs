//! Hashes immutable structs so that identical ones agree. Each struct is read once, without recursion.

use alloc::vec::Vec;

use super::memo::{Memo, mix};
use super::view::{Contents, Form, View};
use crate::fault::{Fault, try_push};
use crate::heap::Types;

/// A struct whose fields are being hashed.
struct Unfinished {
    address: u64,
    fields: Contents,
    hash: u64,
}

pub struct Fingerprints {
    known: Memo,
    unfinished: Vec<Unfinished>,
}

impl Fingerprints {
    pub const fn new() -> Fingerprints {
        Fingerprints { known: Memo::new(), unfinished: Vec::new() }
    }

    /// To be called whenever objects may have moved or changed.
    pub fn forget(&mut self) {
        self.known.clear();
        self.unfinished.clear();
    }

    #[inline(never)]
    pub fn of(&mut self, view: View, types: &Types) -> Result<u64, Fault> {
        let mut finished = self.begin(view, types)?;
        while let Some(innermost) = self.unfinished.last_mut() {
            if let Some(field) = finished {
                innermost.hash = mix(innermost.hash, field);
            }
            finished = match innermost.fields.next() {
                Some(field) => self.begin(field, types)?,
                None => {
                    let Unfinished { address, hash, .. } = *innermost;
                    self.unfinished.pop();
                    self.known.insert([address, 0], hash)?;
                    Some(hash)
                }
            };
        }
        Ok(finished.unwrap_or_default())
    }

    /// The value's hash, unless it is a new immutable struct, which then becomes the innermost.
    fn begin(&mut self, view: View, types: &Types) -> Result<Option<u64>, Fault> {
        let value = view.value();
        let contents = match view.form() {
            Form::Struct(object) if !object.is_mutable(types) => {
                let known = self.known.get([value.bits, 0]);
                if known.is_none() {
                    let fields = Contents::of(view, types);
                    try_push(
                        &mut self.unfinished,
                        Unfinished { address: value.bits, fields, hash: value.tag.0 },
                    )?;
                }
                return Ok(known);
            }
            Form::Array(array) if let Some(chars) = array.chars() => {
                chars.iter().fold(0, |hash, &char| mix(hash, char.into()))
            }
            Form::Nothing => 0,
            _ => value.bits,
        };
        Ok(Some(mix(value.tag.0, contents)))
    }
}
