# The LU factorisation as a value, and what else comes from taking a matrix apart.

abstract type Factorization{T} end

"The factors `L * U` of a matrix whose rows are in the order `p`. `info` is the first column that has no pivot, or 0."
struct LU{T,S<:AbstractMatrix{T},P<:AbstractVector{<:Integer}} <: Factorization{T}
    factors::S
    ipiv::P
    info::Int
end

"Factors a square matrix. Unless `check` is false, a singular one throws."
function lu(a::AbstractMatrix; check::Bool = true)
    a isa Union{Structured,Flipped} && unsupported("`lu` of this kind of matrix: make it a Matrix first")
    size(a, 1) == size(a, 2) || unsupported("`lu` of a matrix that is not square")
    factors = Array{factor_type(eltype(a))}(a)
    exchanges = factor_lu!(factors)
    check && check_pivots(factors)
    return LU(factors, exchanges, something(findfirst(iszero, diag(factors)), 0))
end

@constprop function getproperty(f::LU, name::Symbol)
    name === :L && return tril(getfield(f, :factors), -1) + I
    name === :U && return triu(getfield(f, :factors))
    name === :p && return row_order(f)
    name === :P && return one(getfield(f, :factors))[row_order(f), :]
    return getfield(f, name)
end

function row_order(f::LU)
    exchanges = getfield(f, :ipiv)
    order = collect(eachindex(exchanges))
    for (k, other) in enumerate(exchanges)
        order[k], order[other] = order[other], order[k]
    end
    return order
end

iterate(f::LU, i::Int = 1) = iterate((f.L, f.U, f.p), i)
indexed_iterate(f::LU, i::Int, state = 1) = indexed_iterate((f.L, f.U, f.p), i)
size(f::LU, d::Integer...) = size(f.factors, d...)
issuccess(f::LU) = f.info == 0
det(f::LU) = factored_det(f.factors, f.ipiv)
inv(f::LU) = invert_factored!(copy(f.factors), f.ipiv)

function \(f::LU, b::AbstractVecOrMat)
    check(size(f, 1) == size(b, 1), throw_dimension_mismatch, "arguments must have the same number of rows")
    x = Array{quotient_type(promote_type(eltype(f.factors), eltype(b)))}(b)
    solve_factored!(f.factors, f.ipiv, reshape(x, size(b, 1), size(b, 2)))
    return x
end

"Overwrites `b` with `a \\ b`."
ldiv!(a::Union{LU,Structured}, b::AbstractVecOrMat) = copyto!(b, a \ b)
ldiv!(result::AbstractVecOrMat, a::Union{LU,Structured}, b::AbstractVecOrMat) = copy!(result, a \ b)

function show(io::IO, mime::PlainText, f::LU)
    issuccess(f) || unsupported("displaying a factorization that failed")
    print(io, typeof(f), "\nL factor:\n")
    show(io, mime, f.L)
    print(io, "\nU factor:\n")
    show(io, mime, f.U)
end

"The logarithm of the determinant's magnitude, and its sign."
function logabsdet(a::AbstractMatrix)
    checksquare(a)
    (istriu(a) || istril(a)) && return (sum(x -> log(abs(x)), diag(a)), mapreduce(sign, *, diag(a); init = one(eltype(a))))
    return logabsdet(lu(Array(a); check = false))
end
function logabsdet(f::LU)
    pivots = diag(f.factors)
    issuccess(f) || return (log(zero(abs(pivots[1]))), zero(pivots[1]))
    return (foldl(+, log.(abs.(pivots))), signed_by_exchanges(f.ipiv, prod(sign.(pivots))))
end

"The logarithm of the determinant, which may itself be too large for a float."
function logdet(a::Union{AbstractMatrix,LU})
    magnitude, phase = logabsdet(a)
    return magnitude + log(phase)
end
