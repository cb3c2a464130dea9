//! A small HTTP server that can misbehave.

use std::collections::BTreeMap;
use std::io::{self, BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Condvar, Mutex};
use std::thread;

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
}

#[derive(Default)]
struct State {
    replies: BTreeMap<String, Reply>,
    requests: Vec<String>,
}

pub struct Server {
    base: String,
    shared: Arc<(Mutex<State>, Condvar)>,
}

impl Server {
    pub fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server =
            Self { base: format!("http://{}", listener.local_addr().unwrap()), shared: Arc::default() };
        let shared = server.shared.clone();
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let shared = shared.clone();
                thread::spawn(move || answer(stream, &shared));
            }
        });
        server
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

fn answer(mut stream: TcpStream, (state, arrival): &(Mutex<State>, Condvar)) -> io::Result<()> {
    let head: Vec<_> =
        BufReader::new(&stream).lines().map_while(Result::ok).take_while(|it| !it.is_empty()).collect();
    let path = head.first().and_then(|line| line.split(' ').nth(1)).unwrap_or_default();
    let reply = {
        let mut state = state.lock().unwrap();
        state.requests.push(path.to_owned());
        state.replies.get(path).cloned()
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
