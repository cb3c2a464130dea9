//! Makes `packages/` and `pjulia.lock` agree with a new lock file.
//!
//! Nothing changes until every download is whole and checked, and no file in the way is the user's. Then
//! the journal is written, the packages are renamed into place, and the lock file goes last.

use std::collections::BTreeSet;

use super::fetch::Fetcher;
use super::files::Staged;
use super::lockfile::Lockfile;
use super::messages::{Error, report, warn};
use super::project::{Journal, OnDisk, Project, package_path};
use super::release::{Checksum, Name, Release};
use super::{Force, Result};

/// What to do about the file of a package whose version stays the same.
#[derive(Clone, Copy)]
pub enum Repair<'a> {
    /// Leave it, even if it is missing, so that no download is needed.
    Nothing,
    /// Fetch it if it is missing; if it was edited, restore it only if it is one of these.
    Named(&'a [Name]),
    Everything,
}

struct Change<'a> {
    project: &'a Project,
    old: &'a Lockfile,
    journal: Journal,
    force: Force,
}

/// Returns whether any package changed.
pub fn sync(
    project: &Project,
    old: &Lockfile,
    mut new: Lockfile,
    repair: Repair,
    force: Force,
) -> Result<bool> {
    let mut change = Change { project, old, journal: project.journal(), force };
    let unwanted = change.unwanted(&new);
    let wanted: Vec<_> =
        new.packages.iter_mut().filter(|release| change.must_fetch(release, repair)).collect();

    let mut fetcher = Fetcher::default();
    let mut downloads = Vec::new();
    let count = wanted.len();
    for (number, release) in (1..).zip(wanted) {
        let bytes = fetcher.fetch(&release.source, format!("{release} ({number}/{count})"))?.bytes;
        let checksum = verify(release, &bytes)?;
        release.sha256 = Some(checksum.clone());
        change.journal.push((release.name.clone(), checksum));
        downloads.push((release.name.clone(), project.stage_package(&release.name, &bytes)?));
    }
    // Checked last, since the user may edit a file while the downloads run.
    let touched: BTreeSet<_> = downloads.iter().map(|(name, _)| name).chain(&unwanted).cloned().collect();
    touched.iter().try_for_each(|name| change.check_may_touch(name))?;
    change.commit(&new, downloads, &unwanted)?;

    let added = new.packages.iter().map(|release| &release.name).filter(|name| old.get(name).is_none());
    let changed: BTreeSet<_> = touched.iter().chain(added).collect();
    changed.iter().for_each(|name| announce(old.get(name), new.get(name)));
    Ok(!changed.is_empty())
}

impl Change<'_> {
    /// The packages that are no longer needed, and those that a killed command left behind.
    fn unwanted(&self, new: &Lockfile) -> BTreeSet<Name> {
        let locked = self.old.packages.iter().map(|release| &release.name);
        let left_behind = self.journal.iter().map(|(name, _)| name).filter(|name| !self.is_users(name));
        locked.chain(left_behind).filter(|name| new.get(name).is_none()).cloned().collect()
    }

    fn must_fetch(&self, release: &Release, repair: Repair) -> bool {
        let name = &release.name;
        if self.project.on_disk(name).holds(release.sha256.as_ref()) {
            return false;
        }
        let stays = self.old.get(name).is_some_and(|old| old.version == release.version);
        match repair {
            Repair::Nothing => false,
            Repair::Named(names) if stays && !names.contains(name) && self.is_users(name) => {
                warn(format_args!("keeping your edits to {}", package_path(name).display()));
                false
            }
            Repair::Named(_) | Repair::Everything => true,
        }
    }

    /// Whether replacing the package's file would lose something that cannot be downloaded again.
    fn is_users(&self, name: &Name) -> bool {
        match self.project.on_disk(name) {
            OnDisk::Absent => false,
            OnDisk::Other => true,
            file @ OnDisk::File(_) => {
                let locked = self.old.get(name).and_then(|release| release.sha256.as_ref());
                let is_journalled =
                    |(other, checksum): &(Name, Checksum)| other == name && file.holds(Some(checksum));
                !file.holds(locked) && !self.journal.iter().any(is_journalled)
            }
        }
    }

    fn check_may_touch(&self, name: &Name) -> Result<()> {
        let path = package_path(name);
        if path.is_dir() && !path.is_symlink() {
            return Err(Error::new(format_args!("{} is a folder; move it out of the way", path.display())));
        }
        if self.force.given || !self.is_users(name) {
            return Ok(());
        }
        let reason = if self.old.get(name).is_some() { "has been edited" } else { "is your own file" };
        Err(Error::new(format_args!("{} {reason}, so nothing was changed", path.display()))
            .with_line("Move it elsewhere, or pass --force to discard it."))
    }

    fn commit(
        &self,
        new: &Lockfile,
        downloads: Vec<(Name, Staged)>,
        unwanted: &BTreeSet<Name>,
    ) -> Result<()> {
        let lockfile = (new != self.old).then(|| self.project.stage_lockfile(new)).transpose()?;
        if !downloads.is_empty() {
            self.project.save_journal(&self.journal)?;
        }
        downloads.into_iter().try_for_each(|(_, file)| file.commit())?;
        unwanted.iter().try_for_each(|name| self.project.remove_package(name))?;
        lockfile.map_or(Ok(()), Staged::commit)?;
        // A file that is still not what the lock file says must stay known as ours.
        let is_settled = |(name, checksum): &(Name, Checksum)| {
            new.get(name).is_none_or(|release| release.sha256.as_ref() == Some(checksum))
                || !self.project.on_disk(name).holds(Some(checksum))
        };
        if self.journal.iter().all(is_settled) { self.project.clear_journal() } else { Ok(()) }
    }
}

fn verify(release: &Release, bytes: &[u8]) -> Result<Checksum> {
    let found = Checksum::of(bytes);
    match &release.sha256 {
        Some(expected) if *expected != found => {
            Err(Error::new(format_args!("{release} has the wrong checksum, so nothing was changed"))
                .with_line(format_args!("  source:   {}", release.source))
                .with_line(format_args!("  expected: {expected}"))
                .with_line(format_args!("  found:    {found}")))
        }
        _ => Ok(found),
    }
}

fn announce(old: Option<&Release>, new: Option<&Release>) {
    match (old, new) {
        (None, Some(new)) if new.name.is_built_in() => {
            report(format_args!("Installed {new}, which hides the built-in package of that name"));
        }
        (None, Some(new)) => report(format_args!("Installed {new}")),
        (Some(old), Some(new)) if old.version == new.version => report(format_args!("Restored {new}")),
        (Some(old), Some(new)) => {
            let verb = if old.version < new.version { "Upgraded" } else { "Downgraded" };
            report(format_args!("{verb} {old} to {}", new.version));
        }
        (Some(old), None) => report(format_args!("Removed {old}")),
        (None, None) => {}
    }
}
