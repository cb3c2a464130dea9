# Hash codes, dictionaries and sets, whose order follows from the codes.
report(xs...) = println(join(map(repr, xs), " | "))
failure(f) = try f() catch e; typeof(e) end
report(hash(1), hash(-1, UInt(7)), hash(1.5), hash(NaN), hash(-0.0), hash('é'), hash(:name), hash(:name, UInt(1)), hash((1, 'a')), hash(()), hash(1 => 2))
report(hash(""), hash("eight..."), hash("nine....."), hash("exactly sixteen."), hash("a good deal longer than sixteen"), hash([1 2; 3 4]), hash(Set([1])))
report(hash(2.0) == hash(0x02), hash(Int128(2)^80) == hash(2.0^80), hash(Int128(3)^70), hash(1:3) == hash([1, 2, 3]), hash(SubString("xab", 2)) == hash("ab"))
d = Dict(i => i^2 for i in 1:12)
report(d, get(d, 0, -1), get(() -> 0, d, 2), get!(d, 13, 1), pop!(d, 1), pop!(d, 1, nothing), haskey(d, 2.0), (2 => 4) in d, length(d))
report(failure(() -> d[0]), failure(() -> pop!(d, 0)), failure(() -> d[0.5] = 1), failure(() -> d[1] = 0.5), failure(() -> pop!(Dict())))
for i in 14:300
    d[i] = i
    i % 40 == 0 || delete!(d, i - 7)
end
report(collect(keys(d)), sum(values(d)), filter(p -> p.first < 5, d), length(filter!(p -> iseven(p.first), copy(d))), empty!(d), isempty(d))
report(Dict(1 => 2, 3 => 4.0), Dict("a" => 1, :b => 2) isa Dict{Any,Int}, Dict([(1, 'a')]), Dict(zip("ab", 1:2)), Dict{Int,Float64}(1 => 2))
report(merge(Dict(1 => 1), Dict(2 => 2.5)), mergewith(+, Dict(:x => 1), Dict(:x => 2)), Dict(1 => NaN) == Dict(1 => NaN), isequal(Dict(1 => NaN), Dict(1 => NaN)))
fibonacci(memo, n) = get!(() -> n < 2 ? n : fibonacci(memo, n - 1) + fibonacci(memo, n - 2), memo, n)
grid = Dict{Tuple{Int,Int},Char}()
grid[1, 2] = 'x'
report(fibonacci(Dict{Int,Int}(), 80), grid, grid[1, 2])
struct Point
    x::Int
    label::String
end
mutable struct Cell
    x::Int
end
cell = Cell(1)
cells = Set([cell, Cell(1), cell])
cell.x = 2
report(length(Set([Point(1, "a"), Point(1, string('a')), Point(2, "a")])), length(cells), cell in cells, length(IdDict([1] => 1, [1] => 2)))
a, b = Set(1:2:15), Set(1:3:30)
report(a, a ∪ b, a ∩ b, setdiff(a, b), symdiff(a, b), a ∩ [1.0, 2.0], Set("hello"), Set(x % 3 for x in 1:9), filter(>(9), a), Set([nothing]))
report([1, 3] ⊆ a, a ⊊ a, a ⊇ Set(), isdisjoint(a, [2]), issetequal([1, 1, 2], [2, 1]), a == copy(a), pop!(a, 3), pop!(a, 3, 0), in!(3, a), in!(3, a))
bits = BitSet([70, -3, 5])
report(bits, 5 in bits, 6 in bits, length(bits), first(bits), last(bits), union(bits, [1]), intersect(bits, 0:99), pop!(bits), delete!(bits, -3))
other = BitSet([5, 200, -100])
report(union(bits, other), intersect(other, bits), setdiff(other, bits), symdiff(other, bits), replace(Set([1]), 1 => 2))
counts = Dict{String,Int}("a" => 0)
for word in split("a b a c b a")
    counts[word] = get(counts, word, 0) + 1
    counts[word] == 2 && haskey(counts, "b") && delete!(counts, "b")
end
report(counts)
report(collect(IdSet{Any}(Any[true, 1, 1.0, 1])), setdiff(1:5, [2, 2], [5]), intersect([3, 1, 3], [1, 3]), unique!([2, 1, 2]))
