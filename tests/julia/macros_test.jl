# Test, with no column of times.
using Test

println(@test 1 + 1 == 2)
println(@test_throws DivideError 1 ÷ 0)
println(@test_throws "zero" error("by zero"))
println(@test_broken 1 > 2)
println(@test_skip unheard_of())
@testset "quiet" showtiming = false begin
    println(@test_nowarn 1 + 1)
end
@testset "outer" verbose = true showtiming = false begin
    @test 3.14 ≈ π atol = 0.01
    @test 1 == 2 skip = true
    @test_throws ArgumentError("a") throw(ArgumentError("a"))
    @test_throws r"b.d" error("bad")
    @testset for i in 1:3, s in ("a",)
        i == 2 && continue
        @test i isa Int
    end
    @testset "a child with a long name" begin
        @test error("no") broken = true
        @testset "hidden" begin
            @test true
        end
    end
end
