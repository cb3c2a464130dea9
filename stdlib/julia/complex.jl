# Complex numbers: their arithmetic.

"The number `re + im * i`."
struct Complex{T<:Real} <: Number
    re::T
    im::T
end

const ComplexF64 = Complex{Float64}
const ComplexF32 = Complex{Float32}

"The imaginary unit."
const im = Complex(false, true)

Complex(re::Real, im::Real) = Complex(promote(re, im)...)
Complex(x::Real) = Complex(x, zero(x))
Complex(z::Complex) = z
Complex{T}(x::Real) where {T<:Real} = Complex{T}(x, 0)
Complex{T}(z::Complex) where {T<:Real} = Complex{T}(z.re, z.im)
(::Type{T})(z::Complex) where {T<:Real} = isreal(z) ? T(z.re) : throw_inexact_error(name_of(T), T, z)

"The complex number with these parts, or the complex type that goes with a type."
complex(re::Real, im::Real) = Complex(re, im)
complex(x::Number) = Complex(x)
complex(::Type{T}) where {T<:Number} = T <: Complex ? T : Complex{T}

function promote_rule(::Type{Complex{T}}, ::Type{S}) where {T,S<:Union{Real,Complex}}
    S <: Real || S === Complex{real(S)} || return Union{}
    Complex{promote_type(T, S <: Real ? S : real(S))}
end

real(z::Complex) = getfield(z, :re)
imag(z::Complex) = getfield(z, :im)
real(::Type{Complex{T}}) where {T} = T
real(::Type{Complex}) = Real
widen(::Type{Complex{T}}) where {T} = Complex{widen(T)}
float(z::Complex) = Complex(float(z.re), float(z.im))
conj(z::Complex) = Complex(z.re, -z.im)
abs(z::Complex) = hypot(z.re, z.im)
abs2(z::Complex) = z.re * z.re + z.im * z.im

"The angle from the positive real axis, in radians."
angle(z::Complex) = atan(z.im, z.re)

isreal(z::Complex) = iszero(z.im)
isinteger(z::Complex) = isreal(z) & isinteger(z.re)
isfinite(z::Complex) = isfinite(z.re) & isfinite(z.im)
isnan(z::Complex) = isnan(z.re) | isnan(z.im)
isinf(z::Complex) = isinf(z.re) | isinf(z.im)
flipsign(z::Complex, x::Real) = signbit(x) ? -z : z

==(a::Complex, b::Complex) = (a.re == b.re) & (a.im == b.im)
==(z::Complex, x::Real) = isreal(z) && z.re == x
==(x::Real, z::Complex) = z == x
isequal(a::Complex, b::Union{Real,Complex}) = isequal(a.re, real(b)) & isequal(a.im, imag(b))
isequal(x::Real, z::Complex) = isequal(z, x)

# A real number hashes as its complex form does.
hash(z::Complex, h::UInt) = hash(z.re, xor(h, hash(z.im, 0x32a7a07f3e7cd1f9), hash(0, 0x32a7a07f3e7cd1f9)))

+(z::Complex) = Complex(+z.re, +z.im)
-(z::Complex) = Complex(-z.re, -z.im)
+(a::Complex, b::Complex) = Complex(a.re + b.re, a.im + b.im)
+(z::Complex, x::Real) = x + z
# A `false` is no number to add, so a zero keeps its sign.
+(x::Real, z::Complex) = Complex(z.re === false && x isa AbstractFloat ? x : x + z.re, z.im)
-(a::Complex, b::Complex) = Complex(a.re - b.re, a.im - b.im)
-(z::Complex, x::Real) = Complex(z.re - x, z.im)
-(x::Real, z::Complex) = Complex(x - z.re, z.im isa Bool && !(x isa Integer) ? -z.im : -oftype(x - z.re, z.im))
*(a::Complex, b::Complex) = Complex(a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re)
*(z::Complex, x::Real) = Complex(z.re * x, z.im * x)
*(x::Real, z::Complex) = Complex(x * z.re, x * z.im)
/(z::Complex, x::Real) = Complex(z.re / x, z.im / x)
/(x::Real, z::Complex) = x * inv(convert(promote_type(typeof(x), typeof(z)), z))
//(z::Complex, x::Real) = Complex(z.re // x, z.im // x)
//(x::Number, z::Complex) = real(x) isa Union{Integer,Rational} ? (x * conj(z)) // abs2(z) : x * conj(z // abs2(z))
denominator(z::Complex{<:Integer}) = one(z)
denominator(z::Complex{<:Rational}) = lcm(denominator(z.re), denominator(z.im))
numerator(z::Complex{<:Integer}) = z
numerator(z::Complex{<:Rational}) = Complex(numerator(z.re * denominator(z)), numerator(z.im * denominator(z)))
rationalize(z::Complex; keywords...) = rationalize(Int, z; keywords...)
rationalize(::Type{T}, z::Complex; keywords...) where {T<:Integer} = Complex(map(x -> rationalize(T, x; keywords...), reim(z))...)

# Smith's method, which divides by the larger part of `b` first.
function /(a::Complex{T}, b::Complex{T}) where {T}
    T <: Union{Float16,Float32} && return Complex{T}(ComplexF64(a) / ComplexF64(b))
    if T <: AbstractFloat && isinf(b) && isfinite(a)
        return Complex(zero(T) * sign(a.re) * sign(b.re), -zero(T) * sign(a.im) * sign(b.im))
    end
    if T === Float64
        (is_extreme(a) || is_extreme(b)) && return scaled_quotient(a, b)
        return abs(b.im) <= abs(b.re) ? over_mostly_real(a, b) : conj(over_mostly_real(swapped(a), swapped(b)))
    end
    if abs(b.im) < abs(b.re)
        ratio = b.im / b.re
        return Complex(a.re + a.im * ratio, a.im - a.re * ratio) / (b.re + ratio * b.im)
    end
    ratio = b.re / b.im
    Complex(a.re * ratio + a.im, a.im * ratio - a.re) / (b.im + ratio * b.re)
end

swapped(z::Complex) = Complex(z.im, z.re)

# Baudin and Smith's refinement: a product that vanishes is taken again in another order.
function over_mostly_real(a::ComplexF64, b::ComplexF64)
    ratio = b.im / b.re
    scale = inv(b.re + ratio * b.im)
    function part(main, minor)
        iszero(minor * ratio) || return (main + minor * ratio) * scale
        return iszero(ratio) ? (main + b.im * (minor / b.re)) * scale : main * scale + (minor * scale) * ratio
    end
    return Complex(part(a.re, a.im), part(a.im, -a.re))
end

largest_part(z::Complex) = max(abs(z.re), abs(z.im))

# Whether a division would overflow or underflow on the way.
is_extreme(z::Complex) = 8.0e307 < largest_part(z) < Inf || 0.0 < largest_part(z) < 1.0e-292

@noinline function scaled_quotient(a::ComplexF64, b::ComplexF64)
    a_scale, b_scale = map(z -> !is_extreme(z) ? 1.0 : largest_part(z) > 1.0 ? 0.25 : power_of_two(180), (a, b))
    (a * a_scale) / (b * b_scale) * (b_scale / a_scale)
end

function inv(z::Complex{T}) where {T}
    T <: Integer && return inv(float(z))
    T <: Union{Float16,Float32} && return Complex{T}(inv(ComplexF64(z)))
    T <: AbstractFloat && isinf(z) && return Complex(copysign(zero(T), z.re), flipsign(-zero(T), z.im))
    T === Float64 || return conj(z) / abs2(z)
    small, large = minmax(abs(z.re), abs(z.im))
    1.0e-153 < large < 1.0e153 ? conj(z) / fma(large, large, small * small) : far_inverse(z)
end

function far_inverse(z::ComplexF64)
    inverse = one(z) / z
    Complex(copysign(inverse.re, z.re), copysign(inverse.im, -z.im))
end

function round(z::Complex, mode::RoundingMode = RoundNearest, imaginary_mode::RoundingMode = mode; keywords...)
    Complex(round(z.re, mode; keywords...), round(z.im, imaginary_mode; keywords...))
end
