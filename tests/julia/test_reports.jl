# What the report of a failed test shows of its operands.
using Test

mktemp() do path, file
    try
        redirect_stdout(file) do
            @testset "failures" begin
                @test isempty([1])
                @test !isempty(Int[])
                @test !(1 in [1])
                @test occursin(r"x", "a")
                @test isequal(:a, 'a')
                @test haskey(Dict(1 => 2), 2)
                @test :a == :b
                @test !startswith("ab", "b")
            end
        end
    catch e
        println(e)
    end
    close(file)
    foreach(println, filter(contains("Evaluated"), readlines(path)))
end
