//! Sets of run-time types. They can only grow so far, which is why inference ends: too many
//! members become "everything", and arrays nested too deeply become "any array".

use pjuliac_ir::{Tag, Ty, TypeTest};
use smallvec::{SmallVec, smallvec};

const MAX_MEMBERS: usize = 48;
const MAX_ARRAY_DEPTH: u64 = 6;

/// A set of tags, in ascending order. Two unused tags stand for infinitely many.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct TypeSet(SmallVec<[Tag; 2]>);

impl TypeSet {
    /// The member that stands for every tag but [`Tag::UNSET`].
    pub const EVERYTHING: Tag = Tag(Tag::UNSET.0 + 1);
    /// The member that stands for every array.
    pub const ARRAYS: Tag = TypeSet::EVERYTHING.array_of();

    pub fn of(tag: Tag) -> TypeSet {
        let too_deep = tag.depth() > MAX_ARRAY_DEPTH || (tag.is_array() && is_wildcard(tag));
        TypeSet(smallvec![if too_deep { TypeSet::ARRAYS } else { tag }])
    }

    /// What a value of `ty` may be, if nothing else is known.
    pub fn of_ty(ty: Ty) -> TypeSet {
        TypeSet::of(if ty == Ty::Void { Tag::NOTHING } else { ty.tag().unwrap_or(TypeSet::EVERYTHING) })
    }

    pub fn members(&self) -> &[Tag] {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether every member is a single tag.
    pub fn is_finite(&self) -> bool {
        !self.0.iter().copied().any(is_wildcard)
    }

    /// The set's one tag, if it has just one.
    pub fn only(&self) -> Option<Tag> {
        match self.0[..] {
            [tag] if !is_wildcard(tag) => Some(tag),
            _ => None,
        }
    }

    pub fn contains(&self, tag: Tag) -> bool {
        self.0.iter().any(|&member| covers(member, tag))
    }

    pub fn overlaps(&self, other: &TypeSet) -> bool {
        self.0.iter().any(|&tag| other.contains(tag)) || other.0.iter().any(|&tag| self.contains(tag))
    }

    /// Adds the members of `other`, and returns whether any was new.
    pub fn join(&mut self, other: &TypeSet) -> bool {
        let mut grew = false;
        for &tag in &other.0 {
            if !self.contains(tag) {
                let member =
                    if self.0.len() < MAX_MEMBERS || tag == Tag::UNSET { tag } else { TypeSet::EVERYTHING };
                self.0.retain(|&mut old| !covers(member, old));
                self.0.insert(self.0.partition_point(|&old| old < member), member);
                grew = true;
            }
        }
        grew
    }

    /// The set of what `convert` makes of each member.
    pub fn map(&self, convert: impl Fn(Tag) -> Option<Tag>) -> TypeSet {
        let mut result = TypeSet::default();
        for tag in self.0.iter().copied().filter_map(convert) {
            result.join(&TypeSet::of(tag));
        }
        result
    }

    /// The members for which `test` may give `holds`.
    pub fn filter(&self, test: TypeTest, holds: bool) -> TypeSet {
        match (test, holds) {
            (TypeTest::Exact(tag), true) if self.contains(tag) => TypeSet::of(tag),
            (TypeTest::Exact(_), true) => TypeSet::default(),
            (TypeTest::Array, true) if self.0.contains(&TypeSet::EVERYTHING) => TypeSet::of(TypeSet::ARRAYS),
            _ => TypeSet(self.0.iter().copied().filter(|&tag| test.accepts(tag) == holds).collect()),
        }
    }

    /// The answer that `test` gives for every member, if they agree.
    pub fn decide(&self, test: TypeTest) -> Option<bool> {
        let may_pass = match test {
            TypeTest::Exact(tag) => self.contains(tag),
            TypeTest::Array => self.0.iter().any(|&tag| tag.is_array() || tag == TypeSet::EVERYTHING),
        };
        let may_fail = self.0.iter().any(|&tag| !test.accepts(tag));
        (may_pass != may_fail).then_some(may_pass)
    }

    /// The cheapest type that can hold every member.
    pub fn representation(&self) -> Ty {
        match self.only() {
            Some(tag) if tag != Tag::UNSET => Ty::Exact(tag),
            _ if self.is_empty() => Ty::NOTHING,
            _ => [Ty::Object, Ty::Nullable]
                .into_iter()
                .find(|ty| self.0.iter().all(|&tag| ty.admits(tag)))
                .unwrap_or(Ty::Tagged),
        }
    }

    /// The same for a value that the program declares as `declared`, which may know better.
    pub fn representation_within(&self, declared: Ty) -> Ty {
        Some(self.representation()).filter(|&ty| declared.includes(ty)).unwrap_or(declared)
    }
}

fn is_wildcard(tag: Tag) -> bool {
    tag.innermost() == TypeSet::EVERYTHING
}

fn covers(member: Tag, tag: Tag) -> bool {
    match member {
        TypeSet::EVERYTHING => tag != Tag::UNSET,
        TypeSet::ARRAYS => tag.is_array(),
        _ => member == tag,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn set(tags: &[Tag]) -> TypeSet {
        TypeSet(tags.into()).map(Some)
    }

    #[test]
    fn nesting_arrays_stops_growing() {
        let mut types = TypeSet::of(Tag::INT);
        let rounds = (0..100).take_while(|_| types.join(&types.map(|tag| Some(tag.array_of())))).count();
        assert_eq!((rounds, types.members()), (7, &[Tag::INT, TypeSet::ARRAYS][..]));
    }

    #[test]
    fn too_many_structs_become_everything_but_unset() {
        let types = set(&(0..100).map(Tag::structure).collect::<Vec<_>>());
        assert_eq!(types.members(), [TypeSet::EVERYTHING]);
        assert_eq!(types.decide(TypeTest::Exact(Tag::UNSET)), Some(false));
        assert_eq!(types.decide(TypeTest::Array), None);
    }

    #[test]
    fn the_representation_is_the_cheapest_that_fits() {
        let node = Tag::structure(0);
        assert_eq!(set(&[node]).representation(), Ty::Exact(node));
        assert_eq!(set(&[node, Tag::STRING]).representation(), Ty::Object);
        assert_eq!(set(&[node, Tag::NOTHING]).representation(), Ty::Nullable);
        assert_eq!(set(&[Tag::INT, Tag::NOTHING]).representation(), Ty::Tagged);
    }
}
