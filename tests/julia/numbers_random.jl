# Seeded draws, which are Julia's own.
report(xs...) = println(join(map(repr, xs), " | "))
failure(f) = try f() catch e; typeof(e) end
using Random
rng = Xoshiro(2024)
report(rand(rng), rand(rng, Float32), rand(rng, Bool), rand(rng, Int8), rand(rng, UInt128), rand(rng, ComplexF64), Int(rand(rng, Char)))
report(rand(rng, 1:6), rand(rng, 0x01:0x09), rand(rng, typemin(Int):typemax(Int)), rand(rng, 5:5), rand(rng, 0:0.25:1), rand(rng, "aéz"))
report(rand(rng, (1, 2)), rand(rng, (1, 2, 3)), rand(rng, (1, 2, 3, 4)), rand(rng, Set(1:5)), rand(rng, Dict(1 => 2, 3 => 4)), failure(() -> rand(rng, 1:0)))
report(rand(rng, 2), rand(rng, 19)[[1, 9, 19]], rand(rng, 1:9, 2, 2), rand(rng, Int, 2), rand(rng, 0), bitrand(rng, 5), randstring(rng), randstring(rng, 'a':'c', 3))
report(rand(rng, UInt8, 3), rand(rng, Float32, 19)[15:end], rand(rng, Bool, 11), hash(rand(rng, Bool, 1203)), hash(rand(rng, Int16, 70)))
report(randn(rng), randexp(rng), randn(rng, Float32), randn(rng, 9)[end], round(foldl(+, randn(rng) + randexp(rng) for _ in 1:20000), digits = 6))
report(shuffle(rng, 1:10), shuffle(rng, Int[]), shuffle(rng, [true, false, false]), randperm(rng, 9), randcycle(rng, 6), rand(copy(rng)) == rand(rng))
report([rand(Xoshiro(seed), 1:1000) for seed in (0, -1, 42, 2^40)])
Random.seed!(7)
report(rand(), rand(1:100), randn(), shuffle!(collect('a':'f')))
