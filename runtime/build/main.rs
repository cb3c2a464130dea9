//! Builds the runtime a second time, as a freestanding binary, and turns that into the module `image`.

#[cfg(feature = "embed")]
mod compile;
#[cfg(feature = "embed")]
mod extract;

fn main() {
    println!("cargo::rerun-if-changed=src");
    println!("cargo::rerun-if-changed=build");
    println!("cargo::rerun-if-changed=magnitudes");
    #[cfg(feature = "embed")]
    {
        let out = std::path::PathBuf::from(std::env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
        extract::write_image(&compile::freestanding_binary(&out), &out);
    }
}
