//! Writes the code of a plan.

use pjuliac_ir::{
    self as ir, Cond, Data, Field, GlobalDef, GlobalId, Op, Tag, Terminator, Ty, UnaryOp, Value,
};
use smallvec::SmallVec;

use super::layout::{Storage, nullable};
use super::{Emitter, Held, Paths, Words};
use crate::facts::Fact;
use crate::infer::heap::Place;
use crate::plan::{Action, Operation, Plan, ScalarStep, Source};
use crate::scopes::Global;
use crate::types::Type;

impl Emitter<'_> {
    /// Adds to `paths` each way in which the plan ends.
    pub(super) fn follow(&mut self, plan: &Plan, args: &[Held], paths: &mut Paths) {
        match &plan.action {
            Action::Never => self.builder().terminate(Terminator::Unreachable),
            Action::Split(index, cases) => self.split(plan.args[*index], *index, cases, args, paths),
            Action::With(first, then) => {
                let mut ends = Paths::new();
                self.follow(first, args, &mut ends);
                let value = self.join(ends, then.args[args.len()]);
                self.follow(then, &[args, &[value]].concat(), paths);
            }
            Action::Do(operation, sources) => {
                let operands = self.operands(plan, sources, args);
                match operation {
                    Operation::Forward(inner) => self.follow(inner, &operands, paths),
                    Operation::Invoke(instance) => self.invoke(*instance, operands, paths),
                    _ => {
                        let words = self.perform(plan, operation, sources, operands);
                        if words.fact == Fact::NEVER {
                            self.builder().terminate(Terminator::Unreachable);
                        } else {
                            paths.push((self.block, words));
                        }
                    }
                }
            }
        }
    }

    pub(super) fn operands(&mut self, plan: &Plan, sources: &[Source], args: &[Held]) -> Vec<Held> {
        let operand = |source: &Source| match source {
            Source::Argument(index) if self.known.facts.is_known(plan.args[*index]) => {
                Held::known(plan.args[*index])
            }
            Source::Argument(index) => args[*index].clone(),
            Source::Known(fact) => Held::known(*fact),
            Source::Element(index, element) => {
                let tuple = self.narrow(&args[*index], plan.args[*index]);
                self.part(&tuple, *element)
            }
            Source::Tuple(elements) => {
                let elements = self.operands(plan, elements, args);
                self.tuple(&elements, |this| this.known.source_fact(&plan.args, source))
            }
        };
        sources.iter().map(operand).collect()
    }

    fn perform(
        &mut self,
        plan: &Plan,
        operation: &Operation,
        sources: &[Source],
        mut operands: Vec<Held>,
    ) -> Held {
        if let Operation::Give = operation {
            return operands.remove(0);
        }
        let believed = self.known.source_facts(&plan.args, sources);
        let word = |this: &mut Self, index: usize| this.words(&operands[index], believed[index])[0];
        let all_words =
            |this: &mut Self| (0..operands.len()).map(|index| word(this, index)).collect::<ir::Args>();
        let result = match operation {
            Operation::Give | Operation::Forward(_) | Operation::Invoke(_) => {
                unreachable!("these have other paths")
            }
            Operation::New(_) => return self.assemble(plan.result, &operands),
            Operation::Load(place, if_unset) => {
                let value = self.load(*place, if_unset.as_ref(), &operands, &believed);
                if value.fact != Fact::ANY {
                    return value;
                }
                let content = self.known.final_content(*place);
                let content = self.known.facts.when_set(content);
                return self.convert(&value, content);
            }
            Operation::Array(operation) => {
                return self.perform_on_array(operation, &operands, &believed, plan.result);
            }
            Operation::Report(operation) => return self.report(operation, &operands, &believed, plan.result),
            Operation::Store(place) => {
                self.store(*place, &operands, &believed);
                return if plan.result == Fact::NOTHING {
                    Held::known(Fact::NOTHING)
                } else {
                    operands.remove(sources.len() - 1)
                };
            }
            Operation::IsSet(Place::Global(global)) => self.is_global_set(*global),
            Operation::IsSet(place) => {
                let value = self.read(*place, &operands, &believed);
                self.is_set(&value)
            }
            Operation::Scalar(steps) => {
                let words = all_words(self);
                self.run_steps(steps, &words)
            }
            Operation::Select => {
                let words = all_words(self);
                self.builder().select(words[0], words[1], words[2])
            }
            Operation::SameObject => {
                let words = all_words(self);
                self.emit(Op::Compare(Cond::Eq), &words, Ty::BOOL)
            }
            Operation::Check { is_index: false, failure } => {
                let condition = word(self, 0);
                self.check(condition, failure, &operands[1..]);
                return Held::known(Fact::NOTHING);
            }
            Operation::Check { is_index: true, failure } => {
                let (index, length) = (word(self, 0), word(self, 1));
                self.check_index(index, length, failure, &operands[2..])
            }
            Operation::NewBuffer { buffer, is_blank } => {
                let length = word(self, 0);
                let columns = self.columns_of(*buffer);
                return Held { fact: plan.result, words: self.new_buffer(&columns, length, *is_blank) };
            }
            Operation::BufferLength(buffer) => {
                let arrays = self.words(&operands[0], believed[0]);
                let columns = self.columns_of(*buffer);
                self.buffer_length(&columns, &arrays)
            }
            Operation::CopyElements(buffer) => {
                let [to, from] = [0, 2].map(|index| self.words(&operands[index], believed[index]));
                let numbers = [1, 3, 4].map(|index| word(self, index));
                let columns = self.columns_of(*buffer);
                self.copy_elements(&columns, &to, &from, numbers);
                return Held::known(Fact::NOTHING);
            }
            Operation::TupleItem => {
                let (tuple, index) = (self.narrow(&operands[0], believed[0]), word(self, 1));
                return self.tuple_item(&tuple, index, plan.result);
            }
            Operation::LoadWord => {
                let words = all_words(self);
                self.emit(Op::LoadBytes, &words, Ty::INT)
            }
            Operation::SymbolTable => {
                let table = *self
                    .unit
                    .symbol_data
                    .get_or_insert_with(|| self.program.data.push(Data::Bytes(Vec::new())));
                self.emit(Op::ConstArray(table), &[], Ty::Exact(Tag::BYTE.array_of()))
            }
            Operation::Runtime(function) => {
                let words = all_words(self);
                return self.call_runtime(*function, words, plan.result);
            }
            Operation::Late { template, by_value } => {
                if template.is_none() {
                    operands[0] = self.narrow(&operands[0], believed[0]);
                }
                let result = self.call_late(*template, *by_value, &operands, true);
                return self.convert(&result, plan.result);
            }
            Operation::Ask(question) => {
                let answer = self.answer(question);
                return Held::known(self.known.bool_constant(answer));
            }
            Operation::ResultType(_, state) => return Held::known(state.get().0),
        };
        Held { fact: plan.result, words: Words::from_slice(&[result]) }
    }

    pub(super) fn run_steps(&mut self, steps: &[ScalarStep], operands: &[Value]) -> Value {
        let mut operands = ir::Args::from_slice(operands);
        for step in steps {
            operands.extend(step.constant.map(|constant| self.builder().int(constant)));
            operands = ir::Args::from_slice(&[self.emit(step.op, &operands, step.ty)]);
        }
        operands[0]
    }

    pub(super) fn call_runtime(
        &mut self,
        function: ir::RuntimeFn,
        mut words: ir::Args,
        result: Fact,
    ) -> Held {
        for (word, &kind) in words.iter_mut().zip(function.parameters()) {
            let wanted = Ty::of_kind(kind);
            if wanted != Ty::Object && self.func[*word].ty != wanted {
                *word = self.builder().unary(UnaryOp::Retype, *word, wanted);
            }
        }
        let ty = self.layout(result).tys.first().copied();
        let call = self.emit(Op::Runtime(function), &words, ty.unwrap_or(Ty::Void));
        Held { fact: result, words: ty.map(|_| call).into_iter().collect() }
    }

    /// What a field or an element holds, which may be the unset value.
    fn read(&mut self, place: Place, operands: &[Held], believed: &[Fact]) -> Held {
        match place {
            Place::Field(_, index) => {
                let object = self.narrow(&operands[0], believed[0]);
                self.part(&object, index)
            }
            Place::Element(buffer) => {
                let (arrays, index) =
                    (self.words(&operands[0], believed[0]), self.words(&operands[1], believed[1])[0]);
                let columns = self.columns_of(buffer);
                self.load_element(&columns, &arrays, index)
            }
            Place::Global(_) => unreachable!("a global has a flag instead"),
        }
    }

    fn load(&mut self, place: Place, if_unset: Option<&Plan>, operands: &[Held], believed: &[Fact]) -> Held {
        if let Place::Global(global) = place {
            return self.load_global(global, if_unset);
        }
        let value = self.read(place, operands, believed);
        let Some(failure) = if_unset else { return value };
        let is_set = self.is_set(&value);
        self.check(is_set, failure, &[]);
        let set = self.known.facts.when_set(value.fact);
        self.convert(&value, set)
    }

    fn store(&mut self, place: Place, operands: &[Held], believed: &[Fact]) {
        let value = operands.last().expect("a store has a value");
        let content = self.content(place);
        match place {
            Place::Global(global) => self.store_global(global, value.clone()),
            Place::Element(buffer) => {
                let value = self.convert(value, content);
                let (arrays, index) =
                    (self.words(&operands[0], believed[0]), self.words(&operands[1], believed[1])[0]);
                let columns = self.columns_of(buffer);
                self.store_element(&columns, &arrays, index, &value.words);
            }
            Place::Field(owner, index) => {
                let value = self.convert(value, content);
                let object = self.words(&operands[0], believed[0])[0];
                let layout = self.layout_of_type(owner);
                let Storage::Object(owner) = layout.storage else {
                    unreachable!("a mutable struct is an object")
                };
                let (first, _) = self.place_of_part(&layout.parts, index);
                for (index, &word) in (first as u32..).zip(&value.words) {
                    let barrier = self.func[word].ty.may_point();
                    self.emit(
                        Op::StoreField { field: Field { owner, index }, barrier },
                        &[object, word],
                        Ty::Void,
                    );
                }
            }
        }
    }

    pub(super) fn layout_of_type(&mut self, ty: Type) -> std::rc::Rc<super::layout::ShapeLayout> {
        let fact = self.known.instance_fact(ty);
        self.shape_layout(self.known.facts.shapes(fact)[0])
    }

    /// One global of the IR for each word, then one that says whether there is a value, if anything asks.
    pub(super) fn global_ids(&mut self, global: Global) -> SmallVec<[GlobalId; 2]> {
        let content = self.content(Place::Global(global));
        let data = &self.known.scopes.globals[global];
        let (name, is_tested) = (data.name, data.is_tested);
        let count = self.layout(content).tys.len() + usize::from(is_tested);
        let add = |_| self.program.globals.push(GlobalDef { name: name.to_string() });
        self.globals.entry(global).or_insert_with(|| (0..count).map(add).collect()).clone()
    }

    fn is_global_set(&mut self, global: Global) -> Value {
        let global = *self.global_ids(global).last().expect("a tested global has a flag");
        self.emit(Op::LoadGlobal { global, maybe_unset: true }, &[], Ty::BOOL)
    }

    fn load_global(&mut self, global: Global, if_unset: Option<&Plan>) -> Held {
        if let Some(failure) = if_unset {
            let is_set = self.is_global_set(global);
            self.check(is_set, failure, &[]);
        }
        let (fact, maybe_unset) = (self.content(Place::Global(global)), if_unset.is_some());
        let mut words = Words::new();
        for (global, &ty) in self.global_ids(global).into_iter().zip(&self.layout(fact).tys) {
            let word = self.emit(
                Op::LoadGlobal { global, maybe_unset },
                &[],
                if maybe_unset { nullable(ty) } else { ty },
            );
            words.push(self.restore(word, ty));
        }
        Held { fact, words }
    }

    pub(super) fn store_global(&mut self, global: Global, value: Held) {
        let content = self.content(Place::Global(global));
        let mut words = self.convert(&value, content).words;
        words.push(self.builder().constant(ir::Constant::bool(true)));
        for (id, word) in self.global_ids(global).into_iter().zip(words) {
            self.emit(Op::StoreGlobal(id), &[word], Ty::Void);
        }
    }
}
