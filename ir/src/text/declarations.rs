//! Reads a whole text. Anything may be used above its declaration, so this takes three rounds: the
//! names of structs, then every declaration, then the bodies of functions. The verifier comes last.

use cranelift_entity::{EntityRef, PrimaryMap};
use rustc_hash::FxHashMap;

use super::body::{self, Origins};
use super::cursor::{self, Cursor, Kind, Line, ROUND, Scope};
use super::literals::is_reserved;
use super::{Error, Positions, Stage, mnemonic, operations};
use crate::{
    Data, DataId, Failure, FailureId, FieldDef, FileId, FuncId, Function, FunctionKind, GlobalDef, GlobalId,
    NameId, Op, Position, Program, Site, SiteData, SourceFile, StructDef, StructId, verify,
};

const KEYWORDS: [&str; 8] =
    ["stage", "struct", "mutable", "global", "failure", "site", "function", "primitive"];

/// The program so far, and what its labels stand for.
pub(super) struct Reader {
    pub program: Program,
    stage: Stage,
    pub positions: Positions,
    pub operations: FxHashMap<String, Op>,
    pub structs: Scope<StructId>,
    pub fields: PrimaryMap<StructId, Scope<u32>>,
    pub globals: Scope<GlobalId>,
    pub failures: Scope<FailureId>,
    pub functions: Scope<FuncId>,
    sites: FxHashMap<u32, Site>,
    files: FxHashMap<String, FileId>,
    names: FxHashMap<String, NameId>,
    data: FxHashMap<Data, DataId>,
    handlers: FxHashMap<FuncId, FailureId>,
}

/// Reads and verifies the text of the file `path`.
pub fn read(path: &str, text: &str, positions: Positions) -> Result<(Program, Stage), Error> {
    let lines = cursor::lines(text)?;
    let items: Vec<&[Line]> = lines.chunk_by(|_, next| keyword(next).is_none()).collect();
    let mut reader = Reader::new(path, text, positions);
    for item in items.iter().filter(|item| matches!(keyword(&item[0]), Some("struct" | "mutable"))) {
        reader.name_struct(&mut item[0].cursor())?;
    }
    let mut functions: PrimaryMap<FuncId, &[Line]> = PrimaryMap::new();
    for item in items {
        reader.declare(&item[0])?;
        if matches!(keyword(&item[0]), Some("function" | "primitive")) {
            functions.push(item);
        } else if let Some(stray) = item.get(1) {
            return Err(stray.cursor().expected("a declaration"));
        }
    }
    let Some(first) = functions.get(Program::ENTRY) else {
        return Err(Error::new(0..0, "there is no function to run"));
    };
    let entry = &reader.program.functions[Program::ENTRY];
    if !entry.params().is_empty() || entry.results.len() > 1 {
        let message =
            "the program starts at its first function, which must take nothing, and give one value at most";
        return Err(Error::new(first[0].range(), message));
    }
    let mut origins: PrimaryMap<FuncId, Origins> = PrimaryMap::new();
    for (id, lines) in &functions {
        origins.push(body::read(&mut reader, id, lines)?);
    }
    match verify::first_fault(&reader.program) {
        Some((id, fault)) => Err(Error::new(origins[id].of(&fault), fault.message)),
        None => Ok((reader.program, reader.stage)),
    }
}

/// The word with which a line starts a declaration, if it does.
fn keyword<'t>(line: &'t Line) -> Option<&'t str> {
    let word = line.cursor().ahead(0);
    (KEYWORDS.contains(&word) && !line.is_heading() && !line.is_definition()).then_some(word)
}

impl Reader {
    /// The file of the text itself.
    pub const OWN_FILE: FileId = FileId::FIRST;

    fn new(path: &str, text: &str, positions: Positions) -> Reader {
        let mut program = Program::default();
        program.files.push(SourceFile { path: path.into(), text: text.into() });
        let instructions = operations().into_iter().filter(|op| !matches!(op, Op::Const(_) | Op::TypeTag(_)));
        Reader {
            program,
            stage: Stage::default(),
            positions,
            operations: instructions.map(|op| (mnemonic(op), op)).collect(),
            structs: Scope::new("type"),
            fields: PrimaryMap::new(),
            globals: Scope::new("global"),
            failures: Scope::new("failure"),
            functions: Scope::new("function"),
            sites: FxHashMap::default(),
            files: FxHashMap::default(),
            names: FxHashMap::default(),
            data: FxHashMap::default(),
            handlers: FxHashMap::default(),
        }
    }

    fn name_struct(&mut self, cursor: &mut Cursor) -> Result<(), Error> {
        let mutable = cursor.eat("mutable");
        cursor.expect("struct")?;
        if is_reserved(cursor.ahead(0)) && cursor.ahead(1) != "#" {
            return Err(cursor.expected("a name that is not built in"));
        }
        let label = cursor.label("the struct's name")?;
        let name = label.name.clone();
        let def = StructDef { name: name.clone(), qualified_name: name, mutable, fields: Vec::new() };
        self.structs.define(&label, self.program.structs.push(def))
    }

    fn declare(&mut self, line: &Line) -> Result<(), Error> {
        let cursor = &mut line.cursor();
        let keyword = keyword(line).ok_or_else(|| cursor.expected("a declaration, such as `function`"))?;
        cursor.expect(keyword)?;
        match keyword {
            "stage" => {
                let stage = Stage::ALL.into_iter().find(|stage| cursor.eat(stage.name()));
                self.stage = stage.ok_or_else(|| cursor.expected("`untyped`, `typed` or `final`"))?;
            }
            "struct" | "mutable" => self.declare_fields(cursor)?,
            "global" => {
                let label = cursor.label("the global's name")?;
                let def = GlobalDef { name: label.name.clone() };
                self.globals.define(&label, self.program.globals.push(def))?;
            }
            "failure" => {
                let label = cursor.label("the failure's name")?;
                // Front ends name their failures with literals, which live as long as the process.
                let name = label.name.clone().leak();
                let failure = Failure { name, template: cursor.string()?, handler: None };
                self.failures.define(&label, self.program.failures.push(failure))?;
            }
            "site" if self.positions == Positions::InText => return Ok(()),
            "site" => self.declare_site(cursor)?,
            _ => self.declare_function(cursor, keyword == "primitive")?,
        }
        cursor.finish()
    }

    fn declare_fields(&mut self, cursor: &mut Cursor) -> Result<(), Error> {
        if self.program.structs[StructId::new(self.fields.len())].mutable {
            cursor.expect("struct")?;
        }
        let id = self.structs.get(&cursor.label("the struct's name")?)?;
        let mut scope = Scope::new("field");
        let mut indices = 0..;
        self.program.structs[id].fields = cursor.list(ROUND, |cursor| {
            let label = cursor.label("a field")?;
            scope.define(&label, indices.next().unwrap_or_default())?;
            cursor.expect(":")?;
            Ok(FieldDef { name: label.name, ty: self.storable_ty(cursor)? })
        })?;
        self.fields.push(scope);
        if cursor.eat("as") {
            self.program.structs[id].name = cursor.string()?;
        }
        Ok(())
    }

    fn declare_function(&mut self, cursor: &mut Cursor, is_primitive: bool) -> Result<(), Error> {
        let label = cursor.label("the function's name")?;
        let params = cursor.list(ROUND, |cursor| {
            cursor.label("a parameter")?;
            cursor.expect(":")?;
            self.storable_ty(cursor)
        })?;
        let results = if !cursor.eat("->") {
            Vec::new()
        } else if cursor.ahead(0) == "(" {
            cursor.list(ROUND, |cursor| self.storable_ty(cursor))?
        } else {
            vec![self.storable_ty(cursor)?]
        };
        if results.len() > Function::MAX_RESULTS {
            return Err(Error::new(
                label.range,
                format!("a function gives at most {} results", Function::MAX_RESULTS),
            ));
        }
        let kind = if is_primitive { FunctionKind::Primitive } else { FunctionKind::Source };
        let mut func = Function::new(&label.name, kind, &params, &results);
        func.no_inline = cursor.eat("no_inline");
        self.functions.define(&label, self.program.functions.push(func))
    }

    fn declare_site(&mut self, cursor: &mut Cursor) -> Result<(), Error> {
        let number = cursor.number()?;
        let path = cursor.string()?;
        let new_file =
            |path: &String| self.program.files.push(SourceFile { path: path.clone(), text: "".into() });
        let file = *self.files.entry(path).or_insert_with_key(new_file);
        let line = cursor.number::<std::num::NonZeroU32>()?.get();
        cursor.expect(":")?;
        let start = cursor.number()?;
        cursor.expect(":")?;
        let end = cursor.number()?;
        let function = self.name(cursor.string()?);
        let caller = if cursor.eat("@") { Some(self.site(cursor)?) } else { None };
        let site = self.program.sites.push(SiteData {
            position: Position { file, line, start, end },
            function,
            caller,
        });
        self.sites.insert(number, site);
        Ok(())
    }

    /// The site whose number comes next.
    pub fn site(&self, cursor: &mut Cursor) -> Result<Site, Error> {
        let token = cursor.take(Kind::Integer, "the number of a site")?;
        let site = token.text.parse().ok().and_then(|number| self.sites.get(&number));
        site.copied().ok_or_else(|| token.error(format!("there is no site {}", token.text)))
    }

    pub fn name(&mut self, name: String) -> NameId {
        *self.names.entry(name).or_insert_with_key(|name| self.program.names.push(name.clone()))
    }

    pub fn data(&mut self, data: Data) -> DataId {
        *self.data.entry(data).or_insert_with_key(|data| self.program.data.push(data.clone()))
    }

    /// The failure that calls `handler`.
    pub fn handled_by(&mut self, handler: FuncId) -> FailureId {
        let failure = Failure { name: "throw", template: String::new(), handler: Some(handler) };
        *self.handlers.entry(handler).or_insert_with(|| self.program.failures.push(failure))
    }
}
