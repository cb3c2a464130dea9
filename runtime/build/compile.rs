//! Runs cargo on this same package, without the feature that would make it recurse.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

const BINARY: &str = "pjuliac-runtime-image";
const TARGET: &str = "x86_64-unknown-linux-gnu";

/// Returns one relocatable ELF file, in which each function and constant has its own section.
pub fn freestanding_binary(out: &Path) -> Vec<u8> {
    // Cargo gives each set of features its own `out`. They all share this folder, beside those.
    let folder = out.ancestors().nth(2).unwrap_or(out).join(BINARY);
    let tuned = tuned_magnitudes(&folder.join("tuned"));
    let flags = [
        format!("--extern=tuned_magnitudes={}", tuned.join("libpjuliac_magnitudes.rlib").display()),
        format!("-Ldependency={}", tuned.join("deps").display()),
    ];
    let mut cargo = cargo("rustc", &folder, &flags);
    cargo.args(["--no-default-features", "--features=image", "--bin", BINARY]).args([
        "--",
        "-Clink-arg=-nostdlib",
        "-Clink-arg=-r",
        "-Clink-arg=-Wl,--no-gc-sections,--unique,--strip-debug",
    ]);
    fs::read(run(cargo, &folder).join(BINARY)).expect("cargo wrote the image")
}

/// Builds `pjuliac-magnitudes` for newer processors, under other symbols than those of the portable build.
fn tuned_magnitudes(folder: &Path) -> PathBuf {
    let flags = ["-Ctarget-cpu=x86-64-v3", "-Ctarget-feature=+adx", "-Cmetadata=tuned"].map(String::from);
    let mut cargo = cargo("build", folder, &flags);
    cargo.args(["--package=pjuliac-magnitudes", "--features=transform"]);
    run(cargo, folder)
}

fn cargo(command: &str, folder: &Path, flags: &[String]) -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").expect("cargo sets CARGO"));
    cargo
        .current_dir(env::var_os("CARGO_MANIFEST_DIR").expect("cargo sets CARGO_MANIFEST_DIR"))
        .args([command, "--release", "--target", TARGET, "--target-dir"])
        .arg(folder)
        .env("CARGO_BUILD_BUILD_DIR", folder)
        // The outer build's flags may name a processor or a tool; the image must run anywhere.
        .env("CARGO_ENCODED_RUSTFLAGS", format!("-Crelocation-model=static\x1f{}", flags.join("\x1f")))
        .env_remove("RUSTC_WORKSPACE_WRAPPER");
    // With no LTO the libraries are compiled once, and not again with each change to the runtime.
    for (setting, value) in
        [("PANIC", "abort"), ("LTO", "off"), ("CODEGEN_UNITS", "1"), ("OPT_LEVEL", "2"), ("STRIP", "none")]
    {
        cargo.env(format!("CARGO_PROFILE_RELEASE_{setting}"), value);
    }
    cargo
}

/// Returns the folder of what was built.
fn run(mut cargo: Command, folder: &Path) -> PathBuf {
    assert!(cargo.status().expect("cargo can be run").success(), "the runtime's image did not build");
    folder.join(TARGET).join("release")
}
