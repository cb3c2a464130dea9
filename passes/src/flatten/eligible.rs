//! Finds the structs whose arrays the program alone ever looks at.
//!
//! The runtime and type tests go by tags, and a flattened array has the wrong one. So such an array
//! must keep its exact type all its life, and so must whatever holds it.

use cranelift_entity::{EntitySet, SecondaryMap};
use pjuliac_ir::{Function, GlobalId, Op, Program, StructId, Tag, Ty, Value, reverse_postorder};

use crate::analysis::narrowest;

/// Beyond this, copying an element costs more than following a pointer.
const MAX_FIELDS: usize = 6;

pub fn eligible_structs(program: &Program) -> EntitySet<StructId> {
    let is_scalar = |ty: Ty| matches!(ty, Ty::INT | Ty::FLOAT | Ty::BOOL | Ty::CHAR);
    let mut eligible = EntitySet::new();
    for (id, def) in program.structs.iter() {
        if !def.mutable
            && (1..=MAX_FIELDS).contains(&def.fields.len())
            && def.fields.iter().all(|field| is_scalar(field.ty))
        {
            eligible.insert(id);
        }
    }
    let mut exposed = if eligible.is_empty() { Vec::new() } else { exposed_types(program) };
    let mut opened = EntitySet::new();
    while let Some(ty) = exposed.pop() {
        let Some((tag, id)) = ty.tag().and_then(|tag| Some((tag, StructId::of_tag(tag.innermost())?))) else {
            continue;
        };
        if tag.is_array() {
            eligible.remove(id);
        }
        if opened.insert(id) {
            exposed.extend(program.structs[id].fields.iter().map(|field| field.ty));
        }
    }
    eligible
}

/// The types of the values that something may handle by their tags.
fn exposed_types(program: &Program) -> Vec<Ty> {
    let mut exposed = Vec::new();
    let mut global_types = SecondaryMap::<GlobalId, Option<Ty>>::new();
    for func in program.functions.values() {
        let widened = |&value: &Value| (func[value].op == Op::Widen).then(|| func[narrowest(func, value)].ty);
        for block in reverse_postorder(func) {
            exposed.extend(func[block].terminator.uses().filter_map(|value| widened(&value)));
            for &inst in &func[block].insts {
                let (ty, args) = (func[inst].ty, &func[inst].args[..]);
                let all_types = args.iter().map(|&arg| func[narrowest(func, arg)].ty).chain([ty]);
                match func[inst].op {
                    Op::Widen => {}
                    Op::NewArray
                        if ty.tag().and_then(Tag::element).map(Ty::Exact) == widened(&args[2])
                            && ty != Ty::Object => {}
                    Op::Concat if args[1..].iter().all(|&part| fits_concat(func, part, ty)) => {}
                    Op::NewArray | Op::Concat | Op::Narrow { .. } | Op::Is(_) | Op::TagOf => {
                        exposed.extend(all_types)
                    }
                    Op::Runtime(_) | Op::Check(_) | Op::Fail(_) => exposed.extend(all_types),
                    op => {
                        exposed.extend(args.iter().filter_map(widened));
                        if let Op::LoadGlobal { global, .. } | Op::StoreGlobal(global) = op {
                            let own = args.first().map_or(ty, |&stored| func[stored].ty);
                            let first = *global_types[global].get_or_insert(own);
                            exposed.extend([first, own].into_iter().filter(|_| first != own));
                        }
                    }
                }
            }
        }
    }
    exposed
}

fn fits_concat(func: &Function, part: Value, result: Ty) -> bool {
    result != Ty::Object && (func[part].ty == result || matches!(func[part].op, Op::ConstArray(_)))
}
