# Concatenating, repeating and rearranging arrays.
t(x) = println(repr(x), " :: ", typeof(x))
p(x) = println(repr(x))
fails(f) = println(try f() catch e; typeof(e) end)
v = [1, 2]
m = [1 2; 3 4]
t(vcat()); t([v; 2.5]); t([v; v; 1:2]); t([m; v']); t([v m]); t([1 2.5]); t(["a" "b"; "c" "d"]); t([m v; 5 6 7]); t(Float64[v; 3])
t([1; 2;; 3; 4]); t([1 2;;; 3 4]); t([v;; v]); t([m;;; m]); t(Any[1 "a"; 2 'b']); t(vcat(trues(1), falses(1))); t(vcat([1], ["a"]))
parts = [[1, 2], [3, 4], [5, 6]]
t(vcat(parts...)); t(hcat(parts...)); t(reduce(vcat, parts)); t(reduce(hcat, parts)); t(cat(m, m, dims = 3)); t(cat(v, 3, dims = 1))
t(stack(parts)); t(stack(parts, dims = 1)); t(stack(x -> (x, 2x), 1:3)); t(stack(["ab", "cd"]))
t(repeat(v, 2)); t(repeat(v, 0)); t(repeat(v, 1, 2)); t(repeat(v, inner = 2, outer = 2)); t(repeat(m, inner = (1, 2))); t(repeat(1:2, 2))
p(reverse([1, 2, 3])); p(reverse([1, 2, 3, 4], 2, 3)); p(reverse(m)); p(reverse(m, dims = 1)); p(reverse(Int[]))
p(circshift([1, 2, 3], -1)); p(circshift(m, 1)); p(circshift!([1, 2, 3], 4)); p(permutedims([1 2 3; 4 5 6])); p(permutedims(v))
p(permutedims(reshape(1:8, 2, 2, 2), (3, 1, 2))); p(rotl90([1 2 3; 4 5 6])); p(rotr90(m)); p(rotr90(m, 3)); p(rot180(m))
p(invperm([2, 3, 1])); p(isperm([2, 2])); p(permute!([5, 6, 7], [2, 3, 1])); p(invpermute!([5, 6, 7], [2, 3, 1]))
p(v == [1.0, 2.0]); p(v == v'); p([NaN] == [NaN]); p(isequal([NaN], [NaN])); p([1, missing] == [1, 2]); p(v < [1, 2, 0]); p(cmp([2], v))
t(v + v); t(v - [0.5, 1]); t(-m); t(2v); t(m / 2); t(float(v)); p([1.0] ≈ [1.0 + 1e-10]); p(isapprox([0.0], [0.1], atol = 0.2))
fails(() -> [v [1]]); fails(() -> [m; v]); fails(() -> [1 2; 3]); fails(() -> v + [1]); fails(() -> stack([[1], v])); fails(() -> invperm([1, 1]))
