# `Base.ImmutableDict`: a linked list of entries, in which a newer one hides an older one with its key.

struct ImmutableDict{K,V} <: AbstractDict{K,V}
    parent::ImmutableDict{K,V}
    key::K
    value::V
    ImmutableDict{K,V}() where {K,V} = new()
    ImmutableDict{K,V}(parent::ImmutableDict, key, value) where {K,V} = new(parent, key, value)
end

ImmutableDict{K,V}(key, value) where {K,V} = ImmutableDict{K,V}(ImmutableDict{K,V}(), key, value)
ImmutableDict(entry::Pair{K,V}, more::Pair...) where {K,V} = ImmutableDict(ImmutableDict{K,V}(), entry, more...)

function ImmutableDict(d::ImmutableDict{K,V}, entries::Pair...) where {K,V}
    return fold_tuple((older, entry) -> ImmutableDict{K,V}(older, entry.first, entry.second), d, entries)
end

iterate(d::ImmutableDict{K,V}, rest = d) where {K,V} = isempty(rest) ? nothing : (Pair{K,V}(rest.key, rest.value), rest.parent)
isempty(d::ImmutableDict) = !isdefined(d, :parent)
length(d::ImmutableDict) = count(Returns(true), d)
empty(::ImmutableDict, ::Type{K}, ::Type{V}) where {K,V} = ImmutableDict{K,V}()

get(d::ImmutableDict, key, default) = get(Returns(default), d, key)
in(pair::Pair, d::ImmutableDict) = any(entry -> isequal(entry.first, pair.first) && entry.second == pair.second, d)

function get(default::Callable, d::ImmutableDict, key)
    while !isempty(d)
        isequal(d.key, key) && return d.value
        d = d.parent
    end
    return default()
end
