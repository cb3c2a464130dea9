# The limits of the floating-point types, and the parts of a float: exponent, significand and neighbours.

"The number of bits in the significand."
precision(::Type{T}; base::Integer = 2) where {T<:IEEEFloat} = digits_in_bits(significand_bits(T) + 1, base)
precision(x::AbstractFloat; base::Integer = 2) = precision(typeof(x); base)
significand_bits(::Type{T}) where {T<:IEEEFloat} = T === Float64 ? 52 : 23
exponent_bits(::Type{T}) where {T<:IEEEFloat} = T === Float64 ? 11 : 8
rounding(::Type{<:IEEEFloat}) = RoundNearest

@inline function digits_in_bits(bits::Int, base::Integer)
    base == 2 && return bits
    base > 1 || throw_domain_error(base, "`base` cannot be less than 2.")
    floor(Int, bits / log2(base))
end

"The greatest finite value."
floatmax(::Type{Float64} = Float64) = 1.7976931348623157e308
floatmax(::Type{Float32}) = 3.4028235f38
floatmax(x::AbstractFloat) = floatmax(typeof(x))

"The least positive value that has full precision."
floatmin(::Type{Float64} = Float64) = 2.2250738585072014e-308
floatmin(::Type{Float32}) = 1.1754944f-38
floatmin(x::AbstractFloat) = floatmin(typeof(x))

"The value up to which every integer is a float."
maxintfloat(::Type{Float64} = Float64) = 9007199254740992.0
maxintfloat(::Type{Float32}) = 16777216.0f0
maxintfloat(x::AbstractFloat) = maxintfloat(typeof(x))
maxintfloat(::Type{F}, ::Type{T}) where {F<:AbstractFloat,T<:Integer} = min(maxintfloat(F), F(typemax(T)))

"The gap between `x`, or 1, and the next float away from zero."
eps(::Type{Float64} = Float64) = 2.220446049250313e-16
eps(::Type{Float32}) = 1.1920929f-7

function eps(x::T) where {T<:IEEEFloat}
    isfinite(x) || return T(NaN)
    abs(x) >= floatmin(T) ? ldexp(eps(T), exponent(x)) : nextfloat(zero(T))
end

issubnormal(x::IEEEFloat) = !iszero(x) && abs(x) < floatmin(x)

biased_exponent(x::Float64) = (signed_bits(x) >> 52) & 2047

# For `n` in -1022:1023.
power_of_two(n::Int) = bitcast(Float64, shl_int(n + 1023, 52))

"The float `n` steps above `x`."
function nextfloat(x::T, n::Integer = 1) where {T<:IEEEFloat}
    isnan(x) && return x
    limit = signed_bits(typemax(T))
    position = flipsign(signed_bits(abs(x)), x)
    steps = clamp(n, Int)
    # One infinity is further from the other than the largest Int.
    steps == n || return nextfloat(nextfloat(x, steps), clamp(n - steps, Int))
    moved = steps >= 0 ? min(position, limit - steps) + steps : max(position, -limit - steps) + steps
    magnitude = reinterpret(T, rem(abs(moved), typeof(float_bits(x))))
    moved == 0 ? copysign(magnitude, x) : flipsign(magnitude, moved)
end

"The float `n` steps below `x`."
prevfloat(x::IEEEFloat, n::Integer = 1) = nextfloat(x, -n)

"The greatest `n` for which `2^n <= abs(x)`."
function exponent(x::IEEEFloat)
    isfinite(x) || throw_domain_error(x, "Cannot be NaN or Inf.")
    iszero(x) && throw_domain_error(x, "Cannot be ±0.0.")
    wide = abs(Float64(x))
    wide >= floatmin(Float64) ? biased_exponent(wide) - 1023 : -1011 - leading_zeros(float_bits(wide))
end

exponent(x::BitInteger) = iszero(x) ? throw_domain_error(x, "cannot be zero") : top_set_bit(unsigned(abs(x))) - 1

"`x` scaled by a power of two to a magnitude in [1, 2)."
significand(x::AbstractFloat) = iszero(x) || !isfinite(x) ? x : ldexp(x, -exponent(x))

"A fraction of magnitude in [1/2, 1), and the power of two by which it gives `x`."
frexp(x::AbstractFloat) = iszero(x) || !isfinite(x) ? (x, 0) : (significand(x) / 2, exponent(x) + 1)

"`x * 2^n`, rounded once."
ldexp(x::Float32, n::Integer) = Float32(ldexp(Float64(x), clamp(n, -500, 500)))

function ldexp(x::Float64, n::Integer)
    left = Int(clamp(n, -2200, 2200))
    while left > 1023
        x *= power_of_two(1023)
        left -= 1023
    end
    # These steps stop 53 bits short of the subnormals, so that only the last one rounds a result that is not zero.
    while left < -1022
        x *= power_of_two(-969)
        left += 969
    end
    x * power_of_two(left)
end

"The fractional and the whole part, each with the sign of `x`."
modf(x::AbstractFloat) = (copysign(isinf(x) ? zero(x) : x - trunc(x), x), trunc(x))
modf(x::Real) = (rem(x, one(x)), trunc(x))
