//! Stops copying the string and array literals that nothing can change: those that no store can have
//! as its target, and whose identity nothing can ask for.

use pjuliac_ir::{Op, Program, Tag, reverse_postorder};
use rustc_hash::FxHashSet;

use crate::analysis::Sharing;

pub fn run(program: &mut Program) {
    let sharing = Sharing::new(program);
    // Each class that is stored into, with the type of the array if that is known.
    let mut written = FxHashSet::from_iter([(Some(sharing.outside()), None)]);
    for (id, func) in program.functions.iter() {
        for &inst in reverse_postorder(func).iter().flat_map(|&block| &func[block].insts) {
            if let (Op::StoreElement { .. }, &[array, ..]) = (func[inst].op, &func[inst].args[..]) {
                written.insert((sharing.class(id, array), func[array].ty.tag()));
            }
        }
    }
    // Equality of immutable structs compares the arrays in them by identity, strings apart.
    let in_immutable = sharing.fields().filter(|(field, _)| !program.structs[field.owner].mutable);
    let identified: FxHashSet<_> = in_immutable.map(|(_, class)| Some(class)).collect();
    for (id, func) in program.functions.iter_mut() {
        for (value, inst) in func.values.iter_mut() {
            if let (Op::CopyArray(data), tag @ Some(_)) = (inst.op, inst.ty.tag()) {
                let class = sharing.class(id, value);
                let is_written = written.contains(&(class, tag)) || written.contains(&(class, None));
                if !is_written && (tag == Some(Tag::STRING) || !identified.contains(&class)) {
                    inst.op = Op::ConstArray(data);
                }
            }
        }
    }
}
