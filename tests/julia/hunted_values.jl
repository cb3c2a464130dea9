# Values that generated programs once got wrong.

# Float32 quotients keep the sign of a zero, and are infinite where the dividend is.
for f in (div, fld, cld)
    println([f(Float32(x), Float32(y)) for x in (-1, 1, -0.0, Inf) for y in (3, -3, Inf, 0.1)])
end

# `===` on immutable structs with fields that were never set.
struct Partial
    a
    b
    Partial(a) = new(a)
    Partial(a, b) = new(a, b)
end
println(Partial(1) === Partial(1), Partial(1) === Partial(1, nothing), Partial(1, 2) === Partial(1))
println([Partial(1), Partial(1, 2)])

# An element type of Float32 or nothing needs no mark on each number.
println(Union{Nothing,Float32}[0.1f0, nothing], Any[0.1f0], [0.1f0])
