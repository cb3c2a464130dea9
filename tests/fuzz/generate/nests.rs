//! Loops within loops, whose inner one only reads: the prey of outer-loop vectorisation.
//!
//! The arrays may be one and the same, a float may be NaN, a range may be empty, and an index or a
//! square root may fail part of the way through.

use super::Generator;
use super::types::Type;

/// Each inner loop leaves its results in `s`, of the subject type, and in the Int64 `t`.
const INNER_LOOPS: &[&str] = &[
    "for k = {one 0 0 1 i}:{one m m m i (i&7) (m-1)}\nSTEP\nSTEP\nend",
    "for k = 0:m\nSTEP\nend",
    "k = m\nwhile k >= 0\nSTEP\nk -= {one 1 1 2}\nend",
    "k = 0\nwhile k < m && s {one < <= != >} {one x v LIMIT}\nSTEP\nk += 1\nend\nt += k",
    "k = 0\nwhile {one s<LIMIT t<90 s*s<=LIMIT} && k <= m\nSTEP\nk += 1\nend\nt = {one k t}",
    "k = 0\nwhile k <= m\nSTEP\nif {one b[k]==x s>LIMIT t==7 k==5}\nt = -k\nk = 99\nend\nk += 1\nend",
    "for k = 0:m\nSTEP\n{one b[k]==x s>LIMIT*9 i+k==70} && return i + k\nend",
    "for j = 0:{one 2 m (i&3)}\nfor k = 0:m\nSTEP\nend\ns += x\nend",
    "for k = 0:m\nSTEP\nend\nx = s - v\nfor k = 0:{one m 7}\nSTEP\nend",
    "for k = 0:m\nc[i] += a[i+k] * v\n{one b[i]-=x t+=k}\nend",
    "p = pairs~[0]\nfor k = 0:m\np = pairs~[k&3]\ns += p.first~ * x\nend\ns += p.second~",
    "n = abs(i) + 1\nwhile n != 1\nif n % 2 == 0\nn = div(n, 2)\nelse\nn = 3 * n + 1\nend\nt += 1\nend",
];

const STEPS: &[&str] = &[
    "s {one += += -=} {one a[i+k] a[i+m-k] a[i] b[k] x a[2*k+(i&3)] a[t&15] rows[i&3][k] rows[k&3][i]} * {one b[k] v x}",
    "s = s * {one x v} + {one b[k] x}",
    "s = {one min max}(s, b[k] - x)",
    "t += {one i k i*k 1 int(s<x) (i>>1) div(i+k,3) int(flags[i+k])}",
    "if {one b[k]<x s>v (i+k)%4==0 k>3 flags[k] i==k}\ns {one += =} {one x v b[k]}\nt {one += =} k\nend",
    "if s < x\nt += 1\nelseif {one s>v k==2}\ns -= x\nelse\ns += v\nt -= i\nend",
    "found = {one found||b[k]==x s>v !found}",
    "t += int(sqrt(float({one i+k+2 i-k+6 k+2})) > 2.5)",
];

const NEST: &str = "\
struct Pair~
first~
second~
end
pairs~ = [Pair~(ZERO, LIMIT), Pair~({literal T}, ZERO), Pair~(LIMIT, {literal T}), Pair~(LIMIT, LIMIT)]
function row~(seed)
row = newarray(70 + {one 0 nought}, ZERO)
for i = 0:69
row[i] = (seed + i * i) % {one 5 7 11} {one + - *} {literal T}
end
row[{one 3 20 69}] = {literal T}
row
end
function nest~(a, b, c, rows, flags, last, m, v)
total = ZERO
found = false
for i = {one 0 0 0 1 -2}:last
{one nothing nothing nothing c[i+1]=v c[i]=v}
x = {one a[i] a[i] b[i] v*i}
s = {one ZERO ZERO ZERO x x c[i] total}
t = {one 0 0 i}
{one found=false found=false found=false nothing}
if {one true true true i>2 x>v flags[i]}
INNER
end
{one c[i] c[i] c[i] c[i+1] c[0] total rows[1][i]} = s
{one total+=s print(t,found) print(t) total+=t}
end
total
end
rows~ = [row~(1), row~(2), row~(3), row~(4)]
flags~ = newarray(70, false)
for i = 0:69
flags~[i] = i * i % 7 < 3
end
";

const CALL: &str = "println(nest~(rows~[{one 0 0 2}], rows~[{one 1 1 2}], rows~[2], rows~, flags~, \
{one 7 15 16 17 33 45 45} + {one 0 nought}, {one -1 0 3 9 20} + {one 0 nought}, {literal T}), rows~)\n";

impl Generator {
    /// A function with one nest, and calls of it. If `may_fail`, the last goes too far.
    pub fn nest(&mut self, may_fail: bool) -> String {
        let (subject, zero, limit) = self.pick(&[(Type::Int, "0", "40"), (Type::Float, "0.0", "40.0")]);
        let mut inner = self.pick(INNER_LOOPS).to_owned();
        while inner.contains("STEP") {
            inner = inner.replacen("STEP", self.pick(STEPS), 1);
        }
        let mut template = NEST.replace("INNER", &inner) + &CALL.repeat(self.rng.usize(1..4));
        if may_fail {
            template += &CALL.replace("{one 7 15 16 17 33 45 45}", "{one 60 69 80}");
        } else {
            template = template.replace("i-k+6", "i+k+8");
        }
        self.write(&template.replace("ZERO", zero).replace("LIMIT", limit), &subject)
    }
}
