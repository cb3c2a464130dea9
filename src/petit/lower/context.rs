//! The IR program under construction, and the tables that make each of its parts exist once.

use cranelift_entity::SecondaryMap;
use pjuliac_ir::{
    self as ir, Data, DataId, Failure, FailureId, FileId, FuncId, Function, FunctionKind, NameId, Position,
    Site, SiteData, Tag, Ty,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::primitives::Primitive;
use super::types;
use super::{Past, body};
use crate::petit::check::typed::{self, GlobalId, MethodBody, MethodId, Type};
use crate::source::{SourceMap, Span};

pub struct Context<'a> {
    pub program: &'a typed::Program,
    pub sources: &'a SourceMap,
    pub ir: ir::Program,
    /// The globals that this program has assigned before the current top-level statement starts.
    pub assigned_globals: FxHashSet<GlobalId>,
    pub source_globals: SecondaryMap<ir::GlobalId, Option<GlobalId>>,
    pub is_pruned: bool,
    live_structs: Option<&'a FxHashSet<ir::StructId>>,
    globals: FxHashMap<GlobalId, ir::GlobalId>,
    initial_tag: &'a mut dyn FnMut(GlobalId) -> Tag,
    methods: FxHashMap<MethodId, FuncId>,
    pending_methods: Vec<(MethodId, FuncId)>,
    primitives: FxHashMap<Primitive, FuncId>,
    failures: FxHashMap<Failure, FailureId>,
    data: FxHashMap<Data, DataId>,
    files: FxHashMap<usize, FileId>,
}

impl<'a> Context<'a> {
    pub fn new(program: &'a typed::Program, sources: &'a SourceMap, past: Past<'a>) -> Self {
        let Past { mut structs, tag_of, live_structs } = past;
        structs.extend(program.structs.values().as_slice()[structs.len()..].iter().map(types::struct_def));
        Context {
            program,
            sources,
            ir: ir::Program { structs, ..ir::Program::default() },
            assigned_globals: FxHashSet::default(),
            source_globals: SecondaryMap::new(),
            is_pruned: false,
            live_structs,
            globals: FxHashMap::default(),
            initial_tag: tag_of,
            methods: FxHashMap::default(),
            pending_methods: Vec::new(),
            primitives: FxHashMap::default(),
            failures: FxHashMap::default(),
            data: FxHashMap::default(),
            files: FxHashMap::default(),
        }
    }

    /// Whether a value of this type can turn up. If not, the caller leaves its code out.
    pub fn may_meet(&mut self, ty: Type) -> bool {
        let (Type::Struct(id), Some(live)) = (ty, self.live_structs) else { return true };
        let is_live = live.contains(&types::struct_id(id));
        self.is_pruned |= !is_live;
        is_live
    }

    /// Reserves a source function, so that it can be called before it is lowered.
    pub fn declare(&mut self, arity: usize) -> FuncId {
        self.ir.functions.push(Function::new(
            "",
            FunctionKind::Source,
            &vec![Ty::Tagged; arity],
            &[Ty::Tagged],
        ))
    }

    /// The function that runs a method on arguments that match its signature.
    pub fn method(&mut self, method: MethodId) -> FuncId {
        if let MethodBody::Constructor(id) = self.program.methods[method].body {
            return self.primitive(Primitive::Construct(id));
        }
        if let Some(&known) = self.methods.get(&method) {
            return known;
        }
        let id = self.declare(self.program.methods[method].signature.len());
        self.methods.insert(method, id);
        self.pending_methods.push((method, id));
        id
    }

    pub fn lower_pending_methods(&mut self) {
        while let Some((method, id)) = self.pending_methods.pop() {
            self.ir.functions[id] = body::lower_method(self, method);
        }
    }

    pub fn primitive(&mut self, primitive: Primitive) -> FuncId {
        if let Some(&known) = self.primitives.get(&primitive) {
            return known;
        }
        let function = primitive.build(self);
        let id = self.ir.functions.push(function);
        self.primitives.insert(primitive, id);
        id
    }

    pub fn global(&mut self, global: GlobalId) -> ir::GlobalId {
        *self.globals.entry(global).or_insert_with(|| {
            let (name, initial) =
                (self.program.globals[global].qualified_name.clone(), (self.initial_tag)(global));
            let id = self.ir.globals.push(ir::GlobalDef { name, initial });
            self.source_globals[id] = Some(global);
            id
        })
    }

    pub fn failure(&mut self, name: &'static str, template: impl Into<String>) -> FailureId {
        let failure = Failure { name, template: template.into(), handler: None };
        *self.failures.entry(failure).or_insert_with_key(|failure| self.ir.failures.push(failure.clone()))
    }

    pub fn data(&mut self, data: Data) -> DataId {
        *self.data.entry(data).or_insert_with_key(|data| self.ir.data.push(data.clone()))
    }

    pub fn site(&mut self, span: Span, function: NameId) -> Site {
        let location = self.sources.locate(span);
        let file = *self.files.entry(self.sources.file_index(span)).or_insert_with(|| {
            let (path, text) = (location.file.name.clone(), location.file.text.as_str().into());
            self.ir.files.push(ir::SourceFile { path, text })
        });
        let position =
            Position { file, line: location.line, start: location.start_column, end: location.end_column };
        self.ir.sites.push(SiteData { position, function, caller: None })
    }

    pub fn type_name(&self, ty: Type) -> String {
        match (ty, types::representation(ty).tag()) {
            (_, Some(tag)) => self.ir.tag_name(tag),
            (Type::Array, _) => "Array".into(),
            (Type::Number, _) => "Int64 or Float64".into(),
            _ => "Any".into(),
        }
    }
}
