//! Arranges what was recorded as the page reads it. `page/data.js` has the same types, field by field.
//!
//! A source line is known by one number, which counts on from each file into the next.

use cranelift_entity::PrimaryMap;
use pjuliac_backend_x86::ListedFunction;
use pjuliac_ir::{FileId, Position, Program, Site};
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::history::{self, History, VersionId};
use super::marks::{self, Cost};
use super::snapshot::Node;
use crate::petit::syntax::token::KEYWORDS;
use crate::remarks;
use crate::selection::frames;

/// What is highlighted besides Petit Julia's keywords.
const JULIA_KEYWORDS: &str =
    "begin break catch const continue do export finally global import let local module try using where";

pub struct Report<'a> {
    pub index: Index<'a>,
    /// One for each method.
    pub chapters: Vec<Chapter>,
}

/// What the page needs from the start.
#[derive(Serialize)]
pub struct Index<'a> {
    title: &'a str,
    keywords: Vec<&'static str>,
    stages: Vec<Stage>,
    files: Vec<File<'a>>,
    methods: Vec<Method>,
    versions: Vec<Version>,
    marks: Vec<Mark>,
    remarks: Vec<Remark<'a>>,
}

#[derive(Serialize)]
pub struct Stage {
    pub name: &'static str,
    pub summary: &'static str,
}

#[derive(Serialize)]
struct File<'a> {
    path: &'a str,
    text: &'a str,
}

#[derive(Serialize)]
struct Method {
    name: String,
    library: bool,
    /// The lines that were lowered into it.
    lines: Vec<u32>,
}

#[derive(Serialize)]
struct Version {
    method: usize,
    signature: String,
    states: Vec<usize>,
    removed: Option<usize>,
    /// The lines that its final IR comes from, inlined ones included.
    lines: Vec<u32>,
}

#[derive(Serialize)]
struct Mark {
    line: u32,
    start: u32,
    end: u32,
    cost: Cost,
    version: VersionId,
    row: usize,
}

#[derive(Serialize)]
struct Remark<'a> {
    line: u32,
    missed: bool,
    text: &'a str,
    hint: Option<&'a str>,
}

/// The code of one method's versions.
#[derive(Serialize)]
pub struct Chapter {
    origins: Vec<Vec<u32>>,
    states: Vec<State>,
    assembly: Vec<(VersionId, Code)>,
}

#[derive(Serialize)]
struct Code {
    text: String,
    /// For each row, an index in the chapter's origins.
    origins: Vec<usize>,
}

#[derive(Serialize)]
struct State {
    stage: usize,
    code: Code,
    blocks: Vec<Node>,
    calls: Vec<(usize, VersionId)>,
}

impl<'a> Report<'a> {
    pub fn new(
        title: &'a str,
        stages: Vec<Stage>,
        history: History,
        marks: Vec<marks::Mark>,
        remarks: &'a [remarks::Remark],
        program: &'a Program,
        listing: Vec<ListedFunction>,
    ) -> Self {
        let numbering = Numbering::new(program);
        let mut own_lines: FxHashMap<_, Vec<u32>> = FxHashMap::default();
        for site in program.sites.values() {
            own_lines.entry(Some(site.function)).or_default().push(numbering.line(site.position));
        }
        let method = |method: &history::Method| Method {
            name: method.name.clone(),
            library: method.is_library,
            lines: ascending(own_lines.remove(&method.owner).unwrap_or_default()),
        };
        let version = |(id, version): (VersionId, &history::Version)| Version {
            method: version.method,
            signature: version.signature.clone(),
            states: version.states.clone(),
            removed: version.removed,
            lines: numbering.lines(history.latest(id).filter(|_| version.removed.is_none())),
        };
        let mark = |marks::Mark { position, cost, version, row }| Mark {
            line: numbering.line(position),
            start: position.start,
            end: position.end,
            cost,
            version,
            row,
        };
        let remark = |remark: &'a remarks::Remark| Remark {
            line: numbering.first_lines[remark.place.file] + remark.place.line - 1,
            missed: remark.is_missed,
            text: &remark.text,
            hint: remark.hint,
        };
        let index = Index {
            title,
            keywords: KEYWORDS.iter().copied().chain(JULIA_KEYWORDS.split(' ')).collect(),
            stages,
            files: program.files.values().map(|file| File { path: &file.path, text: &file.text }).collect(),
            methods: history.methods.iter().map(method).collect(),
            versions: history.versions.iter().enumerate().map(version).collect(),
            marks: marks.into_iter().map(mark).collect(),
            remarks: remarks.iter().map(remark).collect(),
        };
        let mut listings: Vec<Vec<_>> = history.methods.iter().map(|_| Vec::new()).collect();
        for listed in listing {
            let version = history.current[listed.func];
            listings[history.versions[version].method].push((version, listed));
        }
        let methods = history.methods.into_iter().zip(listings);
        let chapters = methods.map(|(method, listing)| chapter(&numbering, method, listing)).collect();
        Report { index, chapters }
    }
}

fn chapter(
    numbering: &Numbering,
    method: history::Method,
    listing: Vec<(VersionId, ListedFunction)>,
) -> Chapter {
    let (mut origins, mut known) = (Vec::new(), FxHashMap::default());
    let mut code = |text: String, sites: Vec<Option<Site>>| {
        let origin = |site| {
            *known.entry(numbering.origin(site)).or_insert_with_key(|lines| {
                origins.push(lines.clone());
                origins.len() - 1
            })
        };
        Code { text, origins: sites.into_iter().map(origin).collect() }
    };
    let state = |history::State { stage, snapshot, calls }| State {
        stage,
        code: code(snapshot.text, snapshot.sites),
        blocks: snapshot.blocks,
        calls,
    };
    let states = method.states.into_iter().map(state).collect();
    let routine = |(version, listed): (VersionId, ListedFunction)| {
        let (rows, sites): (Vec<_>, _) =
            [(listed.symbol + ":", None)].into_iter().chain(listed.lines).unzip();
        (version, code(rows.join("\n"), sites))
    };
    let assembly = listing.into_iter().map(routine).collect();
    Chapter { origins, states, assembly }
}

/// Numbers the source lines.
struct Numbering<'a> {
    program: &'a Program,
    first_lines: PrimaryMap<FileId, u32>,
}

impl<'a> Numbering<'a> {
    fn new(program: &'a Program) -> Self {
        let mut next = 0;
        let mut first_line = |text: &str| {
            let first = next;
            next += text.split('\n').count() as u32;
            first
        };
        Self { program, first_lines: program.files.values().map(|file| first_line(&file.text)).collect() }
    }

    fn line(&self, position: Position) -> u32 {
        self.first_lines[position.file] + position.line - 1
    }

    /// A site's line, then those of the calls through which it was inlined.
    fn origin(&self, site: Option<Site>) -> Vec<u32> {
        let frames = site.into_iter().flat_map(|site| frames(self.program, site));
        frames.map(|frame| self.line(frame.position)).collect()
    }

    /// Every line that some row comes from, in order.
    fn lines(&self, state: Option<&history::State>) -> Vec<u32> {
        let sites = state.into_iter().flat_map(|state| &state.snapshot.sites);
        ascending(sites.flat_map(|&site| self.origin(site)).collect())
    }
}

fn ascending(mut lines: Vec<u32>) -> Vec<u32> {
    lines.sort_unstable();
    lines.dedup();
    lines
}
