# The elementary functions for which Julia's Float32 result is often not the rounded Float64 one.
# The coefficients and the limits are the ones that Julia uses, so that the last bit is too.

"`a * b + c`. The product is exact in Float64, so this almost always rounds as the fused operation does."
fused_single(a::Float32, b::Float32, c::Float32) = Float32(Float64(a) * Float64(b) + Float64(c))

"A polynomial in `x`, with the constant term first."
@inline single_series(x::Float32, c::Float32) = c
@inline single_series(x::Float32, c::Float32, more::Float32...) = fused_single(single_series(x, more...), x, c)
@inline double_series(x::Float64, c::Float64) = c
@inline double_series(x::Float64, c::Float64, more::Float64...) = double_series(x, more...) * x + c

"b^x is 2^n times a series in what is left of `x`. `step` and `correction` add up to minus 1/log2(b)."
@inline function single_power(x::Float32, log2_base::Float32, step::Float32, correction::Float32, series::Float32...)
    abs(x) < 200.0f0 || return x < 0.0f0 ? 0.0f0 : x * Inf32
    n = round(x * log2_base)
    rest = fused_single(n, correction, fused_single(n, step, x))
    scale = bitcast(Float64, (float_to_int(Float64(n)) + 1023) << 52)
    return Float32(Float64(single_series(rest, 1.0f0, series...)) * scale)
end

exp(x::Float32) =
    single_power(x, 1.442695f0, -0.69314575f0, -1.4286068f-6, 1.0f0, 0.5f0, 0.16666667f0, 0.041666217f0, 0.008333249f0, 0.001394858f0, 0.00019924171f0)
exp2(x::Float32) =
    single_power(x, 1.0f0, -1.0f0, 0.0f0, 0.6931472f0, 0.2402265f0, 0.05550411f0, 0.009618025f0, 0.0013333423f0, 0.00015469732f0, 1.5316464f-5)
exp10(x::Float32) =
    single_power(x, 3.321928f0, -0.3010254f0, -4.605039f-6, 2.3025851f0, 2.650949f0, 2.0346787f0, 1.1712426f0, 0.53937745f0, 0.20788547f0, 0.06837386f0)

"(e^x + sign * e^-x) / 2, for an `x` that is not small."
function mean_of_exponentials(x::Float32, sign::Float32)
    x >= 88.72283f0 && return 0.5f0 * exp(0.5f0 * x) * exp(0.5f0 * x)
    power = exp(x)
    return 0.5f0 * (power + sign / power)
end

function sinh(x::Float32)
    abs(x) > 3.0f0 && return copysign(mean_of_exponentials(abs(x), -1.0f0), x)
    wide = Float64(x)
    tail = double_series(wide * wide, 0.00019841001151414065, 2.7555538207080807e-6, 2.5143389765825282e-8, 1.6260094552031644e-10)
    return Float32(wide * double_series(wide * wide, 1.0, 0.1666666779967941, 0.008333336726447933, tail))
end

function cosh(x::Float32)
    abs(x) > 1.0f0 && return mean_of_exponentials(abs(x), 1.0f0)
    return single_series(x * x, 1.0f0, 0.49999997f0, 0.041666888f0, 0.0013882756f0, 2.549933f-5)
end

function tanh(x::Float32)
    abs(x) > 0.6931472f0 && return copysign(1.0f0 - 2.0f0 / (exp(2.0f0 * abs(x)) + 1.0f0), x)
    return x * single_series(x * x, 1.0f0, -0.3333312f0, 0.13328037f0, -0.05350336f0, 0.019975215f0, -0.0050525228f0)
end

function tan(x::Float32)
    wide = not_infinite(x, "tan(x) is only defined for finite x.")
    0.0002 < abs(wide) < 1.0e8 || return Float32(tan(wide))
    turns = round(wide * 0.6366197723675814)
    rest = (wide - turns * 1.5707963109016418) - turns * 1.5893254773528196e-8
    square = rest * rest
    tail = double_series(square, 0.05338123784456704, 0.024528318116654728, 0.002974357433599673, 0.009465647849436732)
    tangent = rest * double_series(square, 1.0, 0.3333313950307914, 0.13339200271297674, tail)
    return Float32(iseven(float_to_int(turns)) ? tangent : -1.0 / tangent)
end

"asin(x) / x - 1, from the square of an `x` of at most a half."
arcsine_excess(square::Float32) =
    square * single_series(square, 1.6666586697f-1, -4.2743422091f-2, -8.656363003f-3) / single_series(square, 1.0f0, -7.066296339f-1)

function asin(x::Float32)
    size = Float32(abs(within_one(x, "asin(x) is not defined for |x| > 1.")))
    size < 0.5f0 && return fused_single(x, arcsine_excess(x * x), x)
    square = (1.0f0 - size) / 2.0f0
    root = sqrt_float(Float64(square))
    return copysign(Float32(1.5707963267948966 - 2.0 * (root + root * arcsine_excess(square))), x)
end

function acos(x::Float32)
    size = Float32(abs(within_one(x, "acos(x) not defined for |x| > 1")))
    (size == 1.0f0 || size < 1.4901161f-8) && return Float32(acos(Float64(x)))
    half_pi = 1.5707962513f0
    half_pi_tail = 7.5497894159f-8
    size < 0.5f0 && return half_pi - (x - (half_pi_tail - x * arcsine_excess(x * x)))
    square = (1.0f0 - size) * 0.5f0
    root = sqrt_float(square)
    excess = arcsine_excess(square) * root
    x < 0.0f0 && return 2.0f0 * (half_pi - (root + (excess - half_pi_tail)))
    head = bitcast(Float32, bitcast(UInt32, root) & 0xfffff000)
    return 2.0f0 * (head + (excess + (square - head * head) / (root + head)))
end

"x - atan(x), for an `x` below 7/16."
function arctangent_deficit(x::Float32)
    square = x * x
    fourth = square * square
    even = square * single_series(fourth, 3.3333328366f-1, 1.4253635705f-1, 6.1687607318f-2)
    return x * (even + fourth * single_series(fourth, -1.9999158382f-1, -1.0648017377f-1))
end

"The angle `head + tail`, turned further by the one whose tangent is `rest`."
turned_angle(head::Float32, tail::Float32, rest::Float32) = head - ((arctangent_deficit(rest) - tail) - rest)

function atan(x::Float32)
    size = abs(x)
    angle = if size < 0.4375f0
        size - arctangent_deficit(size)
    elseif size < 0.6875f0
        turned_angle(4.6364760399f-1, 5.012158244f-9, (2.0f0 * size - 1.0f0) / (2.0f0 + size))
    elseif size < 1.1875f0
        turned_angle(7.8539812565f-1, 3.7748947079f-8, (size - 1.0f0) / (size + 1.0f0))
    elseif size < 2.4375f0
        turned_angle(9.8279368877f-1, 3.447321717f-8, (size - 1.5f0) / (1.0f0 + 1.5f0 * size))
    else
        turned_angle(1.5707962513f0, 7.5497894159f-8, -1.0f0 / size)
    end
    return copysign(angle, x)
end

function atan(y::Float32, x::Float32)
    ratio = abs(y / x)
    1.0f-7 < ratio < 1.0f7 || return Float32(atan(Float64(y), Float64(x)))
    return copysign(x > 0.0f0 ? atan(ratio) : 3.1415927f0 - (atan(ratio) + 8.7422776573f-8), y)
end
