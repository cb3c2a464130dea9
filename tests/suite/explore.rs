//! The page of `--explore`, read without a browser. `tests/browser` clicks through it.

use std::fs;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::read::ZlibDecoder;
use serde_json::Value;

use crate::front::command::Folder;

const SHAPES: &str = include_str!("../browser/shapes.jl");

struct Page {
    html: String,
    index: Value,
    chapters: Vec<Value>,
}

fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap()
}

fn number(value: &Value) -> usize {
    value.as_u64().unwrap() as usize
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

impl Page {
    fn of(source: &str) -> Page {
        let folder = Folder::with(&[("prog.jl", source)]);
        folder.succeeds(&["-w", "prog.jl", "--explore", "page.html"]);
        let html = fs::read_to_string(folder.path("page.html")).unwrap();
        let data = html.split_once("type=\"text/plain\">").unwrap().1.split_once('<').unwrap().0;
        let mut parts = data.split_whitespace().map(|packed| {
            serde_json::from_reader(ZlibDecoder::new(&BASE64_STANDARD.decode(packed).unwrap()[..])).unwrap()
        });
        Page { index: parts.next().unwrap(), chapters: parts.collect(), html }
    }

    fn source_line(&self, line: &Value) -> &str {
        text(&self.index["files"][0]["text"]).split('\n').nth(number(line)).unwrap()
    }

    /// Each kind of cost, with the text that it marks.
    fn marks(&self) -> Vec<String> {
        let describe = |mark: &Value| {
            let characters = self.source_line(&mark["line"]).chars().take(number(&mark["end"]));
            format!("{} {}", text(&mark["cost"]), String::from_iter(characters.skip(number(&mark["start"]))))
        };
        let mut marks: Vec<String> = items(&self.index["marks"]).iter().map(describe).collect();
        marks.dedup();
        marks
    }

    fn versions(&self, name: &str) -> Vec<&Value> {
        let is_named = |version: &&Value| self.index["methods"][number(&version["method"])]["name"] == name;
        items(&self.index["versions"]).iter().filter(is_named).collect()
    }

    /// Each stage that changed a version, with the IR that it left.
    fn history(&self, version: &Value) -> Vec<(&str, &str)> {
        let states = &self.chapters[number(&version["method"])]["states"];
        let states = items(&version["states"]).iter().map(|state| &states[number(state)]);
        states.map(|state| (self.stage(&state["stage"]), text(&state["code"]["text"]))).collect()
    }

    fn stage(&self, stage: &Value) -> &str {
        text(&self.index["stages"][number(stage)]["name"])
    }
}

#[test]
fn remaining_costs_are_marked() {
    let marks = Page::of(SHAPES).marks();
    let has = |mark: &str| marks.iter().any(|found| found == mark);
    for mark in ["tagged shapes[i % 2]", "dynamic area(shape)", "fallback weights[i]", "bounds [twice(x)][x]"]
    {
        assert!(has(mark), "{mark} is not in {marks:#?}");
    }
    assert!(has("allocation newarray(n + 1, 3)") && !has("bounds weights[i]"), "{marks:#?}");
}

#[test]
fn a_variable_of_two_types_is_marked_where_it_is_assigned() {
    let source = "function f(n)
            x = 0
            while n > 0
                println(x)
                if input_eof() x = n * 0.5 else x = n - 1 end
                n -= 1
            end
        end
        f(input_int())";
    let marks = Page::of(source).marks();
    let tagged: Vec<_> = marks.iter().filter(|mark| mark.starts_with("tagged")).collect();
    assert_eq!(tagged, ["tagged n * 0.5", "tagged n - 1"]);
}

#[test]
fn costs_that_the_passes_remove_are_not_marked() {
    let source = "struct Pair\n a\n b\nend
        function first(p::Pair) p.a end
        function first(x::Int64) x end
        function sum(n)
            a = newarray(n, 1)
            total = 0
            for i = 0:(n - 1) total += a[i] + first(Pair(i, n)) end
            total
        end
        println(sum(input_int()))";
    assert_eq!(Page::of(source).marks(), ["allocation newarray(n, 1)"]);
}

#[test]
fn costs_in_a_primitive_that_is_not_inlined_count_at_its_call() {
    let methods: String =
        (0..40).map(|n| format!("struct S{n}\nend\nfunction f(s::S{n}) println({n}) end\n")).collect();
    let values = (0..40).map(|n| format!("S{n}()")).collect::<Vec<_>>().join(", ");
    let marks = Page::of(&format!("{methods}all = [{values}]\nf(all[input_int()])")).marks();
    assert!(marks.contains(&"dynamic f(all[input_int()])".to_owned()), "{marks:#?}");
}

#[test]
fn each_specialisation_has_its_own_history() {
    let page = Page::of(SHAPES);
    let versions = page.versions("twice");
    let signatures: Vec<&str> = versions.iter().map(|version| text(&version["signature"])).collect();
    assert_eq!(signatures, ["(Int64) → Int64", "(Float64) → Float64"]);
    let [ints, floats] = [versions[0], versions[1]].map(|version| page.history(version));
    assert_eq!((ints[0].0, floats[0].0), ("lower", "lower"));
    assert!(ints.iter().all(|(_, ir)| !ir.contains("Float64")));
    assert!(floats.last().unwrap().1.contains("float_add"));
    assert_eq!(page.stage(&versions[1]["removed"]), "inline");
}

#[test]
fn methods_of_one_name_are_kept_apart() {
    let page = Page::of(SHAPES);
    let lowered: Vec<&str> = page.versions("area").iter().map(|version| page.history(version)[0].1).collect();
    let mut owners: Vec<_> =
        lowered.iter().map(|ir| (ir.contains("v0: Square"), ir.contains("v0: Circle"))).collect();
    owners.sort();
    assert_eq!(owners, [(false, true), (true, false)]);
}

#[test]
fn inlined_assembly_leads_to_its_line_and_to_the_call() {
    let page = Page::of(SHAPES);
    let (chapter, code) = (&page.chapters[0], &page.chapters[0]["assembly"][0][1]);
    let row = text(&code["text"]).lines().position(|row| row.contains("addsd")).unwrap();
    let origin = items(&chapter["origins"][number(&code["origins"][row])]);
    let lines: Vec<&str> = origin.iter().map(|line| page.source_line(line).trim()).collect();
    assert_eq!(lines, ["x + x", "println(twice(n), twice(0.5 * n))"]);
}

#[test]
fn the_markup_is_the_same_whatever_the_program_says() {
    let source = "println(\"</script><!-- <script> \u{2028} /* data */ /* script */\")";
    let markup = |page: &Page| {
        let (before, rest) = page.html.split_once("type=\"text/plain\">").unwrap();
        before.to_owned()
            + rest.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "+/=\n".contains(c))
    };
    let page = Page::of(source);
    assert_eq!(page.index["files"][0]["text"], source);
    assert_eq!(markup(&page), markup(&Page::of("")));
    assert_eq!(page.html, Page::of(source).html);
}

#[test]
fn the_page_changes_no_other_file() {
    let folder = Folder::with(&[("prog.jl", SHAPES)]);
    folder.succeeds(&["prog.jl", "-o", "plain.s"]);
    folder.succeeds(&["prog.jl", "--explore", "page.html"]);
    std::os::unix::fs::symlink("prog.jl", folder.path("link.html")).unwrap();
    for source in ["prog.jl", "link.html"] {
        assert!(folder.fails(&["prog.jl", "--explore", source]).contains("another name with `--explore`"));
    }
    assert!(folder.fails(&["prog.jl", "--explore", "./prog.s"]).contains("both the page and the output"));
    assert!(folder.fails(&["prog.jl", "--explore", "absent/page.html"]).contains("cannot write"));
    let read = |name| fs::read_to_string(folder.path(name)).unwrap();
    assert_eq!((read("prog.jl"), read("prog.s")), (SHAPES.to_owned(), read("plain.s")));
}
