# Fractions and integers of different widths, at their limits.
outcome(f, a, b) = try repr(f(a, b)) catch failure; string(nameof(typeof(failure))) end
fractions(::Type{T}) where {T} = Rational{T}[1//0, 0//1, 7//3, typemax(T)//one(T), typemin(T)//one(T)]
function table(as, bs)
    for a in as, b in bs
        println(repr(a), " ", repr(b), ": ", join(map(f -> outcome(f, a, b), (+, -, *, gcd, lcm)), " "))
    end
end
table(fractions(Int), fractions(UInt8))
table(fractions(UInt8), fractions(UInt8))
table(fractions(Int8), UInt8[0, 3, 255])
table(UInt64[0, typemax(UInt64)], fractions(Int8))
