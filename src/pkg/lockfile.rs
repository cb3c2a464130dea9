//! `pjulia.lock`: the registry, what the user asked for, and exactly what was installed for it.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::Result;
use super::fetch::parse_json;
use super::location::Location;
use super::messages::{Context, Error};
use super::release::{Name, Release, Requirement};

pub const FILE: &str = "pjulia.lock";
const FORMAT: u64 = 1;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Lockfile {
    format: u64,
    pub registry: Option<Location>,
    pub requirements: Vec<Requirement>,
    /// Sorted by name, one release of each.
    pub packages: Vec<Release>,
}

impl Default for Lockfile {
    fn default() -> Self {
        Self { format: FORMAT, registry: None, requirements: Vec::new(), packages: Vec::new() }
    }
}

impl Lockfile {
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        #[derive(Deserialize)]
        struct Header {
            format: u64,
        }
        let damaged = format!("{FILE} is damaged");
        let Header { format } = parse_json(bytes).context(&damaged)?;
        if format != FORMAT {
            return Err(Error::new(format_args!(
                "{FILE} has format {format}, but this pjuliac reads format {FORMAT}; a newer one may read it"
            )));
        }
        let mut lockfile: Self = parse_json(bytes).context(&damaged)?;
        lockfile.packages.sort_by(|left, right| left.name.cmp(&right.name));
        lockfile.check().context(damaged)?;
        Ok(lockfile)
    }

    fn check(&self) -> std::result::Result<(), String> {
        if let Some(pair) = self.packages.windows(2).find(|pair| pair[0].name == pair[1].name) {
            return Err(format!("it lists {} twice", pair[0].name));
        }
        if let Some(release) = self.packages.iter().find(|release| release.sha256.is_none()) {
            return Err(format!("{release} has no sha256"));
        }
        let dependencies = self.packages.iter().flat_map(|release| &release.dependencies);
        match self.requirements.iter().chain(dependencies).find(|requirement| !self.meets(requirement)) {
            Some(unmet) => Err(format!("none of its packages meets the requirement {unmet}")),
            None => Ok(()),
        }
    }

    fn meets(&self, requirement: &Requirement) -> bool {
        requirement.name.is_built_in()
            || self.get(&requirement.name).is_some_and(|release| requirement.allows(&release.version))
    }

    pub fn has_login(&self) -> bool {
        let sources = self.packages.iter().map(|release| &release.source);
        self.registry.iter().chain(sources).any(Location::has_login)
    }

    pub fn get(&self, name: &Name) -> Option<&Release> {
        let position = self.packages.binary_search_by(|release| release.name.cmp(name)).ok()?;
        Some(&self.packages[position])
    }

    /// Records a requirement. A bare name keeps the versions that were asked for before.
    pub fn require(&mut self, requirement: Requirement) {
        match self.requirements.iter_mut().find(|earlier| earlier.name == requirement.name) {
            Some(_) if requirement.versions.is_none() => {}
            Some(earlier) => *earlier = requirement,
            None => self.requirements.push(requirement),
        }
        self.requirements.sort_by(|left, right| left.name.cmp(&right.name));
    }

    /// Forgets the packages that no requirement leads to.
    pub fn prune(&mut self) {
        let mut needed = BTreeSet::new();
        let mut pending: Vec<_> = self.requirements.iter().collect();
        while let Some(requirement) = pending.pop() {
            if let Some(release) = self.get(&requirement.name)
                && !requirement.means_built_in(true)
                && needed.insert(release.name.clone())
            {
                pending.extend(&release.dependencies);
            }
        }
        self.packages.retain(|release| needed.contains(&release.name));
    }
}
