//! The IR as a language: its reader and writer, its reference, and the tools that take it.

mod dumps;
mod files;
mod mistakes;
mod reference;
mod remarks;
mod round_trip;

use std::fs;
use std::path::{Path, PathBuf};

/// The files of a folder of the repository that end in `extension`, in order.
fn files_in(folder: &str, extension: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|own| own == extension));
    paths.sort();
    assert!(!paths.is_empty(), "{folder} is empty");
    paths
}
