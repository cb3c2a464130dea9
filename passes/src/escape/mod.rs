//! Escape analysis: a struct that is only read and written where it was made needs no memory. Its
//! fields become variables, and so registers.
//!
//! An immutable struct has no identity, which allows more. A block parameter that holds one can be
//! split into a parameter for each field, so that `z = add(z, c)` in a loop allocates nothing; and
//! where such a struct does escape, less often than it is made, it can be made there instead.
//!
//! ```text
//!     p = new Point(0, 1)                       jump body(0, 1)
//!     jump body(p)                            body(x, y):
//!   body(q):                          =>        sum = add x, y
//!     sum = add q.x, q.y                        jump body(y, sum)
//!     jump body(new Point(q.y, sum))
//! ```
//!
//! Such a struct is *dissolved*. [`find`] chooses them, and [`dissolve`] rewrites the function.

mod dissolve;
mod find;

use cranelift_entity::PrimaryMap;
use pjuliac_ir::{Cfg, FuncId, Function, Op, Program, StructDef, StructId, Value};

use crate::edit::tidy;

/// Structs that hold structs come apart one level at a time.
const MAX_ROUNDS: usize = 3;

type Structs = PrimaryMap<StructId, StructDef>;

pub fn run(program: &mut Program, ids: &[FuncId]) {
    for &id in ids {
        let func = &mut program.functions[id];
        if !func.values.values().any(|inst| matches!(inst.op, Op::New(_))) {
            continue;
        }
        for _ in 0..MAX_ROUNDS {
            let cfg = Cfg::new(func);
            let dissolved = find::dissolvable(func, &cfg, &program.structs);
            if dissolved.iter().next().is_none() {
                break;
            }
            dissolve::apply(func, &cfg, &program.structs, &dissolved);
            tidy(func);
        }
    }
}

fn struct_of(func: &Function, value: Value) -> Option<StructId> {
    func[value].ty.tag().and_then(StructId::of_tag)
}

/// Whether an operand is the object of a load or a store, which is the only use that lets nothing escape.
fn is_field_access(func: &Function, inst: Value, operand: usize) -> bool {
    operand == 0 && matches!(func[inst].op, Op::LoadField(_) | Op::StoreField { .. })
}
