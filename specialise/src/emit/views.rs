//! Says how a debugger is to show the words of each [form](super::layout), as they lie in an object.

use pjuliac_ir::debug::{Elements, Encoding, Member, Path, ViewData, ViewKind};
use pjuliac_ir::{Ty, View};
use rustc_hash::FxHashMap;

use super::Emitter;
use super::layout::{Form, Storage};
use crate::facts::{Fact, Shape, ShapeData};
use crate::plan::{Class, Primitive};
use crate::types::Type;

/// The bytes of a word, and of an object's header.
const WORD: u32 = 8;

/// gdb takes all the elements of an array to be alike, so no part of one may have a length or a choice of its own.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Setting {
    Alone,
    InArray,
}

/// The members that a shape has as one case of a union.
type Case<'h> = fn(&mut Emitter<'h>, Shape, Setting) -> Vec<Member>;

/// What a view is of.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Subject {
    Words(Fact, Setting),
    /// The object, or the box, that holds a shape.
    Object(Shape),
}

#[derive(Default)]
pub struct Views(FxHashMap<Subject, View>);

fn bytes_of(tys: &[Ty]) -> u32 {
    tys.iter().map(|&ty| if ty == Ty::Tagged { 2 * WORD } else { WORD }).sum()
}

fn member(name: &str, offset: u32, view: View) -> Member {
    Member { name: name.to_owned(), offset, view }
}

impl<'h> Emitter<'h> {
    pub(super) fn view_of(&mut self, fact: Fact, setting: Setting) -> View {
        self.view(Subject::Words(fact, setting))
    }

    pub(super) fn add_view(&mut self, name: String, bytes: u32, kind: ViewKind) -> View {
        self.program.views.push(ViewData { name, bytes, kind })
    }

    /// Labels the Symbols, once all are numbered.
    pub(super) fn finish_views(&mut self) {
        for (subject, &view) in &self.views.0 {
            if let Subject::Words(fact, _) = *subject
                && self.known.facts.as_instance(fact) == Some(Type::SYMBOL)
            {
                let mut labels: Vec<_> =
                    self.symbols.iter().map(|(name, &number)| (number as u64, format!(":{name}"))).collect();
                labels.sort_unstable();
                self.program.views[view].kind = ViewKind::Labels(labels);
            }
        }
    }

    pub(super) fn label_of(&mut self, fact: Fact) -> String {
        let set = self.known.facts.when_set(fact);
        match self.known.facts.only(set) {
            _ if set == Fact::NEVER => "#undef".to_owned(),
            _ if !self.known.native.is_on => self.known.fact_text(set),
            Some(shape) => self.shape_name(shape),
            None => "Any".to_owned(),
        }
    }

    pub(super) fn library_name(&self, ty: Type) -> Option<&'static str> {
        let decl = &self.known.types.decls[self.known.types.decl_of(ty)?];
        decl.in_library.then(|| decl.name.as_str())
    }

    /// A view is numbered before it is filled, since an object may lead back to itself.
    fn view(&mut self, subject: Subject) -> View {
        if let Some(&known) = self.views.0.get(&subject) {
            return known;
        }
        let name = match subject {
            // gdb knows a code point by this name.
            Subject::Words(fact, _) if self.layout(fact).tys[..] == [Ty::CHAR] => "char32_t".to_owned(),
            Subject::Words(fact, _) => self.label_of(fact),
            Subject::Object(shape) => self.label_of(self.known.facts.alone(shape)),
        };
        let view = self.add_view(name, 0, ViewKind::Struct(Vec::new()));
        self.views.0.insert(subject, view);
        let (bytes, kind) = match subject {
            Subject::Words(fact, setting) => self.words_view(fact, setting),
            Subject::Object(shape) => self.object_view(shape),
        };
        self.program.views[view].bytes = bytes;
        self.program.views[view].kind = kind;
        view
    }

    fn words_view(&mut self, fact: Fact, setting: Setting) -> (u32, ViewKind) {
        let layout = self.layout(fact);
        let kind = match layout.form {
            Form::Known => ViewKind::Struct(Vec::new()),
            Form::One(shape) => return self.shape_view(shape, setting),
            Form::Niche { full, .. } if self.is_plain_object(full) => {
                ViewKind::Pointer(self.view(Subject::Object(full)))
            }
            Form::Niche { full, .. } if setting == Setting::InArray => return self.shape_view(full, setting),
            Form::Niche { full, marker, .. } => {
                let address = self.add_view("UInt64".to_owned(), WORD, ViewKind::Number(Encoding::Unsigned));
                let value = member("value", 0, self.view_of(self.known.facts.alone(full), setting));
                let selector = member("address", bytes_of(&layout.tys[..marker]), address);
                ViewKind::Choice { selector, cases: vec![(Some(0), Vec::new()), (None, vec![value])] }
            }
            Form::Pointer { .. } => {
                let (name, choice) =
                    (self.label_of(fact), self.choice_by_tag(fact, Setting::Alone, Self::fields_in_object));
                let bytes = self.extent_of(&choice);
                ViewKind::Pointer(self.add_view(name, bytes, choice))
            }
            Form::Optional(_) => self.choice_by_tag(fact, setting, Self::value_after_tag),
            Form::Tagged if fact == Fact::ANY => {
                let content = self.known.content_of_tagged_places();
                self.choice_by_tag(content, setting, Self::payload)
            }
            Form::Tagged => self.choice_by_tag(fact, setting, Self::payload),
        };
        (bytes_of(&layout.tys), kind)
    }

    fn shape_view(&mut self, shape: Shape, setting: Setting) -> (u32, ViewKind) {
        let layout = self.shape_layout(shape);
        let ty = self.known.facts.shape_type(shape);
        let kind = match (&layout.storage, self.library_name(ty)) {
            _ if let Some(elements) = self.elements(shape, &[0]) => match setting {
                Setting::Alone => ViewKind::Elements(elements),
                Setting::InArray => ViewKind::Reference(self.view(Subject::Object(shape))),
            },
            (_, Some("Char")) if !self.known.native.is_on => {
                let label = |byte: u8| (u64::from(byte) << 24, format!("{:?}", char::from(byte)));
                return (4, ViewKind::Labels((0..0x80).map(label).collect()));
            }
            (_, Some("Int128")) => ViewKind::Number(Encoding::Signed),
            (_, Some("UInt128")) => ViewKind::Number(Encoding::Unsigned),
            (&Storage::Primitive(primitive), _) => return number(primitive),
            (Storage::Inline, _) => ViewKind::Struct(self.fields(shape, 0, setting)),
            (Storage::Object(_), _) => ViewKind::Reference(self.view(Subject::Object(shape))),
            (Storage::Buffer(_) | Storage::Deep, _) => ViewKind::Struct(Vec::new()),
        };
        (bytes_of(&layout.tys), kind)
    }

    fn object_view(&mut self, shape: Shape) -> (u32, ViewKind) {
        let kind = match self.elements(shape, &[]) {
            Some(elements) => ViewKind::Elements(elements),
            None => ViewKind::Struct(self.fields_in_object(shape, Setting::Alone)),
        };
        let parts = self.shape_layout(shape).parts.clone();
        (WORD + bytes_of(&self.words_of(&parts)), kind)
    }

    /// The elements of a String, an Array, a buffer or a long tuple, if one array holds them.
    /// `start` leads to the value's first word.
    fn elements(&mut self, shape: Shape, start: &[u32]) -> Option<Elements> {
        let path = |steps: &[u32]| -> Path { [start, steps].concat() };
        let first_index = u64::from(!self.known.native.is_on);
        let layout = self.shape_layout(shape);
        let whole = |element| Elements {
            element,
            first_index,
            array: path(&[]),
            skipped: None,
            lengths: vec![path(&[WORD])],
        };
        match (&layout.storage, self.library_name(self.known.facts.shape_type(shape)), &layout.parts[..]) {
            (_, Some("String"), _) => {
                Some(whole(self.add_view("char".to_owned(), 1, ViewKind::Number(Encoding::Text))))
            }
            (Storage::Buffer(_), ..) if layout.tys.len() == 1 => self.item_view(shape).map(whole),
            (_, Some("Array"), &[buffer, _, size, ..]) => {
                let element = self.item_view(self.known.facts.only(buffer)?)?;
                let skipped = WORD + bytes_of(&self.layout(buffer).tys);
                let rank = self.layout(size).tys.len() as u32;
                let lengths = (1..=rank).map(|dimension| path(&[skipped + WORD * dimension])).collect();
                let elements = Elements {
                    element,
                    first_index,
                    array: path(&[WORD]),
                    skipped: Some(path(&[skipped])),
                    lengths,
                };
                (rank > 0).then_some(elements)
            }
            _ => None,
        }
    }

    fn item_view(&mut self, buffer: Shape) -> Option<View> {
        let layout = self.shape_layout(buffer);
        let Storage::Buffer(columns) = &layout.storage else { return None };
        let tys = &self.layout(columns.content).tys;
        let are_packed_bools = tys.len() > 1 && tys.iter().all(|&ty| ty == Ty::BOOL);
        let is_one_array = layout.tys.iter().filter(|ty| ty.is_pointer()).count() == 1;
        (is_one_array && !tys.is_empty() && !are_packed_bools)
            .then(|| self.view_of(columns.content, Setting::InArray))
    }

    fn is_plain_object(&mut self, shape: Shape) -> bool {
        matches!(self.shape_layout(shape).storage, Storage::Object(_)) && self.elements(shape, &[]).is_none()
    }

    /// The elements of a tuple are named `_1`, `_2` and so on.
    fn fields(&mut self, shape: Shape, mut offset: u32, setting: Setting) -> Vec<Member> {
        let parts = self.shape_layout(shape).parts.clone();
        let names: Vec<String> = match *self.known.facts.data(shape) {
            ShapeData::Instance(ty) => {
                self.known.types.fields(ty).list.iter().map(|field| field.name.to_string()).collect()
            }
            _ => (1..=parts.len()).map(|position| format!("_{position}")).collect(),
        };
        let mut members = Vec::new();
        for (name, part) in names.into_iter().zip(parts) {
            members.push(Member { name, offset, view: self.view_of(part, setting) });
            offset += bytes_of(&self.layout(part).tys);
        }
        members
    }

    /// A tag, shown as the name of its type, and then the members for that type. In an array, those for every type.
    fn choice_by_tag(&mut self, fact: Fact, setting: Setting, members: Case<'h>) -> ViewKind {
        let mut labels = Vec::new();
        let mut cases = Vec::new();
        for shape in self.known.facts.shape_list(fact) {
            let tag = self.tag(shape).0;
            labels.push((tag, self.label_of(self.known.facts.alone(shape))));
            let is_empty = self.shape_layout(shape).tys.is_empty();
            cases.push((Some(tag), if is_empty { Vec::new() } else { members(self, shape, setting) }));
        }
        if labels.iter().all(|(tag, _)| *tag != 0) {
            labels.push((0, "#undef".to_owned()));
        }
        let tags = self.add_view("Type".to_owned(), WORD, ViewKind::Labels(labels));
        let selector = member("type", 0, tags);
        match setting {
            Setting::Alone => ViewKind::Choice { selector, cases },
            Setting::InArray => ViewKind::Struct(
                [selector].into_iter().chain(cases.into_iter().flat_map(|case| case.1)).collect(),
            ),
        }
    }

    fn fields_in_object(&mut self, shape: Shape, setting: Setting) -> Vec<Member> {
        self.fields(shape, WORD, setting)
    }

    fn value_after_tag(&mut self, shape: Shape, setting: Setting) -> Vec<Member> {
        let fact = self.known.facts.alone(shape);
        vec![member(&self.case_name(shape, setting), WORD, self.view_of(fact, setting))]
    }

    fn case_name(&self, shape: Shape, setting: Setting) -> String {
        if setting == Setting::Alone { "value".to_owned() } else { format!("as_{}", self.shape_name(shape)) }
    }

    fn payload(&mut self, shape: Shape, setting: Setting) -> Vec<Member> {
        let tys = self.shape_layout(shape).tys.clone();
        if matches!(tys[..], [Ty::Exact(_)]) || self.known.is_deep(shape) {
            return self.value_after_tag(shape, setting);
        }
        let (name, content) =
            (self.label_of(self.known.facts.alone(shape)), self.value_after_tag(shape, Setting::Alone));
        let boxed = self.add_view(name.clone(), WORD + bytes_of(&tys), ViewKind::Struct(content));
        vec![member(
            &self.case_name(shape, setting),
            WORD,
            self.add_view(name, WORD, ViewKind::Pointer(boxed)),
        )]
    }

    /// How many bytes the longest case of a choice among objects takes.
    fn extent_of(&self, choice: &ViewKind) -> u32 {
        let ViewKind::Choice { cases, .. } = choice else { return 0 };
        let last_members = cases.iter().filter_map(|(_, members)| members.last());
        last_members
            .map(|last| last.offset + self.program.views[last.view].bytes.max(WORD))
            .max()
            .unwrap_or(WORD)
    }
}

/// A number in as many bytes as its type has, which are the first of its word.
fn number(primitive: Primitive) -> (u32, ViewKind) {
    let encoding = match primitive.class {
        Class::Bool => Encoding::Bool,
        Class::CodePoint => Encoding::CodePoint,
        Class::Float => Encoding::Float,
        Class::Signed => Encoding::Signed,
        Class::Unsigned => Encoding::Unsigned,
    };
    (primitive.bits / 8, ViewKind::Number(encoding))
}
