//! The front ends for Julia and Petit Julia, and the tools around the compiler's crates.

pub mod cli;
pub mod diagnostics;
pub mod driver;
mod engine;
mod explore;
mod hosting;
pub mod interpret;
pub mod julia;
pub mod language;
pub mod limits;
pub mod petit;
pub mod pkg;
mod remarks;
pub mod repl;
mod selection;
pub mod source;
mod streams;
