//! Leaf versions of the runtime functions that programs call most on short arrays.
//!
//! Their time would go to mispredicted branches on lengths, so they work in fixed blocks instead,
//! reading up to [`OVERREAD`] bytes past an array and writing past the bump pointer. They use no
//! stack, and jump to the ordinary thunk, with the arguments intact, for any other case.

use core::arch::naked_asm;

use super::functions;
use crate::abi::{OVERREAD, RuntimeFn, Tag, state};
use crate::state::STATE;

/// The most elements that a shortcut handles.
const LONGEST: usize = 128;
/// The free nursery that a shortcut may write to.
const ROOM: usize = 2 * LONGEST * Tag::ANY.size_as_element();

const _: () = assert!(OVERREAD >= 64);

pub const fn shortcut(function: RuntimeFn) -> Option<*const ()> {
    match function {
        RuntimeFn::NewArray => Some(new_array as _),
        RuntimeFn::NewZeroedArray => Some(new_zeroed_array as _),
        RuntimeFn::NewBlankArray => Some(new_blank_array as _),
        RuntimeFn::MoveBytes => Some(crate::move_bytes::move_bytes as _),
        RuntimeFn::Concat => Some(concat as _),
        RuntimeFn::Equal => Some(equal as _),
        _ => None,
    }
}

/// The body of a shortcut that makes an array with the tag in `rdi`. After `$check`, `r8` is its
/// length. `$fill` gets the binary logarithm of the element size in `cl`, what was in `rcx` in
/// `r9`, and the address of the elements in `rax`; it may write past their end.
macro_rules! make_array {
    ($thunk:path, [$($check:literal),* $(,)?], [$($fill:literal),* $(,)?]) => {
        naked_asm!(
            $($check,)*
            "cmp r8, {longest}",
            "ja {slow}",
            "lea rax, [r15 + {room}]",
            "cmp rax, [rip + {state} + {limit}]",
            "ja {slow}",
            // The logarithms are the hexadecimal digits of a constant, indexed by the element's tag.
            "mov r9, rcx",
            "lea rcx, [rdi - {array_step}]",
            "mov eax, {last_digit}",
            "cmp rcx, rax",
            "cmova ecx, eax",
            "shl ecx, 2",
            "mov rax, {logarithms}",
            "shr rax, cl",
            "and eax, 15",
            "mov ecx, eax",
            "lea rax, [r15 + 16]",
            $($fill,)*
            "mov rax, r15",
            "mov [rax], rdi",
            "mov [rax + 8], r8",
            "shl r8, cl",
            "lea r15, [r15 + r8 + 16 + 7]",
            "and r15, -8",
            "ret",
            slow = sym $thunk,
            longest = const LONGEST,
            room = const ROOM,
            state = sym STATE,
            limit = const state::LIMIT,
            array_step = const Tag::ARRAY_STEP,
            last_digit = const Tag::FIRST_SCALAR.0 - 1,
            logarithms = const element_size_logarithms(),
        )
    };
}

const fn element_size_logarithms() -> u64 {
    let (mut digits, mut tag) = (0, 0);
    while tag < Tag::FIRST_SCALAR.0 {
        digits |= (Tag(tag).size_as_element().ilog2() as u64) << (4 * tag);
        tag += 1;
    }
    digits
}

/// Takes the tag, the length and a tagged value.
#[unsafe(naked)]
unsafe extern "C" fn new_array() {
    make_array!(
        functions::NewArray::thunk,
        ["mov r8, rsi"],
        [
            // Spreads one element over sixteen bytes.
            "movq xmm0, r9",
            "cmp ecx, 3",
            "je 4f",
            "ja 5f",
            "cmp ecx, 1",
            "ja 3f",
            "je 7f",
            "punpcklbw xmm0, xmm0",
            "7: punpcklwd xmm0, xmm0",
            "3: punpckldq xmm0, xmm0",
            "4: punpcklqdq xmm0, xmm0",
            "jmp 6f",
            "5: movq xmm1, r9",
            "movq xmm0, rdx",
            "punpcklqdq xmm0, xmm1",
            "6: shl rsi, cl",
            "2:",
            ".irp offset, 0, 16, 32, 48, 64, 80, 96, 112",
            "movups [rax + \\offset], xmm0",
            ".endr",
            "add rax, 128",
            "sub rsi, 128",
            "ja 2b",
        ]
    )
}

/// The body of a shortcut that takes the tag, the length and the binary logarithm of the element size.
/// `$fill` gets the elements' address in `r15` and their end in `r8`, and may write 64 bytes past that.
macro_rules! sized_array {
    ($thunk:path, $longest:expr, [$($fill:literal),* $(,)?]) => {
        naked_asm!(
            "cmp rsi, {longest}",
            "ja {slow}",
            "mov ecx, edx",
            "mov r8, rsi",
            "shl r8, cl",
            "lea r8, [r15 + r8 + 16 + 7]",
            "and r8, -8",
            "lea rcx, [r8 + 64]",
            "cmp rcx, [rip + {state} + {limit}]",
            "ja {slow}",
            "mov rax, r15",
            "mov [rax], rdi",
            "mov [rax + 8], rsi",
            "add r15, 16",
            $($fill,)*
            "mov r15, r8",
            "ret",
            slow = sym $thunk,
            longest = const $longest,
            state = sym STATE,
            limit = const state::LIMIT,
        )
    };
}

#[unsafe(naked)]
unsafe extern "C" fn new_zeroed_array() {
    sized_array!(
        functions::NewZeroedArray::thunk,
        4 * LONGEST,
        [
            "xorps xmm0, xmm0",
            "2:",
            ".irp offset, 0, 16, 32, 48",
            "movups [r15 + \\offset], xmm0",
            ".endr",
            "add r15, 64",
            "cmp r15, r8",
            "jb 2b",
        ]
    )
}

#[unsafe(naked)]
unsafe extern "C" fn new_blank_array() {
    sized_array!(functions::NewBlankArray::thunk, 64 * LONGEST, [])
}

/// Takes the tag and two arrays, which have that same tag.
#[unsafe(naked)]
unsafe extern "C" fn concat() {
    make_array!(
        functions::Concat::thunk,
        [
            "cmp rdi, [rsi]",
            "jne {slow}",
            "cmp rdi, [rdx]",
            "jne {slow}",
            "mov r8, [rsi + 8]",
            "add r8, [rdx + 8]"
        ],
        [
            ".irp part, rsi, rdx",
            "mov r9, [\\part + 8]",
            "shl r9, cl",
            "xor r10d, r10d",
            "2:",
            ".irp block, 0, 1, 2, 3",
            "movups xmm\\block, [\\part + r10 + 16 + 16 * \\block]",
            ".endr",
            ".irp block, 0, 1, 2, 3",
            "movups [rax + r10 + 16 * \\block], xmm\\block",
            ".endr",
            "add r10, 64",
            "cmp r10, r9",
            "jb 2b",
            "add rax, r9",
            ".endr",
        ]
    )
}

/// Takes two tagged values, which are strings. Compares eight characters at a time.
#[unsafe(naked)]
unsafe extern "C" fn equal() {
    naked_asm!(
        "cmp rdi, {string}",
        "jne {slow}",
        "cmp rdx, rdi",
        "jne {slow}",
        "mov r8, [rsi + 8]",
        "cmp r8, {longest}",
        "ja {slow}",
        "mov r9, [rcx + 8]",
        "xor r9, r8",
        "xor eax, eax",
        "2: movups xmm0, [rsi + 16]",
        "movups xmm1, [rsi + 32]",
        "movups xmm2, [rcx + 16]",
        "movups xmm3, [rcx + 32]",
        "pcmpeqd xmm0, xmm2",
        "pcmpeqd xmm1, xmm3",
        "packssdw xmm0, xmm1",
        "pmovmskb edx, xmm0",
        // Now `edx` counts the leading characters that agree; `r9` is 0 if the lengths do.
        "not edx",
        "bsf edx, edx",
        "shr edx, 1",
        "sub r8, 8",
        "ja 3f",
        "add r8d, 8",
        "cmp edx, r8d",
        "sbb rdx, rdx",
        "or rdx, r9",
        "sete al",
        "ret",
        "3: add rsi, 32",
        "add rcx, 32",
        "xor edx, 8",
        "or rdx, r9",
        "jz 2b",
        "ret",
        slow = sym functions::Equal::thunk,
        string = const Tag::STRING.0,
        longest = const LONGEST,
    )
}
