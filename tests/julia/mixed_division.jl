# Quotients and remainders of signed and unsigned integers together.

function attempt(f)
    try
        print(repr(f()), " ")
    catch e
        print(typeof(e), " ")
    end
end

for (a, b) in ((-7, 0x02), (0x07, Int8(-2)), (63, UInt64(64)), (Int8(-7), 0x07), (7, -2))
    attempt(() -> fldmod(a, b))
    for mode in (RoundToZero, RoundDown, RoundUp)
        attempt(() -> div(a, b, mode))
        attempt(() -> rem(a, b, mode))
        attempt(() -> divrem(a, b, mode))
    end
    println()
end
