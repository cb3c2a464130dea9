//! Chooses one version of each needed package with PubGrub, or explains why there is no such choice.
//!
//! The solver sees a version as its position in the package's list of releases, so the meaning of a
//! requirement stays that of the `semver` crate.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display};
use std::ops::Bound;
use std::time::{Duration, Instant};

use pubgrub::{
    Dependencies, DependencyProvider, DerivationTree, External, PackageResolutionStatistics, PubGrubError,
    Ranges,
};

use super::Result;
use super::index::Index;
use super::lockfile::Lockfile;
use super::messages::Error;
use super::release::{Name, Release, Requirement};

/// Choosing versions is NP-complete, and an index could make use of that.
const TIME_LIMIT: Duration = Duration::from_secs(10);
const MOST_PACKAGES: usize = 1000;
const LONGEST_EXPLANATION: usize = 30;

type Positions = Ranges<usize>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Package {
    Project,
    Named(Name),
}

impl Display for Package {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Project => formatter.write_str("the project"),
            Self::Named(name) => name.fmt(formatter),
        }
    }
}

struct Problem<'a> {
    lockfile: &'a Lockfile,
    releases: BTreeMap<Name, Vec<Release>>,
    wants_newest: &'a dyn Fn(&Name) -> bool,
    deadline: Instant,
}

/// The releases, sorted by name, that meet the lock file's requirements. A locked package keeps its version
/// where it can, unless `wants_newest` says otherwise.
pub fn resolve(
    lockfile: &Lockfile,
    index: Option<Index>,
    wants_newest: &dyn Fn(&Name) -> bool,
) -> Result<Vec<Release>> {
    let mut releases = index.map(|index| index.packages).unwrap_or_default();
    for locked in &lockfile.packages {
        // A version's content never changes, even if the registry rewrites or withdraws it. It may move.
        let known = releases.entry(locked.name.clone()).or_default();
        match known.binary_search_by(|release| release.version.cmp(&locked.version)) {
            Ok(found) => known[found] = Release { source: known[found].source.clone(), ..locked.clone() },
            Err(place) => known.insert(place, locked.clone()),
        }
    }
    let problem = Problem { lockfile, releases, wants_newest, deadline: Instant::now() + TIME_LIMIT };
    let solution = pubgrub::resolve(&problem, Package::Project, 0usize).map_err(|error| match error {
        PubGrubError::NoSolution(tree) => problem.explain(&tree),
        PubGrubError::ErrorInShouldCancel(source)
        | PubGrubError::ErrorChoosingVersion { source, .. }
        | PubGrubError::ErrorRetrievingDependencies { source, .. } => source,
    })?;
    let mut chosen: Vec<_> = solution
        .iter()
        .filter_map(|(package, &position)| problem.release(package, position))
        .cloned()
        .collect();
    if chosen.len() > MOST_PACKAGES {
        return Err(Error::new(format_args!("this needs more than the limit of {MOST_PACKAGES} packages")));
    }
    chosen.sort_by(|left, right| left.name.cmp(&right.name));
    Ok(chosen)
}

impl Problem<'_> {
    fn releases_of(&self, name: &Name) -> &[Release] {
        self.releases.get(name).map_or(&[], Vec::as_slice)
    }

    fn release(&self, package: &Package, position: usize) -> Option<&Release> {
        let Package::Named(name) = package else { return None };
        self.releases_of(name).get(position)
    }

    fn requirements(&self, package: &Package, position: usize) -> impl Iterator<Item = &Requirement> {
        self.release(package, position)
            .map_or(&self.lockfile.requirements, |release| &release.dependencies)
            .iter()
            .filter(|requirement| !requirement.means_built_in(self.releases.contains_key(&requirement.name)))
    }

    fn allowed(&self, requirement: &Requirement) -> Positions {
        let releases = self.releases_of(&requirement.name).iter().enumerate();
        releases
            .filter(|(_, release)| requirement.allows(&release.version))
            .map(|(position, _)| (Bound::Included(position), Bound::Excluded(position + 1)))
            .collect()
    }

    fn positions(&self, package: &Package, range: &Positions) -> impl DoubleEndedIterator<Item = usize> {
        let count = match package {
            Package::Project => 1,
            Package::Named(name) => self.releases_of(name).len(),
        };
        (0..count).filter(|position| range.contains(position))
    }

    /// The position of the locked version, if it is to be kept.
    fn kept(&self, package: &Package) -> Option<usize> {
        let Package::Named(name) = package else { return None };
        let locked = self.lockfile.get(name).filter(|_| !(self.wants_newest)(name))?;
        self.releases_of(name).iter().position(|release| release.version == locked.version)
    }

    /// Lists, in the publishers' own words, the requirements that the solver's proof rests on.
    fn explain(&self, proof: &DerivationTree<Package, Positions, String>) -> Error {
        let mut facts = BTreeSet::new();
        let mut seen = BTreeSet::new();
        let mut pending = vec![proof];
        while let Some(step) = pending.pop() {
            match step {
                DerivationTree::Derived(step) if step.shared_id.is_none_or(|id| seen.insert(id)) => {
                    pending.extend([&*step.cause1, &*step.cause2]);
                }
                DerivationTree::External(External::FromDependencyOf(
                    user,
                    range,
                    Package::Named(name),
                    _,
                )) => {
                    for position in self.positions(user, range) {
                        let release = self.release(user, position).map(Release::to_string);
                        let needs = self.requirements(user, position).filter(|need| need.name == *name);
                        facts.extend(needs.map(|need| (release.clone(), self.describe(need))));
                    }
                }
                _ => {}
            }
        }
        let mut error = Error::new("these requirements cannot all be met, with one version of each package:");
        for (user, need) in facts.iter().take(LONGEST_EXPLANATION) {
            error =
                error.with_line(format_args!("  {} needs {need}", user.as_deref().unwrap_or("the project")));
        }
        if facts.len() > LONGEST_EXPLANATION {
            error = error.with_line(format_args!("  and {} more", facts.len() - LONGEST_EXPLANATION));
        }
        error
    }

    fn describe(&self, requirement: &Requirement) -> String {
        let releases = self.releases_of(&requirement.name);
        if releases.is_empty() {
            format!("{requirement}, which the registry does not have")
        } else if self.allowed(requirement).is_empty() {
            let versions: Vec<_> = releases.iter().rev().map(|release| release.version.to_string()).collect();
            format!("{requirement}, but the registry has only {}", versions.join(", "))
        } else {
            requirement.to_string()
        }
    }
}

impl DependencyProvider for Problem<'_> {
    type P = Package;
    type V = usize;
    type VS = Positions;
    type M = String;
    type Err = Error;
    type Priority = (bool, bool, u32);

    /// A package decided early gets its wish: first those to upgrade, then those to keep.
    fn prioritize(
        &self,
        package: &Package,
        _: &Positions,
        seen: &PackageResolutionStatistics,
    ) -> Self::Priority {
        let is_upgraded = matches!(package, Package::Named(name) if (self.wants_newest)(name));
        (is_upgraded, self.kept(package).is_some(), seen.conflict_count())
    }

    fn choose_version(&self, package: &Package, range: &Positions) -> Result<Option<usize>> {
        let kept = self.kept(package).filter(|position| range.contains(position));
        Ok(kept.or_else(|| self.positions(package, range).next_back()))
    }

    fn get_dependencies(
        &self,
        package: &Package,
        &position: &usize,
    ) -> Result<Dependencies<Package, Positions, String>> {
        let needs = self.requirements(package, position);
        Ok(Dependencies::Available(
            needs.map(|need| (Package::Named(need.name.clone()), self.allowed(need))).collect(),
        ))
    }

    fn should_cancel(&self) -> Result<()> {
        if Instant::now() > self.deadline {
            return Err(Error::new(format_args!("no choice of versions was found within {TIME_LIMIT:?}")));
        }
        Ok(())
    }
}
