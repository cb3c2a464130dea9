//! The REPL as a person uses it. The tests wait for text, never for a time.

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;
use std::process::{Child, Command};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use rustix::pty::{self, OpenptFlags};
use rustix::termios::{Winsize, tcsetwinsize};

use crate::pkg::server::{Reply, Server};

/// The editor turns bracketed paste on when it starts to read, and off when it has an entry.
const READING: &str = "\x1b[?2004h";
const ACCEPTED: &str = "\x1b[?2004l";
/// Only a broken REPL makes a test wait this long.
const PATIENCE: Duration = Duration::from_secs(120);

struct Terminal {
    keyboard: File,
    screen: Receiver<Vec<u8>>,
    unread: Vec<u8>,
    repl: Child,
    greeting: String,
}

impl Terminal {
    /// Starts the REPL with `home` for its history, and waits for the prompt.
    fn open(home: &Path, no_color: &str) -> Terminal {
        Terminal::of_kind("xterm", home, no_color)
    }

    fn of_kind(kind: &str, home: &Path, no_color: &str) -> Terminal {
        let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
        let master = pty::openpt(flags).unwrap();
        pty::unlockpt(&master).unwrap();
        tcsetwinsize(&master, Winsize { ws_row: 50, ws_col: 120, ws_xpixel: 0, ws_ypixel: 0 }).unwrap();
        let slave = || pty::ioctl_tiocgptpeer(&master, flags).unwrap();
        // Ctrl-C becomes a signal only for a process that the terminal controls.
        let mut command = Command::new("setsid");
        command.args(["--ctty", env!("CARGO_BIN_EXE_pjuliac"), "repl"]).current_dir(home);
        command.env("XDG_STATE_HOME", home).env("TERM", kind).env("no_proxy", "*").env("NO_COLOR", no_color);
        let repl = command.stdin(slave()).stdout(slave()).stderr(slave()).spawn().unwrap();
        let keyboard = File::from(master);
        let (mut reader, (sender, screen)) = (keyboard.try_clone().unwrap(), channel());
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut buffer) {
                let _ = sender.send(buffer[..count].to_vec());
            }
        });
        let mut terminal = Terminal { keyboard, screen, unread: Vec::new(), repl, greeting: String::new() };
        terminal.greeting = terminal.until("ρjυλια> ");
        terminal
    }

    /// What appears before `text`.
    fn until(&mut self, text: &str) -> String {
        loop {
            if let Some(at) = self.unread.windows(text.len()).position(|window| window == text.as_bytes()) {
                let before = String::from_utf8_lossy(&self.unread[..at]).replace('\r', "");
                self.unread.drain(..at + text.len());
                return before;
            }
            let more = self.screen.recv_timeout(PATIENCE);
            let more =
                more.unwrap_or_else(|_| panic!("no {text:?} in {:?}", String::from_utf8_lossy(&self.unread)));
            self.unread.extend(more);
        }
    }

    fn press(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
    }

    /// Types keys that end with an entry, and gives what it prints.
    fn enter(&mut self, keys: &str) -> String {
        self.press(keys);
        self.until(ACCEPTED);
        self.until(READING).trim_start().into()
    }

    fn leave(mut self) {
        self.press("\x04");
        self.until(ACCEPTED);
        assert!(self.repl.wait().unwrap().success());
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.repl.kill();
        let _ = self.repl.wait();
    }
}

fn with_terminal(test: impl FnOnce(&mut Terminal)) {
    let home = tempfile::tempdir().unwrap();
    let mut terminal = Terminal::open(home.path(), "1");
    test(&mut terminal);
    terminal.leave();
}

#[test]
fn colours_unless_told_not_to() {
    let home = tempfile::tempdir().unwrap();
    let mut coloured = Terminal::open(home.path(), "");
    assert!(coloured.greeting.contains("\x1b[32m●"));
    coloured.press("if");
    coloured.until("\x1b[35mif\x1b[0m");

    let mut plain = Terminal::open(home.path(), "1");
    plain.press("if true 1 end\r");
    let shown = plain.greeting.clone() + &plain.until(ACCEPTED);
    assert!(shown.contains("#help") && !shown.contains("\x1b[0m"), "{shown:?}");
}

#[test]
fn entries_span_lines_and_can_be_edited() {
    with_terminal(|terminal| {
        assert_eq!(terminal.enter("function f(x)\r\tx + 1\rend\r"), "f (generic function with 1 method)\n");
        assert_eq!(terminal.enter("(1)\x01f\r"), "2\n");
        assert_eq!(terminal.enter("print(\"no line end\")\r"), "no line end\n");
        assert!(terminal.enter("f(\"s\")\r").contains("MethodError"));
    });
}

#[test]
fn pasted_and_typed_ahead_entries_all_run() {
    with_terminal(|terminal| {
        assert_eq!(
            terminal.enter("\x1b[200~x = 1\nif true\n\tx + 1\nend\n#flush\n3\x1b[201~\r"),
            "1\n2\n3\n"
        );
        assert_eq!(terminal.enter("4\r5\r"), "4\n");
        assert_eq!(terminal.enter(""), "5\n");
    });
}

#[test]
fn tab_completes_keywords_names_members_and_commands() {
    with_terminal(|terminal| {
        terminal.enter("élément = 41\r");
        assert_eq!(terminal.enter("1 + élé\t\r"), "42\n");
        assert_eq!(terminal.enter("array_l\t([fal\t])\r"), "1\n");
        assert_eq!(terminal.enter("for i = 1:élé\t i > 40 && print(i) end\r"), "41\n");
        terminal.enter("include(\"acke\t\")\r");
        terminal.press("acker::\t");
        terminal.until("acker::ack");
        terminal.enter("\x03");
        assert!(terminal.enter("#he\t\r").contains("#install NAME"));
    });
}

#[test]
fn ctrl_c_stops_an_entry_and_keeps_the_variables() {
    with_terminal(|terminal| {
        terminal.enter("kept = [\"a\"]\r");
        for work in ["", "kept[0] = string('a')", "delay(1000)", "input_string()"] {
            terminal.press(&format!("println(6 * 7, '!'); while true; {work} end\r"));
            terminal.until("42!");
            terminal.press("\x03");
            assert!(terminal.until(READING).contains("InterruptException"), "{work}");
        }
        assert_eq!(terminal.enter("function unfinished(\r\x03"), "");
        assert_eq!(terminal.enter("kept\r"), "[\"a\"]\n");
    });
}

#[test]
fn an_entry_reads_from_the_terminal() {
    with_terminal(|terminal| {
        terminal.press("input_int() * 2\r");
        terminal.until(ACCEPTED);
        terminal.until("\n");
        terminal.press("21\n");
        assert!(terminal.until(READING).ends_with("42\n"));
    });
}

#[test]
fn history_is_saved_and_searched() {
    let home = tempfile::tempdir().unwrap();
    let mut first = Terminal::open(home.path(), "1");
    first.enter("111 + 222\r");
    first.enter("if true\r5\rend\r");
    first.leave();
    let mut second = Terminal::open(home.path(), "1");
    assert_eq!(second.enter("\x1b[A\r"), "5\n");
    assert_eq!(second.enter("\x12111\r"), "333\n");
}

#[test]
fn a_byte_that_is_not_utf8_costs_only_its_line() {
    with_terminal(|terminal| {
        terminal.enter("x = 5\r");
        terminal.keyboard.write_all(b"\xff").unwrap();
        assert!(terminal.enter("").contains("not UTF-8"));
        assert_eq!(terminal.enter("x\r"), "5\n");
    });
}

#[test]
fn ctrl_c_stops_an_update_whose_password_stays_out_of_the_history() {
    let server = Server::start();
    server.require_login("Basic YW5uOnNlY3JldA==");
    server.serve("/index.json", Reply::Stalled("{}".into()));
    let home = tempfile::tempdir().unwrap();
    let mut terminal = Terminal::open(home.path(), "1");
    terminal.press(&format!("#update {}\r", server.url("/").replace("://", "://ann:secret@")));
    server.wait_for_request("/index.json");
    assert!(terminal.enter("\x03").contains("`#update` was interrupted"));
    assert_eq!(terminal.enter("1 + 1\r"), "2\n");
    terminal.leave();
    let history = std::fs::read_to_string(home.path().join("pjuliac/history")).unwrap();
    assert!(history.contains("#update http://127") && !history.contains("secret"), "{history}");
}

#[test]
fn a_dumb_terminal_gets_no_colour_and_ctrl_c_drops_an_entry() {
    let home = tempfile::tempdir().unwrap();
    let mut terminal = Terminal::of_kind("dumb", home.path(), "");
    terminal.press("undefined\n");
    let complaint = terminal.until("ρjυλια> ");
    assert!(complaint.contains("error") && !complaint.contains('\x1b'), "{complaint:?}");
    terminal.press("function unfinished(\n");
    terminal.until("unfinished(");
    terminal.press("\x03");
    terminal.until("ρjυλια> ");
    terminal.press("6 * 7\n");
    terminal.until("42");
}
