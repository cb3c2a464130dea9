//! The record through which the linker hands a placed program to the runtime.

/// The addresses and sizes of a program in memory.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct Program<Word = u64> {
    pub code: Word,
    pub code_end: Word,
    pub entry: Word,
    /// The words of [`Tables::encode`](super::Tables::encode).
    pub tables: Word,
    /// For each site, the distance from `code` to its return address, in 32 bits.
    pub return_addresses: Word,
    /// A host has its own globals, and ignores these.
    pub globals: Word,
    pub global_count: Word,
    pub largest_frame: Word,
    pub largest_recursive_frame: Word,
    /// 1 if the code uses instructions of x86-64-v3.
    pub needs_v3: Word,
}

impl<Word> Program<Word> {
    /// The fields in the order of memory.
    pub fn into_words(self) -> [Word; 10] {
        [
            self.code,
            self.code_end,
            self.entry,
            self.tables,
            self.return_addresses,
            self.globals,
            self.global_count,
            self.largest_frame,
            self.largest_recursive_frame,
            self.needs_v3,
        ]
    }
}
