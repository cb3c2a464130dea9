# `a, b = items` and `a, rest... = items`. A tuple's or an array's state is the next index.

indexed_iterate(t::Tuple, i::Int, state = 1) = (getfield(t, i), add_int(i, 1))
indexed_iterate(items::Array, i::Int, state = 1) = (items[i], add_int(i, 1))

function indexed_iterate(items, i::Int, state...)
    next = iterate(items, state...)
    next === nothing ? throw_bounds_error(items, i) : next
end

"What is left of `items` from an iteration state on."
rest(t::Tuple) = t
@constprop rest(t::Tuple, i::Int) = t isa VarTuple ? t[i:end] : elements_between(t, Val(i), Val(nfields(t)))
rest(items::Array, i::Int = 1) = items[i:end]
rest(s::Union{String,SubString{String}}, i::Int = 1) = SubString(s, i)
rest(items::AbstractArray, state...) = collect_rest(eltype(items), items, state...)
rest(items, state...) = Iterators.rest(items, state...)
@constprop rest(nt::NamedTuple, i::Int = 1) = NamedTuple{rest(keys(nt), i)}(nt)

function collect_rest(::Type{T}, items, state...) where {T}
    result = T[]
    next = iterate(items, state...)
    while next !== nothing
        push!(result, next[1])
        next = iterate(items, next[2])
    end
    result
end

"What is left of `items`, in two parts of which the second has `n` elements."
@constprop function split_rest(items, n::Int, state...)
    left = rest(items, state...)
    if left isa Tuple && !(left isa VarTuple)
        nfields(left) >= n || throw_too_few_to_split()
        cut = nfields(left) - n
        return (elements_between(left, Val(1), Val(cut)), elements_between(left, Val(cut + 1), Val(nfields(left))))
    end
    whole = left isa Union{Tuple,AbstractString,Vector} ? left : collect(left)
    length(whole) >= n || throw_too_few_to_split()
    whole isa AbstractString && return (first(whole, length(whole) - n), last(whole, n))
    (whole[1:end-n], whole[end-n+1:end])
end

@noinline throw_too_few_to_split() = throw_argument_error(roughly("The iterator does not contain enough elements."))
