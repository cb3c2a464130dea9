//! Generates Petit Julia's parser from its grammar, and indexes the Julia library.

#[path = "src/julia/library/index.rs"]
#[expect(dead_code, reason = "it serves the compiler too")]
mod index;

use std::path::{Path, PathBuf};

const LIBRARY: &str = "stdlib/julia";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // Relocating the compiler at each start would take a tenth of a small build.
    println!("cargo::rustc-link-arg-bins=-no-pie");
    embed_library(&PathBuf::from(std::env::var("OUT_DIR")?))?;
    lalrpop::Configuration::new().emit_rerun_directives(true).set_in_dir("src").process()
}

fn embed_library(output: &Path) -> std::io::Result<()> {
    println!("cargo::rerun-if-changed={LIBRARY}");
    let index::Index { text, files, definitions, aliases, types } = index::read(Path::new(LIBRARY))?;
    std::fs::write(output.join("library.txt"), text)?;
    let tables = [("FILES", files), ("DEFINITIONS", definitions), ("ALIASES", aliases), ("TYPES", types)]
        .map(|(name, entries)| format!("pub static {name}: &[Entry] = &{entries:?};\n"));
    std::fs::write(output.join("library_index.rs"), tables.concat())
}
