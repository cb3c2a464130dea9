//! Reads a file from the web or the disk, within limits of size and time.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::de::DeserializeOwned;
use url::Url;

use super::Result;
use super::location::Location;
use super::messages::Context;
use super::web::Client;

/// The largest index, package or lock file.
const SIZE_LIMIT_MIB: u64 = 16;

pub struct Download {
    pub bytes: Vec<u8>,
    /// Where the bytes came from, after redirections.
    pub origin: Location,
}

/// Sets up the web client, which reads certificates and logins, only when it is first needed.
#[derive(Default)]
pub struct Fetcher(Option<Client>);

impl Fetcher {
    /// Reads a location; `label` names it in the progress bar, which only a terminal shows.
    pub fn fetch(&mut self, location: &Location, label: String) -> Result<Download> {
        match location {
            Location::Local(path) => {
                let bytes = read_file(path).context(format_args!("cannot read {location}"))?;
                Ok(Download { bytes, origin: location.clone() })
            }
            Location::Remote(url) => {
                self.download(url, label).context(format_args!("cannot download {location}"))
            }
        }
    }

    fn download(
        &mut self,
        url: &Url,
        label: String,
    ) -> std::result::Result<Download, Box<dyn std::error::Error>> {
        let progress = ProgressBar::no_length()
            .with_style(ProgressStyle::with_template("Downloading {msg} [{bar:30}] {bytes}")?)
            .with_message(label)
            .with_finish(ProgressFinish::AndClear);
        progress.tick();
        let client = match &mut self.0 {
            Some(client) => client,
            none => none.insert(Client::new()?),
        };
        let (mut body, origin) = client.get(url)?;
        if let Some(length) = body.content_length() {
            check_size(length)?;
            progress.set_length(length);
        }
        let bytes = read_limited(progress.wrap_read(body.as_reader()))?;
        Ok(Download { bytes, origin: Location::Remote(origin) })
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
