//! Reads a file and everything it includes.
//!
//! Each distinct file is read and parsed once, into a [`Unit`]. The checker then makes one instance
//! of a unit for every `include` that reaches it. Instances are counted here, on the graph of
//! units, so a program whose includes double at each level is refused before any is made.

mod read;
mod search;

use std::path::{Path, PathBuf};

use cranelift_entity::{PrimaryMap, entity_impl};
use rustc_hash::FxHashMap;

pub use read::read_source;
use search::Origin;

use crate::diagnostics::{Diagnostic, MAX_SHOWN};
use crate::limits::{MAX_INSTANCES, MAX_SOURCE_BYTES};
use crate::petit::syntax::{self, ast};
use crate::source::{SourceMap, Span};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct UnitId(u32);
entity_impl!(UnitId, "unit");

/// A parsed file.
pub struct Unit {
    pub syntax: ast::File,
    pub packages: Vec<Package>,
    /// How many instances its includes make, directly or not.
    instances: usize,
    /// The size of its source and of those instances.
    bytes: usize,
}

/// A resolved `include`.
pub struct Package {
    /// The file's stem, by which its members are reached.
    pub name: String,
    pub unit: UnitId,
}

/// A main file with all that it includes.
pub struct Units {
    pub units: PrimaryMap<UnitId, Unit>,
    pub main: UnitId,
    /// The files that were read from disk.
    pub paths: Vec<PathBuf>,
}

/// What the main text is.
#[derive(Clone, Copy)]
pub enum Main<'a> {
    /// The text of the file at this path.
    File(&'a Path),
    /// An entry of the REPL, where an `include` may stand anywhere.
    Entry,
}

/// Parses the text last added to `sources`, and loads its includes.
pub fn load(sources: &mut SourceMap, main: Main) -> Result<Units, Vec<Diagnostic>> {
    let origin = match main {
        Main::File(path) => Origin::Disk(path.to_owned()),
        Main::Entry => Origin::Prompt,
    };
    let mut loader = Loader {
        sources,
        main: origin.clone(),
        units: PrimaryMap::new(),
        loaded: FxHashMap::default(),
        chain: Vec::new(),
        bytes_read: 0,
        errors: Vec::new(),
    };
    match loader.unit(&origin) {
        Some(main) if loader.errors.is_empty() => {
            let paths = loader.loaded.into_keys().filter_map(Origin::into_path).collect();
            Ok(Units { units: loader.units, main, paths })
        }
        _ => Err(loader.errors),
    }
}

struct Loader<'a> {
    sources: &'a mut SourceMap,
    main: Origin,
    units: PrimaryMap<UnitId, Unit>,
    /// By canonical origin; `None` for a file with errors.
    loaded: FxHashMap<Origin, Option<UnitId>>,
    /// The files being loaded, outermost first, by canonical origin and name.
    chain: Vec<(Origin, String)>,
    bytes_read: usize,
    errors: Vec<Diagnostic>,
}

impl Loader<'_> {
    /// Makes a unit of the text last added to the sources.
    fn unit(&mut self, origin: &Origin) -> Option<UnitId> {
        let source = self.sources.files().last()?;
        let (canonical, bytes) = (origin.canonical(), source.text.len());
        self.bytes_read += bytes;
        self.chain.push((canonical.clone(), source.name.clone()));
        let parsed = syntax::parse(source).map_err(|errors| self.errors.extend(errors)).ok();
        let unit = parsed.and_then(|syntax| self.with_includes(syntax, bytes, origin));
        self.chain.pop();
        let id = unit.map(|unit| self.units.push(unit));
        self.loaded.insert(canonical, id);
        id
    }

    fn with_includes(&mut self, syntax: ast::File, mut bytes: usize, origin: &Origin) -> Option<Unit> {
        let (mut packages, mut instances) = (Vec::new(), 0);
        let mut included: FxHashMap<String, Span> = FxHashMap::default();
        let mut at_top = true;
        for item in &syntax.items {
            let ast::Item::Include(include) = item else {
                at_top = *origin == Origin::Prompt;
                continue;
            };
            if self.errors.len() > MAX_SHOWN {
                return None;
            }
            if !at_top {
                let error = Diagnostic::error(include.span, "an `include` must come before anything else");
                self.errors.push(error.hint("move it to the top of the file"));
            }
            let name =
                Path::new(&include.path).file_stem().unwrap_or_default().to_string_lossy().into_owned();
            if let Some(first) = included.insert(name.clone(), include.span) {
                let error =
                    Diagnostic::error(include.span, format!("the package `{name}` is included twice"));
                self.errors
                    .push(error.label(first, "first included here").note(self.chain_to(&include.path)));
                continue;
            }
            let Some(unit) = self.package(include, origin) else { continue };
            instances += 1 + self.units[unit].instances;
            bytes += self.units[unit].bytes;
            if instances > MAX_INSTANCES || bytes > MAX_SOURCE_BYTES {
                // Every file above this one is too large as well, and one error says it.
                if self.errors.is_empty() {
                    self.errors.push(too_large(include.span, instances));
                }
                return None;
            }
            packages.push(Package { name, unit });
        }
        Some(Unit { syntax, packages, instances, bytes })
    }

    fn package(&mut self, include: &ast::Include, includer: &Origin) -> Option<UnitId> {
        let origin =
            search::find(include, includer, &self.main).map_err(|error| self.errors.push(*error)).ok()?;
        let canonical = origin.canonical();
        if self.chain.iter().any(|(loading, _)| *loading == canonical) {
            let error = Diagnostic::error(include.span, format!("`{}` includes itself", include.path));
            let hint = if includer.canonical() == canonical {
                "a file hides the package of the same name: rename it"
            } else {
                "move what these files share into a file of its own"
            };
            self.errors.push(error.note(self.chain_to(&origin.name())).hint(hint));
            return None;
        }
        if let Some(&known) = self.loaded.get(&canonical) {
            return known;
        }
        if self.chain.len() > MAX_INSTANCES || self.bytes_read > MAX_SOURCE_BYTES {
            self.errors.push(too_large(include.span, self.chain.len()));
            return None;
        }
        match &origin {
            Origin::Library(_, text) => _ = self.sources.add(&origin.name(), text),
            Origin::Disk(path) => {
                _ = read_source(self.sources, path).map_err(|error| self.errors.push(*error)).ok()?
            }
            Origin::Prompt => return None,
        }
        self.unit(&origin)
    }

    fn chain_to(&self, last: &str) -> String {
        let names: Vec<&str> = self.chain.iter().map(|(_, name)| name.as_str()).chain([last]).collect();
        format!("the chain of includes is {}", names.join(" -> "))
    }
}

fn too_large(span: Span, instances: usize) -> Diagnostic {
    let excess = if instances > MAX_INSTANCES {
        format!("{MAX_INSTANCES} package instances")
    } else {
        format!("{} MiB of source", MAX_SOURCE_BYTES >> 20)
    };
    Diagnostic::error(span, format!("this `include` takes the program past {excess}"))
        .note("every `include` makes its own instance of the package and of all that it includes")
        .hint("reach a package through one that already includes it: `outer::inner::name`")
}
