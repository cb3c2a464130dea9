//! Reads the blocks of one function. The first round finds its blocks and the values that it names,
//! so that the second can meet a name above its definition.

use std::ops::Range;

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

use super::cursor::{Cursor, Kind, Line, ROUND, SQUARE, Scope};
use super::declarations::Reader;
use super::literals::{named_constant, starts_constant};
use super::{Error, Positions};
use crate::verify::Fault;
use crate::{Args, Block, Edge, FuncId, Function, Op, Position, Site, SiteData, Terminator, Ty, Value};

const TERMINATORS: [&str; 5] = ["jump", "if", "switch", "return", "unreachable"];

/// Where in the text each part of a function is.
#[derive(Default)]
pub struct Origins {
    values: SecondaryMap<Value, Range<usize>>,
    terminators: SecondaryMap<Block, Range<usize>>,
}

impl Origins {
    pub fn of(&self, fault: &Fault) -> Range<usize> {
        fault.inst.map_or(&self.terminators[fault.block], |inst| &self.values[inst]).clone()
    }
}

pub(super) struct Body<'r> {
    pub reader: &'r mut Reader,
    pub func: Function,
    blocks: Scope<Block>,
    values: Scope<Value>,
    /// Each is made once, at the start of the entry block, wherever the text has it.
    constants: FxHashMap<(Op, Ty), Value>,
    origins: Origins,
}

/// `lines` start with the function's declaration.
pub(super) fn read(reader: &mut Reader, id: FuncId, lines: &[Line]) -> Result<Origins, Error> {
    let mut body = Body {
        func: reader.program.functions[id].clone(),
        reader,
        blocks: Scope::new("block"),
        values: Scope::new("value"),
        constants: FxHashMap::default(),
        origins: Origins::default(),
    };
    let (declaration, code) = (&lines[0], &lines[1..]);
    if code.is_empty() {
        return Err(Error::new(declaration.range(), "this function has no instructions"));
    }
    body.name_parameters(&mut declaration.cursor())?;
    let mut blocks = Vec::new();
    for lines in code.chunk_by(|_, next| !next.is_heading()) {
        let block = if blocks.is_empty() { body.func.entry } else { body.func.add_block() };
        body.name_contents(block, lines)?;
        blocks.push((block, lines));
    }
    for (block, lines) in blocks {
        body.fill(block, lines)?;
    }
    let mut constants: Vec<Value> = body.constants.into_values().collect();
    constants.sort();
    let entry = body.func.entry;
    body.func[entry].insts.splice(..0, constants);
    body.reader.program.functions[id] = body.func;
    Ok(body.origins)
}

impl Body<'_> {
    fn name_parameters(&mut self, cursor: &mut Cursor) -> Result<(), Error> {
        cursor.take(Kind::Word, "`function`")?;
        cursor.label("the function's name")?;
        let mut params = self.func.params().to_vec().into_iter();
        let name =
            |cursor: &mut Cursor| self.define(cursor, params.next().expect("the declaration was read"));
        cursor.list(ROUND, name).map(drop)
    }

    fn name_contents(&mut self, block: Block, lines: &[Line]) -> Result<(), Error> {
        if lines[0].is_heading() {
            self.heading(block, &mut lines[0].cursor())?;
        }
        for line in lines.iter().filter(|line| line.is_definition()) {
            // The second round gives it its operation.
            let value = self.func.make(Op::Param, &[], Ty::Void, None);
            self.define(&mut line.cursor(), value)?;
        }
        Ok(())
    }

    fn heading(&mut self, block: Block, cursor: &mut Cursor) -> Result<(), Error> {
        self.blocks.define(&cursor.label("the name of a block")?, block)?;
        if cursor.ahead(0) == "(" && block != self.func.entry {
            cursor.list(ROUND, |cursor| {
                let param = self.func.add_param(block, Ty::Void);
                self.define(cursor, param)?;
                if self.func[param].ty == Ty::Void { cursor.expect(":") } else { Ok(()) }
            })?;
        }
        cursor.expect(":")?;
        self.func[block].cold = cursor.eat("cold");
        cursor.finish()
    }

    /// Reads `name` or `name: type`.
    fn define(&mut self, cursor: &mut Cursor, value: Value) -> Result<(), Error> {
        if starts_constant(cursor) || named_constant(cursor.ahead(0)).is_some() {
            return Err(cursor.expected("a name for the value"));
        }
        let label = cursor.label("a name for the value")?;
        self.values.define(&label, value)?;
        self.origins.values[value] = label.range;
        if cursor.eat(":") {
            self.func[value].ty = self.reader.ty(cursor)?;
        }
        Ok(())
    }

    fn fill(&mut self, block: Block, lines: &[Line]) -> Result<(), Error> {
        let mut is_closed = false;
        for line in lines.iter().filter(|line| !line.is_heading()) {
            if is_closed {
                return Err(Error::new(
                    line.range(),
                    "the block has ended: start another with a name and `:`",
                ));
            }
            let cursor = &mut line.cursor();
            is_closed = !line.is_definition() && TERMINATORS.contains(&cursor.ahead(0));
            if is_closed {
                self.func[block].terminator = self.terminator(cursor)?;
                self.func[block].site = self.site(cursor, line)?;
                self.origins.terminators[block] = line.range();
            } else {
                let inst = self.statement(cursor, line)?;
                self.func[inst].site = self.site(cursor, line)?;
                self.func[block].insts.push(inst);
                self.origins.values[inst] = line.range();
            }
            cursor.finish()?;
        }
        if is_closed {
            return Ok(());
        }
        let message = "the block must end with `jump`, `if`, `switch`, `return` or `unreachable`";
        Err(Error::new(lines[lines.len() - 1].range(), message))
    }

    fn statement(&mut self, cursor: &mut Cursor, line: &Line) -> Result<Value, Error> {
        let mut named = None;
        if line.is_definition() {
            named = Some(self.values.get(&cursor.label("a name")?)?);
            if cursor.eat(":") {
                self.reader.ty(cursor)?;
            }
            cursor.expect("=")?;
        }
        let (op, args) = self.instruction(cursor)?;
        let stated = named.map(|value| self.func[value].ty).filter(|&ty| ty != Ty::Void);
        let ty = match op {
            Op::CheckIndex(_) if named.is_none() => Some(Ty::Void),
            _ => stated.or_else(|| self.usual_ty(op, &args)),
        };
        let ty =
            ty.ok_or_else(|| Error::new(line.range(), "this needs its type, as in `name: type = ...`"))?;
        let Some(value) = named else { return Ok(self.func.make(op, &args, ty, None)) };
        if ty == Ty::Void {
            return Err(Error::new(line.range(), "this gives no value to name"));
        }
        self.func[value] = crate::Inst { op, args, ty, site: None };
        Ok(value)
    }

    /// The site after `@`; or else the line itself, unless the function is a primitive.
    fn site(&mut self, cursor: &mut Cursor, line: &Line) -> Result<Option<Site>, Error> {
        if cursor.eat("@") {
            match self.reader.positions {
                _ if cursor.eat("none") => return Ok(None),
                Positions::AsWritten => return self.reader.site(cursor).map(Some),
                Positions::InText => cursor.number::<u32>()?,
            };
        }
        if self.func.is_primitive() {
            return Ok(None);
        }
        let Range { start, end } = line.columns;
        let position = Position { file: Reader::OWN_FILE, line: line.number, start, end };
        let function = self.reader.name(self.func.name.clone());
        Ok(Some(self.reader.program.sites.push(SiteData { position, function, caller: None })))
    }

    fn terminator(&mut self, cursor: &mut Cursor) -> Result<Terminator, Error> {
        Ok(match cursor.take(Kind::Word, "a terminator")?.text {
            "jump" => Terminator::Jump(self.edge(cursor)?),
            "if" => {
                let condition = self.operand(cursor)?;
                cursor.expect("then")?;
                let then = self.edge(cursor)?;
                cursor.expect("else")?;
                Terminator::Branch(condition, [then, self.edge(cursor)?])
            }
            "switch" => self.switch(cursor)?,
            "return" => Terminator::Return(self.operands(cursor)?),
            _ => Terminator::Unreachable,
        })
    }

    fn switch(&mut self, cursor: &mut Cursor) -> Result<Terminator, Error> {
        let value = self.operand(cursor)?;
        let mut keys = Vec::new();
        let mut has_default = false;
        let edges = cursor.list(SQUARE, |cursor| {
            if has_default {
                return Err(cursor.expected("no case after `else`"));
            }
            has_default = cursor.eat("else");
            if !has_default {
                keys.push(cursor.number()?);
            }
            cursor.expect(":")?;
            self.edge(cursor)
        })?;
        Ok(Terminator::Switch { value, keys, edges })
    }

    fn edge(&mut self, cursor: &mut Cursor) -> Result<Edge, Error> {
        let target = self.blocks.get(&cursor.label("the name of a block")?)?;
        let args = if cursor.ahead(0) == "(" { self.arguments(cursor)? } else { Args::new() };
        Ok(Edge { target, args })
    }

    /// Operands in round brackets.
    pub fn arguments(&mut self, cursor: &mut Cursor) -> Result<Args, Error> {
        cursor.list(ROUND, |cursor| self.operand(cursor)).map(Args::from_vec)
    }

    /// Operands with commas between them, perhaps none.
    pub fn operands(&mut self, cursor: &mut Cursor) -> Result<Args, Error> {
        let mut operands = Args::new();
        while !cursor.is_done() && (operands.is_empty() || cursor.eat(",")) {
            operands.push(self.operand(cursor)?);
        }
        Ok(operands)
    }

    pub fn operand(&mut self, cursor: &mut Cursor) -> Result<Value, Error> {
        if starts_constant(cursor) {
            return self.constant(cursor);
        }
        let label = cursor.label("a value")?;
        let value = self.values.get(&label)?;
        if self.func[value].ty == Ty::Void {
            let message =
                format!("`{}` is used above its definition, which must then state its type", label.name);
            return Err(Error::new(label.range, message));
        }
        Ok(value)
    }

    fn constant(&mut self, cursor: &mut Cursor) -> Result<Value, Error> {
        let start = *cursor;
        let (op, ty) = if cursor.ahead(1) == "(" && cursor.eat("tag") {
            cursor.expect("(")?;
            let tag = self.reader.tag(cursor)?;
            cursor.expect(")")?;
            (Op::TypeTag(tag), Ty::INT)
        } else {
            let constant = self.reader.constant(cursor)?;
            let ty = if cursor.eat("as") { self.reader.ty(cursor)? } else { Ty::Exact(constant.tag) };
            if !ty.holds_constant(constant) {
                return Err(start.expected("a constant that its type can hold"));
            }
            (Op::Const(constant), ty)
        };
        Ok(*self.constants.entry((op, ty)).or_insert_with(|| self.func.make(op, &[], ty, None)))
    }
}
