//! Changes a file in one step that outlasts a power cut: a complete copy is renamed over it.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::Result;
use super::messages::Context;

/// A complete file that waits to take its place. If it never does, it is removed.
pub struct Staged {
    copy: PathBuf,
    destination: PathBuf,
}

impl Staged {
    /// `copy` must be on the destination's file system.
    pub fn write(copy: PathBuf, destination: PathBuf, bytes: &[u8]) -> io::Result<Self> {
        // A killed command may have left one.
        let _ = fs::remove_file(&copy);
        let mut file = File::create_new(&copy)?;
        let staged = Self { copy, destination };
        file.write_all(bytes)?;
        file.sync_all()?;
        Ok(staged)
    }

    pub fn commit(self) -> Result<()> {
        fs::rename(&self.copy, &self.destination)
            .and_then(|()| sync_folder_of(&self.destination))
            .context(format_args!("cannot write {}", self.destination.display()))
    }
}

impl Drop for Staged {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.copy);
    }
}

/// Removes a file, if it is there.
pub fn remove(path: &Path) -> Result<()> {
    match fs::remove_file(path).and_then(|()| sync_folder_of(path)) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        result => result.context(format_args!("cannot remove {}", path.display())),
    }
}

/// Where a chain of symbolic links ends, whether or not a file is there yet.
pub fn follow_links(path: &Path) -> PathBuf {
    const MOST_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(target) = path.read_link() else { break };
        path = path.with_file_name("").join(target);
    }
    path
}

fn sync_folder_of(path: &Path) -> io::Result<()> {
    match File::open(Path::new(".").join(path.with_file_name("")))?.sync_all() {
        // Some file systems cannot sync a folder.
        Err(error) if matches!(error.kind(), ErrorKind::InvalidInput | ErrorKind::Unsupported) => Ok(()),
        synced => synced,
    }
}
