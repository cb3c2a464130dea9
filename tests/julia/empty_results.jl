# closed
# An empty comprehension has the element type that Julia infers, which knows nothing of untyped globals and fields.
k = 2
names = ["a", "b"]
const K = 3
struct P
    name::String
    age
end
typed(x::Int, y::Int) = x * y
loose(x, y) = x * y
label(x) = x > 1 ? "big" : "small"
useglobal(x) = x + k
xs = [1, 2]
anys = Any[1, 2.0]
people = Any[P("a", 1)]
ps = [P("a", 1)]
no(x) = length(ARGS) > 9
println([x * k for x in xs if no(x)])
println([x * K for x in xs if no(x)])
println([x for x in xs if x > 10k])
println([names[i] for i in xs if no(i)])
println([useglobal(x) for x in xs if no(x)])
println([label(x * k) for x in xs if no(x)])
println([x => k for x in xs if no(x)])
println([[x, k] for x in xs if no(x)])
println(["$x$k" for x in xs if no(x)])
println([string(k) for x in xs if no(x)])
println([x > k for x in xs if no(x)])
println([x == k for x in xs if no(x)])
println([Int(k) for x in xs if no(x)])
println([float(k) for x in xs if no(x)])
println([length(names) for x in xs if no(x)])
println([P("a", k) for x in xs if no(x)])
println([x for x in anys if no(x)])
println([2x for x in anys if no(x)])
println([1 for x in anys if no(x)])
println([label(x) for x in anys if no(x)])
println([p.name for p in people if no(p)])
println([p.name for p in ps if no(p)])
println([p.age for p in ps if no(p)])
println([i for (i, x) in enumerate(anys) if no(x)])
println([x for (i, x) in enumerate(anys) if no(x)])
d = Dict{String,Any}("a" => 1)
e = Dict()
e[1] = 2
println([key for (key, v) in d if no(v)])
println([v for (key, v) in d if no(v)])
println([key for (key, v) in e if no(v)])
println([key for key in keys(e) if no(key)])
println([j for i in xs for j in 1:k if no(j)])
println([i * j for i in 1:2 for j in 1:2 if no(j)])
println([(i, j) for i in 1:k, j in 1:k if no(j)])
println(map(x -> 2x, empty(anys)), map(length, empty(anys)), empty(anys) .+ 1, empty(anys) .> 1)
