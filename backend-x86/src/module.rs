//! Compiles the functions of a program, callees first, so that a caller knows what a call clobbers.

use cranelift_entity::SecondaryMap;
use pjuliac_ir::{self as ir, CallGraph, FuncId, Program, normal_blocks};

use crate::convention::Summary;
use crate::emit::{self, Line, Purpose, Routine};
use crate::link::{Description, Object, PlacedRecord};
use crate::text::ListedFunction;
use crate::{Cpu, Options, allocate, encode, frame, layout, machine, select, tables, text};

const RETURN_ADDRESS_SIZE: u32 = 8;

/// A compiled program, ready to be written as text or as bytes.
pub struct Module<'a> {
    pub(crate) program: &'a Program,
    pub(crate) options: Options,
    /// The programmer's functions, then the top-level code, then the primitives.
    pub(crate) routines: Vec<Routine>,
    scratch_size: u32,
    largest_frame: u32,
    largest_recursive_frame: u32,
    spills: usize,
    stack_slots: usize,
    /// What callers know of each function.
    summaries: SecondaryMap<FuncId, Summary>,
    runtime_allocations: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Statistics {
    pub functions: usize,
    pub instructions: usize,
    /// Calls to functions and to the runtime, but not to report failures or to collect.
    pub calls: usize,
    /// Places that allocate, in line or in the runtime. One may make several structs.
    pub allocation_sites: usize,
    /// Places that store a value into its stack slot.
    pub spills: usize,
    pub stack_slots: usize,
}

/// Compiles the functions that the entry can reach.
pub fn compile<'a>(program: &'a Program, options: &Options) -> Module<'a> {
    let mut module = Module {
        program,
        options: *options,
        routines: Vec::new(),
        scratch_size: 0,
        largest_frame: 0,
        largest_recursive_frame: 0,
        spills: 0,
        stack_slots: 0,
        summaries: SecondaryMap::new(),
        runtime_allocations: 0,
    };
    let graph = CallGraph::new(program);
    let reachable = program.reachable();
    let mut summaries = SecondaryMap::<FuncId, Summary>::new();
    for group in graph
        .groups
        .iter()
        .filter(|group| reachable.contains(group[0]) && program.functions[group[0]].import.is_none())
    {
        let collects = |&id: &FuncId| {
            let func = &program.functions[id];
            let mut ops = normal_blocks(func)
                .into_iter()
                .flat_map(|block| &func[block].insts)
                .map(|&inst| func[inst].op);
            ops.any(|op| op.may_collect() && !matches!(op, ir::Op::Call(_)))
                || graph
                    .callees(id)
                    .any(|callee| !graph.in_one_group(id, callee) && summaries[callee].may_collect)
        };
        let may_collect = group.iter().any(collects);
        for &id in group {
            summaries[id].may_collect = may_collect;
        }
        for &id in group {
            module.add(id, &mut summaries, graph.is_recursive(id));
        }
    }
    let place = |id: FuncId| (program.functions[id].is_primitive(), id == Program::ENTRY, id);
    module.routines.sort_by_key(|routine| place(routine.id));
    module.summaries = summaries;
    module
}

impl Module<'_> {
    fn add(&mut self, id: FuncId, summaries: &mut SecondaryMap<FuncId, Summary>, is_recursive: bool) {
        let func = &self.program.functions[id];
        let (mut machine, scratch_size) = select::select(self.program, func, summaries, &self.options);
        let insts = machine.blocks.values().flat_map(|block| &block.insts);
        self.runtime_allocations += insts.filter(|inst| inst.allocates_in_runtime()).count();
        let outcome = allocate::allocate(&mut machine, self.options.allocate_registers);
        frame::place_frame(&mut machine);
        let layout = layout::lay_out(&mut machine);
        let routine = self.routines.push_mut(emit::emit(id, &func.name, &machine, &layout, self.options.cpu));
        if let (Some(record), Some(machine::Loc::Stack(offset))) = (&func.record, machine.record) {
            let slot = i64::from(offset) - i64::from(machine.frame_size + RETURN_ADDRESS_SIZE);
            routine.record = Some(PlacedRecord { record: record.clone(), slot });
        }

        summaries[id].clobbers = outcome.clobbers;
        self.scratch_size = self.scratch_size.max(scratch_size);
        self.largest_frame = self.largest_frame.max(machine.frame_size);
        if is_recursive {
            self.largest_recursive_frame = self.largest_recursive_frame.max(machine.frame_size);
        }
        self.spills += outcome.spills;
        self.stack_slots += outcome.stack_slots;
    }

    /// What the runtime must know, and the index in its tables of each site that the code has.
    pub(crate) fn describe(&self) -> (Description, tables::SourceIndices) {
        let (tables, sources) = tables::build(self);
        let description = Description {
            tables,
            global_count: self.program.globals.len() as u32,
            scratch_size: self.scratch_size,
            largest_frame: self.largest_frame,
            largest_recursive_frame: self.largest_recursive_frame,
            needs_v3: self.options.cpu == Cpu::V3,
        };
        (description, sources)
    }

    /// The program and the runtime, as text for the GNU assembler.
    pub fn assembly(&self) -> String {
        text::assembly(self)
    }

    /// The assembly text of each function, line by line.
    pub fn listing(&self) -> Vec<ListedFunction> {
        text::listing(self)
    }

    /// Each function as selection leaves it, before register allocation.
    pub fn selected(&self) -> Vec<ListedFunction> {
        let list = |routine: &Routine| {
            let func = &self.program.functions[routine.id];
            let (machine, _) = select::select(self.program, func, &self.summaries, &self.options);
            ListedFunction {
                func: routine.id,
                symbol: text::symbol_name(self.program, machine::Symbol::Function(routine.id)),
                lines: machine::print::lines(self.program, &machine),
            }
        };
        self.routines.iter().map(list).collect()
    }

    /// The program as machine code, for [`crate::link`].
    pub fn object(&self) -> Object {
        encode::object(self)
    }

    pub fn statistics(&self) -> Statistics {
        let lines = || self.routines.iter().flat_map(|routine| &routine.lines);
        let sites = self.routines.iter().flat_map(|routine| &routine.sites);
        Statistics {
            functions: self.routines.len(),
            instructions: lines()
                .filter(|line| matches!(line, Line::Instruction(..) | Line::Jump(..)))
                .count(),
            calls: lines().filter(|line| line.is_call()).count(),
            allocation_sites: sites.filter(|site| matches!(site.purpose, Purpose::Allocate { .. })).count()
                + self.runtime_allocations,
            spills: self.spills,
            stack_slots: self.stack_slots,
        }
    }
}
