//! Where an index or a package is: on the web or on this machine. A web page never leads to this machine's
//! files. A user name and password in a URL last for one command: they are never shown or saved.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use percent_encoding::percent_decode_str;
use serde::Deserialize;
use serde_plain::derive_serialize_from_display;
use url::Url;

use super::messages::{Context, Error};

const INDEX: &str = "index.json";

#[derive(Clone, Deserialize)]
#[serde(try_from = "String")]
pub enum Location {
    Remote(Url),
    /// A relative path starts from the project, so that a lock file can move with its registry.
    Local(PathBuf),
}

impl Location {
    /// The place that a link in the document at `self` stands for.
    pub fn join(&self, link: &str) -> Result<Self, Error> {
        match self {
            Self::Remote(base) => match Self::from_url(base.join(link).context(quoted(link))?)? {
                Self::Local(_) => Err(Error::new("a remote index cannot point at a local file")),
                remote => Ok(remote),
            },
            Self::Local(_) if Url::parse(link).is_ok() => link.parse(),
            Self::Local(base) => {
                let path = percent_decode_str(link).decode_utf8().context(quoted(link))?;
                Ok(Self::Local(base.with_file_name("").join(&*path)))
            }
        }
    }

    /// The index that a user means, who may have named only its folder.
    pub fn or_index_within(self) -> Self {
        match &self {
            Self::Remote(url) if url.path().ends_with('/') => self.index_within(),
            Self::Local(path) if path.is_dir() => self.index_within(),
            _ => self,
        }
    }

    /// Whether this could be a folder's URL that lacks its last slash.
    pub fn may_be_folder(&self) -> bool {
        matches!(self, Self::Remote(url) if !url.path().ends_with(".json"))
    }

    pub fn index_within(&self) -> Self {
        match self {
            Self::Remote(folder) => {
                let mut index = folder.clone();
                index.set_path(&format!("{}/{INDEX}", folder.path().trim_end_matches('/')));
                Self::Remote(index)
            }
            Self::Local(folder) => Self::Local(folder.join(INDEX)),
        }
    }

    pub fn has_login(&self) -> bool {
        matches!(self, Self::Remote(url) if *url != without_login(url))
    }

    pub fn has_scheme(&self, scheme: &str) -> bool {
        matches!(self, Self::Remote(url) if url.scheme() == scheme)
    }

    fn from_url(url: Url) -> Result<Self, Error> {
        match (url.scheme(), url.to_file_path()) {
            ("http" | "https", _) => Ok(Self::Remote(url)),
            ("file", Ok(path)) => Ok(Self::Local(path)),
            _ => Err(Error::new(format_args!(
                "{} is not an HTTPS or HTTP address, nor a path",
                hide_login(url.as_str())
            ))),
        }
    }
}

derive_serialize_from_display!(Location);

impl TryFrom<String> for Location {
    type Error = Error;

    fn try_from(text: String) -> Result<Self, Error> {
        text.parse()
    }
}

impl FromStr for Location {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match Url::parse(text) {
            Err(url::ParseError::RelativeUrlWithoutBase) => Ok(Self::Local(Path::new(text).to_owned())),
            parsed => Self::from_url(parsed.context(format_args!("{} is not a URL", quoted(text)))?),
        }
    }
}

impl Display for Location {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Remote(url) => without_login(url).fmt(formatter),
            Self::Local(path) => path.display().fmt(formatter),
        }
    }
}

impl fmt::Debug for Location {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        Display::fmt(self, formatter)
    }
}

/// A place is the same whoever logs in to it.
impl PartialEq for Location {
    fn eq(&self, other: &Self) -> bool {
        self.to_string() == other.to_string()
    }
}

/// The user name goes too, since it is often a token.
pub fn without_login(url: &Url) -> Url {
    let mut bare = url.clone();
    // These fail only on a URL that cannot hold a login.
    let _ = bare.set_password(None);
    let _ = bare.set_username("");
    bare
}

/// Drops all that could be a login from text that may not be a well-formed URL.
pub fn hide_login(text: &str) -> String {
    let Some((before, place)) = text.rsplit_once('@') else { return text.to_owned() };
    match before.split_once("://") {
        Some((scheme, _)) => format!("{scheme}://{place}"),
        None => place.to_owned(),
    }
}

fn quoted(text: &str) -> String {
    format!("{:?}", hide_login(text))
}
