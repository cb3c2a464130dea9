# The identity, diagonals and triangles of matrices.

"A multiple of the identity matrix, of whatever size is needed."
struct UniformScaling{T<:Number}
    λ::T
end

"The identity matrix of any size."
const I = UniformScaling(true)

"The side of a square matrix."
function checksquare(a)
    check(size(a, 1) == size(a, 2), throw_not_square, size(a))
    return size(a, 1)
end

@noinline throw_not_square(dims) = throw_dimension_mismatch("matrix is not square: dimensions are $(dims_text(dims))")

eltype(::Type{UniformScaling{T}}) where {T} = T
getindex(u::UniformScaling, i::Integer, j::Integer) = i == j ? u.λ : zero(u.λ)
adjoint(u::UniformScaling) = UniformScaling(conj(u.λ))
transpose(u::UniformScaling) = u
inv(u::UniformScaling) = UniformScaling(inv(u.λ))
(u::UniformScaling)(n::Integer) = Diagonal(fill(u.λ, n))

-(u::UniformScaling) = UniformScaling(-u.λ)
+(u::UniformScaling, v::UniformScaling) = UniformScaling(u.λ + v.λ)
-(u::UniformScaling, v::UniformScaling) = UniformScaling(u.λ - v.λ)
*(u::UniformScaling, v::UniformScaling) = UniformScaling(u.λ * v.λ)
*(k::Number, u::UniformScaling) = UniformScaling(k * u.λ)
*(u::UniformScaling, k::Number) = UniformScaling(u.λ * k)
/(u::UniformScaling, k::Number) = UniformScaling(u.λ / k)
*(u::UniformScaling, a::AbstractVecOrMat) = u.λ * a
*(a::AbstractMatrix, u::UniformScaling) = a * u.λ
+(u::UniformScaling, a::AbstractMatrix) = a + u
-(a::AbstractMatrix, u::UniformScaling) = a + -u
-(u::UniformScaling, a::AbstractMatrix) = -a + u
function +(a::AbstractMatrix, u::UniformScaling)
    result = Array{typeof(zero(eltype(a)) + u.λ)}(a)
    for i in 1:checksquare(a)
        result[i, i] += u.λ
    end
    return result
end

==(u::UniformScaling, v::UniformScaling) = u.λ == v.λ
==(u::UniformScaling, a::AbstractMatrix) = a == u
==(a::AbstractMatrix, u::UniformScaling) = size(a, 1) == size(a, 2) && a == Matrix(u, size(a))
isapprox(u::UniformScaling, a::AbstractMatrix; options...) = isapprox(a, u; options...)
isapprox(a::AbstractMatrix, u::UniformScaling; options...) = isapprox(a, Matrix(u, size(a)); options...)

Array{T,2}(u::UniformScaling, dims::Tuple) where {T} = T[u[i, j] for i in 1:dims[1], j in 1:dims[2]]
Array{T,2}(u::UniformScaling, rows::Integer, columns::Integer) where {T} = Array{T,2}(u, (rows, columns))
Array{T}(u::UniformScaling, dims...) where {T} = Array{T,2}(u, dims...)
Matrix(u::UniformScaling{T}, dims...) where {T} = Array{T,2}(u, dims...)

hcat(a::AbstractVecOrMat, u::UniformScaling) = hcat(a, Matrix(u, size(a, 1), size(a, 1)))
hcat(u::UniformScaling, a::AbstractVecOrMat) = hcat(Matrix(u, size(a, 1), size(a, 1)), a)
vcat(a::AbstractVecOrMat, u::UniformScaling) = vcat(a, Matrix(u, size(a, 2), size(a, 2)))
vcat(u::UniformScaling, a::AbstractVecOrMat) = vcat(Matrix(u, size(a, 2), size(a, 2)), a)

function show(io::IO, u::UniformScaling)
    print(io, typeof(u), "(")
    show(io, u.λ)
    print(io, ")")
end

one(a::AbstractMatrix) = Array{eltype(a),2}(UniformScaling(one(eltype(a))), checksquare(a), size(a, 2))
oneunit(a::AbstractMatrix) = one(a)
isone(a::AbstractMatrix) = a == I

"The sum of the diagonal."
function tr(a::AbstractMatrix)
    checksquare(a)
    return reduce(+, diag(a))
end

"The linear indices of the diagonal that is `k` above the main one."
function diagind(a::AbstractMatrix, k::Integer = 0)
    rows, columns = size(a)
    start = k >= 0 ? k * rows + 1 : 1 - k
    count = max(0, k >= 0 ? min(rows, columns - k) : min(rows + k, columns))
    return start:rows+1:start+(count-1)*(rows+1)
end

"The diagonal that is `k` above the main one."
diag(a::AbstractMatrix, k::Integer = 0) = a[diagind(a, k)]

"The square matrix with the given main diagonal, or with each `k => diagonal`."
diagm(diagonal::AbstractVector) = diagm(0 => diagonal)
function diagm(diagonals::Pair...)
    n = maximum(d -> length(d.second) + abs(d.first), diagonals)
    result = zeros(promoted_eltype(map(last, diagonals)), n, n)
    for (k, diagonal) in diagonals, (i, x) in zip(diagind(result, k), diagonal)
        result[i] += x
    end
    return result
end

"A copy with zeros below the diagonal that is `k` above the main one."
triu(a::AbstractMatrix, k::Integer = 0) = tabulated((i, j) -> j - i >= k ? a[i, j] : zero(a[i, j]), a, size(a)...)

"A copy with zeros above the diagonal that is `k` above the main one."
tril(a::AbstractMatrix, k::Integer = 0) = tabulated((i, j) -> j - i <= k ? a[i, j] : zero(a[i, j]), a, size(a)...)

triu!(a::AbstractMatrix, k::Integer = 0) = copyto!(a, triu(a, k))
tril!(a::AbstractMatrix, k::Integer = 0) = copyto!(a, tril(a, k))

istriu(a::AbstractMatrix, k::Integer = 0) =
    all(iszero(a[i, j]) for j in axes(a, 2) for i in max(1, j - k + 1):size(a, 1))
istril(a::AbstractMatrix, k::Integer = 0) =
    all(iszero(a[i, j]) for i in axes(a, 1) for j in max(1, i + k + 1):size(a, 2))
isdiag(a::AbstractMatrix) = istriu(a) && istril(a)
issymmetric(a::AbstractMatrix) = a == transpose(a)
ishermitian(a::AbstractMatrix) = a == adjoint(a)
