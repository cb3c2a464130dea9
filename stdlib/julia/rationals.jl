# Exact fractions. Each is in lowest terms, with a denominator that is not negative; arithmetic checks for overflow.

"The fraction `num // den`. A denominator of zero makes an infinity."
struct Rational{T<:Integer} <: Real
    num::T
    den::T
    Rational{T}(num::Integer, den::Integer) where {T<:Integer} = converted_fraction(T, num, den)
end

# The terms are reduced first, so only the result has to fit the type.
function converted_fraction(::Type{T}, num, den) where {T}
    num isa T && den isa T && typeof(num) === typeof(den) && return Rational{T}(lowest_terms(num, den))
    iszero(num) && iszero(den) && throw_zero_over_zero(T)
    above, below = divgcd(widened_signed(num), widened_signed(den))
    return Rational{T}(signbit(below) ? mixed_fraction(-above, -below) : mixed_fraction(above, below))
end

widened_signed(n) = n isa Bool ? Int(n) : n isa BitInteger ? signed(widen(n)) : n

fraction(num::T, den::T) where {T} = new(Rational{T}, num, den)

function lowest_terms(num::T, den::T) where {T}
    iszero(num) && iszero(den) && throw_zero_over_zero(T)
    signed_above(divgcd(num, den)...)
end

signed_above(num, den) = signbit(den) ? fraction(checked_neg(num), checked_neg(den)) : fraction(num, den)

@noinline function throw_zero_over_zero(::Type{T}) where {T}
    throw_argument_error("invalid rational: zero(" * type_string(T) * ")//zero(" * type_string(T) * ")")
end

"Both numbers, divided by their greatest common divisor."
function divgcd(a, b)
    divisor = gcd(a, b)
    isone(divisor) ? (a, b) : (oftype(a, div(a, divisor)), oftype(b, div(b, divisor)))
end
# By magnitudes, so that the least value has a divisor too, and each keeps its type whatever the other's sign.
function divgcd(a::BitInteger, b::BitInteger)
    divisor = gcd(magnitude_of(a), magnitude_of(b))
    divided(x) = flipsign(div(magnitude_of(x), divisor) % typeof(x), x)
    isone(divisor) ? (a, b) : (divided(a), divided(b))
end

Rational(num::Integer, den::Integer) = lowest_terms(promote(num, den)...)
Rational(n::Integer) = fraction(n, one(n))
Rational(x::Rational) = x
Rational(x::IEEEFloat) = Rational{Int}(x)
Rational{T}(n::Integer) where {T<:Integer} = Rational{T}(Rational(n))
function Rational{T}(x::Rational) where {T<:Integer}
    type_is_concrete(T) || unsupported("a Rational of an abstract type")
    return fraction(convert(T, x.num), convert(T, x.den))
end

function Rational{T}(x::IEEEFloat) where {T<:Integer}
    if T === BigInt && isfinite(x)
        mantissa, power = frexp(Float64(x))
        return BigInt(ldexp(mantissa, 53)) * (big(2) // 1)^(power - 53)
    end
    result = rationalize(T, x, 0)
    Float64(result) == x || throw_inexact_error(:Rational, Rational{T}, x)
    result
end

function (::Type{T})(x::Rational) where {T<:Union{Integer,AbstractFloat}}
    if T <: Integer
        return isinteger(x) ? convert(T, x.num) : throw_inexact_error(name_of(T), T, x)
    end
    x.num isa UInt128 && T === Float32 && return Float32(Float64(x))
    x.num isa MachineInteger ? convert(T === AbstractFloat ? Float64 : T, x.num) / x.den : T(long_quotient(x.num, x.den))
end

Bool(x::Rational) = x == 0 ? false : x == 1 ? true : throw_inexact_error(:Bool, Bool, x)

# The nearest Float64 to a quotient of integers of any size: 64 bits of it, the last of which stands for the rest.
function long_quotient(num, den)
    (iszero(num) || iszero(den)) && return Float64(sign(num)) / Float64(sign(den))
    shift = 63 - top_set_bit(abs(num)) + top_set_bit(den)
    quotient, left = divrem(abs(num) << max(shift, 0), den << max(-shift, 0))
    flipsign(ldexp(Float64(UInt64(quotient) | !iszero(left)), -shift), num)
end

function promote_rule(::Type{Rational{T}}, ::Type{S}) where {T,S<:Real}
    S <: Integer && return Rational{promote_type(T, S)}
    S <: Rational && type_is_concrete(S) && return Rational{promote_type(T, fieldtype(S, 1))}
    S <: AbstractFloat ? promote_type(T, S) : Union{}
end

widen(::Type{Rational{T}}) where {T} = Rational{widen(T)}

"The exact quotient."
//(a::Integer, b::Integer) = Rational(a, b)
//(a::Union{Integer,Rational}, b::Union{Integer,Rational}) = Rational(a) / Rational(b)

numerator(n::Integer) = n
numerator(x::Rational) = x.num
denominator(n::Integer) = one(n)
denominator(x::Rational) = x.den

+(a::Rational, b::Rational) = sum_fractions(checked_add, promote(a, b)..., isinf(a) && a == b)
-(a::Rational, b::Rational) = sum_fractions(checked_sub, promote(a, b)..., isinf(a) && a == -b)
sum_fractions(op, a, b, are_one_infinity::Bool) = are_one_infinity ? a : combine_fractions(op, a, b)

# A whole operand is not promoted first, so a product can overflow before a negative part fails to convert.
+(a::Rational, n::Integer) = mixed_fraction(checked_add(a.num, checked_mul(a.den, n)), a.den)
+(n::Integer, a::Rational) = a + n
-(a::Rational, n::Integer) = mixed_fraction(checked_sub(a.num, checked_mul(a.den, n)), a.den)
-(n::Integer, a::Rational) = mixed_fraction(checked_sub(checked_mul(a.den, n), a.num), a.den)
mixed_fraction(num, den) = fraction(promote(num, den)...)

abs(x::Rational) = fraction(checked_abs(x.num), x.den)

function -(x::Rational)
    x.num isa Unsigned && !iszero(x) && throw_overflow_error("cannot negate unsigned number")
    mixed_fraction(checked_neg(x.num), x.den)
end

function /(a::Rational{T}, b::Rational{T}) where {T}
    num, den = quotient_parts(a, b)
    # Only among BigInts does an infinity take the divisor's sign.
    return signed_above(T === BigInt && iszero(a.den) && signbit(b.num) ? -num : num, den)
end

"The numerator and the denominator of `a / b`, with no common divisor."
function quotient_parts(a::Rational, b::Rational)
    a_num, b_num = divgcd(a.num, b.num)
    a_den, b_den = divgcd(a.den, b.den)
    return (checked_mul(a_num, b_den), checked_mul(a_den, b_num))
end

rem(a::Rational, b::Union{Rational,Integer}) = fraction_left(rem, a, b)
rem(a::Integer, b::Rational) = fraction_left(rem, a, b)
mod(a::Rational, b::Union{Rational,Integer}) = fraction_left(mod, a, b)
mod(a::Integer, b::Rational) = fraction_left(mod, a, b)

# The operands are not promoted, so one may be negative and the other unsigned.
fraction_left(op, a::Rational, b::Rational) = combine_fractions(op, a, b)
fraction_left(op, a::Rational, b::Integer) = mixed_fraction(op(a.num, checked_mul(a.den, b)), a.den)
fraction_left(op, a::Integer, b::Rational) = Rational(op(checked_mul(b.den, a), b.num), b.den)

# `op` on the numerators, once both are over the least common denominator.
function combine_fractions(op, a, b)
    a_part, b_part = divgcd(a.den, b.den)
    Rational(op(checked_mul(a.num, b_part), checked_mul(b.num, a_part)), checked_mul(a.den, b_part))
end

function *(a::Rational, b::Rational)
    a_num, b_den = divgcd(a.num, b.den)
    b_num, a_den = divgcd(b.num, a.den)
    mixed_fraction(checked_mul(a_num, b_num), checked_mul(a_den, b_den))
end
function *(a::Rational, n::Integer)
    factor, den = divgcd(n, a.den)
    mixed_fraction(checked_mul(a.num, factor), den)
end
*(n::Integer, a::Rational) = a * n

inv(x::Rational) = signbit(x.num) ? fraction(-x.den, checked_neg(x.num)) : fraction(x.den, x.num)
^(x::Rational, n::Integer) = n < 0 ? power_by_squaring(inv(x), -n) : power_by_squaring(x, n)
^(x::Number, y::Rational) = x isa Union{AbstractFloat,Complex{<:AbstractFloat}} ? x^oftype(real(x), y) : x^(y.num / y.den)
^(x::AbstractIrrational, y::Rational) = x^(y.num / y.den)

# The operands are not promoted: the parts are reduced crosswise, and divided as whatever integers they are.
div(a::Rational, b::Union{Rational,Integer}) = div(a, b, RoundToZero)
div(a::Integer, b::Rational) = div(a, b, RoundToZero)
div(a::Rational, b::Rational, mode::RoundingMode) = div(quotient_parts(a, b)..., mode)
function div(a::Rational, b::Integer, mode::RoundingMode)
    above, below = divgcd(a.num, b)
    return div(above, checked_mul(a.den, below), mode)
end
function div(a::Integer, b::Rational, mode::RoundingMode)
    above, below = divgcd(a, b.num)
    return div(checked_mul(above, b.den), below, mode)
end
round_whole(x::Rational, mode) = iszero(x.den) ? x : Rational(div(x.num, x.den, mode))

function round(::Type{T}, x::Rational, mode::RoundingMode = RoundNearest) where {T<:Integer}
    convert(T, div(x.num, x.den, mode))
end

==(a::Rational, b::Rational) = (a.num == b.num) & (a.den == b.den)
<(a::Rational, b::Rational) = a.den == b.den ? a.num < b.num : widemul(a.num, b.den) < widemul(b.num, a.den)
<=(a::Rational, b::Rational) = !(b < a)
==(a::Rational, n::Integer) = isone(a.den) && a.num == n
==(n::Integer, a::Rational) = a == n
<(a::Rational, n::Integer) = a.num < widemul(a.den, n)
<(n::Integer, a::Rational) = widemul(a.den, n) < a.num
<=(a::Rational, n::Integer) = !(n < a)
<=(n::Integer, a::Rational) = !(a < n)

# A fraction and a float are compared exactly. Rounding keeps the order, so only a near tie needs a closer look.
function compare_with_float(f, x::Rational, y)
    estimate = Float64(x)
    isfinite(y) && abs(estimate - y) <= 4 * eps(estimate) || return f(estimate, y)
    mantissa, power = frexp(Float64(y))
    whole = Int(ldexp(mantissa, 53))
    f(widen(x.num) << max(53 - power, 0), widemul(whole, x.den) << max(power - 53, 0))
end

isinteger(x::Rational) = isone(x.den)
isfinite(x::Rational) = !iszero(x.den)
isnan(::Rational) = false
iszero(x::Rational) = iszero(x.num)
signbit(x::Rational) = signbit(x.num)
ispow2(x::Rational) = ispow2(x.num) && ispow2(x.den)
exponent(x::Rational) = exponent(abs(Float64(x, RoundToZero)))
typemax(::Type{Rational{T}}) where {T} = fraction(one(T), zero(T))
typemin(::Type{Rational{T}}) where {T} = T <: Signed ? fraction(-one(T), zero(T)) : fraction(zero(T), one(T))
gcd(a::Rational, b::Rational) = mixed_fraction(gcd(a.num, b.num), lcm(a.den, b.den))
lcm(a::Rational, b::Rational) = mixed_fraction(lcm(a.num, b.num), gcd(a.den, b.den))

function gcdx(a::Union{Integer,Rational}, b::Union{Integer,Rational})
    divisor = gcd(a, b)
    iszero(divisor) && return (divisor, numerator(divisor), numerator(divisor))
    isinf(divisor) && return (divisor, oftype(divisor.num, isinf(a)), oftype(divisor.num, isinf(b)))
    _, u, v = gcdx(numerator(a / divisor), numerator(b / divisor))
    (divisor, u, v)
end

hash(x::Rational, h::UInt) = hash_fraction(x.num, x.den, h)

"The simplest fraction within `tol` of `x`."
function rationalize(x::Real; keywords...)
    return rationalize(x isa Union{Integer,Rational} ? typeof(numerator(x)) : Int, x; keywords...)
end
function rationalize(::Type{T}, x::Union{Integer,Rational}; tol::Real = 0) where {T<:Integer}
    fits = !(T <: BitInteger) || all(part -> typemin(T) <= part <= typemax(T), (numerator(x), denominator(x)))
    return fits && (iszero(tol) || x isa Integer) ? Rational{T}(x) : rationalize(T, float(x), tol)
end
rationalize(::Type{T}, x::Real; tol::Real = eps(float(x))) where {T<:Integer} = rationalize(T, float(x), tol)

# Euclid's algorithm on `x` and 1, in which each remainder is exact. For the convergent `p // q` the remainder is
# `abs(q * x - p)`, and the last term is cut to the least that still meets the tolerance.
function rationalize(::Type{T}, x::AbstractFloat, tol::Real) where {T<:Integer}
    tol < 0 && throw_argument_error(roughly("negative tolerance"))
    isnan(x) && throw_inexact_error(name_of(T), T, x)
    F = promote_type(typeof(x), Float64)
    p, q = one(T), zero(T)
    earlier_p, earlier_q = zero(T), one(T)
    dividend, divisor = abs(x), one(x)
    while isfinite(x)
        term, left = divrem(dividend, divisor)
        is_last = left <= tol * (term * F(q) + F(earlier_q))
        if is_last && !iszero(q)
            term = clamp(cld(dividend - tol * F(earlier_q), divisor + tol * F(q)), one(term), term)
        end
        largest = term * F(max(p, q)) + F(max(earlier_p, earlier_q))
        T <: BitInteger && largest > typemax(T) && break
        p, earlier_p = T(term) * p + earlier_p, p
        q, earlier_q = T(term) * q + earlier_q, q
        is_last && break
        dividend, divisor = divisor, left
    end
    fraction(x < 0 ? checked_neg(p) : p, q)
end
