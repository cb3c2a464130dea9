//! Stores small immutable structs of numbers in their arrays, rather than pointers to them.
//!
//! An array of `n` structs with `k` fields becomes an array of `n * k` numbers. Loading an element
//! makes a new struct, which has no identity to tell it by, and which [`crate::escape`] then mostly
//! dissolves. Bounds are still checked against `n`. This needs the whole program, so not in the REPL.

mod eligible;

use cranelift_entity::{EntitySet, SecondaryMap};
use pjuliac_ir::{
    Aliases, Args, BinaryOp, Builder, Cond, Edge, Field, FuncId, Function, FunctionKind, Op, Program,
    StructId, Tag, Terminator, Ty, UnaryOp, Value, World, reverse_postorder,
};

use crate::analysis::narrowest;
use crate::edit::rewrite_block;

/// An array this long is refused for lack of memory, whatever its elements.
const IMPOSSIBLE_LENGTH: i64 = 1 << 56;

/// How one struct lies in its arrays.
#[derive(Clone)]
struct Layout {
    owner: StructId,
    fields: Vec<Ty>,
    /// What the flat array holds: floats if all the fields are, else the bits of each as an Int.
    word: Tag,
    /// The function that makes such an array, once one is needed.
    maker: Option<FuncId>,
}

struct Flattener {
    layouts: SecondaryMap<StructId, Option<Layout>>,
    first_maker: usize,
    makers: Vec<Function>,
}

pub fn run(program: &mut Program) {
    let eligible = if let World::Closed = program.world {
        eligible::eligible_structs(program)
    } else {
        EntitySet::new()
    };
    let mut flattener =
        Flattener { layouts: SecondaryMap::new(), first_maker: program.functions.len(), makers: Vec::new() };
    for owner in eligible.iter() {
        let fields: Vec<Ty> = program.structs[owner].fields.iter().map(|field| field.ty).collect();
        let word = if fields.iter().all(|&ty| ty == Ty::FLOAT) { Tag::FLOAT } else { Tag::INT };
        flattener.layouts[owner] = Some(Layout { owner, fields, word, maker: None });
    }
    if eligible.iter().next().is_some() {
        program.functions.values_mut().for_each(|func| flattener.function(func));
        let fields = program.structs.values_mut().flat_map(|def| &mut def.fields);
        fields.for_each(|field| field.ty = flattener.flat_ty(field.ty));
        for maker in flattener.makers {
            program.functions.push(maker);
        }
    }
}

impl Flattener {
    fn flat_tag(&self, tag: Tag) -> Tag {
        let layout = StructId::of_tag(tag.innermost()).and_then(|owner| self.layouts[owner].as_ref());
        layout
            .filter(|_| tag.is_array())
            .map_or(tag, |layout| (0..tag.depth()).fold(layout.word, |tag, _| tag.array_of()))
    }

    fn flat_ty(&self, ty: Ty) -> Ty {
        ty.tag().map_or(ty, |tag| Ty::Exact(self.flat_tag(tag)))
    }

    fn function(&mut self, func: &mut Function) {
        let (order, mut aliases) = (reverse_postorder(func), Aliases::default());
        for &block in &order {
            rewrite_block(func, block, &mut aliases, |builder, inst| self.instruction(builder, inst));
        }
        aliases.apply(func, &order);
        for inst in func.values.values_mut() {
            inst.ty = self.flat_ty(inst.ty);
            if let Op::Const(constant) = &mut inst.op {
                constant.tag = self.flat_tag(constant.tag);
            }
        }
        for result in &mut func.results {
            *result = self.flat_ty(*result);
        }
    }

    fn instruction(&mut self, builder: &mut Builder, inst: Value) -> Option<Value> {
        let (op, ty, args) = (builder.func[inst].op, builder.func[inst].ty, builder.func[inst].args.clone());
        let array = match op {
            Op::NewArray | Op::Concat => {
                let flat = Some(self.flat_tag(ty.tag()?)).filter(|&flat| Some(flat) != ty.tag())?;
                builder.func[inst].args[0] = builder.emit(Op::TypeTag(flat), &[], Ty::INT);
                ty
            }
            Op::ArrayLength | Op::LoadElement | Op::StoreElement { .. } => builder.func[args[0]].ty,
            _ => return None,
        };
        let layout = self.layouts[StructId::of_tag(array.element().tag()?)?].as_mut()?;
        match op {
            Op::NewArray => {
                let maker = *layout
                    .maker
                    .get_or_insert(FuncId::from_u32((self.first_maker + self.makers.len()) as u32));
                if maker.as_u32() as usize == self.first_maker + self.makers.len() {
                    self.makers.push(layout.make_maker());
                }
                let mut operands = layout.words(builder, narrowest(builder.func, args[2]));
                operands.insert(0, args[1]);
                Some(builder.emit(Op::Call(maker), &operands, ty))
            }
            Op::ArrayLength => Some(layout.length(builder, args[0])),
            Op::LoadElement => Some(layout.load(builder, args[0], args[1])),
            Op::StoreElement { .. } => {
                let words = layout.words(builder, args[2]);
                layout.store(builder, args[0], args[1], &words);
                Some(args[2])
            }
            _ => None,
        }
    }
}

/// The same bits as another scalar type.
fn recast(builder: &mut Builder, value: Value, to: Ty) -> Value {
    match builder.func[value].ty {
        from if from == to => value,
        from => builder.unary(
            if from == Ty::FLOAT || to == Ty::FLOAT { UnaryOp::Reinterpret } else { UnaryOp::Retype },
            value,
            to,
        ),
    }
}

impl Layout {
    fn width(&self) -> i64 {
        self.fields.len() as i64
    }

    /// The division is exact, so it is a shift and a multiplication by an inverse modulo 2^64.
    fn length(&self, builder: &mut Builder, array: Value) -> Value {
        let (twos, words) = (self.width().trailing_zeros(), builder.emit(Op::ArrayLength, &[array], Ty::INT));
        let odd = self.width() >> twos;
        // Each step of Newton's method doubles the number of correct bits, from three.
        let inverse = (0..5).fold(odd, |x, _| x.wrapping_mul(2i64.wrapping_sub(odd.wrapping_mul(x))));
        let shifted = builder.binary_with(BinaryOp::ShrUnsigned, words, twos.into());
        builder.binary_with(BinaryOp::Mul, shifted, inverse)
    }

    /// Where each field of the element at `index` is.
    fn places(&self, builder: &mut Builder, index: Value) -> Args {
        let first = builder.binary_with(BinaryOp::Mul, index, self.width());
        (0..self.width()).map(|field| builder.binary_with(BinaryOp::Add, first, field)).collect()
    }

    fn load(&self, builder: &mut Builder, array: Value, index: Value) -> Value {
        let mut fields = self.places(builder, index);
        for (field, &ty) in fields.iter_mut().zip(&self.fields) {
            let word = builder.emit(Op::LoadElement, &[array, *field], Ty::Exact(self.word));
            *field = recast(builder, word, ty);
        }
        builder.emit(Op::New(self.owner), &fields, Ty::Exact(self.owner.tag()))
    }

    /// The fields of `object`, as the array holds them.
    fn words(&self, builder: &mut Builder, object: Value) -> Args {
        let word = |(index, &ty): (u32, &Ty)| {
            let field = builder.emit(Op::LoadField(Field { owner: self.owner, index }), &[object], ty);
            recast(builder, field, Ty::Exact(self.word))
        };
        (0..).zip(&self.fields).map(word).collect()
    }

    fn store(&self, builder: &mut Builder, array: Value, index: Value, words: &[Value]) {
        for (place, &word) in self.places(builder, index).into_iter().zip(words) {
            builder.emit(Op::StoreElement { barrier: false }, &[array, place, word], Ty::Void);
        }
    }

    /// A function from a length and the words of one element to an array of that many copies.
    fn make_maker(&self) -> Function {
        let tag = self.word.array_of();
        let params: Vec<Ty> =
            [Ty::INT].into_iter().chain(self.fields.iter().map(|_| Ty::Exact(self.word))).collect();
        let mut func = Function::new(
            "new_flat_array",
            FunctionKind::Primitive { split: None },
            &params,
            &[Ty::Exact(tag)],
        );
        let (length, words) = (func.params()[0], func.params()[1..].to_vec());
        let (body, done) = (func.add_block(), func.add_block());
        let index = func.add_param(body, Ty::INT);
        let mut builder = Builder::new(&mut func);
        let (size, fits) = (
            builder.binary_with(BinaryOp::Mul, length, self.width()),
            builder.compare_with(Cond::Lt, length, IMPOSSIBLE_LENGTH),
        );
        let operands = [
            builder.emit(Op::TypeTag(tag), &[], Ty::INT),
            builder.select(fits, size, length),
            builder.widen(words[0], Ty::Tagged),
        ];
        let (array, zero) = (builder.emit(Op::NewArray, &operands, Ty::Exact(tag)), builder.int(0));
        let continue_at = |builder: &mut Builder, next: Value| {
            let is_inside = builder.compare(Cond::Lt, next, length);
            builder.branch(is_inside, Edge::new(body, &[next]), done);
        };
        continue_at(&mut builder, zero);
        builder.block = body;
        self.store(&mut builder, array, index, &words);
        let next = builder.binary_with(BinaryOp::Add, index, 1);
        continue_at(&mut builder, next);
        func[done].terminator = Terminator::Return([array][..].into());
        func
    }
}
