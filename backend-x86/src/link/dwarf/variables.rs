//! Tells a debugger where the variables in a function's [record](pjuliac_ir::debug) are, and their types.

use cranelift_entity::{PrimaryMap, SecondaryMap};
use gimli::write::{AttributeValue, Expression, Unit, UnitEntryId};
use gimli::{DwAt, DwTag};
use pjuliac_ir::View;
use pjuliac_ir::debug::{Elements, Encoding, Member, Record, ViewData, ViewKind};
use pjuliac_runtime::abi::ELEMENTS_OFFSET;

/// A record, and where the pointer to it is.
#[derive(Clone, Debug)]
pub struct PlacedRecord {
    pub record: Record,
    /// From the caller's `rsp`.
    pub slot: i64,
}

/// The entries for a program's views, in one unit.
pub struct Types(SecondaryMap<View, Option<UnitEntryId>>);

impl Types {
    pub fn new(unit: &mut Unit, views: &PrimaryMap<View, ViewData>) -> Types {
        let mut types = Types(SecondaryMap::new());
        for (view, data) in views {
            let tag = match data.kind {
                ViewKind::Number(_) => gimli::DW_TAG_base_type,
                ViewKind::Labels(_) => gimli::DW_TAG_enumeration_type,
                ViewKind::Struct(_) | ViewKind::Choice { .. } => gimli::DW_TAG_structure_type,
                ViewKind::Pointer(_) => gimli::DW_TAG_pointer_type,
                ViewKind::Reference(_) => gimli::DW_TAG_reference_type,
                ViewKind::Elements(_) => gimli::DW_TAG_array_type,
            };
            types.0[view] = Some(unit.add(unit.root(), tag));
        }
        for view in views.keys() {
            types.describe(unit, views, view);
        }
        types
    }

    pub fn add_variables(&self, unit: &mut Unit, function: UnitEntryId, placed: &PlacedRecord) {
        let mut base = Expression::new();
        base.op(gimli::DW_OP_call_frame_cfa);
        unit.get_mut(function).set(gimli::DW_AT_frame_base, AttributeValue::Exprloc(base));
        for (index, variable) in placed.record.variables.iter().enumerate() {
            let mut location = Expression::new();
            location.op_fbreg(placed.slot);
            location.op_deref();
            location.op_plus_uconst(variable.offset.into());
            let is_parameter = index < placed.record.parameters;
            let tag = if is_parameter { gimli::DW_TAG_formal_parameter } else { gimli::DW_TAG_variable };
            let location = (gimli::DW_AT_location, AttributeValue::Exprloc(location));
            add(unit, function, tag, [named(&variable.name), self.typed(variable.view), location]);
        }
    }

    fn entry(&self, view: View) -> UnitEntryId {
        self.0[view].expect("every view has an entry")
    }

    fn typed(&self, view: View) -> Attribute {
        (gimli::DW_AT_type, AttributeValue::UnitRef(self.entry(view)))
    }

    fn describe(&self, unit: &mut Unit, views: &PrimaryMap<View, ViewData>, view: View) {
        let (entry, ViewData { name, bytes, kind }) = (self.entry(view), &views[view]);
        match kind {
            ViewKind::Elements(elements) => return self.describe_array(unit, entry, elements, views),
            ViewKind::Pointer(target) | ViewKind::Reference(target) => {
                return set(unit, entry, [self.typed(*target)]);
            }
            ViewKind::Number(encoding) => set(unit, entry, [encoded(*encoding)]),
            ViewKind::Labels(labels) => {
                for (value, label) in labels {
                    add(
                        unit,
                        entry,
                        gimli::DW_TAG_enumerator,
                        [named(label), number(gimli::DW_AT_const_value, *value)],
                    );
                }
            }
            ViewKind::Struct(members) => self.add_members(unit, entry, members),
            ViewKind::Choice { selector, cases } => {
                let part = unit.add(entry, gimli::DW_TAG_variant_part);
                let selector = self.add_member(unit, part, selector);
                set(unit, part, [(gimli::DW_AT_discr, AttributeValue::UnitRef(selector))]);
                for (key, members) in cases {
                    let key = key.map(|key| number(gimli::DW_AT_discr_value, key));
                    let case = add(unit, part, gimli::DW_TAG_variant, key);
                    self.add_members(unit, case, members);
                }
            }
        }
        set(unit, entry, [named(name), number(gimli::DW_AT_byte_size, (*bytes).into())]);
    }

    fn add_members(&self, unit: &mut Unit, parent: UnitEntryId, members: &[Member]) {
        for member in members {
            self.add_member(unit, parent, member);
        }
    }

    fn add_member(&self, unit: &mut Unit, parent: UnitEntryId, member: &Member) -> UnitEntryId {
        let offset = number(gimli::DW_AT_data_member_location, member.offset.into());
        add(unit, parent, gimli::DW_TAG_member, [named(&member.name), self.typed(member.view), offset])
    }

    /// The last dimension comes first, as in C.
    fn describe_array(
        &self,
        unit: &mut Unit,
        entry: UnitEntryId,
        elements: &Elements,
        views: &PrimaryMap<View, ViewData>,
    ) {
        let mut start = Expression::new();
        follow(&mut start, &elements.array);
        start.op_plus_uconst(ELEMENTS_OFFSET as u64);
        if let Some(skipped) = &elements.skipped {
            follow(&mut start, skipped);
            start.op_constu(views[elements.element].bytes.into());
            start.op(gimli::DW_OP_mul);
            start.op(gimli::DW_OP_plus);
        }
        let start = (gimli::DW_AT_data_location, AttributeValue::Exprloc(start));
        set(unit, entry, [self.typed(elements.element), start]);
        for length in elements.lengths.iter().rev() {
            let mut last = Expression::new();
            follow(&mut last, length);
            last.op_consts(elements.first_index as i64 - 1);
            last.op(gimli::DW_OP_plus);
            let last = (gimli::DW_AT_upper_bound, AttributeValue::Exprloc(last));
            add(
                unit,
                entry,
                gimli::DW_TAG_subrange_type,
                [number(gimli::DW_AT_lower_bound, elements.first_index), last],
            );
        }
    }
}

type Attribute = (DwAt, AttributeValue);

/// Pushes the word to which a path leads from the value being shown.
fn follow(expression: &mut Expression, path: &[u32]) {
    expression.op(gimli::DW_OP_push_object_address);
    for &offset in path {
        expression.op_plus_uconst(offset.into());
        expression.op_deref();
    }
}

pub fn named(name: &str) -> Attribute {
    // A name ends at its first zero byte, which a Symbol's may have.
    (gimli::DW_AT_name, AttributeValue::String(name.replace('\0', "\\0").into()))
}

fn number(attribute: DwAt, value: u64) -> Attribute {
    (attribute, AttributeValue::Udata(value))
}

fn encoded(encoding: Encoding) -> Attribute {
    let code = match encoding {
        Encoding::Bool => gimli::DW_ATE_boolean,
        Encoding::Signed => gimli::DW_ATE_signed,
        Encoding::Unsigned => gimli::DW_ATE_unsigned,
        Encoding::Float => gimli::DW_ATE_float,
        Encoding::Text => gimli::DW_ATE_signed_char,
        Encoding::CodePoint => gimli::DW_ATE_UTF,
    };
    (gimli::DW_AT_encoding, AttributeValue::Encoding(code))
}

pub fn set(unit: &mut Unit, entry: UnitEntryId, attributes: impl IntoIterator<Item = Attribute>) {
    for (attribute, value) in attributes {
        unit.get_mut(entry).set(attribute, value);
    }
}

fn add(
    unit: &mut Unit,
    parent: UnitEntryId,
    tag: DwTag,
    attributes: impl IntoIterator<Item = Attribute>,
) -> UnitEntryId {
    let entry = unit.add(parent, tag);
    set(unit, entry, attributes);
    entry
}
