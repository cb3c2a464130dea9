//! The commands that change a project.

use super::index::Index;
use super::location::Location;
use super::lockfile::{self, Lockfile};
use super::messages::{Error, report, warn};
use super::project::Project;
use super::release::{Name, Release, Requirement};
use super::resolve::resolve;
use super::sync::{Repair, sync};
use super::{Force, Result, logins};

const NAME_A_REGISTRY: &str =
    "Name one with `pjuliac pkg update REGISTRY`, the URL or path of an index.json.";

pub fn update(project: &Project, registry: Option<&str>) -> Result<()> {
    let old = project.lockfile()?;
    let registry = match (registry, &old.registry) {
        (Some(text), _) => named_registry(text)?,
        (None, Some(remembered)) => remembered.clone(),
        (None, None) => {
            report(format_args!("There is no registry to update from. {NAME_A_REGISTRY}"));
            return Ok(());
        }
    };
    let Index { registry, packages } = match project.refresh_index(&registry) {
        Err(error) if registry.may_be_folder() => {
            project.refresh_index(&registry.index_within()).map_err(|within| error.with_line(within))?
        }
        index => index?,
    };
    let count = packages.len();
    if old.registry.as_ref() != Some(&registry) {
        let mut new = old;
        new.registry = Some(registry.clone());
        project.stage_lockfile(&new)?.commit()?;
    }
    report(format_args!(
        "Updated the index of {registry}: {count} package{}",
        if count == 1 { "" } else { "s" }
    ));
    Ok(())
}

fn named_registry(text: &str) -> Result<Location> {
    let registry: Location = text.parse()?;
    if registry.has_login() {
        warn(format_args!("the login in this URL is not saved; for later commands, {}", logins::ADVICE));
    }
    Ok(registry.or_index_within())
}

/// `install` with no name. It needs no index.
pub fn restore(project: &Project, force: Force) -> Result<()> {
    let lockfile = project.lockfile()?;
    if !sync(project, &lockfile, lockfile.clone(), Repair::Everything, force)? {
        report(format_args!("Nothing to install: packages/ has all that {} records", lockfile::FILE));
    }
    Ok(())
}

pub fn install(project: &Project, arguments: &[String], force: Force) -> Result<()> {
    let requirements: Vec<Requirement> = arguments.iter().map(|text| text.parse()).collect::<Result<_>>()?;
    let old = project.lockfile()?;
    let is_built_in = |requirement: &Requirement, is_published| {
        old.get(&requirement.name).is_none() && requirement.means_built_in(is_published)
    };
    let index = match &old.registry {
        Some(registry) if requirements.iter().all(|wish| is_built_in(wish, true)) => {
            project.saved_index(registry)
        }
        Some(registry) => Some(project.index(registry)?),
        None => None,
    };

    let mut new = old.clone();
    let mut names = Vec::new();
    for mut requirement in requirements {
        let name = requirement.name.clone();
        let published = index.as_ref().and_then(|index| index.newest(&name));
        if is_built_in(&requirement, published.is_some()) {
            announce_built_in(&name, published);
            continue;
        }
        if published.is_none() && old.get(&name).is_none() {
            return Err(unknown_package(&name, index.as_ref()));
        }
        if requirement.means_built_in(true) && !old.requirements.iter().any(|earlier| earlier.name == name) {
            // The user means the installed package, which the bare name would not say in the lock file.
            requirement.versions = Some(semver::VersionReq::STAR);
        }
        new.require(requirement);
        names.push(name);
    }
    if !names.is_empty() {
        new.packages = resolve(&new, index, &|_| false)?;
        let asked = new.packages.iter().filter(|release| names.contains(&release.name));
        let unchanged: Vec<_> = asked.map(|release| format!("{release} is already installed")).collect();
        if !sync(project, &old, new, Repair::Named(&names), force)? {
            unchanged.iter().for_each(report);
        }
    }
    Ok(())
}

pub fn upgrade(project: &Project, name: Option<&str>, force: Force) -> Result<()> {
    let old = project.lockfile()?;
    let only = name.map(|name| installed(&old, name)).transpose()?;
    let mut new = old.clone();
    let index = old.registry.as_ref().map(|registry| project.index(registry)).transpose()?;
    new.packages = resolve(&old, index, &|name| only.is_none_or(|only| only == name))?;
    if !sync(project, &old, new, Repair::Named(&[]), force)? {
        report("Nothing to upgrade within the requirements. `pjuliac pkg update` looks for new versions.");
    }
    Ok(())
}

pub fn remove(project: &Project, name: &str, force: Force) -> Result<()> {
    let old = project.lockfile()?;
    let name = installed(&old, name)?;
    let mut new = old.clone();
    new.requirements.retain(|requirement| requirement.name != *name);
    new.prune();
    if new.get(name).is_some() {
        let needs_it = |release: &&Release| release.dependencies.iter().any(|need| need.name == *name);
        let users: Vec<_> = new.packages.iter().filter(needs_it).map(Release::to_string).collect();
        return Err(Error::new(format_args!("cannot remove {name}: it is needed by {}", users.join(", "))));
    }
    sync(project, &old, new, Repair::Nothing, force).map(drop)
}

fn installed<'a>(lockfile: &'a Lockfile, name: &str) -> Result<&'a Name> {
    let name: Name = name.parse()?;
    let reason =
        if name.is_built_in() { "is built in, and follows the compiler" } else { "is not installed" };
    lockfile
        .get(&name)
        .map(|release| &release.name)
        .ok_or_else(|| Error::new(format_args!("{name} {reason}")))
}

fn announce_built_in(name: &Name, published: Option<&Release>) {
    report(format_args!("{name} is built in, so it is already there: include(\"{}\")", name.file_name()));
    if let Some(Release { version, .. }) = published {
        report(format_args!("To use the registry's instead: pjuliac pkg install {name}@{version}"));
    }
}

fn unknown_package(name: &Name, index: Option<&Index>) -> Error {
    const SIMILAR_ENOUGH: f64 = 0.6;
    let Some(index) = index else {
        return Error::new(format_args!("{name} is not built in, and there is no registry"))
            .with_line(NAME_A_REGISTRY);
    };
    let similarity =
        |other: &Name| strsim::normalized_damerau_levenshtein(&name.to_string(), &other.to_string());
    let closest =
        index.packages.keys().map(|other| (similarity(other), other)).max_by(|a, b| a.0.total_cmp(&b.0));
    let error = Error::new(format_args!("there is no package {name} in {}", index.registry));
    match closest {
        Some((score, other)) if score >= SIMILAR_ENOUGH => {
            error.with_line(format_args!("Did you mean {other}?"))
        }
        _ => error.with_line("If it is new, run `pjuliac pkg update` first."),
    }
}
