//! The functions that compiled Rust expects from a C library. They are in assembly because the
//! compiler would turn their loops into calls to themselves.

use core::arch::naked_asm;

/// Copies short runs as two pieces that may overlap, and long ones with the string instruction.
#[unsafe(naked)]
#[unsafe(no_mangle)]
unsafe extern "C" fn memcpy(to: *mut u8, from: *const u8, size: usize) -> *mut u8 {
    naked_asm!(
        "mov rax, rdi",
        "cmp rdx, 16",
        "jb 4f",
        "cmp rdx, 1024",
        "jae 3f",
        "movups xmm1, [rsi + rdx - 16]",
        "sub rdx, 16",
        "xor ecx, ecx",
        "2: movups xmm0, [rsi + rcx]",
        "movups [rdi + rcx], xmm0",
        "add rcx, 16",
        "cmp rcx, rdx",
        "jb 2b",
        "movups [rdi + rdx], xmm1",
        "ret",
        "3: mov rcx, rdx",
        "rep movsb",
        "ret",
        "4: cmp edx, 8",
        "jb 5f",
        "mov rcx, [rsi]",
        "mov rsi, [rsi + rdx - 8]",
        "mov [rdi], rcx",
        "mov [rdi + rdx - 8], rsi",
        "ret",
        "5: cmp edx, 4",
        "jb 6f",
        "mov ecx, [rsi]",
        "mov esi, [rsi + rdx - 4]",
        "mov [rdi], ecx",
        "mov [rdi + rdx - 4], esi",
        "ret",
        "6: sub edx, 1",
        "jb 7f",
        "movzx ecx, byte ptr [rsi + rdx]",
        "mov [rdi + rdx], cl",
        "jmp 6b",
        "7: ret",
    )
}

/// Copies in the direction that reads each byte before it is overwritten.
#[unsafe(naked)]
#[unsafe(no_mangle)]
unsafe extern "C" fn memmove(to: *mut u8, from: *const u8, size: usize) -> *mut u8 {
    naked_asm!(
        "mov rax, rdi",
        "mov rcx, rdx",
        "cmp rdi, rsi",
        "ja 2f",
        "rep movsb",
        "ret",
        "2: sub rcx, 8",
        "jb 3f",
        "mov rdx, [rsi + rcx]",
        "mov [rdi + rcx], rdx",
        "jmp 2b",
        "3: add rcx, 8",
        "4: sub rcx, 1",
        "jb 5f",
        "movzx edx, byte ptr [rsi + rcx]",
        "mov [rdi + rcx], dl",
        "jmp 4b",
        "5: ret",
    )
}

#[unsafe(naked)]
#[unsafe(no_mangle)]
unsafe extern "C" fn memset(to: *mut u8, byte: i32, size: usize) -> *mut u8 {
    naked_asm!(
        "mov r8, rdi",
        "movzx eax, sil",
        "mov rcx, rdx",
        // The string instruction is slow to start, so short runs go by words.
        "cmp rdx, 256",
        "jae 4f",
        "mov rsi, 0x0101010101010101",
        "imul rax, rsi",
        "2: cmp ecx, 8",
        "jb 3f",
        "sub ecx, 8",
        "mov [rdi + rcx], rax",
        "jmp 2b",
        "3: sub ecx, 1",
        "jb 5f",
        "mov [rdi + rcx], al",
        "jmp 3b",
        "4: rep stosb",
        "5: mov rax, r8",
        "ret",
    )
}

#[unsafe(naked)]
#[unsafe(no_mangle)]
unsafe extern "C" fn strlen(text: *const u8) -> usize {
    naked_asm!("mov rax, -1", "2: inc rax", "cmp byte ptr [rdi + rax], 0", "jne 2b", "ret")
}

/// Returns the difference of the first bytes that differ, or zero.
#[unsafe(naked)]
#[unsafe(no_mangle)]
unsafe extern "C" fn memcmp(a: *const u8, b: *const u8, size: usize) -> i32 {
    naked_asm!(
        "xor eax, eax",
        "xor ecx, ecx",
        "2: cmp rcx, rdx",
        "je 3f",
        "movzx eax, byte ptr [rdi + rcx]",
        "movzx r8d, byte ptr [rsi + rcx]",
        "inc rcx",
        "sub eax, r8d",
        "jz 2b",
        "3: ret",
    )
}

/// Returns zero if the bytes are equal. Compares sixteen at a time, then four, then one.
#[unsafe(naked)]
#[unsafe(no_mangle)]
unsafe extern "C" fn bcmp(a: *const u8, b: *const u8, size: usize) -> i32 {
    naked_asm!(
        "xor ecx, ecx",
        "2: sub rdx, 16",
        "jb 3f",
        "movups xmm0, [rdi + rcx]",
        "movups xmm1, [rsi + rcx]",
        "add rcx, 16",
        "pcmpeqb xmm0, xmm1",
        "pmovmskb eax, xmm0",
        "xor eax, 0xFFFF",
        "jz 2b",
        "ret",
        "3: add edx, 16",
        "4: sub edx, 4",
        "jb 5f",
        "mov eax, [rdi + rcx]",
        "add rcx, 4",
        "xor eax, [rsi + rcx - 4]",
        "jz 4b",
        "ret",
        "5: add edx, 4",
        "xor eax, eax",
        "6: sub edx, 1",
        "jb 7f",
        "mov al, [rdi + rcx]",
        "add rcx, 1",
        "xor al, [rsi + rcx - 1]",
        "jz 6b",
        "7: ret",
    )
}
