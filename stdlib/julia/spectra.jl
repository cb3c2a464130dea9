# Eigenvalues, by the QR algorithm in complex numbers, and the exponential of a matrix.

"The most steps that one eigenvalue may take."
const MOST_EIGEN_STEPS = 300

"The eigenvalues, by their real and then their imaginary parts. They are real numbers if a real matrix has only such."
function eigvals(a::StridedMatrix{T}) where {T<:Number}
    checksquare(a)
    F = float(real(T))
    F <: IEEEFloat || unsupported("the eigenvalues of a matrix of `$T`")
    check(all(isfinite, a), throw_argument_error, "matrix contains Infs or NaNs")
    values = istriu(a) || istril(a) ? Vector{ComplexF64}(diag(a)) : hessenberg_eigenvalues!(make_hessenberg!(Matrix{ComplexF64}(a)))
    T <: Real && pair_conjugates!(values, size(a, 1) * eps() * norm(a))
    ishermitian(a) || (T <: Real && all(isreal, values)) || return Vector{Complex{F}}(sort!(values; by = reim))
    return sort!(Vector{F}(real(values)))
end
eigvals(a::Union{Adjoint{<:Real},Transpose}) = eigvals(Array(a))
eigvals(d::Diagonal) = copy(d.diag)

"The greatest eigenvalue, which must be real."
eigmax(a::AbstractMatrix) = maximum(real_eigenvalues(a))

"The least eigenvalue, which must be real."
eigmin(a::AbstractMatrix) = minimum(real_eigenvalues(a))

function real_eigenvalues(a)
    values = eigvals(a)
    eltype(values) <: Real || throw(DomainError(a, "`A` cannot have complex eigenvalues."))
    return real(values)
end

"Makes exact what rounding has blurred: each eigenvalue of a real matrix is real, or the conjugate of another."
function pair_conjugates!(values, negligible)
    unpaired = collect(eachindex(values))
    while !isempty(unpaired)
        k = pop!(unpaired)
        z = values[k]
        partner = isempty(unpaired) ? k : argmin(j -> abs(values[j] - conj(z)), unpaired)
        if abs(imag(z)) <= negligible || partner == k || abs(values[partner] - conj(z)) > abs(imag(z))
            values[k] = real(z)
        else
            values[partner] = conj(z)
            filter!(!=(partner), unpaired)
        end
    end
    return values
end

"The cosine and sine of the rotation that takes `(x, y)` to a multiple of `(1, 0)`."
function rotation_clearing(x, y)
    extent = hypot(x, y)
    return iszero(y) ? (one(x), zero(y)) : (x / extent, y / extent)
end

function rotate_rows!(a, i::Int, (cosine, sine), columns)
    for j in columns
        a[i, j], a[i+1, j] = conj(cosine) * a[i, j] + conj(sine) * a[i+1, j], cosine * a[i+1, j] - sine * a[i, j]
    end
    return nothing
end

"Multiplies on the right by the inverse of what `rotate_rows!` multiplies by on the left."
function rotate_columns!(a, j::Int, (cosine, sine), rows)
    for i in rows
        a[i, j], a[i, j+1] = a[i, j] * cosine + a[i, j+1] * sine, a[i, j+1] * conj(cosine) - a[i, j] * conj(sine)
    end
    return nothing
end

"Clears all that lies below the first subdiagonal, and keeps the eigenvalues."
function make_hessenberg!(a)
    n = size(a, 1)
    for j in 1:n-2, i in n-1:-1:j+1
        iszero(a[i+1, j]) && continue
        rotation = rotation_clearing(a[i, j], a[i+1, j])
        rotate_rows!(a, i, rotation, j:n)
        rotate_columns!(a, i, rotation, 1:n)
    end
    return a
end

function hessenberg_eigenvalues!(a)
    scale = norm(a)
    for last in size(a, 1):-1:2
        steps = 0
        while (first = start_of_block(a, last, scale)) < last
            (steps += 1) <= MOST_EIGEN_STEPS || unsupported("eigenvalues that do not converge")
            # Now and then a shift of another kind breaks a cycle.
            shift = steps % 10 == 0 ? a[last, last] + abs(a[last, last-1]) * cis(steps) : nearer_eigenvalue(a, last)
            take_qr_step!(a, first:last, shift)
        end
    end
    return diag(a)
end

"The last row, up to `last`, whose element on the subdiagonal is negligible."
function start_of_block(a, last::Int, scale)
    for k in last:-1:2
        neighbours = abs(a[k, k]) + abs(a[k-1, k-1])
        abs(a[k, k-1]) <= eps() * max(neighbours, eps() * scale) && return k
    end
    return 1
end

"The eigenvalue of the 2×2 block that ends at `a[k, k]` which is nearer to that element."
function nearer_eigenvalue(a, k::Int)
    half_gap = (a[k-1, k-1] - a[k, k]) / 2
    coupling = a[k, k-1] * a[k-1, k]
    root = sqrt(half_gap^2 + coupling)
    larger = abs(half_gap + root) >= abs(half_gap - root) ? half_gap + root : half_gap - root
    return iszero(larger) ? a[k, k] : a[k, k] - coupling / larger
end

"Replaces the block, which less the shift is `Q * R`, by `R * Q` plus the shift."
function take_qr_step!(a, block, shift)
    diagonal = view(diagview(a), block)
    diagonal .-= shift
    rotations = NTuple{2,ComplexF64}[]
    for k in first(block):last(block)-1
        push!(rotations, rotation_clearing(a[k, k], a[k+1, k]))
        rotate_rows!(a, k, rotations[end], k:last(block))
    end
    for (k, rotation) in zip(block, rotations)
        rotate_columns!(a, k, rotation, first(block):k+1)
    end
    diagonal .+= shift
    return nothing
end

"The exponential of a matrix: the series for a fraction of it, squared back."
function exp(a::StridedMatrix{T}) where {T<:Number}
    checksquare(a)
    type_is_concrete(T) || return exp(Matrix{float(T)}(a))
    real(float(T)) <: IEEEFloat || unsupported("the exponential of a matrix of `$T`")
    isdiag(a) && return Array(exp(Diagonal(float(diag(a)))))
    check(all(isfinite, a), throw_argument_error, "matrix contains Infs or NaNs")
    halvings = max(0, exponent(opnorm(float(a), 1)) + 1)
    fraction = Matrix{promote_type(T, Float64)}(a) / 2.0^halvings
    result = one(fraction)
    for k in 18:-1:1
        result = fraction * result / k + I
    end
    for _ in 1:halvings
        result *= result
    end
    return Matrix{float(T)}(result)
end
