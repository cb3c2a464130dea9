//! The primitives: the language's operations, each written as a small IR function.
//!
//! A primitive tests the types of its tagged arguments, narrows them, and works on the typed values.
//! Type inference follows those tests, so it keeps only the cases that a call can take.

mod arithmetic;
mod arrays;
mod builtins;
mod comparison;
mod dispatch;
mod structs;

use pjuliac_ir::{Args, Builder, Cond, Function, FunctionKind, Ty, TypeTest, Value, ssa};

use super::context::Context;
use super::emitter::Emitter;
use super::types::{self, BOOL, INT, NUMBER};
use crate::petit::check::typed::{BinaryOp, Builtin, CompareOp, FieldId, FunctionId, StructId, Type};
use dispatch::Rivals;

/// The name of a primitive. A program holds each at most once.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Primitive {
    /// The Bool that a condition must be.
    Condition,
    /// The Int64 that a bound of a `for` loop must be.
    LoopBound,
    /// A value as a method with this declared result returns it.
    CheckResult(Type),
    Not,
    Negate,
    Binary(BinaryOp),
    /// A power with a literal exponent, by multiplication.
    SmallPower(i64),
    Equal,
    /// Whether a value is one that [`Primitive::SameWord`] can compare.
    IsWord,
    /// Whether two values have the same type and the same bits.
    SameWord,
    Order(CompareOp),
    /// The exact comparison of an Int64 with a Float64.
    CompareMixed(Cond),
    /// A built-in, with this many arguments.
    Builtin(Builtin, usize),
    Print,
    LoadElement,
    StoreElement,
    NewArrayOfAny,
    ShortLiteral(usize),
    StartLiteral,
    ExtendLiteral,
    FinishLiteral,
    IsNumber,
    Construct(StructId),
    LoadField(FieldId),
    StoreField(FieldId),
    /// A call of a function with this many arguments.
    Dispatch(FunctionId, usize),
    /// Whether one of these methods applies, which makes a call ambiguous.
    AnyApplies(Rivals),
}

impl Primitive {
    pub fn build(self, context: &mut Context) -> Function {
        let (name, params, result) = self.signature(context);
        let kind = FunctionKind::Primitive { split: self.split() };
        let mut function = Function::new(name, kind, &params, &[result]);
        let args = Args::from_slice(function.params());
        self.write(&mut Emitter { builder: Builder::new(&mut function), context }, &args);
        ssa::promote_variables(&mut function);
        function
    }

    fn signature(self, context: &Context) -> (String, Vec<Ty>, Ty) {
        let program = context.program;
        let tagged =
            |name: &str, arity: usize, result: Ty| (name.to_string(), vec![Ty::Tagged; arity], result);
        let typed = |name: &str, params: &[Ty], result: Ty| (name.to_string(), params.to_vec(), result);
        match self {
            Self::Condition => tagged("condition", 1, Ty::BOOL),
            Self::LoopBound => tagged("loop_bound", 1, Ty::INT),
            Self::CheckResult(ty) => tagged("check_result", 1, types::representation(ty)),
            Self::Not => tagged("!", 1, Ty::BOOL),
            Self::Negate => tagged("-", 1, Ty::Tagged),
            Self::Binary(op) => tagged(op.symbol(), 2, Ty::Tagged),
            Self::SmallPower(exponent) => tagged(&format!("^{exponent}"), 1, Ty::Tagged),
            Self::Equal => tagged("==", 2, Ty::BOOL),
            Self::IsWord => tagged("is_word", 1, Ty::BOOL),
            Self::SameWord => tagged("same_word", 2, Ty::BOOL),
            Self::Order(op) => tagged(op.symbol(), 2, Ty::BOOL),
            Self::CompareMixed(_) => typed("compare_mixed", &[Ty::INT, Ty::FLOAT], Ty::BOOL),
            Self::Builtin(builtin, arity) => tagged(builtin.name(), arity, builtins::result(builtin)),
            Self::Print => tagged("print", 1, Ty::NOTHING),
            Self::LoadElement => tagged("getindex", 2, Ty::Tagged),
            Self::StoreElement => tagged("setindex", 3, Ty::NOTHING),
            Self::NewArrayOfAny => tagged("newarray", 2, Ty::Object),
            Self::ShortLiteral(length) => tagged("literal", length, Ty::Object),
            Self::StartLiteral => typed("start_literal", &[Ty::INT, Ty::Tagged], Ty::Object),
            Self::ExtendLiteral => typed("extend_literal", &[Ty::Object, Ty::INT, Ty::Tagged], Ty::Object),
            Self::FinishLiteral => typed("finish_literal", &[Ty::Object, Ty::BOOL], Ty::Object),
            Self::IsNumber => tagged("is_number", 1, Ty::BOOL),
            Self::Construct(id) => {
                let (source, result) = (&program.structs[id], types::representation(Type::Struct(id)));
                tagged(&format!("new_{}", source.qualified_name), source.fields.len(), result)
            }
            Self::LoadField(field) => tagged(&format!("get_{}", program.fields[field].name), 1, Ty::Tagged),
            Self::StoreField(field) => tagged(&format!("set_{}", program.fields[field].name), 2, Ty::NOTHING),
            Self::Dispatch(function, arity) => {
                tagged(&format!("dispatch_{}", program.functions[function].qualified_name), arity, Ty::Tagged)
            }
            Self::AnyApplies(rivals) => tagged("any_applies", rivals.arity, Ty::BOOL),
        }
    }

    /// The parameter whose exact type decides how an array's elements are laid out.
    fn split(self) -> Option<usize> {
        match self {
            Self::LoadElement | Self::StoreElement => Some(0),
            Self::Builtin(Builtin::NewArray, _) => Some(1),
            _ => None,
        }
    }

    fn write(self, e: &mut Emitter, args: &[Value]) {
        match self {
            Self::Condition => {
                e.case(args[0], BOOL, Emitter::ret);
                e.raise_on_types("TypeError", "non-boolean ({type 0}) used in boolean context", args);
            }
            Self::LoopBound => {
                e.case(args[0], INT, Emitter::ret);
                e.raise_on_types(
                    "MethodError",
                    "a bound of a `for` loop must be an Int64, not {type 0}",
                    args,
                );
            }
            Self::CheckResult(ty) => {
                let value = e.convert(args[0], ty, "the declared result");
                e.ret(value);
            }
            Self::Not => e.overload("!", args[0], &[BOOL], Emitter::not),
            Self::Negate => arithmetic::negate(e, args[0]),
            Self::Binary(BinaryOp::Concat) => arrays::concat(e, args[0], args[1]),
            Self::Binary(op) => arithmetic::binary(e, op, args[0], args[1]),
            Self::SmallPower(exponent) => arithmetic::small_power(e, args[0], exponent),
            Self::Equal => comparison::equal(e, args[0], args[1]),
            Self::IsWord => comparison::is_word(e, args[0]),
            Self::SameWord => comparison::same_word(e, args[0], args[1]),
            Self::Order(op) => comparison::order(e, op, args[0], args[1]),
            Self::CompareMixed(cond) => comparison::mixed(e, cond, args[0], args[1]),
            Self::Builtin(builtin, _) => builtins::write(e, builtin, args),
            Self::Print => builtins::print(e, args[0]),
            Self::LoadElement => arrays::load(e, args[0], args[1]),
            Self::StoreElement => arrays::store(e, args[0], args[1], args[2]),
            Self::NewArrayOfAny => arrays::new_of_any(e, args[0], args[1]),
            Self::ShortLiteral(_) => arrays::short_literal(e, args),
            Self::StartLiteral => arrays::start_literal(e, args[0], args[1]),
            Self::ExtendLiteral => arrays::extend_literal(e, args[0], args[1], args[2]),
            Self::FinishLiteral => arrays::finish_literal(e, args[0], args[1]),
            Self::IsNumber => e.ret_is_among(args[0], NUMBER),
            Self::Construct(id) => structs::construct(e, id, args),
            Self::LoadField(field) => structs::load(e, field, args[0]),
            Self::StoreField(field) => structs::store(e, field, args[0], args[1]),
            Self::Dispatch(function, _) => dispatch::call(e, function, args),
            Self::AnyApplies(rivals) => dispatch::any_applies(e, rivals, args),
        }
    }
}

/// The template for a call whose argument types are a failure's operands: `f(::{type 0})`.
fn call_template(name: &str, arity: usize) -> String {
    let types: Vec<String> = (0..arity).map(|index| format!("::{{type {index}}}")).collect();
    format!("{name}({})", types.join(", "))
}

impl Emitter<'_, '_> {
    /// Fails because `name` has no method for this primitive's arguments. `advice` ends the message.
    fn no_method(&mut self, name: &str, advice: &str) {
        let args = Args::from_slice(self.func.params());
        let message = format!("no method matching {}{advice}", call_template(name, args.len()));
        self.raise_on_types("MethodError", &message, &args);
    }

    /// A whole primitive: returns what `compute` makes of an argument of one of the types.
    fn overload(
        &mut self,
        name: &str,
        x: Value,
        tests: &[TypeTest],
        compute: impl Fn(&mut Self, Value) -> Value,
    ) {
        self.cases(x, tests, |e, x| {
            let result = compute(e, x);
            e.ret(result);
        });
        self.no_method(name, "");
    }

    /// Runs `then`, which must end its block, for each pair of types that the two values can have
    /// among `tests`. Goes on where they have none.
    fn pair_cases(&mut self, [x, y]: [Value; 2], tests: &[TypeTest], then: impl Fn(&mut Self, Value, Value)) {
        let neither = self.new_block();
        self.cases(x, tests, |e, x| {
            e.cases(y, tests, |e, y| then(e, x, y));
            e.jump(neither, &[]);
        });
        self.enter(neither);
    }

    /// Goes on only where `value` passes the test, and gives it narrowed. `fail` ends the other block.
    fn expect(&mut self, value: Value, test: TypeTest, fail: impl FnOnce(&mut Self)) -> Value {
        let passes = self.is(value, test);
        let failing = self.fork(passes);
        let passing = std::mem::replace(&mut self.block, failing);
        fail(self);
        self.block = passing;
        self.narrow(value, test)
    }

    fn ret_is_among(&mut self, value: Value, tests: &[TypeTest]) {
        self.cases(value, tests, |e, _| e.ret_bool(true));
        self.ret_bool(false);
    }

    fn ret_nothing(&mut self) {
        let nothing = self.nothing();
        self.ret(nothing);
    }

    fn ret_bool(&mut self, value: bool) {
        let value = self.bool(value);
        self.ret(value);
    }
}
