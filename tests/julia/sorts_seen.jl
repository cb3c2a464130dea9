# What a program can see of how a sort works: its comparisons, and the order that a partial sort leaves.
using Statistics

scrambled(n) = [i * i * 7919 % 1009 - 300 for i in 1:n]
digest(items) = foldl((code, x) -> (31 * code + hash(x) % 1000003) % 1000003, items; init = UInt(0)) % Int

function comparisons(sorter, items; options...)
    seen = Int[]
    sorter(items; lt = (a, b) -> (push!(seen, a, b); a < b), options...)
    return length(seen), digest(seen)
end

for n in (5, 11, 21, 22, 100, 700)
    v = scrambled(n)
    println(n, comparisons(sort, v), comparisons(sort, v; rev = true), comparisons(sort, sort(v)), comparisons(sortperm, v))
    println(comparisons(sort, v; alg = MergeSort), comparisons(sort, v; alg = InsertionSort), comparisons(sort, v; alg = QuickSort))
    calls = Ref(0)
    println(digest(sort(v; by = _ -> (calls[] = (calls[] * 75 + 74) % 65537))), " ", digest(sort(v; lt = (a, b) -> a % 5 <= b % 5)))
end
println(comparisons(sort, (5, 3, 8, 1, 9, 2, 7)), comparisons(sort, reshape(scrambled(90), 3, 30); dims = 2))

struct Loose
    rank::Int
    name::Int
end
Base.isless(a::Loose, b::Loose) = a.rank <= b.rank
println([x.name for x in sort([Loose(i % 3, i) for i in 1:30])])

for n in (12, 13, 40, 259, 1000, 5000), k in (1:1, 2:6, n÷2:n÷2+1, n:n), rev in (false, true)
    integers = scrambled(n)
    floats = [x % 50 == 0 ? NaN : x / 4 for x in integers]
    gaps = [x % 7 == 0 ? missing : x for x in integers]
    indices = zeros(Int, n)
    partialsortperm!(indices, floats, k; rev)
    partialsort!(integers, k; rev)
    partialsort!(floats, k; rev)
    partialsort!(gaps, k; rev)
    println(digest.((integers, floats, coalesce.(gaps, 0), indices)))
end
v = scrambled(50)
println(median!(v), v)
println(quantile!(v, [0.1, 0.2]), v)
