# Tuples, named tuples, pairs, and the functions that combine functions.
report(xs...) = println(join(map(repr, xs), " | "))
failure(f) = try f() catch e; typeof(e) end
t = (1, 2.5, "c", :d)
report(t[2], t[end], t[2:3], t[[4, 1]], t[3:2], Base.tail(t), Base.front(t), reverse(t), Base.setindex(t, 0, 2), get(t, 9, nothing))
report(failure(() -> t[5]), failure(() -> t[0]), failure(() -> first(())), only((1,)), isempty(()), eltype((1, 2.0)), eltype((1, nothing)), eltype(()))
report(map(abs, (-1, -2.0)), map(+, (1, 2), (10, 20)), map(+, (1,), (2,), (3,)), ntuple(i -> i^2, 5), ntuple(identity, Val(0)), filter(isodd, (1, 2, 3)))
report(sum((1, 2.5)), sum((0x80, 0x80)), prod((2, 3)), prod(()), maximum((1, 3, 2)), minimum((2.0, 1)), 2 in (1, 2), 3 in (), sort((3, 1, 2)))
report((1, 2) == (1.0, 2), (1, 2) == (1,), (1, 2) < (1, 3), (1, 2) < (1, 2, 0), () < (), isless((NaN,), (1,)), isequal((NaN,), (NaN,)), (1, missing) == (1, 2))
report(Tuple([1, 2]), Tuple("ab"), Tuple(1:3) === (1, 2, 3), NTuple{2,Float64}([1, 2]), convert(Tuple{Float64,Int}, (1, 2.0)), ntuple(i -> 2i, 14))
a, rest... = t
front..., z = (1, 2, 3)
report(a, rest, front, z, max([3, 9, 4]...), +(1:100...), tuple(0, [1, 2]..., 3))
nt = (a = 1, b = "x")
report(nt.a, nt[2], nt[:b], nt[(:b,)], keys(nt), values(nt), merge(nt, (b = 2, c = 3)), haskey(nt, :c), get(nt, :c, 0), map(string, nt))
report(nt == (a = 1.0, b = "x"), nt == (b = 1, a = "x"), (a = 1,) < (a = 2,), NamedTuple{(:p, :q)}((1, 2)), Base.structdiff(nt, (a = 0,)), (; :k => 1))
keywords(; x = 0, others...) = (x, length(others), keys(others), values(others), get(others, :y, 0))
report(keywords(), keywords(y = 2, x = 1), collect(pairs(nt)), collect(pairs([5, 6])), collect(pairs((7,))))
p = 1 => "one"
report(first(p), last(p), p[2], reverse(p), p == (1.0 => "one"), isless(p, 2 => "a"), collect(1 => 2), [1 => 2, 1.5 => 3])
box = Ref(1)
box[] += 2.0
report(box[], failure(() -> box[] = 0.5), isassigned(Ref{String}()), something(nothing, Some(nothing)), something(nothing, 2), isnothing(0))
report((sqrt ∘ abs)(-4), (!iseven)(3), 3 |> inv, (==(1))(1.0), in(1:3)(4), Base.Fix1(-, 10)(1), Returns(7)(1, 2), splat(+)((1, 2)), ifelse(false, 1, "b"))
report(missing + 1, missing == missing, isequal(missing, missing), missing & false, missing | false, isless(1, missing), coalesce(missing, 2), max(1, missing))
report(fieldnames(Pair), fieldtypes(Rational{Int8}), hasfield(Complex, :im), supertype(Int), nameof(Vector), typejoin(Int, Float64), sizeof(Int16))
report(isbits(1), isbits("s"), ismutable([1]), isconcretetype(Real), isabstracttype(Real), nonmissingtype(Union{Int,Missing}), Val(3))
mutable struct Link
    items::Vector{Int}
    next::Union{Link,Nothing}
end
ring = Link([1], nothing)
ring.next = Link(ring.items, ring)
twin = deepcopy(ring)
report(twin.next.next === twin, twin.items === twin.next.items, twin.items === ring.items, deepcopy([[1], [2]]), deepcopy(Dict(1 => [2])))
println(@NamedTuple{x::Int, y::Float32}[(1, 2), (x = 3, y = 4)])
println(convert(Some{Float64}, Some(1)))
