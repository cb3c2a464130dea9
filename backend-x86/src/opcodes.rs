//! Families of opcodes that selection and emission both choose from.

use iced_x86::Code::{self, *};
use pjuliac_ir::Cond;

use crate::Cpu;
use crate::machine::Class;

/// The instructions that test one condition of the flags.
pub struct Conditional {
    pub jump: Code,
    pub set: Code,
    pub select: Code,
}

pub fn conditional(cond: Cond) -> Conditional {
    let (jump, set, select) = match cond {
        Cond::Eq => (Je_rel32_64, Sete_rm8, Cmove_r64_rm64),
        Cond::Ne => (Jne_rel32_64, Setne_rm8, Cmovne_r64_rm64),
        Cond::Lt => (Jl_rel32_64, Setl_rm8, Cmovl_r64_rm64),
        Cond::Le => (Jle_rel32_64, Setle_rm8, Cmovle_r64_rm64),
        Cond::Gt => (Jg_rel32_64, Setg_rm8, Cmovg_r64_rm64),
        Cond::Ge => (Jge_rel32_64, Setge_rm8, Cmovge_r64_rm64),
        Cond::Below => (Jb_rel32_64, Setb_rm8, Cmovb_r64_rm64),
        Cond::BelowEq => (Jbe_rel32_64, Setbe_rm8, Cmovbe_r64_rm64),
        Cond::Above => (Ja_rel32_64, Seta_rm8, Cmova_r64_rm64),
        Cond::AboveEq => (Jae_rel32_64, Setae_rm8, Cmovae_r64_rm64),
    };
    Conditional { jump, set, select }
}

/// The form of `code` that takes a one-byte immediate, if there is one.
pub fn with_short_immediate(code: Code) -> Code {
    match code {
        Add_rm64_imm32 => Add_rm64_imm8,
        Sub_rm64_imm32 => Sub_rm64_imm8,
        And_rm64_imm32 => And_rm64_imm8,
        And_rm32_imm32 => And_rm32_imm8,
        Or_rm64_imm32 => Or_rm64_imm8,
        Xor_rm64_imm32 => Xor_rm64_imm8,
        Cmp_rm64_imm32 => Cmp_rm64_imm8,
        Cmp_rm32_imm32 => Cmp_rm32_imm8,
        Imul_r64_rm64_imm32 => Imul_r64_rm64_imm8,
        _ => code,
    }
}

/// One operation on `xmm` registers, in its SSE and its VEX encoding.
#[derive(Clone, Copy)]
pub struct Sse(pub Code, pub Code);

impl Sse {
    pub fn on(self, cpu: Cpu) -> Code {
        if cpu == Cpu::V3 { self.1 } else { self.0 }
    }
}

/// One operation on whole registers: SSE, VEX on 128 bits, and VEX on 256.
#[derive(Clone, Copy)]
pub struct Packed(pub Code, pub Code, pub Code);

impl Packed {
    pub fn on(self, cpu: Cpu, class: Class) -> Code {
        if class == Class::Vector256 { self.2 } else { Sse(self.0, self.1).on(cpu) }
    }
}

pub const COPY: Packed = Packed(Movaps_xmm_xmmm128, VEX_Vmovaps_xmm_xmmm128, VEX_Vmovaps_ymm_ymmm256);
pub const XOR: Packed = Packed(Xorps_xmm_xmmm128, VEX_Vxorps_xmm_xmm_xmmm128, VEX_Vxorps_ymm_ymm_ymmm256);
pub const WORD_TO_XMM: Sse = Sse(Movq_xmm_rm64, VEX_Vmovq_xmm_rm64);
pub const XMM_TO_WORD: Sse = Sse(Movq_rm64_xmm, VEX_Vmovq_rm64_xmm);

/// Loads a value of `class` from memory, which need not be aligned.
pub fn load(class: Class, cpu: Cpu) -> Code {
    match class {
        Class::Word => Mov_r64_rm64,
        Class::Float => Sse(Movsd_xmm_xmmm64, VEX_Vmovsd_xmm_m64).on(cpu),
        _ => Packed(Movups_xmm_xmmm128, VEX_Vmovups_xmm_xmmm128, VEX_Vmovups_ymm_ymmm256).on(cpu, class),
    }
}

/// The reverse of [`load`].
pub fn store(class: Class, cpu: Cpu) -> Code {
    match class {
        Class::Word => Mov_rm64_r64,
        Class::Float => Sse(Movsd_xmmm64_xmm, VEX_Vmovsd_m64_xmm).on(cpu),
        _ => Packed(Movups_xmmm128_xmm, VEX_Vmovups_xmmm128_xmm, VEX_Vmovups_ymmm256_ymm).on(cpu, class),
    }
}
