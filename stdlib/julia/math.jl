# The elementary functions of a real number. Each works in Float64, and rounds again for a Float32.

function as_float64(x::Real)
    value = float(x)
    value isa BigFloat && unsupported("this function of a BigFloat")
    value isa IEEEFloat ? Float64(value) : throw_method_error("no elementary function is defined for this type")
end

as_float64(x::Float64) = x
rounded_like(x, result::Float64) = x isa Float32 ? Float32(result) : result

# `x` as a Float64, if it is not below `least`.
function at_least(x, least::Float64, message::String)
    value = as_float64(x)
    check(!lt_float(value, least), throw_domain_error, rounded_like(x, value), message)
    value
end

function within_one(x, message::String)
    value = as_float64(x)
    check(!lt_float(1.0, abs_float(value)), throw_domain_error, rounded_like(x, value), message)
    value
end

function not_infinite(x, message::String)
    value = as_float64(x)
    check(!isinf(value), throw_domain_error, rounded_like(x, value), message)
    value
end

"The square root."
function sqrt(x::IEEEFloat)
    check(!lt_float(x, zero(x)), throw_complex_result, x, "sqrt")
    sqrt_float(x)
end

sqrt(x::Real) = sqrt(as_float64(x))
sqrt(::Missing) = missing

@noinline function throw_complex_result(x, name::String)
    reason = " was called with a negative real argument but will only return a complex result if called with a \
        complex argument. Try "
    throw_domain_error(x, name * reason * name * "(Complex(x)).")
end

function logarithm_argument(x, name::String)
    value = as_float64(x)
    check(!lt_float(value, 0.0), throw_complex_result, rounded_like(x, value), name)
    value
end

const √ = sqrt
const ∛ = cbrt
const ∜ = fourthroot

cbrt(x::Real) = rounded_like(x, runtime(:cbrt, as_float64(x)))
fourthroot(x::Number) = sqrt(sqrt(x))

"The length of the vector of the arguments, without overflow on the way."
function hypot(x::Real, y::Real)
    (x isa BigReal || y isa BigReal) && return big_hypot(BigFloat(float(x)), BigFloat(float(y)))
    rounded_like(x + y, runtime(:hypot, as_float64(x), as_float64(y)))
end

hypot(x::Number) = abs(float(x))
hypot(x::Number, y::Number) = hypot(map(abs, promote(x, y))...)

function hypot(x::Number, y::Number, z::Number, rest::Number...)
    sizes = map(part -> abs(float(part)), promote(x, y, z, rest...))
    largest = maximum(sizes)
    any(isinf, sizes) && return oftype(largest, Inf)
    largest isa Float16 && return Float16(hypot(map(Float32, sizes)...))
    (iszero(largest) || 1.0e-18 < largest < 1.0e18) && return sqrt(sum(abs2, sizes))
    largest * sqrt(sum(size -> abs2(size / largest), sizes))
end

"`a * b + c`, rounded once."
fma(a::Float64, b::Float64, c::Float64) = runtime(:fused_multiply_add, a, b, c)

function fma(a::Real, b::Real, c::Real)
    typeof(a) === typeof(b) === typeof(c) || return fma(promote(a, b, c)...)
    a isa Float32 ? Float32(fma(Float64(a), Float64(b), Float64(c))) : a * b + c
end

exp(x::Real) = rounded_like(x, runtime(:exp, as_float64(x)))
exp(::Missing) = missing
exp2(x::Real) = rounded_like(x, runtime(:exp2, as_float64(x)))
exp10(x::Real) = rounded_like(x, runtime(:exp10, as_float64(x)))

"`exp(x) - 1`, accurate near zero."
expm1(x::Real) = rounded_like(x, runtime(:expm1, as_float64(x)))

"The natural logarithm, or that to the base given first."
log(x::Real) = rounded_like(x, runtime(:log, logarithm_argument(x, "log")))
log(::Missing) = missing
log(base::Number, x::Number) = typeof(base) === typeof(x) ? log(x) / log(base) : promoted(log, base, x)
log2(x::Real) = rounded_like(x, runtime(:log2, logarithm_argument(x, "log2")))
log10(x::Real) = rounded_like(x, runtime(:log10, logarithm_argument(x, "log10")))

const LOG1P_DOMAIN = "log1p was called with a real argument < -1 but will only return a complex result if called \
    with a complex argument. Try log1p(Complex(x))."

"`log(1 + x)`, accurate near zero."
log1p(x::Real) = rounded_like(x, runtime(:log1p, at_least(x, -1.0, LOG1P_DOMAIN)))

sin(x::Real) = rounded_like(x, runtime(:sin, not_infinite(x, "sin(x) is only defined for finite x.")))
cos(x::Real) = rounded_like(x, runtime(:cos, not_infinite(x, "cos(x) is only defined for finite x.")))
tan(x::Real) = rounded_like(x, runtime(:tan, not_infinite(x, "tan(x) is only defined for finite x.")))
sincos(x::Number) = (sin(x), cos(x))
asin(x::Real) = rounded_like(x, runtime(:asin, within_one(x, "asin(x) is not defined for |x| > 1.")))
acos(x::Real) = rounded_like(x, runtime(:acos, within_one(x, "acos(x) not defined for |x| > 1")))

"The inverse tangent of `x`, or the angle of the point `(x, y)`."
atan(x::Real) = rounded_like(x, runtime(:atan, as_float64(x)))

function atan(y::Real, x::Real)
    (x isa BigReal || y isa BigReal) && return big_angle(BigFloat(float(y)), BigFloat(float(x)))
    # Beside so large a `y`, `x` is nothing, of either sign.
    across = abs(as_float64(y)) > 0x1p60 * abs(as_float64(x)) ? 0.0 : as_float64(x)
    rounded_like(float(y) + float(x), runtime(:atan2, as_float64(y), across))
end


sinh(x::Real) = rounded_like(x, runtime(:sinh, as_float64(x)))
cosh(x::Real) = rounded_like(x, runtime(:cosh, as_float64(x)))
tanh(x::Real) = rounded_like(x, runtime(:tanh, as_float64(x)))
asinh(x::Real) = rounded_like(x, runtime(:asinh, as_float64(x)))
acosh(x::Real) = rounded_like(x, runtime(:acosh, at_least(x, 1.0, "acosh(x) is only defined for x ≥ 1.")))
atanh(x::Real) = rounded_like(x, runtime(:atanh, within_one(x, "atanh(x) is only defined for |x| ≤ 1.")))

sec(x::Number) = inv(cos(x))
csc(x::Number) = inv(sin(x))
cot(x::Number) = inv(tan(x))
sech(x::Number) = inv(cosh(x))
csch(x::Number) = inv(sinh(x))
coth(x::Number) = inv(tanh(x))
asec(x::Number) = acos(inv(x))
acsc(x::Number) = asin(inv(x))
acot(x::Number) = atan(inv(x))
asech(x::Number) = acosh(inv(x))
acsch(x::Number) = asinh(inv(x))
acoth(x::Number) = atanh(inv(x))

"The polynomial with these coefficients, the constant first, at `x`."
evalpoly(x, coefficients::Tuple) = reduce_tuple((total, c) -> muladd(x, total, c), reverse(coefficients))

function evalpoly(x, coefficients::AbstractVector)
    total = coefficients[end]
    for i in length(coefficients)-1:-1:1
        total = muladd(x, total, coefficients[i])
    end
    total
end

"Whether `a` and `b` differ by no more than `atol`, or than `rtol` times the larger."
function isapprox(a::Number, b::Number; atol = 0, rtol = rtoldefault(a, b, atol), nans::Bool = false, norm = abs)
    a == b && return true
    a isa Integer && b isa Integer && norm === abs && atol < 1 && iszero(rtol) && return false
    isfinite(a) && isfinite(b) || return nans && isnan(a) && isnan(b)
    a isa Integer && b isa Integer && return (a < b ? b - a : a - b) <= max(atol, rtol * max(norm(a), norm(b)))
    # The size of the least integer overflows in its own type.
    x, y = promote(a, b)
    norm(a - b) <= max(atol, rtol * max(norm(x), norm(y)))
end

isapprox(b; keywords...) = a -> isapprox(a, b; keywords...)

const ≈ = isapprox
≉(a, b; keywords...) = !isapprox(a, b; keywords...)
≉(b; keywords...) = a -> ≉(a, b; keywords...)

rtoldefault(::Type{T}) where {T<:Number} = real(T) <: AbstractFloat ? sqrt(eps(real(T))) : 0

function rtoldefault(a, b, atol::Real)
    tolerance = max(rtoldefault(a isa Type ? a : typeof(a)), rtoldefault(b isa Type ? b : typeof(b)))
    atol > 0 ? zero(tolerance) : tolerance
end
