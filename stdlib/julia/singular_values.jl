# What comes from a matrix's singular values: its rank, its spectral norm, its condition, and the shortest solution of a system.

"How many singular values exceed `atol`, and `rtol` times the largest."
function rank(a::AbstractVecOrMat; atol::Real = 0, rtol::Real = atol > 0 ? 0 : default_rank_tolerance(a))
    isempty(a) && return 0
    a isa AbstractVector && return Int(!iszero(a))
    values = singular_values(size(a, 1) < size(a, 2) ? permutedims(a) : a)
    return count(>(max(atol, rtol * maximum(values))), values)
end

default_rank_tolerance(a) = min(size(a, 1), size(a, 2)) * eps(real(float(one(eltype(a)))))

singular_values(a) = map(norm, orthogonal_columns(a, size(a, 1)))

"Jacobi's method: pairs of columns are rotated until the first `rows` elements of all are orthogonal."
function orthogonal_columns(a, rows::Int)
    eltype(a) <: Real || return unsupported("the singular values of a matrix that is not real")
    check(all(isfinite, a), throw_argument_error, "matrix contains Infs or NaNs")
    columns = [Vector{Float64}(column) for column in eachcol(a)]
    for _ in 1:60
        rotations = count(orthogonalize!(columns[i], columns[j], rows) for j in eachindex(columns) for i in 1:j-1)
        rotations == 0 && break
    end
    return columns
end

"The shortest of the `x` for which `a * x` is closest to `b`."
function solve_shortest(a::Matrix{T}, b::Matrix) where {T}
    rows, count = size(a)
    # The identity below `a` records the rotations.
    columns = orthogonal_columns(vcat(a, Matrix{T}(I, count, count)), rows)
    negligible = maximum(column -> norm(column[1:rows]), columns; init = 0.0) * max(rows, count) * eps(T)
    x = zeros(T, count, size(b, 2))
    for column in columns
        image = column[1:rows]
        norm(image) > negligible || continue
        for j in 1:size(b, 2)
            x[:, j] .+= column[rows+1:end] .* (dot(image, view(b, :, j)) / dot(image, image))
        end
    end
    return x
end

"Rotates two vectors in their plane until they are orthogonal, and tells whether that was needed."
function orthogonalize!(u, v, rows::Int)
    p = view(u, 1:rows)
    q = view(v, 1:rows)
    overlap = dot(p, q)
    abs(overlap) > eps() * norm(p) * norm(q) || return false
    cotangent = (dot(q, q) - dot(p, p)) / (2 * overlap)
    tangent = copysign(inv(abs(cotangent) + hypot(1.0, cotangent)), cotangent)
    cosine = inv(hypot(1.0, tangent))
    for k in eachindex(u)
        u[k], v[k] = cosine * (u[k] - tangent * v[k]), cosine * (v[k] + tangent * u[k])
    end
    return true
end

"The norm of a matrix as an operator: its largest singular value, or its largest sum of a column (`p = 1`) or a row (`Inf`)."
function opnorm(a::AbstractMatrix, p::Real = 2)
    a isa RowVector && return norm(a.parent, p == Inf ? 1 : p / (p - 1))
    p == 2 && return float(eltype(a))(maximum(singular_values(a); init = 0.0))
    check(p == 1 || p == Inf, throw_argument_error, roughly("invalid p-norm. Valid: 1, 2, Inf"))
    return maximum(sum(norm, a; dims = p == 1 ? 1 : 2))
end

"The singular values, from the largest."
function svdvals(a::AbstractMatrix)
    a isa Diagonal && return sort!(abs.(diag(a)); rev = true)
    F = float(eltype(a))
    F === BigFloat && unsupported("the singular values of a matrix of `BigFloat`")
    return sort!(Vector{F}(singular_values(size(a, 1) < size(a, 2) ? permutedims(a) : a)); rev = true)
end

"The condition number: `opnorm(a, p) * opnorm(inv(a), p)`."
function cond(a::AbstractMatrix, p::Real = 2)
    # For other norms Julia gives LAPACK's estimate.
    p == 2 || unsupported("`cond` in another norm than 2")
    values = svdvals(a)
    isempty(values) && return zero(eltype(values))
    return iszero(values[1]) ? oftype(values[1], Inf) : values[1] / values[end]
end

"The pseudoinverse."
function pinv(a::Union{StridedMatrix{<:Real},FlippedMatrix})
    F = float(eltype(a))
    F === BigFloat && unsupported("the pseudoinverse of a matrix of `BigFloat`")
    return solve_shortest(Matrix{F}(a), Matrix{F}(I, size(a, 1), size(a, 1)))
end
