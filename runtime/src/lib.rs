//! The garbage-collected runtime of pjuliac.

#![no_std]

extern crate alloc;

pub mod abi;
pub mod math;
