//! Searches of long runs of bytes, with vectors.

use memchr::arch::x86_64::avx2::memchr::One;

use crate::state::STATE;

const BLOCK: usize = 64;

/// Without the standard library, `memchr` cannot tell that the processor has AVX2, so this tells it.
#[inline(always)]
fn with_wide_searcher<T>(wanted: u8, search: impl FnOnce(&One) -> T) -> Option<T> {
    #[target_feature(enable = "avx2")]
    fn run<T>(wanted: u8, search: impl FnOnce(&One) -> T) -> T {
        // SAFETY: this function runs only with AVX2.
        search(&unsafe { One::new_unchecked(wanted) })
    }
    // SAFETY: x86-64-v3 includes AVX2.
    (STATE.has_v3.get() != 0).then(|| unsafe { run(wanted, search) })
}

/// How many bytes come before the first that is `wanted`.
pub fn find_byte(bytes: &[u8], wanted: u8) -> usize {
    let found = with_wide_searcher(wanted, |searcher| searcher.find(bytes));
    found.unwrap_or_else(|| memchr::memchr(wanted, bytes)).unwrap_or(bytes.len())
}

/// How many bytes come before the last that is `wanted`, or -1.
pub fn find_last_byte(bytes: &[u8], wanted: u8) -> i64 {
    let found = with_wide_searcher(wanted, |searcher| searcher.rfind(bytes));
    found.unwrap_or_else(|| memchr::memrchr(wanted, bytes)).map_or(-1, |position| position as i64)
}

/// How many bytes the two start with alike. A block is tested with no early exit, which takes vectors.
pub fn common_length(a: &[u8], b: &[u8]) -> usize {
    let are_alike =
        |(a, b): &(&[u8; BLOCK], &[u8; BLOCK])| a.iter().zip(*b).fold(true, |alike, (x, y)| alike & (x == y));
    let skipped = BLOCK * a.as_chunks().0.iter().zip(b.as_chunks().0).take_while(are_alike).count();
    skipped + a[skipped..].iter().zip(&b[skipped..]).take_while(|(x, y)| x == y).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_stop_at_the_one_odd_byte_wherever_it_is() {
        let plain = [7; 3 * BLOCK + 5];
        assert_eq!((find_byte(&plain, 9), common_length(&plain, &plain)), (plain.len(), plain.len()));
        assert_eq!(find_last_byte(&plain, 9), -1);
        for place in 0..plain.len() {
            let mut odd = plain;
            odd[place] = 9;
            assert_eq!((find_byte(&odd, 9), common_length(&plain, &odd)), (place, place));
            assert_eq!(find_last_byte(&odd, 9), place as i64);
        }
    }
}
