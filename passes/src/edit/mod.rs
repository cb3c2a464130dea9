//! Ways of changing code that several passes share.

mod copy;
mod guards;
mod returns;
mod splice;

use pjuliac_ir::{Aliases, Block, Builder, Function, Value};

pub use copy::{Copier, demote_escaping_values};
pub use guards::Guarded;
pub use returns::{is_result_of, last_call, split_returns};
pub use splice::inline_calls;

/// Cleans up after a change that a pass wants to build on.
pub fn tidy(func: &mut Function) {
    crate::fold::run(func);
    crate::dce::remove_dead_instructions(func);
    crate::simplify_cfg::run(func);
}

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
            None => builder.func[builder.block].insts.push(inst),
        }
    }
}

/// The same where `rewrite` may also branch, as long as its ways meet again in the builder's block.
pub fn expand_block(
    func: &mut Function,
    block: Block,
    aliases: &mut Aliases,
    mut rewrite: impl FnMut(&mut Builder, Value) -> Option<Value>,
) {
    let ending = (std::mem::take(&mut func[block].terminator), func[block].site);
    let mut last = block;
    rewrite_block(func, block, aliases, |builder, inst| {
        let replacement = rewrite(builder, inst);
        last = builder.block;
        replacement
    });
    let last = &mut func[last];
    (last.terminator, last.site) = ending;
}
