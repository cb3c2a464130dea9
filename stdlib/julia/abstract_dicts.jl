# What every dictionary has, derived from `iterate`, `length`, `get` and `setindex!`.

"A collection of `key => value` pairs with distinct keys."
abstract type AbstractDict{K,V} end

# The default that no dictionary holds.
struct Absent end

eltype(::Type{<:AbstractDict{K,V}}) where {K,V} = Pair{K,V}
keytype(::Type{<:AbstractDict{K}}) where {K} = K
keytype(d::AbstractDict) = keytype(typeof(d))
valtype(::Type{<:AbstractDict{K,V}}) where {K,V} = V
valtype(d::AbstractDict) = valtype(typeof(d))
isempty(d::AbstractDict) = length(d) == 0

"Whether the dictionary has the key."
haskey(d::AbstractDict, key) = !(get(d, key, Absent()) isa Absent)

function getindex(d::AbstractDict, key)
    value = get(d, key, Absent())
    value isa Absent ? throw_key_error(key) : value
end

getindex(d::AbstractDict, a, b, rest...) = d[(a, b, rest...)]
setindex!(d::AbstractDict, value, a, b, rest...) = setindex!(d, value, (a, b, rest...))

"The value of `key`, or a default, which may be given as a function that makes it."
function get(make::Callable, d::AbstractDict, key)
    value = get(d, key, Absent())
    value isa Absent ? make() : value
end

"`get`, which also stores the default if it is used."
get!(d::AbstractDict, key, default) = get!(() -> default, d, key)

function get!(make::Callable, d::AbstractDict, key)
    haskey(d, key) || (d[key] = make())
    d[key]
end

function in(pair, d::AbstractDict)
    pair isa Pair || error(
        "AbstractDict collections only contain Pairs;\nEither look for e.g. A=>B instead, " *
        "or use the `keys` or `values`\nfunction if you are looking for a key or value respectively.",
    )
    value = get(d, pair.first, Absent())
    value isa Absent ? false : value == pair.second
end

push!(d::AbstractDict, pair::Pair) = (d[pair.first] = pair.second; d)
push!(d::AbstractDict, a::Pair, b::Pair, rest::Pair...) = fold_tuple(push!, push!(push!(d, a), b), rest)
sizehint!(d::AbstractDict, n; shrink = true) = d

struct KeySet{K,D<:AbstractDict{K}} <: AbstractSet{K}
    dict::D
end

struct ValueIterator{D<:AbstractDict}
    dict::D
end

"An iterator over the keys of a collection."
keys(d::AbstractDict{K}) where {K} = new(KeySet{K,typeof(d)}, d)
values(d::AbstractDict) = new(ValueIterator{typeof(d)}, d)
pairs(d::AbstractDict) = d

length(view::Union{KeySet,ValueIterator}) = length(view.dict)
isempty(view::ValueIterator) = isempty(view.dict)
eltype(::Type{ValueIterator{D}}) where {D} = valtype(D)
in(key, view::KeySet) = haskey(view.dict, key)

function iterate(view::Union{KeySet,ValueIterator}, state...)
    next = iterate(view.dict, state...)
    next === nothing ? nothing : (next[1][view isa KeySet ? 1 : 2], next[2])
end

function map!(f, view::ValueIterator)
    for (key, value) in pairs(view.dict)
        view.dict[key] = f(value)
    end
    view
end

map(f, ::AbstractDict) = error("map is not defined on dictionaries")

"An empty dictionary, with the same types of key and value unless others are given."
empty(d::AbstractDict) = empty(d, keytype(d), valtype(d))
empty(d::AbstractDict, ::Type{V}) where {V} = empty(d, keytype(d), V)
empty(::AbstractDict, ::Type{K}, ::Type{V}) where {K,V} = Dict{K,V}()

copy(d::AbstractDict) = merge!(empty(d), d)
copy!(to::AbstractDict, from::AbstractDict) = to === from ? to : merge!(empty!(to), from)
convert(::Type{D}, d::AbstractDict) where {D<:AbstractDict} = d isa D ? d : D(d)

"Stores the pairs of the other dictionaries in the first."
merge!(d::AbstractDict, others::AbstractDict...) = fold_tuple(store_pairs!, d, others)

function store_pairs!(d, other)
    sizehint!(d, length(d) + length(other); shrink = false)
    for (key, value) in other
        d[key] = value
    end
    d
end

"`merge!`, where `combine(old, new)` settles each key that is there already."
function mergewith!(combine, d::AbstractDict, others::AbstractDict...)
    for other in others
        sizehint!(d, length(d) + length(other); shrink = false)
        for (key, value) in other
            # A Dict keeps the key that it has.
            stored = d isa Dict && !type_is_concrete(keytype(d)) ? getkey(d, key, key) : key
            d[stored] = haskey(d, key) ? combine(d[key], value) : value
        end
    end
    d
end

"A new dictionary with the pairs of all the given ones. Later values replace earlier ones."
merge(d::AbstractDict, others::AbstractDict...) = merge!(copy_for_merge(d, others), others...)
mergewith(combine, d::AbstractDict, others::AbstractDict...) = mergewith!(combine, copy_for_merge(d, others), others...)
merge(combine::Callable, d::AbstractDict, others::AbstractDict...) = mergewith(combine, d, others...)
merge!(combine::Callable, d::AbstractDict, others::AbstractDict...) = mergewith!(combine, d, others...)
mergewith(combine) = Fix1(mergewith, combine)
mergewith!(combine) = Fix1(mergewith!, combine)

function copy_for_merge(d, others)
    K = fold_tuple((T, other) -> promote_type(T, keytype(other)), keytype(d), others)
    V = fold_tuple((T, other) -> promote_type(T, valtype(other)), valtype(d), others)
    Dict{K,V}(d)
end

filter(keep, d::AbstractDict) = fold(push!, empty(d), Filter(keep, d))

function filter!(keep, d::AbstractDict)
    for pair in collect(d)
        keep(pair) || delete!(d, pair.first)
    end
    d
end

const Unordered = Union{AbstractDict,AbstractSet}

function replace(d::AbstractDict, changes::Pair...; count = nothing)
    T = replaced_eltype(d, changes, count)
    copied = T === eltype(d) ? copy(d) : merge!(empty(d, fieldtype(T, 1), fieldtype(T, 2)), d)
    return replace!(copied, changes...; count)
end
function replace(s::AbstractSet, changes::Pair...; count = nothing)
    T = replaced_eltype(s, changes, count)
    T === eltype(s) && return replace!(copy(s), changes...; count)
    union!(empty(s, T), Generator(limited(x -> replacement(x, changes), count), s))
end
replace(f::Callable, items::Unordered; count = nothing) = replace!(f, copy(items); count)
replace!(items::Unordered, changes::Pair...; count = nothing) = replace!(x -> replacement(x, changes), items; count)

function replace!(f::Callable, items::Unordered; count = nothing)
    change = limited(f, count)
    changed = filter(pair -> pair.first !== pair.second, [x => change(x) for x in items])
    for (old, _) in changed
        delete!(items, items isa AbstractDict ? old.first : old)
    end
    fold(push!, items, Generator(last, changed))
end

==(a::AbstractDict, b::AbstractDict) = same_pairs(==, a, b)
isequal(a::AbstractDict, b::AbstractDict) = same_pairs(isequal, a, b)

function same_pairs(same, a, b)
    same === isequal && a === b && return true
    (a isa IdDict) == (b isa IdDict) && length(a) == length(b) || return false
    all(a) do pair
        value = get(b, pair.first, Absent())
        value isa Absent ? false : same(pair.second, value)
    end
end
