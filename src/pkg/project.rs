//! The project's files. Only one command has them at a time, and a file changes only by the renaming of a
//! complete copy over it, so a killed command leaves nothing half written.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Result;
use super::fetch::{parse_json, read_file};
use super::files::{Staged, follow_links, remove};
use super::index::Index;
use super::location::Location;
use super::lockfile::{self, Lockfile};
use super::logins;
use super::messages::{Context, warn};
use super::release::{Checksum, Name};
use super::turn::Turn;

const PACKAGES: &str = "packages";
/// Holds what can be deleted at any time, and is ignored by Git.
const STATE: &str = "packages/.pkg";
const STAGING: &str = "packages/.pkg/staging";
const INDEX: &str = "packages/.pkg/index.json";
const JOURNAL: &str = "packages/.pkg/journal.json";
const LOCKFILE_COPY: &str = ".pjulia.lock.new";

/// The files that a command has put in `packages/`, or is about to, ahead of the lock file. If it is killed,
/// the next one knows that they are not the user's.
pub type Journal = Vec<(Name, Checksum)>;

/// What is at a package's place in `packages/`.
pub enum OnDisk {
    Absent,
    File(Vec<u8>),
    /// A folder, a broken link or an unreadable file: in any case the user's.
    Other,
}

impl OnDisk {
    /// Whether this is the file with that checksum, but for line ends, which Git may have converted.
    pub fn holds(&self, checksum: Option<&Checksum>) -> bool {
        let (Self::File(bytes), Some(checksum)) = (self, checksum) else { return false };
        let with_line_ends = |end| String::from_utf8_lossy(bytes).replace("\r\n", "\n").replace('\n', end);
        Checksum::of(bytes) == *checksum
            || ["\n", "\r\n"].into_iter().any(|end| Checksum::of(with_line_ends(end).as_bytes()) == *checksum)
    }
}

/// The sole right to work in the current folder, until it is dropped.
pub struct Project {
    _turn: Turn,
}

impl Project {
    /// Waits for any other command in this folder to end.
    pub fn open() -> Result<Self> {
        let turn = Turn::wait().context("cannot lock the current folder")?;
        clear_staging();
        if read_state(INDEX).is_some_and(|index: Index| index.has_login()) {
            remove(Path::new(INDEX)).unwrap_or_else(warn);
        }
        Ok(Self { _turn: turn })
    }

    /// Reads the lock file, and takes out of it any login that an earlier pjuliac wrote there.
    pub fn lockfile(&self) -> Result<Lockfile> {
        const FILE: &str = lockfile::FILE;
        let lockfile = match read_file(Path::new(FILE)) {
            Err(error) if error.kind() == ErrorKind::NotFound => Lockfile::default(),
            bytes => Lockfile::parse(&bytes.context(format_args!("cannot read {FILE}"))?)?,
        };
        if lockfile.has_login() {
            match self.stage_lockfile(&lockfile).and_then(Staged::commit) {
                Ok(()) => warn(format_args!("removed a login from {FILE}; from now on, {}", logins::ADVICE)),
                Err(fault) => warn(format_args!("{FILE} holds a login, which you should remove: {fault}")),
            }
            warn("if that file was ever committed or shared, change the password");
        }
        Ok(lockfile)
    }

    /// The copy goes beside the real file, since a link or `packages/` may lead to another file system.
    pub fn stage_lockfile(&self, lockfile: &Lockfile) -> Result<Staged> {
        let destination = follow_links(Path::new(lockfile::FILE));
        Staged::write(destination.with_file_name(LOCKFILE_COPY), destination, &json(lockfile)?)
            .context(format_args!("cannot write {}", lockfile::FILE))
    }

    /// The registry's index as of the last update, if there was one.
    pub fn saved_index(&self, registry: &Location) -> Option<Index> {
        read_state(INDEX).filter(|index: &Index| index.registry == *registry)
    }

    pub fn refresh_index(&self, registry: &Location) -> Result<Index> {
        let index = Index::fetch(registry)?;
        stage(INDEX.into(), &json(&index)?)?.commit()?;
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
        stage(JOURNAL.into(), &json(journal)?)?.commit()
    }

    pub fn clear_journal(&self) -> Result<()> {
        remove(Path::new(JOURNAL))
    }

    pub fn on_disk(&self, name: &Name) -> OnDisk {
        let path = package_path(name);
        match read_file(&path) {
            Ok(bytes) => OnDisk::File(bytes),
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

fn json(value: &impl Serialize) -> Result<Vec<u8>> {
    let text = serde_json::to_string_pretty(value).context("cannot write JSON")?;
    Ok((text + "\n").into_bytes())
}

/// Stages a file of `packages/`.
fn stage(destination: PathBuf, bytes: &[u8]) -> Result<Staged> {
    let attempt = format!("cannot write {} by way of {STATE}", destination.display());
    let copy = Path::new(STAGING).join(destination.file_name().unwrap_or_default());
    make_staging().and_then(|()| Staged::write(copy, destination, bytes)).context(attempt)
}

fn make_staging() -> io::Result<()> {
    fs::create_dir_all(STAGING)?;
    if let Ok(mut ignore) = File::create_new(Path::new(STATE).join(".gitignore")) {
        ignore.write_all(b"*\n")?;
    }
    Ok(())
}
