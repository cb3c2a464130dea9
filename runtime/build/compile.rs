//! Runs cargo on this same package, without the feature that would make it recurse.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

const BINARY: &str = "pjuliac-runtime-image";
const TARGET: &str = "x86_64-unknown-linux-gnu";

/// Returns one relocatable ELF file, in which each function and constant has its own section.
pub fn freestanding_binary(out: &Path) -> Vec<u8> {
    let package = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").expect("cargo sets CARGO_MANIFEST_DIR"));
    // Cargo gives each set of features its own `out`. They all share this folder, beside those.
    let folder = out.ancestors().nth(2).unwrap_or(out).join(BINARY);
    let mut cargo = Command::new(env::var_os("CARGO").expect("cargo sets CARGO"));
    cargo
        .current_dir(&package)
        .args(["rustc", "--release", "--no-default-features", "--features=image", "--bin", BINARY])
        .args(["--target", TARGET, "--target-dir"])
        .arg(&folder)
        .env("CARGO_BUILD_BUILD_DIR", &folder)
        // The outer build's flags may name a processor or a tool; the image must run anywhere.
        .env("CARGO_ENCODED_RUSTFLAGS", "-Crelocation-model=static")
        .env_remove("RUSTC_WORKSPACE_WRAPPER");
    // With no LTO the libraries are compiled once, and not again with each change to the runtime.
    for (setting, value) in
        [("PANIC", "abort"), ("LTO", "off"), ("CODEGEN_UNITS", "1"), ("OPT_LEVEL", "2"), ("STRIP", "none")]
    {
        cargo.env(format!("CARGO_PROFILE_RELEASE_{setting}"), value);
    }
    cargo.args([
        "--",
        "-Clink-arg=-nostdlib",
        "-Clink-arg=-r",
        "-Clink-arg=-Wl,--no-gc-sections,--unique,--strip-debug",
    ]);
    let status = cargo.status().expect("cargo can be run");
    assert!(status.success(), "the runtime's image did not build");
    fs::read(folder.join(TARGET).join("release").join(BINARY)).expect("cargo wrote the image")
}
