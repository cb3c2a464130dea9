//! Replaces the compiler's process with the program that it has just compiled.
//!
//! The executable normally exists only in memory. Debuggers and profilers look for symbols by path,
//! perhaps after the process has ended, so under `-g` it is a file in the user's cache.

use std::convert::Infallible;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Write};
use std::os::fd::AsRawFd;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use rustix::fs::{MemfdFlags, memfd_create};
use rustix::io::Errno;
use sha2::{Digest, Sha256};

use super::output::replace;

/// How long an executable stays in the cache after its last run.
const KEPT_FOR: Duration = Duration::from_secs(24 * 60 * 60);

/// Runs the executable under the name `name`. Returns only on failure.
pub fn launch(
    executable: &[u8],
    name: &Path,
    arguments: &[OsString],
    needs_path: bool,
) -> io::Result<Infallible> {
    let in_memory = if needs_path { None } else { memory_file(executable)? };
    let path = match &in_memory {
        Some(file) => format!("/proc/self/fd/{}", file.as_raw_fd()).into(),
        None => cached_file(executable, name)?,
    };
    Err(Command::new(path).arg0(name).args(arguments).exec())
}

/// `None` if the system forbids running such a file.
fn memory_file(executable: &[u8]) -> io::Result<Option<File>> {
    let created = match memfd_create("pjuliac", MemfdFlags::CLOEXEC | MemfdFlags::EXEC) {
        // Before Linux 6.3 the flag is unknown, and needless.
        Err(Errno::INVAL) => memfd_create("pjuliac", MemfdFlags::CLOEXEC),
        Err(Errno::ACCESS) => return Ok(None),
        created => created,
    };
    let mut file = File::from(created?);
    file.write_all(executable)?;
    Ok(Some(file))
}

/// The folder is named after the contents, so that two runs at once cannot swap their programs.
fn cached_file(executable: &[u8], name: &Path) -> io::Result<PathBuf> {
    let cache = std::env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|path| path.is_absolute());
    let cache = cache.or_else(|| Some(std::env::home_dir()?.join(".cache")));
    let runs =
        cache.ok_or_else(|| io::Error::other("there is no home folder to keep it in"))?.join("pjuliac/run");
    let folder = runs.join(BASE64_URL_SAFE_NO_PAD.encode(&Sha256::digest(executable)[..12]));
    let path = folder.join(name.file_stem().unwrap_or("program".as_ref()));
    fs::create_dir_all(&folder)
        .and_then(|()| replace(&path, executable, true))
        .map_err(|cause| io::Error::new(cause.kind(), format!("cannot write {}: {cause}", path.display())))?;
    remove_old(&runs);
    Ok(path)
}

/// Leftovers do no harm, so a failure to remove them is no error.
fn remove_old(runs: &Path) {
    let age = |entry: &fs::DirEntry| entry.metadata().ok()?.modified().ok()?.elapsed().ok();
    for entry in fs::read_dir(runs).into_iter().flatten().flatten() {
        if age(&entry).is_some_and(|age| age > KEPT_FOR) {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}
