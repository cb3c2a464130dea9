//! Hostile and damaged indexes and lock files.

use std::fs;

use serde_json::json;

use super::fixture::Fixture;
use super::server::Reply;

#[test]
fn names_cannot_lead_out_of_the_packages_folder() {
    let mut project = Fixture::with_registry();
    let outside = project.path("outside").display().to_string();
    for name in ["../escape", &outside, "a/b", "..", ".pkg", "", "-rf", "a\0b", &"long".repeat(99)] {
        project.list(json!({"name": name, "version": "1.0.0", "url": "base-1.0.0.jl"}));
    }
    project.publish("carrier", "1.0.0", &["../escape"]);
    let said = project.update();
    assert!(said.contains("3 packages") && said.matches("is not a package name").count() == 10, "{said}");
    project.refuses("install carrier", "there is no package carrier");
}

#[test]
fn a_remote_index_cannot_reach_local_files() {
    let mut project = Fixture::new();
    project.write("secret.jl", "secret = 1");
    let path = project.path("secret.jl").display().to_string();
    project.list(json!({"name": "by_url", "version": "1.0.0", "url": format!("file://{path}")}));
    project.list(json!({"name": "by_path", "version": "1.0.0", "url": path}));
    project.list(json!({"name": "by_redirect", "version": "1.0.0", "url": "hop"}));
    project.server.serve("/hop", Reply::Redirect(format!("file://{path}")));
    assert!(project.update().contains("a remote index cannot point at a local file"));
    project.refuses("install by_url", "there is no package");
    project.refuses("install by_path", "404");
    project.refuses("install by_redirect", "cannot download");
}

#[test]
fn text_cannot_drive_the_terminal() {
    let mut project = Fixture::new();
    let hostile = "\u{1b}[2J\u{9b}31m\u{7}\r\nforged\u{202e}";
    project.list(json!({"name": "loud", "version": "1.0.0", "description": hostile, "url": "absent"}));
    project.list(json!({"name": hostile, "version": hostile, "url": hostile}));
    let said = project.update() + &project.succeeds("list") + &project.succeeds("search loud");
    assert!(
        !said.contains(['\u{1b}', '\u{9b}', '\u{7}', '\r', '\u{202e}']) && !said.contains("\nforged"),
        "{said:?}"
    );
}

#[test]
fn an_endless_index_is_refused() {
    let project = Fixture::with_registry();
    project.server.serve("/index.json", Reply::Endless);
    project.refuses("update", "limit of 16 MiB");
    project.refuses("update /dev/zero", "not an ordinary file");
}

#[test]
fn installing_runs_no_code() {
    let mut project = Fixture::new();
    project.list(json!({"name": "noisy", "version": "1.0.0", "url": "noisy.jl"}));
    project.server.serve("/noisy.jl", Reply::Whole("println(\"ran\")\nerror(\"ran\")\n".into()));
    project.update();
    assert_eq!(project.succeeds("install noisy"), "Installed noisy 1.0.0\n");
}

/// The registry is a folder, so that no mutated address is ever dialled.
#[test]
fn mutated_indexes_and_lock_files_get_a_result_or_an_error() {
    let project = Fixture::with_registry();
    for (name, version) in [("base", "1.0.0"), ("base", "1.2.0"), ("shapes", "0.3.0"), ("app", "1.0.0")] {
        project.write(&format!("registry/{name}-{version}.jl"), super::fixture::text(name, version));
    }
    let index = project.index();
    project.write("registry/index.json", &index);
    project.succeeds("update registry");
    project.succeeds("install app");
    let lock = project.read("pjulia.lock").unwrap();

    let mut rng = fastrand::Rng::with_seed(5);
    let mut statuses = Vec::new();
    for round in 0..120 {
        let _ = fs::remove_dir_all(project.path("packages"));
        let mutates_index = round % 2 == 0;
        project.write(
            "registry/index.json",
            if mutates_index { mutate(&index, &mut rng) } else { index.clone().into() },
        );
        project
            .write("pjulia.lock", if mutates_index { lock.clone().into() } else { mutate(&lock, &mut rng) });
        for command in
            ["install", rng.choice(["upgrade", "install base shapes", "remove app", "list"]).unwrap()]
        {
            let (status, said) = project.outcome(&mut project.command(command));
            assert!(matches!(status, Some(0 | 1)) && !said.is_empty(), "round {round}, {command}: {said}");
            statuses.push(status);
        }
    }
    assert!(statuses.contains(&Some(0)) && statuses.contains(&Some(1)));
}

fn mutate(text: &str, rng: &mut fastrand::Rng) -> Vec<u8> {
    const WORDS: &[&str] = &[
        "",
        "app",
        "base",
        "shapes@*",
        "app@<0",
        "matrix",
        "0.0.0",
        "1.2.0",
        "99999999999999999999.0.0",
        "\\u0000",
        "%ff",
    ];
    const PUNCTUATION: &[&[u8]] = &[b"", b"[", b"{", b"\"", b",", b"null", b"-1e999", b"\xff", b"@"];
    if rng.u8(..3) == 0 {
        let start = rng.usize(..text.len());
        let end = (start + rng.usize(..20)).min(text.len());
        return [&text.as_bytes()[..start], rng.choice(PUNCTUATION).unwrap(), &text.as_bytes()[end..]]
            .concat();
    }
    // Changing whole strings keeps the JSON valid, and so reaches further.
    let mut pieces: Vec<_> = text.split('"').collect();
    for _ in 0..rng.usize(1..3) {
        let string = 2 * rng.usize(..pieces.len() / 2) + 1;
        pieces[string] = rng.choice(WORDS).unwrap();
    }
    pieces.join("\"").into_bytes()
}
