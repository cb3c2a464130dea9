//! Tight loops over arrays: the prey of bounds-check removal, unrolling and vectorisation.
//!
//! Indices are affine in the loop's counter, so the generator knows for which bounds they stay in range,
//! and can go right up to the edge, or one step past it.

use super::Generator;
use super::literals::spell;
use super::types::Type;

/// `scale * i + offset`, plus the kernel's parameter `k` if shifted.
#[derive(Clone, Copy)]
struct Index {
    scale: i64,
    offset: i64,
    is_shifted: bool,
}

/// In each, `i` stays within `lo` and `hi`.
const LOOPS: &[&str] = &[
    "for i = lo:hi\nBODY\nend",
    "for i = lo:hi\nBODY\nend",
    "for i = lo:hi\nBODY\nend",
    "for i = max(lo, 0):min(hi, array_length(a) - 1)\nBODY\nend",
    "i = lo\nwhile i <= hi\nBODY\ni += {one 1 1 2 3}\nend\nprint(i)",
    "i = lo\nwhile i < hi\nBODY\ni += 1\nend",
    "i = lo - 1\nwhile i < hi\ni += 1\nBODY\nend",
    "i = hi\nwhile i >= lo\nBODY\ni -= {one 1 1 2}\nend\nprint(i)",
    "i = lo\nwhile lo <= hi && i != hi + 1\nBODY\ni += 1\nend",
    "i = lo\nwhile i <= hi\nBODY\ni += 1 + (k & 3)\nend",
    "for j = 0:2\nfor i = (lo + j):hi\nBODY\nend\nend",
    "for j = lo:hi\nfor i = {one lo j}:{one j hi}\nBODY\nend\nend",
    "for j = (-hi):(-lo)\ni = -j\nBODY\nend",
];

/// `X` is an element, every `Y` of a kernel one same element, and `V` a value of the elements' type.
const STATEMENTS: &[&str] = &[
    "X = V",
    "X = V",
    "X = V",
    "X = X",
    "X = v",
    "s = V",
    "if X {one < == != >=} V\nX = V\nend",
    "if X {one < >} s\ns = X\nn += 1\nend",
    "if X == v\nn += i\nend",
    "X == v && return i",
    "t = X\nX = X\nX = t",
    "if i {one < > == !=} k\nX = V\nelse\ns = V\nend",
    "print(X)",
    "if X {one < <= == !=} V\nY = V\nelse\nY = V\nend",
    "if Y {one < > !=} V\nY = V\nend",
    "if X < X\nY = V\nelseif X == v\nY = v\nelse\nY = V\nend",
    "if X > X\nt = Y\nY = a[0]\na[0] = t\nend",
    "if X {one < <= != ==} V {one && ||} X {one > >= != ==} V\nn += {one 1 i k}\nend",
    "n {one += -= |=} int(X {one < <= == != >} V)",
    "if s {one < > <=} Y\ns = Y\nend",
    "if X {one < ==} v\nb[n % 4] = X\nn += 1\nend",
    // Tests at the edges, some of which keep an index in range.
    "if i {one > >= == !=} {one 0 1 2 lo}\nX = V\nend",
    "if i{one +0 +1 +2 -1} {one < <= == != >=} {one hi k 3 array_length(b)}\ns = V\nelse\nn += i\nend",
    "if i > 0 && i + 7 < array_length(b)\nb[i + 7] = b[i - 1]\nend",
    "if X == v && i + 5 < array_length(c) && i >= -5\ns = c[i + 5]\nend",
    "if X != X && k > 100\n{one s a[k]} = {one a[k+90] a[i+k*90] a[i*k]}\nend",
    // Other counters, and indices that are not `i` plus a constant.
    "n += {one 1 2 -1}\nif abs(n) < 7\nX = a[n]\nend",
    "if abs(i) < 3\nX = b[{one i+i i*k i*i 2-i}]\nend",
    "b[{one 0 -1 k}] = V",
    "n += i * {literal I}",
];
const NUMBER_STATEMENTS: &[&str] = &[
    "s {one + + - *}= V",
    "s += X",
    "b[{one 0 k}] += V",
    "if X > v\ns {one += -=} X\nend",
    "s += X * X",
    "X {one + - *}= V",
    "X += v * X",
    "s = {one min max}(s, X)",
];

/// A plain kernel has only what the vectoriser can take, so that it often does.
const PLAIN_LOOPS: &[&str] = &["for i = lo:hi\nBODY\nend", "i = hi\nwhile i >= lo\nBODY\ni -= 1\nend"];
const PLAIN_STATEMENTS: &[&str] = &[
    "X = V",
    "X = V",
    "n {one += -= |=} int(X {one < <= == != > >=} V)",
    "n += int({one !(X==v) k>0&&X!=v X==v||X==X})",
    "if X {one < <= == != > >=} V\nn += i\nend",
];

impl Generator {
    /// A function with one loop, and calls of it. If `may_fail`, the last goes a little too far.
    pub fn kernel(&mut self, may_fail: bool) -> String {
        let mut types =
            vec![Type::Int, Type::Int, Type::Int, Type::Float, Type::Float, Type::Float, Type::Bool];
        types.extend(self.is_petit().then_some(Type::Char));
        let element = self.pick(&types);
        let name = self.fresh("kernel");
        let is_global = self.chance(25);
        let arrays = ["a", "b", "c"].map(|stem| self.fresh(stem));
        let lengths = [(); 3].map(|()| self.pick(&[1, 3, 8, 17, 32, 33, 40, 67]) + 6);

        let mut indices = Vec::new();
        let is_plain = self.chance(35);
        let statements = match element {
            Type::Int if is_plain => {
                [PLAIN_STATEMENTS, &["s {one += -= |=} V", "s = {one min max}(s, V)"]].concat()
            }
            Type::Float if is_plain && self.is_petit() => [PLAIN_STATEMENTS, &["s += div(V, X)"; 3]].concat(),
            _ if is_plain => PLAIN_STATEMENTS.to_vec(),
            Type::Int | Type::Float => [STATEMENTS, NUMBER_STATEMENTS, NUMBER_STATEMENTS].concat(),
            _ => STATEMENTS.to_vec(),
        };
        let body: Vec<_> = (0..self.pick(&[1, 1, 1, 2, 3])).map(|_| self.pick(&statements)).collect();
        let shape = self.pick(if is_plain { PLAIN_LOOPS } else { LOOPS }).replace("BODY", &body.join("\n"));
        let mut body = self.write(&shape, &element);
        let same = self.index();
        indices.extend(body.contains('Y').then_some(same));
        body = body.replace('Y', &format!("{}[{}]", self.pick(&["a", "b", "c"]), same.spell()));
        while body.contains('V') {
            body = body.replacen('V', &self.lane_value(&element, 0, is_plain), 1);
        }
        while body.contains('X') {
            let index = self.index();
            let index = if is_plain { Index { scale: 1, ..index } } else { index };
            body = body.replacen('X', &format!("{}[{}]", self.pick(&["a", "b", "c"]), index.spell()), 1);
            indices.push(index);
        }

        let mut text = String::new();
        for (array, length) in arrays.iter().zip(lengths) {
            let value = match element {
                Type::Int => "(i * {literal I} + {literal I}) % {divisor}",
                Type::Float => "(i * 7 % 11) * {literal F} - {literal F}",
                Type::Bool => "i * i % {one 3 5 7} < 2",
                _ => "char({one 97 945} + i * i % 7)",
            };
            let fill = format!(
                "{array} = newarray({length} + {{one 0 nought}}, {{literal T}})\nfor i = 0:{}\n{array}[i] = {value}\nend\n",
                length - 1
            );
            text += &self.write(&fill, &element);
        }
        let (parameters, bindings) = if is_global {
            (String::new(), format!("a = {}\nb = {}\nc = {}\n", arrays[0], self.pick(&arrays), arrays[2]))
        } else {
            ("a, b, c, ".to_owned(), String::new())
        };
        text += &format!(
            "function {name}({parameters}lo, hi, k, v)\n{bindings}s = v\nn = 0\n{body}\nprint(n, ' ')\ns\nend\n"
        );

        let calls = self.rng.usize(1..6);
        for call in 1..=calls {
            let chosen = [(); 3].map(|()| self.rng.usize(..3));
            let shortest = if is_global {
                lengths.into_iter().min()
            } else {
                chosen.iter().map(|&it| lengths[it]).min()
            };
            let bounds = self.bounds(&indices, shortest.unwrap_or(0), may_fail && call == calls);
            let passed: String =
                chosen.iter().filter(|_| !is_global).map(|&it| format!("{}, ", arrays[it])).collect();
            let bounds = bounds.map(|bound| format!("{}{}", spell(bound), self.pick(&["", " + nought"])));
            text += &format!("println({name}({passed}{}, {}))\n", bounds.join(", "), self.atom(&element));
        }
        text + &format!("println({})\n", arrays.join(", "))
    }

    fn index(&mut self) -> Index {
        let scale = self.pick(&[1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, -1, 2, 0]);
        let offset = if self.chance(60) { 0 } else { self.rng.i64(-4..=4) };
        Index { scale, offset, is_shifted: self.chance(12) }
    }

    /// An expression that vector instructions could compute.
    fn lane_value(&mut self, element: &Type, depth: usize, is_plain: bool) -> String {
        let shapes: &[&str] = match element {
            _ if self.rng.usize(..3) <= depth => &["X", "X", "X", "X", "v", "s", "{literal T}"],
            Type::Int => &[
                "(V {one + + - * & |} V)",
                "(V {one << >>} {one 1 3 33 63})",
                "(V {one << >>} {one 64 k})",
                "{one min max}(V, V)",
                "abs(V)",
                "int(X {one < == >=} V)",
                "a[X & 3]",
                "div(V, {divisor})",
                "(-V)",
                "i",
                "(V % {divisor})",
                "(if X < V; V; else; V; end)",
            ],
            Type::Float if self.is_petit() && self.chance(15) => &["div(V, V)"],
            Type::Float => &[
                "(V {one + - *} V)",
                "(V {one + - *} V)",
                "{one min max}(V, V)",
                "sqrt(abs(V))",
                "abs(V)",
                "(if X {one <= != == >} V; V; else; {one 0.0 v}; end)",
                "(-V)",
                "float(i)",
                "float(i * {literal I} + {literal I})",
                "(V * k)",
                "{one floor ceil round}(V)",
                "(if X < V; V; else; V; end)",
            ],
            Type::Bool => &["(!V)", "(V {one & | && || == !=} V)", "(i < k)", "(k > 0)"],
            _ => &["X", "v", "char(97 + (i & 15))"],
        };
        let is_scalar = |shape: &str| {
            shape == "s" || ["%", "{divisor}", "a[", "floor", "char", "k"].iter().any(|it| shape.contains(it))
        };
        let shapes: Vec<_> = shapes.iter().copied().filter(|shape| !(is_plain && is_scalar(shape))).collect();
        let shape = self.pick(&shapes);
        let mut parts =
            shape.split('V').map(|part| self.write(part, element)).collect::<Vec<_>>().into_iter();
        let first = parts.next().unwrap_or_default();
        parts.fold(first, |text, part| text + &self.lane_value(element, depth + 1, is_plain) + &part)
    }

    /// `lo`, `hi` and `k` for arrays at least `length` long.
    fn bounds(&mut self, indices: &[Index], length: i64, too_far: bool) -> [i64; 3] {
        let k = self.rng.i64(-3..=3);
        let lowest = if self.chance(30) { -length } else { 0 };
        let fits = |i: &i64| indices.iter().all(|index| (lowest..length).contains(&index.at(*i, k)));
        let valid: Vec<_> = (-length..=length).filter(fits).collect();
        let (Some(&first), Some(&last)) = (valid.first(), valid.last()) else { return [1, 0, k] };
        match self.rng.usize(..5) {
            0 if too_far => [first - self.pick(&[1, 1, length, length + 1]), last, k],
            1 if too_far => [first, self.pick(&[last + 9, 200]), k],
            _ if too_far => [first, last + 1, k],
            0 | 1 => [self.rng.i64(first..=last), self.rng.i64(first..=last), k],
            2 => [first, self.rng.i64(first..=last), k],
            _ => [first, last, k],
        }
    }
}

impl Index {
    fn at(self, i: i64, k: i64) -> i64 {
        self.scale * i + self.offset + if self.is_shifted { k } else { 0 }
    }

    fn spell(self) -> String {
        let scaled = ["-i", "0", "i", "2i"][(self.scale + 1) as usize];
        let offset = match self.offset {
            0 => String::new(),
            ..0 => format!(" - {}", -self.offset),
            _ => format!(" + {}", self.offset),
        };
        format!("{scaled}{offset}{}", if self.is_shifted { " + k" } else { "" })
    }
}
