//! Notices a program of the open world whose types grow without end, before compiling it takes all the memory.

use rustc_hash::FxHashMap;

use crate::Specialiser;
use crate::define::methods::Method;
use crate::facts::Fact;
use crate::scopes::Module;
use crate::types::DEEPEST_NESTING;

/// How many instances one of the program's methods may get during one top-level statement.
const MOST_INSTANCES: usize = 4000;
/// An instance on more arguments than any before it counts once more for each so many.
const ARGUMENTS_PER_INSTANCE: usize = 16;

#[derive(Default)]
pub struct Growth {
    methods: FxHashMap<Method, Count>,
    /// A method that has too many instances.
    culprit: Option<Method>,
}

#[derive(Default)]
struct Count {
    instances: usize,
    most_arguments: usize,
}

impl Specialiser<'_> {
    pub(super) fn count_instance(&mut self, method: Method, params: &[Fact]) {
        if !self.is_open() || self.methods.list[method].module == Module::BASE {
            return;
        }
        let arguments =
            params.iter().map(|&param| self.facts.as_tuple(param).map_or(1, |all| all.len())).sum();
        let count = self.growth.methods.entry(method).or_default();
        count.instances += 1;
        if arguments > count.most_arguments {
            count.instances += count.most_arguments / ARGUMENTS_PER_INSTANCE;
            count.most_arguments = arguments;
        }
        if count.instances > MOST_INSTANCES {
            self.growth.culprit = Some(method);
        }
    }

    /// Why a late call on these arguments is not to be compiled, if it is not.
    pub(super) fn runaway(&mut self, args: &[Fact]) -> Option<String> {
        let shapes = args.iter().flat_map(|&arg| self.facts.shapes(arg));
        if shapes.map(|&shape| self.facts.shape_type(shape)).any(|ty| self.types.depth(ty) > DEEPEST_NESTING)
        {
            return Some(format!("types that nest more than {DEEPEST_NESTING} levels deep"));
        }
        let name = self.methods.list[self.growth.culprit.take()?].definition.name;
        Some(format!("calling `{name}` with this many different types"))
    }
}
