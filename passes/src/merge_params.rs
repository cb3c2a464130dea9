//! Merges the parameters of a block that are equal however it is reached.
//!
//! An iterator over a range hands out each number twice, as the item and as its own state:
//!
//! ```text
//! jump head(1, 1)                             jump head(1)
//! head(item, state):                    =>    head(item):
//!     jump head(state + 1, state + 1)             jump head(item + 1)
//! ```
//!
//! Two parameters are assumed equal while their arguments are compared, which is induction.

use pjuliac_ir::{Access, Aliases, Cfg, Function, Op, Value, ssa};

/// How many operations deep two arguments are compared.
const DEPTH: usize = 3;
/// Each pair of parameters is tried, so a block with more than this is left alone.
const MAX_PARAMS: usize = 24;

pub fn run(func: &mut Function) {
    if func.blocks.len() == 1 {
        return;
    }
    let cfg = Cfg::new(func);
    // A header's parameters may be seen to be equal only once those of a later block are merged.
    if merge_twins(func, &cfg) {
        merge_twins(func, &cfg);
    }
}

/// Returns whether there were any.
fn merge_twins(func: &mut Function, cfg: &Cfg) -> bool {
    let mut aliases = Aliases::default();
    let mut has_merged = false;
    for &block in &cfg.order()[1..] {
        let params = &func[block].params;
        for second in (1..params.len()).take_while(|_| params.len() <= MAX_PARAMS) {
            let is_twin = |&first: &usize| {
                let pair = [params[first], params[second]];
                let comparer = Comparer { func, aliases: &aliases, assumed: pair };
                func[pair[0]].ty == func[pair[1]].ty
                    && cfg.incoming(block).all(|(source, edge)| {
                        let args = &func[source].terminator.edges()[edge].args;
                        comparer.are_equal(args[first], args[second], DEPTH)
                    })
            };
            if let Some(first) = (0..second).find(is_twin) {
                aliases.replace(params[second], params[first]);
                has_merged = true;
            }
        }
    }
    if has_merged {
        ssa::retain_params(func, cfg, |param| !aliases.is_replaced(param));
        aliases.apply(func, cfg.order());
    }
    has_merged
}

struct Comparer<'a> {
    func: &'a Function,
    aliases: &'a Aliases,
    assumed: [Value; 2],
}

impl Comparer<'_> {
    fn are_equal(&self, a: Value, b: Value, depth: usize) -> bool {
        let [a, b] = [a, b].map(|value| self.aliases.resolve(value));
        if a == b || [a, b] == self.assumed || [b, a] == self.assumed {
            return true;
        }
        let (x, y) = (&self.func[a], &self.func[b]);
        let properties = x.op.properties();
        let is_pure = x.op != Op::Param && !properties.is_guarded && properties.reads == Access::Nothing;
        depth > 0
            && is_pure
            && (x.op, x.ty) == (y.op, y.ty)
            && x.args.iter().zip(&y.args).all(|(&a, &b)| self.are_equal(a, b, depth - 1))
    }
}
