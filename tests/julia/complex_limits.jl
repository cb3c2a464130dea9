# The complex functions where a part is a signed zero, huge, infinite or NaN.
rounded(z) = round(z; sigdigits = 9)
const PARTS = (0.0, -0.0, 0.5, -1.0e300, Inf, NaN)
for f in (sin, cos, sinh, cosh, asin, acos, atan, asinh, acosh, atanh, inv), x in PARTS
    println(f, " ", x, ": ", join([rounded(f(complex(x, y))) for y in PARTS], ", "))
end
println((tanh(complex(Inf, Inf)), tanh(complex(NaN, 0.0)), expm1(complex(800.0, 1.0)), sinpi(complex(1.0, 800.0))))
println((-0.0 + im, typeof(Int8(1) - im), complex(0.0, 0.0) / complex(2.0, -3.0), 1 / complex(Inf16, Float16(1))))
println(complex(2.0^-622, 2.0^-1071) / complex(2.0^-343, 2.0^-798))
println((complex(Inf, -0.0)^2.0, complex(0.5, 2.0)^Inf, complex(-3.0, 0.0)^-Inf))
