# Divisors, digits and counting, at zero, below it and past the limits.
report(xs...) = println(join(map(repr, xs), " | "))
fails(f) = try f(); println("no error") catch e; println(nameof(typeof(e))) end
for n in (0, 1, -12, 255)
    report(digits(n), digits(n, base = -2), ndigits(n, base = 16), gcd(n, 18), lcm(n, 4), binomial(n, 2), powermod(n, 3, -5), n^0)
end
report(digits(0x0c, base = -2), digits(0, pad = 0), factorial(0), factorial(20), factorial(true), isqrt(typemax(Int)), binomial(0.5, 2))
report(invmod(3, 7), invmod(-3, 7), invmod(3), invmod(3, UInt8), powermod(2, -1, 7), Base.divgcd(4, -6), nextpow(2, 0x81), nextpow(3, 10))
fails(() -> factorial(21))
fails(() -> factorial(-1))
fails(() -> factorial(3.0))
fails(() -> binomial(67, 33))
fails(() -> isqrt(-1))
fails(() -> invmod(2, 4))
fails(() -> invmod(2))
fails(() -> lcm(typemax(Int), 2))
fails(() -> digits(1, base = 1))
fails(() -> digits(Int8, 300, base = 200))
fails(() -> nextpow(3, typemax(Int)))
message(f) = try f() catch e; println(e.msg) end
message(() -> 2^(1 - 13))
message(() -> gcd(typemin(Int), 0))
