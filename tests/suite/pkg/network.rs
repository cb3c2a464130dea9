//! Logins, certificates, proxies and statuses.

use std::io::{Read, Write};
use std::net::TcpListener;
use std::{fs, thread};

use serde_json::json;

use super::fixture::Fixture;
use super::server::{Reply, Server};

/// The header for the user `ann` with the password `s3cr@t`.
const HEADER: &str = "Basic YW5uOnMzY3JAdA==";
const TRUST: (&str, &str) = ("SSL_CERT_FILE", "root.pem");

fn with_login(text: &str) -> String {
    text.replace("://", "://ann:s3cr%40t@")
}

#[track_caller]
fn assert_no_login(project: &Fixture, said: &str) {
    let files =
        ["pjulia.lock", "packages/.pkg/index.json"].map(|name| project.read(name).unwrap_or_default());
    let all = files.concat() + said;
    assert!(!all.contains("s3cr") && !all.contains("ann:"), "{all}");
}

#[test]
fn a_login_in_a_url_is_used_but_never_shown_or_saved() {
    let project = Fixture::with_registry();
    project.server.require_login(HEADER);
    let registry = with_login(&project.server.url("/"));
    let mut said = project.succeeds(&format!("update {registry}"));
    assert!(said.contains("not saved"), "{said}");
    said += &project.refuses("install base", "PJULIAC_PKG_LOGIN");
    said += &project.refuses(&format!("update {registry}absent.json"), "404");
    said += &project.refuses("update ftp://ann:s3cr@127.0.0.1/", "not an HTTPS or HTTP address");
    said += &project.refuses("update http://ann:s3cr/t@127.0.0.1/", "is not a URL");
    said += &project.outcome_with("install base", &[("PJULIAC_PKG_LOGIN", &registry)]).1;
    project.assert_installed(&[("base", "2.0.0")]);
    assert_no_login(&project, &said);
}

#[test]
fn an_old_lock_file_loses_its_login() {
    let project = Fixture::with_registry();
    project.succeeds("install base");
    let clean = project.read("pjulia.lock");
    for name in ["pjulia.lock", "packages/.pkg/index.json"] {
        project.write(name, with_login(&project.read(name).unwrap()));
    }
    fs::remove_file(project.path("packages/base.jl")).unwrap();
    project.server.require_login(HEADER);
    let said = project.succeeds("install");
    assert!(said.contains("removed a login from pjulia.lock"), "{said}");
    assert_no_login(&project, &said);
    assert_eq!(project.read("pjulia.lock"), clean);
    assert!(!project.succeeds("install").contains("login"));
}

#[test]
fn a_login_does_not_follow_a_redirection_to_another_server() {
    let project = Fixture::with_registry();
    let gate = Server::start();
    gate.require_login(HEADER);
    gate.serve("/index.json", Reply::Redirect(project.server.url("/index.json")));
    let registry = with_login(&gate.url("/"));
    let (status, said) =
        project.outcome_with(&format!("update {registry}"), &[("PJULIAC_PKG_LOGIN", &registry)]);
    assert_eq!(status, Some(0), "{said}");
}

#[test]
fn https_needs_a_trusted_certificate_and_takes_logins_from_netrc() {
    let mut project = Fixture::secure();
    project.publish("base", "1.0.0", &[]);
    project.server.require_login(HEADER);
    project.write(".netrc", "machine 127.0.0.1 login ann password s3cr@t\n");
    let update = format!("update {}", project.server.url("/"));
    project.refuses(&update, "certificate");
    assert!(
        project.outcome_with(&update, &[("SSL_CERT_FILE", "absent")]).1.contains("leads to no certificate")
    );
    assert!(project.outcome_with(&update, &[TRUST]).1.contains("401"));
    for command in [&update, "install base"] {
        let (status, said) = project.outcome_with(command, &[TRUST, ("HOME", ".")]);
        assert_eq!(status, Some(0), "{said}");
    }
    project.assert_installed(&[("base", "1.0.0")]);

    let plain = Fixture::with_registry();
    project.server.serve("/index.json", Reply::Redirect(plain.server.url("/index.json")));
    assert!(
        project.outcome_with("update", &[TRUST, ("HOME", ".")]).1.contains("from https to http is refused")
    );
    // This server refuses any login, so none was sent in the clear.
    plain.write(".netrc", project.read(".netrc").unwrap());
    assert_eq!(plain.outcome_with("update", &[("HOME", ".")]).0, Some(0));
}

#[test]
fn only_status_200_brings_a_file() {
    let mut project = Fixture::new();
    project.list(json!({"name": "unsigned", "version": "1.0.0", "url": "unsigned.jl"}));
    project.update();
    for status in [202, 204, 206, 304] {
        project.server.serve("/unsigned.jl", Reply::Status(status));
        project.refuses("install unsigned", &format!("the server answered {status}"));
    }
}

#[test]
fn the_scheme_chooses_the_proxy() {
    let project = Fixture::with_registry();
    let proxy = Server::start();
    let address = &*proxy.url("");
    let is_asked = |project: &Fixture, variables: &[(&str, &str)]| {
        project.outcome_with(&format!("update {}", project.server.url("/")), variables);
        !proxy.take_requests().is_empty()
    };
    assert!(is_asked(&project, &[("http_proxy", address)]));
    assert!(is_asked(&project, &[("ALL_PROXY", address)]));
    assert!(!is_asked(&project, &[("https_proxy", address)]));
    assert!(!is_asked(&project, &[("http_proxy", address), ("no_proxy", "127.0.0.0/8")]));
    let secure = Fixture::secure();
    assert!(is_asked(&secure, &[("HTTPS_PROXY", address)]));
    assert!(!is_asked(&secure, &[("http_proxy", address)]));
}

#[test]
fn a_socks_or_unknown_proxy_is_never_bypassed() {
    let project = Fixture::with_registry();
    project.server.take_requests();
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    let proxy = thread::spawn(move || {
        let (mut stream, _) = listener.accept().unwrap();
        let mut version = [0];
        stream.read_exact(&mut version).unwrap();
        let no_acceptable_method = [5, 0xff];
        stream.write_all(&no_acceptable_method).unwrap();
        version
    });
    for scheme in ["socks5", "gopher"] {
        let (status, said) =
            project.outcome_with("update", &[("all_proxy", &format!("{scheme}://{address}"))]);
        assert_eq!(status, Some(1), "{said}");
    }
    assert!(project.server.take_requests().is_empty());
    assert_eq!(proxy.join().unwrap(), [5]);
}
