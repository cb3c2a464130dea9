//! Makes the commands in one folder take turns.
//!
//! NFS locks only a file that is open for writing, so the lock is on a file that exists while a command runs.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::os::unix::fs::{MetadataExt, OpenOptionsExt};

use rustix::fs::OFlags;

use super::messages::warn;

const FILE: &str = ".pjulia.busy";

/// The sole right to change the current folder, until it is dropped. A read-only folder needs no lock.
pub struct Turn(Option<File>);

impl Turn {
    pub fn wait() -> io::Result<Self> {
        let mut has_warned = false;
        loop {
            let Some(file) = open()? else { return Ok(Self(None)) };
            if !has_warned && matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
                warn("waiting for another `pjuliac pkg` in this folder");
                has_warned = true;
            }
            file.lock()?;
            // The command that we waited for has removed its file, and a third may hold a new one.
            let locked = file.metadata()?;
            if fs::metadata(FILE).is_ok_and(|named| named.ino() == locked.ino()) {
                return Ok(Self(Some(file)));
            }
        }
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        if self.0.is_some() {
            let _ = fs::remove_file(FILE);
        }
    }
}

fn open() -> io::Result<Option<File>> {
    let no_link = OFlags::NOFOLLOW.bits().cast_signed();
    match File::options().read(true).write(true).create(true).truncate(false).custom_flags(no_link).open(FILE)
    {
        Err(error) if matches!(error.kind(), ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem) => {
            // Another user's file can still be locked, except on NFS.
            Ok(File::open(FILE).ok())
        }
        opened => opened.map(Some),
    }
}
