//! Copying blocks within a function.
//!
//! A copy gives each value a second definition, which SSA forbids. So the values that are used
//! beyond the blocks to be copied first go through variables, which may be assigned twice;
//! [`pjuliac_ir::ssa::promote_variables`] restores SSA form once all the copies are made.

use cranelift_entity::SecondaryMap;
use pjuliac_ir::{Block, Builder, Function, Inst, Op, Value, Variable};
use rustc_hash::FxHashMap;

/// Makes every use of a value outside the region that defines it read a variable instead.
/// `order` lists the reachable blocks; the regions do not overlap.
pub fn demote_escaping_values<'a>(
    func: &mut Function,
    order: &[Block],
    regions: impl Iterator<Item = &'a [Block]>,
) {
    let mut region_of = SecondaryMap::<Block, Option<u32>>::new();
    let mut homes = SecondaryMap::<Value, Option<Block>>::with_capacity(func.values.len());
    for (region, blocks) in (0..).zip(regions) {
        for &block in blocks {
            region_of[block] = Some(region);
            func[block].params.iter().chain(&func[block].insts).for_each(|&value| homes[value] = Some(block));
        }
    }
    // No variable can hold all the results of a call, so each is picked where the call is.
    for &block in order {
        let is_stray = |inst: &mut Value| {
            let Inst { op, args, .. } = &func.values[*inst];
            matches!(op, Op::Result(_))
                && homes[args[0]].is_some_and(|home| region_of[home] != region_of[block])
        };
        for result in func.blocks[block].insts.extract_if(.., is_stray).collect::<Vec<_>>() {
            let home = homes[func[result].args[0]].expect("a stray result's call is in a region");
            func[home].insts.push(result);
            homes[result] = Some(home);
        }
    }
    let mut variables = FxHashMap::<Value, Variable>::default();
    let mut assignments = Vec::new();
    for &block in order {
        let escapes = |value: Value| homes[value].filter(|&home| region_of[home] != region_of[block]);
        if !func.uses(block).any(|value| escapes(value).is_some()) {
            continue;
        }
        let used: Vec<Value> = func.uses(block).collect();
        let mut reads = FxHashMap::default();
        let insts = std::mem::take(&mut func[block].insts);
        let mut builder = Builder::at(func, block);
        for (value, home) in used.into_iter().filter_map(|value| Some((value, escapes(value)?))) {
            let Inst { op, ty, .. } = builder.func[value];
            reads.entry(value).or_insert_with(|| {
                // A constant is better repeated than merged.
                if builder.func.constant(value).is_some() {
                    return builder.emit(op, &[], ty);
                }
                let variable = *variables.entry(value).or_insert_with(|| {
                    let variable = builder.func.variables.push(ty);
                    assignments.push((home, variable, value));
                    variable
                });
                builder.get(variable)
            });
        }
        func[block].insts.extend(insts);
        func.map_uses(block, |value| reads.get(&value).copied().unwrap_or(value));
    }
    for (home, variable, value) in assignments {
        Builder::at(func, home).set(variable, value);
    }
}

/// One copy of some code, and what each original became in it.
#[derive(Default)]
pub struct Copier {
    pub blocks: FxHashMap<Block, Block>,
    pub values: FxHashMap<Value, Value>,
}

impl Copier {
    /// Copies `blocks`, given in reverse postorder. Edges between them lead to the copies.
    pub fn of(func: &mut Function, blocks: &[Block]) -> Copier {
        let mut copier = Copier::default();
        for &block in blocks {
            copier.blocks.insert(block, func.add_block());
        }
        for &block in blocks {
            let (original, copy) = (func[block].clone(), copier.blocks[&block]);
            for param in original.params {
                copier.values.insert(param, func.add_param(copy, func[param].ty));
            }
            for inst in original.insts {
                copier.copy(func, inst, copy);
            }
            let mut terminator = original.terminator;
            terminator.map_uses(|value| copier.value(value));
            for edge in terminator.edges_mut() {
                edge.target = copier.blocks.get(&edge.target).copied().unwrap_or(edge.target);
            }
            let data = &mut func[copy];
            (data.terminator, data.site, data.cold) = (terminator, original.site, original.cold);
        }
        copier
    }

    /// Appends a copy of `inst` to `block`.
    pub fn copy(&mut self, func: &mut Function, inst: Value, block: Block) -> Value {
        let mut data = func[inst].clone();
        data.args.iter_mut().for_each(|arg| *arg = self.value(*arg));
        let copy = func.values.push(data);
        func[block].insts.push(copy);
        self.values.insert(inst, copy);
        copy
    }

    /// What stands for `value` in the copy.
    pub fn value(&self, value: Value) -> Value {
        self.values.get(&value).copied().unwrap_or(value)
    }
}
