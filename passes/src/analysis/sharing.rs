//! Which values may be the same array: Steensgaard's points-to analysis.
//!
//! Whatever can pass an array to another is put in one *class* with it: a parameter with its
//! arguments, a field with what is stored in it, and so on through the whole program. The elements
//! of a class's arrays form another class. Arrays of different classes are never the same.

use std::ops::Range;

use cranelift_entity::PrimaryMap;
use petgraph::unionfind::UnionFind;
use pjuliac_ir::flow::{self, Place};
use pjuliac_ir::{
    Field, FuncId, Function, GlobalId, Program, Tag, Terminator, Value, World, reverse_postorder,
};
use rustc_hash::FxHashMap;

/// A class of values, by the number of one of its members.
pub type Class = u32;

/// Whatever the runtime can reach, and other programs in an open world.
const OUTSIDE: Class = 0;

/// Something that holds objects, other than a value or an array's elements.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Holder {
    Result(FuncId, usize),
    Field(Field),
    Global(GlobalId),
}

/// The classes of a program.
pub struct Sharing {
    /// The numbers of each function's values.
    values: PrimaryMap<FuncId, Range<Class>>,
    holders: FxHashMap<Holder, Class>,
    sets: UnionFind<Class>,
    /// For the representative of a class, the class of its elements.
    elements: FxHashMap<Class, Class>,
    is_open: bool,
}

impl Sharing {
    pub fn new(program: &Program) -> Sharing {
        let mut values = PrimaryMap::new();
        let mut count = OUTSIDE + 1;
        for func in program.functions.values() {
            let start = count;
            count += func.values.len() as Class;
            values.push(start..count);
        }
        let mut sharing = Sharing {
            values,
            holders: FxHashMap::default(),
            sets: UnionFind::new(count as usize),
            elements: FxHashMap::from_iter([(OUTSIDE, OUTSIDE)]),
            is_open: matches!(program.world, World::Open),
        };
        for id in program.functions.keys() {
            sharing.add_function(program, id);
        }
        for id in program.roots() {
            let func = &program.functions[id];
            let results = (0..func.results.len()).map(|index| Place::Result(id, index));
            for place in func.params().iter().map(|&param| Place::Value(param)).chain(results) {
                sharing.add_flow(id, func, place, Place::Runtime);
            }
        }
        sharing
    }

    /// The class of a value, if it was there when the analysis ran.
    pub fn class(&self, func: FuncId, value: Value) -> Option<Class> {
        let number = self.values[func].start + value.as_u32();
        self.values[func].contains(&number).then(|| self.sets.find(number))
    }

    /// The class of the elements of an array that is read, written or made.
    pub fn element_class(&self, func: FuncId, array: Value) -> Option<Class> {
        self.elements.get(&self.class(func, array)?).map(|&elements| self.sets.find(elements))
    }

    /// The class of what the runtime or other programs can reach.
    pub fn outside(&self) -> Class {
        self.sets.find(OUTSIDE)
    }

    /// The class of each field that may hold an array.
    pub fn fields(&self) -> impl Iterator<Item = (Field, Class)> {
        self.holders.iter().filter_map(|(holder, &number)| match holder {
            Holder::Field(field) => Some((*field, self.sets.find(number))),
            _ => None,
        })
    }

    /// A member of the class of `place`, as the function `id` names it. Constant memory holds no arrays.
    fn number(&mut self, id: FuncId, place: Place) -> Option<Class> {
        let holder = match place {
            Place::Value(value) => return Some(self.values[id].start + value.as_u32()),
            Place::Param(callee, param) => return self.number(callee, Place::Value(param)),
            Place::Elements(array) => {
                let class = self.sets.find_mut(self.values[id].start + array.as_u32());
                return Some(*self.elements.entry(class).or_insert_with(|| self.sets.new_set()));
            }
            Place::Data(_) | Place::Zero => return None,
            Place::Runtime => return Some(OUTSIDE),
            Place::Field(_) | Place::Global(_) | Place::Result(Program::ENTRY, _) if self.is_open => {
                return Some(OUTSIDE);
            }
            Place::Field(field) => Holder::Field(field),
            Place::Global(global) => Holder::Global(global),
            Place::Result(callee, index) => Holder::Result(callee, index),
        };
        Some(*self.holders.entry(holder).or_insert_with(|| self.sets.new_set()))
    }

    /// Merges two classes, and so their elements, and those of their elements.
    fn merge(&mut self, a: Class, b: Class) {
        let mut pair = Some((a, b));
        while let Some((a, b)) = pair.take() {
            let roots = [a, b].map(|class| self.sets.find_mut(class));
            if self.sets.union(a, b) {
                let [first, second] = roots.map(|root| self.elements.remove(&root));
                self.elements.extend(first.or(second).map(|elements| (self.sets.find(a), elements)));
                pair = first.zip(second);
            }
        }
    }

    fn add_flow(&mut self, id: FuncId, func: &Function, from: Place, to: Place) {
        let matters = match (from, to) {
            (Place::Value(source), Place::Value(target)) => {
                may_be_array(func, source) && may_be_array(func, target)
            }
            (Place::Value(value), _) | (_, Place::Value(value)) => may_be_array(func, value),
            // Whatever the runtime writes there, nothing is assumed of it.
            (Place::Runtime, Place::Elements(array)) => func[array].ty.tag() != Some(Tag::STRING),
            _ => true,
        };
        // Elements need their class even if they are numbers, for range analysis.
        let [from, to] = [from, to].map(|place| {
            (matters || matches!(place, Place::Elements(_))).then(|| self.number(id, place)).flatten()
        });
        if matters && let (Some(from), Some(to)) = (from, to) {
            self.merge(from, to);
        }
    }

    fn add_function(&mut self, program: &Program, id: FuncId) {
        let func = &program.functions[id];
        for block in reverse_postorder(func) {
            for &inst in &func[block].insts {
                flow::for_each(program, func, inst, |from, to| self.add_flow(id, func, from, to));
            }
            for (arg, param) in func.passed(block) {
                self.add_flow(id, func, Place::Value(arg), Place::Value(param));
            }
            if let Terminator::Return(results) = &func[block].terminator {
                for (index, &result) in results.iter().enumerate() {
                    self.add_flow(id, func, Place::Value(result), Place::Result(id, index));
                }
            }
        }
    }
}

fn may_be_array(func: &Function, value: Value) -> bool {
    let ty = func[value].ty;
    ty.may_point() && ty.tag().is_none_or(Tag::is_array) && func.constant(value).is_none()
}
