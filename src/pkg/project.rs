//! The project's files. Only one command has them at a time, and a file changes only by the renaming of a
//! complete copy over it, so a killed command leaves nothing half written.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Result;
use super::fetch::{parse_json, read_file};
use super::index::Index;
use super::location::Location;
use super::lockfile::{self, Lockfile};
use super::messages::{Context, warn};
use super::release::{Checksum, Name};

const PACKAGES: &str = "packages";
/// Holds what can be deleted at any time, and is ignored by Git.
const STATE: &str = "packages/.pkg";
const STAGING: &str = "packages/.pkg/staging";
const INDEX: &str = "packages/.pkg/index.json";
const JOURNAL: &str = "packages/.pkg/journal.json";

/// The files that a command has put in `packages/`, or is about to, ahead of the lock file. If it is killed,
/// the next one knows that they are not the user's.
pub type Journal = Vec<(Name, Checksum)>;

/// What is at a package's place in `packages/`.
#[derive(PartialEq)]
pub enum OnDisk {
    Absent,
    File(Checksum),
    /// A folder, a broken link or an unreadable file: in any case the user's.
    Other,
}

/// The sole right to work in the current folder, until it is dropped.
pub struct Project {
    _locked_folder: File,
}

/// A complete file that waits to take its place.
pub struct Staged {
    copy: PathBuf,
    destination: PathBuf,
}

impl Project {
    /// Waits for any other command in this folder to end.
    pub fn open() -> Result<Self> {
        let folder = File::open(".").context("cannot open the current folder")?;
        if let Err(TryLockError::WouldBlock) = folder.try_lock() {
            warn("waiting for another `pjuliac pkg` in this folder");
        }
        folder.lock().context("cannot lock the current folder")?;
        clear_staging();
        Ok(Self { _locked_folder: folder })
    }

    pub fn lockfile(&self) -> Result<Lockfile> {
        match read_file(Path::new(lockfile::FILE)) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Lockfile::default()),
            bytes => Lockfile::parse(&bytes.context(format_args!("cannot read {}", lockfile::FILE))?),
        }
    }

    pub fn stage_lockfile(&self, lockfile: &Lockfile) -> Result<Staged> {
        stage_json(lockfile::FILE, lockfile)
    }

    /// The registry's index as of the last update, if there was one.
    pub fn saved_index(&self, registry: &Location) -> Option<Index> {
        read_state(INDEX).filter(|index: &Index| index.registry == *registry)
    }

    pub fn refresh_index(&self, registry: &Location) -> Result<Index> {
        let index = Index::fetch(registry)?;
        stage_json(INDEX, &index)?.commit()?;
        Ok(index)
    }

    /// The saved index, or else a fresh one.
    pub fn index(&self, registry: &Location) -> Result<Index> {
        self.saved_index(registry).map_or_else(|| self.refresh_index(registry), Ok)
    }

    pub fn journal(&self) -> Journal {
        read_state(JOURNAL).unwrap_or_default()
    }

    pub fn save_journal(&self, journal: &Journal) -> Result<()> {
        stage_json(JOURNAL, journal)?.commit()
    }

    pub fn clear_journal(&self) -> Result<()> {
        remove(Path::new(JOURNAL))
    }

    pub fn on_disk(&self, name: &Name) -> OnDisk {
        let path = package_path(name);
        match read_file(&path) {
            Ok(bytes) => OnDisk::File(Checksum::of(&bytes)),
            Err(_) if path.symlink_metadata().is_err() => OnDisk::Absent,
            Err(_) => OnDisk::Other,
        }
    }

    pub fn stage_package(&self, name: &Name, bytes: &[u8]) -> Result<Staged> {
        stage(package_path(name), bytes)
    }

    pub fn remove_package(&self, name: &Name) -> Result<()> {
        remove(&package_path(name))
    }
}

impl Drop for Project {
    fn drop(&mut self) {
        clear_staging();
    }
}

impl Staged {
    pub fn commit(self) -> Result<()> {
        fs::rename(self.copy, &self.destination)
            .context(format_args!("cannot write {}", self.destination.display()))
    }
}

pub fn package_path(name: &Name) -> PathBuf {
    Path::new(PACKAGES).join(name.file_name())
}

/// Leftovers do no harm, so a failure to remove them is no error.
fn clear_staging() {
    let _ = fs::remove_dir_all(STAGING);
}

fn read_state<T: DeserializeOwned>(path: &str) -> Option<T> {
    parse_json(&read_file(Path::new(path)).ok()?).ok()
}

fn remove(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        result => result.context(format_args!("cannot remove {}", path.display())),
    }
}

fn stage_json(destination: &str, value: &impl Serialize) -> Result<Staged> {
    let text = serde_json::to_string_pretty(value).context(format_args!("cannot write {destination}"))?;
    stage(destination.into(), (text + "\n").as_bytes())
}

fn stage(destination: PathBuf, bytes: &[u8]) -> Result<Staged> {
    let copy = Path::new(STAGING).join(destination.file_name().unwrap_or_default());
    write_copy(&copy, bytes)
        .context(format_args!("cannot write {} by way of {STATE}", destination.display()))?;
    Ok(Staged { copy, destination })
}

fn write_copy(path: &Path, bytes: &[u8]) -> io::Result<()> {
    fs::create_dir_all(STAGING)?;
    if let Ok(mut ignore) = File::create_new(Path::new(STATE).join(".gitignore")) {
        ignore.write_all(b"*\n")?;
    }
    let mut file = File::create_new(path)?;
    file.write_all(bytes)?;
    file.sync_all()
}
