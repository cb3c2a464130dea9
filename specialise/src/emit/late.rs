//! The code of the [open world](crate::open): late calls, values of any type, and the units that they arrive in.

use pjuliac_ir::{self as ir, Function, FunctionKind, GlobalDef, Op, Tag, Ty, Value};

use super::layout::{Form, Owner};
use super::{Emitter, Held, Paths, Words, summary};
use crate::Name;
use crate::facts::{Constant, Fact, FactList, Shape, ShapeData, ShapeList};
use crate::open::{Engine, Units};
use crate::plan::Source;
use crate::plan::late::Template;
use crate::scopes::{Global, GlobalState};
use crate::types::Type;

const ARGUMENTS: Ty = Ty::Exact(Tag::ANY.array_of());

impl Emitter<'_> {
    /// Makes a late call on values, or with no template on the elements of one buffer.
    pub(super) fn call_late(
        &mut self,
        template: Option<usize>,
        by_value: bool,
        operands: &[Held],
        may_throw: bool,
    ) -> Held {
        let array = match template {
            Some(template) => self.argument_array(template, operands),
            None => operands[0].words[0],
        };
        let callee = self.late_caller(by_value);
        let word = if may_throw && self.thrown.is_some() {
            let call = self.try_call(callee, &[array]);
            self.emit(Op::Result(1), &[call], Ty::Tagged)
        } else {
            self.emit(Op::Call(callee), &[array], Ty::Tagged)
        };
        Held { fact: Fact::ANY, words: Words::from_slice(&[word]) }
    }

    fn argument_array(&mut self, template: usize, operands: &[Held]) -> Value {
        let tag = self.template_tag(template);
        let mut words = vec![self.emit(Op::Const(ir::Constant { tag, bits: 0 }), &[], Ty::Tagged)];
        for operand in operands {
            words.push(self.convert(operand, Fact::ANY).words[0]);
        }
        let length = self.builder().int(words.len() as i64);
        let array = self.emit(Op::NewZeroedArray, &[length], ARGUMENTS);
        for (index, word) in (0..).zip(words) {
            let index = self.builder().int(index);
            self.emit(Op::StoreElement { barrier: true }, &[array, index, word], Ty::Void);
        }
        array
    }

    fn late_caller(&mut self, by_value: bool) -> ir::FuncId {
        *self.unit.late_callers[usize::from(by_value)].get_or_insert_with(|| {
            let mut func = Function::new("call_late", FunctionKind::Primitive, &[ARGUMENTS], &[Ty::Tagged]);
            func.make_import(ir::Import::LateCall { by_value });
            self.program.functions.push(func)
        })
    }

    /// A value as one of any type. There a tuple has the tag of its concrete type, which may take a late call to find.
    pub(super) fn convert_to_any(&mut self, value: &Held, to: Fact) -> Held {
        let shapes = self.known.facts.shape_list(value.fact);
        let is_settled = |this: &mut Self, shape: Shape| {
            let alone = this.known.facts.alone(shape);
            shape == Shape::ANY
                || (this.known.facts.cases(alone) == 1
                    && this.known.facts.generalise(&mut this.known.types, alone) == alone)
        };
        if self.layout(value.fact).form == Form::Tagged && shapes.iter().all(|&shape| is_settled(self, shape))
        {
            return Held { fact: to, words: value.words.clone() };
        }
        let groups: Vec<ShapeList> = shapes.iter().map(|&shape| ShapeList::from_slice(&[shape])).collect();
        let mut paths = Paths::new();
        for (block, shape) in self.switch_on_shape(value, &groups).into_iter().zip(shapes) {
            self.block = block;
            let single = self.unwrap(value, shape);
            let word = self.pack_any(&single);
            paths.push((self.block, Held { fact: to, words: Words::from_slice(&[word]) }));
        }
        self.join(paths, to)
    }

    fn pack_any(&mut self, single: &Held) -> Value {
        if self.known.facts.cases(single.fact) == 1 {
            let general = self.known.facts.generalise(&mut self.known.types, single.fact);
            let words = self.convert(single, general).words;
            return self.pack(self.known.facts.shapes(general)[0], &words);
        }
        let length = self.known.facts.as_tuple(single.fact).expect("only a tuple has several cases").len();
        let elements: Vec<Held> = (0..length).map(|index| self.part(single, index)).collect();
        let callee = Source::Known(self.known.library_value("tuple".into()));
        let sources = [callee].into_iter().chain((0..length).map(Source::Argument)).collect();
        let template = self.known.planner.templates.add(Template { sources, type_expr: None });
        self.call_late(Some(template), false, &elements, false).words[0]
    }

    /// A value of any type, where it is known to be one of `to`.
    pub(super) fn convert_from_any(&mut self, value: &Held, to: Fact) -> Held {
        let general = self.known.facts.generalise(&mut self.known.types, to);
        let shapes = self.known.facts.shape_list(general);
        let groups: Vec<ShapeList> = shapes.iter().map(|&shape| ShapeList::from_slice(&[shape])).collect();
        let mut paths = Paths::new();
        for (block, shape) in self.switch_on_shape(value, &groups).into_iter().zip(shapes) {
            self.block = block;
            let single = self.unwrap(value, shape);
            let converted = self.convert(&single, to);
            paths.push((self.block, converted));
        }
        self.join(paths, to)
    }

    /// Computes the library's new constants, the first time that a unit's entry runs.
    fn write_prologue_once(&mut self) {
        let prologue = std::mem::take(&mut self.known.script.prologue);
        if prologue.is_empty() {
            return;
        }
        let global = self.program.globals.push(GlobalDef { name: "is_ready".into() });
        let is_ready = self.emit(Op::LoadGlobal { global, maybe_unset: true }, &[], Ty::BOOL);
        let [ready, first_time] = self.branch(is_ready);
        self.block = first_time;
        let flag = self.builder().constant(ir::Constant::bool(true));
        self.emit(Op::StoreGlobal(global), &[flag], Ty::Void);
        self.write_steps(&prologue);
        self.builder().jump(ready, &[]);
        self.block = ready;
    }

    /// The fact for a tagged value. A scalar keeps its payload as a constant if that is wanted.
    fn fact_of(&mut self, value: ir::Constant, by_value: bool) -> Fact {
        let Some(Owner::Shape(shape)) = self.layouts.owner(value.tag) else {
            unreachable!("a value has a shape")
        };
        let fact = self.known.facts.alone(shape);
        match *self.known.facts.data(shape) {
            ShapeData::Instance(Type::SYMBOL) if by_value => {
                let name = Name::new(&String::from_utf8_lossy(self.symbol_name(value.bits as i64)));
                self.known.symbol_fact(name)
            }
            ShapeData::Instance(ty) if by_value && self.known.primitive(ty).is_some() => {
                self.known.facts.with_constant(fact, Constant::Bits(value.bits))
            }
            _ => fact,
        }
    }

    /// Looks at a constant that has just been computed: later code may be able to rely on its value.
    pub fn inspect(&mut self, global: Global, engine: &mut dyn Engine) {
        let content = self.content(crate::infer::heap::Place::Global(global));
        let held = engine.global(self.global_ids(global)[0]);
        let fact = match (self.layout(content).form, self.known.facts.only(content)) {
            (Form::Tagged, _) => self.fact_of(held, true),
            (Form::One(_), Some(shape)) => {
                let tag = self.tag(shape);
                self.fact_of(ir::Constant { tag, ..held }, true)
            }
            _ => return,
        };
        if self.known.facts.is_known(fact) {
            self.known.scopes.globals[global].state = GlobalState::Known(fact);
        }
    }
}

impl Units for Emitter<'_> {
    fn unit(&mut self) -> &mut ir::Program {
        &mut self.program
    }

    fn compile_call(&mut self, key: &[ir::Constant], by_value: bool) {
        let template = match self.layouts.owner(key[0].tag) {
            Some(Owner::Template(template)) => Some(template),
            _ => None,
        };
        let first = usize::from(template.is_some());
        let facts: FactList = key[first..].iter().map(|&value| self.fact_of(value, by_value)).collect();
        let plan = self.known.solve_arrival(template, &facts);
        self.begin_unit(&[ARGUMENTS], &[Ty::Tagged]);
        self.write_prologue_once();
        let mut args = Vec::with_capacity(facts.len());
        for (index, fact) in (first as i64..).zip(facts) {
            let (array, index) = (self.func.params()[0], self.builder().int(index));
            let word = self.emit(Op::LoadElement, &[array, index], Ty::Tagged);
            args.push(self.convert(&Held { fact: Fact::ANY, words: Words::from_slice(&[word]) }, fact));
        }
        self.allowance = summary::USUAL;
        let mut paths = Paths::new();
        self.follow(&plan, &args, &mut paths);
        self.give_back(paths, Fact::ANY);
        self.finish_unit();
    }

    fn symbol_number(&mut self, name: &[u8]) -> i64 {
        self.number_of_symbol(Name::new(&String::from_utf8_lossy(name)))
    }

    fn symbol_name(&mut self, number: i64) -> &[u8] {
        self.symbol_table[number as usize..].split(|&byte| byte == 0).next().unwrap_or_default()
    }
}
