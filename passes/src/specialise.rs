//! Specialisation and unboxing: makes a function of each instance that inference found in use.
//!
//! Every value, parameter, result and field gets the cheapest type that holds what it may be. Type
//! tests that are decided disappear with the code behind them, which is how operators become single
//! instructions and dispatch becomes a direct call. Parameters that are constant are dropped.

use cranelift_entity::{EntityRef, PrimaryMap, SecondaryMap};
use pjuliac_ir::{
    Args, Block, Builder, Constant, Edge, Field, FuncId, Function, Op, Program, Tag, Terminator, Ty,
    TypeTest, UnaryOp, Value, World, reverse_postorder,
};

use crate::infer::{Case, Fact, Inference, Instance, InstanceId, TypeSet, infer};

pub fn run(program: &mut Program) {
    let inference = infer(program);
    match &mut program.world {
        World::Open { stored } => *stored = inference.heap.stored(),
        World::Closed => choose_layouts(program, &inference),
    }
    let mut wanted = Wanted::default();
    wanted.function_for(InstanceId::new(0));
    let mut orders = SecondaryMap::<FuncId, Vec<Block>>::new();
    let mut functions = PrimaryMap::new();
    while let Some(&id) = wanted.instances.get(functions.next_key()) {
        let original = inference.instances[id].func;
        if orders[original].is_empty() {
            orders[original] = reverse_postorder(&program.functions[original]);
        }
        functions.push(specialise(program, &inference, &mut wanted, id, &orders[original]));
    }
    program.functions = functions;
}

fn choose_layouts(program: &mut Program, inference: &Inference) {
    for (owner, def) in program.structs.iter_mut() {
        for (index, field) in (0..).zip(&mut def.fields) {
            field.ty = inference.heap.field_types(Field { owner, index }).representation_within(field.ty);
        }
    }
}

/// The instances that the new program calls, and the function that each becomes.
#[derive(Default)]
struct Wanted {
    instances: PrimaryMap<FuncId, InstanceId>,
    functions: SecondaryMap<InstanceId, Option<FuncId>>,
}

impl Wanted {
    fn function_for(&mut self, instance: InstanceId) -> FuncId {
        *self.functions[instance].get_or_insert_with(|| self.instances.push(instance))
    }
}

fn result_ty(program: &Program, instance: &Instance) -> Ty {
    let declared = program.functions[instance.func].call_ty();
    if instance.func == Program::ENTRY {
        declared
    } else {
        instance.result.types.representation_within(declared)
    }
}

fn value_ty(old: &Function, instance: &Instance, value: Value) -> Ty {
    match old[value].ty {
        Ty::Void => Ty::Void,
        declared => instance.facts[value].types.representation_within(declared),
    }
}

/// The place and new type of each parameter of `block` that is not a constant.
fn kept_params<'a>(
    old: &'a Function,
    instance: &'a Instance,
    block: Block,
) -> impl Iterator<Item = (usize, Ty)> + 'a {
    let varying = old[block]
        .params
        .iter()
        .enumerate()
        .filter(|(_, param)| instance.facts[**param].constant().is_none());
    varying.map(|(index, &param)| (index, value_ty(old, instance, param)))
}

fn specialise(
    program: &Program,
    inference: &Inference,
    wanted: &mut Wanted,
    id: InstanceId,
    order: &[Block],
) -> Function {
    let instance = &inference.instances[id];
    let old = &program.functions[instance.func];
    let params: Vec<Ty> = kept_params(old, instance, old.entry).map(|(_, ty)| ty).collect();
    let mut new = Function::new(old.name.clone(), old.kind, &params, &[result_ty(program, instance)]);
    let mut blocks = SecondaryMap::new();
    blocks[old.entry] = Some(new.entry);
    let (builder, values) = (Builder::new(&mut new), SecondaryMap::new());
    let mut rewriter = Rewriter { program, inference, wanted, instance, old, builder, blocks, values };
    for &block in order {
        rewriter.block(block);
    }
    new
}

/// Copies one instance. Its methods give `None` where they find that control cannot go on.
struct Rewriter<'a> {
    program: &'a Program,
    inference: &'a Inference,
    wanted: &'a mut Wanted,
    instance: &'a Instance,
    old: &'a Function,
    builder: Builder<'a>,
    blocks: SecondaryMap<Block, Option<Block>>,
    values: SecondaryMap<Value, Option<Value>>,
}

impl<'a> Rewriter<'a> {
    fn fact(&self, value: Value) -> &'a Fact {
        &self.instance.facts[value]
    }

    fn block(&mut self, block: Block) -> Option<()> {
        let data = &self.old[block];
        self.builder.block = self.blocks[block]?;
        self.builder.func[self.builder.block].cold |= data.cold;
        for (place, (index, _)) in kept_params(self.old, self.instance, block).enumerate() {
            self.values[data.params[index]] = Some(self.builder.func[self.builder.block].params[place]);
        }
        for &value in &data.insts {
            self.builder.site = self.old[value].site;
            if self.fact(value).constant().is_none() || self.old[value].op.has_effect() {
                self.values[value] = Some(self.instruction(value)?);
            }
            if self.fact(value).is_never() {
                return None;
            }
        }
        self.builder.site = data.site;
        let terminator = match (&data.terminator, self.instance.possible_edges(&data.terminator)) {
            (Terminator::Return(results), _) => {
                Terminator::Return([self.operand_as(results[0], self.builder.func.call_ty())?][..].into())
            }
            (Terminator::Unreachable, _) => Terminator::Unreachable,
            (_, [edge]) => Terminator::Jump(self.edge(edge)?),
            (Terminator::Branch(condition, _), [then, otherwise]) => {
                Terminator::Branch(self.operand(*condition), [self.edge(then)?, self.edge(otherwise)?])
            }
            _ => unreachable!("the lowering makes neither switches nor tail calls"),
        };
        self.builder.terminate(terminator);
        Some(())
    }

    fn edge(&mut self, edge: &Edge) -> Option<Edge> {
        let (old, instance) = (self.old, self.instance);
        let params = || kept_params(old, instance, edge.target);
        let func = &mut *self.builder.func;
        let target = *self.blocks[edge.target].get_or_insert_with(|| {
            let block = func.add_block();
            for (_, ty) in params() {
                func.add_param(block, ty);
            }
            block
        });
        let args =
            params().map(|(index, ty)| self.operand_as(edge.args[index], ty)).collect::<Option<Args>>()?;
        Some(Edge { target, args })
    }

    /// The new value for an old one, in its new type.
    fn operand(&mut self, value: Value) -> Value {
        match self.fact(value).constant() {
            Some(constant) if self.fact(value).holds_tags() => {
                self.builder.emit(Op::TypeTag(Tag(constant.bits)), &[], Ty::INT)
            }
            Some(constant) => {
                self.builder.emit(Op::Const(constant), &[], value_ty(self.old, self.instance, value))
            }
            None => self.values[value].expect("definitions come before uses"),
        }
    }

    fn operand_as(&mut self, value: Value, ty: Ty) -> Option<Value> {
        let value = self.operand(value);
        self.convert(value, ty)
    }

    /// `value` as a `ty`. If that is narrower, the program has tested the tag in some other way.
    fn convert(&mut self, value: Value, ty: Ty) -> Option<Value> {
        let own = self.builder.func[value].ty;
        if ty.includes(own) {
            return Some(self.builder.widen(value, ty));
        }
        let narrow = match ty {
            Ty::Exact(tag) => Op::Narrow { test: TypeTest::Exact(tag), holds: true },
            _ => Op::Narrow { test: TypeTest::Exact(Tag::UNSET), holds: false },
        };
        own.includes(ty).then(|| self.builder.emit(narrow, &[value], ty))
    }

    fn instruction(&mut self, value: Value) -> Option<Value> {
        let inst = &self.old[value];
        let ty = value_ty(self.old, self.instance, value);
        match inst.op {
            Op::Call(_) => return self.call(&self.instance.calls[&value], &inst.args, ty),
            Op::Check(failure) if self.fact(value).is_never() => {
                let operands: Args = inst.args[1..].iter().map(|&arg| self.operand(arg)).collect();
                return Some(self.builder.emit(Op::Fail(failure), &operands, Ty::Void));
            }
            Op::Check(_) if self.fact(inst.args[0]).truth() == Some(true) => {
                return Some(self.operand(inst.args[0]));
            }
            op if self.fact(value).is_never() && !op.has_effect() => return None,
            Op::Is(test) => return Some(self.test(inst.args[0], test)),
            Op::Widen => return self.operand_as(inst.args[0], ty),
            Op::Select if let Some(truth) = self.fact(inst.args[0]).truth() => {
                return self.operand_as(inst.args[if truth { 1 } else { 2 }], ty);
            }
            _ => {}
        }
        let mut args: Args = inst.args.iter().map(|&arg| self.operand(arg)).collect();
        let first = args.first().map_or(Ty::Void, |&arg| self.builder.func[arg].ty);
        for (index, arg) in args.iter_mut().enumerate() {
            let wanted = match (inst.op, index) {
                (Op::New(owner), _) => self.program.field_ty(Field { owner, index: index as u32 }),
                (Op::StoreField { field, .. }, 1) => self.program.field_ty(field),
                (Op::StoreElement { .. }, 2) => first.element(),
                (Op::Select, 1 | 2) => ty,
                (Op::NewArray, 2) => Ty::Tagged,
                (Op::Runtime(function), _) if Ty::of_kind(function.parameters()[index]) == Ty::Tagged => {
                    Ty::Tagged
                }
                _ => continue,
            };
            *arg = self.convert(*arg, wanted)?;
        }
        let stored_as = match inst.op {
            Op::Narrow { .. } if ty.includes(first) => return self.convert(args[0], ty),
            Op::LoadField(field) => self.program.field_ty(field),
            Op::LoadElement => first.element(),
            _ => ty,
        };
        let result = self.builder.emit(inst.op, &args, stored_as);
        self.convert(result, ty)
    }

    /// The cheapest test that gives the same answers on the types that `value` may have.
    fn test(&mut self, value: Value, test: TypeTest) -> Value {
        let (types, operand): (&TypeSet, _) = (&self.fact(value).types, self.operand(value));
        if types.filter(test, false).only() == Some(Tag::NOTHING) {
            let is_nothing = self.builder.is(operand, TypeTest::Exact(Tag::NOTHING));
            return self.builder.unary(UnaryOp::Not, is_nothing, Ty::BOOL);
        }
        self.builder.is(operand, types.filter(test, true).only().map_or(test, TypeTest::Exact))
    }

    /// A call, or a chain of tests with a call for each case.
    fn call(&mut self, cases: &[Case], args: &[Value], ty: Ty) -> Option<Value> {
        if let [case] = cases {
            return self.call_instance(case.callee, args, ty);
        }
        let join = self.builder.func.add_block();
        for (number, case) in (1..).zip(cases) {
            let next = case.when.filter(|_| number < cases.len()).map(|(param, tag)| {
                let passes = self.test(args[param], TypeTest::Exact(tag));
                self.builder.fork(passes)
            });
            if let Some(result) = self.call_instance(case.callee, args, ty) {
                self.builder.jump(join, &[result]);
            }
            self.builder.block = next.unwrap_or(join);
        }
        Some(self.builder.func.add_param(join, ty))
    }

    fn call_instance(&mut self, id: InstanceId, args: &[Value], ty: Ty) -> Option<Value> {
        let instance = &self.inference.instances[id];
        let callee = &self.program.functions[instance.func];
        let params = kept_params(callee, instance, callee.entry);
        let args = params.map(|(index, ty)| self.operand_as(args[index], ty)).collect::<Option<Args>>()?;
        let op = Op::Call(self.wanted.function_for(id));
        let result = self.builder.emit(op, &args, result_ty(self.program, instance));
        match instance.result.constant() {
            _ if instance.result.is_never() => None,
            Some(constant @ Constant { tag, .. }) if ty.admits(tag) => {
                Some(self.builder.emit(Op::Const(constant), &[], ty))
            }
            _ => self.convert(result, ty),
        }
    }
}
