# Replacing the elements of arrays and tuples. They are compared by `isequal`.

"A copy in which each `old => new` is applied, or each element is replaced by `f` of it, at most `count` times."
function replace(a::AbstractArray, changes::Pair...; count = nothing)
    changes isa Tuple{} && throw(MethodError(replace, (a,)))
    result = blank_similar(a, replaced_eltype(a, changes, count))
    return replace_into!(x -> replacement(x, changes), result, a, count)
end
replace(f::Union{Function,Type}, a::AbstractArray; count = nothing) = replace_into!(f, similar(a), a, count)
replace(items::Tuple, changes::Pair...; count = nothing) = map(limited(x -> replacement(x, changes), count), items)
replace(f::Union{Function,Type}, items::Tuple; count = nothing) = map(limited(f, count), items)

"`replace` in place."
replace!(a::AbstractArray, changes::Pair...; count = nothing) = replace_into!(x -> replacement(x, changes), a, a, count)
replace!(f::Union{Function,Type}, a::AbstractArray; count = nothing) = replace_into!(f, a, a, count)

function replaced_eltype(items, changes, count)
    T = fold_tuple((S, change) -> promote_type(S, typeof(change.second)), eltype(items), changes)
    # With no limit, replacing a singleton such as `missing` takes its type out of the union.
    return count === nothing ? fold_tuple((S, change) -> without_replaced(S, change, changes), T, changes) : T
end

function without_replaced(::Type{T}, change, changes) where {T}
    Old = typeof(change.first)
    Old <: Union{Nothing,Missing} && !fold_tuple((is_new, c) -> is_new || c.second isa Old, false, changes) || return T
    return fold_tuple((S, M) -> M === Old ? S : Union{S,M}, Union{}, union_members(T))
end

function replacement(x, changes::Tuple)
    match = fold_tuple(nothing, changes) do found, change
        found === nothing && isequal(change.first, x) ? change : found
    end
    return match === nothing ? x : match.second
end

replace_into!(f, result, a, count) = map!(limited(f, count), result, a)

"`f` until it has changed `count` values, and then the identity."
limited(f, ::Nothing) = f
function limited(f, count::Integer)
    check(count >= 0, throw_domain_error, count, roughly("`count` must not be negative"))
    left = Ref(Int(count))
    return function (x)
        left[] == 0 && return x
        y = f(x)
        y === x || (left[] -= 1)
        return y
    end
end
