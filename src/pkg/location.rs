//! Where an index or a package is: on the web or on this machine. A web page never leads to this machine's
//! files.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use percent_encoding::percent_decode_str;
use serde_plain::{derive_deserialize_from_fromstr, derive_serialize_from_display};
use url::Url;

use super::messages::{Context, Error};

#[derive(Clone, Debug, PartialEq)]
pub enum Location {
    Remote(Url),
    /// A relative path starts from the project, so that a lock file can move with its registry.
    Local(PathBuf),
}

impl Location {
    /// The place that a link in the document at `self` stands for.
    pub fn join(&self, link: &str) -> Result<Self, Error> {
        match self {
            Self::Remote(base) => match Self::from_url(base.join(link).context(format_args!("{link:?}"))?)? {
                Self::Local(_) => Err(Error::new("a remote index cannot point at a local file")),
                remote => Ok(remote),
            },
            Self::Local(_) if Url::parse(link).is_ok() => link.parse(),
            Self::Local(base) => {
                let path = percent_decode_str(link).decode_utf8().context(format_args!("{link:?}"))?;
                Ok(Self::Local(base.with_file_name("").join(&*path)))
            }
        }
    }

    /// The index that a user means, who may have named only its folder.
    pub fn or_index_within(self) -> Result<Self, Error> {
        match &self {
            Self::Remote(url) if url.path().ends_with('/') => self.join("index.json"),
            Self::Local(path) if path.is_dir() => Ok(Self::Local(path.join("index.json"))),
            _ => Ok(self),
        }
    }

    pub fn has_scheme(&self, scheme: &str) -> bool {
        matches!(self, Self::Remote(url) if url.scheme() == scheme)
    }

    fn from_url(url: Url) -> Result<Self, Error> {
        match (url.scheme(), url.to_file_path()) {
            ("http" | "https", _) => Ok(Self::Remote(url)),
            ("file", Ok(path)) => Ok(Self::Local(path)),
            _ => Err(Error::new(format_args!("{url} is not an HTTPS or HTTP address, nor a path"))),
        }
    }
}

derive_serialize_from_display!(Location);
derive_deserialize_from_fromstr!(Location, "a URL or a path");

impl FromStr for Location {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match Url::parse(text) {
            Err(url::ParseError::RelativeUrlWithoutBase) => Ok(Self::Local(Path::new(text).to_owned())),
            parsed => Self::from_url(parsed.context(format_args!("{text:?} is not a URL"))?),
        }
    }
}

impl Display for Location {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Remote(url) => url.fmt(formatter),
            Self::Local(path) => path.display().fmt(formatter),
        }
    }
}
