//! Executables for Julia programs that are compiled while they run.
//!
//! Such an executable is a copy of pjuliac, then the program's sources, then a footer that gives their
//! length. pjuliac looks for the footer each time that it starts.

use std::fs::{self, File};
use std::io;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Driver, Failure};

const OWN_EXECUTABLE: &str = "/proc/self/exe";
/// The footer is the length of the bundle in eight bytes, and then this.
const MARK: &[u8] = b"\0pjuliac bundle\0";
const FOOTER_BYTES: usize = size_of::<u64>() + MARK.len();

/// A program inside an executable.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Bundle {
    pub level: u8,
    /// Absolute, so that `@__FILE__` does not depend on where the program is started.
    main: PathBuf,
    /// The name and the text of each file, in the order in which they are included.
    files: Vec<(String, String)>,
}

impl Bundle {
    /// The program in the running executable, if there is one.
    pub fn own() -> io::Result<Option<Bundle>> {
        File::open(OWN_EXECUTABLE).map_or(Ok(None), |executable| Bundle::read(&executable))
    }

    fn read(executable: &File) -> io::Result<Option<Bundle>> {
        let Some(end) = executable.metadata()?.len().checked_sub(FOOTER_BYTES as u64) else {
            return Ok(None);
        };
        let mut footer = [0; FOOTER_BYTES];
        executable.read_exact_at(&mut footer, end)?;
        let Some((length, MARK)) = footer.split_first_chunk() else { return Ok(None) };
        let length = u64::from_le_bytes(*length);
        let start = end.checked_sub(length).ok_or(io::ErrorKind::InvalidData)?;
        let mut encoded = vec![0; length as usize];
        executable.read_exact_at(&mut encoded, start)?;
        Ok(Some(serde_json::from_slice(&encoded)?))
    }

    fn append_to(&self, executable: &mut Vec<u8>) -> io::Result<()> {
        let encoded = serde_json::to_vec(self)?;
        executable.extend_from_slice(&encoded);
        executable.extend_from_slice(&(encoded.len() as u64).to_le_bytes());
        executable.extend_from_slice(MARK);
        Ok(())
    }
}

impl Driver {
    /// Writes an executable for the program at `main`, which has been lowered, so that its files are read.
    pub fn write_bundle(&mut self, main: &Path, output: &Path) -> Result<(), Failure> {
        let files = self.sources.files().iter().map(|file| (file.name.clone(), file.text.clone())).collect();
        let main = std::path::absolute(main)?.to_string_lossy().into_owned().into();
        let mut executable = fs::read(OWN_EXECUTABLE)
            .map_err(|cause| io::Error::new(cause.kind(), format!("cannot copy pjuliac itself: {cause}")))?;
        Bundle { level: self.options.level, main, files }.append_to(&mut executable)?;
        self.save(output, "-o", &executable, true)
    }

    /// Takes a bundle's files in place of those on the disk, and gives the path of the main one.
    pub fn load_bundle(&mut self, bundle: Bundle) -> PathBuf {
        for (name, text) in &bundle.files {
            self.sources.add(name, text);
        }
        self.includes = crate::julia::lower::Includes::AlreadyRead;
        bundle.main
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;
    use crate::driver::Options;

    fn read_back(contents: &[u8]) -> io::Result<Option<Bundle>> {
        let mut file = tempfile::tempfile()?;
        file.write_all(contents)?;
        Bundle::read(&file)
    }

    #[test]
    fn a_bundle_needs_none_of_its_files() {
        let folder = tempfile::tempdir().unwrap();
        let [main, output] = ["main.jl", "program"].map(|name| folder.path().join(name));
        fs::write(&main, "include(joinpath(@__DIR__, \"part.jl\"))\nx = @__FILE__").unwrap();
        fs::write(folder.path().join("part.jl"), "f() = 1").unwrap();
        let listing = |driver: &mut Driver, path: &Path| {
            driver.lower_julia(path).unwrap().iter().map(ToString::to_string).collect::<String>()
        };
        let mut builder = Driver::new(Options { level: 1, ..Options::default() });
        let expected = listing(&mut builder, &main);
        builder.write_bundle(&main, &output).unwrap();
        let bundle = Bundle::read(&File::open(&output).unwrap()).unwrap().unwrap();
        drop(folder);

        assert_eq!(bundle.level, 1);
        let mut runner = Driver::new(Options::default());
        let path = runner.load_bundle(bundle);
        assert_eq!(listing(&mut runner, &path), expected);
    }

    #[test]
    fn only_a_whole_bundle_is_read() {
        assert_eq!(read_back(b"short").unwrap(), None);
        assert_eq!(read_back(&[0; 100]).unwrap(), None);
        assert!(read_back(&[&u64::MAX.to_le_bytes(), MARK].concat()).is_err());
    }
}
