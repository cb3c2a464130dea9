# Escape counts of a Julia set on an n by n grid, in complex arithmetic.
function escape_count(z::Complex, c::Complex, limit)
    for k in 1:limit
        abs2(z) > 4 && return k - 1
        z = z^2 + c
    end
    return limit
end

function main(n)
    c = -0.123 + 0.745im
    xs = range(-1.4, 1.4, length = n)
    ys = range(-1.2, 1.2, length = n)
    counts = [escape_count(complex(x, y), c, 400) for x in xs, y in ys]
    println("iterations ", sum(counts))
    println("inside ", count(==(400), counts))
    println("check ", foldl((h, k) -> (31h + k) % 1_000_000_007, counts))
end

main(parse(Int, readline()))
