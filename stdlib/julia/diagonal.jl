# Diagonal matrices. They hold only the diagonal, and so do the results that Julia keeps diagonal.

"The square matrix that has `diag` on its diagonal, shared, and zeros elsewhere."
struct Diagonal{T,V<:AbstractVector{T}} <: AbstractMatrix{T}
    diag::V
    function Diagonal(diag::AbstractVector)
        eltype(diag) <: AbstractArray && unsupported("a diagonal matrix of blocks")
        return new{eltype(diag),typeof(diag)}(diag)
    end
end

Diagonal(a::AbstractMatrix) = a isa Diagonal ? a : Diagonal(diag(a))
Diagonal{T,V}(diag::AbstractVector) where {T,V} = Diagonal(convert(V, diag))
Diagonal{T}(a::AbstractVecOrMat) where {T} = Diagonal(with_eltype(T, Diagonal(a).diag))

function convert(::Type{D}, a::AbstractMatrix) where {D<:Diagonal}
    a isa D && return a
    checksquare(a)
    isdiag(a) || throw_inexact_error(:convert, D, a)
    return D(diag(a))
end

function promote_rule(::Type{Diagonal{T,Vector{T}}}, ::Type{Diagonal{S,Vector{S}}}) where {T,S}
    return Diagonal{promote_type(T, S),Vector{promote_type(T, S)}}
end

size(d::Diagonal) = (int_length(d.diag), int_length(d.diag))
parent(d::Diagonal) = d.diag
copy(d::Diagonal) = Diagonal(copy(d.diag))
similar(d::Diagonal, ::Type{T}) where {T} = Diagonal(similar(d.diag, T))
copymutable(d::Diagonal) = Diagonal(copymutable(d.diag))
reverse(d::Diagonal; dims = :) = dims isa Colon ? Diagonal(reverse(d.diag)) : reverse(Array(d); dims)

function getindex(d::Diagonal, i::Int, j::Int)
    checkbounds(d, i, j)
    return i == j ? d.diag[i] : zero(eltype(d))
end
function setindex!(d::Diagonal, x, i::Int, j::Int)
    checkbounds(d, i, j)
    i == j || iszero(x) || throw_argument_error("cannot set off-diagonal entry ($i, $j) to a nonzero value ($x)")
    i == j && (d.diag[i] = x)
    return d
end

transpose(d::Diagonal) = d
adjoint(d::Diagonal) = Diagonal(conj(d.diag))
one(d::Diagonal) = Diagonal(map(one, d.diag))
det(d::Diagonal) = prod(d.diag)
function triu(d::Diagonal, k::Integer = 0)
    n = size(d, 1)
    check(1 - n <= k <= n + 1, throw_argument_error, roughly("the requested diagonal is outside the matrix"))
    return k <= 0 ? copy(d) : zero(d)
end
tril(d::Diagonal, k::Integer = 0) = triu(d, -Int(k))
permutedims(d::Diagonal) = d

function inv(d::Diagonal)
    check_pivots(d)
    return Diagonal(map(inv, d.diag))
end

-(d::Diagonal) = Diagonal(-d.diag)
+(a::Diagonal, b::Diagonal) = Diagonal(a.diag + b.diag)
-(a::Diagonal, b::Diagonal) = Diagonal(a.diag - b.diag)
+(d::Diagonal, u::UniformScaling) = Diagonal(d.diag .+ u.λ)
*(k::Number, d::Diagonal) = Diagonal(k * d.diag)
*(d::Diagonal, k::Number) = Diagonal(d.diag * k)
/(d::Diagonal, k::Number) = Diagonal(d.diag / k)
^(d::Diagonal, n::Integer) = Diagonal(d.diag .^ n)
kron(a::Diagonal, b::Diagonal) = Diagonal(kron(a.diag, b.diag))
kron(a::AbstractMatrix, d::Diagonal) = with_plain_zeros(kron(a, Array(d)), kron(trues(size(a)), stored_places(d)))
kron(d::Diagonal, a::AbstractMatrix) = with_plain_zeros(kron(Array(d), a), kron(stored_places(d), trues(size(a))))

# The zeros off the diagonal are not multiplied, and so get no sign.
stored_places(d::Diagonal) = Matrix(I, size(d))
with_plain_zeros(a, is_product) = map((x, is_kept) -> is_kept ? x : zero(x), a, is_product)

"The diagonal of `d`, which is to scale something of length `n`."
function factors_for(d::Diagonal, n::Int)
    check(length(d.diag) == n, throw_unfit_factors, size(d), (n,))
    return d.diag
end

*(a::Diagonal, b::Diagonal) = Diagonal(factors_for(a, size(b, 1)) .* b.diag)
*(d::Diagonal, a::AbstractVector) = factors_for(d, length(a)) .* a
*(d::Diagonal, a::AbstractMatrix) = with_structure(common_structure(d, a), factors_for(d, size(a, 1)) .* a)
function *(a::AbstractMatrix, d::Diagonal)
    scaled = a .* permutedims(factors_for(d, size(a, 2)))
    return a isa RowVector ? as_row(a, scaled) : with_structure(common_structure(a, d), scaled)
end
function \(d::Diagonal, a::AbstractVecOrMat)
    check_pivots(d)
    factors = factors_for(d, size(a, 1))
    return a isa Diagonal ? Diagonal(factors .\ a.diag) : with_structure(common_structure(d, a), factors .\ a)
end
/(a::Diagonal, b::Diagonal) = b \ a

is_stored(::Diagonal, i::Int, j::Int) = i == j
sqrt(d::Diagonal) = Diagonal(sqrt.(d.diag))
exp(d::Diagonal) = Diagonal(exp.(d.diag))

show_known(io::IO, d::Diagonal, ::Type) = show_call(io, "Diagonal", (d.diag,))
