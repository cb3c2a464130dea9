//! `--remarks`: what the passes did with each loop and call of the source, what they did not, and why.
//!
//! No pass pays for this. A [`Remarker`] sees what was done by comparing the program from stage to
//! stage, and learns what stood in the way by putting the passes' own questions again.

mod calls;
mod loops;
mod obstacles;
mod types;

use std::fmt::Write;

use pjuliac_ir::{FileId, NameId, Program, Site, SiteData};
use pjuliac_passes::Options;

use crate::petit::stdlib;
use crate::selection::{frames, is_in_library};

const LONGEST_QUOTATION: usize = 40;

/// A line of the source.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub file: FileId,
    pub line: u32,
    function: NameId,
}

impl Place {
    fn of(frame: &SiteData) -> Place {
        Place { file: frame.position.file, line: frame.position.line, function: frame.function }
    }

    fn text(self, program: &Program) -> &str {
        program.files[self.file].text.lines().nth(self.line as usize - 1).unwrap_or_default()
    }
}

#[derive(Clone, PartialEq)]
pub struct Remark {
    pub place: Place,
    /// Whether it tells of something that was not done.
    pub is_missed: bool,
    pub text: String,
    /// What the programmer could change.
    pub hint: Option<&'static str>,
}

impl Remark {
    fn done(place: Place, text: impl Into<String>) -> Remark {
        Remark { place, is_missed: false, text: text.into(), hint: None }
    }

    fn missed(place: Place, text: impl Into<String>, hint: Option<&'static str>) -> Remark {
        Remark { place, is_missed: true, text: text.into(), hint }
    }
}

#[derive(Default)]
pub struct Remarker {
    /// What the passes are run with, once that is known.
    pub options: Option<Options>,
    loops: loops::Watcher,
    calls: calls::Watcher,
    types: types::Watcher,
}

impl Remarker {
    /// Notes the program as a stage left it. The first stage is the lowering.
    pub fn record(&mut self, stage: &str, program: &Program) {
        self.loops.record(stage, program, self.options.as_ref());
        self.calls.record(stage, program);
        self.types.record(program);
    }

    /// The remarks in source order, given the program as last recorded.
    pub fn finish(self, program: &Program, with_library: bool) -> Vec<Remark> {
        let mut all = self.loops.finish();
        all.extend(self.calls.finish(program));
        all.extend(self.types.finish(program));
        all.retain(|remark| {
            with_library || !program.files[remark.place.file].path.starts_with(stdlib::FOLDER)
        });
        all.sort_by_key(|remark| (remark.place, remark.is_missed));
        // Copies of one piece of code mostly fare alike.
        let mut distinct = Vec::new();
        for of_one_place in all.chunk_by(|a, b| a.place == b.place) {
            let firsts =
                of_one_place.iter().enumerate().filter(|&(at, remark)| !of_one_place[..at].contains(remark));
            distinct.extend(firsts.map(|(_, remark)| remark.clone()));
        }
        distinct
    }
}

/// Each line that has remarks, and then those, for the functions whose names are wanted.
pub fn report(program: &Program, remarks: &[Remark], is_wanted: impl Fn(&str) -> bool) -> String {
    let mut text = String::new();
    for remarks in remarks.chunk_by(|a, b| a.place == b.place) {
        let place = remarks[0].place;
        if !is_wanted(&program.names[place.function]) {
            continue;
        }
        // Writing to a string cannot fail.
        let _ = writeln!(
            text,
            "{}:{}: {}",
            program.files[place.file].path,
            place.line,
            place.text(program).trim()
        );
        for remark in remarks {
            let _ = writeln!(text, "  {} {}", if remark.is_missed { '-' } else { '+' }, remark.text);
            text.extend(remark.hint.map(|hint| format!("    hint: {hint}\n")));
        }
    }
    text
}

/// The innermost frame of a site that is the programmer's, or else the site itself.
fn own_frame(program: &Program, site: Site) -> &SiteData {
    frames(program, site).find(|frame| !is_in_library(program, frame)).unwrap_or(&program.sites[site])
}

/// The source text that a site stands for, in backquotes, with its line.
fn quotation(program: &Program, site: Site) -> String {
    let frame = own_frame(program, site);
    let characters = Place::of(frame).text(program).chars().take(frame.position.end as usize);
    let mut characters = characters.skip(frame.position.start as usize);
    let start: String = characters.by_ref().take(LONGEST_QUOTATION).collect();
    let more = if characters.next().is_some() { "..." } else { "" };
    format!("`{}{more}` on line {}", start.replace('`', "'"), frame.position.line)
}
