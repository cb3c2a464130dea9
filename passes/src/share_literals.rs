//! Stops copying the string and array literals that nothing can change.
//!
//! Values that may be the same object are put in one class: a block parameter with its arguments, a
//! field with what is stored in it, and so on through the whole program. A literal is used in place
//! if no store has its class as the target, and nothing can ask for its identity.

use petgraph::unionfind::UnionFind;
use pjuliac_ir::{
    Field, FuncId, Function, GlobalId, Op, Program, Tag, Terminator, Value, World, reverse_postorder,
};
use rustc_hash::{FxHashMap, FxHashSet};

/// Something that holds objects.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Holder {
    Value(FuncId, Value),
    Result(FuncId),
    Field(Field),
    Global(GlobalId),
    /// The elements of all arrays.
    Elements,
}

#[derive(Default)]
struct Classes {
    numbers: FxHashMap<Holder, usize>,
    sets: UnionFind<usize>,
    /// What is stored into, with its tag if that is known.
    written: Vec<(Holder, Option<Tag>)>,
}

impl Classes {
    fn class(&mut self, holder: Holder) -> usize {
        let number = *self.numbers.entry(holder).or_insert_with(|| self.sets.new_set());
        self.sets.find_mut(number)
    }

    fn add_function(&mut self, program: &Program, id: FuncId) {
        let func = &program.functions[id];
        for block in reverse_postorder(func) {
            for &inst in &func[block].insts {
                let args = &func[inst].args;
                match func[inst].op {
                    Op::Widen | Op::Narrow { .. } | Op::Select => {
                        args.iter().for_each(|&arg| self.flow(func, id, arg, Holder::Value(id, inst)));
                    }
                    Op::New(owner) => {
                        (0..).zip(args).for_each(|(index, &arg)| {
                            self.flow(func, id, arg, Holder::Field(Field { owner, index }))
                        });
                    }
                    Op::LoadField(field) => self.flow(func, id, inst, Holder::Field(field)),
                    Op::StoreField { field, .. } => self.flow(func, id, args[1], Holder::Field(field)),
                    Op::LoadGlobal { global, .. } => self.flow(func, id, inst, Holder::Global(global)),
                    Op::StoreGlobal(global) => self.flow(func, id, args[0], Holder::Global(global)),
                    Op::LoadElement => self.flow(func, id, inst, Holder::Elements),
                    Op::NewArray => self.flow(func, id, args[2], Holder::Elements),
                    Op::StoreElement { .. } => {
                        self.flow(func, id, args[2], Holder::Elements);
                        self.written.push((Holder::Value(id, args[0]), func[args[0]].ty.tag()));
                    }
                    Op::Call(callee) => {
                        self.flow(func, id, inst, Holder::Result(callee));
                        for (&arg, &param) in args.iter().zip(program.functions[callee].params()) {
                            self.flow(func, id, arg, Holder::Value(callee, param));
                        }
                    }
                    _ => {}
                }
            }
            if let Terminator::Return(value) = func[block].terminator {
                self.flow(func, id, value, Holder::Result(id));
            }
            for (arg, param) in func.passed(block) {
                self.flow(func, id, arg, Holder::Value(id, param));
            }
        }
    }

    fn flow(&mut self, func: &Function, id: FuncId, value: Value, holder: Holder) {
        let ty = func[value].ty;
        if ty.may_point() && ty.tag().is_none_or(Tag::is_array) && func.constant(value).is_none() {
            let (a, b) = (self.class(Holder::Value(id, value)), self.class(holder));
            self.sets.union(a, b);
        }
    }
}

/// Runs before tail calls are made.
pub fn run(program: &mut Program) {
    let mut classes = Classes::default();
    program.functions.keys().for_each(|id| classes.add_function(program, id));
    let mut written = std::mem::take(&mut classes.written);
    // Equality of immutable structs compares the arrays in them by identity, strings apart.
    let mut identified = FxHashSet::default();
    for holder in classes.numbers.keys().copied().collect::<Vec<_>>() {
        let outlives_program = !matches!(holder, Holder::Value(..) | Holder::Result(_))
            || holder == Holder::Result(Program::ENTRY);
        if outlives_program && matches!(program.world, World::Open { .. }) {
            written.push((holder, None));
        }
        if matches!(holder, Holder::Field(field) if !program.structs[field.owner].mutable) {
            identified.insert(classes.class(holder));
        }
    }
    let written: FxHashSet<_> =
        written.into_iter().map(|(holder, tag)| (classes.class(holder), tag)).collect();
    for (id, func) in program.functions.iter_mut() {
        for (value, inst) in func.values.iter_mut() {
            if let Op::CopyArray(data) = inst.op {
                let (class, tag) = (classes.class(Holder::Value(id, value)), inst.ty.tag());
                let is_written = written.contains(&(class, tag)) || written.contains(&(class, None));
                if tag.is_some() && !is_written && (tag == Some(Tag::STRING) || !identified.contains(&class))
                {
                    inst.op = Op::ConstArray(data);
                }
            }
        }
    }
}
