//! What the language does with whole values: printing, comparing, and making arrays.

pub mod arrays;
mod compare;
mod fingerprint;
mod memo;
mod print;
mod view;

pub use compare::Comparer;
pub use print::{Printer, Style};
pub use view::{Array, Form, View};
