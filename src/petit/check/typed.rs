//! The typed AST: a whole program with every include instantiated and every name resolved.
//!
//! Everything lives in arenas. Operator chains and `elseif` arms are flat lists, so a walk recurses
//! only as deep as the source nests, which the parser limits.
//!
//! Static types exist to refuse programs. Only the annotations of parameters, results and fields
//! are enforced at run time; the type of an [`Expr`] proves nothing.
//!
//! In the REPL the arenas only grow. What an entry can change in earlier items is the list of
//! [`Function::methods`] and of [`Field::candidates`].

use cranelift_entity::{PrimaryMap, entity_impl};

pub use super::builtins::Builtin;
pub use crate::petit::syntax::operators::{BinaryOp, CompareOp, LogicalOp, UnaryOp};
use crate::source::Span;

macro_rules! ids {
    ($($name:ident $prefix:literal),*) => {$(
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(u32);
        entity_impl!($name, $prefix);
    )*};
}

ids!(ExprId "expr", LocalId "local", GlobalId "global", FunctionId "function", MethodId "method");
ids!(StructId "struct", FieldId "field");

#[derive(Debug, Default)]
pub struct Program {
    pub exprs: PrimaryMap<ExprId, Expr>,
    /// The parameters and locals of all methods and loops.
    pub locals: PrimaryMap<LocalId, Local>,
    pub globals: PrimaryMap<GlobalId, Global>,
    pub functions: PrimaryMap<FunctionId, Function>,
    pub methods: PrimaryMap<MethodId, Method>,
    pub structs: PrimaryMap<StructId, Struct>,
    pub fields: PrimaryMap<FieldId, Field>,
    /// The top-level expressions of all files in execution order. A `return` ends only its own.
    pub statements: Vec<ExprId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Type {
    Any,
    Nothing,
    Int64,
    Float64,
    /// Int64 or Float64. No annotation names it: it is the type of arithmetic on unknown operands,
    /// and of the constructor's parameter for a Float64 field. As a parameter it is more specific
    /// than Any and less than either member.
    Number,
    Bool,
    Char,
    String,
    /// Any array, strings included.
    Array,
    Struct(StructId),
}

#[derive(Debug)]
pub struct Local {
    pub name: String,
    /// Where it is declared or first assigned.
    pub span: Span,
    pub ty: Type,
}

#[derive(Debug)]
pub struct Global {
    pub name: String,
    /// The name as the main file would write it: `gol::HEIGHT`.
    pub qualified_name: String,
    pub span: Span,
}

#[derive(Debug)]
pub struct Function {
    pub name: String,
    pub qualified_name: String,
    /// Empty only in the REPL, for a function that is called but not yet defined.
    pub methods: Vec<MethodId>,
}

#[derive(Debug)]
pub struct Method {
    pub function: FunctionId,
    /// What dispatch matches the arguments against.
    pub signature: Vec<Type>,
    /// Checked at every return, where an Int64 converts to a Float64.
    pub result: Type,
    pub body: MethodBody,
    pub doc: Option<String>,
    /// The header: from the name to the result type.
    pub span: Span,
}

#[derive(Debug)]
pub enum MethodBody {
    /// Builds the struct from the arguments, converting Int64 for a Float64 field.
    Constructor(StructId),
    Code {
        parameters: Vec<LocalId>,
        /// The other locals of the body, without those its loops own. They start undefined.
        locals: Vec<LocalId>,
        body: ExprId,
    },
}

#[derive(Debug)]
pub struct Struct {
    /// What its values print as.
    pub name: String,
    /// Tells instances of one package apart: `list::List`, `graph::list::List`.
    pub qualified_name: String,
    pub mutable: bool,
    pub fields: Vec<StructField>,
    pub doc: Option<String>,
    pub span: Span,
}

#[derive(Debug)]
pub struct StructField {
    pub name: String,
    pub ty: Type,
    pub span: Span,
}

/// What a name after a dot can mean. The run-time type of the value picks the candidate.
#[derive(Debug)]
pub struct Field {
    pub name: String,
    /// Each struct that has the field, with its index there. Stores must check mutability.
    pub candidates: Vec<(StructId, usize)>,
}

#[derive(Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub ty: Type,
    pub span: Span,
}

#[derive(Debug)]
pub enum ExprKind {
    /// The global `nothing`. In a file that assigns it, it is an ordinary global instead, set by
    /// an added first statement.
    Nothing,
    /// A minus before a literal is part of it, so `x^-2` has a literal exponent.
    Int(i64),
    Float(f64),
    Bool(bool),
    Char(char),
    String(String),
    Array(Vec<ExprId>),
    Read(Place),
    Assign(Place, ExprId),
    /// `place op= value`: evaluates the parts of the place, reads it, then evaluates the value.
    Update(Place, BinaryOp, ExprId),
    Call(FunctionId, Vec<ExprId>),
    /// The number of arguments is valid. An interpolated string is a call of [`Builtin::String`].
    Builtin(Builtin, Vec<ExprId>),
    Unary(UnaryOp, ExprId),
    /// `((first op a) op b) ...`; juxtaposition is a product.
    Binary(ExprId, Vec<Link<BinaryOp>>),
    /// `first op a && a op b && ...`, each operand evaluated at most once.
    Compare(ExprId, Vec<Link<CompareOp>>),
    /// Two or more operands. All but the last must be Bool at run time.
    Logical(LogicalOp, Vec<ExprId>),
    /// Its value is the last expression's, or `nothing`.
    Block(Vec<ExprId>),
    If {
        arms: Vec<Arm>,
        otherwise: Option<ExprId>,
    },
    While {
        condition: ExprId,
        body: LoopBody,
    },
    /// Repeats while the value of the body, which must be a Bool, is true.
    DoWhile(LoopBody),
    For {
        /// Not listed in the body's locals. Assigning it does not change the iteration.
        variable: LocalId,
        first: ExprId,
        last: ExprId,
        body: LoopBody,
    },
    Return(Option<ExprId>),
    Assert(ExprId),
    /// Stands for an expression that was refused; never part of an accepted program.
    Invalid,
}

#[derive(Clone, Copy, Debug)]
pub enum Place {
    Local(LocalId),
    Global(GlobalId),
    Field(ExprId, FieldId),
    Index(ExprId, ExprId),
}

/// One step of an operator chain.
#[derive(Clone, Copy, Debug)]
pub struct Link<Op> {
    pub op: Op,
    pub operand: ExprId,
    /// Where a failure of this step is reported.
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct Arm {
    pub condition: ExprId,
    pub body: ExprId,
}

#[derive(Debug)]
pub struct LoopBody {
    /// The locals this loop owns: undefined again at the start of every iteration.
    pub locals: Vec<LocalId>,
    pub block: ExprId,
}

impl Place {
    fn operands(self) -> impl Iterator<Item = ExprId> {
        let operands = match self {
            Self::Local(_) | Self::Global(_) => [None, None],
            Self::Field(object, _) => [Some(object), None],
            Self::Index(array, index) => [Some(array), Some(index)],
        };
        operands.into_iter().flatten()
    }
}

impl ExprKind {
    /// Visits the direct subexpressions in source order, which is the order of evaluation.
    pub fn for_each_child(&self, mut visit: impl FnMut(ExprId)) {
        use ExprKind::*;
        match *self {
            Nothing | Int(_) | Float(_) | Bool(_) | Char(_) | String(_) | Return(None) | Invalid => {}
            Unary(_, only) | Return(Some(only)) | Assert(only) | DoWhile(LoopBody { block: only, .. }) => {
                visit(only)
            }
            Read(place) => place.operands().for_each(visit),
            Assign(place, value) | Update(place, _, value) => place.operands().chain([value]).for_each(visit),
            Array(ref all)
            | Call(_, ref all)
            | Builtin(_, ref all)
            | Logical(_, ref all)
            | Block(ref all) => {
                all.iter().copied().for_each(visit);
            }
            Binary(first, ref rest) => {
                [first].into_iter().chain(rest.iter().map(|link| link.operand)).for_each(visit)
            }
            Compare(first, ref rest) => {
                [first].into_iter().chain(rest.iter().map(|link| link.operand)).for_each(visit)
            }
            If { ref arms, otherwise } => {
                arms.iter().flat_map(|arm| [arm.condition, arm.body]).chain(otherwise).for_each(visit);
            }
            While { condition, ref body } => [condition, body.block].into_iter().for_each(visit),
            For { first, last, ref body, .. } => [first, last, body.block].into_iter().for_each(visit),
        }
    }
}
