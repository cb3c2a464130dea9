//! Generic IR: what a front end hands to the specialiser.
//!
//! A program is a list of [`Item`]s that take effect in order. Code is a graph of blocks over mutable
//! locals, with no types: nearly every step is a call, which the specialiser resolves. Macros, scopes,
//! captures, default arguments and all other syntax are gone.

mod print;

use std::cell::LazyCell;
use std::rc::Rc;

use cranelift_entity::{PrimaryMap, entity_impl};

use crate::Name;

/// A range of the front end's source offsets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

/// A parameter, a variable or a temporary.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Local(u32);
entity_impl!(Local, "%");

/// A basic block of a [`Body`].
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Label(u32);
entity_impl!(Label, "L");

/// One top-level step. Names in it belong to the module that holds it.
#[derive(Debug)]
pub struct Item {
    pub kind: ItemKind,
    pub span: Span,
}

#[derive(Debug)]
pub enum ItemKind {
    /// Runs a body that has no parameters.
    Run(Body),
    /// `function f end`.
    Function(Name),
    /// Adds a method, or replaces the one with the same signature.
    Method(Callee, Method),
    /// Only the library has these.
    Sketch(Sketch),
    Type(TypeDef),
    /// `const name = value`, for a body with no parameters.
    Constant(Name, Body),
    /// Makes a name a global of this module, even if a used module exports it. With a type, every
    /// later [`Rvalue::SetGlobal`] converts to it.
    Global(Name, Option<TypeExpr>),
    /// Also runs the module's `__init__` after its items.
    Module(Name, Vec<Item>),
    Import(Import),
    Export(Vec<Name>),
    /// An `if` whose arms hold items other than `Run`. The body gives the condition.
    If(Body, Vec<Item>, Vec<Item>),
    /// Refuses the program: "pjuliac does not support " and this.
    Unsupported(String),
}

/// The methods of one definition, which are made only when a call may choose them.
pub struct Sketch {
    pub outlook: Rc<Outlook>,
    pub items: Box<dyn FnOnce() -> Vec<Item>>,
}

impl std::fmt::Debug for Sketch {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.outlook.fmt(f)
    }
}

/// What holds of the positional arguments of every call that some methods accept. The default allows all.
#[derive(Debug, Default)]
pub struct Outlook {
    pub fewest: usize,
    pub most: Option<usize>,
    /// For the first arguments.
    pub bounds: Vec<Bound>,
}

/// What an argument must be, in terms of the union of some of the library's types.
#[derive(Debug)]
pub enum Bound {
    Anything,
    Instance(Vec<Name>),
    Subtype(Vec<Name>),
}

/// `using` or `import` of one path.
#[derive(Debug)]
pub struct Import {
    pub is_using: bool,
    /// The number of leading dots.
    pub dots: u32,
    pub path: Vec<Name>,
    /// `import A as B`.
    pub alias: Option<Name>,
    /// `A: x, y as z`, each with the name that it gets.
    pub names: Vec<(Name, Name)>,
}

/// What a method is added to.
#[derive(Debug)]
pub enum Callee {
    /// `f(x) = ...` and `Point(x) = ...`; it declares a function if the module has no such name.
    Name(Name),
    /// `Base.show(...)` and `Vector{T}(...)`: a function or a type, which may use the method's variables.
    Value(TypeExpr),
    /// `(p::Polynomial)(x)` and `(::Type{T})(x)`: every value of this type.
    Instance(TypeExpr),
}

/// A body that is lowered when it is first needed.
pub type LazyBody = LazyCell<Body, Box<dyn FnOnce() -> Body>>;

/// A method with a fixed list of parameters: each default argument has made another.
///
/// The first locals of its body are the callee, then the NamedTuple of keywords if it takes any,
/// then the parameters, then the tuple of further arguments if it takes any.
#[derive(Debug)]
pub struct Method {
    pub name: Name,
    /// The variables of `where`, outermost first.
    pub variables: Vec<TypeVariable>,
    /// `None` accepts anything.
    pub params: Vec<Option<TypeExpr>>,
    pub rest: Option<Rest>,
    /// A call without keywords passes an empty NamedTuple. The body refuses unknown names.
    pub takes_keywords: bool,
    pub hints: Hints,
    pub body: Rc<LazyBody>,
    pub span: Span,
}

/// `xs::T...` or `xs::Vararg{T,N}`.
#[derive(Debug)]
pub struct Rest {
    pub element: Option<TypeExpr>,
    pub count: Option<TypeExpr>,
}

/// What macros on a definition, or the front end, ask for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hints {
    /// `@inline` or `@noinline`.
    pub inline: Option<bool>,
    /// `@constprop`: specialise on every constant argument, however long the method is.
    pub on_constants: bool,
    /// `@nospecialize`: keep one copy for a union of argument types, wherever dispatch allows.
    pub shared: bool,
    /// It stays a function of its own. Calls with the same types share one instance, whatever their constants.
    pub is_whole: bool,
    /// The front end wrote it for an operation of the language, so it is shown no more than the library is.
    /// Its instances are shared in the same way.
    pub is_primitive: bool,
}

#[derive(Clone, Debug)]
pub struct TypeVariable {
    pub name: Name,
    pub lower: Option<TypeExpr>,
    pub upper: Option<TypeExpr>,
}

/// A type, or a value that a type takes as a parameter.
#[derive(Clone, Debug)]
pub enum TypeExpr {
    /// The innermost type variable of this name in the definition, or else a global.
    Name(Name),
    /// A name of the library's, which the program cannot shadow.
    Library(Name),
    /// `Module.name`.
    Member(Box<TypeExpr>, Name),
    Literal(Literal),
    Tuple(Vec<TypeExpr>),
    /// `T{A, B}`, also for `Union`, `Tuple` and `Vararg`. Each `<:A` has become a `Where`.
    Apply(Box<TypeExpr>, Vec<TypeExpr>),
    Where(Box<TypeVariable>, Box<TypeExpr>),
    /// `typeof(f)`.
    TypeOf(Box<TypeExpr>),
    /// In [`Rvalue::Type`], that operand. In the signature of a closure's method, that capture.
    Hole(u32),
    /// Any other expression in a top-level definition, as a body with no parameters.
    Computed(Rc<Body>),
}

#[derive(Debug)]
pub struct TypeDef {
    pub name: Name,
    pub variables: Vec<TypeVariable>,
    pub supertype: Option<TypeExpr>,
    pub kind: TypeDefKind,
}

#[derive(Debug)]
pub enum TypeDefKind {
    Abstract,
    /// With its number of bits.
    Primitive(u32),
    /// Its constructors, the default ones too, follow as [`ItemKind::Method`]s.
    Struct {
        mutable: bool,
        fields: Vec<FieldDef>,
        /// The fewest fields that any `new` gives.
        initialised: u32,
    },
}

#[derive(Debug)]
pub struct FieldDef {
    pub name: Name,
    pub ty: Option<TypeExpr>,
    pub is_const: bool,
}

/// The methods of one anonymous or inner function. Each finds its captures through its callee.
#[derive(Debug)]
pub struct Closure {
    /// `None` if it is anonymous.
    pub name: Option<Name>,
    /// The names of the variables that it captures, which are those of its fields.
    pub captures: Vec<Name>,
    pub methods: Vec<Method>,
}

/// The code of a method or of a top-level statement. It starts at its first block.
#[derive(Debug, Default)]
pub struct Body {
    /// The name of each local that has one.
    pub locals: PrimaryMap<Local, Option<Name>>,
    pub blocks: PrimaryMap<Label, Block>,
}

#[derive(Debug)]
pub struct Block {
    pub statements: Vec<Statement>,
    pub exit: Exit,
    /// Where the exit comes from.
    pub span: Span,
    /// Where control goes if anything in the block throws. The locals keep their values.
    pub handler: Option<Label>,
}

#[derive(Debug)]
pub struct Statement {
    pub target: Option<Local>,
    pub value: Rvalue,
    pub span: Span,
}

/// Something that is read with no effect. A local must have a value: see [`Rvalue::CheckDefined`].
#[derive(Clone, Debug)]
pub enum Operand {
    Local(Local),
    Literal(Literal),
    /// A function or a type of the library's, which the program cannot shadow.
    Library(Name),
}

impl From<Local> for Operand {
    fn from(local: Local) -> Operand {
        Operand::Local(local)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Literal {
    Nothing,
    Bool(bool),
    Int(i64),
    /// An unsigned integer of 8, 16, 32 or 64 bits. Wider literals are calls.
    Unsigned {
        bits: u8,
        value: u64,
    },
    Float(f64),
    Float32(f32),
    /// The character's UTF-8 bytes, from the high end down, as Julia holds them.
    Char(u32),
    String(Rc<[u8]>),
    Symbol(Name),
    /// The module that holds the code.
    Module,
}

#[derive(Debug)]
pub enum Rvalue {
    Copy(Operand),
    /// The callee, then its arguments. Keywords go through `kwcall` and splats through `apply`.
    Call(Vec<Operand>),
    /// A fixed array of constants: a copy, or else the original, which must only be read.
    Data {
        data: Rc<pjuliac_ir::Data>,
        is_copied: bool,
    },
    /// Throws if the global has no value.
    Global(Name),
    SetGlobal(Name, Operand),
    IsGlobalDefined(Name),
    /// Throws if the local has no value.
    CheckDefined(Local),
    IsDefined(Local),
    /// Takes the local's value away, as each entry to its scope does.
    Undefine(Local),
    /// The method's type variable with this index. Throws if the call does not determine it.
    Static(u32),
    IsStaticDefined(u32),
    /// A type written with braces or `where`.
    Type(TypeExpr, Vec<Operand>),
    /// A closure, with the values or cells that it captures.
    Closure(Rc<Closure>, Vec<Operand>),
    /// In a method of a closure, its capture with this index.
    Captured(u32),
    /// The cell of a variable that is both captured and assigned again, with its first value if it has one yet.
    NewCell(Option<Operand>),
    /// Throws, naming the variable, if the cell is empty.
    GetCell(Operand, Name),
    SetCell(Operand, Operand),
    IsCellDefined(Operand),
    /// Refuses the program if it can get here: "pjuliac does not support " and this.
    Unsupported(String),
}

#[derive(Debug)]
pub enum Exit {
    Jump(Label),
    /// Takes the first label on `true` and the second on `false`; anything else throws. If the block's
    /// last statement is the call that gives the condition, its arguments are narrowed on each side.
    Branch(Operand, Label, Label),
    Return(Operand),
    /// The block ends with a call that does not return.
    Unreachable,
}
