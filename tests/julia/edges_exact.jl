# Fractions, complex numbers and `missing`, at their limits.
report(xs...) = println(join(map(repr, xs), " | "))
fails(f) = try f(); println("no error") catch e; println(nameof(typeof(e))) end
for x in (0 // 1, -7 // 2, 1 // 0)
    report(x + 1, x * 2, numerator(x), denominator(x), abs(x), floor(x), x < 0.5, float(x), x^2, x isa Rational)
end
report(6 // -4, gcdx(1 // 2, 1 // 3), numerator((1 + 2im) // 4), rationalize(1.5 + 2im), im^2, complex(1, NaN), reim(3), real(Complex))
for z in (0.0im, 1.0 + 2im, complex(1.0e308, 1.0e308), complex(1.0e-310, 3.0e-310))
    report(z / z, (3 + 4im) / z, abs(z), angle(z), z * im)
end
report(asin(2 + 0im), acos(2 + 0im), log1p(1.0im), expm1(1.0 + im), sinpi(0.25 + im), cospi(0.25 + im))
report(missing + 1, missing == missing, ismissing(missing), fld(missing, 1), clamp(missing, 1, 2), missing ≈ 1, zero(Union{Int,Missing}))
fails(() -> 0 // 0)
fails(() -> 1 // 0 - 1 // 0)
fails(() -> typemax(Int) // 1 + 1)
fails(() -> -(0x01 // 0x02))
fails(() -> 1.5 // 2)
fails(() -> im < 1)
fails(() -> round(Int, missing))
fails(() -> missing ? 1 : 2)
report(mod1(-5, 0x03), -1 // 3 < UInt(0), UInt(2) == 4 // 2, prevpow(3, big(10) // 1))
