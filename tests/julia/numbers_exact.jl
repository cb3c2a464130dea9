# Rational and Complex numbers.
report(xs...) = println(join(map(repr, xs), " | "))
failure(f) = try f() catch e; typeof(e) end
r = 6 // -8
report(r, r + 1, 1 - r, r * r, r / 3, 2 / r, r^2, r^-3, inv(r), abs(r), r // 2, r + 0.5, 4^(1 // 2), sign(r), Int8(2) // Int8(4))
report(1 // 0, -1 // 0 < r, 1 // 0 + 1 // 0, failure(() -> 0 // 0), failure(() -> 1 // 0 - 1 // 0), failure(() -> typemax(Int) // 1 + 1))
report(2 // 1 == 2, 1 // 3 == 1 / 3, 1 // 4 == 0.25, 1 // 10 < 0.1, 0.1 <= 1 // 10, r < NaN, isless(r, 0), typemax(Int) // 3 < typemax(Int) // 2)
report(floor(r), ceil(Int, r), round(5 // 2), trunc(Int, -7 // 2), 7 // 2 % 1, mod(r, 1 // 3), (7 // 2) ÷ (1 // 3), fld(r, 1 // 2), Int(4 // 2))
report(float(r), Float32(1 // 3), Rational(0.375), Rational(0.1), Rational(-3.0), Rational(Inf), Rational{Int8}(3), failure(() -> Rational(1e30)))
report(rationalize(0.1), rationalize(-0.75), rationalize(1pi), rationalize(3.14159265, tol = 1e-3), rationalize(Int8, 1 / 3), rationalize(0.0))
report(gcd(1 // 2, 1 // 3), lcm(1 // 2, 1 // 3), numerator(r), denominator(5), zero(r), hash(1 // 2) == hash(0.5), hash(4 // 2) == hash(2), hash(r / 5))
z = 3 - 4im
report(z, z', -z, abs(z), abs2(z), reim(z), z + 1, 1.5 - z, z * z, 2z, z / 2, z / (1 + 1im), 1 / z, inv(2.0im), z // 5, (1.0 + 2im) / (3.0 - 1im))
report(im, im^2, im * im, 1 - im, z^3, z^0, (2.0im)^-2, z == 3, 3 + 0im == 3, isequal(0.0im, -0.0im), hash(2 + 0im) == hash(2), sign(z), 1f0 * z)
report(sqrt(complex(-4.0)), sqrt(z), sqrt(complex(-4.0, -0.0)), sqrt(0im), (-8 + 0im)^0.5, exp(0im), log(1 + 0im), cispi(0.5), angle(im))
for f in (exp, log, sin, cos, tan, sinh, cosh, tanh, asin, acos, atan, asinh, acosh, atanh, w -> w^w, w -> 2^w)
    print(round(f(0.5 - 1.5im), digits = 9), " | ")
end
println()
report(Float64(2 + 0im), failure(() -> Int(z)), failure(() -> z < 1), complex(Int), real(ComplexF32), promote(1 // 2, 2im), isnan(complex(NaN, 0)))
