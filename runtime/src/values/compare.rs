//! The language's `==`, and the `===` that it applies to immutable structs. Neither recurses.

use alloc::vec::Vec;

use super::view::{Array, Contents, View};
use crate::abi::Tag;
use crate::fault::{Fault, try_push};
use crate::heap::Types;
use crate::math::compare_int_float;
use crate::state::check_interrupt;

/// Arrays nested deeper than this are taken to contain themselves.
const DEEPEST_ARRAYS: usize = 1 << 21;

/// What a look at two values, but not inside them, finds.
enum Verdict {
    Is(bool),
    /// They are equal if their contents are, pair by pair.
    Depends(Contents, Contents),
}

/// Keeps its stack from one comparison to the next.
pub struct Comparer {
    open: Vec<(Contents, Contents)>,
}

impl Comparer {
    pub const fn new() -> Comparer {
        Comparer { open: Vec::new() }
    }

    #[inline(never)]
    pub fn equal(&mut self, a: View, b: View, types: &Types) -> Result<bool, Fault> {
        self.open.clear();
        let mut verdict = equal(a, b, types);
        loop {
            match verdict {
                Verdict::Is(false) => return Ok(false),
                Verdict::Is(true) => {}
                Verdict::Depends(a, _) if a.is_array() && self.open.len() > DEEPEST_ARRAYS => {
                    self.open = Vec::new();
                    return Err(Fault::StackOverflow);
                }
                Verdict::Depends(a, b) => {
                    check_interrupt()?;
                    try_push(&mut self.open, (a, b))?;
                }
            }
            let Some((left, right)) = self.open.last_mut() else { return Ok(true) };
            verdict = match (left.next(), right.next()) {
                (Some(a), Some(b)) if left.is_array() => equal(a, b, types),
                (Some(a), Some(b)) => {
                    // Closing a struct before its last field lets a list take no room.
                    if left.position == left.count {
                        self.open.pop();
                    }
                    identical(a, b, types)
                }
                _ => {
                    self.open.pop();
                    Verdict::Is(true)
                }
            };
        }
    }
}

#[inline(never)]
fn equal(a: View, b: View, types: &Types) -> Verdict {
    let as_number = |view| if let View::Bool(flag) = view { View::Int(flag.into()) } else { view };
    match (as_number(a), as_number(b)) {
        (View::Float(a), View::Float(b)) => Verdict::Is(a == b),
        (View::Int(int), View::Float(float)) | (View::Float(float), View::Int(int)) => {
            Verdict::Is(compare_int_float(int, float) == 0)
        }
        (View::Array(a), View::Array(b)) => equal_arrays(a, b),
        (a, b) => identical(a, b, types),
    }
}

fn equal_arrays(a: Array, b: Array) -> Verdict {
    let float = |bytes: &[u8; 8]| f64::from_ne_bytes(*bytes);
    let floats = |array: Array| array.bytes().as_chunks().0.iter().map(float);
    match a.element() {
        _ if a.len() != b.len() => Verdict::Is(false),
        element if element != b.element() => Verdict::Depends(Contents::of_array(a), Contents::of_array(b)),
        Tag::NOTHING => Verdict::Is(true),
        Tag::BOOL | Tag::INT | Tag::CHAR => Verdict::Is(a.bytes() == b.bytes()),
        Tag::FLOAT => Verdict::Is(floats(a).zip(floats(b)).all(|(a, b)| a == b)),
        _ => Verdict::Depends(Contents::of_array(a), Contents::of_array(b)),
    }
}

#[inline(never)]
fn identical(a: View, b: View, types: &Types) -> Verdict {
    Verdict::Is(match (a, b) {
        (View::Nothing, View::Nothing) => true,
        (View::Bool(a), View::Bool(b)) => a == b,
        (View::Int(a), View::Int(b)) => a == b,
        (View::Float(a), View::Float(b)) => a.to_bits() == b.to_bits(),
        (View::Char(a), View::Char(b)) => a == b,
        (View::Array(a), View::Array(b)) => a == b || a.chars().is_some() && a.chars() == b.chars(),
        (View::Struct(a), View::Struct(b)) if a != b && a.tag() == b.tag() && !a.is_mutable(types) => {
            return Verdict::Depends(Contents::of_struct(a, types), Contents::of_struct(b, types));
        }
        (View::Struct(a), View::Struct(b)) => a == b,
        _ => false,
    })
}
