# Floats at zero, infinity and NaN.
report(xs...) = println(join(map(repr, xs), " | "))
fails(f) = try f(); println("no error") catch e; println(nameof(typeof(e))) end
for x in (0.0, -0.0, 2.5, -0.5, 5.0e-324, 1.0e308, Inf, NaN)
    report(round(x), floor(x), ceil(x), round(x, digits = 1), round(x, sigdigits = 1), eps(x), sign(x), isinteger(x), x % 2, mod(x, -2))
    report(exp(x), atan(x), atan(x, -1), hypot(x, NaN), deg2rad(x), rad2deg(x), min(x, 0.0), max(x, 0.0), x ≈ 0, Float32(x), x^-1, x ÷ 1)
end
for x in (0.0, -0.0, 1.0, NaN)
    report(sqrt(x), √x, log(x), log10(x), sin(x), cos(x), tan(x), asin(x), acos(x), sind(90x), cosd(90x), cispi(x), angle(x))
end
report(round(Int, 2.5), floor(Int8, -128.0), round(1234, digits = -2), round(2.5, RoundUp), isapprox(1, 2, atol = 1), log(2, 8), cot(π))
report(float(1), float(Int8), AbstractFloat(true), Float64(typemax(UInt)), precision(Float32), precision(1.0, base = 10), π, pi + 1, 2.0f0π)
fails(() -> sqrt(-1))
fails(() -> log(-1.0))
fails(() -> asin(2))
fails(() -> sin(Inf))
fails(() -> cosd(Inf))
fails(() -> (-8.0)^0.5)
fails(() -> round(Int, Inf))
fails(() -> ceil(UInt8, 255.5))
fails(() -> sqrt("4"))
fails(() -> evalpoly(1, Int[]))
report(sinpi(0.275), cospi(1.2138888888888888), tanpi(-1.9638889f0), sind(313.0624826809803), cosd(-154.85022708288616), 0.5f0^(1 // 3))
for wrong in (() -> trunc(Int8, 1000.5), () -> log1p(-2), () -> cospi(Inf))
    try wrong() catch e; println(sprint(showerror, e)) end
end
