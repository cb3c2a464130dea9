# BigInt on both sides of each limb's edge, against a digest of Julia's answers.
report(xs...) = println(join(map(repr, xs), " | "))
edges = [s * (big(2)^n + d) for n in (0, 31, 62, 63, 64, 128, 1700) for d in (-1, 0, 1) for s in (1, -1)]
push!(edges, big(3)^1500, -big(7)^77)
digest(values) = foldl((h, x) -> hash(string(x), h), values; init = UInt(0))
for f in (+, -, *, &, |, xor, gcd, lcm, cmp, max)
    println(f, " ", digest(f(a, b) for a in edges for b in edges))
end
for f in (div, rem, mod, fld, cld)
    println(f, " ", digest(f(a, b) for a in edges for b in edges if !iszero(b)))
end
report(digest(a << n + a >> n for a in edges for n in (-65, -1, 0, 1, 63, 64, 2000)), digest(a^n for a in edges for n in 0:3))
report(digest(map(Float64, edges)), digest(map(Float32, edges)), digest(map(hash, edges)), digest(edges .% Int128), digest(edges .% UInt8))
report(digest(isqrt.(abs.(edges))), digest(ndigits.(edges)), digest(powermod(a, 65537, m) for a in edges for m in edges[5:end]))
report(all(parse(BigInt, string(a; base); base) == a for a in edges for base in (2, 10, 36, 62)))
report(string(big(-255), base = 16, pad = 4), digits(big(-1234)), digits(big(10)^20, base = 1000), digits(big(0)), digits(big(5), base = 2, pad = 5))
report(parse(BigInt, " -0x1f "), tryparse(BigInt, "12a"), BigInt(typemin(Int)), BigInt(typemin(Int128)), BigInt(-2.0^70), 2^big(70))
report(binomial(big(-5), 3), binomial(big(70), big(35)), factorial(big(0)), big(1) < 1.5, big(2)^70 > Inf, NaN == big(1), powermod(3, -1, big(-7)))
report(sum(big(1):big(4)), big(1) // 3 + 1 // 6, Dict(big(2)^70 => 1)[2.0^70], round(BigInt, 2.5), one(BigInt), Int128(big(2)^100))
for f in (() -> big(2)^Int(-1.0), () -> UInt8(big(256)), () -> parse(BigInt, "x"), () -> factorial(big(-1)), () -> big(2)^70 % 0)
    println(try f() catch e; typeof(e) end)
end
report(all(n -> factorial(big(n)) == prod(big(1):n), [195:260; 1023; 1024; 2187]), factorial(big(5000)) % big(10)^1260 ÷ big(10)^1245)
report(hash(big(3)^500), hash(-big(3)^500), hash(big(6)^90), hash(big(3)^90 // 7), hash(big(2)^64 + 1), hash(-big(2)^63 - 1))
moduli = [3, 9, 255, 1_000_003, 3_037_000_501, 10^15 + 37, 3^39, 2^62 + 1, typemax(Int), typemax(Int) - 24]
operands = [0, 1, 2, 3, -1, 256, 10^9 + 7, 3^38, -10^18, typemax(Int) - 1, typemin(Int) + 1]
report(all(powermod(x, abs(n), m) == powermod(big(x), abs(n), big(m)) for x in operands, n in operands, m in moduli))
