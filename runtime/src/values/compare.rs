//! The language's `==`, and the `===` that it applies to immutable structs. Neither recurses.
//!
//! Values may share their parts, so pairs that took long to find equal are remembered.

use alloc::vec::Vec;

use super::memo::{Key, Memo};
use super::view::{Array, Contents, Form, View};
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
    Depends,
}

/// Nothing is remembered before this many steps, since the table doubles the cost of each.
const STEPS_WITHOUT_TABLE: usize = 1 << 22;
/// A pair that took more steps than this is remembered. Most pairs of a tree are then spared the table.
const WORTH_REMEMBERING: usize = 64;

/// Two objects whose comparison waits for that of a pair inside them.
struct Waiting {
    left: Contents,
    right: Contents,
    inner: Key,
    steps_before: usize,
}

/// Keeps its stack from one comparison to the next.
pub struct Comparer {
    open: Vec<Waiting>,
    known_equal: Memo,
}

impl Comparer {
    pub const fn new() -> Comparer {
        Comparer { open: Vec::new(), known_equal: Memo::new() }
    }

    #[inline(always)]
    pub fn equal(&mut self, a: View, b: View, types: &Types) -> Result<bool, Fault> {
        match equal(a, b, types) {
            Verdict::Is(answer) => Ok(answer),
            Verdict::Depends => self.equal_contents(a, b, types),
        }
    }

    #[inline(never)]
    fn equal_contents(&mut self, a: View, b: View, types: &Types) -> Result<bool, Fault> {
        self.open.clear();
        self.known_equal.clear();
        let mut steps = 0;
        let (mut left, mut right) = (Contents::of(a, types), Contents::of(b, types));
        loop {
            steps += 1;
            let (Some(a), Some(b)) = (left.next(), right.next()) else {
                let Some(outer) = self.open.pop() else { return Ok(true) };
                if steps > STEPS_WITHOUT_TABLE && steps - outer.steps_before > WORTH_REMEMBERING {
                    self.known_equal.insert(outer.inner, 0)?;
                }
                (left, right) = (outer.left, outer.right);
                continue;
            };
            match if left.is_array() { equal(a, b, types) } else { identical(a, b, types) } {
                Verdict::Is(false) => return Ok(false),
                Verdict::Is(true) => continue,
                Verdict::Depends => check_interrupt()?,
            }
            let inner = [a.value().bits, b.value().bits];
            if self.known_equal.get(inner).is_some() {
                continue;
            }
            if left.is_array() && self.open.len() > DEEPEST_ARRAYS {
                self.open = Vec::new();
                return Err(Fault::StackOverflow);
            }
            // A struct is not kept open for its last field, so that a list takes no room.
            if left.is_array() || left.position < left.count {
                try_push(&mut self.open, Waiting { left, right, inner, steps_before: steps })?;
            }
            (left, right) = (Contents::of(a, types), Contents::of(b, types));
        }
    }
}

#[inline(always)]
fn equal(a: View, b: View, types: &Types) -> Verdict {
    match (a.form(), b.form()) {
        (Form::Array(a), Form::Array(b)) => equal_arrays(a, b),
        (Form::Struct(_), _) => identical(a, b, types),
        _ => Verdict::Is(equal_scalars(a, b)),
    }
}

#[inline(never)]
fn equal_scalars(a: View, b: View) -> bool {
    let as_number = |form| if let Form::Bool(flag) = form { Form::Int(flag.into()) } else { form };
    match (as_number(a.form()), as_number(b.form())) {
        (Form::Nothing, Form::Nothing) => true,
        (Form::Char(a), Form::Char(b)) => a == b,
        (Form::Int(a), Form::Int(b)) => a == b,
        (Form::Float(a), Form::Float(b)) => a == b,
        (Form::Int(int), Form::Float(float)) | (Form::Float(float), Form::Int(int)) => {
            compare_int_float(int, float) == 0
        }
        _ => false,
    }
}

#[inline(always)]
fn equal_arrays(a: Array, b: Array) -> Verdict {
    let float = |bytes: &[u8; 8]| f64::from_ne_bytes(*bytes);
    match a.element() {
        _ if a.len() != b.len() => Verdict::Is(false),
        element if element != b.element() => Verdict::Depends,
        Tag::BOOL | Tag::INT | Tag::CHAR => Verdict::Is(a.bytes() == b.bytes()),
        Tag::FLOAT => {
            let mut pairs = a.bytes().as_chunks().0.iter().zip(b.bytes().as_chunks().0);
            Verdict::Is(pairs.all(|(a, b)| float(a) == float(b)))
        }
        _ => Verdict::Depends,
    }
}

#[inline(always)]
fn identical(a: View, b: View, types: &Types) -> Verdict {
    if a.value().tag != b.value().tag || a.value() == b.value() {
        return Verdict::Is(a.value() == b.value());
    }
    match (a.form(), b.form()) {
        (Form::Struct(a), _) if !a.is_mutable(types) => Verdict::Depends,
        (Form::Array(a), Form::Array(b)) => Verdict::Is(a.element() == Tag::CHAR && a.bytes() == b.bytes()),
        _ => Verdict::Is(a.value().tag == Tag::NOTHING),
    }
}
