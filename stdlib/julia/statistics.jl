# The Statistics library.

"The arithmetic mean of the elements, or of the results of `f`."
mean(itr; dims = :) = mean(identity, itr; dims)
function mean(f, itr; dims = :)
    # Julia tries `f` on an array's first element for its type, which shows if `f` draws random numbers.
    itr isa AbstractArray && !isempty(itr) && f(first(itr))
    dims isa Colon || return mean_along(f, itr, dims)
    if itr isa AbstractArray
        isempty(itr) && return sum(f, itr) / 0
        return (f === identity && eltype(itr) <: AbstractFloat ? sum(itr) : sum(x -> f(x) / 1, itr)) / length(itr)
    end
    counted = fold((sofar, x) -> with_term(sofar, f(x) / 1), NoInit(), itr)
    counted isa NoInit || return counted[1] / counted[2]
    return itr isa Generator ? throw_empty_reduction() : mapreduce_empty(f, add_sum, itr) / 0
end
function mean(r::AbstractRange{<:Real})
    isempty(r) && return oftype((first(r) + last(r)) / 2, NaN)
    return first(r) / 2 + last(r) / 2
end

"Stores in `result` the means over the dimensions in which it has length 1."
mean!(result::AbstractArray, a::AbstractArray) = rmul!(sum!(result, a), max(1, length(result)) // length(a))

with_term(sofar, x) = sofar isa NoInit ? (x, 1) : (sofar[1] + x, sofar[2] + 1)

function mean_along(f, a, dims)
    totals = f === identity && eltype(a) <: AbstractFloat ? sum(a; dims) : sum(x -> f(x) / 1, a; dims)
    return totals ./= count_along(a, dims)
end

count_along(a, dims) = prod(d -> d in dims ? size(a, d) : 1, 1:ndims(a))

"The variance: divided by one less than the count if `corrected`, and about `mean` if that is given."
function var(itr; corrected::Bool = true, mean = nothing, dims = :)
    mean === nothing || return varm(itr, mean; corrected, dims)
    itr isa AbstractArray && return varm(itr, center_of(itr, dims); corrected, dims)
    state = fold(with_deviation, NoInit(), itr)
    return state isa NoInit ? var(collect(itr)) : state.squares / (state.count - Int(corrected))
end

function range_variance(r, center)
    start, n = first(r) - center, length(r)
    spread = start^2 * n / (n - 1) + start * step(r) * n + step(r)^2 * n * (2n - 1) / 6
    return n == 0 ? oftype(spread, NaN) : spread
end
function var(r::AbstractRange{<:Real})
    spread = abs2(step(r)) * (length(r) + 1) * length(r) / 12
    return length(r) <= 1 ? oftype(spread, NaN) : spread
end

"Welford's step, for elements that come only once."
with_deviation(::NoInit, x) = (count = 1, center = x / 1, squares = real(zero(x / 1)))
function with_deviation(state, x)
    count = state.count + 1
    center = state.center + (x - state.center) / count
    return (; count, center, squares = state.squares + real(conj(x - state.center) .* (x - center)))
end

center_of(a, dims) = mean(a; dims)

"The variance about the known mean `center`."
function varm(itr, center; corrected::Bool = true, dims = :)
    itr isa AbstractRange{<:Real} && dims isa Colon && corrected && return range_variance(itr, center)
    is_valid = itr isa AbstractArray || center isa Union{Number,Missing,AbstractArray}
    check(is_valid, throw_argument_error, roughly("invalid value of mean"))
    a = itr isa AbstractArray ? itr : collect(itr)
    dims isa Colon || !isempty(a) || return fill(oftype(abs2(zero(eltype(a))) / 2, NaN), reduced_size(size(a), dims))
    dims isa Colon || return variances_along(a, center, dims, corrected)
    isempty(a) && return oftype(abs2(center) / 2, NaN)
    return sum(SquaredDeviation(center), a) / (length(a) - Int(corrected))
end

function variances_along(a, center, dims, corrected::Bool)
    variances = sum(abs2.(a .- center); dims) .* (1 // (count_along(a, dims) - Int(corrected)))
    return AbstractFloat <: eltype(a) <: Number ? with_eltype(eltype(a), variances) : variances
end

struct SquaredDeviation{T} <: Function
    center::T
end

(f::SquaredDeviation)(x) = abs2.(x - f.center)
is_plain_arithmetic(::SquaredDeviation{<:IEEEFloat}) = true

"The standard deviation. The keywords are those of `var`."
std(itr; corrected::Bool = true, options...) = sqrt.(var(itr; corrected, options...))
stdm(itr, center; options...) = sqrt.(varm(itr, center; options...))

"The point halfway between two numbers, or between the extremes of an array."
middle(x::Number) = x / 1
middle(x::Number, y::Number) = x / 2 + y / 2
middle(a::AbstractArray) = middle(extrema(a)...)
middle(r::AbstractRange) = isempty(r) ? throw_argument_error("middle of an empty range is undefined.") : mean(r)

"The middle element, or the mean of the middle two."
median(itr) = median!(vec(collect(itr)))
median(r::AbstractRange{<:Real}) = mean(r)
median(a::AbstractArray; dims = :) = dims isa Colon ? median!(vec(collect(a))) : mapslices(median, a; dims)

"`median`, which may reorder the elements."
function median!(a::AbstractArray)
    isempty(a) && throw_argument_error("median of an empty array is undefined, $(repr(a))")
    any(ismissing, a) && return missing
    for x in a
        x isa Number && isnan(x) && return x
    end
    n = length(a)
    center = partialsort!(vec(a), (n+1)÷2:n÷2+1)
    return isodd(n) ? middle(center[1]) : middle(center[1], center[2])
end

"The quantile at the probability `p`, or at each of several. `alpha` and `beta` choose among the definitions."
function quantile(itr, p; sorted::Bool = false, options...)
    a = vec(collect(itr))
    return quantile!(sorted ? a : sort!(a), p; sorted = true, options...)
end
quantile(f::Function, itr, p; options...) = quantile(map(f, collect(itr)), p; options...)

"`quantile`, which puts in order the elements that it needs."
function quantile!(a::AbstractVector, p; sorted::Bool = false, alpha::Real = 1.0, beta::Real = alpha)
    p isa AbstractArray && isempty(p) && return map(q -> sorted_quantile(a, q, alpha, beta), p)
    check(!isempty(a), throw_argument_error, "empty data vector")
    check(!any(isunordered, a), throw_argument_error, "quantiles are undefined in presence of NaNs or missing values")
    if !sorted && !isempty(p)
        needed = floor(Int, minimum(p) * length(a)):ceil(Int, 1 + maximum(p) * length(a))
        hoare_sort!(a, 1, length(a), needed, ForwardOrdering())
    end
    return map(q -> sorted_quantile(a, q, alpha, beta), p)
end

function sorted_quantile(a, p, alpha, beta)
    check(0 <= p <= 1, throw_argument_error, "input probability out of [0,1] range")
    check(0 <= alpha <= 1, throw_argument_error, "alpha parameter out of [0,1] range")
    check(0 <= beta <= 1, throw_argument_error, "beta parameter out of [0,1] range")
    n = length(a)
    rank = fma(n, p, oftype(p, alpha + p * (1 - alpha - beta)))
    below = n == 1 ? 1 : clamp(trunc(Int, rank), 1, n - 1)
    weight = clamp(rank - below, 0, 1)
    low = a[below]
    high = a[min(below + 1, n)]
    # This form keeps neighbouring quantiles in order when the two values nearly agree.
    isfinite(low) && isfinite(high) && isapprox(low, high) && return low + weight * (high - low)
    return (1 - weight) * low + weight * high
end

"The covariance of two vectors, or of the columns (`dims = 1`) or rows of matrices."
cov(x::AbstractVector; corrected::Bool = true) = isempty(x) ? dot(x, x) / -Int(corrected) : var(x; corrected)
cov(x::AbstractVector{<:AbstractVector}; corrected::Bool = true) = cov(stack(x; dims = 1); corrected)
cov(x::AbstractMatrix; options...) = cov(x, x; options...)
function cov(x::AbstractVector, y::AbstractVector; corrected::Bool = true)
    check(!isempty(x) || !isempty(y), throw_argument_error, roughly("covariance only defined for non-empty vectors"))
    (has_missing(x) || has_missing(y)) && return missing
    return dot(y .- mean(y), x .- mean(x)) / (length(x) - Int(corrected))
end
function cov(x::AbstractVecOrMat, y::AbstractVecOrMat; dims::Int = 1, corrected::Bool = true)
    left = deviations(x, dims)
    return as_row_for(x, (transpose(left) * conj(deviations(y, dims))) .* (1 // (size(left, 1) - Int(corrected))))
end

"A matrix with a column for each variable, less its mean."
function deviations(a, dims)
    has_missing(a) && unsupported("a matrix of covariances with missing values")
    a isa AbstractVector && return reshape(a .- mean(a), :, 1)
    dims <= 2 || unsupported("a covariance along a third dimension")
    return dims == 1 ? a .- mean(a; dims = 1) : permutedims(a .- mean(a; dims = 2))
end

"Pearson's correlation of two vectors, or of the columns (`dims = 1`) or rows of matrices."
cor(x::AbstractVector) = one(float(eltype(x)))
function cor(x::AbstractMatrix; dims::Int = 1)
    result = cor(x, x; dims)
    for i in 1:size(result, 1)
        result[i, i] = 1
    end
    return result
end
function cor(x::AbstractVector, y::AbstractVector)
    check(length(x) == length(y), throw_dimension_mismatch, "inconsistent lengths")
    check(!isempty(x), throw_argument_error, "correlation only defined for non-empty vectors")
    (has_missing(x) || has_missing(y)) && return missing
    mean_x = mean(x)
    mean_y = mean(y)
    dx(i) = unchecked(x)[i] - mean_x
    dy(i) = unchecked(y)[i] - mean_y
    n = int_length(x)
    smaller, larger = minmax(sum_of_terms(i -> abs2(dx(i)), n), sum_of_terms(i -> abs2(dy(i)), n))
    return within_one(sum_of_terms(i -> dot(dy(i), dx(i)), n) / larger / sqrt(smaller / larger))
end
function cor(x::AbstractVecOrMat, y::AbstractVecOrMat; dims::Int = 1)
    left = deviations(x, dims)
    right = deviations(y, dims)
    spreads(a) = sqrt.(real(diag(transpose(a) * conj(a))))
    return as_row_for(x, within_one.((transpose(left) * conj(right)) ./ (spreads(left) .* transpose(spreads(right)))))
end

"One vector against the columns of a matrix gives a row."
as_row_for(x, result) = x isa AbstractVector ? transpose(vec(result)) : result

within_one(r) = r isa Real ? clamp(r, -1, 1) : r
