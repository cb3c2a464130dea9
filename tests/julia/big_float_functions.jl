# The elementary functions and the constants as BigFloats.
report(xs...) = println(join(map(repr, xs), " | "))
fails(f) = try f(); println("no error") catch e; println(nameof(typeof(e))) end
setprecision(BigFloat, 80)
report(big(π), big(ℯ), big(MathConstants.φ), big(MathConstants.γ), big(MathConstants.catalan), big(π) < π, rationalize(π))
for x in BigFloat[0, 1.0e-30, 0.3, 1]
    report(exp(x), expm1(x), log(x), log1p(x), sin(x), cos(x), asin(x), acos(x), sinh(x), atanh(x), cbrt(x), x^0.3, atan(x, -1), sind(90x))
end
report(sin(big(π)), tan(BigFloat(1.0e20)), exp(BigFloat(-1.0e9)), log2(big(2)^100), log10(big(10)^50), hypot(big(3), 4), mod2pi(big(10)))
fails(() -> log(big(-1)))
fails(() -> asin(big(2)))
report(BigFloat(2.5)^true, hypot(big(1), 1 + 2im))
report(BigFloat(2)^(1 // 3), BigFloat(-1) ÷ 3, cld(BigFloat(-1), 14))
