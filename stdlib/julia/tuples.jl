# Tuples. Recursion over one unrolls; a method that recurses so has a twin in var_tuples.jl that loops.

length(t::Tuple) = nfields(t)
isempty(t::Tuple) = eq_int(length(t), 0)
empty(::Tuple) = ()
firstindex(::Tuple) = 1
lastindex(t::Tuple) = length(t)
size(t::Tuple, d::Integer) = d == 1 ? length(t) : throw_argument_error(roughly("invalid tuple dimension"))
axes(t::Tuple) = (OneTo(length(t)),)
keys(t::Tuple) = OneTo(length(t))
eachindex(t::Tuple) = OneTo(length(t))
nextind(::Tuple, i::Integer) = Int(i) + 1
prevind(::Tuple, i::Integer) = Int(i) - 1

function eltype(::Type{T}) where {T<:Tuple}
    T isa Union && return fold_tuple(promote_typejoin, Union{}, map(eltype, union_members(T)))
    fold_tuple(promote_typejoin, Union{}, map(element_type, distinct(type_parameters(T))))
end

# The type of the elements for which one parameter of a tuple type stands.
element_type(parameter) = is_repeated(parameter) ? repeated_type(Tuple{parameter}) : parameter
is_repeated(parameter) = !type_is_concrete(parameter) && Tuple{} <: Tuple{parameter}
repeated_type(::Type{Tuple{Vararg{T}}}) where {T} = T

ends_repeated(::Type{T}) where {T} = T !== Tuple{} && is_repeated(type_parameters(T)[end])

# Whether `T` admits tuples of any length.
is_open_tuple(::Type{T}) where {T} = Tuple{} <: T && T !== Tuple{}

getindex(t::Tuple, i::Int) = getfield(t, i)
getindex(t::Tuple, i::Real) = t[Int(i)]
getindex(t::Tuple, i::CartesianIndex{1}) = t[i[1]]
getindex(t::Tuple, ::Colon) = t
getindex(t::Tuple, r::UnitRange{Int}) = wrap_items([t[i] for i in r])

getindex(t::Tuple, indices::AbstractVector) = to_tuple([t[i] for i in indices])
function getindex(t::Tuple, mask::AbstractVector{Bool})
    check(length(mask) == length(t), throw_wrong_mask, t, mask)
    return t[findall(mask)]
end

"`x[from:to]`. With constant ends, a slice of a tuple has a fixed length."
getindex_between(x, from, to) = getindex(x, from:to)

@constprop function getindex_between(t::Tuple, from::Int, to::Int)
    is_constant(from) && is_constant(to) && !(t isa VarTuple) || return getindex(t, from:to)
    elements_between(t, Val(from), Val(to))
end

"`tuple`, but a splat into it keeps its fixed length past 12 elements. It is for results that cannot grow without end."
exact_tuple(items...) = items

"`(x, t...)` as an `exact_tuple`, unless that would be too long to compile quickly."
@inline prepended(x, t::Tuple) = nfields(t) < 64 ? exact_tuple(x, t...) : (x, t...)
@inline appended(t::Tuple, x) = exact_tuple(t..., x)

function elements_between(t, ::Val{from}, ::Val{to}) where {from,to}
    to - from >= 12 && return prepended(t[from], elements_between(t, Val(from + 1), Val(to)))
    from > to ? () : (t[from], elements_between(t, Val(from + 1), Val(to))...)
end

get(t::Tuple, i::Integer, default) = 1 <= i <= length(t) ? t[i] : default
get(default::Callable, t::Tuple, i::Integer) = 1 <= i <= length(t) ? t[i] : default()

iterate(t::Tuple, i::Int = 1) = lt_int(i, 1) || lt_int(nfields(t), i) ? nothing : (getfield(t, i), add_int(i, 1))

first(t::Tuple) = isempty(t) ? throw_argument_error("tuple must be non-empty") : t[1]
last(t::Tuple) = t[length(t)]
function only(t::Union{Tuple,NamedTuple})
    length(t) == 1 ? t[1] : throw_argument_error((t isa Tuple ? "Tuple" : "NamedTuple") * " contains $(length(t)) elements, must contain exactly 1 element")
end

"All but the first element."
tail(t::Tuple) = after_first(t...)
after_first(x, rest...) = rest
after_first() = throw_argument_error("Cannot call tail on an empty tuple.")

"All but the last element."
front(t::Tuple) = before_last(t...)
before_last(x) = ()
before_last(x, y, rest...) = nfields(rest) < 12 ? (x, before_last(y, rest...)...) : prepended(x, before_last(y, rest...))
before_last() = throw_argument_error("Cannot call front on an empty tuple.")

"The tuple with `x` in place of its element `i`."
@constprop function setindex(t::Tuple, x, i::Integer)
    1 <= i <= length(t) || throw_bounds_error(t, i)
    is_constant(i) || return ntuple(k -> k == i ? x : t[k], Val(nfields(t)))
    exact_tuple(elements_between(t, Val(1), Val(i - 1))..., x, elements_between(t, Val(i + 1), Val(nfields(t)))...)
end

function reverse(t::Tuple)
    12 < nfields(t) <= 64 && return appended(reverse(tail(t)), getfield(t, 1))
    nfields(t) === 0 ? () : (reverse(tail(t))..., getfield(t, 1))
end

"`(f(1), f(2), ..., f(n))`."
@constprop function ntuple(f, n::Integer)
    n >= 0 || throw_argument_error(roughly("tuple length should be ≥ 0"))
    is_constant(n) && n <= 12 ? ntuple(f, Val(Int(n))) : to_tuple([f(i) for i in 1:Int(n)])
end

@inline function ntuple(f, ::Val{n}) where {n}
    n === 0 && return ()
    n === 1 && return (f(1),)
    n === 2 && return (f(1), f(2))
    n === 3 && return (f(1), f(2), f(3))
    12 < n <= 32 && return appended(ntuple(f, Val(n - 1)), f(n))
    0 < n <= 12 ? (ntuple(f, Val(n - 1))..., f(n)) : ntuple(f, n)
end

@inline function map(f, t::Tuple)
    nfields(t) === 0 && return ()
    nfields(t) === 1 && return (f(getfield(t, 1)),)
    nfields(t) === 2 && return (f(getfield(t, 1)), f(getfield(t, 2)))
    # One step for each element would take quadratic time to compile.
    nfields(t) > 200 && return to_tuple([f(x) for x in t])
    nfields(t) > 12 && return prepended(f(getfield(t, 1)), map(f, tail(t)))
    (f(getfield(t, 1)), map(f, tail(t))...)
end

@inline function map(f, a::Tuple, b::Tuple)
    either_varies(a, b) && return to_tuple([f(a[i], b[i]) for i in 1:min(length(a), length(b))])
    (nfields(a) === 0 || nfields(b) === 0) && return ()
    nfields(a) > 12 && return prepended(f(getfield(a, 1), getfield(b, 1)), map(f, tail(a), tail(b)))
    (f(getfield(a, 1), getfield(b, 1)), map(f, tail(a), tail(b))...)
end

function map(f, a::Tuple, b::Tuple, rest::Tuple...)
    tuples = (a, b, rest...)
    any(t -> t isa VarTuple, tuples) && return to_tuple([f(items...) for items in zip(tuples...)])
    any(isempty, tuples) ? () : (f(map(first, tuples)...), map(f, map(tail, tuples)...)...)
end

"`op(op(initial, t[1]), t[2])` and so on."
@inline function fold_tuple(op, initial, t::Tuple)
    nfields(t) === 0 && return initial
    nfields(t) > 16 && return fold_long_tuple(op, initial, t)
    nfields(t) === 1 && return op(initial, getfield(t, 1))
    nfields(t) === 2 && return op(op(initial, getfield(t, 1)), getfield(t, 2))
    fold_tuple(op, op(op(initial, getfield(t, 1)), getfield(t, 2)), after_second(t...))
end

after_second(x, y, rest...) = rest

function fold_long_tuple(op, initial, t)
    result = op(initial, getfield(t, 1))
    i = 2
    while true
        result = op(result, getfield(t, i))
        i == nfields(t) && return result
        i += 1
    end
end

checked_tuple_item(t, i) = tuple_item(t, check_index(sub_int(i, 1), nfields(t), throw_bounds_error, t, i))

filter(keep, t::Tuple) = to_tuple([x for x in t if keep(x)])
function sort(t::Tuple; lt = isless, by = identity, rev = nothing, order = ForwardOrdering(), alg = nothing)
    ordering = ord(lt, by, rev, order)
    is_merged = alg === nothing && 1 < length(t) < 10 && are_comparisons_seen(ordering, t[1])
    return like_tuple(t, is_merged ? merged_halves(collect(t), ordering) : sort!(collect(t); alg, order = ordering))
end
circshift(t::Tuple, n::Integer) = like_tuple(t, circshift(collect(t), n))

# The items, as a tuple that is as long as `t`.
like_tuple(t, items) = t isa VarTuple ? to_tuple(items) : ntuple(i -> items[i], Val(nfields(t)))

# A reduction of a tuple that is not empty starts from its first element.
reduce_tuple(op, t) = isempty(t) ? throw_empty_reduction() : fold_tuple(op, first(t), tail(t))

sum(t::Tuple) = t isa VarTuple ? sum(items_of(t)) : reduce_tuple(+, map(widen_small, t))
prod(t::Tuple) = t isa VarTuple ? prod(items_of(t)) : isempty(t) ? 1 : reduce_tuple(*, map(widen_small, t))
maximum(t::Tuple) = reduce_tuple(max, t)
minimum(t::Tuple) = reduce_tuple(min, t)

widen_small(x) = x isa Union{Bool,Int8,Int16,Int32} ? Int(x) : x isa Union{UInt8,UInt16,UInt32} ? UInt(x) : x

function in(x, t::Tuple)
    (t isa VarTuple || length(t) > 12) && return any(==(x), t)
    nfields(t) === 0 && return false
    found = getfield(t, 1) == x
    found === true ? true : found | in(x, tail(t))
end

function ==(a::Tuple, b::Tuple)
    length(a) == length(b) || return false
    either_varies(a, b) && return all(i -> a[i] == b[i], 1:length(a))
    nfields(a) === 0 && return true
    same = getfield(a, 1) == getfield(b, 1)
    nfields(a) === 1 && return same
    same === false && return false
    same & (nfields(a) === 2 ? getfield(a, 2) == getfield(b, 2) : tail(a) == tail(b))
end

function isequal(a::Tuple, b::Tuple)
    length(a) == length(b) || return false
    either_varies(a, b) && return all(i -> isequal(a[i], b[i]), 1:length(a))
    nfields(a) === 0 && return true
    isequal(getfield(a, 1), getfield(b, 1)) || return false
    nfields(a) === 2 ? isequal(getfield(a, 2), getfield(b, 2)) : isequal(tail(a), tail(b))
end

isless(a::Tuple, b::Tuple) = tuple_precedes(isless, isequal, a, b)
<(a::Tuple, b::Tuple) = tuple_precedes(<, ==, a, b)

# The first elements that are not `same` decide. If there are none, the shorter tuple comes first.
function tuple_precedes(less, same, a, b)
    (either_varies(a, b) || are_both_long(a, b)) && return var_tuple_precedes(less, same, a, b)
    (nfields(a) === 0 || nfields(b) === 0) && return lt_int(0, nfields(b))
    x = getfield(a, 1)
    y = getfield(b, 1)
    less === isless && nfields(a) === 1 && nfields(b) === 1 && return less(x, y)
    if a isa NTuple{2,Int} && b isa NTuple{2,Int}
        # These are the keys of most heaps, whose comparisons no processor predicts.
        return less(x, y) | (same(x, y) & less(getfield(a, 2), getfield(b, 2)))
    end
    # Julia orders the elements first, and so fails on equal ones that have no order.
    less === isless && return less(x, y) || (same(x, y) && tuple_precedes(less, same, tail(a), tail(b)))
    tied = same(x, y)
    tied isa Missing ? tied : tied ? tuple_precedes(less, same, tail(a), tail(b)) : less(x, y)
end

convert(::Type{T}, t::Tuple) where {T<:Tuple} = t isa T ? t : convert_tuple(T, t)

function convert_tuple(::Type{T}, t) where {T}
    T isa DataType || unsupported("converting a tuple to a type of tuples with variables")
    is_open_tuple(T) && return map(x -> convert(eltype(T), x), t)
    ends_repeated(T) && length(t) >= nfields(type_parameters(T)) - 1 && return convert_elements(T, t, Val(length(t)))
    length(t) == nfields(type_parameters(T)) || throw(MethodError(convert, (T, t)))
    convert_elements(T, t, Val(nfields(type_parameters(T))))
end

convert_elements(::Type, items, ::Val{0}) = ()

function convert_elements(::Type{T}, items, ::Val{n}) where {T,n}
    (convert_elements(T, items, Val(n - 1))..., convert(fieldtype(T, n), items[n]))
end

function (::Type{T})(items) where {T<:Tuple}
    T === Tuple && return to_tuple(items)
    (items isa Tuple || ends_repeated(T)) && return convert(T, to_tuple(items))
    # The items may have no end.
    t = items isa Stored ? to_tuple(items) : collect(take(items, nfields(type_parameters(T))))
    length(t) >= nfields(type_parameters(T)) || throw_argument_error(roughly("too few elements for tuple type"))
    convert_elements(T, t, Val(nfields(type_parameters(T))))
end
