# The Statistics library.
using Statistics
t(x) = println(repr(x), " :: ", typeof(x))
p(x) = println(repr(x))
fails(f) = println(try f() catch e; typeof(e) end)
r(x) = p(round.(x, digits = 10))
v = [2, 4, 4, 5, 9]
w = [1.5, 3.0, 2.5, 8.0, 6.5]
m = [1 2 6; 3 8 10]
t(mean(v)); t(mean(1:4)); t(mean(Float32[1, 2])); t(mean([1 // 2, 1 // 3])); t(mean(x for x in v)); t(mean(abs2, v)); t(mean(Int[])); t(mean(m, dims = 2))
t(mean([typemax(Int), typemax(Int)])); t(mean([[1, 2], [3, 5]])); t(median(v)); t(median([1, 2])); t(median([1.0, NaN])); t(median(m, dims = 1)); t(middle(v))
r(var(v)); r(var(w, corrected = false)); r(std(v, mean = 5)); r(var([1.0])); r(var(Float64[])); r(std(m, dims = 2)); r(var(x for x in v))
t(quantile(v, 0.3)); t(quantile(w, [0, 0.45, 1])); t(quantile(1:5, (0.25, 0.75))); t(quantile([7], 0.5))
r(cov(v, w)); r(cor(v, w)); r(cov([v w])); r(cor([v w])); r(cor(v, [1, 1, 1, 1, 1]))
fails(() -> median(Int[])); fails(() -> quantile(v, -0.1)); fails(() -> quantile([NaN], 0.5)); fails(() -> cor(v, [1])); fails(() -> mean(()))
