//! Runs cargo on this same package, without the feature that would make it recurse.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

const BINARY: &str = "pjuliac-runtime-image";
const TARGET: &str = "x86_64-unknown-linux-gnu";

/// Returns one relocatable ELF file, in which each function and constant has its own section.
pub fn freestanding_binary(out: &Path) -> Vec<u8> {
    let package = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").expect("cargo sets CARGO_MANIFEST_DIR"));
    let folder = out.join("target");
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
    for (setting, value) in
        [("PANIC", "abort"), ("LTO", "fat"), ("CODEGEN_UNITS", "1"), ("OPT_LEVEL", "2"), ("STRIP", "none")]
    {
        cargo.env(format!("CARGO_PROFILE_RELEASE_{setting}"), value);
    }
    cargo.args(["--", "-Clink-arg=-nostdlib", "-Clink-arg=-r", "-Clink-arg=-Wl,--no-gc-sections"]);
    let status = cargo.status().expect("cargo can be run");
    assert!(status.success(), "the runtime's image did not build");
    fs::read(folder.join(TARGET).join("release").join(BINARY)).expect("cargo wrote the image")
}
