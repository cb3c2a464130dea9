//! Reads a file from the web or the disk, within limits of size and time.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::de::DeserializeOwned;
use ureq::ResponseExt;
use url::Url;

use super::Result;
use super::location::Location;
use super::messages::Context;

/// The largest index, package or lock file.
const SIZE_LIMIT_MIB: u64 = 16;
/// How long a server may stay silent, unless the variable below says otherwise.
const SILENCE_LIMIT: Duration = Duration::from_secs(15);
const SILENCE_VARIABLE: &str = "PJULIAC_PKG_TIMEOUT";
/// How many such silences a whole download may last, so that a trickle ends too.
const SILENCES_PER_DOWNLOAD: u32 = 20;

pub struct Download {
    pub bytes: Vec<u8>,
    /// Where the bytes came from, after redirections.
    pub origin: Location,
}

/// Keeps connections open from one download to the next.
pub struct Fetcher(ureq::Agent);

impl Fetcher {
    pub fn new() -> Result<Self> {
        let silence = match std::env::var(SILENCE_VARIABLE) {
            Ok(text) => {
                let seconds: u16 =
                    text.parse().context(format_args!("{SILENCE_VARIABLE} must be seconds"))?;
                Duration::from_secs(seconds.into())
            }
            Err(_) => SILENCE_LIMIT,
        };
        let config = ureq::Agent::config_builder()
            .timeout_resolve(Some(silence))
            .timeout_connect(Some(silence))
            .timeout_per_read(Some(silence))
            .timeout_global(Some(silence * SILENCES_PER_DOWNLOAD))
            .user_agent(concat!("pjuliac/", env!("CARGO_PKG_VERSION")));
        Ok(Self(config.build().into()))
    }

    /// Reads a location; `label` names it in the progress bar, which only a terminal shows.
    pub fn fetch(&self, location: &Location, label: String) -> Result<Download> {
        match location {
            Location::Local(path) => {
                let bytes = read_file(path).context(format_args!("cannot read {location}"))?;
                Ok(Download { bytes, origin: location.clone() })
            }
            Location::Remote(url) => self.download(url, label).context(format_args!("cannot download {url}")),
        }
    }

    fn download(
        &self,
        url: &Url,
        label: String,
    ) -> std::result::Result<Download, Box<dyn std::error::Error>> {
        let progress = ProgressBar::no_length()
            .with_style(ProgressStyle::with_template("Downloading {msg} [{bar:30}] {bytes}")?)
            .with_message(label)
            .with_finish(ProgressFinish::AndClear);
        progress.tick();
        let request = self.0.get(url.as_str()).config().https_only(url.scheme() == "https").build();
        let mut response = request.call()?;
        let origin = Location::Remote(response.get_uri().to_string().parse()?);
        if let Some(length) = response.body().content_length() {
            check_size(length)?;
            progress.set_length(length);
        }
        Ok(Download { bytes: read_limited(progress.wrap_read(response.body_mut().as_reader()))?, origin })
    }
}

/// Reads an ordinary file. A pipe or a device, which might never answer, is refused.
pub fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    read_limited(File::open(path)?)
}

/// Parses JSON, which may open with a byte-order mark.
pub fn parse_json<T: DeserializeOwned>(bytes: &[u8]) -> serde_json::Result<T> {
    serde_json::from_slice(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes))
}

fn read_limited(reader: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take((SIZE_LIMIT_MIB << 20) + 1).read_to_end(&mut bytes)?;
    check_size(bytes.len() as u64)?;
    Ok(bytes)
}

fn check_size(length: u64) -> io::Result<()> {
    if length > SIZE_LIMIT_MIB << 20 {
        return Err(io::Error::other(format!("it is larger than the limit of {SIZE_LIMIT_MIB} MiB")));
    }
    Ok(())
}
