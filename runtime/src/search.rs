//! Searches of long runs of bytes. Each tests a block with no early exit, which the compiler does with vectors.

const BLOCK: usize = 64;

/// How many bytes come before the first that is `wanted`.
pub fn find_byte(bytes: &[u8], wanted: u8) -> usize {
    let lacks_it = |block: &&[u8; BLOCK]| !block.iter().fold(false, |found, &byte| found | (byte == wanted));
    let skipped = BLOCK * bytes.as_chunks().0.iter().take_while(lacks_it).count();
    skipped + bytes[skipped..].iter().take_while(|&&byte| byte != wanted).count()
}

/// How many bytes the two start with alike.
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
    fn both_stop_at_the_one_odd_byte_wherever_it_is() {
        let plain = [7; 3 * BLOCK + 5];
        assert_eq!((find_byte(&plain, 9), common_length(&plain, &plain)), (plain.len(), plain.len()));
        for place in 0..plain.len() {
            let mut odd = plain;
            odd[place] = 9;
            assert_eq!((find_byte(&odd, 9), common_length(&plain, &odd)), (place, place));
        }
    }
}
