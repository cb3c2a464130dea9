# Numbers, text and dates at the edges of their types.
using Dates, Random

# Prints what a call gives, or the type of what it throws.
function outcome(f)
    try
        println(repr(f()))
    catch failure
        println(typeof(failure))
    end
end

outcome(() -> Rational{Int16}(500_000, 1_000_000))
outcome(() -> Rational{UInt8}(Int8(-128), Int8(-1)))
outcome(() -> (rationalize(Int, 33 // 100; tol = 0.1), rationalize(Int8, 1000 // 333)))
outcome(() -> ((1 // 0) / (-1 // 1), -(true // true), gcdx(1 // 0, 1 // 2)))
outcome(() -> Rational{BigInt}(5.0e-324) == 5.0e-324)
outcome(() -> lcm(Rational{Int}[]))
outcome(() -> invmod(Int8(-128), Int8(-127)))
outcome(() -> prevpow(2.0f0, prevfloat(1024.0f0)))
outcome(() -> powermod(2, -1, big(6)))
outcome(() -> binomial(big(2)^65, big(2)^64))
outcome(() -> digits(big(2)^128; base = big(2)^64))
outcome(() -> (div(big"1.0", big"0.1"), rem(floatmax(BigFloat), big"2.0")))
outcome(() -> Float16(nextfloat(big(2.0)^-25)))
outcome(() -> fma(Float16(1.01), Float16(1.01), -1))
outcome(() -> (floor(Float32, 2^24 + 3), ceil(Float64, 2^53 + 1), clamp(2.0, BigInt)))
outcome(() -> (atan(2.0^61, -1.0), isapprox(typemin(Int8), Int8(0))))
outcome(() -> (!!isnan === isnan, cos ∘ (sin ∘ tan)))

outcome(() -> (convert(SubString, "a"), string(s"a"), rtruncate(s"a", 5)))
outcome(() -> findprev([0x01, 0x02], [0x01, 0x02], 4))
outcome(() -> findnext([0x02], [0x01, 0x02], 9))
outcome(() -> position(skip(IOBuffer("abc"), typemax(Int))))
outcome(() -> hex2bytes([1, 2]))

outcome(() -> DateTime(2023, 5, 2) - Date(2023, 5, 1))
outcome(() -> convert(Second, Minute(1) + Second(30)))
outcome(() -> (isequal(Day(1) - Hour(1), Hour(23)), Date(2020) + missing, typemax(Day)))
outcome(() -> (Date(2009):Week(1):Date(2009, 1, 15)) - (Date(2009):Day(1):Date(2009, 1, 3)))
outcome(() -> isapprox(typemin(Int8), 0.0; rtol = 1))
outcome(() -> hypot(floatmin() * 1.368423059742933, floatmin() * 1.3510496552495361))
outcome(() -> (hypot(3e200, 4e200), hypot(5e-324, 5e-324), hypot(1e308, 1.7e308), hypot(NaN, -Inf), hypot(NaN, 0.0), hypot(1e-200, 1.0)))
outcome(() -> setrounding(() -> (Float32(big(sqrt(2))), Float32(big(sqrt(2)), RoundNearest)), BigFloat, RoundUp))
outcome(() -> match(r"a", "a") == match(r"a", "a"))
outcome(() -> length(Set([Xoshiro(1), Xoshiro(1), MersenneTwister(1), MersenneTwister(1)])))
outcome(() -> (tan(2 + 0im), atan(2 + 0im), asinh(2 + 0im), tan(2.0 + 0im)))
outcome(() -> (div(Int128(2), typemin(Int), RoundNearest), div(big(2), typemin(Int8), RoundNearest)))
outcome(() -> Int16(1):'a':2.0f0)
