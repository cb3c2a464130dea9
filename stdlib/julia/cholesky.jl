# The Cholesky factorisation of a positive definite matrix.

"Thrown for a matrix that is not positive definite. `info` is the column that shows it, or -1 if it is not Hermitian."
struct PosDefException <: Exception
    info::Int
end

function showerror(io::IO, e::PosDefException)
    print(io, "PosDefException: matrix is not ", e.info == -1 ? "Hermitian" : "positive definite", "; Factorization failed.")
end

"The factors `L * U` of a matrix, where `L` is `U'`. `factors` has `U` on and above its diagonal."
struct Cholesky{T,S<:AbstractMatrix} <: Factorization{T}
    factors::S
    uplo::Char
    info::Int
end

"Factors a Hermitian, positive definite matrix. Unless `check` is false, any other throws."
function cholesky(a::AbstractMatrix; check::Bool = true)
    a isa Structured && unsupported("`cholesky` of this kind of matrix: make it a Matrix first")
    checksquare(a)
    factors = Array{float(eltype(a))}(a)
    info = ishermitian(a) ? factor_cholesky!(factors) : -1
    check && info != 0 && throw(PosDefException(info))
    return Cholesky{eltype(factors),typeof(factors)}(factors, 'U', info)
end

"Overwrites the upper triangle with `U`. Returns the first column whose pivot is not positive, or 0."
function factor_cholesky!(a::Matrix)
    above(i, j) = view(a, 1:i-1, j)
    for j in axes(a, 2)
        for i in 1:j-1
            a[i, j] = (a[i, j] - dot(above(i, i), above(i, j))) / a[i, i]
        end
        pivot = real(a[j, j] - dot(above(j, j), above(j, j)))
        pivot > 0 || return j
        a[j, j] = sqrt(pivot)
    end
    return 0
end

@constprop function getproperty(f::Cholesky, name::Symbol)
    (name === :U || name === :UL) && return UpperTriangular(getfield(f, :factors))
    name === :L && return LowerTriangular(copy(adjoint(getfield(f, :factors))))
    return getfield(f, name)
end

iterate(f::Cholesky, i::Int = 1) = iterate((f.L, f.U), i)
indexed_iterate(f::Cholesky, i::Int, state = 1) = indexed_iterate((f.L, f.U), i)
size(f::Cholesky, d::Integer...) = size(f.factors, d...)
issuccess(f::Cholesky) = f.info == 0
det(f::Cholesky) = prod(pivot -> real(pivot)^2, diag(f.factors))
logdet(f::Cholesky) = 2 * sum(pivot -> log(real(pivot)), diag(f.factors))
inv(f::Cholesky) = f \ one(f.factors)
\(f::Cholesky, b::AbstractVecOrMat) = Array(f.U) \ (Array(f.L) \ b)

function show(io::IO, mime::PlainText, f::Cholesky)
    issuccess(f) || unsupported("displaying a factorization that failed")
    print(io, typeof(f), "\nU factor:\n")
    show(io, mime, f.U)
end

"Whether a matrix is Hermitian and positive definite."
isposdef(x::Number) = imag(x) == 0 && real(x) > 0
isposdef(a::AbstractMatrix) = ishermitian(a) && factor_cholesky!(Array{float(eltype(a))}(a)) == 0
isposdef(f::Cholesky) = issuccess(f)
