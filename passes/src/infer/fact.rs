//! What inference knows about one value, and how the operations that touch no memory pass it on.

use pjuliac_ir::{Cond, Constant, Data, Inst, Op, Program, RuntimeFn, Tag, Ty, TypeTest, UnaryOp, eval};
use smallvec::SmallVec;

use super::TypeSet;

/// More than a value's type.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Detail {
    #[default]
    Unknown,
    /// The value is this scalar.
    Bits(u64),
    /// The value is an array of this length.
    Length(u64),
    /// The value is an Int that holds one of these tags.
    Tags(TypeSet),
}

/// What a value may be. With no types, which is the default, it is never computed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Fact {
    pub types: TypeSet,
    pub detail: Detail,
}

impl From<TypeSet> for Fact {
    fn from(types: TypeSet) -> Fact {
        Fact { types, detail: Detail::Unknown }
    }
}

impl From<Constant> for Fact {
    fn from(constant: Constant) -> Fact {
        Fact { types: TypeSet::of(constant.tag), detail: Detail::Bits(constant.bits) }
    }
}

impl Fact {
    pub fn of_ty(ty: Ty) -> Fact {
        TypeSet::of_ty(ty).into()
    }

    fn of_tags(tags: TypeSet) -> Fact {
        Fact { types: TypeSet::of(Tag::INT), detail: Detail::Tags(tags) }
    }

    pub fn is_never(&self) -> bool {
        self.types.is_empty()
    }

    /// The value itself, if it is known.
    pub fn constant(&self) -> Option<Constant> {
        match (self.types.only()?, &self.detail) {
            (tag @ (Tag::NOTHING | Tag::UNSET), _) => Some(Constant { tag, bits: 0 }),
            (tag, &Detail::Bits(bits)) if !tag.is_object() => Some(Constant { tag, bits }),
            (tag, Detail::Tags(tags)) => Some(Constant { tag, bits: tags.only()?.0 }),
            _ => None,
        }
    }

    pub fn truth(&self) -> Option<bool> {
        self.constant().map(|constant| constant.bits != 0)
    }

    pub fn holds_tags(&self) -> bool {
        matches!(self.detail, Detail::Tags(_))
    }

    /// The tags that this Int may hold.
    pub fn tags(&self) -> TypeSet {
        match &self.detail {
            Detail::Tags(tags) => tags.clone(),
            _ => TypeSet::of(TypeSet::EVERYTHING),
        }
    }

    /// The same value, once `test` is known to give `holds`.
    pub fn filter(&self, test: TypeTest, holds: bool) -> Fact {
        let types = self.types.filter(test, holds);
        if types.is_empty() { Fact::default() } else { Fact { types, detail: self.detail.clone() } }
    }

    /// Allows what `other` allows too, and returns whether that is more.
    pub fn join(&mut self, other: &Fact) -> bool {
        if other.is_never() || self == other {
            return false;
        }
        if self.is_never() {
            self.clone_from(other);
            return true;
        }
        let same_types = self.types == other.types;
        let more_types = self.types.join(&other.types);
        let less_detail = match (&mut self.detail, &other.detail) {
            (Detail::Tags(own), Detail::Tags(others)) => own.join(others),
            (own, others) if same_types && own == others => false,
            (own, _) => std::mem::take(own) != Detail::Unknown,
        };
        more_types || less_detail
    }
}

/// The result of `inst`, from its operands alone. Loads and calls give all that their type allows.
pub fn transfer(program: &Program, inst: &Inst, args: &[&Fact]) -> Fact {
    let boolean = |answer: Option<bool>| answer.map_or(Fact::of_ty(Ty::BOOL), |b| Constant::bool(b).into());
    let array = |types: TypeSet, length: Option<u64>| Fact {
        types: types.filter(TypeTest::Array, true),
        detail: length.map_or(Detail::Unknown, Detail::Length),
    };
    let length_of = |fact: &Fact| if let Detail::Length(length) = fact.detail { Some(length) } else { None };
    match inst.op {
        Op::Const(constant) => constant.into(),
        Op::TypeTag(tag) => Fact::of_tags(TypeSet::of(tag)),
        Op::TagOf => Fact::of_tags(args[0].types.clone()),
        Op::Unary(UnaryOp::ArrayTag) => Fact::of_tags(args[0].tags().map(|tag| Some(tag.array_of()))),
        Op::Unary(UnaryOp::ElementTag) => {
            Fact::of_tags(args[0].tags().map(|tag| tag.element().or(Some(TypeSet::EVERYTHING))))
        }
        Op::Compare(cond @ (Cond::Eq | Cond::Ne))
            if args[0].holds_tags() && args[1].holds_tags() && !args[0].tags().overlaps(&args[1].tags()) =>
        {
            boolean(Some(cond == Cond::Ne))
        }
        Op::Is(test) => boolean(args[0].types.decide(test)),
        Op::Widen => args[0].clone(),
        Op::Narrow { test, holds } => {
            let fact = args[0].filter(test, holds);
            inst.ty.tag().map_or(fact.clone(), |tag| fact.filter(TypeTest::Exact(tag), true))
        }
        Op::Select => {
            let mut result = args[if args[0].truth() == Some(false) { 2 } else { 1 }].clone();
            if args[0].truth().is_none() {
                result.join(args[2]);
            }
            result
        }
        Op::NewArray => array(args[0].tags(), args[1].constant().map(|length| length.bits)),
        Op::Concat => array(
            args[0].tags(),
            length_of(args[1]).zip(length_of(args[2])).and_then(|(a, b)| a.checked_add(b)),
        ),
        Op::CopyArray(data) | Op::ConstArray(data) => match &program.data[data] {
            Data::Array(tag, elements) => array(TypeSet::of(*tag), Some(elements.len() as u64)),
            Data::Bytes(bytes) => array(TypeSet::of(Tag::BYTE.array_of()), Some(bytes.len() as u64)),
            Data::Text(_) => Fact::default(),
        },
        Op::ArrayLength => {
            length_of(args[0]).map_or(Fact::of_ty(Ty::INT), |n| Constant::int(n as i64).into())
        }
        Op::Runtime(RuntimeFn::FinishString | RuntimeFn::InputString) => Fact::of_ty(Ty::STRING),
        Op::Check(_) if args[0].truth() == Some(false) => Fact::default(),
        Op::Fail(_) => Fact::default(),
        op => {
            let bits: Option<SmallVec<[u64; 4]>> =
                args.iter().map(|arg| Some(arg.constant()?.bits)).collect();
            match (bits.as_ref().and_then(|bits| eval::apply(op, bits)), inst.ty) {
                (Some(bits), Ty::Exact(tag)) => Constant { tag, bits }.into(),
                _ if bits.is_some() && matches!(op, Op::WrapIndex(_)) => Fact::default(),
                _ => Fact::of_ty(inst.ty),
            }
        }
    }
}
