# The elementary functions of a complex number, each on its principal branch.

"`exp(im * x)`."
cis(x::Real) = Complex(cos(x), sin(x))
cis(z::Complex) = exp(-z.im) * cis(z.re)

"`cis(π * x)`, without the error of that product."
cispi(x::Real) = Complex(cospi(x), sinpi(x))
cispi(z::Complex) = exp(-(π * z.im)) * cispi(z.re)

function sqrt(value::Complex)
    x, y = reim(float(value))
    iszero(x) && iszero(y) && return Complex(zero(x), y)
    isinf(y) && return Complex(abs(y), y)
    squared = x * x + y * y
    size = floatmin(x) / eps(typeof(x)) < squared < floatmax(x) ? sqrt(squared) : hypot(x, y)
    larger = sqrt(abs(x) / 2 + size / 2)
    smaller = y / larger / 2
    x < 0 ? Complex(abs(smaller), copysign(larger, y)) : Complex(larger, smaller)
end

function exp(value::Complex)
    x, y = reim(float(value))
    iszero(y) && return Complex(exp(x), y)
    isfinite(y) && return exp(x) * cis(y)
    x == -Inf ? Complex(-zero(x), copysign(zero(y), y)) : Complex(x == Inf ? -x : oftype(x, NaN), oftype(y, NaN))
end

function log(value::Complex)
    z = float(value)
    small, large = minmax(abs(z.re), abs(z.im))
    squared = abs2(z)
    # Near the unit circle, the plain formula would cancel.
    if 0.7071067811865475 < large && (large <= 1.25 || squared < 3)
        return Complex(log1p((large - 1) * (large + 1) + small * small) / 2, angle(z))
    end
    Complex(floatmin(large) / eps(typeof(large)) < squared < floatmax(large) ? log(squared) / 2 : log(abs(z)), angle(z))
end

log2(z::Complex) = log(z) / log(oftype(float(z.re), 2))
log10(z::Complex) = log(z) / log(oftype(float(z.re), 10))
exp2(z::Complex) = exp2(z.re) * cis(z.im * log(oftype(float(z.re), 2)))
exp10(z::Complex) = exp10(z.re) * cis(z.im * log(oftype(float(z.re), 10)))

function expm1(value::Complex)
    x, y = reim(float(value))
    iszero(y) && return Complex(expm1(x), y)
    isfinite(x) && isfinite(y) || return exp(value) - 1
    excess = expm1(x)
    isinf(excess) && return excess * cis(y)
    Complex(excess - 2 * (excess + 1) * sin(y / 2)^2, (excess + 1) * sin(y))
end

# The quotient makes up for what the sum with 1 lost.
function log1p(value::Complex)
    z = float(value)
    isinf(z.im) && !isfinite(z.re) && return Complex(abs(z.re), z.im - z.im)
    shifted = 1 + z
    isone(shifted) ? z : shifted.re <= 0 || !isfinite(z) ? log(shifted) : log(shifted) * (z / (shifted - 1))
end

function ^(z::Complex{T}, n::Integer) where {T}
    base = T === Bool ? Complex{Int}(z) : T <: AbstractIrrational ? float(z) : z
    n < 0 && !(T <: Integer) ? power_by_squaring(inv(base), -n) : power_by_squaring(base, n)
end

^(z::Complex{T}, power::Complex{T}) where {T} = complex_power(float(z), float(power))
function ^(x::Union{MachineNumber,Float16,Rational}, power::Complex)
    z, p = map(float, promote(x, power))
    # A real base has no imaginary zero to give its sign to the result.
    is_real = iszero(p.im) && x > 0 && !isinteger(p.re)
    return is_real ? Complex(z.re^p.re, x < 1 ? -p.im : p.im) : z^p
end

function complex_power(z, power)
    p, q = reim(power)
    iszero(power) && return Complex(one(p), flipsign(p, z.im))
    is_whole = iszero(q) && isinteger(p) && abs(p) < typemax(Int32)
    if isreal(z) && iszero(q) && !iszero(z.re)
        is_whole && isfinite(z.re) && return z^Int(p)
        is_whole && return Complex(z.re^Int(p), (Complex(copysign(one(p), z.re), z.im)^Int(p)).im)
        z.re > 0 && return Complex(z.re^p, flipsign(z.im, p))
        isfinite(p) && return (-z.re)^p * Complex(cospi(p), flipsign(sinpi(p), z.im))
    end
    is_whole && return z^Int(p)
    iszero(z) && return p > 0 ? z : oftype(z, Complex(NaN, NaN))
    size = iszero(q) || isreal(z) && z.re > 0 ? abs(z)^p : abs(z)^p * exp(-q * angle(z))
    turn = iszero(q) ? p * angle(z) : isreal(z) && z.re > 0 ? q * log(z.re) : p * angle(z) + q * log(abs(z))
    isfinite(turn) ? size * cis(turn) : iszero(size) ? zero(z) : oftype(z, Complex(NaN, NaN))
end

over_i(z::Complex) = Complex(z.im, -z.re)

# An integer's zero has no sign to change.
float_times_i(z::Complex) = Complex(iszero(z.im) ? float(-z.im) : -float(z.im), float(z.re))

# Where a part is infinite or NaN, the results are those of annex G of the C standard.
function sin(value::Complex)
    x, y = reim(float(value))
    iszero(x) && return Complex(x, sinh(y))
    isfinite(x) || return Complex(x - x, iszero(y) || isinf(y) ? y : x - x)
    Complex(sin(x) * cosh(y), cos(x) * sinh(y))
end

function cos(value::Complex)
    x, y = reim(float(value))
    iszero(x) && return Complex(cosh(y), isnan(y) ? x : -flipsign(x, y))
    isfinite(x) && return Complex(cos(x) * cosh(y), -sin(x) * sinh(y))
    iszero(y) ? Complex(x - x, isnan(x) ? zero(y) : -flipsign(y, x)) : Complex(isinf(y) ? abs(y) : x - x, x - x)
end

function sinpi(z::Complex)
    isfinite(z.re) || return sin(z)
    Complex(sparing_zero(sinpi(z.re), cosh(π * z.im)), sparing_zero(cospi(z.re), sinh(π * z.im)))
end

function cospi(z::Complex)
    isfinite(z.re) || return cos(z)
    Complex(sparing_zero(cospi(z.re), cosh(π * z.im)), sparing_zero(sinpi(z.re), -sinh(π * z.im)))
end

"A product in which an exact zero outweighs even an infinity."
sparing_zero(factor, x) = iszero(factor) && !isfinite(x) ? factor * (isnan(x) ? one(x) : sign(x)) : factor * x

tan(z::Complex) = over_i(tanh(float_times_i(z)))
sinh(z::Complex) = swapped(sin(swapped(z)))
cosh(z::Complex) = cos(over_i(z))

# The formulas from here on are Kahan's, which keep their accuracy at the branch cuts.
function tanh(value::Complex)
    x, y = reim(float(value))
    isnan(x) && iszero(y) && return Complex(x, y)
    abs(x) > 40 && !isfinite(y) && return Complex(copysign(one(x), x), copysign(zero(y), y))
    abs(x) > 40 && return Complex(copysign(one(x), x), 4 * sin(y) * cos(y) * exp(-2 * abs(x)))
    slope = tan(y)
    secant_squared = 1 + slope * slope
    s = sinh(x)
    Complex(secant_squared * sqrt(1 + s * s) * s, slope) / (1 + secant_squared * s * s)
end

function asin(value::Complex)
    z = float(value)
    isinf(z) && return Complex(atan(z.re, abs(z.im)), copysign(oftype(z.im, Inf), z.im))
    iszero(z.re) && isnan(z.im) && return z
    below = sqrt(1 - z)
    above = sqrt(1 + z)
    Complex(atan(z.re, real(below * above)), asinh(imag(conj(below) * above)))
end

function acos(value::Complex)
    z = float(value)
    isinf(z) && return Complex(atan(abs(z.im), z.re), isnan(z.im) ? abs(z.re) : copysign(oftype(z.im, Inf), -z.im))
    iszero(z.re) && isnan(z.im) && return Complex(acos(z.re), z.im)
    below = sqrt(1 - z)
    above = sqrt(1 + z)
    Complex(2 * atan(below.re, above.re), asinh(imag(conj(above) * below)))
end

function acosh(z::Complex)
    isinf(z) && return Complex(oftype(z.re, Inf), angle(z))
    below = sqrt(z - 1)
    above = sqrt(z + 1)
    Complex(asinh(real(conj(below) * above)), 2 * atan(below.im, above.re))
end

function atanh(value::Complex)
    x, y = reim(float(value))
    iszero(x) && isnan(y) && return Complex(x, y)
    # The squares would overflow.
    if isinf(value) || abs(x) > sqrt(floatmax(x)) / 4 || abs(y) > sqrt(floatmax(x)) / 4
        return Complex(isinf(value) ? copysign(zero(x), x) : real(inv(value)), isnan(y) ? y : copysign(acos(zero(y)), y))
    end
    gap = fma(1 - abs(x), 1 - abs(x), y * y)
    size = gap < floatmin(x) && !iszero(y) ? (log(2 * one(x)) - log(abs(y))) / 2 : log1p(4 * abs(x) / gap) / 4
    Complex(copysign(size, x), atan(2 * y, (1 - x) * (1 + x) - y * y) / 2)
end

asinh(z::Complex) = over_i(asin(float_times_i(z)))
atan(z::Complex) = over_i(atanh(float_times_i(z)))
