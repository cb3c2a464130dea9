# Indices of several dimensions at once.

"One index for each of `N` dimensions."
struct CartesianIndex{N}
    I::NTuple{N,Int}
    CartesianIndex{N}(at::NTuple{N,Integer}) where {N} = new{N}(to_dims(at))
end

CartesianIndex(at::NTuple{N,Integer}) where {N} = CartesianIndex{N}(at)
CartesianIndex(parts::Union{Integer,CartesianIndex}...) = CartesianIndex(flat_indices(parts))
CartesianIndex{N}(at::Vararg{Integer,N}) where {N} = CartesianIndex{N}(at)
CartesianIndex{N}() where {N} = oneunit(CartesianIndex{N})
CartesianIndex(::VarTuple) = needs_open_world("a CartesianIndex whose length is known only at run time")

Tuple(i::CartesianIndex) = i.I
convert(::Type{T}, i::CartesianIndex) where {T<:Tuple} = convert(T, i.I)
convert(::Type{T}, i::CartesianIndex{1}) where {T<:Number} = convert(T, i.I[1])
length(::CartesianIndex{N}) where {N} = N
getindex(i::CartesianIndex, d::Integer) = i.I[d]
firstindex(::CartesianIndex) = 1
lastindex(i::CartesianIndex) = length(i)
eltype(::Type{<:CartesianIndex}) = Int
function iterate(::CartesianIndex, state...)
    error("iteration is deliberately unsupported for CartesianIndex. Use `I` rather than `I...`, or use `Tuple(I)...`")
end

zero(::Union{CartesianIndex{N},Type{CartesianIndex{N}}}) where {N} = CartesianIndex(ntuple(_ -> 0, Val(N)))
oneunit(::Union{CartesianIndex{N},Type{CartesianIndex{N}}}) where {N} = CartesianIndex(ntuple(_ -> 1, Val(N)))
one(i::Union{CartesianIndex,Type{<:CartesianIndex}}) = oneunit(i)
+(i::CartesianIndex) = i
-(i::CartesianIndex) = CartesianIndex(map(-, i.I))
+(i::CartesianIndex{N}, j::CartesianIndex{N}) where {N} = CartesianIndex(map(+, i.I, j.I))
-(i::CartesianIndex{N}, j::CartesianIndex{N}) where {N} = CartesianIndex(map(-, i.I, j.I))
*(k::Integer, i::CartesianIndex) = CartesianIndex(map(x -> k * x, i.I))
*(i::CartesianIndex, k::Integer) = k * i
min(i::CartesianIndex{N}, j::CartesianIndex{N}) where {N} = CartesianIndex(map(min, i.I, j.I))
max(i::CartesianIndex{N}, j::CartesianIndex{N}) where {N} = CartesianIndex(map(max, i.I, j.I))
==(i::CartesianIndex{N}, j::CartesianIndex{N}) where {N} = i.I == j.I
isless(i::CartesianIndex{N}, j::CartesianIndex{N}) where {N} = isless(reverse(i.I), reverse(j.I))
hash(i::CartesianIndex, h::UInt) = fold_tuple((sofar, x) -> hash(x, sofar), h + 0xd60ca92f8284b8b0, i.I)

"Every `CartesianIndex` of an array, of a size, or of a tuple of ranges."
struct CartesianIndices{N,R<:Tuple} <: AbstractArray{CartesianIndex{N},N}
    indices::R
    CartesianIndices(ranges::NTuple{N,OrdinalRange{Int}}) where {N} = new{N,typeof(ranges)}(ranges)
end

CartesianIndices(dims::Tuple) = CartesianIndices(map(to_axis, dims))
CartesianIndices(a::AbstractArray) = CartesianIndices(axes(a))
CartesianIndices(corner::CartesianIndex) = CartesianIndices(corner.I)
convert(::Type{CartesianIndices{N,R}}, c::CartesianIndices{N}) where {N,R} = CartesianIndices(convert(R, c.indices))
function promote_rule(::Type{CartesianIndices{N,R}}, ::Type{CartesianIndices{N,S}}) where {N,R,S}
    return CartesianIndices{N,Tuple{map(promote_type, fieldtypes(R), fieldtypes(S))...}}
end
(:)(from::CartesianIndex{N}, to::CartesianIndex{N}) where {N} = CartesianIndices(map(:, from.I, to.I))
function (:)(from::CartesianIndex{N}, by::CartesianIndex{N}, to::CartesianIndex{N}) where {N}
    return CartesianIndices(map(:, from.I, by.I, to.I))
end

to_axis(n::Integer) = OneTo(Int(n))
to_axis(r::OrdinalRange{Int}) = r
to_axis(r::AbstractUnitRange{Int}) = r
to_axis(r::OrdinalRange{<:Integer}) = Int(first(r)):Int(step(r)):Int(last(r))
to_axis(r::AbstractUnitRange{<:Integer}) = r isa OneTo ? OneTo(Int(last(r))) : Int(first(r)):Int(last(r))

size(c::CartesianIndices) = map(length, c.indices)
first(c::CartesianIndices) = CartesianIndex(map(first, c.indices))
last(c::CartesianIndices) = CartesianIndex(map(last, c.indices))
step(c::CartesianIndices) = CartesianIndex(map(step, c.indices))
function reverse(c::CartesianIndices{N}; dims = :) where {N}
    dims isa Colon && return CartesianIndices(map(reverse, c.indices))
    check(all(in(1:N), dims) && allunique(dims), throw_argument_error, roughly("invalid dimensions in reverse"))
    return CartesianIndices(ntuple(d -> d in dims ? reverse(c.indices[d]) : c.indices[d], Val(N)))
end
@inline in(i::CartesianIndex{N}, c::CartesianIndices{N}) where {N} = fold_tuple(&, true, map(in, i.I, c.indices))

function getindex(c::CartesianIndices{N}, at::Vararg{Int,N}) where {N}
    checkbounds(c, at...)
    return CartesianIndex(map(getindex, c.indices, at))
end

function getindex(c::CartesianIndices{N}, spans::Vararg{Union{OrdinalRange{Int,Int},Colon},N}) where {N}
    checkbounds(c, spans...)
    return CartesianIndices(map(getindex, c.indices, spans))
end
getindex(c::CartesianIndices{N}, part::CartesianIndices{N}) where {N} = c[part.indices...]
intersect(a::CartesianIndices{N}, b::CartesianIndices{N}) where {N} = CartesianIndices(map(∩, a.indices, b.indices))

@inline iterate(c::CartesianIndices) = isempty(c) ? nothing : (first(c), first(c))
@inline function iterate(c::CartesianIndices, previous::CartesianIndex)
    has_next, at = next_in_ranges(previous.I, c.indices)
    return has_next ? (CartesianIndex(at), CartesianIndex(at)) : nothing
end

fold(step, total, c::CartesianIndices) = fold_nested((sofar, at) -> step(sofar, CartesianIndex(at)), total, c.indices, ())

broadcasted(::typeof(+), c::CartesianIndices{N}, i::CartesianIndex{N}) where {N} =
    CartesianIndices(map(.+, c.indices, i.I))
broadcasted(::typeof(+), i::CartesianIndex{N}, c::CartesianIndices{N}) where {N} = c .+ i
broadcasted(::typeof(-), c::CartesianIndices{N}, i::CartesianIndex{N}) where {N} = c .+ -i

next_in_ranges(::Tuple{}, ranges) = (false, ())
@inline function next_in_ranges(at::Tuple, ranges)
    at[1] == last(ranges[1]) || return (true, (at[1] + step(ranges[1]), tail(at)...))
    has_next, later = next_in_ranges(tail(at), tail(ranges))
    return (has_next, (first(ranges[1]), later...))
end

"The array whose elements are their own linear indices."
struct LinearIndices{N,R<:Tuple} <: AbstractArray{Int,N}
    indices::R
    LinearIndices(ranges::NTuple{N,AbstractUnitRange{Int}}) where {N} = new{N,typeof(ranges)}(ranges)
end

LinearIndices(dims::Tuple) = LinearIndices(map(to_axis, dims))
LinearIndices(a::AbstractArray) = LinearIndices(axes(a))
function LinearIndices(c::CartesianIndices)
    has_unit_steps = all(r -> step(r) == 1, c.indices)
    check(has_unit_steps, throw_argument_error, roughly("LinearIndices for CartesianIndices with non-1 step size is not yet supported."))
    return LinearIndices(map(r -> r isa AbstractUnitRange ? r : first(r):last(r), c.indices))
end

IndexStyle(::Type{<:LinearIndices}) = IndexLinear()
size(l::LinearIndices) = map(length, l.indices)
first(::LinearIndices) = 1
last(l::LinearIndices) = length(l)
copy(indices::Union{LinearIndices,CartesianIndices}) = indices
getindex(l::LinearIndices, i::Int) = check_index(i - 1, length(l), throw_bounds_error, l, i) + 1
getindex(l::LinearIndices, span::AbstractRange{Int}) = (checkbounds(l, span); (1:length(l))[span])

nextind(a::AbstractArray, i::CartesianIndex) = CartesianIndex(next_subscripts(i.I, size(a)))
function prevind(a::AbstractArray, i::CartesianIndex)
    position = linear_index(size(a), i.I) - 1
    return position >= 1 ? CartesianIndices(a)[position] : CartesianIndex(front(size(a))..., 0)
end
