//! Interned names. Two names are equal exactly when they share their text's address.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Mutex;

use rustc_hash::{FxBuildHasher, FxHashSet};

/// The name of a variable, a field or a module, or the text of a Symbol.
///
/// Its hash changes from run to run, so no output may depend on the order of a map keyed by it.
#[derive(Clone, Copy, Eq)]
pub struct Name(&'static str);

static NAMES: Mutex<FxHashSet<&'static str>> = Mutex::new(FxHashSet::with_hasher(FxBuildHasher));

impl Name {
    pub fn new(text: &str) -> Name {
        let mut names = NAMES.lock().expect("interning does not panic");
        if let Some(known) = names.get(text) {
            return Name(known);
        }
        let kept: &'static str = String::leak(text.to_owned());
        names.insert(kept);
        Name(kept)
    }

    pub fn as_str(self) -> &'static str {
        self.0
    }
}

impl From<&str> for Name {
    fn from(text: &str) -> Name {
        Name::new(text)
    }
}

impl PartialEq for Name {
    fn eq(&self, other: &Name) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Hash for Name {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_usize(self.0.as_ptr() as usize);
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.0)
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, ":{}", self.0)
    }
}
