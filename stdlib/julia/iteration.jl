# The iteration protocol: its traits, and what follows from `iterate` alone.

"What is known of an iterator's length before it runs."
abstract type IteratorSize end
struct SizeUnknown <: IteratorSize end
struct HasLength <: IteratorSize end
struct HasShape{N} <: IteratorSize end
struct IsInfinite <: IteratorSize end

IteratorSize(itr) = IteratorSize(typeof(itr))
IteratorSize(::Type) = HasLength()
IteratorSize(::Type{Any}) = SizeUnknown()
IteratorSize(::Type{<:AbstractArray{T,N}}) where {T,N} = HasShape{N}()
IteratorSize(::Type{<:Union{Number,AbstractChar}}) = HasShape{0}()

haslength(itr) = IteratorSize(itr) isa Union{HasLength,HasShape}

"Whether an iterator's `eltype` can be relied on."
abstract type IteratorEltype end
struct EltypeUnknown <: IteratorEltype end
struct HasEltype <: IteratorEltype end

IteratorEltype(itr) = IteratorEltype(typeof(itr))
IteratorEltype(::Type) = HasEltype()
IteratorEltype(::Type{Any}) = EltypeUnknown()

"The type of the elements that iteration gives."
eltype(itr) = eltype(typeof(itr))
eltype(::Type) = Any

"Whether iteration is over, for an iterator that is used up by asking; else `missing`."
isdone(itr, state...) = missing

"Whether there are no elements."
function isempty(itr)
    done = isdone(itr)
    return done isa Bool ? done : iterate(itr) === nothing
end

@noinline throw_negative_count() = throw_argument_error("Number of elements must be non-negative")

"The first element, or the first `n`."
function first(itr)
    next = iterate(itr)
    next === nothing && throw_argument_error("collection must be non-empty")
    return next[1]
end
first(itr, n::Integer) = collect(Iterators.take(itr, n))
function first(a::AbstractVector, n::Integer)
    check(n >= 0, throw_negative_count)
    return a[1:Int(min(n, checked_length(a)))]
end

"The last element, or the last `n`."
last(itr) = itr[end]
last(itr, n::Integer) = reverse!(collect(Iterators.take(Iterators.reverse(itr), n)))
function last(a::AbstractVector, n::Integer)
    check(n >= 0, throw_negative_count)
    return a[int_length(a)-Int(min(n, length(a)))+1:int_length(a)]
end

"The one element of a collection that has exactly one."
function only(itr)
    itr isa Union{Set,Dict} && length(itr) != 1 && throw_argument_error(roughly("Collection must contain exactly 1 element"))
    next = iterate(itr)
    next === nothing && throw_argument_error("Collection is empty, must contain exactly 1 element")
    is_alone = iterate(itr, next[2]) === nothing
    check(is_alone, throw_argument_error, "Collection has multiple elements, must contain exactly 1 element")
    return next[1]
end

"Calls `f` on each element, or on the corresponding elements of several collections."
function foreach(f, itr)
    for x in itr
        f(x)
    end
    return nothing
end
foreach(f, a, b, others...) = foreach(splat(f), zip(a, b, others...))

"The start of a fold that has no initial value: the first element takes its place."
struct _InitialValue end
const NoInit = _InitialValue

"""
Calls `total = step(total, x)` for each element. Lazy iterators have methods that turn themselves inside out,
so that a nested generator becomes plain nested loops.
"""
function fold(step, total, itr)
    next = iterate(itr)
    # A loop of its own, so that in the main loop `total` is never a `NoInit`.
    while total isa NoInit
        next === nothing && return total
        total = step(total, getfield(next, 1))
        next = iterate(itr, getfield(next, 2))
    end
    while next !== nothing
        total = step(total, getfield(next, 1))
        next = iterate(itr, getfield(next, 2))
    end
    return total
end
fold(step, total, items::Tuple) = fold_tuple(step, total, items)

"Stands for an iterator of Julia's whose elements are here found all at once."
struct Listed{T}
    items::Vector{T}
end

iterate(listed::Listed, i::Int = 1) = iterate(listed.items, i)
eltype(::Type{Listed{T}}) where {T} = T
IteratorSize(::Type{<:Listed}) = SizeUnknown()
