//! Asks the processor which instructions it has. Under a hypervisor each question takes microseconds, so few are asked.

use core::arch::x86_64::{__cpuid, __cpuid_count, _xgetbv};

use crate::state::STATE;

/// How far a processor's instructions go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Baseline,
    /// All that a program compiled for x86-64-v3 demands.
    V3,
    /// Also AVX-512, on a processor that does not slow its clock for it.
    Avx512,
}

/// SSE3, SSSE3, FMA, CMPXCHG16B, SSE4.1, SSE4.2, MOVBE, POPCNT, OSXSAVE, AVX and F16C.
const BASIC: u32 = 1 | 1 << 9 | 1 << 12 | 1 << 13 | 3 << 19 | 3 << 22 | 7 << 27;
/// BMI1, AVX2 and BMI2.
const STRUCTURED: u32 = 1 << 3 | 1 << 5 | 1 << 8;
const LZCNT: u32 = 1 << 5;
/// AVX512F and AVX512DQ.
const AVX512: u32 = 3 << 16;
/// The processors that slow down for AVX-512 are also those from before this part of it.
const VPOPCNTDQ: u32 = 1 << 14;
/// The kernel saves the `xmm` and `ymm` registers.
const SAVES_YMM: u32 = 0b110;
/// It saves the mask and `zmm` registers.
const SAVES_ZMM: u32 = 0b1110_0000;

impl Level {
    pub fn of_this_processor() -> Level {
        let has = |bits: u32, wanted: u32| bits & wanted == wanted;
        if !has(__cpuid(1).ecx, BASIC) {
            return Level::Baseline;
        }
        // A processor with OSXSAVE has both of the later leaves.
        let structured = __cpuid_count(7, 0);
        // SAFETY: OSXSAVE says that the instruction exists.
        let saved = unsafe { _xgetbv(0) } as u32;
        if !(has(structured.ebx, STRUCTURED) && has(__cpuid(0x8000_0001).ecx, LZCNT) && has(saved, SAVES_YMM))
        {
            Level::Baseline
        } else if has(structured.ebx, AVX512) && has(structured.ecx, VPOPCNTDQ) && has(saved, SAVES_ZMM) {
            Level::Avx512
        } else {
            Level::V3
        }
    }
}

/// Notes the level where generated code and the runtime look for it.
pub(crate) fn examine() {
    let level = Level::of_this_processor();
    STATE.has_v3.set((level >= Level::V3).into());
    STATE.has_avx512.set((level == Level::Avx512).into());
}
