//! Source texts and positions in them.
//!
//! Every file of a compilation occupies its own range of one offset space, so a [`Span`] is two
//! integers and still names its file.

/// A range of bytes in the offset space of a [`SourceMap`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(start: u32, end: u32) -> Self {
        Self { start, end }
    }

    /// From the start of this span to the end of `last`.
    pub fn to(self, last: Span) -> Self {
        Self { start: self.start, end: last.end }
    }
}

/// One source text, without byte-order mark and with `\n` line ends.
#[derive(Debug)]
pub struct SourceFile {
    /// What messages call the file.
    pub name: String,
    pub text: String,
    /// The offset of the first byte of `text`.
    pub start: u32,
    line_starts: Vec<u32>,
    /// How many characters precede each multiple of [`CHECKPOINT`] bytes.
    characters_before: Vec<u32>,
}

/// Columns are counted from a checkpoint, so that they stay cheap on a very long line.
const CHECKPOINT: usize = 128;

impl Default for SourceFile {
    fn default() -> Self {
        Self {
            name: String::new(),
            text: String::new(),
            start: 0,
            line_starts: vec![0],
            characters_before: vec![0],
        }
    }
}

impl SourceFile {
    /// Adds text at the end, dropping a first byte-order mark and making every line end `\n`.
    pub fn append(&mut self, text: &str) {
        let old_length = self.text.len();
        let text = text.strip_prefix('\u{feff}').filter(|_| old_length == 0).unwrap_or(text);
        self.text += &text.replace("\r\n", "\n").replace('\r', "\n");
        let line_ends = self.text[old_length..].match_indices('\n');
        self.line_starts.extend(line_ends.map(|(at, _)| (old_length + at) as u32 + 1));
        let last = self.characters_before.len() - 1;
        for (index, chunk) in (last..).zip(self.text.as_bytes()[last * CHECKPOINT..].chunks_exact(CHECKPOINT))
        {
            self.characters_before.push(self.characters_before[index] + count_characters(chunk));
        }
    }

    /// The text of a span of this file.
    pub fn slice(&self, span: Span) -> &str {
        &self.text[(span.start - self.start) as usize..(span.end - self.start) as usize]
    }

    /// The text of a line, counted from 1, without its line end.
    pub fn line(&self, line: u32) -> &str {
        let index = line as usize - 1;
        let end = self.line_starts.get(index + 1).map_or(self.text.len(), |&next| next as usize - 1);
        &self.text[self.line_starts[index] as usize..end]
    }

    /// The offset at which a line, counted from 1, starts.
    pub fn line_start(&self, line: u32) -> u32 {
        self.start + self.line_starts[line as usize - 1]
    }

    fn character_index(&self, byte: u32) -> u32 {
        let checkpoint = byte as usize / CHECKPOINT;
        let rest = &self.text.as_bytes()[checkpoint * CHECKPOINT..byte as usize];
        self.characters_before[checkpoint] + count_characters(rest)
    }
}

fn count_characters(utf8: &[u8]) -> u32 {
    utf8.iter().filter(|&&byte| byte & 0xc0 != 0x80).count() as u32
}

/// A span as people count it.
#[derive(Clone, Copy, Debug)]
pub struct Location<'a> {
    pub file: &'a SourceFile,
    /// The line on which the span starts, from 1.
    pub line: u32,
    /// The first character, from 0.
    pub start_column: u32,
    /// One past the last character, or the end of the line if the span goes further.
    pub end_column: u32,
}

impl std::fmt::Display for Location<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { file, line, start_column, end_column } = self;
        write!(f, "File \"{}\", line {line}, characters {start_column}-{end_column}", file.name)
    }
}

/// Every source text read so far.
#[derive(Debug, Default)]
pub struct SourceMap {
    files: Vec<SourceFile>,
}

impl AsRef<SourceMap> for SourceMap {
    fn as_ref(&self) -> &SourceMap {
        self
    }
}

impl SourceMap {
    /// Adds a text, dropping a byte-order mark and making every line end `\n`.
    pub fn add(&mut self, name: &str, text: &str) -> &SourceFile {
        // The gap of one byte keeps the end of a file apart from the start of the next.
        let start = self.files.last().map_or(0, |last| last.start + last.text.len() as u32 + 1);
        let name = name.replace(char::is_control, "?");
        let mut file = SourceFile { name, start, ..SourceFile::default() };
        file.append(text);
        self.files.push(file);
        &self.files[self.files.len() - 1]
    }

    /// Keeps only the first file.
    pub fn forget_included(&mut self) {
        self.files.truncate(1);
    }

    /// The files in the order they were added.
    pub fn files(&self) -> &[SourceFile] {
        &self.files
    }

    /// The index in [`Self::files`] of the file that holds `span`.
    pub fn file_index(&self, span: Span) -> usize {
        self.files.partition_point(|file| file.start <= span.start) - 1
    }

    pub fn text(&self, span: Span) -> &str {
        self.files[self.file_index(span)].slice(span)
    }

    pub fn locate(&self, span: Span) -> Location<'_> {
        let file = &self.files[self.file_index(span)];
        let start = span.start - file.start;
        let line = file.line_starts.partition_point(|&line_start| line_start <= start) as u32;
        let line_start = file.line_start(line) - file.start;
        let end = (span.end - file.start).min(line_start + file.line(line).len() as u32);
        let column = |byte| file.character_index(byte) - file.character_index(line_start);
        Location { file, line, start_column: column(start), end_column: column(end) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_characters_in_the_right_file() {
        let mut sources = SourceMap::default();
        sources.add("a.jl", "x");
        let start = sources.add("b.jl", &format!("\u{feff}1\r\n{}y\r\nz", "é".repeat(200))).start;
        let location = sources.locate(Span::new(start + 402, start + 405));
        assert_eq!(location.to_string(), "File \"b.jl\", line 2, characters 200-201");
        assert_eq!(sources.locate(Span::new(1, 1)).file.name, "a.jl");
    }
}
