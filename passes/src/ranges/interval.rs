//! Intervals of integers, and what wrapping arithmetic does to them.

use pjuliac_ir::{BinaryOp, Ty};

/// The integers from `low` to `high`. It is never empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interval {
    pub low: i64,
    pub high: i64,
}

impl Default for Interval {
    fn default() -> Interval {
        Interval::ALL
    }
}

impl Interval {
    pub const ALL: Interval = Interval { low: i64::MIN, high: i64::MAX };
    /// No array outgrows the address space.
    pub const LENGTHS: Interval = Interval { low: 0, high: 1 << 47 };

    pub fn exactly(value: i64) -> Interval {
        Interval { low: value, high: value }
    }

    pub fn of_ty(ty: Ty) -> Interval {
        match ty {
            Ty::BOOL => Interval { low: 0, high: 1 },
            Ty::CHAR => Interval { low: 0, high: char::MAX as i64 },
            _ => Interval::ALL,
        }
    }

    /// The numbers of so many bits, with a sign.
    pub fn signed(bits: u32) -> Interval {
        Interval { low: -1 << (bits - 1), high: (1 << (bits - 1)) - 1 }
    }

    /// What an array of this type can hold, if its elements are narrow.
    pub fn of_elements(array: Ty) -> Option<Interval> {
        let element = array.tag()?.element().filter(|element| element.truncates())?;
        Some(Interval { low: 0, high: (1 << (8 * element.size_as_element())) - 1 })
    }

    /// The interval between two exact results, unless one of them would have wrapped.
    fn fitting(low: i128, high: i128) -> Option<Interval> {
        Some(Interval { low: low.try_into().ok()?, high: high.try_into().ok()? })
    }

    fn wide(self) -> (i128, i128) {
        (self.low.into(), self.high.into())
    }

    pub fn union(self, other: Interval) -> Interval {
        Interval { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// The part within these bounds. If there is none the code is dead, and any answer will do.
    pub fn within(self, low: i128, high: i128) -> Interval {
        let (low, high) = (low.max(self.low.into()), high.min(self.high.into()));
        Interval::fitting(low, high).filter(|_| low <= high).unwrap_or(self)
    }

    pub fn contains(self, other: Interval) -> bool {
        self.union(other) == self
    }

    /// The results of `op`, if no operands in these intervals make it wrap.
    pub fn apply(self, op: BinaryOp, other: Interval) -> Option<Interval> {
        let ((a, b), (c, d)) = (self.wide(), other.wide());
        let corners = |apply: fn(i128, i128) -> i128| {
            let results = [apply(a, c), apply(a, d), apply(b, c), apply(b, d)];
            Interval::fitting(*results.iter().min()?, *results.iter().max()?)
        };
        let is_count = c >= 0 && d < 64;
        match op {
            BinaryOp::Add => Interval::fitting(a + c, b + d),
            BinaryOp::Sub => Interval::fitting(a - d, b - c),
            BinaryOp::Mul => corners(|x, y| x * y),
            BinaryOp::Div if c > 0 => corners(|x, y| x / y),
            BinaryOp::Div if c == 0 && d > 0 => Interval::fitting(a.min(0), b.max(0)),
            BinaryOp::Rem => {
                let largest = (c.abs().max(d.abs()) - 1).max(0);
                Interval::fitting(a.clamp(-largest, 0), b.clamp(0, largest))
            }
            BinaryOp::And => [(a, b), (c, d)]
                .iter()
                .filter(|(low, _)| *low >= 0)
                .map(|&(_, high)| high)
                .min()
                .and_then(|high| Interval::fitting(0, high)),
            BinaryOp::Or | BinaryOp::Xor if a >= 0 && c >= 0 => {
                Interval::fitting(0, ((b.max(d) as u128 + 1).next_power_of_two() - 1) as i128)
            }
            BinaryOp::Shl if is_count => corners(|x, y| x << y),
            BinaryOp::Shr if is_count => corners(|x, y| x >> y),
            BinaryOp::Shr => Interval::fitting(a.min(0), b.max(0)),
            BinaryOp::ShrUnsigned if a >= 0 && is_count => corners(|x, y| x >> y),
            BinaryOp::ShrUnsigned if is_count && c > 0 => Interval::fitting(0, i128::from(u64::MAX >> c)),
            BinaryOp::DivUnsigned if a >= 0 && c >= 0 => self.apply(BinaryOp::Div, other),
            BinaryOp::DivUnsigned if c > 1 => Interval::fitting(0, i128::from(u64::MAX) / c),
            BinaryOp::RemUnsigned if c >= 0 => Interval::fitting(0, (d - 1).max(0)),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use pjuliac_ir::eval;

    use super::*;

    #[test]
    fn every_result_is_inside_the_interval_even_at_the_limits() {
        use BinaryOp::*;
        let points =
            [i64::MIN, i64::MIN + 1, -65, -3, -1, 0, 1, 2, 7, 63, 64, 1 << 32, i64::MAX - 1, i64::MAX];
        let spans = || (0..points.len()).flat_map(|from| (from..points.len()).map(move |to| (from, to)));
        let mut checked = 0;
        for op in [Add, Sub, Mul, Div, Rem, DivUnsigned, RemUnsigned, And, Or, Xor, Shl, Shr, ShrUnsigned] {
            for ((a, b), (c, d)) in spans().flat_map(|x| spans().map(move |y| (x, y))) {
                let (left, right) = (
                    Interval { low: points[a], high: points[b] },
                    Interval { low: points[c], high: points[d] },
                );
                let Some(result) = left.apply(op, right) else { continue };
                for (&x, &y) in points[a..=b].iter().flat_map(|x| points[c..=d].iter().map(move |y| (x, y))) {
                    let value = eval::binary(op, x as u64, y as u64) as i64;
                    assert!(
                        result.contains(Interval::exactly(value)),
                        "{op:?} {x} {y} is outside {result:?}"
                    );
                    checked += 1;
                }
            }
        }
        assert!(checked > 100_000);
    }
}
