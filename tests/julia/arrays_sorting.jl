# Sorting by merging and by radix, partial sorts and binary search.
t(x) = println(repr(x), " :: ", typeof(x))
p(x) = println(repr(x))
fails(f) = println(try f() catch e; typeof(e) end)
p(sort([3, 1, 2])); p(sort(Int[])); p(sort([2.5, NaN, -0.0, 0.0, -Inf])); p(sort([2, missing, 1])); p(sort(["b", "A", "a"], by = lowercase, rev = true))
p(sort([1, 2, 3], lt = >)); p(sort([1, 3, 2], order = Base.Order.Reverse)); p(sort([3 1; 2 4], dims = 1)); p(sort([3 1; 2 4], dims = 2))
p(sortperm([2, 1, 2, 1])); p(sortperm([2, 1, 2, 1], rev = true)); p(sortslices([2 1; 1 9; 1 2], dims = 1)); p(sort!(view([5, 4, 3, 2], 1:2:3)))
digest(items) = foldl((h, x) -> hash(x, h), items; init = UInt(0))
noise(n) = accumulate((s, _) -> s * 6364136223846793005 + 1442695040888963407, 1:n; init = 1)
for n in (21, 199, 200, 5000)
    wide = noise(n)
    narrow = wide .>> 60
    floats = [i % 50 == 0 ? NaN : i % 51 == 0 ? -0.0 : x / 2.0^(i % 70) for (i, x) in enumerate(wide)]
    println(digest(sort(wide)), " ", digest(sort(narrow, rev = true)), " ", digest(sort(floats)), " ", digest(sortperm(floats, rev = true)))
    println(digest(sort(wide, by = x -> x % 7)), " ", digest(sort(wide, lt = (a, b) -> a % 7 < b % 7)), " ", digest(sort(string.(narrow))))
    println(digest(sort(string.(wide .>> 30), rev = true)), " ", digest(sort(tuple.(narrow, string.(wide .% 5), floats))), " ", digest(sortperm(tuple.(narrow))))
    println(partialsort(wide, 10), " ", partialsort(narrow, n - 2:n), " ", partialsortperm(narrow, 1:4), " ", partialsort(floats, 3, rev = true))
end
p(issorted([1, 1, 2])); p(issorted([1, 1], lt = <=)); p(issorted("cba", rev = true)); p(issorted(Int[]))
v = [1, 3, 3, 8]
p(searchsorted(v, 3)); p(searchsorted(v, 4)); p(searchsortedfirst(v, 9)); p(searchsortedlast(v, 0)); p(insorted(8.0, v)); p(searchsorted(Int[], 1))
p(searchsortedfirst(10:10:50, 25)); p(searchsortedlast([9, 5, 1], 5, rev = true))
fails(() -> sort(Any[1, "a"])); fails(() -> sort([1 2])); fails(() -> partialsort(v, 5))
