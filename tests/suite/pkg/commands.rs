//! Each command, when all goes well or the request cannot be met.

use std::fs;

use serde_json::{Value, json};

use super::fixture::{Fixture, sha256, text};
use super::server::Reply;

#[test]
fn without_a_registry_the_built_in_packages_are_there() {
    let project = Fixture::new();
    assert_eq!(project.succeeds("list").lines().count(), pjuliac::petit::stdlib::names().count());
    let found = project.succeeds("search ACKERMANN");
    assert!(found.starts_with("acker ") && found.lines().count() == 1, "{found}");
    assert!(project.succeeds("search xyzzy").contains("No package"));
    assert!(project.succeeds("install matrix").contains("already there"));
    assert!(project.succeeds("update").contains("no registry"));
    project.succeeds("install");
    project.succeeds("upgrade");
    project.refuses("install shapes", "pjuliac pkg update REGISTRY");
    project.refuses("remove matrix", "built in");
    assert_eq!(fs::read_dir(project.path("")).unwrap().count(), 0);
}

#[test]
fn install_brings_and_locks_dependencies() {
    let project = Fixture::with_registry();
    let said = project.succeeds("install app@^1");
    assert_eq!(said, "Installed app 1.0.0\nInstalled base 1.2.0\nInstalled shapes 0.3.0\n");
    project.assert_installed(&[("app", "1.0.0"), ("base", "1.2.0"), ("shapes", "0.3.0")]);
    let lock: Value = serde_json::from_str(&project.read("pjulia.lock").unwrap()).unwrap();
    assert_eq!(lock["format"], 1);
    assert_eq!(lock["registry"], project.server.url("/index.json"));
    assert_eq!(lock["requirements"], json!(["app@^1"]));
    assert_eq!(lock["packages"][1]["source"], project.server.url("/base-1.2.0.jl"));
    assert_eq!(lock["packages"][1]["sha256"], sha256(&text("base", "1.2.0")));

    project.server.take_requests();
    assert_eq!(project.succeeds("install app"), "app 1.0.0 is already installed\n");
    assert!(project.server.take_requests().is_empty());
    let found = project.succeeds("search base");
    assert_eq!(found, "base  1.2.0  installed (2.0.0 exists)  All about base\n");
}

#[test]
fn an_installed_package_can_be_included() {
    let project = Fixture::with_registry();
    project.succeeds("install base@1.0.0");
    project.write("main.jl", "include(\"base.jl\")\nprintln(base::version)\n");
    let mut run = assert_cmd::Command::new(env!("CARGO_BIN_EXE_pjuliac"));
    run.args(["run", "main.jl"]).current_dir(project.path("")).assert().success().stdout("base 1.0.0\n");
}

#[test]
fn the_original_index_format_loads() {
    let mut project = Fixture::new();
    for name in ["random", "dice"] {
        let url = project.server.url(&format!("/{name}.jl"));
        project.list(
            json!({"name": name, "version": "0.1.4", "description": "Dés", "dependencies": [], "url": url}),
        );
        project.server.serve(&format!("/{name}.jl"), Reply::Whole(text(name, "0.1.4")));
    }
    assert!(project.update().contains("2 packages"));
    assert!(project.succeeds("install random dice").contains("pjuliac pkg install random@0.1.4"));
    project.assert_installed(&[("dice", "0.1.4")]);
    assert!(project.succeeds("install random@0.1.4").contains("hides the built-in"));
    project.succeeds("remove dice");
    project.assert_installed(&[("random", "0.1.4")]);
}

#[test]
fn only_upgrade_moves_versions_and_within_requirements() {
    let mut project = Fixture::with_registry();
    project.succeeds("install base@^1 app");
    for (name, version) in [("base", "1.3.0"), ("base", "1.4.0-beta"), ("extra", "1.0.0")] {
        project.publish(name, version, &[]);
    }
    project.publish("app", "2.0.0", &["extra"]);
    let lock = project.read("pjulia.lock");
    project.succeeds("update");
    assert_eq!(project.read("pjulia.lock"), lock);
    project.succeeds("install extra");
    project.assert_installed(&[("app", "1.0.0"), ("base", "1.2.0"), ("extra", "1.0.0"), ("shapes", "0.3.0")]);
    assert_eq!(project.succeeds("upgrade base"), "Upgraded base 1.2.0 to 1.3.0\n");
    assert_eq!(project.succeeds("upgrade"), "Upgraded app 1.0.0 to 2.0.0\nRemoved shapes 0.3.0\n");
    project.assert_installed(&[("app", "2.0.0"), ("base", "1.3.0"), ("extra", "1.0.0")]);
    assert!(project.succeeds("upgrade").contains("Nothing to upgrade"));
    project.refuses("upgrade shapes", "not installed");
}

#[test]
fn install_alone_restores_the_lock_file_without_the_index() {
    let mut project = Fixture::with_registry();
    project.succeeds("install shapes");
    project.publish("base", "1.9.0", &[]);
    project.server.withdraw("/index.json");
    fs::remove_dir_all(project.path("packages")).unwrap();
    assert!(project.succeeds("list").contains("missing"));
    project.succeeds("install");
    project.assert_installed(&[("base", "1.2.0"), ("shapes", "0.3.0")]);
}

#[test]
fn the_solver_goes_back_to_older_versions() {
    let mut project = Fixture::with_registry();
    project.publish("plot", "1.0.0", &["base@~1.0"]);
    project.publish("plot", "1.1.0", &["base@^2"]);
    project.publish("plot", "1.2.0", &["absent"]);
    project.update();
    project.succeeds("install plot shapes");
    project.assert_installed(&[("base", "1.0.0"), ("plot", "1.0.0"), ("shapes", "0.3.0")]);
}

#[test]
fn impossible_requests_are_explained() {
    let mut project = Fixture::with_registry();
    project.publish("broken", "1.0.0", &["absent@^1"]);
    project.update();
    let chain = "  the project needs app\n  the project needs base@^2\n  app 1.0.0 needs shapes\n  shapes 0.3.0 needs base@^1.0\n";
    project.refuses("install app base@2", chain);
    project.refuses("install base@3", "base@^3, but the registry has only 2.0.0, 1.2.0, 1.0.0");
    project.refuses("install broken", "broken 1.0.0 needs absent@^1, which the registry does not have");
    project.refuses("install shaeps", "Did you mean shapes?");
    project.refuses("install base@latest", "is not a requirement");
    project.refuses("install ../base", "is not a package name");
}

#[test]
fn remove_takes_only_what_nothing_needs() {
    let project = Fixture::with_registry();
    project.succeeds("install app base");
    project.refuses("remove shapes", "needed by app 1.0.0");
    project.refuses("remove base --force", "needed by shapes 0.3.0");
    project.refuses("remove absent", "not installed");
    assert_eq!(project.succeeds("remove app"), "Removed app 1.0.0\nRemoved shapes 0.3.0\n");
    project.assert_installed(&[("base", "1.2.0")]);
}

#[test]
fn a_registry_may_be_a_folder() {
    let project = Fixture::new();
    let index = r#"{"packages": [{"name": "été", "version": "1.0.0", "url": "files/%C3%A9%20t.jl"}]}"#;
    project.write("régistre/index.json", format!("\u{feff}{index}\r\n"));
    project.write("régistre/files/é t.jl", text("été", "1.0.0"));
    project.succeeds("update régistre");
    project.succeeds("install été.jl");
    project.assert_installed(&[("été", "1.0.0")]);
    assert!(project.read("pjulia.lock").unwrap().contains("\"régistre/files/é t.jl\""));
}

#[test]
fn links_start_from_where_the_index_really_is() {
    let project = Fixture::with_registry();
    project.server.serve("/old/index.json", Reply::Redirect("/index.json".into()));
    project.succeeds(&format!("update {}", project.server.url("/old/")));
    project.succeeds("install base");
    project.assert_installed(&[("base", "2.0.0")]);
}

#[test]
fn a_folders_url_needs_no_last_slash() {
    let project = Fixture::with_registry();
    project.server.serve("/petit/index.json", Reply::Whole(project.index()));
    project.server.serve("/petit/", Reply::Whole("<html>".into()));
    for reply in [Reply::Status(404), Reply::Redirect("/petit/".into())] {
        project.server.serve("/petit", reply);
        let said = project.succeeds(&format!("update {}", project.server.url("/petit")));
        assert!(said.contains("/petit/index.json: 3 packages"), "{said}");
    }
}

#[test]
fn one_malformed_entry_does_not_spoil_the_index() {
    let mut project = Fixture::with_registry();
    project.list(
        json!({"name": "a", "version": "1.0.0", "url": "a", "description": null, "dependencies": null}),
    );
    project.list(json!({"name": "b", "version": 1, "url": "b"}));
    project.list(json!(null));
    let said = project.update();
    assert!(said.contains("4 packages") && said.contains("skipping b ?: invalid type"), "{said}");
}

#[test]
fn a_build_that_is_asked_for_is_the_one_installed() {
    let mut project = Fixture::new();
    for version in ["1.0.0+2", "1.0.0+10"] {
        project.publish("a", version, &[]);
    }
    project.update();
    project.succeeds("install a@1.0.0+2");
    project.succeeds("upgrade");
    project.assert_installed(&[("a", "1.0.0+2")]);
    project.refuses("install a@1.0.0+3", "a@=1.0.0+3, but the registry has only");
}
