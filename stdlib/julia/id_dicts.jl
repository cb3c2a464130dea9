# IdDict and IdSet, which compare by `===`: a Dict whose keys are wrapped.

struct ByIdentity{K}
    key::K
end

hash(wrapped::ByIdentity) = objectid(wrapped.key)
isequal(a::ByIdentity, b::ByIdentity) = a.key === b.key

"A dictionary that compares its keys with `===`."
struct IdDict{K,V} <: AbstractDict{K,V}
    table::Dict{ByIdentity{K},V}
    IdDict{K,V}() where {K,V} = new{K,V}(Dict{ByIdentity{K},V}())
end

IdDict{K,V}(items) where {K,V} = store_all!(IdDict{K,V}(), items isa Pair ? (items,) : items)
IdDict{K,V}(a::Pair, b::Pair, rest::Pair...) where {K,V} = IdDict{K,V}((a, b, rest...))
IdDict() = IdDict{Any,Any}()
IdDict(items) = dict_of(IdDict, items isa Pair ? (items,) : items)

function IdDict(a::Pair, b::Pair, rest::Pair...)
    entries = (a, b, rest...)
    return IdDict{shared_field_type(entries, 1),shared_field_type(entries, 2)}(entries)
end

"The type of the field `i` of some pairs, or Any if they differ in it."
@constprop function shared_field_type(entries::Tuple, i::Int)
    T = fieldtype(eltype(entries), i)
    return type_is_concrete(T) ? T : Any
end

by_identity(key) = new(ByIdentity{typeof(key)}, key)

length(d::IdDict) = length(d.table)
get(d::IdDict, key, default) = get(d.table, by_identity(key), default)
delete!(d::IdDict, key) = (delete!(d.table, by_identity(key)); d)
empty!(d::IdDict) = (empty!(d.table); d)
empty(::IdDict, ::Type{K}, ::Type{V}) where {K,V} = IdDict{K,V}()
pop!(d::IdDict, key, default) = pop!(d.table, by_identity(key), default)
pop!(d::IdDict, key) = haskey(d, key) ? pop!(d.table, by_identity(key)) : throw_key_error(key)

function setindex!(d::IdDict{K}, value, key) where {K}
    key isa K || throw(TypeError(Symbol("dict key"), K, key))
    d.table[new(ByIdentity{K}, key)] = value
    d
end

function iterate(d::IdDict{K,V}, state...) where {K,V}
    next = iterate(d.table, state...)
    next === nothing ? nothing : (new(Pair{K,V}, next[1].first.key, next[1].second), next[2])
end

"A set that compares its elements with `===`, and keeps them in the order of their arrival."
mutable struct IdSet{T} <: AbstractSet{T}
    # The number of each element's arrival.
    dict::IdDict{T,Int}
    arrivals::Int
    IdSet{T}() where {T} = new{T}(IdDict{T,Int}(), 0)
end

push!(s::IdSet, x) = (get!(s.dict, x, s.arrivals += 1); s)

function iterate(s::IdSet, (entries, i) = (sort!(collect(s.dict); by = last), 1))
    i > length(entries) ? nothing : (entries[i].first, (entries, i + 1))
end

IdSet{T}(items) where {T} = union!(IdSet{T}(), items)
IdSet() = IdSet{Any}()
IdSet(items) = IdSet{eltype(items)}(items)

empty(::IdSet, ::Type{T}) where {T} = IdSet{T}()
