//! What Julia's own modules hold, whether or not our library has it.
//!
//! The table's lines are `Module name export` or `Module name private`, sorted, so it is searched as it is.

const TABLE: &str = include_str!("../../../stdlib/julia/exports.txt");

/// The rest of the first line that starts with `prefix`.
fn line_after(prefix: &str) -> Option<&'static str> {
    let table = TABLE.as_bytes();
    // Both are the starts of lines.
    let mut low = 0;
    let mut high = table.len();
    while low < high {
        let middle = low.midpoint(high);
        let start = memchr::memrchr(b'\n', &table[..middle]).map_or(0, |newline| newline + 1);
        if table[start..] < *prefix.as_bytes() {
            low = start + memchr::memchr(b'\n', &table[start..])? + 1;
        } else {
            high = start;
        }
    }
    TABLE[low..].strip_prefix(prefix)?.lines().next()
}

pub fn is_module(name: &str) -> bool {
    !name.contains(' ') && line_after(&format!("{name} ")).is_some()
}

/// Whether the module exports the name, if it has it.
pub fn is_exported(module: &str, name: &str) -> Option<bool> {
    line_after(&format!("{module} {name} ")).map(|visibility| visibility == "export")
}

pub fn exported_by(module: &str) -> impl Iterator<Item = &'static str> {
    TABLE
        .lines()
        .filter_map(move |line| line.strip_prefix(module)?.strip_prefix(' ')?.strip_suffix(" export"))
}
