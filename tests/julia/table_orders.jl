# The order of tables that widen their types, that are deep copies, or that are sized for their source.
numbers(n, seed) = [(seed * i * i + 7i) % 211 for i in 1:n]

println(keys(Dict(x => (i % 9 == 0 ? "a" : 1) for (i, x) in enumerate(numbers(12, 3)))))
println(Set(x > 150 ? string(x) : x for x in numbers(14, 5)))
println(keys(deepcopy(Dict(x => [x] for x in numbers(12, 3)))))
println(deepcopy(Set(string.(numbers(12, 3)))))
println(Set(Iterators.flatten(zip(numbers(6, 3), numbers(6, 5)))))
println(intersect(Set(numbers(200, 3)), numbers(150, 5), numbers(60, 11)))
println([1 1; 1 0]^big(100))
