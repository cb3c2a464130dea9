# The identity, diagonals and triangles of matrices.

"A multiple of the identity matrix, of whatever size is needed."
struct UniformScaling{T<:Number}
    λ::T
end

convert(::Type{UniformScaling{T}}, u::UniformScaling) where {T} = UniformScaling{T}(u.λ)
broadcastable(::UniformScaling) = unsupported("broadcasting over `I`")
isequal(::AbstractMatrix, ::UniformScaling) = false
isequal(::UniformScaling, ::AbstractMatrix) = false
dot(a::AbstractMatrix, u::UniformScaling) = dot(tr(a), u.λ)
dot(u::UniformScaling, a::AbstractMatrix) = dot(u.λ, tr(a))
float(u::UniformScaling) = UniformScaling(float(u.λ))
copyto!(a::AbstractMatrix, u::UniformScaling) = copyto!(a, Matrix(u, size(a)...))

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
getindex(u::UniformScaling, rows::AbstractVector, columns::AbstractVector) = [u[i, j] for i in rows, j in columns]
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
^(u::UniformScaling, k::Number) = UniformScaling(u.λ^k)
+(u::UniformScaling, k::Number) = u.λ + k
+(k::Number, u::UniformScaling) = k + u.λ
-(u::UniformScaling, k::Number) = u.λ - k
-(k::Number, u::UniformScaling) = k - u.λ
/(u::UniformScaling, a::AbstractMatrix) = u.λ * inv(a)
\(a::AbstractMatrix, u::UniformScaling) = inv(a) * u.λ
/(a::AbstractMatrix, u::UniformScaling) = a / u.λ
\(u::UniformScaling, a::AbstractVecOrMat) = u.λ \ a
*(u::UniformScaling, a::AbstractVecOrMat) = u.λ * a
*(a::AbstractMatrix, u::UniformScaling) = a * u.λ
+(u::UniformScaling, a::AbstractMatrix) = a + u
-(a::AbstractMatrix, u::UniformScaling) = a + -u
-(u::UniformScaling, a::AbstractMatrix) = -a + u
function +(a::AbstractMatrix, u::UniformScaling)
    result = Array{arithmetic_eltype(+, eltype(a), eltype(u))}(a)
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

Array{T,2}(u::UniformScaling, dims::Tuple) where {T} = T[i == j ? u.λ : zero(T) for i in 1:dims[1], j in 1:dims[2]]
Array{T,2}(u::UniformScaling, rows::Integer, columns::Integer) where {T} = Array{T,2}(u, (rows, columns))
Array{T}(u::UniformScaling, dims...) where {T} = Array{T,2}(u, dims...)
Matrix(u::UniformScaling{T}, dims...) where {T} = Array{T,2}(u, dims...)

const Block = Union{AbstractVecOrMat,UniformScaling}

# Among blocks, `I` is square, and as large as the arrays beside it, or else as the width that is left for it.
hcat(a::AbstractVecOrMat, u::UniformScaling, others::Block...) = hvcat((length(others) + 2,), a, u, others...)
hcat(u::UniformScaling, others::Block...) = hvcat((length(others) + 1,), u, others...)
vcat(a::AbstractVecOrMat, u::UniformScaling, others::Block...) = hvcat((1, 1, map(_ -> 1, others)...), a, u, others...)
vcat(u::UniformScaling, others::Block...) = hvcat((1, map(_ -> 1, others)...), u, others...)

function join_with_identities(counts, parts)
    T = promoted_eltype(parts)
    blocks = [part isa UniformScaling ? nothing : as_blocks(T, (part,), Val(2))[1] for part in parts]
    rows = [stop-count+1:stop for (count, stop) in zip(counts, cumsum(collect(counts)))]
    heights = [maximum(k -> blocks[k] === nothing ? -1 : size(blocks[k], 1), row) for row in rows]
    known = findfirst(>=(0), heights)
    known === nothing && throw_argument_error(roughly("hvcat of only UniformScaling objects cannot determine the matrix size"))
    width = sum(k -> blocks[k] === nothing ? heights[known] : size(blocks[k], 2), rows[known])
    filled = Matrix{T}[]
    for (row, height) in zip(rows, heights), k in row
        side = height < 0 ? width ÷ length(row) : height
        part = parts[k]
        push!(filled, part isa UniformScaling ? Matrix{T}(Matrix(part, side, side)) : blocks[k])
    end
    return join_blocks(T, counts, filled)
end

show(io::IO, ::PlainText, u::UniformScaling) = print(io, typeof(u), "\n", u.λ isa Complex ? "($(u.λ))" : u.λ, "*I")

function show(io::IO, u::UniformScaling)
    print(io, typeof(u), "(")
    show(io, u.λ)
    print(io, ")")
end

one(a::AbstractMatrix) = with_diagonal(a, one(eltype(a)))
oneunit(a::AbstractMatrix) = with_diagonal(a, oneunit(eltype(a)))

function with_diagonal(a, unit)
    check(size(a, 1) == size(a, 2), throw_dimension_mismatch, "multiplicative identity defined only for square matrices")
    result = fill!(similar(a, typeof(unit), size(a)), zero(unit))
    result[diagind(result)] .= Ref(unit)
    return result
end

isone(a::AbstractMatrix) = a == I

"The sum of the diagonal."
function tr(a::AbstractMatrix)
    checksquare(a)
    return reduce(+, diag(a))
end

"The linear indices of the diagonal that is `k` above the main one."
diagind(a::AbstractMatrix, k::Integer = 0) = diagind(size(a, 1), size(a, 2), k)
function diagind(rows::Integer, columns::Integer, k::Integer = 0)
    start = k >= 0 ? k * rows + 1 : 1 - k
    count = max(0, k >= 0 ? min(rows, columns - k) : min(rows + k, columns))
    return start:rows+1:start+(count-1)*(rows+1)
end

"The diagonal that is `k` above the main one."
diag(a::AbstractMatrix, k::Integer = 0) = a[diagind(a, k)]
diagview(a::AbstractMatrix, k::Integer = 0) = view(a, diagind(a, k))

"The matrix with the given main diagonal, or with each `k => diagonal`. Unless a size comes first, it is square."
diagm(diagonal::AbstractVector) = diagm(0 => diagonal)
function diagm(diagonals::Pair...)
    n = maximum(d -> int_length(d.second) + abs(d.first), diagonals)
    return diagm(n, n, diagonals...)
end

diagm(rows::Integer, columns::Integer, diagonal::AbstractVector) = diagm(rows, columns, 0 => diagonal)
function diagm(rows::Integer, columns::Integer, diagonals::Pair...)
    check(rows >= 0 && columns >= 0, throw_dimension_mismatch, roughly("invalid size"))
    are_bits = diagonals isa Tuple{Vararg{Pair{<:Any,BitVector}}}
    result = are_bits ? falses(rows, columns) : zeros(promoted_eltype(map(last, diagonals)), rows, columns)
    for (k, diagonal) in diagonals
        places = diagind(result, k)
        check(length(diagonal) <= length(places), throw_dimension_mismatch, roughly("a diagonal is too long for that size"))
        result[places[1:int_length(diagonal)]] += diagonal
    end
    return result
end

"A copy with zeros below the diagonal that is `k` above the main one."
triu(a::AbstractMatrix, k::Integer = 0) = tabulated((i, j) -> j - i >= k ? a[i, j] : zero_for(a, i, j), a, size(a)...)
function zero_for(a, i, j)
    T = eltype(a)
    return T <: Union{Number,Missing} && (Missing <: T || type_is_concrete(T)) ? zero(T) : zero(a[i, j])
end

"A copy with zeros above the diagonal that is `k` above the main one."
tril(a::AbstractMatrix, k::Integer = 0) = tabulated((i, j) -> j - i <= k ? a[i, j] : zero_for(a, i, j), a, size(a)...)

triu!(a::AbstractMatrix, k::Integer = 0) = clear_where!((i, j) -> j - i < k, a)
tril!(a::AbstractMatrix, k::Integer = 0) = clear_where!((i, j) -> j - i > k, a)

function clear_where!(is_cleared, a)
    for j in axes(a, 2), i in axes(a, 1)
        is_cleared(i, j) && (a[i, j] = zero_for(a, i, j))
    end
    return a
end


istriu(a::AbstractMatrix, k::Integer = 0) =
    all(iszero(a[i, j]) for j in axes(a, 2) for i in max(1, j - k + 1):size(a, 1))
istril(a::AbstractMatrix, k::Integer = 0) =
    all(iszero(a[i, j]) for i in axes(a, 1) for j in max(1, i + k + 1):size(a, 2))
isdiag(a::AbstractMatrix) = istriu(a) && istril(a)
issymmetric(a::AbstractMatrix) = a == transpose(a)
ishermitian(a::AbstractMatrix) = a == adjoint(a)
