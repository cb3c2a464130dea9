# Division and remainders of fractions do not promote their operands, which shows in the type and the sign.
function outcome(f, a, b)
    try
        result = f(a, b)
        return string(repr(result), "::", typeof(result))
    catch e
        return string(nameof(typeof(e)))
    end
end
function compare(a, b)
    println(repr(a), " and ", repr(b))
    foreach(f -> println("  ", f, " ", outcome(f, a, b), " ", outcome(f, b, a)), (div, fld, cld, rem, mod, /))
end
compare(0x07, -3 // 4)
compare(UInt(9), Int8(3) // Int8(7))
compare(0x03 // 0x04, -3 // 4)
compare(1 // 0, -3 // 4)
compare(big(5), 2 // 3)

# The least Int has no negation, but can be cancelled.
const LEAST = typemin(Int)
println((LEAST // LEAST, 0 // LEAST, LEAST // 0, (LEAST // 1) / (LEAST // 1), div(LEAST // 1, LEAST)))
