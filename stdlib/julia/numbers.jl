# What every number has, whatever its type: mixed arithmetic, comparison, identities and signs.

+(a::Number, b::Number) = promoted_wrapping(+, a, b)
-(a::Number, b::Number) = promoted_wrapping(-, a, b)
*(a::Number, b::Number) = promoted_wrapping(*, a, b)
/(a::Number, b::Number) = promoted(/, a, b)
/(a::Integer, b::Integer) = typeof(a) === typeof(b) ? float(a) / float(b) : divide_mixed(a, b)
\(a::Number, b::Number) = b / a
+(x::Number) = x
*(x::Number) = x

divide_mixed(a, b) = a isa MachineInteger && b isa MachineInteger ? Float64(a) / Float64(b) : promoted(/, a, b)

(&)(a::Integer, b::Integer) = promoted_wrapping(&, a, b)
|(a::Integer, b::Integer) = promoted_wrapping(|, a, b)
"Bitwise exclusive or."
xor(a::Integer, b::Integer) = promoted_wrapping(xor, a, b)
(&)(x::Integer) = x
|(x::Integer) = x
xor(x::Integer) = x

==(a::Number, b::Number) = typeof(a) === typeof(b) ? a === b : compare_mixed(==, a, b)
<(a::Real, b::Real) = compare_mixed(<, a, b)
<=(a::Real, b::Real) = typeof(a) === typeof(b) ? (a == b) | (a < b) : compare_mixed(<=, a, b)

# `f` is `==`, `<` or `<=`. Machine numbers are compared by their exact values, which promotion could change.
function compare_mixed(f, a, b)
    if a isa MachineInteger && b isa MachineInteger
        T = promote_type(typeof(a), typeof(b))
        T <: Unsigned && a isa Signed && signbit(a) && return f !== (==)
        T <: Unsigned && b isa Signed && signbit(b) && return false
        f(rem(a, T), rem(b, T))
    elseif a isa MachineInteger && b isa IEEEFloat
        Float64(a) == b || return f(Float64(a), Float64(b))
        fits_integer(typeof(a), b) ? f(a, unsafe_trunc(typeof(a), b)) : f !== (==)
    elseif a isa IEEEFloat && b isa MachineInteger
        a == Float64(b) || return f(Float64(a), Float64(b))
        fits_integer(typeof(b), a) && f(unsafe_trunc(typeof(b), a), b)
    elseif a isa BigFloat && b isa Union{BinaryNumber,Rational}
        f(difference_sign(a, b), 0.0)
    elseif b isa BigFloat && a isa Union{BinaryNumber,Rational}
        f(0.0, difference_sign(b, a))
    elseif a isa Rational && b isa IEEEFloat
        compare_with_float(f, a, b)
    elseif a isa IEEEFloat && b isa Rational
        compare_with_float((x, y) -> f(y, x), b, a)
    else
        promoted(f, a, b)
    end
end

"The order in which values sort. Among floats, -0.0 precedes 0.0, and NaN comes last."
function isless(a::Real, b::Real)
    a isa AbstractFloat || b isa AbstractFloat || return a < b
    a < b || (!isnan(a) && (isnan(b) || (signbit(a) && !signbit(b))))
end

function isequal(a::Real, b::Real)
    a isa AbstractFloat || b isa AbstractFloat || return a == b
    a == b ? signbit(a) == signbit(b) : isnan(a) && isnan(b)
end

min(a::Real, b::Real) = typeof(a) === typeof(b) ? select(b < a, b, a) : promoted(min, a, b)
max(a::Real, b::Real) = typeof(a) === typeof(b) ? select(b < a, a, b) : promoted(max, a, b)
min(x::Real) = x
max(x::Real) = x
minmax(a::Real, b::Real) = (min(a, b), max(a, b))
minmax(x::Real) = (x, x)

"`x`, or the nearer of `low` and `high` if it lies outside them."
function clamp(x, low, high)
    T = promote_type(promote_type(typeof(x), typeof(low)), typeof(high))
    x > high ? convert(T, high) : x < low ? convert(T, low) : convert(T, x)
end

clamp(x::T, low::T, high::T) where {T<:MachineNumber} = select(x > high, high, select(x < low, low, x))
clamp(x, ::Type{BigInt}) = convert(BigInt, x)
clamp(x, ::Type{T}) where {T<:Integer} = x > typemax(T) ? typemax(T) : x < typemin(T) ? typemin(T) : convert(T, x)
clamp(x::Integer, r::AbstractUnitRange) = clamp(x, first(r), last(r))

(::Type{T})(x::T) where {T<:Number} = x

"The identity of addition, for a type or for the type of a value."
zero(::Type{T}) where {T<:Number} = T <: WordInteger && type_is_concrete(T) ? cast_int(T, 0) : convert(T, 0)
zero(x::Number) = oftype(x, 0)
zero(::Int) = 0
zero(::Float64) = 0.0

"The identity of multiplication, for a type or for the type of a value."
one(::Type{T}) where {T<:Number} = T <: WordInteger && type_is_concrete(T) ? cast_int(T, 1) : convert(T, 1)
one(x::Number) = one(typeof(x))
one(::Int) = 1

"`one`, as a value of the very type."
oneunit(::Type{T}) where {T} = T(one(T))
oneunit(x) = typeof(x)(one(x))
oneunit(x::MachineNumber) = one(x)

iszero(x) = x == zero(x)
isone(x) = x == one(x)
isnan(x::Number) = x isa Integer ? false : (x != x)::Bool
isfinite(x::Number) = x isa Integer || iszero(x - x)
isinf(x::Number) = !isnan(x) & !isfinite(x)
isinteger(::Integer) = true
isreal(::Real) = true

"Whether the sign of `x` is negative, as that of -0.0 is."
signbit(x::Real) = x < 0

"-1, 0 or 1, in the type of `x`."
sign(x::Real) = x > zero(x) ? one(x) : x < zero(x) ? oftype(x, -1) : x
sign(x::Number) = iszero(x) ? x / abs(oneunit(x)) : x / abs(x)

"The magnitude of `x`. That of the least signed integer wraps to itself."
abs(x::Real) = signbit(x) ? -x : x

"The square of the magnitude."
abs2(x::Real) = x * x
abs2(x::Number) = abs(x)^2

"`x`, negated if the sign of `y` is negative."
flipsign(x::Real, y::Real) = signbit(y) ? -x : +x

"The magnitude of `x` with the sign of `y`."
copysign(x::Real, y::Real) = signbit(x) == signbit(y) ? +x : -x

"The inverse under multiplication."
inv(x::Number) = one(x) / x

"`a * b + c`."
muladd(a, b, c) = a * b + c
muladd(a::Real, b::Real, c::Real) = typeof(a) === typeof(b) === typeof(c) ? a * b + c : muladd(promote(a, b, c)...)

real(x::Real) = x
real(::Type{T}) where {T<:Number} = T <: Real ? T : typeof(real(zero(T)))
imag(x::Real) = zero(x)
conj(x::Real) = x
reim(x) = (real(x), imag(x))
angle(x::Real) = atan(zero(x), x)
adjoint(x::Number) = conj(x)
transpose(x::Number) = x

"`x` as a floating-point number, or the type of that."
float(x) = AbstractFloat(x)
float(x::AbstractFloat) = x
float(x::MachineInteger) = Float64(x)
float(::Type{T}) where {T<:Number} = typeof(float(zero(T)))

"A type, or a value of one, in which sums and products of the given one do not overflow."
widen(x::Number) = convert(widen(typeof(x)), x)

function widen(::Type{T}) where {T<:Union{BitInteger,IEEEFloat}}
    T === Int8 && return Int16
    T === Int16 && return Int32
    T === Int32 && return Int64
    T === Int64 && return Int128
    T === UInt8 && return UInt16
    T === UInt16 && return UInt32
    T === UInt32 && return UInt64
    T === UInt64 && return UInt128
    T === Float32 && return Float64
    T === Float64 ? BigFloat : BigInt
end

"The greatest value of a type, or of the type of a value."
typemax(x::Real) = typemax(typeof(x))

"The least value of a type, or of the type of a value."
typemin(x::Real) = typemin(typeof(x))

# A number is also a collection with no dimensions, which holds itself.
iterate(x::Number) = (x, nothing)
iterate(::Number, state) = nothing
length(::Number) = 1
size(::Number) = ()
size(x::Number, d::Integer) = d < 1 ? throw(BoundsError()) : 1
axes(::Number) = ()
axes(x::Number, d::Integer) = OneTo(size(x, d))
ndims(::Union{Number,Type{<:Number}}) = 0
eltype(::Type{T}) where {T<:Number} = T
keys(::Number) = OneTo(1)
isempty(::Number) = false
first(x::Number) = x
last(x::Number) = x
firstindex(::Number) = 1
lastindex(::Number) = 1
firstindex(x::Number, d::Integer) = size(x, d)
lastindex(x::Number, d::Integer) = size(x, d)
get(x::Number, i::Integer, default) = isone(i) ? x : default
getindex(x::Number, indices::Integer...) = all(isone, indices) ? x : throw(BoundsError(x, indices))
in(x::Number, y::Number) = x == y
map(f, x::Number, rest::Number...) = f(x, rest...)
copy(x::Number) = x
