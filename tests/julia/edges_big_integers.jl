# BigInt at zero, below it and at the width of a word.
report(xs...) = println(join(map(repr, xs), " | "))
fails(f) = try f(); println("no error") catch e; println(nameof(typeof(e))) end
for x in (big(0), big(-10), BigInt(typemin(Int)), big"18446744073709551616")
    report(x - 1, x^2, divrem(x, -7), x >> 1, digits(x, base = -1000), string(x, base = -7), ndigits(x), Float64(x), x == 2.0^64)
end
report(digits(big(12), base = 0x0a), exponent(big(1024)), nextpow(3, big(10)^20), prevpow(3, big(10)^20))
fails(() -> Int(big(2)^63))
fails(() -> big(1) ÷ 0)
fails(() -> BigInt(0.5))
fails(() -> big(2)^(1 - 2))
fails(() -> parse(BigInt, ""))
