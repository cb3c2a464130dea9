//! Where an `include` looks for its file.

use std::path::{Path, PathBuf};

use crate::diagnostics::Diagnostic;
use crate::diagnostics::suggest::did_you_mean;
use crate::petit::stdlib;
use crate::petit::syntax::ast::Include;

const PACKAGES_FOLDER: &str = "packages";

/// Where a text comes from.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Origin {
    Disk(PathBuf),
    /// A file name in the built-in library, and its text.
    Library(String, &'static str),
    Prompt,
}

impl Origin {
    /// Equal for two origins exactly when they are one file.
    pub fn canonical(&self) -> Self {
        match self {
            Self::Disk(path) => Self::Disk(path.canonicalize().unwrap_or_else(|_| path.clone())),
            other => other.clone(),
        }
    }

    pub fn name(&self) -> String {
        match self {
            Self::Disk(path) => path.to_string_lossy().into_owned(),
            Self::Library(name, _) => format!("{}{name}", stdlib::FOLDER),
            Self::Prompt => String::new(),
        }
    }

    pub fn into_path(self) -> Option<PathBuf> {
        if let Self::Disk(path) = self { Some(path) } else { None }
    }

    fn folder(&self) -> &Path {
        match self {
            Self::Disk(path) => path.parent(),
            _ => None,
        }
        .unwrap_or(Path::new(""))
    }
}

pub fn find(include: &Include, includer: &Origin, main: &Origin) -> Result<Origin, Box<Diagnostic>> {
    let name = include.path.as_str();
    let built_in = stdlib::source(name).map(|text| Origin::Library(name.to_owned(), text));
    // What lies beside a file of the library is the library.
    if let (Origin::Library(..), Some(sibling)) = (includer, &built_in) {
        return Ok(sibling.clone());
    }
    let mut folders =
        vec![includer.folder().to_owned(), main.folder().join(PACKAGES_FOLDER), PACKAGES_FOLDER.into()];
    folders.dedup();
    let on_disk = folders.iter().map(|folder| folder.join(name)).find(|path| path.is_file());
    on_disk.map(Origin::Disk).or(built_in).ok_or_else(|| Box::new(not_found(include, &folders)))
}

fn not_found(include: &Include, folders: &[PathBuf]) -> Diagnostic {
    let name = include.path.as_str();
    let places: Vec<String> =
        folders.iter().map(|folder| format!("`{}`", folder.join(name).display())).collect();
    let entries = folders.iter().filter_map(|folder| Path::new(".").join(folder).read_dir().ok()).flatten();
    let files = entries.flatten().filter_map(|entry| entry.file_name().into_string().ok());
    let known: Vec<String> =
        files.filter(|file| file.ends_with(".jl")).chain(stdlib::names().map(str::to_owned)).collect();
    let with_extension = format!("{name}.jl");
    let stem = name.strip_suffix(".jl").unwrap_or(name);
    let similar = if known.contains(&with_extension) {
        Some(format!("did you mean `{with_extension}`?"))
    } else {
        did_you_mean(stem, known.iter().filter_map(|file| file.strip_suffix(".jl")))
    };
    let install = format!("`pjuliac pkg install {stem}` installs it from a registry");
    Diagnostic::error(include.span, format!("cannot find the package `{name}`"))
        .note(format!("looked for {}, then in the built-in library", places.join(", ")))
        .hint(similar.map_or(install.clone(), |similar| format!("{similar} If not, {install}")))
}
