//! Replacing a call by the body of the function that it calls.

use cranelift_entity::{PrimaryMap, SecondaryMap};
use pjuliac_ir::{
    Aliases, Args, Block, Builder, Edge, FuncId, Function, Op, Site, SiteData, Terminator, Ty, Value,
    reverse_postorder,
};
use rustc_hash::FxHashMap;

/// The program's table of sites, which inlining extends.
pub type Sites = PrimaryMap<Site, SiteData>;

/// Inlines each call in `blocks` for which `choose` gives a body, and returns whether there was one.
/// Calls that the bodies bring along stay calls.
pub fn inline_calls<'a>(
    func: &mut Function,
    blocks: &[Block],
    sites: &mut Sites,
    mut choose: impl FnMut(Block, FuncId) -> Option<&'a Function>,
) -> bool {
    let mut aliases = Aliases::default();
    let mut several = FxHashMap::<Value, Args>::default();
    let mut changed = false;
    for &block in blocks {
        if func.callees(block).next().is_none() {
            continue;
        }
        let data = &mut func[block];
        let (insts, terminator, site) =
            (std::mem::take(&mut data.insts), std::mem::take(&mut data.terminator), data.site);
        let mut builder = Builder::at(func, block);
        for inst in insts {
            if let Op::Call(callee) = builder.func[inst].op
                && let Some(body) = choose(block, callee)
            {
                let results = splice(&mut builder, inst, body, sites);
                match builder.func[inst].ty {
                    Ty::Void => {}
                    Ty::Results => _ = several.insert(inst, results),
                    _ => aliases.replace(inst, results[0]),
                }
                changed = true;
            } else {
                builder.func[builder.block].insts.push(inst);
            }
        }
        builder.site = site;
        builder.terminate(terminator);
    }
    if changed {
        let order = reverse_postorder(func);
        for &inst in order.iter().filter(|_| !several.is_empty()).flat_map(|&block| &func[block].insts) {
            if let Op::Result(index) = func[inst].op
                && let Some(results) = several.get(&func[inst].args[0])
            {
                aliases.replace(inst, results[usize::from(index)]);
            }
        }
        aliases.apply(func, &order);
    }
    changed
}

/// Appends `body` for `call`, leaves the builder where it returns, and gives its results.
fn splice(builder: &mut Builder, call: Value, body: &Function, sites: &mut Sites) -> Args {
    let func = &mut *builder.func;
    let mut chains = Chains { sites, call: func[call].site, made: FxHashMap::default() };
    let order = reverse_postorder(body);
    let mut values = SecondaryMap::<Value, Value>::with_default(call);
    let mut blocks = SecondaryMap::<Block, Block>::with_default(builder.block);
    for (&param, &arg) in body.params().iter().zip(&func[call].args) {
        values[param] = arg;
    }
    for &block in &order[1..] {
        let copy = func.add_block();
        func[copy].cold = body[block].cold;
        blocks[block] = copy;
        body[block].params.iter().for_each(|&param| values[param] = func.add_param(copy, body[param].ty));
    }
    let mut returns = Vec::new();
    for &block in &order {
        for &inst in &body[block].insts {
            let mut copy = body[inst].clone();
            copy.args.iter_mut().for_each(|arg| *arg = values[*arg]);
            copy.site = chains.inlined(copy.site);
            values[inst] = func.values.push(copy);
            func[blocks[block]].insts.push(values[inst]);
        }
        let mut terminator = body[block].terminator.clone();
        terminator.map_uses(|value| values[value]);
        terminator.edges_mut().iter_mut().for_each(|edge| edge.target = blocks[edge.target]);
        if let Terminator::Return(results) = &terminator {
            returns.push((blocks[block], results.clone()));
        }
        let data = &mut func[blocks[block]];
        (data.terminator, data.site) = (terminator, chains.inlined(body[block].site));
    }
    if let [(block, results)] = &returns[..] {
        builder.block = *block;
        return results.clone();
    }
    builder.block = func.add_block();
    for (block, args) in returns {
        func[block].terminator = Terminator::Jump(Edge { target: builder.block, args });
    }
    body.results.iter().map(|&ty| func.add_param(builder.block, ty)).collect()
}

/// Gives a body's sites the call as their outermost caller, so that back traces still show it.
struct Chains<'a> {
    sites: &'a mut Sites,
    call: Option<Site>,
    made: FxHashMap<Site, Site>,
}

impl Chains<'_> {
    /// This recurses once for each level of inlining, which the inliner limits.
    fn inlined(&mut self, site: Option<Site>) -> Option<Site> {
        let (Some(own), Some(_)) = (site, self.call) else { return site.or(self.call) };
        if !self.made.contains_key(&own) {
            let data = SiteData { caller: self.inlined(self.sites[own].caller), ..self.sites[own] };
            self.made.insert(own, self.sites.push(data));
        }
        Some(self.made[&own])
    }
}
