//! `list` and `search`: one table of the installed, available and built-in packages.

use super::Result;
use super::index::Index;
use super::lockfile::Lockfile;
use super::messages::{report, warn};
use super::project::{OnDisk, Project};
use super::release::Release;
use crate::petit::stdlib;

/// Name, version, state and description.
type Row = [String; 4];

/// Shows every package, or those that mention a word.
pub fn show(project: &Project, word: Option<&str>) -> Result<()> {
    let lockfile = project.lockfile()?;
    // What is installed can be shown even when the registry is out of reach.
    let index = lockfile.registry.as_ref().and_then(|registry| project.index(registry).map_err(warn).ok());
    let mut rows = rows(project, &lockfile, index.as_ref());
    if let Some(word) = word {
        let wanted = word.to_lowercase();
        rows.retain(|[name, .., about]| {
            [name, about].iter().any(|text| text.to_lowercase().contains(&wanted))
        });
        if rows.is_empty() {
            report(format_args!("No package mentions {word:?}"));
        }
    }
    let [names, versions, states] =
        [0, 1, 2].map(|column| rows.iter().map(|row| row[column].chars().count().min(64)).max().unwrap_or(0));
    for [name, version, state, about] in &rows {
        report(format!("{name:names$}  {version:versions$}  {state:states$}  {about}").trim_end());
    }
    Ok(())
}

fn rows(project: &Project, lockfile: &Lockfile, index: Option<&Index>) -> Vec<Row> {
    let row = |release: &Release, state: String| {
        [release.name.to_string(), release.version.to_string(), state, release.description.clone()]
    };
    let mut rows = Vec::new();
    for release in &lockfile.packages {
        let state = match project.on_disk(&release.name) {
            file if file.holds(release.sha256.as_ref()) => "installed",
            OnDisk::Absent => "missing",
            _ => "edited",
        };
        let state = match index.and_then(|index| index.newest(&release.name)) {
            Some(newest) if newest.version > release.version => {
                format!("{state} ({} exists)", newest.version)
            }
            _ => state.to_owned(),
        };
        rows.push(row(release, state));
    }
    if let Some(index) = index {
        let others = index.packages.keys().filter(|name| lockfile.get(name).is_none());
        rows.extend(
            others.filter_map(|name| index.newest(name)).map(|release| row(release, "available".into())),
        );
    }
    rows.extend(stdlib::names().map(|file| {
        let about = stdlib::description(file).unwrap_or_default();
        [file.trim_end_matches(".jl"), "", "built-in", about].map(str::to_owned)
    }));
    rows
}
