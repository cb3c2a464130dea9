//! A program that a signal ends keeps its output, and dies of that signal.

use std::io::{Read, read_to_string};
use std::os::unix::process::ExitStatusExt;
use std::process::Child;
use std::time::Duration;
use std::{fs, thread};

use rustix::process::{Pid, Signal, kill_process};

use super::build;

const COMPILER: &str = env!("CARGO_BIN_EXE_pjuliac");
/// Undoes what the tests' own parent may have ignored.
const EXEC: &str = "exec env --default-signal";
const COUNTING: &str = "i = [0]; while true i[0] += 1; println(string(i[0])) end";

fn send(child: &Child, signal: Signal) {
    kill_process(Pid::from_child(child), signal).unwrap();
}

/// Waits until the process has computed for a tenth of a second more.
fn let_it_spin(child: &Child) {
    let user_ticks = || {
        let status = fs::read_to_string(format!("/proc/{}/stat", child.id())).unwrap();
        status.split(' ').nth(13).unwrap().parse::<u64>().unwrap()
    };
    let start = user_ticks();
    while user_ticks() < start + 10 {
        thread::sleep(Duration::from_millis(10));
    }
}

#[test]
fn buffered_output_is_written_first() {
    // `delay` flushes, which shows that the program has started.
    let built = build("print(0); delay(0); println(\"kept\"); while true end", &[]);
    let interpreter = format!("'{COMPILER}' run --interpret prog.jl");
    let cases = [
        ("./prog", Signal::TERM),
        ("./prog", Signal::INT),
        ("./prog", Signal::HUP),
        (&interpreter, Signal::TERM),
    ];
    for (command, signal) in cases {
        let mut child = built.start(&format!("{EXEC} {command}"));
        let mut output = child.stdout.take().unwrap();
        output.read_exact(&mut [0]).unwrap();
        let_it_spin(&child);
        send(&child, signal);
        assert_eq!(read_to_string(output).unwrap(), "kept\n");
        assert_eq!(child.wait().unwrap().signal(), Some(signal.as_raw()));
    }
}

#[test]
fn nothing_is_written_twice_or_garbled() {
    let built = build(COUNTING, &[]);
    for round in 1..=20 {
        let mut child = built.start(&format!("{EXEC} ./prog"));
        let mut output = child.stdout.take().unwrap();
        let mut text = vec![0; round * 20_000];
        output.read_exact(&mut text).unwrap();
        send(&child, Signal::TERM);
        output.read_to_end(&mut text).unwrap();
        let expected = (1..).flat_map(|number: u64| format!("{number}\n").into_bytes());
        assert!(expected.take(text.len()).eq(text), "round {round}");
        assert_eq!(child.wait().unwrap().signal(), Some(Signal::TERM.as_raw()));
    }
}

#[test]
fn an_ignored_signal_stays_so_and_a_stalled_reader_cannot_keep_the_program() {
    let built = build(COUNTING, &[]);
    let mut child = built.start(&format!("{EXEC} --ignore-signal=HUP ./prog"));
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    send(&child, Signal::HUP);
    send(&child, Signal::TERM);
    assert_eq!(child.wait().unwrap().signal(), Some(Signal::TERM.as_raw()));
}
