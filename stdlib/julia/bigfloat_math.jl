# The elementary functions and the constants as BigFloats.
#
# Each is worked out with many bits to spare and then rounded, so it is the correctly rounded result unless that lies
# within about 2^-64 of a unit from a tie.

const GUARD_BITS = 128

"The value of `f()`, worked out with more bits and rounded."
function guarded(f, extra::Int = GUARD_BITS)
    precise = with_big_settings(f, precision(BigFloat) + extra, RoundNearest)
    rounding(BigFloat) === RoundNearest || is_special(precise) || check_direction_is_known(precise)
    return rounded_big(precise)
end

"Rounding up or down needs to know on which side of the nearest BigFloat the true result lies, or that it is that one."
function check_direction_is_known(precise::BigFloat)
    nearest(bits) = rounded_big(precise.mantissa, precise.power, precision(BigFloat) + bits, RoundNearest)
    nearest(0) == nearest(GUARD_BITS ÷ 2) && unsupported("a function of BigFloats whose result may be exact, under `setrounding`")
    return nothing
end

"`f` of a real number. At a zero, an infinity or NaN, `plain` is its Float64 form, if that gives such a value too."
function elementary(f, plain, value::BigReal)
    x = float(value)
    if is_special(x)
        result = plain(x.special)
        (isinteger(result) || !isfinite(result)) && return BigFloat(result)
    end
    return guarded(() -> f(x))
end

"""
`first` times the sum of a series that starts at 1 and stays near it. Its `n`th term after that is the one before times `factor`
and divided by `divisor(n)`, and `weight(n)` divides it as it is added. The terms are integers, in units of the last place.
"""
function series_sum(first::BigFloat, factor::BigFloat, divisor, weight = Returns(1))
    bits = precision(BigFloat)
    is_special(factor) && return iszero(factor) ? first : special_big(NaN)
    term = total = small_big(1) << bits
    n = 0
    while !iszero(term)
        n += 1
        term = flipsign((abs(term) * abs(factor.mantissa)) << factor.power, xor(term.head, factor.mantissa.head))
        term = div(term, divisor(n))
        total += div(term, weight(n))
    end
    return first * rounded_big(total, -bits)
end

"Below this power of two, a series is quicker than another halving of its argument."
series_power() = -isqrt(precision(BigFloat)) >> 1

function big_expm1(x::BigFloat)
    top_power(x) > 62 && return x > 0 ? special_big(Inf) : -one(x)
    halvings = max(0, top_power(x) - series_power())
    small = ldexp(x, -halvings)
    result = series_sum(small, small, n -> n + 1)
    for _ in 1:halvings
        result *= result + 2
    end
    return result
end

big_exp(x::BigFloat) = is_special(x) ? BigFloat(exp(x.special)) : x < 0 ? inv(big_exp(-x)) : big_expm1(x) + 1

"`atan(x)` if `sign` is -1, and `atanh(x)` if it is 1. Each step halves the angle."
function inverse_tangent(x::BigFloat, sign::Int)
    iszero(x) && return x
    halvings = 0
    while top_power(x) > series_power() >> 1
        x /= 1 + sqrt(1 - sign * x * x)
        halvings += 1
    end
    square = sign * x * x
    return ldexp(series_sum(x, square, Returns(1), n -> 2n + 1), halvings)
end

function big_log(x::BigFloat)
    is_special(x) && return BigFloat(log(x.special))
    roots = 0
    while abs(top_power(x)) > 2
        x = sqrt(x)
        roots += 1
    end
    return ldexp(inverse_tangent((x - 1) / (x + 1), 1), roots + 1)
end

big_log1p(x::BigFloat) = top_power(x) < 0 ? 2 * inverse_tangent(x / (x + 2), 1) : big_log(x + 1)
big_atan(x::BigFloat) = isinf(x) ? copysign(big_pi() / 2, x) : inverse_tangent(x, -1)

"The sine of `x` plus so many right angles."
function big_sine(x::BigFloat, quarters::Int)
    # An angle may lie as near to a multiple of π/2 as its precision allows.
    turns, left = with_big_settings(precision(BigFloat) + x.precision + max(0, top_power(x)), RoundNearest) do
        right = big_pi() / 2
        count = round(x / right)
        (Int(BigInt(count) & 3), x - count * right)
    end
    return sine_in_quadrant(left, turns + quarters)
end

function sine_in_quadrant(angle::BigFloat, quadrant::Int)
    square = -angle * angle
    odd = iseven(quadrant) ? 1 : 0
    value = series_sum(odd == 1 ? angle : one(angle), square, n -> (2n + odd - 1) * (2n + odd))
    return quadrant & 2 == 0 ? value : -value
end

"The sine of `x` plus so many right angles, in a unit of which a right angle has `right`."
function big_sine_in_units(x::BigFloat, quarters::Int, right)
    count = round(x / right)
    value = sine_in_quadrant((x - count * right) / right * big_pi() / 2, Int(BigInt(count) & 3) + quarters)
    return iszero(value) ? special_big(quarters == 0 ? copysign(0.0, x) : 0.0) : value
end

"`x`, unless `holds` says that it lies outside a function's domain."
function within_domain(holds::Bool, x::BigReal)
    holds || isnan(x) || throw_domain_error(float(x), "NaN result for non-NaN input.")
    return x
end

function logarithm_domain(x::BigReal, name::String)
    x < (name == "log1p" ? -1 : 0) || return x
    argument = name == "log1p" ? "real argument < -1" : "negative real argument"
    throw_domain_error(float(x), "$name was called with a $argument but will only return a complex result if called \
        with a complex argument. Try $name(complex(x)).")
end

exp(x::BigReal) = elementary(big_exp, exp, x)
expm1(x::BigReal) = elementary(big_expm1, expm1, x)
exp2(x::BigReal) = 2^float(x)
exp10(x::BigReal) = 10^float(x)
log(x::BigReal) = elementary(big_log, log, logarithm_domain(x, "log"))
log2(x::BigReal) = elementary(x -> big_log(x) / big_log(BigFloat(2)), log2, logarithm_domain(x, "log2"))
log10(x::BigReal) = elementary(x -> big_log(x) / big_log(BigFloat(10)), log10, logarithm_domain(x, "log10"))
log1p(x::BigReal) = elementary(big_log1p, log1p, logarithm_domain(x, "log1p"))
cbrt(x::BigReal) = elementary(x -> copysign(big_exp(big_log(abs(x)) / 3), x), cbrt, x)
sin(x::BigReal) = elementary(x -> big_sine(x, 0), sin, within_domain(isfinite(x), x))
cos(x::BigReal) = elementary(x -> big_sine(x, 1), cos, within_domain(isfinite(x), x))
tan(x::BigReal) = elementary(x -> big_sine(x, 0) / big_sine(x, 1), tan, within_domain(isfinite(x), x))
sec(x::BigReal) = guarded(() -> inv(cos(x)))
csc(x::BigReal) = guarded(() -> inv(sin(x)))
cot(x::BigReal) = guarded(() -> inv(tan(x)))
sech(x::BigReal) = guarded(() -> inv(cosh(x)))
csch(x::BigReal) = guarded(() -> inv(sinh(x)))
coth(x::BigReal) = guarded(() -> inv(tanh(x)))
sinpi(x::BigReal) = elementary(x -> big_sine_in_units(x, 0, 0.5), sinpi, x)
cospi(x::BigReal) = elementary(x -> big_sine_in_units(x, 1, 0.5), cospi, x)
sind(x::BigReal) = elementary(x -> big_sine_in_units(x, 0, 90), sind, x)
cosd(x::BigReal) = elementary(x -> big_sine_in_units(x, 1, 90), cosd, x)
tanpi(x::BigReal) = guarded(() -> sinpi(x) / cospi(x))
tand(x::BigReal) = guarded(() -> sind(x) / cosd(x))
atan(x::BigReal) = elementary(big_atan, atan, x)
asin(x::BigReal) = elementary(x -> big_atan(x / sqrt((1 - x) * (1 + x))), asin, within_domain(abs(x) <= 1, x))
acos(x::BigReal) = elementary(x -> 2 * big_atan(sqrt((1 - x) / (1 + x))), acos, within_domain(abs(x) <= 1, x))
asind(x::BigReal) = guarded(() -> rad2deg(asin(x)))
acosd(x::BigReal) = guarded(() -> rad2deg(acos(x)))
atand(x::BigReal) = guarded(() -> rad2deg(atan(x)))
sinh(x::BigReal) = elementary(x -> (big_expm1(x) - big_expm1(-x)) / 2, sinh, x)
cosh(x::BigReal) = elementary(x -> (big_exp(x) + big_exp(-x)) / 2, cosh, x)
tanh(x::BigReal) = elementary(x -> copysign(inv(1 + 2 / big_expm1(2 * abs(x))), x), tanh, x)
asinh(x::BigReal) = elementary(x -> copysign(big_log1p(abs(x) + x * x / (1 + sqrt(1 + x * x))), x), asinh, x)
acosh(x::BigReal) = elementary(x -> big_log(x + sqrt((x - 1) * (x + 1))), acosh, within_domain(x >= 1, x))
atanh(x::BigReal) = elementary(x -> (big_log1p(x) - big_log1p(-x)) / 2, atanh, within_domain(abs(x) <= 1, x))

big_hypot(x::BigFloat, y::BigFloat) = isinf(x) || isinf(y) ? special_big(Inf) : guarded(() -> sqrt(x * x + y * y))

function big_angle(y::BigFloat, x::BigFloat)
    (isnan(x) || isnan(y)) && return special_big(NaN)
    # On an axis or at infinity, the angle is a number of eighths of a turn.
    (is_special(x) || is_special(y)) && return guarded(() -> round(4 * atan(stand_in(y), stand_in(x)) / π) * big_pi() / 4)
    return guarded(() -> x > 0 ? big_atan(y / x) : big_atan(y / x) + copysign(big_pi(), y))
end

function ^(x::BigFloat, n::Integer)
    # Only the exponent's sign and parity matter to a special value.
    (is_special(x) || iszero(n)) && return BigFloat(stand_in(x)^(Int(sign(n)) * (2 - isodd(n))))
    n == 2 && return x * x
    return guarded(GUARD_BITS + top_set_bit(abs(BigInt(n)))) do
        n < 0 ? inv(power_by_squaring(x, -BigInt(n))) : power_by_squaring(x, n)
    end
end

function ^(x::BigFloat, y::BigFloat)
    isinteger(y) && top_power(y) < 4096 && return x^BigInt(y)
    if is_special(x) || is_special(y)
        # Of a plain base only its side of 1 matters, and of a plain exponent only its sign.
        base = is_special(x) ? x.special : exp2(difference_sign(abs(x), 1))
        return BigFloat(base^(is_special(y) ? y.special : stand_in(y) / 2))
    end
    x < 0 && return special_big(NaN)
    return guarded(() -> big_exp(y * big_log(x)))
end

function factorial(x::BigFloat)
    x >= 0 && isinteger(x) || throw_domain_error(x, "Must be a non-negative integer.")
    return BigFloat(factorial(BigInt(x)))
end

"The most precise π that was worked out so far."
const KNOWN_PI = Ref(special_big(0.0, 0))

function big_pi()
    if KNOWN_PI[].precision < precision(BigFloat)
        # Each term of the Chudnovskys' series gives 47 bits.
        _, below, total = chudnovsky_terms(0, precision(BigFloat) ÷ 47 + 2)
        KNOWN_PI[] = 426880 * sqrt(BigFloat(10005)) * below / total
    end
    return rounded_big(KNOWN_PI[])
end

"For the terms from `from` up to `to`: the products of their ratios' two parts, and their sum times the second."
function chudnovsky_terms(from::Int, to::Int)
    if to - from == 1
        k = small_big(from)
        above = from == 0 ? small_big(1) : -(6k - 5) * (2k - 1) * (6k - 1)
        below = from == 0 ? small_big(1) : k * k * k * 10939058860032000
        return (above, below, above * (13591409 + 545140134k))
    end
    middle = (from + to) >> 1
    left = chudnovsky_terms(from, middle)
    right = chudnovsky_terms(middle, to)
    return (left[1] * right[1], left[2] * right[2], left[3] * right[2] + left[1] * right[3])
end

"By Brent and McMillan's quotient of two series, whose error is about `exp(-4n)`."
function big_euler_gamma()
    n = precision(BigFloat) ÷ 5 + 1
    weighted = weighted_sum = -big_log(BigFloat(n))
    term = total = one(BigFloat)
    for k in 1:4n
        term = term * n^2 / k^2
        weighted = (weighted * n^2 / k + term) / k
        weighted_sum += weighted
        total += term
    end
    return weighted_sum / total
end

"By Ramanujan's series, in the inverses of the central binomial coefficients."
function big_catalan()
    total = series_sum(one(BigFloat), one(BigFloat), n -> (4n - 2) // n, n -> (2n + 1)^2)
    return (big_pi() * big_log(2 + sqrt(BigFloat(3))) + 3 * total) / 8
end

nearest_big(::Irrational{:π}) = guarded(big_pi)
nearest_big(::Irrational{:ℯ}) = exp(one(BigFloat))
nearest_big(::Irrational{:φ}) = guarded(() -> (1 + sqrt(BigFloat(5))) / 2)
nearest_big(::Irrational{:γ}) = guarded(big_euler_gamma)
nearest_big(::Irrational{:catalan}) = guarded(big_catalan)
