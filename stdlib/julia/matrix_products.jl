# Products and powers of vectors and matrices.

"The sum of the products of corresponding elements, those of `a` conjugated."
dot(a::Number, b::Number) = conj(a) * b
function dot(a::AbstractArray, b::AbstractArray)
    n = int_length(a)
    is_blas = eltype(a) === eltype(b) <: IEEEFloat && a isa StridedArray && b isa StridedArray
    check(n == length(b), is_blas ? throw_unequal_factors : throw_unequal_lengths, n, length(b))
    n == 0 && return zero(dot(zero(eltype(a)), zero(eltype(b))))
    left = unchecked(a)
    right = unchecked(b)
    return sum_of_terms(i -> dot(left[i], right[i]), n)
end
function dot(a, b)
    refuse_endless_nesting(a)
    refuse_endless_nesting(b)
    left, right = iterate(a), iterate(b)
    left === right === nothing && return dot(zero(eltype(a)), zero(eltype(b)))
    total = NoInit()
    while left !== nothing && right !== nothing
        term = dot(left[1], right[1])
        total = total isa NoInit ? term : total + term
        left, right = iterate(a, left[2]), iterate(b, right[2])
    end
    (total isa NoInit || left !== right) && throw_dimension_mismatch("x and y are of different lengths!")
    return total
end
refuse_endless_nesting(x) =
    x isa AbstractChar && throw_argument_error(roughly("cannot recurse into a value that is its own element"))
dot(x, a, y) = dot(x, a * y)

const ⋅ = dot

@noinline throw_unequal_factors(m, n) = throw_dimension_mismatch("dot product arguments have lengths $m and $n")
@noinline function throw_unequal_lengths(m, n)
    throw_dimension_mismatch("first array has length $m which does not match the length of the second, $n.")
end

@inline function sum_of_terms(term, n::Int)
    if return_type(term, Int) <: IEEEFloat && n >= 18
        return n >= 16 * STRIP ? sum_in_strips(term, n) : sum_in_lanes(term, 1, n)
    end
    total = reduce_first(+, term(1))
    for i in 2:n
        total += term(i)
    end
    return total
end

const STRIP = 128

"Adds the terms into a strip of totals, two strips at a time, in a loop that can use vector instructions."
@noinline function sum_in_strips(term, n::Int)
    totals = zeros(return_type(term, Int), STRIP)
    strip = unchecked(totals)
    whole = n - n % (2 * STRIP)
    for before in 0:2*STRIP:whole-1, k in 1:STRIP
        strip[k] += term(before + k) + term(before + STRIP + k)
    end
    return sum(term, whole+1:n; init = sum(totals))
end

"The cross product of two vectors of length 3."
function cross(a::AbstractVector, b::AbstractVector)
    length(a) == length(b) == 3 ||
        throw_dimension_mismatch("cross product is only defined for vectors of length 3")
    return [a[2] * b[3] - a[3] * b[2], a[3] * b[1] - a[1] * b[3], a[1] * b[2] - a[2] * b[1]]
end

const × = cross

sum_of_products(x, y) = x * y + x * y
product_eltype(a, b) = arithmetic_eltype(sum_of_products, eltype(a), eltype(b))

"The element type of a matrix that holds the results of `op`. Julia infers the family of a `Rational` or a `Complex`."
function arithmetic_eltype(op, ::Type{A}, ::Type{B}) where {A,B}
    if is_family(A) || is_family(B)
        (A <: Rational || B <: Rational) && Union{A,B} <: Union{Rational,Integer} && return Rational
        (A <: Complex || B <: Complex) && Union{A,B} <: Union{Complex,Rational,Signed,Unsigned,Bool,AbstractFloat} && return Complex
    end
    return A isa Union || B isa Union ? estimated_total(op, A, B) : empty_eltype(return_type(op, A, B))
end
is_family(::Type{T}) where {T} = !type_is_concrete(T) && !(T isa Union)

*(a::AbstractMatrix, b::AbstractVector) = mul!(similar(b, product_eltype(a, b), (size(a, 1),)), a, b)
*(a::AbstractVector, b::AbstractMatrix) = reshape(a, length(a), 1) * b
*(a::AbstractVector, b::RowVector) = a .* b
function *(a::AbstractMatrix, b::AbstractMatrix)
    result = mul!(similar(b, product_eltype(a, b), (size(a, 1), size(b, 2))), a, b)
    return a isa RowVector ? as_row(a, result) : result
end
function *(a::RowVector, b::AbstractVector)
    is_blas = eltype(a) <: IEEEFloat && eltype(b) === eltype(a)
    check(length(a) == length(b), is_blas ? throw_unequal_factors : throw_unequal_lengths, length(a), length(b))
    return isempty(a) ? zero(product_eltype(a, b)) : sum_of_terms(i -> a[i] * b[i], int_length(a))
end

@noinline function throw_unfit_factors(a, b)
    first_name, second, rival = if length(b) == 1
        "the matrix", "a vector of length $(b[1])", "the length of the vector"
    else
        "the first matrix", "a matrix of size $(dims_text(b))", "the first dimension of the second matrix"
    end
    throw_dimension_mismatch(
        "incompatible dimensions for matrix multiplication: tried to multiply a matrix of size $(dims_text(a)) with $second. " *
        "The second dimension of $first_name: $(get(a, 2, 1)), does not match $rival: $(b[1])."
    )
end

"Stores `a * b` in `result`; or, with `alpha` and `beta`, `a * b * alpha + result * beta`."
function mul!(result::AbstractVecOrMat, a::AbstractVecOrMat, b::AbstractVecOrMat)
    rows = size(a, 1)
    inner = size(a, 2)
    check(inner == size(b, 1), throw_unfit_factors, size(a), size(b))
    check(size(result, 1) == rows && size(result, 2) == size(b, 2), throw_dimension_mismatch, roughly("incompatible destination size"))
    check(result !== a && result !== b, throw_argument_error, "output matrix must not be aliased with input matrix")
    isempty(result) && return result
    inner == 0 && return fill!(result, zero(eltype(result)))
    a isa Flipped && b isa AbstractVector && return multiply_rows!(result, a, b)
    if eltype(a) === eltype(b) === Float64 && b isa AbstractMatrix
        is_tiny_square = rows == inner == size(b, 2) <= 3
        !is_tiny_square && length(result) * inner <= FUSED_TERMS && return multiply_fused!(result, a, b)
    end
    are_alike = result isa Matrix{<:IEEEFloat} && eltype(result) === eltype(a) === eltype(b)
    if are_alike && rows > PANEL_WIDTH && size(b, 2) > 1 && inner > 2
        fill!(result, zero(eltype(result)))
        add_products!(result, 1:rows, 1:size(b, 2), a isa Matrix ? a : Matrix(a), 1:inner, (k, j) -> b[k, j])
        return result
    end
    left = unchecked(a) isa Unchecked ? unchecked(a) : unchecked(Array(a))
    for j in 1:size(b, 2)
        multiply_column!(unchecked(result), (j - 1) * rows, left, rows, inner, k -> b[k, j])
    end
    return result
end
function mul!(result::AbstractArray, a, b, alpha::Number, beta::Number)
    product = a * b
    check(length(product) == length(result), throw_dimension_mismatch, roughly("the product and its destination differ in size"))
    # A factor of zero hides even a NaN.
    scaled(x, factor) = iszero(factor) ? zero(eltype(result)) : x * factor
    iszero(beta) && return map!(x -> scaled(x, alpha), result, vec(product))
    return map!((x, old) -> scaled(x, alpha) + old * beta, result, vec(product), vec(result))
end
mul!(result::AbstractArray, k::Number, a::AbstractArray) = mul!(result, k, a, true, false)
mul!(result::AbstractArray, a::AbstractArray, k::Number) = mul!(result, a, k, true, false)

"The most terms of a product that is small enough to print, and so rounds as Julia's BLAS does, though more slowly."
const FUSED_TERMS = 512

function multiply_fused!(result, a, b)
    for j in 1:size(b, 2), i in 1:size(a, 1)
        total = 0.0
        for k in 1:size(a, 2)
            total = fma(a[i, k], b[k, j], total)
        end
        result[i, j] = total
    end
    return result
end

"How many columns of a large matrix are used together, so that they stay in the cache."
const PANEL_WIDTH = 24

"""
Adds `a[i, k] * weight(k, j)` to `result[i, j]`, for each `k` of `terms` in turn. The caller has checked the ranges.
Two columns share each load of `a`. With four terms at once, the vectoriser would have too many overlaps to test.
"""
function add_products!(result::Matrix, rows, columns, a::Matrix, terms, weight)
    column(m, k) = shifted(unchecked(m), (k - 1) * size(m, 1))
    for from in first(terms):PANEL_WIDTH:last(terms), j in first(columns):2:last(columns)
        to = min(from + PANEL_WIDTH - 1, last(terms))
        k = from
        while j < last(columns) && k + 2 <= to
            x, y = column(result, j), column(result, j + 1)
            c1, c2, c3 = column(a, k), column(a, k + 1), column(a, k + 2)
            v1, v2, v3 = weight(k, j), weight(k + 1, j), weight(k + 2, j)
            w1, w2, w3 = weight(k, j + 1), weight(k + 1, j + 1), weight(k + 2, j + 1)
            for i in rows
                a1, a2, a3 = c1[i], c2[i], c3[i]
                x[i] = ((x[i] + a1 * v1) + a2 * v2) + a3 * v3
                y[i] = ((y[i] + a1 * w1) + a2 * w2) + a3 * w3
            end
            k += 3
        end
        for last_j in j:min(j + 1, last(columns)), last_k in k:to
            subtract_column!(result, last_j, a, last_k, -weight(last_k, last_j), rows)
        end
    end
    return nothing
end

function add_products!(result::Matrix{Float64}, rows, columns, a::Matrix{Float64}, terms, weight)
    (isempty(rows) || isempty(columns) || isempty(terms)) && return nothing
    weights = Float64[weight(k, j) for k in terms, j in columns]
    place(m, i, j) = (position_in(m, i, j), size(m, 1))
    blocks = (place(result, first(rows), first(columns))..., place(a, first(rows), first(terms))..., place(weights, 1, 1)...)
    layout = [blocks..., length(rows), length(columns), length(terms)]
    return runtime(:add_product, result.buffer, a.buffer, weights.buffer, layout.buffer)
end

"The rows of a transpose are consecutive in memory, so each element of the product is one sum."
function multiply_rows!(result, a, b)
    left = unchecked(a.parent)
    right = unchecked(b)
    n = int_length(b)
    for i in 1:size(a, 1)
        result[i] = sum_of_terms(k -> flip_as(a, left[(i-1)*n+k]) * right[k], n)
    end
    return result
end

"Adds up the columns of `left`, column `k` times `weight(k)`. Four at a time save loads and stores of the total."
@inline function multiply_column!(totals, before::Int, left, rows::Int, inner::Int, weight)
    w = weight(1)
    for i in 1:rows
        term = left[i] * w
        # Starting from zero turns -0.0 into 0.0, as in Julia.
        totals[before+i] = term isa AbstractFloat ? zero(term) + term : term
    end
    k = 1
    while k + 4 <= inner
        w1, w2, w3, w4 = weight(k + 1), weight(k + 2), weight(k + 3), weight(k + 4)
        c1 = shifted(left, k * rows)
        c2 = shifted(c1, rows)
        c3 = shifted(c2, rows)
        c4 = shifted(c3, rows)
        for i in 1:rows
            totals[before+i] = (((totals[before+i] + c1[i] * w1) + c2[i] * w2) + c3[i] * w3) + c4[i] * w4
        end
        k += 4
    end
    for last_k in k+1:inner
        w = weight(last_k)
        for i in 1:rows
            totals[before+i] += left[(last_k-1)*rows+i] * w
        end
    end
    return nothing
end

"Multiplies each element by a number, in place."
rmul!(a::AbstractArray, k::Number) = (a .= a .* k)
lmul!(k::Number, a::AbstractArray) = (a .= k .* a)

"Adds `k * x` to `y`."
function axpy!(k, x::AbstractArray, y::AbstractArray)
    check(length(x) == length(y), throw_dimension_mismatch, roughly("x and y must have the same length"))
    iszero(k) && return y
    for i in 1:length(y)
        y[i] += x[i] * k
    end
    return y
end
function axpby!(k, x::AbstractArray, m, y::AbstractArray)
    check(length(x) == length(y), throw_dimension_mismatch, roughly("x and y must have the same length"))
    return map!((a, b) -> a * k + b * m, y, vec(x), vec(y))
end

function ^(a::AbstractMatrix, n::Integer)
    n < 2 && checksquare(a)
    if n < 0
        eltype(a) <: Integer && throw_domain_error(n, roughly("Cannot raise an integer matrix to a negative power."))
        return inv(a)^-n
    end
    n == 0 && return one(eltype(a) === Bool ? Array{Int}(a) : a)
    base = Array{n isa BigInt && eltype(a) <: Integer ? BigInt : product_eltype(a, a)}(a)
    result = base
    for bit in ndigits(n; base = 2)-2:-1:0
        result *= result
        isodd(n >> bit) && (result *= base)
    end
    return result
end
^(::AbstractMatrix, ::Number) = unsupported("a power of a matrix that is not an integer")

"The Kronecker product."
kron(a::AbstractVector, b::AbstractVector) = kron_eltype(a, b)[x * y for x in a for y in b]
function kron(a::AbstractVecOrMat, b::AbstractVecOrMat)
    blocks = kron_eltype(a, b)[a[i, j] * b[k, l] for k in axes(b, 1), i in axes(a, 1), l in axes(b, 2), j in axes(a, 2)]
    a isa RowVector && b isa RowVector && return as_row(a, blocks)
    return reshape(blocks, size(a, 1) * size(b, 1), size(a, 2) * size(b, 2))
end
kron(a, b, c, others...) = kron(kron(a, b), c, others...)
kron(k::Number, a::Union{Number,AbstractVecOrMat}) = k * a
kron(a::AbstractVecOrMat, k::Number) = a * k
kron_eltype(a, b) = arithmetic_eltype(*, eltype(a), eltype(b))

"`a * b .+ c`."
function muladd(a::AbstractVecOrMat, b::AbstractVecOrMat, c::Union{Number,AbstractArray})
    product = a * b
    check(stretches_to(size(c), size(product)), throw_dimension_mismatch, roughly("the addend is larger than the product"))
    total = product .+ c
    return product isa RowVector ? as_row(product, total) : total
end
