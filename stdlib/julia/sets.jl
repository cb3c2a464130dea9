# Set, and the operations of every kind of set. Each fills its result as Julia does, since that decides the order.

"A collection of distinct elements."
abstract type AbstractSet{T} end

"A set that compares its elements with `isequal`."
struct Set{T} <: AbstractSet{T}
    dict::Dict{T,Nothing}
    Set{T}() where {T} = new{T}(Dict{T,Nothing}())
end

function Set{T}(items) where {T}
    items isa Union{Set{T},KeySet{T,<:Dict}} || return union!(Set{T}(), items)
    new(Set{T}, with_values(items.dict, buffer_new(Nothing, capacity(items.dict))))
end

Set() = Set{Any}()

function Set(items)
    IteratorEltype(items) isa HasEltype && return Set{eltype(items)}(items)
    T = inferred_eltype(items)
    if type_is_concrete(T)
        D = eltype_if_empty(estimated_eltype(items), T)
        D === T && return noting_guessed_table(Set{T}(items), items, estimated_eltype(items))
        grown = fold(push!, Set{T}(), items)
        return isempty(grown) ? Set{D}() : grown
    end
    listed = collect(items)
    E = eltype(listed)
    is_presized(items, E) && return Set{E}(listed)
    widenings = Int[]
    type_is_concrete(E) || widest_type(identity, listed, widenings)
    s = Set{E}()
    for (i, x) in enumerate(listed)
        i in widenings && (s = union!(Set{E}(), s))
        push!(s, x)
    end
    s
end

const DictSet = Union{Set,IdSet}

length(s::DictSet) = length(s.dict)
in(x, s::DictSet) = haskey(s.dict, x)
push!(s::Set, x) = (s.dict[x] = nothing; s)
delete!(s::DictSet, x) = (delete!(s.dict, x); s)
empty!(s::DictSet) = (empty!(s.dict); s)
@inline iterate(s::Set) = iterate(keys(s.dict))
@inline iterate(s::Set, state) = iterate(keys(s.dict), state)
sizehint!(s::Set, n; shrink::Bool = true) = (sizehint!(s.dict, n; shrink); s)
pop!(s::Set) = isempty(s) ? throw_argument_error("set must be non-empty") : pop!(s.dict).first

function pop!(s::AbstractSet, x, default = Absent())
    x in s || return default isa Absent ? throw_key_error(x) : default
    stored = s isa Set ? getkey(s.dict, x, x) : x
    delete!(s, x)
    stored
end

"Whether `x` was in the set, in which it now is."
function in!(x, s::AbstractSet)
    count = length(s)
    s isa Set ? get!(s.dict, convert(eltype(s), x), nothing) : push!(s, x)
    length(s) == count
end

eltype(::Type{<:AbstractSet{T}}) where {T} = T
isempty(s::AbstractSet) = length(s) == 0
push!(s::AbstractSet, a, b, rest...) = fold_tuple(push!, push!(push!(s, a), b), rest)
sizehint!(s::AbstractSet, n; shrink = true) = s
empty(s::AbstractSet) = empty(s, eltype(s))
empty(::AbstractSet, ::Type{T}) where {T} = Set{T}()
copy(s::AbstractSet{T}) where {T} = s isa Union{Set,KeySet} ? Set{T}(s) : union!(empty(s), s)
copy!(to::AbstractSet, from::AbstractSet) = to === from ? to : union!(empty!(to), from)
convert(::Type{S}, s::AbstractSet) where {S<:AbstractSet} = s isa S ? s : S(s)
map(f, ::AbstractSet) = error("map is not defined on sets")
filter(keep, s::AbstractSet) = fold(push!, empty(s), Filter(keep, s))
filter!(keep, s::Set) = (filter!(pair -> keep(pair.first), s.dict); s)
filter!(keep, s::AbstractSet) = setdiff!(s, collect(Filter(!keep, s)))
allunique(::Union{AbstractSet,AbstractDict}) = true

const ∪ = union
const ∩ = intersect
const ⊆ = issubset

# An empty set like `s`, for its elements and those of the others.
empty_for(s, others) = empty(s, fold_tuple((T, other) -> promote_type(T, eltype(other)), eltype(s), others))

union!(s::AbstractSet, others...) = fold_tuple(add_all!, s, others)

function add_all!(s, items)
    s isa Set && haslength(items) && reserve_slots!(s.dict, length(s) + Int(length(items)))
    for x in items
        push!(s, x)
    end
    s
end

union(s::AbstractSet) = copy(s)
union(s::AbstractSet, others...) = union!(empty_for(s, others), s, others...)

intersect!(s::AbstractSet, others...) = fold_tuple((kept, other) -> filter!(in(as_set(other)), kept), s, others)
intersect(s::AbstractSet) = copy(s)

function intersect(s::AbstractSet, a, b, rest...)
    others = (a, b, rest...)
    # A large set meets the shortest of the others first.
    shortest = length(s) > 50 && all(haslength, others) ? argmin(map(length, others)) : 1
    wide = empty_for(s, others)
    common = intersect(s, others[shortest])
    intersect!(common isa typeof(wide) ? common : union!(wide, s), others...)
end

function intersect(s::AbstractSet, other)
    result = empty_for(s, (other,))
    has_fast_in(other) && length(s) < length(other) && return fold(push!, result, Filter(in(other), s))
    fold(push!, result, Filter(in(s), other))
end

setdiff(s::AbstractSet, others...) = setdiff!(copy(s), others...)
setdiff!(s::AbstractSet, others...) = fold_tuple(remove_all!, s, others)

function remove_all!(s, items)
    s isa Set && items isa Set && 2 * length(s) < length(items) && return filter!(!in(items), s)
    fold(delete!, s, items)
end

symdiff(s::AbstractSet) = copy(s)
symdiff(s::AbstractSet, others...) = symdiff!(empty_for(s, others), s, others...)
symdiff!(s::AbstractSet, others...) = fold_tuple(toggle_all!, s, others)

function toggle_all!(s, items)
    for x in as_set(items)
        x in s ? delete!(s, x) : push!(s, x)
    end
    s
end

as_set(items) = items isa AbstractSet ? items : Set(items)
has_fast_in(items) = items isa Union{AbstractSet,AbstractDict,AbstractRange}

"Whether every element of `a` is in `b`."
function issubset(a, b)
    !has_fast_in(b) && haslength(b) && length(b) > 70 && return issubset(a, Set(b))
    all(in(b), a)
end

issubset(b) = Fix2(issubset, b)
⊇(a, b) = issubset(b, a)
⊈(a, b) = !issubset(a, b)
⊉(a, b) = !issubset(b, a)
⊊(a, b) = as_set(a) < as_set(b)
⊋(a, b) = b ⊊ a
⊇(b) = Fix2(⊇, b)
⊈(b) = Fix2(⊈, b)
⊉(b) = Fix2(⊉, b)
⊊(b) = Fix2(⊊, b)
⊋(b) = Fix2(⊋, b)

"Whether the two have the same elements, in any order and number."
issetequal(a, b) = as_set(a) == as_set(b)
issetequal(b) = Fix2(issetequal, b)

"Whether the two have no element in common."
isdisjoint(a, b) = haslength(a) && haslength(b) && length(b) < length(a) ? !overlaps(b, a) : !overlaps(a, b)
isdisjoint(b) = Fix2(isdisjoint, b)
function isdisjoint(a::OrdinalRange{<:Integer}, b::OrdinalRange{<:Integer})
    abs(step(a)) == abs(step(b)) == 1 || return invoke(isdisjoint, Tuple{Any,Any}, a, b)
    return isempty(a) || isempty(b) || max(minimum(a), minimum(b)) > min(maximum(a), maximum(b))
end

# The choice of what to search shows, since a set compares by `isequal` and an array by `==`.
function overlaps(shorter, longer)
    has_fast_in(longer) && return any(in(longer), shorter)
    has_fast_in(shorter) && return any(in(shorter), longer)
    return haslength(longer) && length(longer) < 70 ? any(in(longer), shorter) : any(in(Set(longer)), shorter)
end

==(a::AbstractSet, b::AbstractSet) = length(a) == length(b) && issubset(a, b)
<(a::AbstractSet, b::AbstractSet) = length(a) < length(b) && issubset(a, b)
<=(a::AbstractSet, b::AbstractSet) = issubset(a, b)
