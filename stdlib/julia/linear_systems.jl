# Determinants, inverses and linear systems, by elimination with row exchanges.

"Thrown for a matrix that has no inverse. `info` is the column that had no pivot."
struct SingularException <: Exception
    info::Int
end

"The type in which elements of type `T` can be divided."
quotient_type(::Type{T}) where {T} = typeof(zero(T) / one(T))

"The element type of a matrix's factors. An abstract one stays abstract, so that no element loses its own type."
factor_type(::Type{T}) where {T} = type_is_concrete(T) ? quotient_type(T) : promote_type(T, quotient_type(T))

"""
Overwrites the square `a` with its factors L, below the diagonal, and U.
Returns the row that each row was exchanged with, in turn.
"""
function factor_lu!(a::Matrix)
    n = size(a, 1)
    exchanges = collect(1:n)
    totals = zeros(eltype(a), n, 1)
    for k in 1:n
        panel = k - (k - 1) % PANEL_WIDTH
        k == panel > 1 && eliminate_panel!(a, k-PANEL_WIDTH:k-1)
        eliminate_in_column!(a, k, panel, totals)
        pivot_row = argmax(i -> pivot_size(a[i, k]), k:n)
        iszero(a[pivot_row, k]) && continue
        exchanges[k] = pivot_row
        exchange_rows!(a, k, pivot_row)
        scale = inv(a[k, k])
        for i in k+1:n
            a[i, k] *= scale
        end
    end
    return exchanges
end

"Applies the eliminations of a finished panel of columns to all the later ones."
function eliminate_panel!(a, panel)
    later = last(panel)+1:size(a, 1)
    for j in later, k in panel
        subtract_column!(a, j, a, k, a[k, j], k+1:last(panel))
    end
    return add_products!(a, later, later, a, panel, (k, j) -> -a[k, j])
end

"Applies the eliminations of the columns from `from` to column `j`. Adding them up first rounds as Julia's BLAS does."
function eliminate_in_column!(a, j::Int, from::Int, totals)
    n = size(a, 1)
    fill!(totals, zero(eltype(a)))
    for k in from:j-1
        a[k, j] -= totals[k]
        subtract_column!(totals, 1, a, k, -a[k, j], k+1:n)
    end
    for i in j:n
        a[i, j] -= totals[i]
    end
    return nothing
end

pivot_size(x) = x isa Complex ? abs(real(x)) + abs(imag(x)) : abs(x)

function exchange_rows!(a, i::Int, k::Int)
    for j in 1:size(a, 2)
        a[i, j], a[k, j] = a[k, j], a[i, j]
    end
    return nothing
end

"Takes `weight` times column `k` of `a` from column `j` of `b`, in the given rows."
@inline function subtract_column!(b, j::Int, a, k::Int, weight, rows)
    for i in rows
        b[i, j] -= a[i, k] * weight
    end
    return nothing
end

"The determinant."
det(x::Number) = x
function det(a::AbstractMatrix{T}) where {T}
    checksquare(a)
    T === BigInt && return exact_det!(Array(a))
    factors = Array{factor_type(T)}(a)
    (istriu(a) || istril(a)) && return prod(diag(factors))
    return factored_det(factors, factor_lu!(factors))
end

function factored_det(factors, exchanges)
    pivots = diag(factors)
    return any(iszero, pivots) ? zero(eltype(pivots)) : signed_by_exchanges(exchanges, prod(pivots))
end

# A product, as in Julia, which decides the sign of a complex result's zero part.
signed_by_exchanges(exchanges, x) = x * (isodd(count(k -> exchanges[k] != k, eachindex(exchanges))) ? -one(x) : one(x))

"Bareiss's elimination, in which every division is exact."
function exact_det!(a::Matrix{T}) where {T}
    n = size(a, 1)
    previous = one(T)
    is_negated = false
    for k in 1:n
        pivot_row = findnext(!iszero, view(a, :, k), k)
        pivot_row === nothing && return zero(T)
        is_negated = xor(is_negated, pivot_row != k)
        exchange_rows!(a, k, pivot_row)
        for j in k+1:n, i in k+1:n
            a[i, j] = div(a[i, j] * a[k, k] - a[i, k] * a[k, j], previous)
        end
        previous = a[k, k]
    end
    return is_negated ? -previous : previous
end

"The inverse of a square matrix."
function inv(a::AbstractMatrix)
    checksquare(a)
    # These are Julia's and LAPACK's steps, so that small inverses mostly round as Julia's do.
    if istriu(a) || istril(a)
        t = Array{quotient_type(eltype(a))}(a)
        return istriu(t) ? triu!(substitute_back!(t, one(t))) : tril!(solve_square!(t, one(t)))
    end
    x = Array{factor_type(eltype(a))}(a)
    return invert_factored!(x, factor_finite!(x))
end

function invert_factored!(x, exchanges)
    n = size(x, 1)
    invert_upper_triangle!(x)
    for to in n:-PANEL_WIDTH:1
        divide_by_lower_triangle!(x, max(1, to - PANEL_WIDTH + 1):to)
    end
    for j in n:-1:1
        exchange_rows!(transpose(x), j, exchanges[j])
    end
    return x
end

"Turns a panel of `inv(U)`, which has L below its diagonal, into that of `inv(U) / L`. The later columns are done."
function divide_by_lower_triangle!(x, panel)
    n = size(x, 1)
    multipliers = x[:, panel]
    multiplier(k, j) = multipliers[k, j-first(panel)+1]
    for j in panel, i in j+1:n
        x[i, j] = zero(eltype(x))
    end
    add_products!(x, 1:n, panel, x, last(panel)+1:n, (k, j) -> -multiplier(k, j))
    for j in reverse(panel), k in j+1:last(panel)
        subtract_column!(x, j, x, k, multiplier(k, j), 1:n)
    end
    return nothing
end

function invert_upper_triangle!(a)
    check_pivots(a)
    for j in 1:size(a, 2)
        a[j, j] = inv(a[j, j])
        for k in 1:j-1
            subtract_column!(a, j, a, k, -a[k, j], 1:k-1)
            a[k, j] *= a[k, k]
        end
        for i in 1:j-1
            a[i, j] *= -a[j, j]
        end
    end
    return a
end

function check_pivots(a)
    for k in 1:size(a, 2)
        iszero(a[k, k]) && throw(SingularException(k))
    end
    return nothing
end

"The `x` for which `a * x` is `b`, or is closest to it if `a` has more rows than columns."
function \(a::AbstractVecOrMat, b::AbstractVecOrMat)
    check(size(a, 1) == size(b, 1), throw_dimension_mismatch, roughly("arguments must have the same number of rows"))
    # A matrix that needs no factoring is not divided by itself first, so integers stay exact against rationals.
    Direct = typeof(zero(eltype(b)) / one(eltype(a)))
    Factored = typeof(zero(eltype(b)) / one(quotient_type(eltype(a))))
    is_direct = Direct !== Factored && a isa AbstractMatrix && size(a, 1) == size(a, 2) && (istriu(a) || istril(a))
    return is_direct ? solve_as(Direct, a, b) : solve_as(Factored, a, b)
end

function solve_as(::Type{T}, a, b) where {T}
    factors = copyto!(new_array(T, (size(a, 1), size(a, 2))), a)
    x = copyto!(new_array(T, (size(b, 1), size(b, 2))), b)
    a isa AbstractVector && b isa AbstractVector && return dot(a ./ sum(abs2, a), b)
    solution = size(a, 1) == size(a, 2) ? solve_square!(factors, x) : solve_least_squares!(factors, x)
    a isa AbstractVector && return transpose(vec(solution))
    return b isa AbstractVector ? vec(solution) : solution
end

/(a::AbstractVecOrMat, b::AbstractVecOrMat) = copy(adjoint(adjoint(b) \ adjoint(a)))
/(a::Transpose{<:Any,<:AbstractVector}, b::AbstractMatrix) = transpose(transpose(b) \ a.parent)
/(k::Number, v::AbstractVector) = k * transpose(conj(v) / sum(abs2, v))

function factor_finite!(a::Matrix)
    is_finite = !(eltype(a) <: Union{IEEEFloat,ComplexF32,ComplexF64}) || all(isfinite, a)
    check(is_finite, throw_argument_error, "matrix contains Infs or NaNs")
    return factor_lu!(a)
end

function solve_square!(a, x)
    istril(a) || return solve_factored!(a, factor_finite!(a), x)
    check_pivots(a)
    # Backwards, a lower triangle is an upper one.
    return reverse!(substitute_back!(reverse!(a), reverse!(x)))
end

function solve_factored!(a, exchanges, x)
    n = size(a, 1)
    for (k, other) in enumerate(exchanges)
        exchange_rows!(x, k, other)
    end
    for j in 1:size(x, 2), k in 1:n
        subtract_column!(x, j, a, k, x[k, j], k+1:n)
    end
    return substitute_back!(a, x)
end

"Solves the upper triangle of `a` against `x`, in place."
function substitute_back!(a, x)
    check_pivots(a)
    for j in 1:size(x, 2), k in size(a, 2):-1:1
        x[k, j] /= a[k, k]
        subtract_column!(x, j, a, k, x[k, j], 1:k-1)
    end
    return x
end

"Makes `a` triangular with Householder reflections, which it also applies to `x`."
function solve_least_squares!(a, x)
    rows, columns = size(a)
    eltype(a) <: AbstractFloat || return unsupported("least squares for numbers that are not real floats")
    rows > columns || return solve_shortest(a, x)
    negligible = norm(a) * columns * eps(eltype(a))
    for k in 1:columns
        normal = a[k:rows, k]
        extent = norm(normal)
        extent > negligible || return solve_shortest(a, x)
        normal[1] += copysign(extent, normal[1])
        reflect_columns!(a, k, normal)
        reflect_columns!(x, k, normal)
    end
    return substitute_back!(a, x[1:columns, :])
end

function reflect_columns!(a, first_row::Int, normal)
    scale = 2 / dot(normal, normal)
    for j in 1:size(a, 2)
        column = view(a, first_row:size(a, 1), j)
        column .-= normal .* (scale * dot(normal, column))
    end
    return nothing
end
