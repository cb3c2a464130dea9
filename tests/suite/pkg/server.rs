//! A small HTTP or HTTPS server that can misbehave.

use std::collections::BTreeMap;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::path::Path;
use std::process::Command;
use std::sync::{Arc, Condvar, Mutex};
use std::thread;

use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::{ServerConfig, ServerConnection, StreamOwned};

#[derive(Clone)]
pub enum Reply {
    Whole(String),
    /// Sends half of the body, and hangs up.
    Cut(String),
    /// Sends half of the body, and waits for the client to leave.
    Stalled(String),
    /// A body with no length and no end.
    Endless,
    Redirect(String),
    /// An empty reply with this status.
    Status(u16),
}

#[derive(Default)]
struct State {
    replies: BTreeMap<String, Reply>,
    requests: Vec<String>,
    /// The `Authorization` header that every request must have; if none, none may have one.
    login: Option<String>,
}

pub struct Server {
    base: String,
    shared: Arc<(Mutex<State>, Condvar)>,
}

impl Server {
    pub fn start() -> Self {
        Self::listen(None)
    }

    /// Serves HTTPS with a new self-signed certificate, which it leaves at this path.
    pub fn start_secure(certificate: &Path) -> Self {
        let request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=registry \
            -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=critical,CA:FALSE -keyout - -out";
        let made = Command::new("openssl").args(request.split(' ')).arg(certificate).output().unwrap();
        let key = PrivateKeyDer::from_pem_slice(&made.stdout).unwrap();
        let chain = vec![CertificateDer::from_pem_file(certificate).unwrap()];
        let provider = Arc::new(rustls::crypto::aws_lc_rs::default_provider());
        let builder =
            ServerConfig::builder_with_provider(provider).with_safe_default_protocol_versions().unwrap();
        let config = builder.with_no_client_auth().with_single_cert(chain, key).unwrap();
        Self::listen(Some(Arc::new(config)))
    }

    fn listen(tls: Option<Arc<ServerConfig>>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let scheme = if tls.is_some() { "https" } else { "http" };
        let base = format!("{scheme}://{}", listener.local_addr().unwrap());
        let server = Self { base, shared: Arc::default() };
        let shared = server.shared.clone();
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let shared = shared.clone();
                let session = tls.clone().map(|config| ServerConnection::new(config).unwrap());
                thread::spawn(move || match session {
                    Some(session) => answer(StreamOwned::new(session, stream), &shared),
                    None => answer(stream, &shared),
                });
            }
        });
        server
    }

    pub fn require_login(&self, header: &str) {
        self.shared.0.lock().unwrap().login = Some(header.to_owned());
    }

    pub fn url(&self, path: &str) -> String {
        format!("{}{path}", self.base)
    }

    pub fn serve(&self, path: &str, reply: Reply) {
        self.shared.0.lock().unwrap().replies.insert(path.to_owned(), reply);
    }

    pub fn withdraw(&self, path: &str) {
        self.shared.0.lock().unwrap().replies.remove(path);
    }

    /// The paths asked for since the last call.
    pub fn take_requests(&self) -> Vec<String> {
        std::mem::take(&mut self.shared.0.lock().unwrap().requests)
    }

    pub fn wait_for_request(&self, path: &str) {
        let (state, arrival) = &*self.shared;
        drop(arrival.wait_while(state.lock().unwrap(), |state| !state.requests.iter().any(|it| it == path)));
    }
}

fn answer(mut stream: impl Read + Write, (state, arrival): &(Mutex<State>, Condvar)) -> io::Result<()> {
    let head: Vec<_> =
        BufReader::new(&mut stream).lines().map_while(Result::ok).take_while(|it| !it.is_empty()).collect();
    let path = head.first().and_then(|line| line.split(' ').nth(1)).unwrap_or_default();
    let reply = {
        let mut state = state.lock().unwrap();
        state.requests.push(path.to_owned());
        let header = |line: &String| Some(line.strip_prefix("authorization: ")?.to_owned());
        if head.iter().find_map(header) == state.login {
            state.replies.get(path).cloned()
        } else {
            Some(Reply::Status(401))
        }
    };
    arrival.notify_all();
    let mut send = |status: &str, header: String, body: &str| {
        write!(stream, "HTTP/1.1 {status}\r\nConnection: close\r\n{header}\r\n\r\n{body}")
    };
    let length = |body: &str| format!("Content-Length: {}", body.len());
    match &reply {
        None => send("404 Not Found", length(""), "")?,
        Some(Reply::Whole(body)) => send("200 OK", length(body), body)?,
        Some(Reply::Cut(body) | Reply::Stalled(body)) => {
            send("200 OK", length(body), &body[..body.len() / 2])?
        }
        Some(Reply::Status(status)) => send(&format!("{status} Other"), length(""), "")?,
        Some(Reply::Endless) => send("200 OK", "Content-Type: text/plain".into(), "")?,
        Some(Reply::Redirect(target)) => {
            send("302 Found", format!("Location: {target}\r\n{}", length("")), "")?
        }
    }
    match reply {
        Some(Reply::Stalled(_)) => io::copy(&mut stream, &mut io::sink()).map(drop),
        Some(Reply::Endless) => io::copy(&mut io::repeat(b'#'), &mut stream).map(drop),
        _ => Ok(()),
    }
}
