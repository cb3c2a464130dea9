//! Branches on what a value is: the inner nodes of plans.

use pjuliac_ir::{Block, Cond, Edge, Op, Terminator, Ty, TypeTest, Value};

use super::layout::Form;
use super::values::IS_NULL;
use super::{Emitter, Held, Paths};
use crate::facts::{Constant, Fact, Shape, ShapeData, ShapeList};
use crate::plan::Plan;

/// Up to this many native tags are tested one by one, which the passes can follow through to later tests.
const MOST_TESTS: usize = 4;

impl Emitter<'_> {
    /// Branches to a block for each group of the value's shapes. It has a shape of one of them.
    pub(super) fn switch_on_shape(&mut self, value: &Held, groups: &[ShapeList]) -> Vec<Block> {
        if groups.len() == 1 {
            return vec![self.block];
        }
        let targets: Vec<Block> = groups.iter().map(|_| self.func.add_block()).collect();
        let has_many_tags = |&shape: &Shape| shape == Shape::ANY || self.known.is_deep(shape);
        let default = (0..groups.len())
            .max_by_key(|&index| (groups[index].iter().any(has_many_tags), groups[index].len()))
            .expect("there are groups");
        let target_of =
            |shape: Shape| targets[groups.iter().position(|group| group.contains(&shape)).unwrap_or(default)];
        let form = self.layout(value.fact).form;
        if let Form::Niche { full, empty, marker } = form {
            let is_null = self.builder().is(value.words[marker], IS_NULL);
            self.builder().branch(is_null, target_of(empty), target_of(full));
            return targets;
        }
        let mut cases: Vec<(i64, Block)> = Vec::new();
        for (index, group) in groups.iter().enumerate().filter(|&(index, _)| index != default) {
            for &shape in group {
                let is_null = form == Form::Pointer { empty: Some(shape) };
                cases.push((if is_null { 0 } else { self.tag(shape).0 as i64 }, targets[index]));
            }
        }
        match (form, &cases[..]) {
            (Form::Optional(_), _) => self.switch(value.words[0], cases, targets[default]),
            (_, &[ref first @ .., last])
                if first.is_empty() || (self.known.native.is_on && first.len() < MOST_TESTS) =>
            {
                for &(tag, target) in first {
                    let next = self.func.add_block();
                    self.test_tag(value.words[0], tag, [target, next]);
                    self.block = next;
                }
                self.test_tag(value.words[0], last.0, [last.1, targets[default]]);
            }
            _ => {
                let tag = self.emit(Op::TagOf, &value.words, Ty::INT);
                self.switch(tag, cases, targets[default]);
            }
        }
        targets
    }

    fn test_tag(&mut self, word: Value, tag: i64, [then, otherwise]: [Block; 2]) {
        let holds = self.builder().is(word, TypeTest::Exact(pjuliac_ir::Tag(tag as u64)));
        self.builder().branch(holds, then, otherwise);
    }

    fn switch(&mut self, word: Value, mut cases: Vec<(i64, Block)>, default: Block) {
        if let [(key, target)] = cases[..] {
            let tag = self.func[word].ty.tag().expect("a scalar");
            let key = self.builder().constant(pjuliac_ir::Constant { tag, bits: key as u64 });
            let holds = self.builder().compare(Cond::Eq, word, key);
            return self.builder().branch(holds, target, default);
        }
        cases.sort_unstable();
        let keys = cases.iter().map(|case| case.0).collect();
        let edges = cases.iter().map(|case| Edge::from(case.1)).chain([default.into()]).collect();
        self.builder().terminate(Terminator::Switch { value: word, keys, edges });
    }

    fn key(&mut self, fact: Fact) -> Option<i64> {
        match *self.known.facts.constant(fact)? {
            Constant::Bits(bits) => Some(bits as i64),
            Constant::Symbol(name) => Some(self.number_of_symbol(name)),
            Constant::String(_) => None,
        }
    }

    /// Whether a value held as `own` may be one of `case`.
    fn may_match(&self, own: Fact, case: Fact) -> bool {
        let facts = &self.known.facts;
        if facts.is_any(case) {
            return own != Fact::UNSET;
        }
        if let (Some(first), Some(second)) = (facts.constant(own), facts.constant(case)) {
            return first == second;
        }
        facts.shapes(case).iter().any(|&shape| {
            match (facts.counterpart(own, shape).map(|own| facts.data(own)), facts.data(shape)) {
                (Some(ShapeData::Tuple(elements)), ShapeData::Tuple(wanted)) => {
                    elements.iter().zip(wanted).all(|(&element, &wanted)| self.may_match(element, wanted))
                }
                (found, _) => found.is_some(),
            }
        })
    }

    pub(super) fn split(
        &mut self,
        believed: Fact,
        index: usize,
        cases: &[Plan],
        args: &[Held],
        paths: &mut Paths,
    ) {
        let value = &args[index];
        let mut possible: Vec<&Plan> =
            cases.iter().filter(|case| self.may_match(value.fact, case.args[index])).collect();
        if self.known.facts.is_known(value.fact) {
            possible.truncate(1);
        }
        let wanted: Vec<Fact> = possible.iter().map(|case| case.args[index]).collect();
        if wanted.is_empty() {
            return self.builder().terminate(Terminator::Unreachable);
        }
        for (case, block) in possible.into_iter().zip(self.choose_case(value, believed, &wanted)) {
            self.block = block;
            self.follow(case, args, paths);
        }
    }

    /// Branches to a block for the first of `cases` that the value is one of.
    fn choose_case(&mut self, value: &Held, believed: Fact, cases: &[Fact]) -> Vec<Block> {
        let facts = &self.known.facts;
        let is_by_shape = |&case: &Fact| {
            facts.constant(case).is_none()
                && facts.shapes(case).iter().all(|shape| facts.shapes(believed).binary_search(shape).is_ok())
        };
        if cases.len() == 1 || cases.iter().all(is_by_shape) {
            let groups: Vec<ShapeList> =
                cases.iter().map(|&case| self.counterparts(value.fact, case)).collect();
            return self.switch_on_shape(value, &groups);
        }
        let (_, tested) = cases.split_last().expect("there are cases");
        let targets: Vec<Block> = cases.iter().map(|_| self.func.add_block()).collect();
        if self.known.facts.only(believed).is_some()
            && let Some(keys) = tested.iter().map(|&case| self.key(case)).collect::<Option<Vec<i64>>>()
        {
            let word = self.words(value, believed)[0];
            self.switch(word, keys.into_iter().zip(targets.iter().copied()).collect(), targets[tested.len()]);
            return targets;
        }
        for (&case, &target) in tested.iter().zip(&targets) {
            let next = self.func.add_block();
            self.require(value, case, next);
            self.builder().jump(target, &[]);
            self.block = next;
        }
        self.builder().jump(targets[tested.len()], &[]);
        targets
    }

    fn counterparts(&self, own: Fact, case: Fact) -> ShapeList {
        if self.known.facts.is_any(case) {
            return self
                .known
                .facts
                .shapes(own)
                .iter()
                .copied()
                .filter(|&shape| shape != Shape::UNSET)
                .collect();
        }
        self.known
            .facts
            .shapes(case)
            .iter()
            .filter_map(|&shape| self.known.facts.counterpart(own, shape))
            .collect()
    }

    /// Goes on if the value is one of `case`, and otherwise to the block given.
    fn require(&mut self, value: &Held, case: Fact, otherwise: Block) {
        if value.fact == case {
            return;
        }
        let inside = self.counterparts(value.fact, case);
        let outside: ShapeList = self
            .known
            .facts
            .shapes(value.fact)
            .iter()
            .copied()
            .filter(|shape| !inside.contains(shape))
            .collect();
        if !outside.is_empty() {
            let targets = self.switch_on_shape(value, &[inside, outside]);
            self.block = targets[1];
            self.builder().jump(otherwise, &[]);
            self.block = targets[0];
        }
        if let Some(key) = self.key(case) {
            let (word, matched) = (self.words(value, case)[0], self.func.add_block());
            let word = if self.func[word].ty == Ty::FLOAT {
                self.builder().unary(pjuliac_ir::UnaryOp::Reinterpret, word, Ty::INT)
            } else {
                word
            };
            self.switch(word, vec![(key, matched)], otherwise);
            self.block = matched;
        } else if let Some(elements) = self.known.facts.as_tuple(case).cloned() {
            let tuple = self.narrow(value, case);
            for (index, &element) in elements.iter().enumerate() {
                let part = self.part(&tuple, index);
                self.require(&part, element, otherwise);
            }
        }
    }
}
