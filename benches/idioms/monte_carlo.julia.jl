# Estimates π from random points, with a generator whose state is in a struct.
using Random

function main(n)
    rng, inside = Xoshiro(1), 0
    for _ in 1:n
        inside += rand(rng)^2 + rand(rng)^2 < 1
    end
    println(4inside / n, " ", rand(rng, 1:6))
end

main(parse(Int, readline()))
