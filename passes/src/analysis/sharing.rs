//! Which values may be the same array: Steensgaard's points-to analysis.
//!
//! Whatever can pass an array to another is put in one *class* with it: a parameter with its
//! arguments, a field with what is stored in it, and so on through the whole program. The elements
//! of a class's arrays form another class. Arrays of different classes are never the same.

use petgraph::unionfind::UnionFind;
use pjuliac_ir::{Field, FuncId, GlobalId, Op, Program, Tag, Terminator, Value, World, reverse_postorder};
use rustc_hash::FxHashMap;

/// A class of values, by the number of one of its members.
pub type Class = u32;

/// Something that holds objects, other than an array's elements.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Holder {
    Value(FuncId, Value),
    Result(FuncId),
    Field(Field),
    Global(GlobalId),
    /// Whatever other programs can reach, in an open world.
    Outside,
}

/// The classes of a program.
#[derive(Default)]
pub struct Sharing {
    numbers: FxHashMap<Holder, Class>,
    sets: UnionFind<Class>,
    /// For the representative of a class, the class of its elements.
    elements: FxHashMap<Class, Class>,
    is_open: bool,
}

impl Sharing {
    pub fn new(program: &Program) -> Sharing {
        let mut sharing =
            Sharing { is_open: matches!(program.world, World::Open { .. }), ..Sharing::default() };
        let outside = sharing.number(Holder::Outside);
        sharing.elements.insert(outside, outside);
        program.functions.keys().for_each(|id| sharing.add_function(program, id));
        sharing
    }

    /// The class of a value that may be an array, if it was there when the analysis ran.
    pub fn class(&self, func: FuncId, value: Value) -> Option<Class> {
        self.numbers.get(&Holder::Value(func, value)).map(|&number| self.sets.find(number))
    }

    /// The class of the elements of an array that is read, written or made.
    pub fn element_class(&self, func: FuncId, array: Value) -> Option<Class> {
        self.elements.get(&self.class(func, array)?).map(|&elements| self.sets.find(elements))
    }

    /// The class of the arrays that other programs can reach.
    pub fn outside(&self) -> Class {
        self.sets.find(self.numbers[&Holder::Outside])
    }

    /// The class of each field that may hold an array.
    pub fn fields(&self) -> impl Iterator<Item = (Field, Class)> {
        self.numbers.iter().filter_map(|(holder, &number)| match holder {
            Holder::Field(field) => Some((*field, self.sets.find(number))),
            _ => None,
        })
    }

    fn number(&mut self, holder: Holder) -> Class {
        let is_shared =
            matches!(holder, Holder::Field(_) | Holder::Global(_) | Holder::Result(Program::ENTRY));
        let holder = if self.is_open && is_shared { Holder::Outside } else { holder };
        *self.numbers.entry(holder).or_insert_with(|| self.sets.new_set())
    }

    fn elements_of(&mut self, array: Holder) -> Class {
        let class = self.number(array);
        *self.elements.entry(self.sets.find_mut(class)).or_insert_with(|| self.sets.new_set())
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

    fn add_function(&mut self, program: &Program, id: FuncId) {
        let func = &program.functions[id];
        let own = |value: Value| Holder::Value(id, value);
        let may_be_array = |value: Value| {
            func[value].ty.may_point()
                && func[value].ty.tag().is_none_or(Tag::is_array)
                && func.constant(value).is_none()
        };
        let flow = |sharing: &mut Sharing, value: Value, holder: Holder| {
            if may_be_array(value) {
                let classes = (sharing.number(own(value)), sharing.number(holder));
                sharing.merge(classes.0, classes.1);
            }
        };
        let flow_inside = |sharing: &mut Sharing, value: Value, array: Value| {
            let elements = sharing.elements_of(own(array));
            if may_be_array(value) {
                let class = sharing.number(own(value));
                sharing.merge(class, elements);
            }
        };
        let pass = |sharing: &mut Sharing, args: &[Value], callee: FuncId| {
            for (&arg, &param) in args.iter().zip(program.functions[callee].params()) {
                flow(sharing, arg, Holder::Value(callee, param));
            }
        };
        for block in reverse_postorder(func) {
            for &inst in &func[block].insts {
                let args = &func[inst].args;
                match func[inst].op {
                    Op::Widen | Op::Narrow { .. } | Op::Select if may_be_array(inst) => {
                        args.iter().for_each(|&arg| flow(self, arg, own(inst)));
                    }
                    Op::New(owner) => {
                        (0..)
                            .zip(args)
                            .for_each(|(index, &arg)| flow(self, arg, Holder::Field(Field { owner, index })));
                    }
                    Op::LoadField(field) => flow(self, inst, Holder::Field(field)),
                    Op::StoreField { field, .. } => flow(self, args[1], Holder::Field(field)),
                    Op::LoadGlobal { global, .. } => flow(self, inst, Holder::Global(global)),
                    Op::StoreGlobal(global) => flow(self, args[0], Holder::Global(global)),
                    Op::LoadElement => flow_inside(self, inst, args[0]),
                    Op::StoreElement { .. } => flow_inside(self, args[2], args[0]),
                    Op::NewArray => flow_inside(self, args[2], inst),
                    Op::CopyArray(_) | Op::ConstArray(_) => {
                        self.elements_of(own(inst));
                    }
                    Op::Concat => {
                        let [whole, a, b] =
                            [inst, args[1], args[2]].map(|array| self.elements_of(own(array)));
                        [a, b].into_iter().for_each(|part| self.merge(whole, part));
                    }
                    Op::Call(callee) => {
                        flow(self, inst, Holder::Result(callee));
                        pass(self, args, callee);
                    }
                    _ => {}
                }
            }
            func.passed(block).for_each(|(arg, param)| flow(self, arg, own(param)));
            match &func[block].terminator {
                Terminator::Return(value) => flow(self, *value, Holder::Result(id)),
                Terminator::TailCall(..) => unreachable!("tail calls are made last"),
                _ => {}
            }
        }
    }
}
