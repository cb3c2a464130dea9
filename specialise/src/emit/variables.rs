//! Keeps a [record](pjuliac_ir::debug) of the variables of each of the program's own functions, for debuggers.
//!
//! A variable is held there in one form, which fits all that is ever assigned to it. Locals of one name share it.

use pjuliac_ir::debug::{self, Encoding, Member, ViewKind};
use pjuliac_ir::{BinaryOp, Cond, Field, FieldDef, Op, StructDef, StructId, Ty, Value};

use super::layout::nullable;
use super::views::Setting;
use super::{Emitter, Held, Words};
use crate::Name;
use crate::facts::Fact;
use crate::generic::Local;
use crate::infer::Instance;
use crate::scopes::Module;

pub struct Record {
    object: Value,
    owner: StructId,
    variables: Vec<Variable>,
}

struct Variable {
    name: Name,
    fact: Fact,
    first_field: u32,
}

impl Emitter<'_> {
    /// Whether an instance keeps a record, and so needs a function of its own that is always called.
    pub(super) fn keeps_record(&self, instance: Instance) -> bool {
        let data = &self.known.solver.instances[instance];
        self.known.options.shows_variables
            && data.module != Module::BASE
            && data.method.is_none_or(|method| !self.known.methods.list[method].definition.hints.is_primitive)
            && (data.method.is_some() || data.outline.body().locals.values().any(Option::is_some))
    }

    /// Makes the record of the function being written, with its arguments in it, if it has any variable.
    pub(super) fn open_record(&mut self, instance: Instance, args: &[Held]) -> Option<Record> {
        let mut variables = Some(self.variables_of(instance)).filter(|variables| !variables.is_empty())?;
        let data = &self.known.solver.instances[instance];
        let outline = data.outline.clone();
        let heading = data.method.map(|method| self.known.methods.list[method].definition.span);
        let span = heading.unwrap_or_else(|| outline.body().blocks[outline.order[0]].span);
        self.site = self.site_at(instance, span, None);

        let named_args: Vec<(Name, &Held)> = outline
            .body()
            .locals
            .values()
            .zip(args)
            .filter_map(|(name, arg)| Some(((*name)?, arg)))
            .collect();
        let mut words = Words::new();
        for (index, variable) in variables.iter_mut().enumerate() {
            variable.first_field = words.len() as u32;
            words.extend(match named_args.get(index) {
                Some((_, arg)) => self.recorded_words(arg, variable.fact),
                None if self.layout(variable.fact).tys.is_empty() => {
                    Words::from_slice(&[self.builder().int(0)])
                }
                None => {
                    self.layout(variable.fact).tys.iter().map(|&ty| self.placeholder(nullable(ty))).collect()
                }
            });
        }

        let field =
            |(index, &word): (usize, &Value)| FieldDef { name: format!("w{index}"), ty: self.func[word].ty };
        let fields = words.iter().enumerate().map(field).collect();
        let name = "Variables".to_owned();
        let owner = self.program.structs.push(StructDef {
            qualified_name: name.clone(),
            name,
            mutable: true,
            fields,
        });
        let object = self.emit(Op::New(owner), &words, Ty::Exact(owner.tag()));
        // Nothing else may use the object, and it must not be dropped.
        let keep =
            Op::StoreField { field: Field { owner, index: 0 }, barrier: self.func[words[0]].ty.may_point() };
        self.emit(keep, &[object, words[0]], Ty::Void);
        let members = variables.iter().map(|variable| self.member_for(owner, variable)).collect();
        self.func.record = Some(debug::Record { object, variables: members, parameters: named_args.len() });
        self.site = None;
        Some(Record { object, owner, variables })
    }

    /// Those that have a name and get a value, the parameters first.
    fn variables_of(&mut self, instance: Instance) -> Vec<Variable> {
        let data = &self.known.solver.instances[instance];
        let outline = data.outline.clone();
        let mut assigned: Vec<(Local, Fact)> =
            outline.body().locals.keys().zip(data.params.clone()).collect();
        for &label in &outline.order {
            let statements =
                outline.body().blocks[label].statements.iter().zip(data.blocks[label].steps.iter());
            assigned
                .extend(statements.filter_map(|(statement, step)| Some((statement.target?, step.result))));
        }

        let mut variables: Vec<Variable> = Vec::new();
        for (local, fact) in assigned {
            let Some(name) = outline.body().locals[local].filter(|_| fact != Fact::NEVER) else { continue };
            let (facts, types) = (&mut self.known.facts, &mut self.known.types);
            let fact = facts.generalise(types, fact);
            match variables.iter_mut().find(|variable| variable.name == name) {
                Some(variable) => variable.fact = facts.join(types, variable.fact, fact),
                None => variables.push(Variable { name, fact, first_field: 0 }),
            }
        }
        variables
    }

    /// Copies the new value of a local into the record.
    pub(super) fn note_assignment(&mut self, record: &Record, name: Name, value: &Held) {
        let Some(variable) = record.variables.iter().find(|variable| variable.name == name) else { return };
        for (index, word) in (variable.first_field..).zip(self.recorded_words(value, variable.fact)) {
            let (field, barrier) = (Field { owner: record.owner, index }, self.func[word].ty.may_point());
            self.emit(Op::StoreField { field, barrier }, &[record.object, word], Ty::Void);
        }
    }

    /// A value that has no words gets a zero, to be shown by its label. A Char becomes its code point.
    fn recorded_words(&mut self, value: &Held, fact: Fact) -> Words {
        let words = self.convert(value, fact).words;
        match words[..] {
            [] => Words::from_slice(&[self.builder().int(0)]),
            [bytes] if self.is_char(fact) => Words::from_slice(&[self.code_point(bytes)]),
            _ => words.iter().map(|&word| self.as_nullable(word)).collect(),
        }
    }

    /// A field is null until its variable has a value.
    fn as_nullable(&mut self, word: Value) -> Value {
        let ty = nullable(self.func[word].ty);
        self.builder().widen(word, ty)
    }

    fn member_for(&mut self, owner: StructId, variable: &Variable) -> Member {
        let name = self.label_of(variable.fact);
        let view = if self.layout(variable.fact).tys.is_empty() {
            self.add_view(name.clone(), 8, ViewKind::Labels(vec![(0, name)]))
        } else if self.is_char(variable.fact) {
            // gdb knows a code point by this name.
            self.add_view("char32_t".to_owned(), 4, ViewKind::Number(Encoding::CodePoint))
        } else {
            self.view_of(variable.fact, Setting::Alone)
        };
        let offset = self.program.structs[owner].offset(variable.first_field);
        Member { name: variable.name.to_string(), offset, view }
    }

    /// Whether it is a Char that holds its UTF-8.
    fn is_char(&self, fact: Fact) -> bool {
        !self.known.native.is_on
            && self.known.facts.as_instance(fact).is_some_and(|ty| self.library_name(ty) == Some("Char"))
    }

    /// Decodes the UTF-8 that fills the high end of 32 bits.
    fn code_point(&mut self, bytes: Value) -> Value {
        let mut builder = self.builder();
        let mut point = builder.binary_with(BinaryOp::Shr, bytes, 24);
        for (length, lowest_lead) in [(2, 0xc0), (3, 0xe0), (4, 0xf0)] {
            let lead = builder.binary_with(BinaryOp::Shr, bytes, 24);
            let mut decoded = builder.binary_with(BinaryOp::And, lead, 0x7f >> length);
            for index in 1..length {
                let byte = builder.binary_with(BinaryOp::Shr, bytes, 24 - 8 * index);
                let bits = builder.binary_with(BinaryOp::And, byte, 0x3f);
                let earlier = builder.binary_with(BinaryOp::Shl, decoded, 6);
                decoded = builder.binary(BinaryOp::Or, earlier, bits);
            }
            let is_shorter = builder.compare_with(Cond::Lt, lead, lowest_lead);
            point = builder.select(is_shorter, point, decoded);
        }
        point
    }
}
