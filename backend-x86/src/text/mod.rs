//! Writes routines as text for the GNU assembler, in AT&T syntax.

mod data;
mod debug_info;
mod names;
mod sources;

use std::fmt::Write;

use cranelift_entity::EntitySet;
use iced_x86::{
    Code, Formatter, FormatterOutput, FormatterTextKind, GasFormatter, Instruction, SymbolResolver,
    SymbolResult,
};
use pjuliac_ir::{FuncId, Program, Site};

use self::names::label_name;
pub(crate) use self::names::symbol_name;
use self::sources::Sources;
use crate::emit::{Line, Routine};
use crate::machine::Symbol;
use crate::{Module, constants, link, opcodes};

/// The text of one function.
pub struct ListedFunction {
    pub func: FuncId,
    pub symbol: String,
    /// Its instructions and labels, each with where it comes from.
    pub lines: Vec<(String, Option<Site>)>,
}

/// Writes to a `String`, which cannot fail.
macro_rules! put {
    ($out:expr, $($format:tt)*) => { _ = writeln!($out, $($format)*) };
}
use put;

pub fn assembly(module: &Module) -> String {
    let (program, debug) = (module.program, module.options.debug);
    let mut out = String::new();
    let (mut printer, mut sources) = (Printer::new(program), Sources::new(program));
    if debug {
        sources.declare_files(&mut out);
    }
    put!(out, "\t.text\n\t.balign 64\n.Lcode:");
    let mut site_count = 0;
    for routine in &module.routines {
        let name = symbol_name(program, Symbol::Function(routine.id));
        put!(out, "\n\t.balign {}\n\t.type {name}, @function\n{name}:", Routine::ALIGNMENT);
        if debug {
            put!(out, "\t.cfi_startproc");
        }
        printer.start(routine);
        sources.start_function(&mut out, routine, debug);
        for line in &routine.lines {
            match *line {
                Line::Align(alignment) => put!(out, "\t.balign {alignment}"),
                Line::ReturnAddress => {
                    put!(out, ".Lsite{site_count}:");
                    site_count += 1;
                }
                Line::Frame(size) if debug => put!(out, "\t.cfi_def_cfa_offset {}", size + 8),
                Line::Source(site) => sources.quote(&mut out, site, debug),
                _ if printer.print(&mut out, routine.id, line) => out.push('\n'),
                _ => {}
            }
        }
        if debug {
            put!(out, "\t.cfi_endproc\n{}:", debug_info::end_label(routine.id));
        }
        put!(out, "\t.size {name}, . - {name}");
    }
    if debug {
        debug_info::write(&mut out, module);
    }
    data::write(&mut out, program, &constants::collect(module));
    link::write_assembly(
        &mut out,
        &module.describe().0,
        &symbol_name(program, Symbol::Function(Program::ENTRY)),
        &runtime_symbols(module),
    );
    out
}

/// What the code names of the runtime, with repeats.
fn runtime_symbols(module: &Module) -> Vec<pjuliac_runtime::abi::Symbol> {
    let mut symbols = Vec::new();
    for line in module.routines.iter().flat_map(|routine| &routine.lines) {
        if let Line::Instruction(_, Some(reference)) = line
            && let Symbol::Runtime(symbol) = reference.symbol
        {
            symbols.push(symbol);
        }
    }
    symbols
}

pub fn listing(module: &Module) -> Vec<ListedFunction> {
    let mut printer = Printer::new(module.program);
    let list = |routine: &Routine| {
        printer.start(routine);
        let (mut lines, mut site) = (Vec::new(), None);
        for line in &routine.lines {
            let mut text = String::new();
            if let Line::Source(source) = *line {
                site = Some(source);
            } else if printer.print(&mut text, routine.id, line) {
                lines.push((text, site.filter(|_| !matches!(line, Line::Label(_)))));
            }
        }
        ListedFunction {
            func: routine.id,
            symbol: symbol_name(module.program, Symbol::Function(routine.id)),
            lines,
        }
    };
    module.routines.iter().map(list).collect()
}

/// Prints instructions, and the labels that something jumps to.
struct Printer<'a> {
    program: &'a Program,
    formatter: GasFormatter,
    targets: EntitySet<crate::emit::Label>,
}

impl<'a> Printer<'a> {
    fn new(program: &'a Program) -> Printer<'a> {
        let mut formatter = GasFormatter::with_options(Some(Box::new(Placeholders)), None);
        let options = formatter.options_mut();
        options.set_number_base(iced_x86::NumberBase::Decimal);
        options.set_signed_immediate_operands(true);
        options.set_rip_relative_addresses(true);
        options.set_space_after_operand_separator(true);
        options.set_first_operand_char_index(8);
        Printer { program, formatter, targets: EntitySet::new() }
    }

    fn start(&mut self, routine: &Routine) {
        let jumps = routine
            .lines
            .iter()
            .filter_map(|line| if let Line::Jump(_, label) = line { Some(label) } else { None });
        self.targets.clear();
        self.targets.extend(jumps.chain(routine.jump_tables.iter().flatten()).copied());
    }

    /// Returns whether the line has any text.
    fn print(&mut self, out: &mut String, func: FuncId, line: &Line) -> bool {
        let (instruction, name) = match *line {
            Line::Label(label) if self.targets.contains(label) => {
                *out += &(label_name(func, label) + ":");
                return true;
            }
            Line::Instruction(instruction, None) => (instruction, String::new()),
            Line::Instruction(instruction, Some(reference)) => {
                let name = symbol_name(self.program, reference.symbol);
                (
                    instruction,
                    if reference.offset == 0 { name } else { format!("{name}{:+}", reference.offset) },
                )
            }
            Line::Jump(cond, label) => {
                let code = cond.map_or(Code::Jmp_rel32_64, |cond| opcodes::conditional(cond).jump);
                (Instruction::with_branch(code, 0).expect("the opcode is a branch"), label_name(func, label))
            }
            _ => return false,
        };
        out.push('\t');
        self.formatter.format(&instruction, &mut Output { out, name: &name });
        true
    }
}

/// Tells the formatter that branch targets and `rip`-relative addresses have names.
struct Placeholders;

impl SymbolResolver for Placeholders {
    fn symbol(
        &mut self,
        instruction: &Instruction,
        _: u32,
        operand: Option<u32>,
        address: u64,
        _: u32,
    ) -> Option<SymbolResult<'_>> {
        let is_named = match instruction.op_kind(operand?) {
            iced_x86::OpKind::Memory => instruction.is_ip_rel_memory_operand(),
            kind => kind == iced_x86::OpKind::NearBranch64,
        };
        is_named.then(|| SymbolResult::with_str(address, ""))
    }
}

/// Supplies the name.
struct Output<'a> {
    out: &'a mut String,
    name: &'a str,
}

impl FormatterOutput for Output<'_> {
    fn write(&mut self, text: &str, _: FormatterTextKind) {
        self.out.push_str(text);
    }

    fn write_symbol(&mut self, _: &Instruction, _: u32, _: Option<u32>, _: u64, _: &SymbolResult<'_>) {
        self.out.push_str(self.name);
    }
}
