# Array literals, comprehensions, broadcasts and chains of comparisons.
println([1; 2;; 3; 4], [1 2;;; 3 4], [1;;], [1;], Float64[1 2], Int8[1; 2], Any[1 2; 3 4])
A = [1 2; 3 4]
println([A A; A A][end, :], [A; 5 6], [A [7, 8]], [1:2; 5], [(1:2)...; 9])
r = [1, 2]
println([r... 3; 4 5 6])
println([i + j for i in 1:2, j in 1:3], [(i, j) for i in 1:2 for j in i:2], [i for i in 1:3, j in 1:2 if i > j])
println([i * j * k for i in 1:2 for j in 1:2 if j != i for k in 1:2], Float64[i for i in 1:2], sum(i for i in 1:3))
println([a + b for (a, b) in zip(1:2, 3:4)], Dict(k => v for (k, v) in enumerate("ab")), [0 for _ in 1:2])
v = [1, 5, 9]
println(2 .< v .< 9, v .> 1 .&& v .< 9, (v .> 4) .|| isodd.(v), .!(v .> 4), .-v, v .^ -1, v')
println([0, 2] .> 0 .&& div.(4, [0, 2]) .> 1)
println(map(.+, [[1], [2]], [[3], [4]]), (+).(v, 1), (x -> 2x).(v), v .|> string, max.((v, [2, 2, 2])...))
println(1 < 2 <= 2 != 3, 1 == 2 == error(), Int <: Real <: Any, 1 in 1:2 == 1:2)
