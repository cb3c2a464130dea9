//! The page of `--explore`: each function's source, IR, control-flow graph and assembly, side by side.
//!
//! A [`Recorder`] watches the program after every stage, and then writes the page. What it saw is
//! JSON, which `page/data.js` describes, compressed one method at a time so that the browser unpacks
//! only what it shows. That is also why no text of the user's ever stands in the HTML.

mod history;
mod marks;
mod report;
mod snapshot;

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::ZlibEncoder;
use pjuliac_backend_x86::ListedFunction;
use pjuliac_ir::Program;
use serde::Serialize;

use crate::remarks::Remark;
use history::History;
use marks::Marker;
use report::{Report, Stage};

/// The parts share one scope, and the last starts the page.
const SCRIPT: &str = concat!(
    include_str!("page/data.js"),
    include_str!("page/diff.js"),
    include_str!("page/heat.js"),
    include_str!("page/layout.js"),
    include_str!("page/rows.js"),
    include_str!("page/source.js"),
    include_str!("page/code.js"),
    include_str!("page/graph.js"),
    include_str!("page/functions.js"),
    include_str!("page/bars.js"),
    include_str!("page/main.js"),
);

/// Gathers what the page shows, as the compiler works.
#[derive(Default)]
pub struct Recorder {
    stages: Vec<Stage>,
    history: History,
    marker: Marker,
}

impl Recorder {
    /// Notes the program as a stage left it. The first stage is the lowering.
    pub fn record(&mut self, name: &'static str, summary: &'static str, program: &Program) {
        self.history.record(self.stages.len(), program);
        self.marker.record(name, program, &self.history);
        self.stages.push(Stage { name, summary });
    }

    /// The page, given the program as last recorded and its assembly.
    pub fn page(
        mut self,
        title: &str,
        program: &Program,
        listing: Vec<ListedFunction>,
        remarks: &[Remark],
    ) -> String {
        self.stages.push(Stage { name: "final", summary: "what the back end is given" });
        let marks = self.marker.marks(program, &self.history);
        let Report { index, chapters } =
            Report::new(title, self.stages, self.history, marks, remarks, program, listing);
        let data: String = [pack(&index)].into_iter().chain(chapters.iter().map(pack)).collect();
        include_str!("page/page.html")
            .replacen("/* style */", include_str!("page/page.css"), 1)
            .replacen("/* script */", SCRIPT, 1)
            .replacen("/* data */", &data, 1)
    }
}

/// One line of text: JSON, compressed, in base 64.
fn pack(value: &impl Serialize) -> String {
    let json = serde_json::to_vec(value).expect("every key is a string");
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::new(4));
    let packed = packer.write_all(&json).and_then(|()| packer.finish()).expect("it is written to memory");
    BASE64_STANDARD.encode(packed) + "\n"
}
