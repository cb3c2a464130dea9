//! Copying between runs of bytes that may overlap. It uses no stack, so generated code calls it directly.

use core::arch::naked_asm;

use crate::abi::state;
use crate::state::STATE;

/// The ends of the run are read before anything is written, which is all that a short one needs.
///
/// # Safety
///
/// There are `size` bytes to read at `from`, and to write at `to`.
#[unsafe(naked)]
pub unsafe extern "C" fn move_bytes(to: usize, from: usize, size: usize) {
    naked_asm!(
            "cmp rdx, 16",
            "ja 5f",
            "cmp edx, 8",
            "jb 2f",
            "mov rax, [rsi]",
            "mov rcx, [rsi + rdx - 8]",
            "mov [rdi], rax",
            "mov [rdi + rdx - 8], rcx",
            "ret",
            "2: cmp edx, 4",
            "jb 3f",
            "mov eax, [rsi]",
            "mov ecx, [rsi + rdx - 4]",
            "mov [rdi], eax",
            "mov [rdi + rdx - 4], ecx",
            "ret",
            // The first, the middle and the last of up to three bytes.
            "3: test edx, edx",
            "jz 4f",
            "movzx eax, byte ptr [rsi]",
            "movzx ecx, byte ptr [rsi + rdx - 1]",
            "mov r8d, edx",
            "shr r8d, 1",
            "movzx esi, byte ptr [rsi + r8]",
            "mov [rdi], al",
            "mov [rdi + r8], sil",
            "mov [rdi + rdx - 1], cl",
            "4: ret",
            "5: movups xmm0, [rsi]",
            "movups xmm1, [rsi + rdx - 16]",
            "cmp rdx, 32",
            "jbe 6f",
            "movups xmm2, [rsi + 16]",
            "movups xmm3, [rsi + rdx - 32]",
            "cmp rdx, 64",
            "ja 7f",
            "22: movups [rdi + 16], xmm2",
            "movups [rdi + rdx - 32], xmm3",
            "6: movups [rdi], xmm0",
            "movups [rdi + rdx - 16], xmm1",
            "ret",
            // The middle goes in the direction that reads each byte before it is overwritten.
            "7: lea r8, [rdx - 32]",
            "mov rax, rdi",
            "sub rax, rsi",
            "cmp rax, rdx",
            "jb 26f", "neg rax", "cmp rax, rdx", "jb 23f", "cmp rdx, {long}", "jae 24f", "23: mov ecx, 32",
    "cmp rdx, {wide}", "jb 8f", "cmp qword ptr [rip + {state} + {has_v3}], 0", "je 8f",
    "lea r9, [r8 - 128]",
    "25:", ".irp part, 0, 1, 2, 3", "vmovups ymm1\\part, [rsi + rcx + 32 * \\part]", ".endr",
    ".irp part, 0, 1, 2, 3", "vmovups [rdi + rcx + 32 * \\part], ymm1\\part", ".endr",
    "add rcx, 128", "cmp rcx, r9", "jb 25b", "vzeroupper",
    "8: movups xmm4, [rsi + rcx]",
            "movups xmm5, [rsi + rcx + 16]",
            "movups [rdi + rcx], xmm4",
            "movups [rdi + rcx + 16], xmm5",
            "add rcx, 32",
            "cmp rcx, r8",
            "jb 8b",
            "jmp 22b",
            "26: cmp rdx, {wide}", "jb 9f", "cmp qword ptr [rip + {state} + {has_v3}], 0", "je 9f",
    "27: sub r8, 128", ".irp part, 0, 1, 2, 3", "vmovups ymm1\\part, [rsi + r8 + 32 * \\part]", ".endr",
    ".irp part, 0, 1, 2, 3", "vmovups [rdi + r8 + 32 * \\part], ymm1\\part", ".endr",
    "cmp r8, 160", "ja 27b", "vzeroupper",
    "9: movups xmm4, [rsi + r8 - 16]",
            "movups xmm5, [rsi + r8 - 32]",
            "movups [rdi + r8 - 16], xmm4",
            "movups [rdi + r8 - 32], xmm5",
            "sub r8, 32",
            "cmp r8, 32",
            "ja 9b",
            "jmp 22b",
            "24: mov rcx, rdx",
            "rep movsb",
            "ret",
            long = const 1024,
    wide = const 256,
    state = sym STATE,
    has_v3 = const state::HAS_V3,
        )
}
