# BigFloat: arithmetic, rounding, conversion and text.
report(xs...) = println(join(map(repr, xs), " | "))
fails(f) = try f(); println("no error") catch e; println(nameof(typeof(e))) end
using Printf
report(big"0.1")
setprecision(BigFloat, 80)
report(big"1_000.5")
values = BigFloat[0, -0.0, 0.1, -2.5, 123456, 1.0e-5, 1.0e30, Inf, NaN]
for x in values
    report(x, x + 1, x - 1.0e-40, x * 3, x / 7, 1 / x, round(x), ceil(x), x % 2, nextfloat(x), Float32(x), x < 1 // 10, hash(x) == hash(Float64(x)))
    @printf("%.3f %12.2e %g\n", x, x, x)
end
report(big(1) / 3, big(2)^-1, big(1) + 0.5, float(big(2) // 3), sqrt(big(2)), BigFloat("-1.5e3"), tryparse(BigFloat, "1e"), BigFloat(2)^100000)
report(floor(BigInt, BigFloat(10)^20 / 3), Rational(BigFloat(0.75)), eps(BigFloat), precision(BigFloat(1, precision = 10)), BigFloat(1):3)
report(setrounding(() -> BigFloat(1) / 3, BigFloat, RoundDown), setprecision(() -> BigFloat(1) / 3, 5, base = 10), precision(BigFloat))
fails(() -> Int(BigFloat(0.5)))
fails(() -> sqrt(BigFloat(-1)))
fails(() -> BigFloat("x"))
fails(() -> setprecision(0))
