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
        if class.is_wide() { wide(self.2, class) } else { Sse(self.0, self.1).on(cpu) }
    }
}

/// An operation on 256 bits, or its form on 512 if `class` has that many.
pub fn wide(code: Code, class: Class) -> Code {
    match code {
        _ if class != Class::Vector512 => code,
        VEX_Vmovaps_ymm_ymmm256 => EVEX_Vmovaps_zmm_k1z_zmmm512,
        VEX_Vmovups_ymm_ymmm256 => EVEX_Vmovups_zmm_k1z_zmmm512,
        VEX_Vmovups_ymmm256_ymm => EVEX_Vmovups_zmmm512_k1z_zmm,
        VEX_Vxorps_ymm_ymm_ymmm256 => EVEX_Vxorps_zmm_k1z_zmm_zmmm512b32,
        VEX_Vandps_ymm_ymm_ymmm256 => EVEX_Vandps_zmm_k1z_zmm_zmmm512b32,
        VEX_Vpor_ymm_ymm_ymmm256 => EVEX_Vporq_zmm_k1z_zmm_zmmm512b64,
        VEX_Vpaddq_ymm_ymm_ymmm256 => EVEX_Vpaddq_zmm_k1z_zmm_zmmm512b64,
        VEX_Vpsubq_ymm_ymm_ymmm256 => EVEX_Vpsubq_zmm_k1z_zmm_zmmm512b64,
        VEX_Vpmuludq_ymm_ymm_ymmm256 => EVEX_Vpmuludq_zmm_k1z_zmm_zmmm512b64,
        VEX_Vpsllvq_ymm_ymm_ymmm256 => EVEX_Vpsllvq_zmm_k1z_zmm_zmmm512b64,
        VEX_Vpsrlvq_ymm_ymm_ymmm256 => EVEX_Vpsrlvq_zmm_k1z_zmm_zmmm512b64,
        VEX_Vpsllq_ymm_ymm_imm8 => EVEX_Vpsllq_zmm_k1z_zmmm512b64_imm8,
        VEX_Vpsrlq_ymm_ymm_imm8 => EVEX_Vpsrlq_zmm_k1z_zmmm512b64_imm8,
        VEX_Vpmovzxbq_ymm_xmmm32 => EVEX_Vpmovzxbq_zmm_k1z_xmmm64,
        VEX_Vpmovzxwq_ymm_xmmm64 => EVEX_Vpmovzxwq_zmm_k1z_xmmm128,
        VEX_Vpmovzxdq_ymm_xmmm128 => EVEX_Vpmovzxdq_zmm_k1z_ymmm256,
        VEX_Vaddpd_ymm_ymm_ymmm256 => EVEX_Vaddpd_zmm_k1z_zmm_zmmm512b64_er,
        VEX_Vsubpd_ymm_ymm_ymmm256 => EVEX_Vsubpd_zmm_k1z_zmm_zmmm512b64_er,
        VEX_Vmulpd_ymm_ymm_ymmm256 => EVEX_Vmulpd_zmm_k1z_zmm_zmmm512b64_er,
        VEX_Vdivpd_ymm_ymm_ymmm256 => EVEX_Vdivpd_zmm_k1z_zmm_zmmm512b64_er,
        VEX_Vminpd_ymm_ymm_ymmm256 => EVEX_Vminpd_zmm_k1z_zmm_zmmm512b64_sae,
        VEX_Vmaxpd_ymm_ymm_ymmm256 => EVEX_Vmaxpd_zmm_k1z_zmm_zmmm512b64_sae,
        VEX_Vsqrtpd_ymm_ymmm256 => EVEX_Vsqrtpd_zmm_k1z_zmmm512b64_er,
        VEX_Vfmadd231pd_ymm_ymm_ymmm256 => EVEX_Vfmadd231pd_zmm_k1z_zmm_zmmm512b64_er,
        VEX_Vroundpd_ymm_ymmm256_imm8 => EVEX_Vrndscalepd_zmm_k1z_zmmm512b64_imm8_sae,
        VEX_Vpbroadcastq_ymm_xmmm64 => EVEX_Vpbroadcastq_zmm_k1z_xmmm64,
        _ => unreachable!("{code:?} has no form on 512 bits"),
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
