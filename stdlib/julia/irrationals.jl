# The mathematical constants, which take the precision of whatever they meet.

abstract type AbstractIrrational <: Real end

struct Irrational{name} <: AbstractIrrational end

const π = Irrational{:π}()
const pi = π
const ℯ = Irrational{:ℯ}()
const e = ℯ
const φ = Irrational{:φ}()
const golden = φ
const γ = Irrational{:γ}()
const eulergamma = γ
const catalan = Irrational{:catalan}()

Float64(::Irrational{:π}) = 3.141592653589793
Float64(::Irrational{:ℯ}) = 2.718281828459045
Float64(::Irrational{:φ}) = 1.618033988749895
Float64(::Irrational{:γ}) = 0.5772156649015329
Float64(::Irrational{:catalan}) = 0.915965594177219
Float32(x::AbstractIrrational) = Float32(Float64(x))
AbstractFloat(x::AbstractIrrational) = Float64(x)

function promote_rule(::Type{<:AbstractIrrational}, ::Type{T}) where {T<:Real}
    T === Float32 || T === Float16 ? T : T <: AbstractIrrational ? Float64 : promote_type(Float64, T)
end

+(a::AbstractIrrational, b::AbstractIrrational) = Float64(a) + Float64(b)
-(a::AbstractIrrational, b::AbstractIrrational) = Float64(a) - Float64(b)
*(a::AbstractIrrational, b::AbstractIrrational) = Float64(a) * Float64(b)
/(a::AbstractIrrational, b::AbstractIrrational) = Float64(a) / Float64(b)
-(x::AbstractIrrational) = -Float64(x)
^(x::AbstractIrrational, y::Number) = x === ℯ ? exp(y) : oftype(x * one(y), x)^y
^(x::AbstractIrrational, n::Integer) = x === ℯ ? exp(n) : n < 0 ? Float64(x)^n : power_by_squaring(Float64(x), n)

# Where a number equals the constant's nearest Float64, the direction of that rounding decides.
was_rounded_up(x::AbstractIrrational) = x === φ || x === γ

==(a::AbstractIrrational, b::Real) = a === b
==(a::Real, b::AbstractIrrational) = false
==(a::AbstractIrrational, b::AbstractIrrational) = a === b
<(a::AbstractIrrational, b::Real) = was_rounded_up(a) ? Float64(a) <= b : Float64(a) < b
<(a::Real, b::AbstractIrrational) = was_rounded_up(b) ? a < Float64(b) : a <= Float64(b)
<(a::AbstractIrrational, b::Union{BigFloat,Rational}) = difference_sign(BigFloat(b), a) > 0.0
<(a::Union{BigFloat,Rational}, b::AbstractIrrational) = difference_sign(BigFloat(a), b) < 0.0
<(a::AbstractIrrational, b::AbstractIrrational) = Float64(a) < Float64(b)
<=(a::AbstractIrrational, b::Real) = a < b
<=(a::Real, b::AbstractIrrational) = a < b
<=(a::AbstractIrrational, b::AbstractIrrational) = Float64(a) <= Float64(b)

zero(::AbstractIrrational) = false
zero(::Type{<:AbstractIrrational}) = false
one(::Type{<:AbstractIrrational}) = true
float(::Type{<:AbstractIrrational}) = Float64
sign(x::AbstractIrrational) = 1.0
isinteger(::AbstractIrrational) = false
round_whole(x::AbstractIrrational, mode) = round_whole(Float64(x), mode)
rationalize(::Type{T}, x::AbstractIrrational; tol::Real = 0) where {T<:Integer} = rationalize(T, big(x), tol)

sin(::Irrational{:π}) = 0.0
tan(::Irrational{:π}) = 0.0
cot(::Irrational{:π}) = -Inf
log(::Irrational{:ℯ}) = 1
log(::Irrational{:ℯ}, x::Number) = log(x)
