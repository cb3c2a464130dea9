//! Finds the user name and password for a server.
//!
//! Indexes and lock files can name any server, so a login is sent only to the one that it was given for.

use std::env;

use base64::prelude::{BASE64_STANDARD, Engine};
use netrc::Netrc;
use percent_encoding::percent_decode_str;
use url::Url;

use super::Result;
use super::location::without_login;
use super::messages::{Error, warn};

/// Holds URLs such as `https://user:password@host`, separated by spaces.
const VARIABLE: &str = "PJULIAC_PKG_LOGIN";
pub const ADVICE: &str = "give the login in ~/.netrc, or as PJULIAC_PKG_LOGIN=https://USER:PASSWORD@HOST";

pub struct Logins {
    from_variable: Vec<Url>,
    netrc: Netrc,
}

impl Logins {
    /// No message quotes the faulty text, which may be a password.
    pub fn load() -> Result<Self> {
        let parse = |word| Url::parse(word).ok().filter(Url::has_host);
        let words = env::var(VARIABLE).unwrap_or_default();
        let from_variable = words.split_whitespace().map(parse).collect::<Option<_>>().ok_or_else(|| {
            Error::new(format_args!("{VARIABLE} must hold URLs such as https://USER:PASSWORD@HOST"))
        })?;
        let netrc = Netrc::get_file().and_then(|path| {
            let complain = |_| warn(format_args!("ignoring {}, which cannot be read", path.display()));
            Netrc::from_file(&path).map_err(complain).ok()
        });
        Ok(Self { from_variable, netrc: netrc.unwrap_or_default() })
    }

    /// The `Authorization` header of a request, if there is a login for its server.
    pub fn header(&self, url: &Url) -> Option<String> {
        let same_server = self.from_variable.iter().filter(|given| given.origin() == url.origin());
        let login = [url].into_iter().chain(same_server).find_map(login_in).or_else(|| self.in_netrc(url))?;
        Some(format!("Basic {}", BASE64_STANDARD.encode(login)))
    }

    /// The file names no scheme, so an index could otherwise have any of its passwords sent in the clear.
    fn in_netrc(&self, url: &Url) -> Option<Vec<u8>> {
        let host = url.host_str().filter(|&host| url.scheme() == "https" && host != "default")?;
        let (_, entry) = self.netrc.hosts.iter().find(|(machine, _)| machine.eq_ignore_ascii_case(host))?;
        Some(format!("{}:{}", entry.login, entry.password).into_bytes())
    }
}

/// `user:password`, if the URL has either.
fn login_in(url: &Url) -> Option<Vec<u8>> {
    let login = format!("{}:{}", url.username(), url.password().unwrap_or_default());
    (*url != without_login(url)).then(|| percent_decode_str(&login).collect())
}
