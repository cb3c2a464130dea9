//! Replaces each field of a dissolved struct by a variable. Loads and stores become reads and
//! assignments, and SSA construction then turns those into values.

use cranelift_entity::{EntitySet, SecondaryMap};
use pjuliac_ir::{
    Aliases, Args, Block, Builder, Cfg, Edge, Field, Function, Op, Site, StructId, Ty, Value, Variable, ssa,
};
use rustc_hash::FxHashMap;

use super::{Structs, is_field_access, struct_of};
use crate::edit::rewrite_block;

pub fn apply(func: &mut Function, cfg: &Cfg, structs: &Structs, dissolved: &EntitySet<Value>) {
    split_escaping_edges(func, cfg, dissolved);
    let cfg = Cfg::new(func);
    let fields = Fields::new(func, structs, dissolved);
    let mut aliases = Aliases::default();
    for &block in cfg.order() {
        rewrite_block(func, block, &mut aliases, |builder, inst| fields.rewrite_instruction(builder, inst));
        fields.rewrite_terminator(&mut Builder::at(func, block), &aliases);
    }
    for &block in cfg.order() {
        fields.split_params(func, block);
    }
    ssa::retain_params(func, &cfg, |param| !dissolved.contains(param));
    ssa::promote_variables(func);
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
    /// For a struct that must be made where there is no site.
    sites: SecondaryMap<StructId, Option<Site>>,
}

impl<'a> Fields<'a> {
    fn new(func: &mut Function, structs: &'a Structs, dissolved: &EntitySet<Value>) -> Self {
        let mut fields = Fields { structs, variables: FxHashMap::default(), sites: SecondaryMap::new() };
        for value in dissolved.iter() {
            let owner = struct_of(func, value).expect("only structs dissolve");
            let variables = structs[owner].fields.iter().map(|def| func.variables.push(def.ty)).collect();
            fields.variables.insert(value, variables);
            fields.sites[owner] = fields.sites[owner].or(func[value].site);
        }
        fields
    }

    fn is_dissolved(&self, value: Value) -> bool {
        self.variables.contains_key(&value)
    }

    /// The fields of a struct, dissolved or not.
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
        for (&variable, &field) in self.variables[&value].iter().zip(fields) {
            builder.set(variable, field);
        }
    }

    /// `value` as a real object, which is made here if it was dissolved.
    fn whole(&self, builder: &mut Builder, value: Value) -> Value {
        if !self.is_dissolved(value) {
            return value;
        }
        let owner = struct_of(builder.func, value).expect("only structs dissolve");
        let fields = self.read(builder, value);
        let made = builder.emit(Op::New(owner), &fields, Ty::Exact(owner.tag()));
        builder.func[made].site = builder.site.or(self.sites[owner]);
        made
    }

    /// An instruction that is no longer needed is replaced by any value: nothing uses its result.
    fn rewrite_instruction(&self, builder: &mut Builder, inst: Value) -> Option<Value> {
        let mut args = builder.func[inst].args.clone();
        for (operand, arg) in args.iter_mut().enumerate() {
            if !is_field_access(builder.func, inst, operand) {
                *arg = self.whole(builder, *arg);
            }
        }
        let variables = args.first().and_then(|object| self.variables.get(object));
        match (builder.func[inst].op, variables) {
            (Op::LoadField(field), Some(variables)) => {
                return Some(builder.get(variables[field.index as usize]));
            }
            (Op::StoreField { field, .. }, Some(variables)) => {
                builder.set(variables[field.index as usize], args[1]);
                return Some(args[1]);
            }
            // The allocation itself stays until it is found dead.
            (Op::New(_), _) if self.is_dissolved(inst) => self.write(builder, inst, &args),
            _ => {}
        }
        builder.func[inst].args = args;
        None
    }

    fn rewrite_terminator(&self, builder: &mut Builder, aliases: &Aliases) {
        let mut terminator = std::mem::take(&mut builder.func[builder.block].terminator);
        // With the edges set aside, only the terminator's own operands are mapped.
        let edges = terminator.edges().to_vec();
        for edge in terminator.edges_mut() {
            edge.args.clear();
        }
        terminator.map_uses(|value| self.whole(builder, aliases.resolve(value)));
        for (edge, old) in terminator.edges_mut().iter_mut().zip(edges) {
            edge.args = self.arguments(builder, &old, aliases);
        }
        builder.terminate(terminator);
    }

    /// What an edge passes now. The fields for dissolved parameters come last, as in [`Self::split_params`].
    fn arguments(&self, builder: &mut Builder, edge: &Edge, aliases: &Aliases) -> Args {
        let mut args = Args::new();
        let mut fields = Args::new();
        for (&arg, param) in edge.args.iter().zip(builder.func[edge.target].params.clone()) {
            let arg = aliases.resolve(arg);
            if self.is_dissolved(param) {
                fields.extend(self.read(builder, arg));
                // This goes when the parameter does.
                args.push(arg);
            } else {
                args.push(self.whole(builder, arg));
            }
        }
        args.extend(fields);
        args
    }

    /// Adds a parameter for each field of a block's dissolved ones, and assigns the variables from them.
    fn split_params(&self, func: &mut Function, block: Block) {
        let insts = std::mem::take(&mut func[block].insts);
        for param in func[block].params.clone() {
            let Some(variables) = self.variables.get(&param) else { continue };
            let fields: Args =
                variables.iter().map(|&variable| func.add_param(block, func.variables[variable])).collect();
            self.write(&mut Builder::at(func, block), param, &fields);
        }
        func[block].insts.extend(insts);
    }
}
