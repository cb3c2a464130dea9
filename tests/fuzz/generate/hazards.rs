//! Loops that fail part of the way through, to check that no optimisation adds, removes or reorders a failure.

use super::Generator;
use super::types::Type;

const LOOPS: &[&str] = &[
    "for i = {one 0 0 1 (-n) (-n-1)}:{one n n-1 n-1 n+1 2}\nBODY\nend",
    "for i = 0:array_length(a){one -1 -1 -0}\nBODY\nend",
    "for i = 1:{one 0 z}\nBODY\nend",
    "i = 0\nwhile i {one < < <=} {one n array_length(a)}\nBODY\ni += {one 1 1 2}\nend",
    "i = n{one -1 -1 -0}\nwhile i {one >= >} {one 0 (-n) (-n-1)}\nBODY\ni -= 1\nend",
    "i = 0\nBODY",
];

/// Each may fail for some of the arguments below. Results that nothing uses must fail all the same.
const HAZARDS: &[&str] = &[
    "a[{one i i i i+1 i-1 k k -k n n-1 n-i i+k i%n i%(n+1) i&n div(i,2) min(i,n)}]",
    "a[{one i i k}]",
    "div({one 7 i k}, {one z z k i-3 z+i})",
    "({one 7 i} % {one z i-2})",
    "int({one x x*i sqrt(x) log(x)})",
    "o{one .count .count +1 [0]}",
    "(2 ^ {one k 2-i})",
    "int(char({one k 2-i}))",
    "array_length(newarray({one k 2-i}, 0))",
    "array_length(newarray({one k 2-i}, Couple(i, k)))",
    "newarray(2, Couple(i, x))[{one i k}].first",
    "LATE",
];

const STATEMENTS: &[&str] = &[
    "s += HAZARD",
    "s += HAZARD",
    "s += HAZARD",
    "HAZARD",
    "s += 0 * (HAZARD)",
    "a[{one i k 0}] = {one s x i}",
    "print(i)",
    "print(i)",
    "if {one i>1 i==n z>0 z==0 s<0 a[0]>i}\ns += HAZARD\nend",
    "i > 3 && return s",
    "assert {one z!=0 i<4}",
];

impl Generator {
    /// A function, a call of it with harmless arguments, and one with some harmful ones.
    pub fn hazardous_loop(&mut self) -> String {
        let [name, late] = ["risky", "late"].map(|stem| self.fresh(stem));
        let statements =
            (0..self.rng.usize(1..5)).map(|_| self.pick(STATEMENTS).replace("HAZARD", self.pick(HAZARDS)));
        let body = statements.collect::<Vec<_>>().join("\n").replace("LATE", &late);
        let body = self.pick(LOOPS).replace("BODY", &body);
        let head = format!("function {name}(a, k, z, x, o)\nn = array_length(a)\ns = 0\n{body}\ns\nend\n");
        let array = "newarray({one 5 9 20} + {one 0 nought}, 3)";
        let harmless = format!("println({name}({array}, 1 + nought, 2 + nought, 4.0, counter))\n");
        let arguments = "{one 1 -1 -30 30} + nought, {one 0 0 1} + nought, {one 4 -1.0 1.0e30} + nought, {one counter nothing 1}";
        let harmful = format!("println({name}({array}, {arguments}))\n");
        let assignment = format!("{late} = 1\n");
        let mut steps = [assignment, if self.rng.bool() { harmless } else { String::new() }, harmful];
        if self.chance(20) {
            steps.rotate_left(1);
        }
        self.write(&(head + &steps.concat()), &Type::Int)
    }
}
