//! An empty project, and a registry to publish to.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use tempfile::TempDir;

use super::server::{Reply, Server};

pub struct Fixture {
    pub server: Server,
    entries: Vec<Value>,
    folder: TempDir,
}

/// The text of a published package.
pub fn text(name: &str, version: &str) -> String {
    format!("version = \"{name} {version}\"\n")
}

pub fn sha256(text: &str) -> String {
    Sha256::digest(text).iter().map(|byte| format!("{byte:02x}")).collect()
}

impl Fixture {
    pub fn new() -> Self {
        Self { server: Server::start(), entries: Vec::new(), folder: TempDir::new().unwrap() }
    }

    /// A project whose registry serves HTTPS with the certificate in `root.pem`.
    pub fn secure() -> Self {
        let folder = TempDir::new().unwrap();
        Self { server: Server::start_secure(&folder.path().join("root.pem")), entries: Vec::new(), folder }
    }

    /// A project that has seen a registry where `app` needs `shapes`, which needs `base`.
    pub fn with_registry() -> Self {
        let mut fixture = Self::new();
        fixture.publish("base", "1.0.0", &[]);
        fixture.publish("base", "1.2.0", &[]);
        fixture.publish("base", "2.0.0", &[]);
        fixture.publish("shapes", "0.3.0", &["base@^1.0", "matrix"]);
        fixture.publish("app", "1.0.0", &["shapes"]);
        fixture.update();
        fixture
    }

    pub fn publish(&mut self, name: &str, version: &str, dependencies: &[&str]) {
        let (file, text) = (format!("{name}-{version}.jl"), text(name, version));
        self.list(json!({
            "name": name, "version": version, "description": format!("All about {name}"),
            "dependencies": dependencies, "url": file, "sha256": sha256(&text),
        }));
        self.server.serve(&format!("/{file}"), Reply::Whole(text));
    }

    /// Adds an entry to the index.
    pub fn list(&mut self, entry: Value) {
        self.entries.push(entry);
        self.server.serve("/index.json", Reply::Whole(self.index()));
    }

    pub fn index(&self) -> String {
        json!({ "packages": self.entries }).to_string()
    }

    pub fn update(&self) -> String {
        self.succeeds(&format!("update {}", self.server.url("/index.json")))
    }

    pub fn command(&self, words: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_pjuliac"));
        command.arg("pkg").args(words.split(' ')).current_dir(&self.folder);
        // No proxy, login or certificate of whoever runs the tests may count.
        command.env_clear();
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// The exit status of a command, and all that it printed.
    pub fn outcome(&self, command: &mut Command) -> (Option<i32>, String) {
        let output = command.output().unwrap();
        (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
    }

    /// The outcome of a command with these environment variables.
    pub fn outcome_with(&self, words: &str, variables: &[(&str, &str)]) -> (Option<i32>, String) {
        self.outcome(self.command(words).envs(variables.iter().copied()))
    }

    #[track_caller]
    pub fn succeeds(&self, words: &str) -> String {
        let (status, said) = self.outcome(&mut self.command(words));
        assert_eq!(status, Some(0), "{said}");
        said
    }

    /// Checks that a command fails, says why, and changes nothing.
    #[track_caller]
    pub fn refuses(&self, words: &str, reason: &str) -> String {
        let before = (self.packages(), self.read("pjulia.lock"));
        let (status, said) = self.outcome(&mut self.command(words));
        assert!(status == Some(1) && said.contains(reason), "{status:?}: {said}");
        assert_eq!((self.packages(), self.read("pjulia.lock")), before);
        said
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn read(&self, name: &str) -> Option<String> {
        fs::read_to_string(self.path(name)).ok()
    }

    pub fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    /// The name and text of every file in `packages/`.
    pub fn packages(&self) -> BTreeMap<String, String> {
        let entries = fs::read_dir(self.path("packages")).into_iter().flatten().flatten();
        let file = |entry: fs::DirEntry| {
            Some((entry.file_name().into_string().ok()?, fs::read_to_string(entry.path()).ok()?))
        };
        entries.filter_map(file).collect()
    }

    #[track_caller]
    pub fn assert_installed(&self, releases: &[(&str, &str)]) {
        let expected = releases.iter().map(|(name, version)| (format!("{name}.jl"), text(name, version)));
        assert_eq!(self.packages(), expected.collect());
    }
}
