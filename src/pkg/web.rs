//! The HTTP client. It follows redirections itself, since each step has its own proxy and login.

use std::env;
use std::time::{Duration, Instant};

use ureq::http::{Response, StatusCode, header};
use ureq::tls::{Certificate, RootCerts, TlsConfig};
use ureq::{Agent, Body};
use url::Url;

use super::Result;
use super::location::without_login;
use super::logins::{self, Logins};
use super::messages::{Context, Error};
use super::proxy::proxy_for;

/// How long a server may stay silent, unless the variable below says otherwise.
const SILENCE_LIMIT: Duration = Duration::from_secs(15);
const SILENCE_VARIABLE: &str = "PJULIAC_PKG_TIMEOUT";
/// How many such silences a whole download may last, so that a trickle ends too.
const SILENCES_PER_DOWNLOAD: u32 = 20;
const MOST_REDIRECTIONS: usize = 10;
const REDIRECTIONS: [u16; 5] = [301, 302, 303, 307, 308];

/// Keeps connections open from one download to the next.
pub struct Client {
    agent: Agent,
    logins: Logins,
    time_limit: Duration,
    /// Why HTTPS cannot be used, if it cannot.
    trust_fault: Option<Error>,
}

impl Client {
    pub fn new() -> Result<Self> {
        let silence = silence_limit()?;
        let (roots, trust_fault) = match trusted_roots() {
            Ok(roots) => (roots, None),
            Err(fault) => (RootCerts::new_with_certs(&[]), Some(fault)),
        };
        let config = Agent::config_builder()
            .timeout_resolve(Some(silence))
            .timeout_connect(Some(silence))
            .timeout_per_read(Some(silence))
            .max_redirects(0)
            .http_status_as_error(false)
            .tls_config(TlsConfig::builder().root_certs(roots).build())
            .user_agent(concat!("pjuliac/", env!("CARGO_PKG_VERSION")));
        let time_limit = silence * SILENCES_PER_DOWNLOAD;
        Ok(Self { agent: config.build().into(), logins: Logins::load()?, time_limit, trust_fault })
    }

    /// The body of a file, and the URL that it came from in the end.
    pub fn get(&self, url: &Url) -> Result<(Body, Url)> {
        let deadline = Instant::now() + self.time_limit;
        let mut url = url.clone();
        for _ in 0..=MOST_REDIRECTIONS {
            let response = self.request(&url, deadline)?;
            match response.status() {
                // Any other success brings a part of the file, or none of it.
                StatusCode::OK => return Ok((response.into_body(), url)),
                status if REDIRECTIONS.contains(&status.as_u16()) => url = redirection(&url, &response)?,
                status @ (StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN) => {
                    return Err(Error::new(format_args!("the server answered {status}; {}", logins::ADVICE)));
                }
                status => return Err(Error::new(format_args!("the server answered {status}"))),
            }
        }
        Err(Error::new("there are too many redirections"))
    }

    fn request(&self, url: &Url, deadline: Instant) -> Result<Response<Body>> {
        if let Some(fault) = self.trust_fault.as_ref().filter(|_| url.scheme() == "https") {
            return Err(Error::new(fault));
        }
        let mut request = self.agent.get(without_login(url).as_str());
        if let Some(login) = self.logins.header(url) {
            request = request.header(header::AUTHORIZATION, login);
        }
        let time_left = deadline.saturating_duration_since(Instant::now());
        let request = request.config().proxy(proxy_for(url)?).timeout_global(Some(time_left)).build();
        request.call().map_err(Error::new)
    }
}

fn redirection(from: &Url, response: &Response<Body>) -> Result<Url> {
    let link =
        response.headers().get(header::LOCATION).ok_or_else(|| Error::new("a redirection leads nowhere"))?;
    let mut to =
        from.join(&String::from_utf8_lossy(link.as_bytes())).context("a redirection is malformed")?;
    if to.scheme() != "https" && to.scheme() != from.scheme() {
        return Err(Error::new(format_args!(
            "a redirection from {} to {} is refused",
            from.scheme(),
            to.scheme()
        )));
    }
    to.set_fragment(None);
    Ok(to)
}

fn silence_limit() -> Result<Duration> {
    let Ok(text) = env::var(SILENCE_VARIABLE) else { return Ok(SILENCE_LIMIT) };
    let seconds: u16 = text.parse().context(format_args!("{SILENCE_VARIABLE} must be seconds"))?;
    Ok(Duration::from_secs(seconds.into()))
}

/// The certificates that the environment names, or else the system's, or on a system with none, Mozilla's.
fn trusted_roots() -> Result<RootCerts> {
    let found = rustls_native_certs::load_native_certs().certs;
    if !found.is_empty() {
        return Ok(found.iter().map(|root| Certificate::from_der(root).to_owned()).into());
    }
    let is_set = |name: &&str| env::var_os(name).is_some_and(|value| !value.is_empty());
    match ["SSL_CERT_FILE", "SSL_CERT_DIR"].into_iter().find(is_set) {
        Some(variable) => Err(Error::new(format_args!("{variable} leads to no certificate"))),
        None => Ok(RootCerts::WebPki),
    }
}
