//! Reads a source file from disk.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::diagnostics::Diagnostic;
use crate::driver::is_ir;
use crate::limits::{MAX_IR_BYTES, MAX_SOURCE_BYTES};
use crate::source::{SourceFile, SourceMap, Span};

/// Adds the file at `path` to `sources`, if it is UTF-8 and within the size limit.
pub fn read_source<'a>(sources: &'a mut SourceMap, path: &Path) -> Result<&'a SourceFile, Box<Diagnostic>> {
    let limit = if is_ir(path) { MAX_IR_BYTES } else { MAX_SOURCE_BYTES };
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes));
    let name = path.to_string_lossy();
    let error = match (read, str::from_utf8(&bytes)) {
        (Err(cause), _) => Diagnostic::about_file(sources, path, format!("cannot read `{name}`: {cause}")),
        (Ok(length), _) if length > limit => {
            let message = format!("this file is larger than the limit of {} MiB", limit >> 20);
            Diagnostic::about_file(sources, path, message)
        }
        (Ok(_), Ok(text)) => return Ok(sources.add(&name, text)),
        (Ok(_), Err(invalid)) => {
            let marker = char::REPLACEMENT_CHARACTER;
            let readable = String::from_utf8_lossy(&bytes[..invalid.valid_up_to()]);
            let file = sources.add(&name, &format!("{readable}{marker}"));
            let end = file.start + file.text.len() as u32;
            Diagnostic::error(Span::new(end - marker.len_utf8() as u32, end), "this text is not UTF-8")
                .hint("save the file as UTF-8")
        }
    };
    Err(Box::new(error))
}
