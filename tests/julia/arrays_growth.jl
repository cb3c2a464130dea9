# Making vectors, and growing and shrinking them at both ends.
t(x) = println(repr(x), " :: ", typeof(x))
p(x) = println(repr(x))
fails(f) = println(try f() catch e; typeof(e) end)
t([]); t([1, 2.5]); t([1, nothing]); t(UInt8[1, 2]); t([[1], [2.5]]); t(Vector{Int}()); t(Vector{Float64}(1:2))
t(zeros(2)); t(zeros(Int, 1, 2)); t(ones(Bool, 2)); t(fill("a", 1, 1)); t(fill(3)); t(trues(2)); t(falses(1, 2)); t(zero([1.5]))
t(Vector{String}(undef, 1)); t(Vector{Union{Nothing,Int}}(nothing, 2)); t(BitVector([1, 0])); t(convert(Vector{Float64}, [1]))
p(isassigned(Vector{String}(undef, 1), 1)); p(isassigned([1], 1)); p(isassigned([1], 2)); p(sizeof(Int32[1, 2]))
v = [1, 2, 3]
p(push!(v, 4, 5)); p(pushfirst!(v, -1, 0)); p(pop!(v)); p(popfirst!(v)); p(append!(v, 7:8, (9,))); p(prepend!(v, [-3], [-2]))
p(insert!(v, 1, 10)); p(insert!(v, length(v) + 1, 11)); p(deleteat!(v, 1)); p(deleteat!(v, 2:3)); p(deleteat!(v, (1, 3)))
p(deleteat!(v, isodd.(v))); p(append!(v, v)); p(popat!(v, 2)); p(popat!(v, 20, :none)); p(splice!(v, 1)); p(splice!(v, 2:1, [5, 6])); p(v)
p(splice!(v, 1:2, 0)); p(v); p(keepat!(v, [1, 3])); p(resize!(v, 1)); p(sizehint!(v, 100)); p(empty!(v)); t(empty([1.5]))
function churn(n)
    queue = String[]
    total = 0
    for i in 1:n
        i % 3 == 0 ? pushfirst!(queue, string(i)) : push!(queue, string(i))
        i % 2 == 0 && (total += parse(Int, popfirst!(queue)))
        i % 7 == 0 && (total -= parse(Int, pop!(queue)))
    end
    return (total, length(queue), queue[1], queue[end])
end
p(churn(1000))
p(copyto!(zeros(Int, 4), 2:3)); p(copyto!([1, 2, 3, 4], 2, [7, 8, 9], 2, 2)); p(copy!([1], [2, 3])); p(copyto!([0, 0], (x for x in 1:2)))
w = collect(1:5)
p(copyto!(w, 2, w, 1, 4)); p(first(w, 2)); p(last(w, 9)); p(get(w, 0, -1)); p(only([2]))
popfirst!(w)
m = reshape(w, 2, :)
m[1] = 9
p(w); p(m); t(reshape(1:4, 2, 2)); t(vec(m)); t(dropdims(ones(1, 2), dims = 1))
fails(() -> pop!(Int[])); fails(() -> popfirst!([])); fails(() -> zeros(-1)); fails(() -> zeros(2, -1)); fails(() -> push!([1], 1.5))
fails(() -> insert!([1], 3, 1)); fails(() -> deleteat!([1, 2], [2, 1])); fails(() -> deleteat!([1], 2)); fails(() -> resize!([1], -1))
fails(() -> copyto!([1], [1, 2])); fails(() -> Vector{String}(undef, 1)[1]); fails(() -> reshape([1, 2, 3], 2, :)); fails(() -> only([1, 2]))
