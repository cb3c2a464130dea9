# Reductions and running totals along dimensions. An array is seen as `before × along × after` elements.

"`sizes` with 1 for each of the dimensions `dims`."
function reduced_size(sizes::Tuple, dims)
    for d in dims
        check(d >= 1, throw_argument_error, roughly("region dimension(s) must be ≥ 1"))
    end
    return ntuple(d -> d in dims ? 1 : sizes[d], Val(length(sizes)))
end

"How many elements the dimensions before `d`, `d` itself, and those after it span."
function split_size(a, d::Integer)
    check(d >= 1, throw_argument_error, roughly("dimension out of range"))
    before = 1
    after = 1
    for k in 1:ndims(a)
        k < d && (before *= size(a, k))
        k > d && (after *= size(a, k))
    end
    return (before, size(a, d), after)
end

function reduction(f, op, a::AbstractArray, init, dims::Union{Integer,Tuple,AbstractVector})
    sizes = reduced_size(size(a), dims)
    if init isa NoInit && isempty(a) && element_count(sizes) > 0
        return reduction(f, op, a, reduce_empty(op, return_type(f, eltype(a))), dims)
    end
    start = init isa NoInit ? trial_start(f, op, a, sizes) : nothing
    result = similar(a, init isa NoInit ? reduced_eltype(f, op, a) : typeof(init), sizes)
    if dims isa Integer
        reduce_along!(f, op, unchecked(result), unchecked(a), init, split_size(a, dims))
    else
        reduce_into!(f, op, result, a, init)
    end
    # From Julia's start of zero, no sum is `-0.0`.
    init isa NoInit && op isa Adding && eltype(result) <: IEEEFloat && map!(total -> total + 0, result, result)
    start isa eltype(result) && start isa Real && !isnan(start) && map!(total -> op(total, start), result, result)
    return result
end

const Adding = Union{typeof(add_sum),typeof(+)}
const Multiplying = Union{typeof(mul_prod),typeof(*)}

"The `init` of a reduction by any `op`. Along dimensions, only a few can do without one."
function start_along(op, init, dims)
    (dims isa Colon || !(init isa NoInit)) && return init
    op isa Union{Adding,Multiplying,typeof(max),typeof(min)} && return init
    op isa Union{typeof(&),typeof(|)} && return op === (&)
    return throw_method_error("no method starts this reduction along dimensions: give `init`")
end

"""
Calls `f` as Julia does to choose where the totals start, which shows if `f` fails or has effects.
Gives the start of a `max` or a `min`: the opposite extreme of the first slice.
"""
function trial_start(f, op, a, sizes::Tuple)
    T = eltype(a)
    if op isa Union{Adding,Multiplying} && T !== Any
        needs_unit = f === identity ? type_is_concrete(T) && !(T <: Union{Number,AbstractArray}) : applicable(zero, T)
        needs_unit ? f(op isa Adding ? zero(T) : one(T)) : f === identity || foreach(f, a)
    elseif f === identity && (type_is_concrete(T) || op === wider_bounds)
        return nothing
    elseif (op === max || op === min || op === wider_bounds) && !isempty(a)
        first_slice = Generator(at -> f(a[at]), CartesianIndices(sizes))
        op === wider_bounds || return reduce(op === max ? min : max, first_slice)
        foreach(identity, first_slice)
    end
    return nothing
end

function reduced_eltype(f, op, a)
    eltype(a) === Any && op isa Union{Adding,Multiplying} && return typeof(fold_left(f, op, NoInit(), a))
    eltype(a) === Any && op === wider_bounds && return Tuple{Any,Any}
    if f === identity && !type_is_concrete(eltype(a))
        is_promoted = op isa Union{Adding,Multiplying} && eltype(a) isa Union && eltype(a) <: Number
        return is_promoted ? typeof(reduce_first(op, zero(promote_type(union_members(eltype(a))...)))) : eltype(a)
    end
    return empty_eltype(return_type(some_total, Typeof(f), Typeof(op), typeof(a)))
end
some_total(f, op, a) = fold((sofar, x) -> op(sofar, f(x)), reduce_first(op, f(first(a))), a)

@inline first_total(op, init, x) = init isa NoInit ? reduce_first(op, x) : op(init, x)

function reduce_along!(f, op, totals, elements, init, (before, along, after))
    for k in 0:after-1
        start = k * before * along
        if along == 0
            init isa NoInit || foreach(i -> totals[k*before+i] = init, 1:before)
        elseif before == 1 && init isa NoInit
            totals[k+1] = reduce_span(f, op, elements, start + 1, start + along)
        else
            for i in 1:before
                totals[k*before+i] = first_total(op, init, f(elements[start+i]))
            end
            for j in 1:along-1, i in 1:before
                totals[k*before+i] = op(totals[k*before+i], f(elements[start+j*before+i]))
            end
        end
    end
    return nothing
end

"Starts each total from `init`, or from what `result` holds if that is `nothing`."
function reduce_into!(f, op, result, a, init)
    init isa Union{NoInit,Nothing} || fill!(result, init)
    limit = CartesianIndex(padded_like(size(result), size(a)))
    for at in CartesianIndices(a)
        place = min(at, limit)
        x = f(a[at])
        result[place] = init isa NoInit && at == place ? reduce_first(op, x) : op(result[place], x)
    end
    return result
end

"""
Reduces `a`, or the results of `f`, over the dimensions in which `result` has length 1, into `result`.
Unless `init`, what `result` holds counts too.
"""
sum!(f, result::AbstractArray, a::AbstractArray; init::Bool = true) =
    reduce_over!(f, add_sum, result, a, init, zero(eltype(result)))
prod!(f, result::AbstractArray, a::AbstractArray; init::Bool = true) =
    reduce_over!(f, mul_prod, result, a, init, one(eltype(result)))
maximum!(f, result::AbstractArray, a::AbstractArray; init::Bool = true) =
    reduce_over!(f, max, result, a, init, NoInit())
minimum!(f, result::AbstractArray, a::AbstractArray; init::Bool = true) =
    reduce_over!(f, min, result, a, init, NoInit())
extrema!(f, result::AbstractArray, a::AbstractArray; init::Bool = true) =
    reduce_over!(as_bounds ∘ f, wider_bounds, result, a, init, NoInit())
count!(f, result::AbstractArray, a::AbstractArray; init::Bool = true) =
    reduce_over!(x -> f(x)::Bool, add_sum, result, a, init, 0)
any!(f, result::AbstractArray, a::AbstractArray; init::Bool = true) =
    reduce_over!(f, |, result, a, init, false)
all!(f, result::AbstractArray, a::AbstractArray; init::Bool = true) =
    reduce_over!(f, &, result, a, init, true)

sum!(result::AbstractArray, a::AbstractArray; init::Bool = true) = sum!(identity, result, a; init)
prod!(result::AbstractArray, a::AbstractArray; init::Bool = true) = prod!(identity, result, a; init)
maximum!(result::AbstractArray, a::AbstractArray; init::Bool = true) = maximum!(identity, result, a; init)
minimum!(result::AbstractArray, a::AbstractArray; init::Bool = true) = minimum!(identity, result, a; init)
extrema!(result::AbstractArray, a::AbstractArray; init::Bool = true) = extrema!(identity, result, a; init)
count!(result::AbstractArray, a::AbstractArray; init::Bool = true) = count!(identity, result, a; init)
any!(result::AbstractArray, a::AbstractArray; init::Bool = true) = any!(identity, result, a; init)
all!(result::AbstractArray, a::AbstractArray; init::Bool = true) = all!(identity, result, a; init)

function reduce_over!(f, op, result, a, restarts::Bool, start)
    restarts && !(start isa NoInit) && fill!(result, start)
    is_reduced = ndims(result) <= ndims(a) && all(d -> size(result, d) == 1 || size(result, d) == size(a, d), 1:ndims(a))
    check(is_reduced, throw_dimension_mismatch, roughly("reduction into an array of another size"))
    restarts && start isa NoInit && isempty(a) && !isempty(result) && throw_bounds_error(a, 1)
    restarts && start isa NoInit && trial_start(f, op, a, padded_like(size(result), size(a)))
    return reduce_into!(f, op, result, a, restarts && start isa NoInit ? start : nothing)
end

"The running results of `op`, along the dimension `dims` if that is given."
function accumulate(op, a::AbstractArray; dims = nothing, init = NoInit())
    dims === nothing && ndims(a) != 1 && return collect(Iterators.accumulate(op, a; init))
    return accumulate!(op, blank_like(a, accumulated_eltype(op, init, a), size(a)), a; dims, init)
end
accumulate(op, itr; init = NoInit()) = collect(Iterators.accumulate(op, itr; init))
function accumulate(op, items::Tuple; init = NoInit())
    return fold_tuple((sofar, x) -> (sofar..., sofar === () ? first_total(op, init, x) : op(sofar[end], x)), (), items)
end

function accumulated_eltype(op, init, a)
    T = eltype(a)
    if (op === add_sum || op === mul_prod) && !type_is_concrete(T) && !(T isa Union)
        return T <: Union{Rational,Complex} ? T : T <: Real ? Real : Any
    end
    R = type_is_concrete(T) ? return_type(some_running_total, Typeof(op), typeof(init), typeof(a), Bool) : Any
    type_is_concrete(R) && return R
    # Julia promotes the types that it infers for the first two totals, and allows for a third.
    First = init isa NoInit ? estimated_total(reduce_first, Typeof(op), T) : estimated_total(op, typeof(init), T)
    Promoted = promote_type(First, estimated_total(op, First, T))
    return Union{Promoted,estimated_total(op, Promoted, T)}
end
function estimated_total(op, ::Type{A}, ::Type{B}) where {A,B}
    T = estimated_type(op, A, B)
    return T === nothing || T === Union{} ? return_type(op, A, B) : T
end
function some_running_total(op, init, a, is_first::Bool)
    total = first_total(op, init, first(a))
    return is_first ? total : op(total, first(a))
end

"Stores the running results of `op` in `result`."
function accumulate!(op, result::AbstractArray, a::AbstractArray; dims = nothing, init = NoInit())
    dims === nothing && a isa AbstractVector && isempty(a) && return result
    has_dims = dims !== nothing || a isa AbstractVector
    check(has_dims, throw_argument_error, "Keyword argument dims must be provided for multidimensional arrays")
    check(size(result) == size(a), throw_dimension_mismatch, roughly("shape of B must match A"))
    before, along, after = dims === nothing ? (1, int_length(a), 1) : split_size(a, dims)
    along == 0 && return result
    # Julia takes no notice of `init` in a dimension that the array lacks.
    dims !== nothing && dims > ndims(a) && return copyto!(result, a)
    totals = unchecked(result)
    elements = unchecked(a)
    for k in 0:after-1
        start, stop = k * before * along + 1, (k + 1) * before * along
        if before == 1
            totals[start] = total = first_total(op, init, elements[start])
            for position in start+1:stop
                totals[position] = total = op(total, elements[position])
            end
            continue
        end
        # Several totals run side by side, so that memory is visited in order.
        for position in start:start+before-1
            totals[position] = first_total(op, init, elements[position])
        end
        for position in start+before:stop
            totals[position] = op(totals[position-before], elements[position])
        end
    end
    return result
end

"The running sums."
cumsum(itr) = accumulate(add_sum, itr)
function cumsum(a::AbstractArray; dims = only_dimension(a))
    return cumsum!(blank_similar(a, accumulated_eltype(add_sum, NoInit(), a)), a; dims)
end
function cumsum!(result::AbstractArray, a::AbstractArray; dims = only_dimension(a))
    a isa AbstractVector && dims == 1 || return accumulate!(add_sum, result, a; dims)
    eltype(result) <: Integer && return accumulate!(add_sum, result, a)
    check(size(result) == size(a), throw_dimension_mismatch, roughly("shape of B must match A"))
    isempty(a) && return result
    result[1] = start = reduce_first(add_sum, a[1])
    length(a) > 1 && sum_by_halves!(unchecked(result), unchecked(a), start, 2, int_length(a) - 1)
    return result
end

"Stores `base` plus each running sum of `count` elements, and returns their sum. Julia's floats round this way."
function sum_by_halves!(totals, elements, base, from::Int, count::Int)
    if count >= 128
        half = count >> 1
        left = sum_by_halves!(totals, elements, base, from, half)
        return add_sum(left, sum_by_halves!(totals, elements, add_sum(base, left), from + half, count - half))
    end
    total = elements[from]
    totals[from] = add_sum(base, total)
    for i in from+1:from+count-1
        total = add_sum(total, elements[i])
        totals[i] = add_sum(base, total)
    end
    return total
end

"The running products."
cumprod(itr) = accumulate(mul_prod, itr)
cumprod(a::AbstractArray; dims = only_dimension(a)) = accumulate(mul_prod, a; dims)
cumprod!(result::AbstractArray, a::AbstractArray; dims = only_dimension(a)) = accumulate!(mul_prod, result, a; dims)

"The default of a `dims` keyword that only a vector may leave out."
only_dimension(a) = a isa AbstractVector ? 1 : throw_undefined_keyword(:dims)

"The differences between neighbouring elements."
function diff(r::AbstractRange; dims::Integer = 1)
    dims == 1 || throw_argument_error("dimension $dims out of range (1:1)")
    return [r[i+1] - r[i] for i in 1:length(r)-1]
end
function diff(a::AbstractArray; dims::Integer = only_dimension(a))
    check(1 <= dims <= ndims(a), throw_argument_error, roughly("dimension out of range"))
    part(skip) = view(a, ntuple(d -> d == dims ? (1+skip:size(a, d)-1+skip) : (1:size(a, d)), Val(ndims(a)))...)
    return part(1) .- part(0)
end
