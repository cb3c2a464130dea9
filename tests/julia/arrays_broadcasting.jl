# The shapes, types and aliasing of broadcasts.
t(x) = println(repr(x), " :: ", typeof(x))
p(x) = println(repr(x))
fails(f) = println(try f() catch e; typeof(e) end)
v = [1, 2, 3]
m = [1 2; 3 4; 5 6]
t(v .+ 1); t(v .* v'); t(m .- v); t(m ./ [1 2]); t(v .+ [10]); t(m .* (1:3)); t(v .> 1); t(Int[] .+ 0.5); t(Any[1, 2.5] .* 2); t(Any[] .+ 1)
t((1, 2.5) .+ 1); t((1, 2) .* (3,)); t((1, 2, 3) .+ v); t(sqrt.(4)); t(fill(2) .+ 1); t(Float32.(v)); t(round.(Int, [1.5, 2.5])); t(parse.(Int, ["1"]))
t(v .∈ Ref([1])); t(string.(:a, v, "b")); t(ifelse.(v .> 1, v, nothing)); t(Set([1]) .+ 1); t((x for x in 1:2) .* 2); t(map(.-, [[1]], [[2]]))
t(size(zeros(2, 1, 3) .+ zeros(1, 4))); t(view(m, 1:2, :) .+ view(m, 2:3, :)); t(m' .+ 1); t(zeros(0, 2) .+ [1 2]); t(broadcast(+, 1, v, v))
a = zeros(3, 2)
p(a .= v); p(a .= [1 2]); p(a .+= m); p(a .= 0); a[2, :] .= 7; a[a .== 0] .= 1; p(a); p(broadcast!(-, a, m))
w = collect(1:5)
@views w[2:5] .= w[1:4]
p(w); w .= view(w, 5:-1:1); p(w)
s = [1 2; 3 4]
s .= s'
p(s); @views s[1, :] .+= s[2, :]; p(s); @views s[:, 1] .= s[1, :]; p(s)
fails(() -> v .+ [1, 2]); fails(() -> v .= m); fails(() -> v .= 0.5); fails(() -> (1, 2) .+ (1, 2, 3)); fails(() -> (a = 1,) .+ 1)
g = reshape(collect(1:20), 4, 5)
@views g[2:3, 2:4] .= g[1:2, 1:3] .+ g[4:4, 3:5] .* g[3:4, [1, 1, 2]]
p(g); p(sum(view(g, 2:3, [5, 1]))); p(copy(view(g, 1:2:3, 2:3))); g[1:2, 4:5] .= 0; p(g)
