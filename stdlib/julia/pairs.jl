# A view of an indexed collection as a dictionary from its indices to its elements.

struct Pairs{K,V,I,A} <: AbstractDict{K,V}
    data::A
    itr::I
end

Pairs(data, indices) = new(Pairs{eltype(indices),eltype(data),typeof(indices),typeof(data)}, data, indices)

"An iterator over `key => value` for each element."
pairs(items) = Generator(pair -> pair[1] => pair[2], zip(keys(items), values(items)))
pairs(s::AbstractString) = IterableStatePairs(s)
pairs(items::Union{AbstractArray,Tuple}) = Pairs(items, keys(items))
pairs(nt::NamedTuple) = new(Pairs{Symbol,eltype(typeof(nt)),Nothing,typeof(nt)}, nt, nothing)

"An iterator over the values of a collection."
values(items) = items
values(p::Pairs) = getfield(p, :data)
keys(p::Pairs) = getfield(p, :itr) === nothing ? keys(values(p)) : getfield(p, :itr)

length(p::Pairs) = length(keys(p))
size(p::Pairs) = size(keys(p))
axes(p::Pairs) = axes(keys(p))
IteratorSize(::Type{<:Pairs{K,V,I}}) where {K,V,I} = I === Nothing ? HasLength() : IteratorSize(I)

function iterate(p::Pairs{K,V}, state...) where {K,V}
    next = iterate(keys(p), state...)
    next === nothing ? nothing : (new(Pair{K,V}, next[1], values(p)[next[1]]), next[2])
end

haskey(p::Pairs, key) = values(p) isa NamedTuple ? key isa Symbol && isdefined(values(p), key) : key in keys(p)
getindex(p::Pairs, key) = values(p)[key]
setindex!(p::Pairs, x, key) = (values(p)[key] = x; p)
get(p::Pairs, key, default) = haskey(p, key) ? values(p)[key] : default
last(p::Pairs{K,V}) where {K,V} = new(Pair{K,V}, last(keys(p)), values(p)[last(keys(p))])
