# The library calls a program's function as often as Julia does, and on the same values in the same order.
using LinearAlgebra, Statistics

const seen = Int[]
noted(x) = (push!(seen, x); x)
is_less(a, b) = noted(a) < noted(b)
function report(label, result)
    println(label, ": ", result, " after ", seen)
    empty!(seen)
end

sorted = [1, 2, 2, 2, 3, 5, 8, 9]
for x in (0, 2, 4, 9)
    report("first", searchsortedfirst(sorted, x; lt = is_less))
    report("last", searchsortedlast(sorted, x; lt = is_less))
    report("range", searchsorted(sorted, x; lt = is_less))
end
println(searchsortedlast([5, 1, 7, 2, 9, 3], 4), " ", searchsorted([5, 1, 4, 2, 9, 4], 4))

report("allunique", allunique(noted, [1, 1, 2]))
report("allunique of one", allunique(noted(x) for x in [1]))
report("allunique of many", allunique(noted(x % 3) for x in 1:40))
report("unique! of one", unique!(noted, [4]))
report("setdiff", setdiff((noted(x) for x in 1:3), [2]))
report("intersect", intersect((noted(x) for x in 1:3), [2]))
report("symdiff", symdiff((noted(x) for x in 1:3), [2, 5]))
report("dot", dot((noted(x) for x in 1:2), (noted(x) for x in 5:6)))
report("norm", norm(noted(x) for x in 3:4))
report("product", sum(sum, Iterators.product((noted(x) for x in 1:2), (noted(x) for x in 5:6))))

grid = [1 2; 3 4]
report("sum", sum(noted, grid; dims = 1))
report("prod", prod(noted, grid; dims = 2))
report("maximum", maximum(noted, grid; dims = 1))
report("extrema", extrema(noted, grid; dims = 2))
report("mean", mean(noted, grid; dims = 1))
report("findmax", findmax(noted, grid; dims = 1))
