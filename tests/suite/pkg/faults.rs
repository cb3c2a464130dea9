//! Whatever goes wrong, nothing is lost and the project stays usable.

use std::fs;

use serde_json::json;

use super::fixture::{Fixture, sha256, text};
use super::server::Reply;

const SHAPES: &str = "/shapes-0.3.0.jl";

/// Installs and upgrades two packages before it reaches `shapes`.
const BIG_STEP: &str = "install app base@1.2.0";

fn project_with_old_base() -> Fixture {
    let project = Fixture::with_registry();
    project.succeeds("install base@1.0.0");
    project
}

fn assert_recovers(project: &Fixture) {
    project.assert_installed(&[("base", "1.0.0")]);
    project.server.serve(SHAPES, Reply::Whole(text("shapes", "0.3.0")));
    project.succeeds(BIG_STEP);
    project.assert_installed(&[("app", "1.0.0"), ("base", "1.2.0"), ("shapes", "0.3.0")]);
    assert!(!project.path("packages/.pkg/staging").exists());
}

#[test]
fn a_bad_download_changes_nothing() {
    let project = project_with_old_base();
    project.server.withdraw(SHAPES);
    project.refuses(BIG_STEP, "404");
    for (reply, reason) in [
        (Reply::Whole("tampered".into()), "wrong checksum"),
        (Reply::Cut(text("shapes", "0.3.0")), "cannot download"),
        (Reply::Endless, "limit of 16 MiB"),
        (Reply::Redirect(SHAPES.into()), "redirect"),
    ] {
        project.server.serve(SHAPES, reply);
        project.refuses(BIG_STEP, reason);
    }
    assert_recovers(&project);
}

#[test]
fn a_stalled_download_is_given_up() {
    let project = project_with_old_base();
    project.server.serve(SHAPES, Reply::Stalled(text("shapes", "0.3.0")));
    let (status, said) = project.outcome(project.command(BIG_STEP).env("PJULIAC_PKG_TIMEOUT", "1"));
    assert!(status == Some(1) && said.contains("timeout"), "{said}");
    assert_recovers(&project);
}

#[test]
fn a_kill_during_a_download_changes_nothing() {
    let project = project_with_old_base();
    let lock = project.read("pjulia.lock");
    project.server.serve(SHAPES, Reply::Stalled(text("shapes", "0.3.0")));
    let mut child = project.command(BIG_STEP).spawn().unwrap();
    project.server.wait_for_request(SHAPES);
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(project.read("pjulia.lock"), lock);
    assert_recovers(&project);
}

#[test]
fn a_kill_before_the_lock_file_is_written_is_undone() {
    let project = project_with_old_base();
    let renamed = [("app", "1.0.0"), ("base", "1.2.0")].map(|(name, version)| {
        project.write(&format!("packages/{name}.jl"), text(name, version));
        (name, sha256(&text(name, version)))
    });
    project.write("packages/.pkg/journal.json", json!(renamed).to_string());
    project.succeeds("install");
    assert_recovers(&project);
}

#[test]
fn runs_at_once_take_turns() {
    let mut project = Fixture::new();
    let names = ["a", "b", "c", "d", "e", "f"];
    names.iter().for_each(|name| project.publish(name, "1.0.0", &[]));
    project.update();
    let children = names.map(|name| project.command(&format!("install {name}")).spawn().unwrap());
    for child in children {
        assert!(child.wait_with_output().unwrap().status.success());
    }
    fs::remove_dir_all(project.path("packages")).unwrap();
    project.succeeds("install");
    project.assert_installed(&names.map(|name| (name, "1.0.0")));
}

#[test]
fn a_failed_update_keeps_the_old_index_and_registry() {
    let project = Fixture::with_registry();
    project.refuses(&format!("update {}", project.server.url("/typo.json")), "404");
    project.refuses("update nowhere.json", "cannot read nowhere.json");
    project.server.serve("/index.json", Reply::Cut(project.index()));
    project.refuses("update", "cannot download");
    project.server.serve("/index.json", Reply::Whole("<html>".into()));
    project.refuses("update", "is not a package index: expected value at line 1 column 1");
    project.succeeds("install base");
    project.assert_installed(&[("base", "2.0.0")]);
}

#[test]
fn a_locked_version_cannot_change_its_content() {
    let mut project = Fixture::new();
    project.list(json!({"name": "shapes", "version": "0.3.0", "url": SHAPES}));
    project.server.serve(SHAPES, Reply::Whole(text("shapes", "0.3.0")));
    project.update();
    project.succeeds("install shapes");
    fs::remove_file(project.path("packages/shapes.jl")).unwrap();
    project.server.serve(SHAPES, Reply::Whole("rewritten".into()));
    project.update();
    for command in ["install", "install shapes", "upgrade"] {
        project.refuses(command, "wrong checksum");
    }
}

#[test]
fn the_users_own_file_needs_force() {
    let project = Fixture::with_registry();
    project.write("packages/base.jl", "mine = true");
    project.refuses("install shapes", "packages/base.jl is your own file");
    project.refuses("remove base --force", "not installed");
    project.succeeds("install shapes --force");
    project.assert_installed(&[("base", "1.2.0"), ("shapes", "0.3.0")]);
}

#[test]
fn an_edited_file_needs_force() {
    let mut project = Fixture::with_registry();
    project.succeeds("install shapes");
    project.write("packages/base.jl", "edited = true");
    assert!(project.succeeds("search base").contains("edited"));
    assert!(project.succeeds("install app --force").contains("keeping your edits to packages/base.jl"));
    project.publish("base", "1.5.0", &[]);
    project.update();
    project.succeeds("remove app");
    for command in ["install", "install base", "upgrade", "remove shapes"] {
        project.refuses(command, "packages/base.jl has been edited");
    }
    assert_eq!(project.succeeds("install --force"), "Restored base 1.2.0\n");
}

#[test]
fn a_link_in_the_way_is_not_written_through() {
    let project = Fixture::with_registry();
    project.write("notes.txt", "precious");
    std::os::unix::fs::symlink("../notes.txt", project.path("packages/base.jl")).unwrap();
    project.refuses("install base", "your own file");
    project.succeeds("install base --force");
    assert_eq!(project.read("notes.txt").unwrap(), "precious");
}

#[test]
fn a_damaged_or_newer_lock_file_is_left_alone() {
    let project = project_with_old_base();
    let lock = project.read("pjulia.lock").unwrap();
    for (from, to, reason) in [
        ("\"format\": 1", "\"format\": 2", "has format 2"),
        ("\"requirements\"", "<<<<<<< HEAD", "pjulia.lock is damaged: key must be a string at line 4"),
        ("\"name\": \"base\"", "\"name\": \"../base\"", "expected a package name"),
        ("base@=1.0.0", "base@^2", "meets the requirement base@^2"),
    ] {
        project.write("pjulia.lock", lock.replace(from, to));
        project.refuses("install", reason);
        project.refuses("update", reason);
    }
}

#[test]
fn converted_line_ends_are_no_edit() {
    let project = project_with_old_base();
    project.write("packages/base.jl", text("base", "1.0.0").replace('\n', "\r\n"));
    assert!(project.succeeds("search base").contains("installed"));
    assert!(project.succeeds("install").contains("Nothing to install"));
    assert_installs_newest_base(&project);
}

fn assert_installs_newest_base(project: &Fixture) {
    project.succeeds("install base@2.0.0");
    project.assert_installed(&[("base", "2.0.0")]);
}

#[test]
fn the_packages_and_the_lock_file_may_be_links_to_another_file_system() {
    for linked in ["packages", "pjulia.lock"] {
        let mut project = Fixture::new();
        project.publish("base", "2.0.0", &[]);
        let elsewhere = tempfile::tempdir_in("/dev/shm").unwrap();
        fs::create_dir(elsewhere.path().join("packages")).unwrap();
        std::os::unix::fs::symlink(elsewhere.path().join(linked), project.path(linked)).unwrap();
        project.update();
        assert_installs_newest_base(&project);
        assert!(project.path(linked).is_symlink() && project.read("pjulia.lock").unwrap().contains("2.0.0"));
        assert_eq!(fs::read_dir(project.path("")).unwrap().count(), 2);
    }
}

#[test]
fn output_that_is_lost_fails_the_command() {
    let project = Fixture::new();
    let (status, said) =
        project.outcome(project.command("list").stdout(fs::File::create("/dev/full").unwrap()));
    assert!(status == Some(1) && said.contains("cannot write to standard output"), "{said}");
}
