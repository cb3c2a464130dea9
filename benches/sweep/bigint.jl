# BigInts of 2 and of 2,000 words.

include("harness.jl")

number(n, seed) = foldl((high, i) -> high << 64 + scramble(i, seed), 1:n; init = big(0))

const PAIRS = inputs((n, seed) -> (a = number(n, seed), b = number(n, seed + 100), half = number(n ÷ 2, seed + 200)), 2, 2000)
const DIGITS = inputs((n, seed) -> string(number(n, seed)), 2, 2000)

case(x -> x.a + x.b, "big add", PAIRS)
case(x -> x.a * x.b, "big multiply", PAIRS)
case(x -> x.a * 12345, "big by word", PAIRS)
case(x -> divrem(x.a, x.half), "big divide", PAIRS)
case(x -> x.a ÷ 12345, "big divide by word", PAIRS)
case(x -> x.a << 77, "big shift", PAIRS)
case(x -> xor(x.a, x.b), "big xor", PAIRS)
case(x -> x.a^5, "big power", PAIRS)
case(x -> gcd(x.a, x.b), "big gcd", PAIRS)
case(x -> isqrt(x.a), "big isqrt", PAIRS)
case(x -> powermod(x.a, 65537, x.b), "big powermod", PAIRS)
case(x -> string(x.a), "big string", PAIRS)
case(text -> parse(BigInt, text), "big parse", DIGITS)
