//! Takes values apart, puts them together, and converts them from the form of one fact to that of another.

use pjuliac_ir::{self as ir, Cond, Data, Field, Op, StructId, Tag, Ty, TypeTest, Value};

use super::layout::{Form, Storage, nullable};
use super::{Emitter, Held, Paths, Words};
use crate::Name;
use crate::facts::{Constant, Fact, FactList, Shape, ShapeData, ShapeList};

pub const IS_NULL: TypeTest = TypeTest::Exact(Tag::NOTHING);

impl Emitter<'_> {
    /// A word that nothing will read.
    pub(super) fn placeholder(&mut self, ty: Ty) -> Value {
        let tag = ty.tag().unwrap_or(if ty == Ty::Object { Tag::STRING } else { Tag::NOTHING });
        self.emit(Op::Const(ir::Constant { tag, bits: 0 }), &[], ty)
    }

    pub(super) fn placeholders(&mut self, fact: Fact) -> Held {
        let words = self.layout(fact).tys.iter().map(|&ty| self.placeholder(ty)).collect();
        Held { fact, words }
    }

    /// A word in its own type again, where it is known not to be missing.
    pub(super) fn restore(&mut self, word: Value, ty: Ty) -> Value {
        match ty {
            _ if self.func[word].ty == ty => word,
            Ty::Exact(tag) => self.builder().narrow(word, TypeTest::Exact(tag)),
            _ => self.emit(Op::Narrow { test: IS_NULL, holds: false }, &[word], ty),
        }
    }

    pub(super) fn number_of_symbol(&mut self, name: Name) -> i64 {
        *self.symbols.entry(name).or_insert_with(|| {
            let start = self.symbol_table.len();
            self.symbol_table.extend(name.as_str().bytes().chain([0]));
            start as i64
        })
    }

    /// The words of a value that has one shape, even if it is a constant.
    fn shape_words(&mut self, value: Held) -> Words {
        let Some(constant) = self.known.facts.constant(value.fact).cloned() else { return value.words };
        let ty = self.shape_layout(self.known.facts.shapes(value.fact)[0]).tys[0];
        let word = match constant {
            Constant::Bits(bits) => {
                self.builder().constant(ir::Constant { tag: ty.tag().expect("a scalar"), bits })
            }
            Constant::Symbol(name) => {
                let number = self.number_of_symbol(name);
                self.builder().int(number)
            }
            Constant::String(bytes) => {
                let data = *self
                    .unit
                    .strings
                    .entry(bytes)
                    .or_insert_with_key(|bytes| self.program.data.push(Data::Bytes(bytes.to_vec())));
                self.emit(Op::ConstArray(data), &[], ty)
            }
        };
        Words::from_slice(&[word])
    }

    /// A value where it is known to have a shape like that of `believed`, with no union around it.
    pub(super) fn narrow(&mut self, value: &Held, believed: Fact) -> Held {
        let general = if self.known.facts.is_any(value.fact) {
            self.known.facts.generalise(&mut self.known.types, believed)
        } else {
            believed
        };
        let shape = self.known.facts.shapes(general)[0];
        match self.known.facts.counterpart(value.fact, shape) {
            Some(own) => self.unwrap(value, own),
            None => self.impossible(believed),
        }
    }

    /// The words of a value of a primitive type, a mutable type or a buffer.
    pub(super) fn words(&mut self, value: &Held, believed: Fact) -> Words {
        let narrowed = self.narrow(value, believed);
        self.shape_words(narrowed)
    }

    fn impossible(&mut self, fact: Fact) -> Held {
        self.dead_end();
        self.placeholders(fact)
    }

    /// A value where it is known to have this one of its shapes.
    pub(super) fn unwrap(&mut self, value: &Held, shape: Shape) -> Held {
        let form = self.layout(value.fact).form;
        if let Form::Known | Form::One(_) = form {
            return value.clone();
        }
        let layout = self.shape_layout(shape);
        let words = match (form, &layout.tys[..]) {
            (_, []) => Words::new(),
            (Form::Tagged, &[ty]) if self.has_own_tag(shape) => {
                Words::from_slice(&[self.restore(value.words[0], ty)])
            }
            (Form::Tagged, &[ty @ Ty::Exact(_)]) if self.known.native_struct(shape).is_none() => {
                Words::from_slice(&[self.emit(Op::Unpack, &value.words, ty)])
            }
            (Form::Tagged, tys) => {
                let tag = self.tag(shape);
                let object = self.restore(value.words[0], Ty::Exact(tag));
                self.load_words(object, 0, tys)
            }
            (_, tys) => {
                let payload = &value.words[value.words.len() - tys.len()..];
                payload.iter().zip(tys).map(|(&word, &ty)| self.restore(word, ty)).collect()
            }
        };
        Held { fact: self.known.facts.alone(shape), words }
    }

    /// The words of a shape, in the form of a fact that has it.
    fn wrap(&mut self, shape: Shape, words: Words, fact: Fact) -> Held {
        let layout = self.layout(fact);
        let mut wrapped = Words::new();
        match layout.form {
            Form::Known => {}
            Form::One(_) => wrapped = words,
            Form::Tagged => wrapped.push(self.pack(shape, &words)),
            Form::Niche { .. } | Form::Pointer { .. } | Form::Optional(_) => {
                if let Form::Optional(_) = layout.form {
                    let tag = self.tag(shape);
                    wrapped.push(self.builder().int(tag.0 as i64));
                }
                for (index, &ty) in layout.tys[wrapped.len()..].iter().enumerate() {
                    wrapped.push(match words.get(index) {
                        Some(&word) => self.builder().widen(word, ty),
                        None => self.placeholder(nullable(ty)),
                    });
                }
            }
        }
        Held { fact, words: wrapped }
    }

    pub(super) fn pack(&mut self, shape: Shape, words: &[Value]) -> Value {
        let (tag, layout) = (self.tag(shape), self.shape_layout(shape));
        let object = match layout.tys[..] {
            _ if self.has_own_tag(shape) => words[0],
            _ if let Some(id) = self.known.native_struct(shape) => {
                self.emit(Op::New(id), words, Ty::Exact(tag))
            }
            [] => return self.emit(Op::Const(ir::Constant { tag, bits: 0 }), &[], Ty::Tagged),
            [Ty::Exact(_)] => return self.emit(Op::Pack(tag), words, Ty::Tagged),
            _ => self.emit(Op::New(StructId::of_tag(tag).expect("a box")), words, Ty::Exact(tag)),
        };
        self.builder().widen(object, Ty::Tagged)
    }

    fn load_words(&mut self, object: Value, first: usize, tys: &[Ty]) -> Words {
        let owner = self.func[object].ty.tag().and_then(StructId::of_tag).expect("an object");
        (first as u32..)
            .zip(tys)
            .map(|(index, &ty)| self.emit(Op::LoadField(Field { owner, index }), &[object], ty))
            .collect()
    }

    /// Where the words of one part start, and their types.
    pub(super) fn place_of_part(&mut self, parts: &[Fact], index: usize) -> (usize, super::layout::Tys) {
        let first = parts[..index].iter().map(|&part| self.layout(part).tys.len()).sum();
        (first, self.layout(parts[index]).tys.clone())
    }

    /// An element or a field of a value that has one shape.
    pub(super) fn part(&mut self, whole: &Held, index: usize) -> Held {
        let layout = self.shape_layout(self.known.facts.shapes(whole.fact)[0]);
        if self.layout(layout.parts[index]).tys.is_empty() {
            return Held::known(layout.parts[index]);
        }
        if let Storage::Buffer(columns) = &layout.storage {
            let place = self.builder().int(index as i64);
            let element = self.load_element(columns, &whole.words, place);
            return self.convert(&element, layout.parts[index]);
        }
        let (first, tys) = self.place_of_part(&layout.parts, index);
        let words = match layout.storage {
            Storage::Object(_) => self.load_words(whole.words[0], first, &tys),
            _ => Words::from_slice(&self.shape_words(whole.clone())[first..first + tys.len()]),
        };
        Held { fact: layout.parts[index], words }
    }

    /// A tuple or a struct, from its first parts.
    pub(super) fn assemble(&mut self, fact: Fact, values: &[Held]) -> Held {
        let Some(shape) = self.known.facts.only(fact) else { return self.impossible(fact) };
        let layout = self.shape_layout(shape);
        if let Storage::Buffer(columns) = &layout.storage {
            return Held { fact, words: self.fill_columns(columns, values) };
        }
        let mut words = Words::new();
        for (index, &part) in layout.parts.iter().enumerate() {
            let value = match values.get(index) {
                Some(value) => self.convert(value, part),
                None if self.known.facts.may_be_unset(part) => self.convert(&Held::known(Fact::UNSET), part),
                None => self.placeholders(part),
            };
            words.extend(value.words);
        }
        if let Storage::Object(id) = layout.storage {
            words = Words::from_slice(&[self.emit(Op::New(id), &words, layout.tys[0])]);
        }
        Held { fact, words }
    }

    /// A tuple that keeps its elements as they are held, unless it needs an object.
    pub(super) fn tuple(&mut self, elements: &[Held], believed: impl FnOnce(&mut Self) -> Fact) -> Held {
        let count: usize = elements.iter().map(|element| element.words.len()).sum();
        let is_simple = count.max(elements.len()) <= crate::infer::heap::MOST_WORDS
            && elements
                .iter()
                .all(|element| self.known.facts.only(element.fact).is_some() && element.fact != Fact::ANY);
        let facts: FactList = elements.iter().map(|element| element.fact).collect();
        let fact =
            if is_simple { self.known.facts.tuple(&mut self.known.types, facts) } else { believed(self) };
        self.assemble(fact, elements)
    }

    /// A value in the form of another fact. It is known to be one of that fact's values.
    pub(super) fn convert(&mut self, value: &Held, to: Fact) -> Held {
        if value.fact == to {
            return value.clone();
        }
        if to != Fact::NEVER && self.layout(to).form == Form::Known {
            return Held::known(to);
        }
        if let Some(converted) = self.convert_plain(value, to) {
            return converted;
        }
        match (self.known.facts.is_any(value.fact), self.known.facts.is_any(to)) {
            _ if value.fact == Fact::NEVER || to == Fact::NEVER => return self.impossible(to),
            (_, true) => return self.convert_to_any(value, to),
            (true, false) => return self.convert_from_any(value, to),
            (false, false) => {}
        }
        let facts = &self.known.facts;
        let shared: Vec<(Shape, Shape)> = facts
            .shapes(value.fact)
            .iter()
            .filter_map(|&shape| Some((shape, facts.counterpart(to, shape)?)))
            .collect();
        match shared[..] {
            [] => self.impossible(to),
            [(own, target)] => self.convert_shape(value, own, target, to),
            _ => self.convert_union(value, &shared, to),
        }
    }

    fn convert_shape(&mut self, value: &Held, own: Shape, target: Shape, to: Fact) -> Held {
        let mut single = self.unwrap(value, own);
        if own != target {
            let ShapeData::Tuple(elements) = self.known.facts.data(own) else {
                unreachable!("only tuples differ")
            };
            let elements: Vec<Held> = (0..elements.len()).map(|index| self.part(&single, index)).collect();
            single = self.assemble(self.known.facts.alone(target), &elements);
        }
        let words = self.shape_words(single);
        self.wrap(target, words, to)
    }

    fn convert_union(&mut self, value: &Held, shared: &[(Shape, Shape)], to: Fact) -> Held {
        let (from, layout) = (self.layout(value.fact).form, self.layout(to));
        // The shapes that one conversion serves go together, and each of the others has its own.
        let mut together = ShapeList::new();
        let mut apart = Vec::new();
        for &(own, target) in shared {
            let storage = &self.shape_layout(own).storage;
            let is_served = own == target
                && match (from, layout.form) {
                    (Form::Tagged, Form::Tagged) => true,
                    (Form::Optional(full), Form::Optional(wanted)) => full == wanted || wanted.is_none(),
                    (Form::Optional(full), Form::Niche { full: wanted, .. }) => full == Some(wanted),
                    (Form::Pointer { .. }, Form::Pointer { .. }) => true,
                    (Form::Pointer { .. } | Form::Tagged, Form::Pointer { .. } | Form::Tagged) => {
                        matches!(storage, Storage::Object(_))
                    }
                    _ => false,
                };
            if is_served { together.push(own) } else { apart.push((own, target)) }
        }
        let mut groups: Vec<ShapeList> = apart.iter().map(|pair| ShapeList::from_slice(&[pair.0])).collect();
        groups.extend((!together.is_empty()).then_some(together));
        let mut paths = Paths::new();
        for (index, block) in self.switch_on_shape(value, &groups).into_iter().enumerate() {
            self.block = block;
            let converted = match (apart.get(index), from, layout.form) {
                (Some(&(own, target)), ..) => self.convert_shape(value, own, target, to),
                (None, Form::Optional(_), Form::Niche { .. }) => {
                    Held { fact: to, words: Words::from_slice(&value.words[1..]) }
                }
                (None, Form::Optional(_), _) => {
                    Held { fact: to, words: Words::from_slice(&value.words[..layout.tys.len()]) }
                }
                (None, ..) => {
                    let (word, ty) = (value.words[0], layout.tys[0]);
                    let word =
                        if ty.includes(self.func[word].ty) { word } else { self.restore(word, Ty::Object) };
                    Held { fact: to, words: Words::from_slice(&[self.builder().widen(word, ty)]) }
                }
            };
            paths.push((self.block, converted));
        }
        self.join(paths, to)
    }

    /// Leads some paths to one block, and gives the value there.
    pub(super) fn join(&mut self, mut paths: Paths, fact: Fact) -> Held {
        if paths.len() == 1 {
            let (block, value) = paths.remove(0);
            self.block = block;
            return value;
        }
        let target = self.func.add_block();
        let words = self.layout(fact).tys.iter().map(|&ty| self.func.add_param(target, ty)).collect();
        for (block, value) in paths {
            self.block = block;
            let converted = self.convert(&value, fact);
            self.builder().jump(target, &converted.words);
        }
        self.block = target;
        Held { fact, words }
    }

    /// Whether a value is not the unset one, as a Bool.
    pub(super) fn is_set(&mut self, value: &Held) -> Value {
        let word = match self.layout(value.fact).form {
            _ if !self.known.facts.may_be_unset(value.fact) => {
                return self.builder().constant(ir::Constant::bool(true));
            }
            Form::Known | Form::One(_) => return self.builder().constant(ir::Constant::bool(false)),
            Form::Optional(_) => return self.builder().compare_with(Cond::Ne, value.words[0], 0),
            Form::Niche { marker, .. } => value.words[marker],
            Form::Pointer { .. } | Form::Tagged => value.words[0],
        };
        let is_null = self.builder().is(word, IS_NULL);
        self.builder().unary(ir::UnaryOp::Not, is_null, Ty::BOOL)
    }
}
