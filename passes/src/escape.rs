//! Escape analysis: a struct that is only read and written where it was made needs no memory. Its
//! fields become variables, and so registers.
//!
//! An immutable struct has no identity, which allows more. A block parameter that holds one can be
//! split into a parameter for each field, so that `z = add(z, c)` in a loop allocates nothing; and
//! where such a struct does escape, less often than it is made, it can be made there instead.

use cranelift_entity::{EntitySet, PrimaryMap, SecondaryMap};
use pjuliac_ir::{
    Aliases, Args, Block, Builder, Cfg, Field, FuncId, Function, Loops, Op, Program, Site, StructDef,
    StructId, Ty, Value, Variable, ssa,
};
use rustc_hash::FxHashMap;

use crate::analysis::homes;
use crate::edit::{rewrite_block, tidy};

/// Structs that hold structs come apart one level at a time.
const MAX_ROUNDS: usize = 3;
/// Beyond this many fields, registers run out and copying them costs more than allocating.
const MAX_SPLIT_FIELDS: usize = 8;

type Structs = PrimaryMap<StructId, StructDef>;

pub fn run(program: &mut Program, ids: &[FuncId]) {
    for &id in ids {
        let func = &mut program.functions[id];
        if !func.values.values().any(|inst| matches!(inst.op, Op::New(_))) {
            continue;
        }
        for _ in 0..MAX_ROUNDS {
            let cfg = Cfg::new(func);
            let dissolved = find_dissolvable(func, &cfg, &program.structs);
            if dissolved.iter().next().is_none() {
                break;
            }
            split_escaping_edges(func, &cfg, &dissolved);
            dissolve(func, &Cfg::new(func), &program.structs, &dissolved);
            tidy(func);
        }
    }
}

fn struct_of(func: &Function, value: Value) -> Option<StructId> {
    func[value].ty.tag().and_then(StructId::of_tag)
}

fn is_field_access(func: &Function, inst: Value, operand: usize) -> bool {
    operand == 0 && matches!(func[inst].op, Op::LoadField(_) | Op::StoreField { .. })
}

/// The allocations and block parameters that can do without an object.
fn find_dissolvable(func: &Function, cfg: &Cfg, structs: &Structs) -> EntitySet<Value> {
    let order = cfg.order();
    let is_value = |id: StructId| !structs[id].mutable && structs[id].fields.len() <= MAX_SPLIT_FIELDS;
    let mut candidates = EntitySet::new();
    let mut pending: Vec<Value> = order.iter().flat_map(|&block| &func[block].insts).copied().collect();
    pending.retain(|&inst| matches!(func[inst].op, Op::New(_)));
    if pending.is_empty() {
        return candidates;
    }
    let (mut receivers, mut senders) =
        (FxHashMap::<Value, Args>::default(), FxHashMap::<Value, Args>::default());
    for (arg, param) in order.iter().flat_map(|&block| func.passed(block)) {
        if struct_of(func, arg).is_some() {
            receivers.entry(arg).or_default().push(param);
            senders.entry(param).or_default().push(arg);
        }
    }
    while let Some(value) = pending.pop() {
        if candidates.insert(value) && struct_of(func, value).is_some_and(is_value) {
            pending.extend(receivers.get(&value).into_iter().flatten());
        }
    }
    let (loops, homes) = (Loops::new(cfg), homes(func, order));
    // It pays to make a struct where it escapes if that is after the loop that computes it.
    let can_remake = |value: Value, place: Option<Block>| {
        let (Some(home), Some(place)) = (homes[value], place) else { return false };
        let has_left = loops.innermost(home).is_some_and(|id| !loops.contains(id, place));
        has_left && loops.depth(place) < loops.depth(home) && struct_of(func, value).is_some_and(is_value)
    };
    for &block in order {
        let operands = func[block].insts.iter().flat_map(|&inst| {
            let args = func[inst].args.iter().enumerate();
            args.filter(move |&(operand, _)| !is_field_access(func, inst, operand)).map(|(_, &arg)| arg)
        });
        let used_here = operands.chain(func[block].terminator.operands().iter().copied());
        let kept_whole = func.passed(block).filter(|&(_, param)| !candidates.contains(param));
        let escapes = used_here.map(|value| (value, Some(block)));
        let escapes = escapes.chain(kept_whole.map(|(arg, param)| (arg, homes[param])));
        let fatal = escapes.filter(|&(value, place)| candidates.contains(value) && !can_remake(value, place));
        pending.extend(fatal.map(|(value, _)| value));
    }
    // What flows into a parameter that stays whole escapes there.
    while let Some(value) = pending.pop() {
        if candidates.remove(value) {
            let sent = senders.get(&value).into_iter().flatten();
            pending.extend(sent.filter(|&&arg| !can_remake(arg, homes[value])));
        }
    }
    candidates
}

/// Gives each edge on which a dissolved struct must be made a block to make it in.
fn split_escaping_edges(func: &mut Function, cfg: &Cfg, dissolved: &EntitySet<Value>) {
    for &block in cfg.order() {
        for index in 0..func[block].terminator.edges().len() {
            let edge = &func[block].terminator.edges()[index];
            let mut passed = edge.args.iter().zip(&func[edge.target].params);
            if passed.any(|(&arg, &param)| dissolved.contains(arg) && !dissolved.contains(param)) {
                func.split_edge(block, index);
            }
        }
    }
}

/// The variables that stand for the fields of each dissolved value.
struct Fields<'a> {
    structs: &'a Structs,
    variables: FxHashMap<Value, Vec<Variable>>,
    sites: SecondaryMap<StructId, Option<Site>>,
}

impl Fields<'_> {
    fn read(&self, builder: &mut Builder, value: Value) -> Args {
        if let Some(variables) = self.variables.get(&value) {
            return variables.iter().map(|&variable| builder.get(variable)).collect();
        }
        let owner = struct_of(builder.func, value).expect("only structs have fields");
        let fields = (0..).zip(&self.structs[owner].fields);
        fields
            .map(|(index, def)| builder.emit(Op::LoadField(Field { owner, index }), &[value], def.ty))
            .collect()
    }

    fn write(&self, builder: &mut Builder, value: Value, fields: &[Value]) {
        self.variables[&value]
            .iter()
            .zip(fields)
            .for_each(|(&variable, &field)| builder.set(variable, field));
    }

    /// `value` as a real object, which is made here if it was dissolved.
    fn whole(&self, builder: &mut Builder, value: Value) -> Value {
        let Some(owner) = struct_of(builder.func, value).filter(|_| self.variables.contains_key(&value))
        else {
            return value;
        };
        let fields = self.read(builder, value);
        let made = builder.emit(Op::New(owner), &fields, Ty::Exact(owner.tag()));
        builder.func[made].site = builder.site.or(self.sites[owner]);
        made
    }
}

fn dissolve(func: &mut Function, cfg: &Cfg, structs: &Structs, dissolved: &EntitySet<Value>) {
    let mut fields = Fields { structs, variables: FxHashMap::default(), sites: SecondaryMap::new() };
    for value in dissolved.iter() {
        let owner = struct_of(func, value).expect("only structs dissolve");
        fields.sites[owner] = fields.sites[owner].or(func[value].site);
        fields
            .variables
            .insert(value, structs[owner].fields.iter().map(|def| func.variables.push(def.ty)).collect());
    }
    let mut aliases = Aliases::default();
    for &block in cfg.order() {
        rewrite_block(func, block, &mut aliases, |builder, inst| {
            dissolve_instruction(builder, inst, &fields)
        });
        let mut terminator = std::mem::take(&mut func[block].terminator);
        let mut edges = terminator.edges().to_vec();
        terminator.edges_mut().iter_mut().for_each(|edge| edge.args.clear());
        let mut builder = Builder::at(func, block);
        terminator.map_uses(|value| fields.whole(&mut builder, aliases.resolve(value)));
        for edge in &mut edges {
            // A dissolved parameter's fields travel as new parameters, added below in this order.
            let mut split = Args::new();
            for (arg, param) in edge.args.iter_mut().zip(builder.func[edge.target].params.clone()) {
                *arg = aliases.resolve(*arg);
                if dissolved.contains(param) {
                    split.extend(fields.read(&mut builder, *arg));
                } else {
                    *arg = fields.whole(&mut builder, *arg);
                }
            }
            edge.args.extend(split);
        }
        terminator.edges_mut().clone_from_slice(&edges);
        builder.terminate(terminator);
    }
    for &block in cfg.order() {
        let insts = std::mem::take(&mut func[block].insts);
        for param in func[block].params.clone().into_iter().filter(|&param| dissolved.contains(param)) {
            let add = |&variable: &Variable| func.add_param(block, func.variables[variable]);
            let split: Args = fields.variables[&param].iter().map(add).collect();
            fields.write(&mut Builder::at(func, block), param, &split);
        }
        func[block].insts.extend(insts);
    }
    ssa::retain_params(func, cfg, |param| !dissolved.contains(param));
    ssa::promote_variables(func);
}

/// An instruction that is no longer needed is replaced by any value: nothing uses its result.
fn dissolve_instruction(builder: &mut Builder, inst: Value, fields: &Fields) -> Option<Value> {
    let mut args = builder.func[inst].args.clone();
    for (operand, arg) in args.iter_mut().enumerate() {
        if !is_field_access(builder.func, inst, operand) {
            *arg = fields.whole(builder, *arg);
        }
    }
    let variables = args.first().and_then(|object| fields.variables.get(object));
    match (builder.func[inst].op, variables) {
        (Op::LoadField(field), Some(variables)) => return Some(builder.get(variables[field.index as usize])),
        (Op::StoreField { field, .. }, Some(variables)) => {
            builder.set(variables[field.index as usize], args[1]);
            return Some(args[1]);
        }
        // The allocation itself stays until it is found dead.
        (Op::New(_), _) if fields.variables.contains_key(&inst) => fields.write(builder, inst, &args),
        _ => {}
    }
    builder.func[inst].args = args;
    None
}
