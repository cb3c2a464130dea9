//! Names, requirements, checksums and releases. Each is checked when it is made, whether it comes from the
//! command line, an index or a lock file.

use std::fmt::{self, Display};
use std::str::FromStr;

use semver::{BuildMetadata, Version, VersionReq};
use serde::{Deserialize, Serialize};
use serde_plain::{derive_deserialize_from_fromstr, derive_serialize_from_display};
use sha2::{Digest, Sha256};

use super::location::Location;
use super::messages::{Context, Error};
use crate::petit::stdlib;

/// One version of one package.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Release {
    pub name: Name,
    pub version: Version,
    #[serde(default)]
    pub description: String,
    pub dependencies: Vec<Requirement>,
    pub source: Location,
    /// Always known once the release is installed.
    pub sha256: Option<Checksum>,
}

impl Display for Release {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} {}", self.name, self.version)
    }
}

/// A package's name, which is safe as part of a file name.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Name(String);

impl Name {
    const LONGEST: usize = 64;

    pub fn file_name(&self) -> String {
        format!("{self}.jl")
    }

    pub fn is_built_in(&self) -> bool {
        stdlib::source(&self.file_name()).is_some()
    }
}

derive_serialize_from_display!(Name);
derive_deserialize_from_fromstr!(Name, "a package name");

impl FromStr for Name {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let name = text.strip_suffix(".jl").unwrap_or(text);
        let is_valid = name.len() <= Self::LONGEST
            && name.starts_with(|first: char| first.is_alphabetic() || first == '_')
            && name.chars().all(|character| character.is_alphanumeric() || "_-".contains(character));
        is_valid.then(|| Self(name.to_owned())).ok_or_else(|| {
            Error::new(format_args!(
                "{text:?} is not a package name: a letter, then letters, digits, `_` or `-`, in {} bytes",
                Self::LONGEST
            ))
        })
    }
}

impl Display for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(&self.0)
    }
}

/// `name`, or `name@^1.2`.
#[derive(Clone, Debug, PartialEq)]
pub struct Requirement {
    pub name: Name,
    pub versions: Option<VersionReq>,
    /// The `2` of `name@1.0.0+2`, which `versions` ignores.
    build: BuildMetadata,
}

impl Requirement {
    pub fn allows(&self, version: &Version) -> bool {
        self.versions.as_ref().unwrap_or(&VersionReq::STAR).matches(version)
            && (self.build.is_empty() || self.build == version.build)
    }

    /// Whether the standard library meets this. A registry's package of the same name, if there is one,
    /// must be asked for by version.
    pub fn means_built_in(&self, is_published: bool) -> bool {
        self.name.is_built_in() && (self.versions.is_none() || !is_published)
    }
}

derive_serialize_from_display!(Requirement);
derive_deserialize_from_fromstr!(Requirement, "a requirement");

impl FromStr for Requirement {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let Some((name, versions)) = text.split_once('@') else {
            return Ok(Self { name: text.parse()?, versions: None, build: BuildMetadata::EMPTY });
        };
        // Whoever spells out a whole version means that one.
        let exact = Version::parse(versions.trim_start_matches(['=', ' ']).trim_end()).ok();
        let operator = if exact.is_some() && !versions.contains('=') { "=" } else { "" };
        let build = exact.map(|version| version.build).unwrap_or_default();
        let versions = format!("{operator}{versions}")
            .parse()
            .context(format_args!("{text:?} is not a requirement such as \"name@^1.2\""))?;
        Ok(Self { name: name.parse()?, versions: Some(versions), build })
    }
}

impl Display for Requirement {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match &self.versions {
            Some(versions) if self.build.is_empty() => write!(formatter, "{}@{versions}", self.name),
            Some(versions) => write!(formatter, "{}@{versions}+{}", self.name, self.build),
            None => self.name.fmt(formatter),
        }
    }
}

/// A SHA-256 digest, in lower-case hexadecimal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Checksum(String);

impl Checksum {
    pub fn of(bytes: &[u8]) -> Self {
        Self(Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect())
    }
}

derive_serialize_from_display!(Checksum);
derive_deserialize_from_fromstr!(Checksum, "a checksum");

impl FromStr for Checksum {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if text.len() == 64 && text.bytes().all(|digit| digit.is_ascii_hexdigit()) {
            Ok(Self(text.to_ascii_lowercase()))
        } else {
            Err(Error::new(format_args!("the checksum {text:?} is not 64 hexadecimal digits")))
        }
    }
}

impl Display for Checksum {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}
