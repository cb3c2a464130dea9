# Julia's inference gives up on some generators inside others, which shows in the type of an empty result.
function show_empty_results(n)
    v = [1, 2, 3]
    w = [1.0, 2.0, 3.0]
    println([[a + b for (a, b) in zip(v, w)] for i in 1:n])
    println([[a for a in enumerate(v) if a[1] > 1] for i in 1:n])
    println([[a + b for a in 1:2, b in 1:3] for i in 1:n])
    println([[a + b for a in 1:2 for b in 1:3] for i in 1:n])
    println([[a + i for a in v] for i in 1:n])
    println([sum(a + b for (a, b) in zip(v, w)) for i in 1:n])
    println([map(+, v, w) for i in 1:n])
    println([Dict(a => b for (a, b) in zip(v, w)) for i in 1:n])
    println([join(a for (a, b) in zip(v, w)) for i in 1:n])
    println((i -> [a + b for (a, b) in zip(v, w)]).(1:n))
end
show_empty_results(0)
