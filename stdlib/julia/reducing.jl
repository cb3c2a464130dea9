# Reductions of a whole collection to one value.

"`+`, but small integers widen to a machine word."
add_sum(x, y) = x + y
add_sum(x::Union{Bool,Int8,Int16,Int32}, y::Union{Bool,Int8,Int16,Int32}) = Int(x) + Int(y)
add_sum(x::Union{UInt8,UInt16,UInt32}, y::Union{UInt8,UInt16,UInt32}) = UInt(x) + UInt(y)

"`*`, but small integers widen to a machine word."
mul_prod(x, y) = x * y
mul_prod(x::Union{Int8,Int16,Int32}, y::Union{Int8,Int16,Int32}) = Int(x) * Int(y)
mul_prod(x::Union{UInt8,UInt16,UInt32}, y::Union{UInt8,UInt16,UInt32}) = UInt(x) * UInt(y)

"The reduction of the one element `x`."
function reduce_first(op, x)
    if op === add_sum || op === mul_prod
        x isa Union{Int8,Int16,Int32} && return Int(x)
        x isa Union{UInt8,UInt16,UInt32} && return UInt(x)
        x isa BigInt && return another(x)
    end
    x isa Bool && (op === add_sum || op === (+)) && return Int(x)
    x isa AbstractChar && (op === mul_prod || op === (*)) && return string(x)
    return x
end

@noinline function throw_empty_reduction()
    throw_argument_error("reducing over an empty collection is not allowed; consider supplying `init` to the reducer")
end

"The reduction of no elements of type `T`."
function reduce_empty(op, ::Type{T}) where {T}
    T === Union{} && throw_empty_reduction()
    if op === add_sum || op === (+)
        T === Any && throw_method_error("no method matching zero(::Type{Any})")
        return reduce_first(op, zero(T))
    elseif op === mul_prod || op === (*)
        T === Any && throw_method_error("no method matching one(::Type{Any})")
        return T <: AbstractChar ? "" : reduce_first(op, one(T))
    end
    T === Bool && op === (&) && return true
    T === Bool && (op === (|) || op === xor) && return false
    return throw_empty_reduction()
end

function mapreduce_empty(f, op, itr)
    IteratorEltype(itr) isa HasEltype || throw_empty_reduction()
    f === identity && return reduce_empty(op, eltype(itr))
    f === abs || f === abs2 || throw_empty_reduction()
    return f(op === max ? zero(eltype(itr)) : reduce_empty(op, eltype(itr)))
end
mapreduce_empty(f, op, g::Generator) = g.f === identity ? mapreduce_empty(f, op, g.iter) : mapreduce_empty(g.f, op, f)
mapreduce_empty(f, op, itr::Filter) = mapreduce_empty(f, op, itr.itr)
mapreduce_empty(f, op, itr::Flatten) = throw_empty_reduction()

function fold_left(f, op, init, itr)
    total = fold((sofar, x) -> sofar isa NoInit ? reduce_first(op, f(x)) : op(sofar, f(x)), init, itr)
    return total isa NoInit ? mapreduce_empty(f, op, itr) : total
end

"Combines the results of `f` with `op`, strictly from the left."
mapfoldl(f, op, itr; init = NoInit()) = fold_left(f, op, init, itr)

"Combines the elements with `op`, strictly from the left."
foldl(op, itr; init = NoInit()) = fold_left(identity, op, init, itr)

"Combines the results of `f` with `op`, strictly from the right."
function mapfoldr(f, op, itr; init = NoInit())
    combine(sofar, x) = sofar isa NoInit ? reduce_first(op, f(x)) : op(f(x), sofar)
    total = fold(combine, init, Iterators.reverse(itr))
    return total isa NoInit ? mapreduce_empty(f, op, itr) : total
end

"Combines the elements with `op`, strictly from the right."
foldr(op, itr; init = NoInit()) = mapfoldr(identity, op, itr; init)

"The reduction behind `mapreduce` and its kin. Without `init`, Julia reduces an array by halves."
reduction(f, op, itr, init, ::Colon) = fold_left(f, op, init, itr)
function reduction(f, op, a::AbstractArray, ::NoInit, ::Colon)
    isempty(a) && return mapreduce_empty(f, op, a)
    is_linear(a) && return reduce_span(f, op, unchecked(a), 1, Int(length(a)))
    # A start that changes no sum saves telling the first element from the others.
    T = eltype(a)
    is_plain_sum = f === identity && op === add_sum && type_is_concrete(T) && T <: Union{WordInteger,IEEEFloat}
    return fold_left(f, op, is_plain_sum ? -reduce_first(op, zero(T)) : NoInit(), a)
end

# Halving keeps the rounding error of a float sum small. It changes nothing for these.
function is_exactly_associative(f, op, elements)
    (op === max || op === min) && return true
    return (op === add_sum || op === (+)) && return_type(f, return_type(getindex, typeof(elements), Int)) <: Integer
end

function reduce_span(f, op, elements, from::Int, to::Int)
    if !is_exactly_associative(f, op, elements) && to - from >= 1024
        middle = from + ((to - from) >> 1)
        return op(reduce_span(f, op, elements, from, middle), reduce_span(f, op, elements, middle + 1, to))
    end
    if elements isa Unchecked{<:IEEEFloat} && is_plain_arithmetic(f) && to - from >= 17
        (op === add_sum || op === (+)) && return sum_in_lanes(i -> f(elements[i]), from, to)
        best = op === max || op === min ? plain_extreme(f, op, elements, from, to) : nothing
        best === nothing || return best
    end
    if elements isa Unchecked{<:Union{Int,UInt}} && f === identity && (op === max || op === min) && to - from >= 256
        return extreme_by_quarters(op, elements, from, to)
    end
    total = reduce_first(op, f(elements[from]))
    for i in from+1:to
        total = op(total, f(elements[i]))
    end
    return total
end

"Four searches at once, since comparing vectors of words is slow to give its result. The last may overlap the third."
@noinline function extreme_by_quarters(op, elements, from::Int, to::Int)
    quarter = (to - from + 4) >> 2
    a = b = c = d = elements[from]
    for i in 0:quarter-1
        a = op(a, elements[from+i])
        b = op(b, elements[from+quarter+i])
        c = op(c, elements[from+2*quarter+i])
        d = op(d, elements[to-quarter+1+i])
    end
    return op(op(a, b), op(c, d))
end

"The largest or smallest of at least eight floats by plain comparisons, or `nothing` if a NaN or a zero's sign may matter."
function plain_extreme(f, op, elements, from::Int, to::Int)
    better(a, b) = ifelse(op === max ? b < a : a < b, a, b)
    term(k) = f(elements[k])
    # Any NaN reaches the sums. The last eight may overlap those before them.
    bests = totals = eight_terms(term, to - 7)
    i = from
    while i < to - 7
        group = eight_terms(term, i)
        bests, totals = in_lanes(better, group, bests), in_lanes(+, totals, group)
        i += 8
    end
    best, total = reduce_eight(better, bests), reduce_eight(+, totals)
    return isnan(total) || iszero(best) ? nothing : best
end

@inline reduce_eight(op, x) = op(op(op(x[1], x[2]), op(x[3], x[4])), op(op(x[5], x[6]), op(x[7], x[8])))

is_plain_arithmetic(f) = f === identity || f === abs || f === abs2

"The sum of at least 18 terms, kept as 16 sums that do not wait for each other. It is Julia's order under AVX2."
function sum_in_lanes(term, from::Int, to::Int)
    after = to + 1 - ((to - from - 1) & 15)
    start = term(from) + term(from + 1)
    a, b = eight_terms(term, from + 2), eight_terms(term, from + 10)
    a = (start + a[1], tail(a)...)
    next = from + 18
    while next < after
        a, b = in_lanes(+, a, eight_terms(term, next)), in_lanes(+, b, eight_terms(term, next + 8))
        next += 16
    end
    return finish_lanes(term, a, b, after, to)
end

@inline function finish_lanes(term, a, b, after::Int, to::Int)
    lane(k) = ((a[k] + a[k+4]) + b[k]) + b[k+4]
    total = (lane(1) + lane(3)) + (lane(2) + lane(4))
    for i in after:to
        total += term(i)
    end
    return total
end

@inline function eight_terms(term, i)
    return (term(i), term(i + 1), term(i + 2), term(i + 3), term(i + 4), term(i + 5), term(i + 6), term(i + 7))
end
@inline function in_lanes(op, a, b)
    return (
        op(a[1], b[1]), op(a[2], b[2]), op(a[3], b[3]), op(a[4], b[4]),
        op(a[5], b[5]), op(a[6], b[6]), op(a[7], b[7]), op(a[8], b[8]),
    )
end

"Combines the results of `f` with the associative `op`, over everything or along the dimensions `dims`."
mapreduce(f, op, itr; init = NoInit(), dims = :) = reduction(f, op, itr, start_along(op, init, dims), dims)
function mapreduce(f, op, a, b, others...; init = NoInit(), dims = :)
    results = dims isa Colon ? Generator(f, a, b, others...) : map(f, a, b, others...)
    return mapreduce(identity, op, results; init, dims)
end

"Combines the elements with the associative `op`."
function reduce(op, itr; init = NoInit(), dims = :)
    if init isa NoInit && dims isa Colon && itr isa AbstractVector{<:AbstractVecOrMat} && (op === vcat || op === hcat)
        isempty(itr) && throw_empty_reduction()
        return op === vcat ? join_rows(joined_eltype(itr), itr) : join_columns(joined_eltype(itr), itr)
    end
    return reduction(identity, op, itr, start_along(op, init, dims), dims)
end

"The sum of the elements, or of the results of `f`."
sum(itr; init = NoInit(), dims = :) = reduction(identity, add_sum, itr, init, dims)
sum(f, itr; init = NoInit(), dims = :) = reduction(f, add_sum, itr, init, dims)

"The product of the elements, or of the results of `f`."
prod(itr; init = NoInit(), dims = :) = reduction(identity, mul_prod, itr, init, dims)
prod(f, itr; init = NoInit(), dims = :) = reduction(f, mul_prod, itr, init, dims)

"The largest element, or result of `f`."
maximum(itr; init = NoInit(), dims = :) = reduction(identity, max, itr, init, dims)
maximum(f, itr; init = NoInit(), dims = :) = reduction(f, max, itr, init, dims)

"The smallest element, or result of `f`."
minimum(itr; init = NoInit(), dims = :) = reduction(identity, min, itr, init, dims)
minimum(f, itr; init = NoInit(), dims = :) = reduction(f, min, itr, init, dims)

"The smallest and the largest element, or result of `f`."
function extrema(itr; init = NoInit(), dims = :)
    itr isa Array{<:IEEEFloat} && init isa NoInit && dims isa Colon && return (minimum(itr), maximum(itr))
    return reduction(as_bounds, wider_bounds, itr, init, dims)
end
extrema(f, itr; init = NoInit(), dims = :) = reduction(x -> as_bounds(f(x)), wider_bounds, itr, init, dims)
as_bounds(x) = (x, x)
wider_bounds(a, b) = (min(a[1], b[1]), max(a[2], b[2]))

"How many elements are true, or make `f` true."
count(itr; init = 0, dims = :) = reduction(x -> x::Bool, +, itr, init, dims)
count(f, itr; init = 0, dims = :) = reduction(x -> f(x)::Bool, +, itr, init, dims)

"Whether some element is true, or makes `f` true. It stops at the first, and is `missing` if only those might be."
any(itr; dims = :) = dims isa Colon ? has_outcome(identity, itr, true) : reduction(identity, |, itr, false, dims)
any(f, itr; dims = :) = dims isa Colon ? has_outcome(f, itr, true) : reduction(f, |, itr, false, dims)

"Whether every element is true, or makes `f` true. It stops at the first that does not."
all(itr; dims = :) = dims isa Colon ? !has_outcome(identity, itr, false) : reduction(identity, &, itr, true, dims)
all(f, itr; dims = :) = dims isa Colon ? !has_outcome(f, itr, false) : reduction(f, &, itr, true, dims)

@inline function has_outcome(f, itr, wanted::Bool)
    otherwise = false
    for x in itr
        outcome = f(x)
        if outcome isa Missing
            otherwise = outcome
        elseif outcome ? wanted : !wanted
            return true
        end
    end
    return otherwise
end

# Unrolled, so that a test of each element's type folds to a constant.
@constprop has_outcome(f, ::Tuple{}, wanted::Bool) = false
@constprop function has_outcome(f, items::Tuple, wanted::Bool)
    items isa VarTuple && return has_outcome(f, items.items, wanted)
    nfields(items) > 16 && return has_outcome(f, Generator(identity, items), wanted)
    outcome = f(items[1])
    outcome isa Missing && return outcome | has_outcome(f, tail(items), wanted)
    return (outcome ? wanted : !wanted) || has_outcome(f, tail(items), wanted)
end

"Whether some element equals `x`."
in(x, itr) = has_outcome(y -> y == x, itr, true)

"The elements that are not `missing`."
struct SkipMissing{T}
    x::T
end

skipmissing(itr) = SkipMissing(itr)
@inline function iterate(s::SkipMissing, state...)
    next = iterate(s.x, state...)
    while next !== nothing
        x = getfield(next, 1)
        x isa Missing || return (x, getfield(next, 2))
        next = iterate(s.x, getfield(next, 2))
    end
    return nothing
end
fold(step, total, s::SkipMissing) = fold((sofar, x) -> x isa Missing ? sofar : step(sofar, x), total, s.x)
IteratorSize(::Type{<:SkipMissing}) = SizeUnknown()
IteratorEltype(::Type{SkipMissing{T}}) where {T} = IteratorEltype(T)
eltype(::Type{SkipMissing{T}}) where {T} = nonmissingtype(eltype(T))
keys(s::SkipMissing) = Filter(i -> !(s.x[i] isa Missing), keys(s.x))
eachindex(s::SkipMissing) = Filter(i -> !(s.x[i] isa Missing), eachindex(s.x))
filter(f, s::SkipMissing) = collect(Filter(f, s))
function getindex(s::SkipMissing, indices...)
    x = s.x[indices...]
    x isa Missing && throw(MissingException("the value at index $indices is missing"))
    return x
end
