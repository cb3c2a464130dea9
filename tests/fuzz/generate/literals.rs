//! Constants, with many at the edges where arithmetic and instruction encodings change.

use super::Generator;
use super::types::Type;

const FLOATS: &[&str] =
    &["0.0", "1.0", "2.0", "0.5", "0.1", "3.0", "(-1.0)", "(-0.0)", "2.5", "(-1.5)", "1.e3", ".25"];
const EXTREME_FLOATS: &[&str] = &[
    "1.7976931348623157e308",
    "5.0e-324",
    "2.2250738585072014e-308",
    "9007199254740992.0",
    "9223372036854775808.0",
    "(-9223372036854775808.0)",
    "9223372036854774784.0",
    "4503599627370497.5",
    "0.49999999999999994",
    "1.0e21",
    "1.0e-5",
    "(1.0e308 * 10.0)",
    "(-1.0e308 * 10.0)",
    "(1.0e308 * 10.0 * 0.0)",
];
const CHARACTERS: &[&str] =
    &["a", "b", "z", "A", "0", " ", "é", "λ", "€", "😀", "\\n", "\\t", "\\\\", "\\\"", "\\$", "\\e"];

impl Generator {
    pub fn integer(&mut self) -> i64 {
        match self.rng.usize(..12) {
            0..=5 => self.rng.i64(-3..10),
            6 | 7 => self.rng.i64(-130..300),
            8 => self.rng.i64(..) >> self.rng.u32(..64),
            9 => self.pick(&[i64::MAX, i64::MIN]).wrapping_add(self.rng.i64(-2..=2)),
            _ => {
                let any = self.rng.u32(..63);
                let power = 1i64 << self.pick(&[7, 8, 31, 32, 53, 62, any, any]);
                (power + self.rng.i64(-1..=1)) * self.pick(&[1, 1, -1])
            }
        }
    }

    /// A constant by which every Int64 can be divided.
    pub fn divisor(&mut self) -> String {
        match self.integer() {
            0 | -1 => self.pick(&["7", "10", "1000000007", "2147483647"]).to_owned(),
            other => spell(other),
        }
    }

    /// A value made on the spot, whose parts are atoms.
    pub fn literal(&mut self, ty: &Type) -> String {
        match ty {
            Type::Int => spell(self.integer()),
            Type::Float if self.chance(8) => self.pick(EXTREME_FLOATS).to_owned(),
            Type::Float if self.chance(50) => self.pick(FLOATS).to_owned(),
            Type::Float => format!("{}.{}", self.rng.u32(..20), self.rng.u32(..1000)),
            Type::Bool => self.rng.bool().to_string(),
            Type::Char => format!("'{}'", self.pick(CHARACTERS)),
            Type::String => {
                format!(
                    "\"{}\"",
                    (0..self.rng.usize(4..12)).map(|_| self.pick(CHARACTERS)).collect::<String>()
                )
            }
            Type::Optional(_) => "nothing".to_owned(),
            Type::Number | Type::Any => {
                let ty = self.member_of(ty);
                self.literal(&ty)
            }
            Type::Array(_) | Type::Struct(_) => self.construction(ty, Self::atom),
        }
    }
}

pub fn spell(number: i64) -> String {
    if number < 0 { format!("({number})") } else { number.to_string() }
}
