//! The verifier. It holds every reachable block to these rules:
//!
//! - The graph is reducible, and no edge leads to the entry block.
//! - Each value is defined once, before each of its uses on every path.
//! - Each edge passes one value of the right type for each parameter of its target.
//! - Each instruction has the operands and the result that [`Op`] describes.
//! - A failure ends its block, and no variable is left.

use cranelift_entity::SecondaryMap;

use pjuliac_runtime::abi::{Kind, RuntimeFn};

use crate::text::mnemonic;
use crate::{
    BinaryOp, Block, Cfg, Dominators, Edge, FuncId, Function, Inst, Lane, Op, Program, Tag, Terminator, Ty,
    UnaryOp, Value, print, reverse_postorder,
};

/// A broken rule.
pub struct Fault {
    pub block: Block,
    /// The instruction or parameter that breaks it, unless the terminator does.
    pub inst: Option<Value>,
    pub message: String,
}

/// Checks a whole program. The error names the broken rule and shows the function.
pub fn verify(program: &Program) -> Result<(), String> {
    let Some((id, fault)) = first_fault(program) else { return Ok(()) };
    let block = Cfg::new(&program.functions[id]).rank(fault.block);
    Err(format!("{}, in b{block} of\n{}", fault.message, print::function(program, id)))
}

pub fn first_fault(program: &Program) -> Option<(FuncId, Fault)> {
    let fault = |func| edge_to_entry(func).or_else(|| Verifier::new(program, func).run().err());
    program.functions.iter().find_map(|(id, func)| Some((id, fault(func)?)))
}

/// This comes first, since the analyses of the graph rely on it.
fn edge_to_entry(func: &Function) -> Option<Fault> {
    let leads_there =
        |&block: &Block| func[block].terminator.edges().iter().any(|edge| edge.target == func.entry);
    let block = reverse_postorder(func).into_iter().find(leads_there)?;
    Some(Fault { block, inst: None, message: "no edge may lead to the entry block".into() })
}

fn require(holds: bool, fault: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(fault()) }
}

struct Verifier<'a> {
    program: &'a Program,
    func: &'a Function,
    cfg: Cfg,
    dominators: Dominators,
    /// The block of each value met so far.
    homes: SecondaryMap<Value, Option<Block>>,
}

impl<'a> Verifier<'a> {
    fn new(program: &'a Program, func: &'a Function) -> Self {
        let cfg = Cfg::new(func);
        let dominators = Dominators::new(&cfg);
        Verifier { program, func, cfg, dominators, homes: SecondaryMap::new() }
    }

    fn run(&mut self) -> Result<(), Fault> {
        for block in self.cfg.order().to_vec() {
            let data = &self.func[block];
            for (place, &value) in data.params.iter().chain(&data.insts).enumerate() {
                let checked = self.instruction(block, value, place < data.params.len());
                checked.map_err(|message| Fault { block, inst: Some(value), message })?;
                self.homes[value] = Some(block);
            }
            self.terminator(block).map_err(|message| Fault { block, inst: None, message })?;
        }
        Ok(())
    }

    fn instruction(&self, block: Block, value: Value, is_param: bool) -> Result<(), String> {
        let data = &self.func[block];
        let inst = &self.func[value];
        let name = || mnemonic(inst.op);
        self.are_defined(block, inst.args.iter().copied(), || format!("`{}`", name()))?;
        require((inst.op == Op::Param) == is_param, || format!("`{}` is misplaced", name()))?;
        require(self.homes[value].is_none(), || format!("one `{}` stands in two places", name()))?;
        if let Op::Fail(_) = inst.op {
            let is_last =
                data.insts.last() == Some(&value) && matches!(data.terminator, Terminator::Unreachable);
            require(is_last, || "`unreachable` must come straight after `fail`".into())?;
        }
        let types: Vec<Ty> = types_of(self.func, &inst.args).collect();
        require(is_well_typed(self.program, self.func, inst, &types), || {
            let operands = self.show(types.iter().copied());
            let wanted = self.wanted_by(inst).map(|wanted| format!(": its function takes {wanted}"));
            let result = print::ty(self.program, inst.ty);
            format!("`{}` cannot take {operands} and give {result}{}", name(), wanted.unwrap_or_default())
        })
    }

    /// The parameters of the function that an instruction calls.
    fn wanted_by(&self, inst: &Inst) -> Option<String> {
        if let Op::Runtime(function) = inst.op {
            return Some(self.show(function.parameters().iter().copied().map(Ty::of_kind)));
        }
        let callee = inst.op.callee().or(self.program.handler_call(inst).map(|(handler, _)| handler))?;
        let callee = &self.program.functions[callee];
        Some(self.show(types_of(callee, callee.params())))
    }

    fn terminator(&self, block: Block) -> Result<(), String> {
        let func = self.func;
        let terminator = &func[block].terminator;
        self.are_defined(block, terminator.uses(), || "the terminator".into())?;
        let operands = || types_of(func, terminator.operands());
        match terminator {
            Terminator::Jump(_) | Terminator::Unreachable => {}
            Terminator::Branch(..) => {
                require(operands().eq([Ty::BOOL]), || {
                    format!("`if` takes a Bool, not {}", self.show(operands()))
                })?;
            }
            Terminator::Switch { keys, edges, .. } => {
                require(operands().all(is_word), || {
                    format!("`switch` cannot take {}", self.show(operands()))
                })?;
                let is_orderly = edges.len() == keys.len() + 1 && keys.is_sorted_by(|a, b| a < b);
                require(is_orderly, || "a switch needs ascending keys, and then `else`".into())?;
            }
            Terminator::Return(values) => {
                let results = || func.results.iter().copied();
                require(operands().eq(results()) && values.len() <= Function::MAX_RESULTS, || {
                    format!("the function gives {}, not {}", self.show(results()), self.show(operands()))
                })?;
            }
        }
        terminator.edges().iter().try_for_each(|edge| self.edge(block, edge))
    }

    fn edge(&self, block: Block, edge: &Edge) -> Result<(), String> {
        let given = || types_of(self.func, &edge.args);
        let wanted = || types_of(self.func, &self.func[edge.target].params);
        require(given().eq(wanted()), || {
            format!("an edge passes {} to a block that takes {}", self.show(given()), self.show(wanted()))
        })?;
        let is_reducible =
            !self.cfg.is_back_edge(block, edge.target) || self.dominators.dominates(edge.target, block);
        require(is_reducible, || "an edge closes a loop with two entries".into())
    }

    fn are_defined(
        &self,
        block: Block,
        mut operands: impl Iterator<Item = Value>,
        user: impl FnOnce() -> String,
    ) -> Result<(), String> {
        let is_defined = |value: Value| {
            self.func[value].ty != Ty::Void
                && self.homes[value].is_some_and(|home| self.dominators.dominates(home, block))
        };
        match operands.position(|value| !is_defined(value)) {
            Some(index) => {
                Err(format!("operand {} of {} is not defined on every path to it", index + 1, user()))
            }
            None => Ok(()),
        }
    }

    fn show(&self, types: impl Iterator<Item = Ty>) -> String {
        let names: Vec<String> = types.map(|ty| print::ty(self.program, ty)).collect();
        format!("({})", names.join(", "))
    }
}

fn types_of<'a>(func: &'a Function, values: &'a [Value]) -> impl Iterator<Item = Ty> + 'a {
    values.iter().map(|&value| func[value].ty)
}

fn call_fits(program: &Program, callee: FuncId, args: impl Iterator<Item = Ty>) -> bool {
    let callee = &program.functions[callee];
    args.eq(types_of(callee, callee.params()))
}

fn is_word(ty: Ty) -> bool {
    matches!(ty, Ty::INT | Ty::BOOL | Ty::CHAR)
}

fn is_payload(ty: Ty) -> bool {
    ty.tag().is_some() || ty.is_pointer()
}

fn is_array(ty: Ty) -> bool {
    ty == Ty::Object || ty.tag().is_some_and(Tag::is_array)
}

/// Whether an operation on integers exists for the type of its second operand.
fn applies_to(func: &Function, op: BinaryOp, second: Value) -> bool {
    use BinaryOp::*;
    let second = &func[second];
    match (second.ty, op) {
        (Ty::INT, _) | (Ty::BOOL, And | Or | Xor) => true,
        (Ty::Vector(Lane::Int, ..), Add | Sub | And | Or | Xor) => true,
        (Ty::Vector(Lane::Int, _, 16..), Mul) => true,
        (Ty::Vector(Lane::Int, 4.., 64), Shl | Shr | ShrUnsigned) => true,
        (ty @ Ty::Vector(Lane::Int, _, 16..), Shl | Shr | ShrUnsigned) => {
            let count =
                second.args.first().and_then(|&count| func.word(count)).filter(|_| second.op == Op::Splat);
            count.is_some_and(|count| count as u32 % 64 < ty.lane_bits())
        }
        _ => false,
    }
}

/// Whether an operation on floats, or on singles, exists for this type.
fn computes_on(op: Op, ty: Ty) -> bool {
    match ty {
        Ty::FLOAT | Ty::Vector(Lane::Float, 4, _) => true,
        Ty::Vector(Lane::Float, _, bits) => bits == if op.is_on_singles() { 32 } else { 64 },
        _ => false,
    }
}

/// Whether a scalar, or each lane of a vector, can be an element of the array.
fn holds_elements(ty: Ty, array: Ty) -> bool {
    let size = array.tag().and_then(Tag::element).map_or(8, Tag::size_as_element) as u32;
    let is_int_lane = matches!(ty, Ty::Vector(Lane::Int, ..)) && is_word(array.element());
    is_array(array)
        && (ty.scalar() == array.element() || is_int_lane)
        && (ty.lanes().is_none() || size * 8 <= ty.lane_bits())
}

fn is_well_typed(program: &Program, func: &Function, inst: &Inst, args: &[Ty]) -> bool {
    let ty = inst.ty;
    let travels_as =
        |kind: Kind, ty: Ty| Ty::of_kind(kind) == ty || (kind == Kind::Object && Ty::Object.includes(ty));
    if let Some((handler, operands)) = program.handler_call(inst)
        && (matches!(inst.op, Op::WrapIndex(_)) || !call_fits(program, handler, types_of(func, operands)))
    {
        return false;
    }
    match (inst.op, args) {
        (Op::Result(index), [Ty::Results]) => {
            program.results_of(func[inst.args[0]].op).nth(index.into()) == Some(ty)
        }
        _ if args.contains(&Ty::Results) => false,
        (Op::Param, []) => !matches!(ty, Ty::Void | Ty::Results),
        (Op::Const(constant), []) => ty.holds_constant(constant),
        (Op::Unary(op), &[x]) => match op {
            UnaryOp::Neg | UnaryOp::ArrayTag | UnaryOp::ElementTag => x == ty && x.scalar() == Ty::INT,
            UnaryOp::Not => x == ty && x == Ty::BOOL,
            UnaryOp::FloatNeg | UnaryOp::FloatAbs | UnaryOp::Sqrt => x == ty && computes_on(inst.op, x),
            UnaryOp::SingleNeg | UnaryOp::SingleAbs | UnaryOp::SingleSqrt => {
                x == ty && computes_on(inst.op, x)
            }
            UnaryOp::PopCount => x == ty && matches!(x, Ty::INT | Ty::Vector(Lane::Int, 4.., 64)),
            UnaryOp::LeadingZeros | UnaryOp::TrailingZeros => x == ty && x == Ty::INT,
            UnaryOp::SignExtend(bits) => x == ty && x == Ty::INT && matches!(bits, 8 | 16 | 32),
            UnaryOp::ToSingle | UnaryOp::FromSingle => {
                x == ty && matches!(x, Ty::FLOAT | Ty::Vector(Lane::Float, 4, _))
            }
            UnaryOp::IntToSingle => {
                matches!(
                    (x, ty),
                    (Ty::INT, Ty::FLOAT) | (Ty::Vector(Lane::Int, 8, 32), Ty::Vector(Lane::Float, 8, 32))
                )
            }
            UnaryOp::IntToFloat => (x, ty) == (Ty::INT, Ty::FLOAT),
            UnaryOp::FloatToInt => (x, ty) == (Ty::FLOAT, Ty::INT),
            UnaryOp::Reinterpret => {
                x.verdict() == ty.verdict()
                    && matches!((x.scalar(), ty.scalar()), (Ty::INT, Ty::FLOAT) | (Ty::FLOAT, Ty::INT))
            }
            UnaryOp::Retype => is_word(x) && is_word(ty),
        },
        (Op::Binary(op), &[x, y]) if op.is_float() => x == y && x == ty && computes_on(inst.op, x),
        (Op::Binary(op), &[x, y]) => x == y && x == ty && applies_to(func, op, inst.args[1]),
        (Op::Compare(_), &[x, y]) => {
            ty == x.verdict() && ((x == y && is_word(x.scalar())) || (x.is_pointer() && y.is_pointer()))
        }
        (Op::FloatCompare(_) | Op::SingleCompare(_), &[x, y]) => {
            ty == x.verdict() && x == y && computes_on(inst.op, x)
        }
        (Op::Select, &[condition, x, y]) => condition == ty.verdict() && x == ty && y == ty,
        (Op::Splat, &[x]) => x != ty && x == ty.scalar(),
        (Op::FromLanes, _) => {
            matches!(ty, Ty::Vector(_, lanes, 64) if args.len() == lanes.into())
                && args.iter().all(|&x| x == ty.scalar())
        }
        (Op::LaneBits, [Ty::Vector(Lane::Int, ..)]) => ty == Ty::INT,
        (Op::HasWideVectors | Op::HasWidestVectors, []) => ty == Ty::BOOL,
        (Op::ExtractLane(lane), &[x @ Ty::Vector(_, lanes, _)]) => lane < lanes && ty == x.scalar(),
        (Op::TypeTag(_) | Op::TextAddress(_), []) | (Op::TagOf, [_]) => ty == Ty::INT,
        (Op::Is(_), [_]) => ty == Ty::BOOL,
        (Op::Widen, &[x]) => ty.includes(x),
        (Op::Narrow { .. }, &[x]) => x.includes(ty),
        (Op::Pack(tag), &[x]) => ty == Ty::Tagged && is_payload(x) && x.is_pointer() == tag.is_object(),
        (Op::Unpack, [Ty::Tagged]) => is_payload(ty),
        (Op::NewZeroedArray, [Ty::INT]) => ty.tag().is_some_and(Tag::is_array),
        (Op::NewBlankArray, [Ty::INT]) => {
            ty.tag().and_then(Tag::element).is_some_and(|element| !element.may_point())
        }
        (Op::LoadBytes, &[array, Ty::INT]) => array.tag() == Some(Tag::BYTE.array_of()) && ty == Ty::INT,
        (Op::CopyElements, &[to, Ty::INT, from, Ty::INT, Ty::INT]) => {
            to == from && to.tag().is_some_and(Tag::is_array) && ty == Ty::Void
        }
        (Op::New(id), _) => {
            ty == Ty::Exact(id.tag()) && program.structs[id].fields.iter().map(|field| &field.ty).eq(args)
        }
        (Op::LoadField(field), &[object]) => {
            object == Ty::Exact(field.owner.tag()) && ty == program.field_ty(field)
        }
        (Op::StoreField { field, .. }, &[object, value]) => {
            object == Ty::Exact(field.owner.tag()) && value == program.field_ty(field) && ty == Ty::Void
        }
        (Op::NewArray, [Ty::INT, Ty::INT, Ty::Tagged]) | (Op::CopyArray(_) | Op::ConstArray(_), []) => {
            is_array(ty)
        }
        (Op::Concat, &[Ty::INT, a, b]) => is_array(a) && is_array(b) && is_array(ty),
        (Op::ArrayLength, &[array]) => is_array(array) && ty == Ty::INT,
        (Op::LoadElement, &[array, Ty::INT]) => holds_elements(ty, array),
        (Op::StoreElement { .. }, &[array, Ty::INT, value]) => {
            let can_pack = !matches!(value, Ty::Vector(_, 2 | 8, 64))
                || (value.scalar() == array.element() && !array.truncates());
            holds_elements(value, array) && can_pack && ty == Ty::Void
        }
        (Op::LoadGlobal { .. }, []) => ty != Ty::Void,
        (Op::StoreGlobal(_), [_]) | (Op::Check(_), [Ty::BOOL, ..]) | (Op::Fail(_), _) => ty == Ty::Void,
        (Op::WrapIndex(_), [Ty::INT, Ty::INT]) => ty == Ty::INT,
        (Op::CheckIndex(_), [Ty::INT, Ty::INT, ..]) => matches!(ty, Ty::INT | Ty::Void),
        (Op::Call(callee), _) => {
            call_fits(program, callee, args.iter().copied()) && ty == program.functions[callee].call_ty()
        }
        (Op::Opaque, _) => true,
        (Op::TryCall(callee), _) => call_fits(program, callee, args.iter().copied()) && ty == Ty::Results,
        (Op::Runtime(function), _) if let Ty::Vector(Lane::Float, lanes @ 4.., 64) = ty => {
            use RuntimeFn::{Ceil, Floor, FusedMultiplyAdd, Round, Trunc};
            let is_vector_of = |(&kind, arg): (&Kind, &Ty)| {
                arg.verdict() == ty.verdict() && arg.scalar() == Ty::of_kind(kind)
            };
            (matches!(function, Floor | Ceil | Round | Trunc | FusedMultiplyAdd)
                || (lanes == 4 && function.on_lanes().is_some()))
                && args.len() == function.parameters().len()
                && function.parameters().iter().zip(args).all(is_vector_of)
        }
        (Op::Runtime(function), _) => {
            let params = function.parameters();
            params.len() == args.len()
                && params.iter().zip(args).all(|(&kind, &arg)| travels_as(kind, arg))
                && function.result().map_or(ty == Ty::Void, |kind| travels_as(kind, ty))
        }
        _ => false,
    }
}
