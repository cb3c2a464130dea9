//! Writes the compiler's result to a file, or runs it without one.

use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::os::fd::AsRawFd;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use rustix::fs::{MemfdFlags, memfd_create};

/// Whether writing to `output` could destroy a program: one of `inputs`, by any link, or another.
pub fn is_source(output: &Path, inputs: &[PathBuf]) -> bool {
    let identity = |path: &Path| fs::metadata(path).ok().map(|file| (file.dev(), file.ino()));
    let is_input =
        identity(output).is_some_and(|file| inputs.iter().any(|input| identity(input) == Some(file)));
    is_input || followed(output).extension().is_some_and(|extension| extension == "jl")
}

/// The file that `path` leads to if it is a symbolic link.
fn followed(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

/// Replaces the file at `path` in one step, so that it is never seen half written.
pub fn replace(path: &Path, contents: &[u8], executable: bool) -> io::Result<()> {
    match fs::metadata(path) {
        // A device or a pipe, such as /dev/null, must be written to and not renamed over.
        Ok(existing) if !existing.is_file() => return fs::write(path, contents),
        Ok(existing) if existing.permissions().readonly() => {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        _ => {}
    }
    let path = followed(path);
    let permissions = Permissions::from_mode(if executable { 0o777 } else { 0o666 });
    let folder = Path::new(".").join(path.parent().unwrap_or(&path)).canonicalize()?;
    // The library's error names the temporary file, which means nothing to the user.
    let plain = |cause: io::Error| io::Error::from(cause.kind());
    let mut temporary =
        tempfile::Builder::new().permissions(permissions).tempfile_in(folder).map_err(plain)?;
    temporary.write_all(contents).map_err(plain)?;
    temporary.persist(&path)?;
    Ok(())
}

/// Replaces this process with the executable, which exists only in memory. Returns only on failure.
pub fn execute(executable: &[u8], name: &Path) -> io::Result<std::convert::Infallible> {
    let mut file = File::from(memfd_create("pjuliac", MemfdFlags::CLOEXEC)?);
    file.write_all(executable)?;
    Err(Command::new(format!("/proc/self/fd/{}", file.as_raw_fd())).arg0(name).exec())
}
