//! The x86-64 back end of pjuliac.

pub mod link;
