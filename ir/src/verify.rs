//! The verifier. It holds every reachable block to these rules:
//!
//! - The graph is reducible, and no edge leads to the entry block.
//! - Each value is defined once, before each of its uses on every path.
//! - Each edge passes one value of the right type for each parameter of its target.
//! - Each instruction has the operands and the result that [`Op`] describes.
//! - A failure ends its block, and no variable is left.

use cranelift_entity::SecondaryMap;

use pjuliac_runtime::abi::Kind;

use crate::{
    Block, Cfg, Dominators, FuncId, Function, Inst, Lane, Op, Program, Tag, Terminator, Ty, UnaryOp, Value,
    print,
};

/// Checks a whole program. The error names the broken rule and shows the function.
pub fn verify(program: &Program) -> Result<(), String> {
    for (id, func) in program.functions.iter() {
        verify_function(program, func)
            .map_err(|fault| format!("{fault}, in\n{}", print::function(program, id)))?;
    }
    Ok(())
}

fn require(holds: bool, fault: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(fault()) }
}

fn verify_function(program: &Program, func: &Function) -> Result<(), String> {
    let cfg = Cfg::new(func);
    let dominators = Dominators::new(&cfg);
    let mut home = SecondaryMap::<Value, Option<Block>>::new();
    require(cfg.predecessors(func.entry).next().is_none(), || "an edge leads to the entry".into())?;
    for &block in cfg.order() {
        let (data, number) = (&func[block], cfg.rank(block));
        let defined = |home: &SecondaryMap<Value, Option<Block>>, value: Value| {
            let fine = home[value].is_some_and(|home| dominators.dominates(home, block));
            require(fine && func[value].ty != Ty::Void, || {
                format!("b{number} uses {value} = {:?} where it is not defined", func[value])
            })
        };
        for (place, &value) in data.params.iter().chain(&data.insts).enumerate() {
            let inst = &func[value];
            inst.args.iter().try_for_each(|&arg| defined(&home, arg))?;
            let placed = match inst.op {
                Op::Fail(_) => {
                    data.insts.last() == Some(&value) && matches!(data.terminator, Terminator::Unreachable)
                }
                op => (op == Op::Param) == (place < data.params.len()),
            };
            require(placed && home[value].replace(block).is_none(), || {
                format!("b{number} misplaces {inst:?}")
            })?;
            let types: Vec<Ty> = inst.args.iter().map(|&arg| func[arg].ty).collect();
            require(is_well_typed(program, func, inst, &types), || {
                format!("b{number} applies {:?} to {types:?}, giving {:?}", inst.op, inst.ty)
            })?;
        }
        data.terminator.uses().try_for_each(|value| defined(&home, value))?;
        require(ends_well(func, &data.terminator), || format!("b{number} has an ill-typed terminator"))?;
        for edge in data.terminator.edges() {
            let fits = types_of(func, &edge.args).eq(types_of(func, &func[edge.target].params));
            require(fits, || format!("b{number} passes the wrong values to b{}", cfg.rank(edge.target)))?;
            let reducible = !cfg.is_back_edge(block, edge.target) || dominators.dominates(edge.target, block);
            require(reducible, || format!("b{number} is in a loop with two entries"))?;
        }
    }
    Ok(())
}

fn types_of<'a>(func: &'a Function, values: &'a [Value]) -> impl Iterator<Item = Ty> + 'a {
    values.iter().map(|&value| func[value].ty)
}

fn call_fits(program: &Program, callee: FuncId, args: impl Iterator<Item = Ty>) -> bool {
    let callee = &program.functions[callee];
    args.eq(types_of(callee, callee.params()))
}

fn ends_well(func: &Function, terminator: &Terminator) -> bool {
    match terminator {
        Terminator::Jump(_) | Terminator::Unreachable => true,
        Terminator::Branch(condition, _) => func[*condition].ty == Ty::BOOL,
        Terminator::Switch { value, keys, edges } => {
            is_word(func[*value].ty) && edges.len() == keys.len() + 1 && keys.is_sorted_by(|a, b| a < b)
        }
        Terminator::Return(values) => {
            types_of(func, values).eq(func.results.iter().copied()) && values.len() <= Function::MAX_RESULTS
        }
    }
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

/// The type of one lane of a vector, or a scalar's own.
fn scalar(ty: Ty) -> Ty {
    match ty {
        Ty::Vector(Lane::Int, _) => Ty::INT,
        Ty::Vector(Lane::Float, _) => Ty::FLOAT,
        _ => ty,
    }
}

/// The type that comparing two values of `ty` gives.
fn verdict(ty: Ty) -> Ty {
    if let Ty::Vector(_, lanes) = ty { Ty::Vector(Lane::Int, lanes) } else { Ty::BOOL }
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
        // Loads are speculated, so no pointer that they take may be null.
        (Op::Const(constant), []) => {
            ty.admits(constant.tag) && !(ty.is_pointer() && constant.tag.is_object())
        }
        (Op::Unary(op), &[x]) => match op {
            UnaryOp::Neg | UnaryOp::ArrayTag | UnaryOp::ElementTag => x == ty && scalar(x) == Ty::INT,
            UnaryOp::Not => x == ty && x == Ty::BOOL,
            UnaryOp::FloatNeg | UnaryOp::FloatAbs | UnaryOp::Sqrt => x == ty && scalar(x) == Ty::FLOAT,
            UnaryOp::PopCount | UnaryOp::LeadingZeros | UnaryOp::TrailingZeros => x == ty && x == Ty::INT,
            UnaryOp::SignExtend(bits) => x == ty && x == Ty::INT && matches!(bits, 8 | 16 | 32),
            UnaryOp::RoundToSingle => x == ty && scalar(x) == Ty::FLOAT,
            UnaryOp::IntToFloat | UnaryOp::BitsToSingle => (x, ty) == (Ty::INT, Ty::FLOAT),
            UnaryOp::FloatToInt | UnaryOp::SingleToBits => (x, ty) == (Ty::FLOAT, Ty::INT),
            UnaryOp::Reinterpret => {
                verdict(x) == verdict(ty)
                    && matches!((scalar(x), scalar(ty)), (Ty::INT, Ty::FLOAT) | (Ty::FLOAT, Ty::INT))
            }
            UnaryOp::Retype => is_word(x) && is_word(ty),
        },
        (Op::Binary(op), &[x, y]) if op.is_float() => x == y && x == ty && scalar(x) == Ty::FLOAT,
        (Op::Binary(_), &[x, y]) => x == y && x == ty && matches!(scalar(x), Ty::INT | Ty::BOOL),
        (Op::Compare(_), &[x, y]) => {
            ty == verdict(x) && ((x == y && is_word(scalar(x))) || (x.is_pointer() && y.is_pointer()))
        }
        (Op::FloatCompare(_), &[x, y]) => ty == verdict(x) && x == y && scalar(x) == Ty::FLOAT,
        (Op::Select, &[condition, x, y]) => condition == verdict(ty) && x == ty && y == ty,
        (Op::Splat, &[x]) => x != ty && x == scalar(ty),
        (Op::FromLanes, _) => {
            matches!(ty, Ty::Vector(_, lanes) if args.len() == lanes.into())
                && args.iter().all(|&x| x == scalar(ty))
        }
        (Op::AnyLane, [Ty::Vector(Lane::Int, _)]) | (Op::HasWideVectors, []) => ty == Ty::BOOL,
        (Op::ExtractLane(lane), &[x @ Ty::Vector(_, lanes)]) => lane < lanes && ty == scalar(x),
        (Op::TypeTag(_) | Op::TextAddress(_), []) | (Op::TagOf, [_]) => ty == Ty::INT,
        (Op::Is(_), [_]) => ty == Ty::BOOL,
        (Op::Widen, &[x]) => ty.includes(x),
        (Op::Narrow { .. }, &[x]) => x.includes(ty),
        (Op::Pack(tag), &[x]) => ty == Ty::Tagged && is_payload(x) && x.is_pointer() == tag.is_object(),
        (Op::Unpack, [Ty::Tagged]) => is_payload(ty),
        (Op::NewZeroedArray, [Ty::INT]) => ty.tag().is_some_and(Tag::is_array),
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
        (Op::LoadElement, &[array, Ty::INT]) => {
            let fills_int_lanes = matches!(ty, Ty::Vector(Lane::Int, _)) && is_word(array.element());
            is_array(array) && (scalar(ty) == array.element() || fills_int_lanes)
        }
        (Op::StoreElement { .. }, &[array, Ty::INT, value]) => {
            let empties_int_lanes = value == Ty::Vector(Lane::Int, 4) && is_word(array.element());
            is_array(array) && (scalar(value) == array.element() || empties_int_lanes) && ty == Ty::Void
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
        (Op::Runtime(function), _) => {
            let params = function.parameters();
            params.len() == args.len()
                && params.iter().zip(args).all(|(&kind, &arg)| travels_as(kind, arg))
                && function.result().map_or(ty == Ty::Void, |kind| travels_as(kind, ty))
        }
        _ => false,
    }
}
