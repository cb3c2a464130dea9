# The program's own arrays, ranges and sorts, and the messages of the library's errors.
struct Ring <: AbstractVector{Int}
    items::Vector{Int}
end
Base.size(r::Ring) = size(r.items)
Base.getindex(r::Ring, i::Int) = r.items[mod1(i, end)]

struct Tagged{T,N} <: AbstractArray{T,N}
    items::Array{T,N}
end
Base.size(t::Tagged) = size(t.items)
Base.getindex(t::Tagged{T,N}, at::Vararg{Int,N}) where {T,N} = t.items[at...]
Base.setindex!(t::Tagged{T,N}, x, at::Vararg{Int,N}) where {T,N} = (t.items[at...] = x)
Base.similar(::Tagged, ::Type{T}, dims::Dims) where {T} = Tagged(zeros(T, dims))

ring = Ring([1, 2, 3])
println(ring[0x05], " ", ring[CartesianIndex(0)])
tagged = Tagged([1 2; 3 4])
display(tagged * tagged)

explain(f) = try f() catch e; e isa BoundsError && print("bounds: "); println(sprint(showerror, e)) end
explain(() -> [1 2; 3 4][3, :])
explain(() -> [1, 2][[true]])
explain(() -> [1 2; 3 4][1, :] = [1, 2, 3])
explain(() -> reshape([1, 2, 3], 2, :))
explain(() -> [[1, 2] [1]])
explain(() -> map(+, [1 2], [1; 2;;]))
explain(() -> only((1, 2)))

struct Torus <: AbstractMatrix{Int}
    items::Matrix{Int}
end
Base.size(t::Torus) = size(t.items)
Base.getindex(t::Torus, i::Int, j::Int) = t.items[mod1(i, end), mod1(j, end)]
Base.setindex!(t::Torus, x, i::Int, j::Int) = (t.items[mod1(i, end), mod1(j, end)] = x)
Base.checkbounds(::Type{Bool}, ::Torus, indices...) = true

torus = Torus([1 2; 3 4])
torus[0, 2:3] = [7, 8]
println(torus[0:2, 2:3])

struct Backwards <: Base.Sort.Algorithm end
Base.sort!(v::AbstractVector, from::Integer, to::Integer, ::Backwards, ::Base.Order.Ordering) = reverse!(v, from, to)
println(sort([1, 3, 2]; alg = Backwards()))

struct Floor
    number::Int
end
Base.isless(a::Floor, b::Floor) = a.number < b.number
Base.:-(a::Floor, b::Floor) = a.number - b.number
Base.:+(a::Floor, k::Int) = Floor(a.number + k)
Base.:-(a::Floor, k::Int) = a + -k
println(collect(Floor(1):2:Floor(4)))
