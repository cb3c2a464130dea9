# Floats of any precision: the type, its rounding and its conversions. Every result is the exact one, rounded once.

"`mantissa * 2^power`. A zero mantissa stands for `special`: a zero, an infinity or NaN."
struct BigFloat <: AbstractFloat
    mantissa::BigInt
    power::Int
    special::Float64
    precision::Int
    BigFloat(x::BigFloat) = rounded_big(x)
end

"The precision and the RoundingMode of new results."
mutable struct BigFloatSettings
    precision::Int
    rounding
    was_set_for_good::Bool
end

const BIG_FLOAT_SETTINGS = new(BigFloatSettings, 256, RoundNearest, false)

"The bound on `exponent`, past which a result overflows."
const BIG_EXPONENT_LIMIT = 4611686018427387903

"The numbers that a BigFloat can hold without rounding, given the precision."
const BinaryNumber = Union{MachineNumber,BigInt,BigFloat}

"The numbers whose `float` is a BigFloat."
const BigReal = Union{BigInt,BigFloat,Rational{BigInt}}

precision(::Type{BigFloat}; base::Integer = 2) = digits_in_bits(BIG_FLOAT_SETTINGS.precision, base)
precision(x::BigFloat; base::Integer = 2) = digits_in_bits(x.precision, base)
rounding(::Type{BigFloat}) = BIG_FLOAT_SETTINGS.rounding

"Sets the precision of new BigFloats: from now on, or while `f` runs."
function setprecision(::Type{BigFloat}, digits::Integer; base::Integer = 2)
    BIG_FLOAT_SETTINGS.precision = bits_for_digits(digits, base)
    BIG_FLOAT_SETTINGS.was_set_for_good = true
    return digits
end

setprecision(digits::Integer; base::Integer = 2) = setprecision(BigFloat, digits; base)
setprecision(f::Function, digits::Integer; base::Integer = 2) = setprecision(f, BigFloat, digits; base)

function setprecision(f::Function, ::Type{BigFloat}, digits::Integer; base::Integer = 2)
    return with_big_settings(f, bits_for_digits(digits, base), rounding(BigFloat))
end

function bits_for_digits(digits::Integer, base::Integer)
    base > 1 || throw_domain_error(base, "`base` cannot be less than 2.")
    digits > 0 || throw_domain_error(digits, "`precision` cannot be less than 1.")
    return base == 2 ? Int(digits) : ceil(Int, digits * log2(base))
end

"Sets how new BigFloats are rounded: from now on, or while `f` runs."
setrounding(::Type{BigFloat}, mode::RoundingMode) = BIG_FLOAT_SETTINGS.rounding = mode
setrounding(f::Function, ::Type{BigFloat}, mode::RoundingMode) = with_big_settings(f, precision(BigFloat), mode)

function with_big_settings(f, bits::Int, mode::RoundingMode)
    settings = BIG_FLOAT_SETTINGS
    outer_bits = settings.precision
    outer_mode = settings.rounding
    settings.precision = bits
    settings.rounding = mode
    try
        return f()
    finally
        settings.precision = outer_bits
        settings.rounding = outer_mode
    end
end

special_big(x::Float64, bits::Int = BIG_FLOAT_SETTINGS.precision) = new(BigFloat, small_big(0), 0, x, bits)
is_special(x::BigFloat) = iszero(x.mantissa)

"A Float64 of the same sign and kind, which settles what zeros, infinities and NaN give."
stand_in(x::BigFloat) = is_special(x) ? x.special : Float64(sign(x.mantissa.head))

"The power of two just above the magnitude."
top_power(x::BigFloat) = x.power + top_set_bit(abs(x.mantissa))

"`n / 2^count`, rounded to an integer, for a positive count."
function shift_rounding(n::BigInt, count::Int, mode::RoundingMode)
    magnitude = abs(n)
    kept = magnitude >> count
    lowest = iszero(n) ? count : trailing_zeros(magnitude)
    # Quarters of a unit are enough to tell a tie from what lies on either side of it.
    quarters = lowest >= count ? 0 : 2 * isodd(magnitude >> (count - 1)) + (lowest < count - 1)
    if quarters > 0 && rounds_from_zero(mode, signbit(n), kept, quarters, 4)
        kept += 1
    end
    return signbit(n) ? -kept : kept
end

"`mantissa * 2^power`, rounded to so many bits."
rounded_big(mantissa::BigInt, power::Int) = rounded_big(mantissa, power, precision(BigFloat), rounding(BigFloat))::BigFloat

function rounded_big(mantissa::BigInt, power::Int, bits::Int, mode::RoundingMode)
    iszero(mantissa) && return special_big(0.0, bits)
    width = top_set_bit(abs(mantissa))
    power > BIG_EXPONENT_LIMIT - width && return special_big(flipsign(Inf, mantissa), bits)
    power < -BIG_EXPONENT_LIMIT - width && return special_big(flipsign(0.0, mantissa), bits)
    width <= bits && return new(BigFloat, mantissa, power, 0.0, bits)
    return new(BigFloat, shift_rounding(mantissa, width - bits, mode), power + width - bits, 0.0, bits)
end

rounded_big(x::BigFloat) = is_special(x) ? special_big(x.special) : rounded_big(x.mantissa, x.power)

"The same value, with no rounding."
exact_big(x::BigFloat) = x
exact_big(n::Integer) = new(BigFloat, BigInt(n), 0, 0.0, BIG_FLOAT_SETTINGS.precision)

function exact_big(x::IEEEFloat)
    (iszero(x) || !isfinite(x)) && return special_big(Float64(x))
    fraction, power = frexp(Float64(x))
    return new(BigFloat, small_big(Int(ldexp(fraction, 53))), power - 53, 0.0, BIG_FLOAT_SETTINGS.precision)
end

function BigFloat(x::Union{BinaryNumber,Rational,Irrational,AbstractString}, mode = nothing; precision = nothing)
    mode === nothing && precision === nothing && return nearest_big(x)
    bits = precision === nothing ? BIG_FLOAT_SETTINGS.precision : bits_for_digits(precision, 2)
    return with_big_settings(() -> nearest_big(x), bits, something(mode, rounding(BigFloat)))::BigFloat
end

BigFloat(x::Union{BinaryNumber,Rational,Irrational}, bits::Integer) = BigFloat(x; precision = bits)
nearest_big(x::BinaryNumber) = rounded_big(exact_big(x))
nearest_big(x::Rational) = exact_big(x.num) / exact_big(x.den)
nearest_big(s::AbstractString) = parse(BigFloat, s)

big(::Type{<:Union{AbstractFloat,AbstractIrrational}}) = BigFloat
AbstractFloat(x::Union{BigInt,Rational{BigInt}}) = BigFloat(x)
widen(::Type{BigFloat}) = BigFloat
promote_rule(::Type{BigInt}, ::Type{<:AbstractFloat}) = BigFloat
promote_rule(::Type{BigFloat}, ::Type{<:Real}) = BigFloat

(::Type{T})(x::BigFloat) where {T<:Union{IEEEFloat,Float16}} = T(x, rounding(BigFloat))::T

function nearest_float(::Type{T}, x::BigFloat) where {T}
    is_special(x) && return T(x.special)
    # A subnormal has fewer bits.
    dropped = max(top_power(x), exponent(floatmin(T)) + 1) - precision(T) - x.power
    dropped <= 0 && return ldexp(T(x.mantissa), x.power)
    return copysign(ldexp(T(shift_rounding(x.mantissa, dropped, RoundNearest)), x.power + dropped), x.mantissa)
end

function (::Type{T})(x::BigFloat) where {T<:Union{BitInteger,BigInt}}
    isinteger(x) && (T === BigInt || typemin(T) <= x <= typemax(T)) || throw_inexact_error(name_of(T), T, x)
    return T(x.mantissa << x.power)
end

Integer(x::BigFloat) = BigInt(x)
Rational(x::BigFloat) = Rational{BigInt}(x)
unsafe_trunc(::Type{T}, x::BigFloat) where {T<:Integer} = BigInt(trunc(x)) % T

function Rational{T}(x::BigFloat) where {T<:Integer}
    is_special(x) && return Rational{T}(x.special)
    return Rational{T}((x.mantissa << max(x.power, 0)) // (small_big(1) << max(-x.power, 0)))
end

function round_whole(x::BigFloat, mode)
    (is_special(x) || x.power >= 0) && return rounded_big(x)
    whole = shift_rounding(x.mantissa, -x.power, mode)
    return iszero(whole) ? special_big(copysign(0.0, x.mantissa)) : rounded_big(whole, 0)
end

isnan(x::BigFloat) = isnan(stand_in(x))
isfinite(x::BigFloat) = isfinite(stand_in(x))
iszero(x::BigFloat) = iszero(stand_in(x))
signbit(x::BigFloat) = signbit(stand_in(x))
isinteger(x::BigFloat) = is_special(x) ? iszero(x.special) : x.power + trailing_zeros(x.mantissa) >= 0
typemax(::Type{BigFloat}) = special_big(Inf)
typemin(::Type{BigFloat}) = special_big(-Inf)
floatmax(::Type{BigFloat}) = ldexp(prevfloat(one(BigFloat)), BIG_EXPONENT_LIMIT)
floatmin(::Type{BigFloat}) = rounded_big(small_big(1), -BIG_EXPONENT_LIMIT - 1)
maxintfloat(::Type{BigFloat}) = rounded_big(small_big(1), precision(BigFloat))
eps(::Type{BigFloat}) = rounded_big(small_big(1), 1 - precision(BigFloat))
eps(x::BigFloat) = isfinite(x) ? nextfloat(abs(x)) - abs(x) : special_big(NaN)

function exponent(x::BigFloat)
    is_special(x) && throw_domain_error(x, "`x` must be non-zero and finite.")
    return top_power(x) - 1
end

function ldexp(x::BigFloat, n::Integer)
    is_special(x) && return rounded_big(x)
    return rounded_big(x.mantissa, clamp(Int128(x.power) + n, Int))
end

function nextfloat(x::BigFloat, n::Integer = 1)
    n < 0 && return negated(nextfloat(negated(x), -n))
    for _ in 1:n
        x = iszero(x) ? floatmin(BigFloat) : x == -Inf ? -floatmax(BigFloat) : isfinite(x) ? next_above(x) : x
    end
    return x
end

function next_above(x::BigFloat)
    shift = x.precision + 2
    return rounded_big((x.mantissa << shift) + 1, x.power - shift, x.precision, RoundUp)
end

prevfloat(x::BigFloat, n::Integer = 1) = nextfloat(x, -Int(n))

function hash(x::BigFloat, h::UInt)
    is_special(x) && return hash(x.special, h)
    return hash_fraction(x.mantissa << max(x.power, 0), small_big(1) << max(-x.power, 0), h)
end
