//! Ways of changing code that several passes share.

mod copy;
mod splice;

use pjuliac_ir::{Aliases, Block, Builder, Function, Value};

pub use copy::{Copier, demote_escaping_values};
pub use splice::inline_calls;

/// Gives each instruction of `block` to `rewrite`, with a builder that inserts in front of it.
/// If that returns a value, the value takes the instruction's place.
pub fn rewrite_block(
    func: &mut Function,
    block: Block,
    aliases: &mut Aliases,
    mut rewrite: impl FnMut(&mut Builder, Value) -> Option<Value>,
) {
    let insts = std::mem::take(&mut func[block].insts);
    func[block].insts.reserve(insts.len());
    let mut builder = Builder::at(func, block);
    for inst in insts {
        aliases.apply_to(builder.func, inst);
        builder.site = builder.func[inst].site;
        match rewrite(&mut builder, inst) {
            Some(value) => aliases.replace(inst, value),
            None => builder.func[block].insts.push(inst),
        }
    }
}
