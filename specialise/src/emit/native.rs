//! The code for [native](crate::native) values: their tags, their structs, and the reports that show them.

use pjuliac_ir::{
    self as ir, Data, DataId, Failure, FailureId, FieldDef, Op, RuntimeFn, StructId, Tag, Ty, TypeTest, Value,
};

use super::layout::{Form, Storage};
use super::{Emitter, Held, Paths};
use crate::facts::{Fact, Shape, ShapeList};
use crate::plan::builtins::reports::ReportOp;

impl Emitter<'_> {
    /// Whether a shape is held as one word that has the shape's tag: by its type, or in its header.
    pub(super) fn has_own_tag(&mut self, shape: Shape) -> bool {
        let layout = self.shape_layout(shape);
        matches!(layout.storage, Storage::Object(_) | Storage::Deep)
            || self.known.native_tag(shape).is_some_and(|tag| layout.tys[..] == [Ty::Exact(tag)])
    }

    /// The type of the one word that holds a native value, if the IR's own `tag_of` is right for it.
    fn plain_ty(&mut self, fact: Fact) -> Option<Ty> {
        let layout = self.layout(fact);
        let is_nothing = |this: &Self, shape: Shape| this.known.facts.alone(shape) == Fact::NOTHING;
        let is_plain = match layout.form {
            Form::Known | Form::Optional(_) => false,
            Form::One(shape) => self.has_own_tag(shape),
            Form::Niche { full, empty, .. } => is_nothing(self, empty) && self.has_own_tag(full),
            Form::Pointer { empty } => empty.is_none_or(|empty| is_nothing(self, empty)),
            Form::Tagged => true,
        };
        is_plain.then(|| layout.tys[0])
    }

    /// Converts between two such words, which needs no branch.
    pub(super) fn convert_plain(&mut self, value: &Held, to: Fact) -> Option<Held> {
        if !self.known.native.is_on {
            return None;
        }
        let (from, ty) = (self.plain_ty(value.fact)?, self.plain_ty(to)?);
        let word = value.words[0];
        let word = match ty {
            _ if ty.includes(from) => self.builder().widen(word, ty),
            _ if !from.includes(ty) => return None,
            Ty::Nullable => {
                self.emit(Op::Narrow { test: TypeTest::Exact(Tag::UNSET), holds: false }, &[word], ty)
            }
            _ => self.restore(word, ty),
        };
        Some(Held::word(to, word))
    }

    pub(super) fn tagged(&mut self, value: &Held) -> Value {
        self.convert(value, Fact::ANY).words[0]
    }

    /// The tag of a value, as an Int.
    pub(super) fn tag_of(&mut self, value: &Held, believed: Fact) -> Value {
        if let Some(tag) = self.known.facts.only(believed).and_then(|shape| self.known.native_tag(shape)) {
            return self.emit(Op::TypeTag(tag), &[], Ty::INT);
        }
        if self.plain_ty(value.fact).is_some() {
            return self.emit(Op::TagOf, &value.words, Ty::INT);
        }
        let int = self.known.int_fact();
        let shapes = self.known.facts.shape_list(believed);
        let groups: Vec<ShapeList> = shapes.iter().map(|&shape| ShapeList::from_slice(&[shape])).collect();
        let mut paths = Paths::new();
        for (block, shape) in self.switch_on_shape(value, &groups).into_iter().zip(shapes) {
            self.block = block;
            let single = self.unwrap(value, shape);
            let tag = match self.known.is_deep(shape) {
                true => self.emit(Op::TagOf, &single.words, Ty::INT),
                false => {
                    let tag = self.tag(shape);
                    self.emit(Op::TypeTag(tag), &[], Ty::INT)
                }
            };
            paths.push((self.block, Held::word(int, tag)));
        }
        self.join(paths, int).words[0]
    }

    pub(super) fn failure_id(&mut self, failure: &Failure) -> FailureId {
        *self
            .unit
            .reports
            .entry(failure.clone())
            .or_insert_with(|| self.program.failures.push(failure.clone()))
    }

    pub(super) fn data_id(&mut self, data: Data) -> DataId {
        *self.unit.data.entry(data).or_insert_with_key(|data| self.program.data.push(data.clone()))
    }

    /// What a failure shows of some values. Only their tags are shown of objects, so that none stays alive for it.
    pub(super) fn shown_words(&mut self, values: &[Held], believed: &[Fact], on_types: bool) -> ir::Args {
        let word = |(value, &fact): (&Held, &Fact)| {
            if on_types { self.tag_of(value, fact) } else { self.words(value, fact)[0] }
        };
        values.iter().zip(believed).map(word).collect()
    }

    pub(super) fn report(
        &mut self,
        operation: &ReportOp,
        operands: &[Held],
        believed: &[Fact],
        result: Fact,
    ) -> Held {
        match operation {
            ReportOp::Fail { failure, on_types } => {
                self.func[self.block].cold = true;
                let words = self.shown_words(operands, believed, *on_types);
                let failure = self.failure_id(failure);
                self.builder().fail(failure, &words);
            }
            ReportOp::Rarely => self.func[self.block].cold = true,
            ReportOp::TypeTag => return Held::word(result, self.tag_of(&operands[0], believed[0])),
            ReportOp::PrintText(text) => {
                let data = self.data_id(Data::Text(text.clone()));
                let address = self.emit(Op::TextAddress(data), &[], Ty::INT);
                let length = self.builder().int(text.len() as i64);
                self.emit(Op::Runtime(RuntimeFn::PrintText), &[address, length], Ty::Void);
            }
            ReportOp::Runtime(function) => {
                let mut words = ir::Args::new();
                for (operand, &fact) in operands.iter().zip(believed) {
                    let value = self.convert(operand, fact);
                    words.push(self.tagged(&value));
                }
                return self.call_runtime(*function, words, result);
            }
        }
        Held::known(result)
    }

    /// Adds the program's structs to the IR, from this one on, so that each has the number that its tag names.
    pub(super) fn declare_structs(&mut self, first: usize) {
        let types = self.known.native.structs.values().as_slice()[first..].to_vec();
        for &ty in &types {
            let decl = self.known.types.decl_of(ty).expect("a struct is named");
            let (name, qualified_name) = self.known.host.struct_names(self.known.types.decls[decl].name);
            let mutable = self.known.types.is_mutable(ty);
            self.program.structs.push(ir::StructDef { name, qualified_name, mutable, fields: Vec::new() });
        }
        for (number, ty) in (first as u32..).zip(types) {
            let mut words = Vec::new();
            for (field, &part) in self.known.types.fields(ty).list.iter().zip(&self.layout_of_type(ty).parts)
            {
                let tys = self.layout(part).tys.clone();
                for (index, &ty) in tys.iter().enumerate() {
                    let name = if tys.len() == 1 {
                        field.name.to_string()
                    } else {
                        format!("{}_{index}", field.name)
                    };
                    words.push(FieldDef { name, ty });
                }
            }
            self.program.structs[StructId::from_u32(number)].fields = words;
        }
    }
}
