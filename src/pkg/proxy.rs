//! Chooses the proxy for a URL from the environment, by curl's rules.

use std::env;
use std::net::IpAddr;

use ipnet::IpNet;
use ureq::Proxy;
use url::{Host, Url};

use super::Result;
use super::messages::Error;

/// A proxy that cannot be used is an error, since the user does not want a direct connection.
pub fn proxy_for(url: &Url) -> Result<Option<Proxy>> {
    let variables: &[&str] = match url.scheme() {
        "https" => &["https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY"],
        // Under CGI, HTTP_PROXY comes from a header of the request.
        _ => &["http_proxy", "all_proxy", "ALL_PROXY"],
    };
    let Some((variable, address)) = first_set(variables) else { return Ok(None) };
    if first_set(&["no_proxy", "NO_PROXY"]).is_some_and(|(_, list)| is_exempt(url, &list)) {
        return Ok(None);
    }
    // The address is not shown, as it may hold a password.
    let unusable = |_| Error::new(format_args!("{variable} is not the URL of an HTTP, HTTPS or SOCKS proxy"));
    Proxy::new(&address).map(Some).map_err(unusable)
}

fn first_set<'a>(variables: &[&'a str]) -> Option<(&'a str, String)> {
    variables.iter().find_map(|&name| {
        let value = env::var_os(name).filter(|value| !value.is_empty())?;
        Some((name, value.to_string_lossy().into_owned()))
    })
}

/// `list` is `*`, or holds domains, addresses and networks.
fn is_exempt(url: &Url, list: &str) -> bool {
    let covers = |entry: &str| match url.host() {
        Some(Host::Domain(name)) => is_in_domain(name, entry),
        Some(Host::Ipv4(address)) => is_in_network(address.into(), entry),
        Some(Host::Ipv6(address)) => is_in_network(address.into(), entry),
        None => false,
    };
    list == "*" || list.split([',', ' ']).filter(|entry| !entry.is_empty()).any(covers)
}

fn is_in_domain(name: &str, domain: &str) -> bool {
    let domain = domain.trim_matches('.').to_ascii_lowercase();
    let subdomain = name.trim_end_matches('.').strip_suffix(&domain);
    subdomain.is_some_and(|subdomain| subdomain.is_empty() || subdomain.ends_with('.'))
}

fn is_in_network(address: IpAddr, network: &str) -> bool {
    network.parse() == Ok(address) || network.parse::<IpNet>().is_ok_and(|network| network.contains(&address))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exemptions_cover_subdomains_and_networks() {
        let list = "Example.test, .inner.test,127.1.0.0/16,::1";
        let exempts = |host| is_exempt(&format!("http://{host}/").parse().unwrap(), list);
        for host in ["example.test", "www.example.test:81", "inner.test", "127.1.2.3", "[::1]"] {
            assert!(exempts(host), "{host}");
        }
        for host in ["badexample.test", "test", "127.2.0.1"] {
            assert!(!exempts(host), "{host}");
        }
    }
}
