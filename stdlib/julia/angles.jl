# Trigonometry in degrees and in half turns, which is exact at the right angles.

deg2rad(x::Number) = x isa Real ? float(x) * (oftype(float(x), π) / 180) : x * π / 180
rad2deg(x::Number) = x isa Real ? float(x) * (180 / oftype(float(x), π)) : x / π * 180

const RADIANS_IN_HALF_TURN = TwicePrecision(3.141592653589793, 1.2246467991473532e-16)

# The minimax polynomials of fdlibm, for an angle within π/4 that is known to twice the precision.
const SINE_TERMS = (
    8.33333333332248946124e-03, -1.98412698298579493134e-04, 2.75573137070700676789e-06,
    -2.50507602534068634195e-08, 1.58969099521155010221e-10,
)
const COSINE_TERMS = (
    4.16666666666666019037e-02, -1.38888888888741095749e-03, 2.48015872894767294178e-05,
    -2.75573143513906633035e-07, 2.08757232129817482790e-09, -1.13596475577881948265e-11,
)

function small_sine(x::TwicePrecision)
    square = x.hi * x.hi
    cube = square * x.hi
    series = fused_polynomial(square, SINE_TERMS[1:3]) + square * (square * square) * fused_polynomial(square, SINE_TERMS[4:5])
    correction = square * (0.5 * x.lo - cube * series) - x.lo
    x.hi - (correction + cube * 1.66666666666666324348e-01)
end

function small_cosine(x::TwicePrecision)
    square = x.hi * x.hi
    leading = normalised(1.0, -0.5 * square)
    fourth = square * square
    series = square * fused_polynomial(square, COSINE_TERMS[1:3]) + fourth * fourth * fused_polynomial(square, COSINE_TERMS[4:6])
    leading.hi + (leading.lo + (square * series - x.hi * x.lo))
end

# Minimax polynomials in half turns, for an angle within 1/4. The leading terms are taken in two parts.
const HALF_TURN_SINE_TERMS = (
    2.5501640398773415, -0.5992645293202981, 0.08214588658006512,
    -7.370429884921779e-3, 4.662827319453555e-4, -2.1717412523382308e-5,
)
const HALF_TURN_COSINE_TERMS = (
    4.058712126416765, -1.3352627688537357, 0.23533063027900392,
    -0.025806887811869204, 1.9294917136379183e-3, -1.0368935675474665e-4,
)

@inline fused_polynomial(x, terms) = reduce_tuple((total, term) -> fma(x, total, term), reverse(terms))

function small_sine(turns::Float64)
    square = turns * turns
    higher = fma(square * square, fused_polynomial(square, HALF_TURN_SINE_TERMS), 1.2245907532225998e-16)
    fma(Float64(π), turns, turns * fma(-5.16771278004997, square, higher))
end

function small_cosine(turns::Float64)
    square = turns * turns
    # As compiled, Julia's loses the rounding error of this product, so its last digits need that lost here too.
    leading = normalised(1.0, -4.934802200544679 * square)
    correction = leading.lo - 3.109686485461973e-16 * square
    leading.hi + fma(square, square * fused_polynomial(square, HALF_TURN_COSINE_TERMS), correction)
end

function in_radians(degrees::Float64)
    product = exact_product(0.017453292519943295, degrees)
    TwicePrecision(product.hi, product.lo + 2.9486522708701687e-19 * degrees)
end

# The sine of `x` plus so many right angles, of size `right`. `scale` turns an angle into what the polynomials take.
@inline function sine_in_units(x::Float64, quarters::Int, right::Float64, scale)
    isnan(x) && return x
    # In half turns the subtraction below is exact, whatever the size.
    turn = right == 0.5 && abs(x) < 1.0e15 ? x : rem(x, 4 * right)
    nearest = round(turn / right)
    left = scale(turn - nearest * right)
    quadrant = (Int(nearest) + quarters) & 3
    value = iseven(quadrant) ? small_sine(left) : small_cosine(left)
    iszero(value) && return quarters == 0 ? copysign(0.0, x) : 0.0
    quadrant < 2 ? value : -value
end

function finite_angle(x, name::String)
    value = as_float64(x)
    check(!isinf(value), throw_infinite_angle, rounded_like(x, value), name)
    value
end

@noinline function throw_infinite_angle(x, name::String)
    throw_domain_error(endswith(name, "pi") ? abs(x) : x, string("`", name, "(x)` is only defined for finite `x`."))
end


sind(x::Real) = rounded_like(x, sine_in_units(finite_angle(x, "sind"), 0, 90.0, in_radians))
cosd(x::Real) = rounded_like(x, sine_in_units(finite_angle(x, "cosd"), 1, 90.0, in_radians))
tand(x::Real) = sind(x) / cosd(x)
sincosd(x::Real) = (sind(x), cosd(x))
secd(x::Real) = inv(cosd(x))
cscd(x::Real) = inv(sind(x))
cotd(x::Real) = inv(tand(x))
asind(x::Real) = rad2deg(asin(x))
acosd(x::Real) = rad2deg(acos(x))
atand(x::Real) = rad2deg(atan(x))
atand(y::Real, x::Real) = rad2deg(atan(y, x))
asecd(x::Real) = rad2deg(asec(x))
acscd(x::Real) = rad2deg(acsc(x))
acotd(x::Real) = rad2deg(acot(x))

"`sin(π * x)`, without the error of that product."
sinpi(x::Real) = rounded_like(x, sine_in_units(finite_angle(x, "sinpi"), 0, 0.5, identity))

"`cos(π * x)`, without the error of that product."
cospi(x::Real) = rounded_like(x, sine_in_units(finite_angle(x, "cospi"), 1, 0.5, identity))
tanpi(x::Real) = rounded_like(x, sinpi(finite_angle(x, "tanpi")) / cospi(as_float64(x)))
sincospi(x::Real) = (sinpi(x), cospi(x))

"`sin(π * x) / (π * x)`, which is 1 at zero."
sinc(x::Real) = iszero(x) ? one(float(x)) : isinf(x) ? zero(float(x)) : sinpi(x) / (π * float(x))
sinc(n::Integer) = iszero(n) ? one(n) : zero(n)

"The derivative of `sinc`."
function cosc(x::Real)
    value = as_float64(x)
    isinf(value) && return rounded_like(x, 0.0)
    abs(value) < 0.25 || return rounded_like(x, (cospi(value) - sinc(value)) / value)
    # Near zero the two terms cancel, so their series are subtracted instead.
    square = (π * value)^2
    return rounded_like(x, -π * π * value * evalpoly(-square, [2k / factorial(2k + 1) for k in 1:9]))
end

"What is left of `x` after whole turns of 2π, whose number is rounded as the mode says."
function rem2pi(x::Union{AbstractFloat,Integer}, mode::RoundingMode)
    iszero(x) && return float(x)
    x isa BigReal && return rem(float(x), 2 * BigFloat(π), mode)
    value = as_float64(x)
    isfinite(value) || return rounded_like(x, NaN)
    abs(value) < 1.0e15 || unsupported("rem2pi and mod2pi of an angle above 1e15")
    turns = round(value / 2π, mode)
    left = RADIANS_IN_HALF_TURN * (-2 * turns) + value
    # The quotient was rounded, and so may be one turn out.
    if left.hi < 0 && (mode === RoundDown || (mode === RoundToZero && value > 0))
        left += RADIANS_IN_HALF_TURN * 2.0
    elseif left.hi > 0 && (mode === RoundUp || (mode === RoundToZero && value < 0))
        left += RADIANS_IN_HALF_TURN * -2.0
    end
    rounded_like(x, rounded(left))
end

mod2pi(x) = rem2pi(x, RoundDown)
