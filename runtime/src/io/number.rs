//! Numbers as text. Each function writes at the start of a buffer and returns the length.

/// Room for any number, and for the whole words that are written past its end.
pub type Digits = [u8; 40];

const ZEROS: u64 = u64::from_ne_bytes([b'0'; 8]);
const EIGHT_DIGITS: u64 = 100_000_000;

/// The eight digits of a number below 10^8, one in each byte, the first in the lowest. Every step
/// splits all the lanes at once, dividing by multiplication.
#[inline(always)]
fn spread(number: u64) -> u64 {
    let fours = (number / 10_000) | (number % 10_000) << 32;
    let hundreds = ((fours * 10_486) >> 20) & 0x0000_007F_0000_007F;
    let twos = hundreds | (fours - 100 * hundreds) << 16;
    let tens = ((twos * 103) >> 10) & 0x000F_000F_000F_000F;
    tens | (twos - 10 * tens) << 8
}

/// Whether [`int`] has only one group of digits to make.
#[inline(always)]
pub fn is_short(value: i64) -> bool {
    value.unsigned_abs() < EIGHT_DIGITS
}

#[inline(always)]
pub fn int(value: i64, out: &mut Digits) -> usize {
    let mut put =
        |at: usize, digits: u64| out[at & 31..][..8].copy_from_slice(&(digits | ZEROS).to_le_bytes());
    let magnitude = value.unsigned_abs();
    let (high, low) = (magnitude / EIGHT_DIGITS, magnitude % EIGHT_DIGITS);
    let (first, whole_groups) = match high {
        _ if is_short(value) => (magnitude, 0),
        ..EIGHT_DIGITS => (high, 1),
        _ => (high / EIGHT_DIGITS, 2),
    };
    let digits = spread(first);
    let leading_zeros = (digits | 1 << 56).trailing_zeros() as usize / 8;
    let mut length = usize::from(value < 0);
    put(length, digits >> (8 * leading_zeros));
    length += 8 - leading_zeros;
    if whole_groups == 2 {
        put(length, spread(high % EIGHT_DIGITS));
        length += 8;
    }
    if whole_groups > 0 {
        put(length, spread(low));
        length += 8;
    }
    out[0] = if value < 0 { b'-' } else { (digits >> (8 * leading_zeros)) as u8 | b'0' };
    length
}

/// The shortest digits that read back as the same float, laid out as Julia does.
#[inline]
pub fn float(value: f64, out: &mut Digits) -> usize {
    double(value, true, out)
}

/// As [`float`], but always with an exponent unless `may_be_plain`.
#[inline(never)]
pub fn double(value: f64, may_be_plain: bool, out: &mut Digits) -> usize {
    let is_plain = may_be_plain && (1e-4..1e6).contains(&value.abs());
    lay_out(value, ryu::Buffer::new().format(value.abs()).as_bytes(), is_plain, out)
}

/// The same for a Float32.
pub fn single(value: f32, may_be_plain: bool, out: &mut Digits) -> usize {
    let is_plain = may_be_plain && (1e-4..1e6).contains(&value.abs());
    lay_out(value.into(), ryu::Buffer::new().format(value.abs()).as_bytes(), is_plain, out)
}

/// `text` is what Ryu makes of the value's magnitude.
fn lay_out(value: f64, text: &[u8], is_plain: bool, out: &mut Digits) -> usize {
    let mut length = 0;
    let mut put = |bytes: &[u8]| {
        out[length..][..bytes.len()].copy_from_slice(bytes);
        length += bytes.len();
    };
    if value.is_sign_negative() && !value.is_nan() {
        put(b"-");
    }
    let magnitude = value.abs();
    if !magnitude.is_finite() {
        put(if magnitude.is_nan() { b"NaN" } else { b"Inf" });
        return length;
    }
    if magnitude == 0.0 || is_plain {
        put(text);
        return length;
    }
    // Here Julia always writes `d.ddde±x`. Ryu may write that, `de±x`, `ddd.ddd` or `0.000ddd`.
    let (mantissa, exponent) =
        text.split_at(text.iter().position(|&byte| byte == b'e').unwrap_or(text.len()));
    let is_significant = |byte: &u8| matches!(byte, b'1'..=b'9');
    let first = mantissa.iter().position(is_significant).unwrap_or(0);
    let last = mantissa.iter().rposition(is_significant).unwrap_or(0);
    put(&[mantissa[first], b'.']);
    if first == last {
        put(b"0");
    }
    mantissa[first + 1..last + 1].split(|&byte| byte == b'.').for_each(&mut put);
    if !exponent.is_empty() {
        put(exponent);
    } else if magnitude < 1.0 {
        put(&[b'e', b'-', b'0' + first as u8 - 1]);
    } else {
        let power = mantissa.iter().take_while(|&&byte| byte != b'.').count() as u8 - 1;
        put(b"e");
        put(&[b'0' + power / 10, b'0' + power % 10][usize::from(power < 10)..]);
    }
    length
}

#[cfg(test)]
mod tests {
    use alloc::string::{String, ToString};

    use super::*;

    fn text(write: impl Fn(&mut Digits) -> usize) -> String {
        let mut out = [0; _];
        let length = write(&mut out);
        String::from_utf8_lossy(&out[..length]).into()
    }

    #[test]
    fn integers_of_every_length() {
        let around_powers = (0..19).flat_map(|power| [-1, 0, 1, 7].map(|offset| 10i64.pow(power) + offset));
        for value in
            around_powers.chain(0..20_000).chain([i64::MAX]).flat_map(|value| [value, -value, !value])
        {
            assert_eq!(text(|out| int(value, out)), value.to_string());
        }
    }

    #[test]
    fn floats_read_as_in_julia() {
        let expected = "0.0 -0.0 100000.0 999999.9 1.0e6 1.2345678e6 1.0000001e9 -1.0e10 1.234567890123456e15 1.0e16 \
            1.5e300 0.0001 9.9e-5 1.0e-5 1.0e-7 5.0e-324 0.30000000000000004 -1.7976931348623157e308 Inf -Inf NaN";
        for expected in expected.split(' ') {
            assert_eq!(text(|out| float(expected.parse().unwrap(), out)), expected);
        }
    }
}
