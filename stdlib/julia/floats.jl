# Float32 and Float64: arithmetic, comparison, and conversion to and from the integers.

const Inf = bitcast(Float64, 0x7ff0000000000000)
const NaN = bitcast(Float64, 0x7ff8000000000000)
const Inf64 = Inf
const NaN64 = NaN
const Inf32 = bitcast(Float32, 0x7f800000)
const NaN32 = bitcast(Float32, 0x7fc00000)

+(a::T, b::T) where {T<:IEEEFloat} = add_float(a, b)
-(a::T, b::T) where {T<:IEEEFloat} = sub_float(a, b)
*(a::T, b::T) where {T<:IEEEFloat} = mul_float(a, b)
/(a::T, b::T) where {T<:IEEEFloat} = div_float(a, b)
-(x::IEEEFloat) = neg_float(x)
abs(x::IEEEFloat) = abs_float(x)

+(a::Float64, b::Int) = add_float(a, int_to_float(b))
+(a::Int, b::Float64) = add_float(int_to_float(a), b)
-(a::Float64, b::Int) = sub_float(a, int_to_float(b))
-(a::Int, b::Float64) = sub_float(int_to_float(a), b)
*(a::Float64, b::Int) = mul_float(a, int_to_float(b))
*(a::Int, b::Float64) = mul_float(int_to_float(a), b)
/(a::Float64, b::Int) = div_float(a, int_to_float(b))
/(a::Int, b::Float64) = div_float(int_to_float(a), b)

==(a::T, b::T) where {T<:IEEEFloat} = eq_float(a, b)
<(a::T, b::T) where {T<:IEEEFloat} = lt_float(a, b)
<=(a::T, b::T) where {T<:IEEEFloat} = le_float(a, b)

==(a::Int, b::Float64) = b == a
==(a::Float64, b::Int) = is_exact_float(b) ? eq_float(a, int_to_float(b)) : order_of(b, a) === 0
<(a::Float64, b::Int) = is_exact_float(b) ? lt_float(a, int_to_float(b)) : order_of(b, a) === 1
<(a::Int, b::Float64) = is_exact_float(a) ? lt_float(int_to_float(a), b) : order_of(a, b) === -1
<=(a::Float64, b::Int) = is_exact_float(b) ? le_float(a, int_to_float(b)) : 0 <= order_of(b, a) <= 1
<=(a::Int, b::Float64) = is_exact_float(a) ? le_float(int_to_float(a), b) : order_of(a, b) <= 0
==(a::Int, b::Float32) = a == Float64(b)
==(a::Float32, b::Int) = Float64(a) == b
<(a::Float32, b::Int) = Float64(a) < b
<(a::Int, b::Float32) = a < Float64(b)
<=(a::Float32, b::Int) = Float64(a) <= b
<=(a::Int, b::Float32) = a <= Float64(b)

is_exact_float(n::Int) = le_int(-9007199254740992, n) && le_int(n, 9007199254740992)

# -1, 0 or 1 as the integer is less, equal or greater; 2 if the float is NaN.
order_of(n::Int, x::Float64) = runtime(:compare_int_float, n, x)

function isless(a::T, b::T) where {T<:IEEEFloat}
    isnan(a) | isnan(b) ? !isnan(a) : lt_int(ordered_bits(a), ordered_bits(b))
end

isequal(a::T, b::T) where {T<:IEEEFloat} = eq_int(float_bits(a), float_bits(b)) | (isnan(a) & isnan(b))

max(a::T, b::T) where {T<:IEEEFloat} = max_float(a, b)
min(a::T, b::T) where {T<:IEEEFloat} = min_float(a, b)

isnan(x::IEEEFloat) = eq_float(x, x) ? false : true
isfinite(x::IEEEFloat) = lt_float(abs_float(x), typemax(typeof(x)))
isinf(x::IEEEFloat) = eq_float(abs_float(x), typemax(typeof(x)))
isinteger(x::AbstractFloat) = iszero(x - trunc(x))
signbit(x::IEEEFloat) = lt_int(signed_bits(x), 0)

typemax(::Type{Float64}) = Inf
typemax(::Type{Float32}) = Inf32
typemin(::Type{T}) where {T<:IEEEFloat} = neg_float(typemax(T))

float_bits(x::Float64) = bitcast(UInt64, x)
float_bits(x::Float32) = bitcast(UInt32, x)
signed_bits(x::Float64) = bitcast(Int64, x)
signed_bits(x::Float32) = cast_int(Int, bitcast(Int32, x))

# An integer that grows with the float, and tells the two zeros apart.
function ordered_bits(x::IEEEFloat)
    bits = signed_bits(x)
    xor_int(bits, and_int(shr_int(bits, 63), 9223372036854775807))
end

Float64(x::Float64) = x
Float64(x::Int) = int_to_float(x)
Float64(x::Float32) = cast_float(Float64, x)
Float32(x::Float64) = cast_float(Float32, x)
AbstractFloat(x::MachineInteger) = Float64(x)

function (::Type{T})(x::MachineInteger) where {T<:IEEEFloat}
    x isa DoubleWord && return double_word_to_float(T, x)
    n = cast_int(Int, x)
    if x isa UInt64 && n < 0
        # Halving keeps the last bit, which can decide the rounding.
        return T(2) * T(cast_int(Int, x >> 1) | (n & 1))
    end
    T === Float64 ? int_to_float(n) : int_to_single(n)
end

function (::Type{T})(x::Real, mode::RoundingMode) where {T<:Union{IEEEFloat,Float16}}
    nearest = x isa BigFloat ? nearest_float(T, x) : T(x)
    mode === RoundNearest && return nearest
    upward = mode === RoundUp || mode === (x < 0 ? RoundToZero : RoundFromZero)
    upward ? (nearest < x ? nextfloat(nearest) : nearest) : (nearest > x ? prevfloat(nearest) : nearest)
end

function Int64(x::Float64)
    check(fits_integer(Int, x), throw_inexact_error, :Int64, Int, x)
    n = float_to_int(x)
    check(eq_float(int_to_float(n), x), throw_inexact_error, :Int64, Int, x)
    n
end

function (::Type{T})(x::IEEEFloat) where {T<:BitInteger}
    check(fits_integer(T, x) && isinteger(x), throw_inexact_error, name_of(T), T, x)
    unsafe_trunc(T, x)
end

# Whether the whole part of `x` is a value of `T`.
fits_integer(::Type{Int}, x::Float64) = le_float(-9.223372036854775808e18, x) & lt_float(x, 9.223372036854775808e18)
fits_integer(::Type{T}, x) where {T} = Float64(x) - Float64(typemin(T)) > -1.0 && Float64(x) < Float64(typemax(T)) + 1.0

"The whole part of `x` as a `T`, or any value if it does not fit."
function unsafe_trunc(::Type{T}, x::IEEEFloat) where {T<:MachineInteger}
    wide = Float64(x)
    T <: DoubleWord && return float_to_double_word(T, wide)
    T === UInt64 && wide >= 9.223372036854775808e18 && return cast_int(T, float_to_int(wide - 1.8446744073709552e19))
    rem(float_to_int(wide), T)
end

unsafe_trunc(::Type{T}, x::Integer) where {T<:Integer} = rem(x, T)
