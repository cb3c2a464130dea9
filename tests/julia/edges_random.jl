# Seeded draws: from odd sources, from the types of the program, in tests and from a MersenneTwister.
report(xs...) = println(join(map(repr, xs), " | "))
fails(f) = try f(); println("no error") catch e; println(nameof(typeof(e))) end
using Random, Test
struct Die
    sides::Int
end
Random.rand(rng::AbstractRNG, die::Random.SamplerTrivial{Die}) = rand(rng, 1:die[].sides)
Random.rand(rng::AbstractRNG, ::Random.SamplerType{Die}) = Die(rand(rng, 4:20))
rng = Xoshiro("text")
report(rand(rng, Die(6)), rand(rng, Die), rand(rng, 0), rand(rng, typemin(Int):typemax(Int)), rand(rng, "é"), randn(rng), bitrand(rng, 3))
report(shuffle(rng, Int[]), shuffle!(rng, [1, 2, 3]), randsubseq(rng, 1:50, 0.1), randcycle!(rng, zeros(Int, 4)))
fails(() -> rand(1:0))
fails(() -> rand(1.5))
twister = MersenneTwister(42)
report(rand(twister), rand(twister, 1:6, 3), rand(twister, Int8), rand(twister, Float32), rand(twister, UInt128), randperm(twister, 4))
report(rand(twister, 1001)[998:end], randn(twister, 20)[end], rand(copy(twister)) == rand(twister))
report([hash([hash(rand(twister, T, n)) for n in (0, 3, 37, 999)]) for T in (Int16, UInt128, Float32, Bool)], count(bitrand(twister, 70)))
filler = Xoshiro(5)
report(rand(filler, Int128, 9)[end], rand!(filler, view(zeros(20, 2), :, 1))[end], rand!(filler, falses(9)), rand(filler, BitSet([1, 9, 70]), 3))
Random.seed!(3)
report(fetch(Threads.@spawn rand()), fetch(Threads.@spawn rand()), rand())
Random.seed!(3)
report(rand())
@testset "each set starts from the seed" showtiming = false begin
    report(rand())
    @testset "inner" begin
        report(rand())
        @test_throws DivideError 1 ÷ 0
    end
    @test rand() < 1
    @test_warn r"o+ps" print(stderr, "oops")
end
report(rand())
