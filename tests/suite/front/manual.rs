//! Runs the examples of the README and of `docs/`.
//!
//! A `julia` block is the file `prog.jl`. An `input` block after it is its standard input, an
//! `output` block what it prints, an `error` block what refuses it, a `check` block what `pjuliac check`
//! finds, and a `console` block that
//! starts with a `pjuliac` command on `prog.jl` what that command prints.

use std::fs;
use std::path::Path;

use super::command::Folder;

#[test]
fn examples_print_what_the_manual_says() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages = fs::read_dir(root.join("docs")).unwrap().chain(fs::read_dir(root).unwrap());
    let pages = pages
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|end| end == "md"));
    let (folder, mut checked) = (Folder::with(&[]), 0);
    for page in pages {
        let (text, mut input) = (fs::read_to_string(&page).unwrap(), "");
        for (language, block) in
            text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
        {
            let (printed, expected) = match (language, block.split_once('\n')) {
                ("julia", _) => {
                    folder.write("prog.jl", block);
                    input = "";
                    continue;
                }
                ("input", _) => {
                    input = block;
                    continue;
                }
                ("output", _) => {
                    let outcome = folder.pjuliac_with_input(&["run", "prog.jl"], input);
                    (outcome.stdout + &outcome.stderr, block)
                }
                ("error", _) => (folder.fails(&["run", "prog.jl"]), block),
                ("check", _) => (folder.fails(&["check", "prog.jl"]), block),
                ("console", Some((command, shown)))
                    if command.starts_with("$ pjuliac --") && command.ends_with(" prog.jl") =>
                {
                    (folder.succeeds(&command.split(' ').skip(2).collect::<Vec<_>>()), shown)
                }
                _ => continue,
            };
            assert_eq!(printed, expected, "in {}", page.display());
            checked += 1;
        }
    }
    assert!(checked >= 9);
}
