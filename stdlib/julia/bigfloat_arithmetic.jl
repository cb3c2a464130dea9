# Arithmetic and comparison of BigFloats. An integer or a machine float takes part with its exact value.

const ExactOperand = Union{MachineNumber,BigInt}

"`-x`, with no rounding."
negated(x::BigFloat) = new(BigFloat, -x.mantissa, x.power, -x.special, x.precision)

-(x::BigFloat) = rounded_big(negated(x))

function +(a::BigFloat, b::BigFloat)
    if is_special(a) || is_special(b)
        iszero(a) == iszero(b) && return special_big(stand_in(a) + stand_in(b))
        return rounded_big(iszero(a) ? b : a)
    end
    large, small = top_power(a) >= top_power(b) ? (a, b) : (b, a)
    # What lies below both the larger one's bits and the result's can only break a tie, so one bit stands for it.
    floor_power = min(large.power, top_power(large) - precision(BigFloat)) - 3
    if top_power(small) < floor_power
        return rounded_big((large.mantissa << (large.power - floor_power)) + sign(small.mantissa), floor_power)
    end
    power = min(a.power, b.power)
    return rounded_big((a.mantissa << (a.power - power)) + (b.mantissa << (b.power - power)), power)
end

-(a::BigFloat, b::BigFloat) = a + negated(b)

"`a * b`, with no rounding."
function exact_product(a::BigFloat, b::BigFloat)
    (is_special(a) || is_special(b)) && return special_big(stand_in(a) * stand_in(b))
    return new(BigFloat, a.mantissa * b.mantissa, clamp(Int128(a.power) + b.power, Int), 0.0, a.precision + b.precision)
end

*(a::BigFloat, b::BigFloat) = rounded_big(exact_product(a, b))
fma(a::BigFloat, b::BigFloat, c::BigFloat) = exact_product(a, b) + c
muladd(a::Real, b::Real, c::BigFloat) = fma(a, b, c)

function /(a::BigFloat, b::BigFloat)
    (is_special(a) || is_special(b)) && return special_big(stand_in(a) / stand_in(b))
    shift = max(0, precision(BigFloat) + 2 + top_set_bit(abs(b.mantissa)) - top_set_bit(abs(a.mantissa)))
    quotient, left = divrem(a.mantissa << shift, b.mantissa)
    # One more bit stands for the remainder.
    return rounded_big(2 * quotient + (iszero(left) ? 0 : sign(quotient.head)), a.power - b.power - shift - 1)
end

function sqrt(value::BigReal)
    x = float(value)
    x < 0 && throw_domain_error(x, "NaN result for non-NaN input.")
    is_special(x) && return rounded_big(x)
    shift = 2 * max(0, precision(BigFloat) + 2 - top_set_bit(x.mantissa) >> 1) + isodd(x.power)
    square = x.mantissa << shift
    root = isqrt(square)
    return rounded_big(2 * root + (root * root != square), (x.power - shift) >> 1 - 1)
end

function rem(a::BigFloat, b::BigFloat)
    isfinite(a) && isinf(b) && return rounded_big(a)
    (is_special(a) || is_special(b)) && return special_big(rem(stand_in(a), stand_in(b)))
    top_power(a) < top_power(b) && return rounded_big(a)
    power = min(a.power, b.power)
    divisor = abs(b.mantissa) << (b.power - power)
    # The exponents may be too far apart to shift by.
    left = rem(a.mantissa * powermod(2, Int128(a.power) - power, divisor), divisor)
    return iszero(left) ? special_big(copysign(0.0, a.mantissa)) : rounded_big(left, power)
end

+(a::BigFloat, b::ExactOperand) = a + exact_big(b)
+(a::ExactOperand, b::BigFloat) = exact_big(a) + b
-(a::BigFloat, b::ExactOperand) = a - exact_big(b)
-(a::ExactOperand, b::BigFloat) = exact_big(a) - b
*(a::BigFloat, b::ExactOperand) = b === false ? special_big(copysign(0.0, a)) : a * exact_big(b)
*(a::ExactOperand, b::BigFloat) = b * a
/(a::BigFloat, b::ExactOperand) = a / exact_big(b)
/(a::MachineNumber, b::BigFloat) = exact_big(a) / b

"A Float64 with the sign of `a - b`, which is NaN if either is."
function difference_sign(a::BigFloat, b::BigFloat)
    x = stand_in(a)
    y = stand_in(b)
    x == y || return x - y
    is_special(a) && return 0.0
    top_power(a) == top_power(b) || return top_power(a) > top_power(b) ? x : -x
    power = min(a.power, b.power)
    return Float64(cmp(a.mantissa << (a.power - power), b.mantissa << (b.power - power)))
end

difference_sign(a::BigFloat, b::ExactOperand) = difference_sign(a, exact_big(b))

function difference_sign(a::BigFloat, b::Rational)
    isfinite(b) || return difference_sign(a, Float64(b))
    return difference_sign(exact_product(a, exact_big(b.den)), b.num)
end

difference_sign(a::BigFloat, b::Irrational) = difference_sign(a, BigFloat(b; precision = a.precision + 32))

==(a::BigFloat, b::BigFloat) = difference_sign(a, b) == 0.0

# Not by halves, as for other floats.
sum(items::AbstractArray{BigFloat}) = foldl(+, items; init = zero(BigFloat))

min(a::BigFloat, b::BigFloat) = isnan(a) || (!isnan(b) && isless(a, b)) ? a : b
max(a::BigFloat, b::BigFloat) = isnan(a) || (!isnan(b) && isless(b, a)) ? a : b
