//! The message of a failure: its name and cause, its position, and the back trace.

mod trace;

pub use trace::Position;

use crate::Runtime;
use crate::abi::Tag;
use crate::fault::Fault;
use crate::heap::Types;
use crate::io::{Output, Sink};
use crate::state::STATE;
use crate::sys::{self, Stream};
use crate::values::{Form, Style, View};

/// How much of a bad token a message quotes.
const QUOTED_BYTES: usize = 60;

pub enum Cause<'a> {
    Fault(Fault),
    /// See [`abi::Failure`](crate::abi::Failure).
    Failure {
        name: &'a str,
        message: &'a str,
        operand: &'a dyn Fn(usize) -> Option<View>,
    },
}

/// Ends the process over a fault in the compiler or the runtime, not in the user's program.
#[cold]
pub fn internal_error(what: &str) -> ! {
    for part in ["pjuliac: internal error: ", what, "\n"] {
        let _ = sys::write(Stream::Error, part.as_bytes());
    }
    sys::exit(2)
}

/// Flushes the output, then writes the failure to standard error.
#[cold]
#[inline(never)]
pub fn report(runtime: &mut Runtime, cause: Cause, trace: &mut dyn Iterator<Item = Position>) {
    STATE.interrupted.set(0);
    // The failure matters more than output that could not be written, and has nowhere else to go.
    let _ = runtime.output.flush();
    runtime.files.flush_all();
    if matches!(cause, Cause::Fault(fault) if fault.quiet_status().is_some()) {
        return;
    }
    let mut out = Output::new(Sink::Stream(Stream::Error));
    let _ = write_cause(runtime, cause, &mut out).and_then(|()| trace::write(trace, &mut out));
    let _ = out.flush();
}

/// Writes each text in turn.
#[inline(never)]
fn write_all(parts: &[&str], out: &mut Output) -> Result<(), Fault> {
    parts.iter().try_for_each(|part| out.text(part))
}

fn write_cause(runtime: &mut Runtime, cause: Cause, out: &mut Output) -> Result<(), Fault> {
    if matches!(cause, Cause::Fault(Fault::Aborted)) {
        return Ok(());
    }
    out.text("ERROR: ")?;
    match cause {
        Cause::Fault(fault) => write_fault(fault, runtime.input.last_taken(), out)?,
        Cause::Failure { name, message, operand } => {
            write_all(&[name, ": "], out)?;
            write_message(runtime, message.as_bytes(), operand, out)?;
        }
    }
    out.text("\n")
}

fn write_fault(fault: Fault, token: &[u8], out: &mut Output) -> Result<(), Fault> {
    out.text(match fault {
        Fault::StackOverflow => "StackOverflowError: the recursion is too deep, and may be endless",
        Fault::OutOfMemory => "OutOfMemoryError: the program needs more memory than is available",
        Fault::Interrupted => "InterruptException: stopped by Ctrl-C",
        Fault::Aborted => "",
        Fault::EndOfInput => "EOFError: input_int() found no input left",
        Fault::NotAnInteger => "ArgumentError: input_int() expected an Int64 but found \"",
        Fault::Read(_) => "IOError: cannot read standard input: ",
        Fault::Write(_) => "IOError: cannot write to standard output: ",
        Fault::ClosedPipe | Fault::Exit(_) => "",
    })?;
    match fault {
        Fault::Read(errno) | Fault::Write(errno) => out.text(errno.description()),
        Fault::NotAnInteger => {
            let shown =
                token[..token.len().min(QUOTED_BYTES)].utf8_chunks().next().map_or("", |chunk| chunk.valid());
            write_all(&[shown, if shown.len() < token.len() { "…\"" } else { "\"" }], out)
        }
        _ => Ok(()),
    }
}

/// Fills in a template. A brace that opens no placeholder stands for itself.
fn write_message(
    runtime: &mut Runtime,
    mut rest: &[u8],
    operand: &dyn Fn(usize) -> Option<View>,
    out: &mut Output,
) -> Result<(), Fault> {
    while let Some(brace) = rest.iter().position(|&byte| byte == b'{') {
        out.bytes(&rest[..brace])?;
        rest = &rest[brace + 1..];
        let prefix =
            [&b"text "[..], b"type "].into_iter().find(|prefix| rest.starts_with(prefix)).unwrap_or_default();
        let digits = rest[prefix.len()..].iter().take_while(|byte| byte.is_ascii_digit());
        let (end, number) = digits
            .take(9)
            .fold((prefix.len(), 0), |(end, sum), digit| (end + 1, sum * 10 + usize::from(digit - b'0')));
        let is_placeholder = end > prefix.len() && rest.get(end) == Some(&b'}');
        let Some(view) = operand(number).filter(|_| is_placeholder) else {
            out.text("{")?;
            rest = rest.strip_prefix(b"{").unwrap_or(rest);
            continue;
        };
        let types = &runtime.heap.types;
        match (prefix, view.form()) {
            (b"type ", Form::Int(tag)) => write_type(Tag(tag as u64), types, out)?,
            _ => runtime.printer.print(
                view,
                if prefix.is_empty() { Style::Brief } else { Style::Plain },
                types,
                out,
            )?,
        }
        rest = &rest[end + 1..];
    }
    out.bytes(rest)
}

fn write_type(tag: Tag, types: &Types, out: &mut Output) -> Result<(), Fault> {
    let is_text = tag.is_array() && tag.innermost() == Tag::CHAR;
    let name = match tag.innermost() {
        _ if is_text => "String",
        Tag::NOTHING => "Nothing",
        Tag::BOOL => "Bool",
        Tag::INT => "Int64",
        Tag::FLOAT => "Float64",
        Tag::CHAR => "Char",
        other => types.get(other).map_or("Any", |structure| &structure.qualified_name),
    };
    let depth = tag.depth() - u64::from(is_text);
    (0..depth).try_for_each(|_| out.text("Array{"))?;
    out.text(name)?;
    (0..depth).try_for_each(|_| out.text("}"))
}
