//! The `pjuliac` command.

fn main() {}
