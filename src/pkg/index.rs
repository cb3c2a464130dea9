//! A registry's `index.json`, checked and ordered. A faulty entry is left out with a warning, so that one
//! publisher's slip does not close the registry.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Result;
use super::fetch::{Fetcher, parse_json};
use super::location::Location;
use super::messages::{Context, Error, warn};
use super::release::{Name, Release};

#[derive(Serialize, Deserialize)]
pub struct Index {
    pub registry: Location,
    /// The releases of each package, oldest first.
    pub packages: BTreeMap<Name, Vec<Release>>,
}

#[derive(Deserialize)]
struct Published {
    packages: Vec<Value>,
}

#[derive(Deserialize)]
struct Entry {
    name: String,
    version: String,
    description: Option<String>,
    dependencies: Option<Vec<String>>,
    url: String,
    sha256: Option<String>,
}

impl Index {
    pub fn fetch(registry: &Location) -> Result<Self> {
        const MOST_WARNINGS: usize = 10;
        let download = Fetcher::default().fetch(registry, "the index".to_owned())?;
        let published: Published =
            parse_json(&download.bytes).context(format_args!("{registry} is not a package index"))?;
        let mut packages = BTreeMap::<_, Vec<Release>>::new();
        let mut faults = Vec::new();
        for entry in &published.packages {
            match Entry::deserialize(entry).map_err(Error::new).and_then(|it| it.check(&download.origin)) {
                Ok(release) => packages.entry(release.name.clone()).or_default().push(release),
                Err(fault) => {
                    let [name, version] = ["name", "version"].map(|key| entry[key].as_str().unwrap_or("?"));
                    faults.push(format!("skipping {name} {version}: {fault}"));
                }
            }
        }
        faults.iter().take(MOST_WARNINGS).for_each(warn);
        if faults.len() > MOST_WARNINGS {
            warn(format_args!("skipping {} more faulty entries", faults.len() - MOST_WARNINGS));
        }
        for releases in packages.values_mut() {
            releases.sort_by(|left, right| left.version.cmp(&right.version));
            releases.dedup_by(|later, earlier| later.version == earlier.version);
        }
        Ok(Self { registry: registry.clone(), packages })
    }

    pub fn has_login(&self) -> bool {
        self.registry.has_login()
            || self.packages.values().flatten().any(|release| release.source.has_login())
    }

    /// The newest release of a package, a pre-release only if there is no other.
    pub fn newest(&self, name: &Name) -> Option<&Release> {
        self.packages.get(name)?.iter().max_by_key(|release| release.version.pre.is_empty())
    }
}

impl Entry {
    fn check(&self, index: &Location) -> Result<Release> {
        let release = Release {
            name: self.name.parse()?,
            version: self.version.parse().context("its version is not like 1.2.3")?,
            description: self.description.clone().unwrap_or_default(),
            dependencies: self
                .dependencies
                .iter()
                .flatten()
                .map(|text| text.parse())
                .collect::<Result<_>>()?,
            source: index.join(&self.url)?,
            sha256: self.sha256.as_deref().map(str::parse).transpose()?,
        };
        if release.dependencies.iter().any(|dependency| dependency.name == release.name) {
            return Err(Error::new("it depends on itself"));
        }
        if index.has_scheme("https") && release.source.has_scheme("http") && release.sha256.is_none() {
            return Err(Error::new("an HTTPS index must give the sha256 of a file served by plain HTTP"));
        }
        Ok(release)
    }
}
