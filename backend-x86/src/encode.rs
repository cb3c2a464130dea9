//! Turns routines into machine code, with jumps as short as they can be.

use cranelift_entity::{EntityRef, SecondaryMap};
use iced_x86::{Code, Encoder, Instruction};
use pjuliac_ir::{Cond, FuncId, Program};
use rustc_hash::FxHashMap;

use crate::constants::{self, Contents};
use crate::emit::{Label, Line, Reference, Routine};
use crate::link::{FunctionInfo, Object, Relocation, RelocationKind, Target};
use crate::machine::Symbol;
use crate::tables::SourceIndices;
use crate::{Module, opcodes};

const SHORT_JUMP: u32 = 2;
/// Lengthening one jump can push another out of range, and so on. After this many rounds, the
/// jumps of a function all become long, which keeps the time linear.
const RELAXATION_ROUNDS: usize = 12;
const BREAKPOINT: u8 = 0xcc;

/// The no-operations that Intel and AMD recommend, by length.
const NOPS: [&[u8]; 10] = [
    &[],
    &[0x90],
    &[0x66, 0x90],
    &[0x0f, 0x1f, 0],
    &[0x0f, 0x1f, 0x40, 0],
    &[0x0f, 0x1f, 0x44, 0, 0],
    &[0x66, 0x0f, 0x1f, 0x44, 0, 0],
    &[0x0f, 0x1f, 0x80, 0, 0, 0, 0],
    &[0x0f, 0x1f, 0x84, 0, 0, 0, 0, 0],
    &[0x66, 0x0f, 0x1f, 0x84, 0, 0, 0, 0, 0],
];

pub fn object(module: &Module) -> Object {
    let (description, sources) = module.describe();
    let mut writer = Writer {
        object: Object { description, views: module.program.views.clone(), ..Object::default() },
        encoder: Encoder::new(64),
        sources: module.options.debug.then_some(sources),
        labels: SecondaryMap::new(),
        references: Vec::new(),
        addresses: FxHashMap::default(),
    };
    module.routines.iter().for_each(|routine| writer.routine(routine));
    writer.data(module);
    writer.resolve(module.program)
}

struct Writer {
    object: Object,
    encoder: Encoder,
    /// Only if debug information is wanted.
    sources: Option<SourceIndices>,
    /// The offset of each label of each function.
    labels: SecondaryMap<FuncId, Vec<u32>>,
    /// The four-byte fields that refer to a symbol, each with its offset.
    references: Vec<(u32, Reference)>,
    /// The offset of each function in the code, and of each constant in the data.
    addresses: FxHashMap<Symbol, u32>,
}

/// The size of a line, and where within it the field for its reference is.
#[derive(Clone, Copy, Default)]
struct Extent {
    size: u32,
    field: u32,
}

impl Writer {
    fn here(&self) -> u32 {
        self.object.code.len() as u32
    }

    fn encode(&mut self, instruction: &Instruction, address: u32) -> u32 {
        self.encoder.encode(instruction, address.into()).expect("the instruction is valid") as u32
    }

    fn routine(&mut self, routine: &Routine) {
        let start = self.here().next_multiple_of(Routine::ALIGNMENT);
        self.object.code.resize(start as usize, BREAKPOINT);
        let mut extents: Vec<Extent> = routine.lines.iter().map(|line| self.measure(line)).collect();
        let encoded = self.encoder.take_buffer();
        let labels = relax(routine, start, &mut extents);

        let mut info = FunctionInfo {
            name: routine.name.clone(),
            start,
            record: routine.record.clone(),
            ..FunctionInfo::default()
        };
        let mut encoded = &encoded[..];
        for (line, Extent { size, field }) in routine.lines.iter().zip(extents) {
            let here = self.here();
            match (line, &self.sources) {
                (Line::Instruction(_, reference), _) => {
                    let bytes;
                    (bytes, encoded) = encoded.split_at(size as usize);
                    self.object.code.extend_from_slice(bytes);
                    // The processor counts from the end of the instruction, and the linker from the field.
                    let from_field =
                        |to: Reference| Reference { offset: to.offset - (size - field) as i32, ..to };
                    self.references.extend(reference.map(|reference| (here + field, from_field(reference))));
                }
                (&Line::Jump(cond, label), _) => self.jump(cond, labels[label.index()], size),
                (Line::Align(_), _) => {
                    for done in (0..size as usize).step_by(NOPS.len() - 1) {
                        self.object.code.extend(NOPS[(size as usize - done).min(NOPS.len() - 1)]);
                    }
                }
                (Line::ReturnAddress, _) => self.object.return_addresses.push(here),
                (&Line::Frame(size), Some(_)) => info.frame_sizes.push((here, size)),
                (&Line::Source(site), Some(sources)) => {
                    info.sources.extend(sources[site].map(|index| (here, index)))
                }
                (Line::Label(_) | Line::Frame(_) | Line::Source(_), _) => {}
            }
        }
        self.object.functions.push(FunctionInfo { end: self.here(), ..info });
        self.addresses.insert(Symbol::Function(routine.id), start);
        self.labels[routine.id] = labels;
    }

    /// Leaves an instruction's bytes in the encoder. Jumps start out short.
    fn measure(&mut self, line: &Line) -> Extent {
        match line {
            Line::Instruction(instruction, None) => Extent { size: self.encode(instruction, 0), field: 0 },
            Line::Instruction(instruction, Some(_)) => {
                let size = self.encode(instruction, 0);
                let offsets = self.encoder.get_constant_offsets();
                Extent {
                    size,
                    field: if offsets.has_displacement() {
                        offsets.displacement_offset() as u32
                    } else {
                        size - 4
                    },
                }
            }
            Line::Jump(..) => Extent { size: SHORT_JUMP, field: 0 },
            _ => Extent::default(),
        }
    }

    fn jump(&mut self, cond: Option<Cond>, target: u32, size: u32) {
        let code = cond.map_or(Code::Jmp_rel32_64, |cond| opcodes::conditional(cond).jump);
        let code = if size == SHORT_JUMP { code.as_short_branch() } else { code };
        let jump = Instruction::with_branch(code, target.into()).expect("the opcode is a branch");
        let here = self.here();
        self.encoder.set_buffer(std::mem::take(&mut self.object.code));
        self.encode(&jump, here);
        self.object.code = self.encoder.take_buffer();
    }

    fn data(&mut self, module: &Module) {
        let Object { data, data_relocations, .. } = &mut self.object;
        for constant in constants::collect(module) {
            data.resize(data.len().next_multiple_of(constant.alignment), 0);
            self.addresses.insert(constant.symbol, data.len() as u32);
            match constant.contents {
                Contents::Text(text) => data.extend(text.as_bytes()),
                Contents::Words(words) => data.extend(words.into_iter().flat_map(u64::to_le_bytes)),
                Contents::Targets(routine, index) => {
                    for label in &routine.jump_tables[index] {
                        let (offset, addend) =
                            (data.len() as u32, self.labels[routine.id][label.index()].into());
                        data_relocations.push(Relocation {
                            offset,
                            kind: RelocationKind::Absolute64,
                            target: Target::Code,
                            addend,
                        });
                        data.extend([0; 8]);
                    }
                }
            }
        }
    }

    /// Fills in the calls between functions, and leaves every other reference to the linker.
    fn resolve(mut self, program: &Program) -> Object {
        for (field, Reference { symbol, offset }) in self.references {
            let (target, start) = match symbol {
                Symbol::Function(id) if let Some(import) = program.functions[id].import => {
                    (Target::Import(import), 0)
                }
                Symbol::Function(_) => {
                    let distance = self.addresses[&symbol] as i32 + offset - field as i32;
                    self.object.code[field as usize..][..4].copy_from_slice(&distance.to_le_bytes());
                    continue;
                }
                Symbol::Runtime(symbol) => (Target::Runtime(symbol), 0),
                Symbol::Globals => (Target::Globals, 0),
                Symbol::Scratch => (Target::Scratch, 0),
                Symbol::Data(_) | Symbol::Word(_) | Symbol::Splat(..) | Symbol::Table(..) => {
                    (Target::Data, self.addresses[&symbol])
                }
            };
            let addend = i64::from(start) + i64::from(offset);
            self.object.code[field as usize..][..4].fill(0);
            self.object.code_relocations.push(Relocation {
                offset: field,
                kind: RelocationKind::Relative32,
                target,
                addend,
            });
        }
        let exports = program.exports.iter().map(|&id| self.addresses[&Symbol::Function(id)]).collect();
        Object { exports, entry: self.addresses[&Symbol::Function(Program::ENTRY)], ..self.object }
    }
}

/// Settles the sizes of the jumps and of the padding, and returns the offset of each label.
fn relax(routine: &Routine, start: u32, extents: &mut [Extent]) -> Vec<u32> {
    let mut labels = vec![0; routine.label_count as usize];
    let mut short_jumps: Vec<(usize, u32, Option<Cond>, Label)> = Vec::new();
    for round in 1.. {
        let mut here = start;
        for (index, (line, extent)) in routine.lines.iter().zip(extents.iter_mut()).enumerate() {
            match *line {
                Line::Label(label) => labels[label.index()] = here,
                Line::Align(alignment) => extent.size = here.next_multiple_of(alignment) - here,
                Line::Jump(cond, label) if extent.size == SHORT_JUMP => {
                    short_jumps.push((index, here + SHORT_JUMP, cond, label))
                }
                _ => {}
            }
            here += extent.size;
        }
        let mut is_settled = true;
        for (index, end, cond, label) in short_jumps.drain(..) {
            if round >= RELAXATION_ROUNDS
                || i8::try_from(labels[label.index()].wrapping_sub(end) as i32).is_err()
            {
                extents[index].size = if cond.is_some() { 6 } else { 5 };
                is_settled = false;
            }
        }
        if is_settled {
            break;
        }
    }
    labels
}
