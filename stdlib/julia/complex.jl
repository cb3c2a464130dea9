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
+(z::Complex, x::Real) = Complex(z.re + x, z.im)
+(x::Real, z::Complex) = Complex(x + z.re, z.im)
-(a::Complex, b::Complex) = Complex(a.re - b.re, a.im - b.im)
-(z::Complex, x::Real) = Complex(z.re - x, z.im)
-(x::Real, z::Complex) = Complex(x - z.re, z.im isa Bool ? -z.im : -oftype(x - z.re, z.im))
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
    T === Float32 && return ComplexF32(ComplexF64(a) / ComplexF64(b))
    if T === Float64 && isinf(b) && isfinite(a)
        return Complex(0.0 * sign(a.re) * sign(b.re), -0.0 * sign(a.im) * sign(b.im))
    end
    if T === Float64 && (is_extreme(a) || is_extreme(b))
        return scaled_quotient(a, b)
    end
    if T === Float64 ? abs(b.im) <= abs(b.re) : abs(b.im) < abs(b.re)
        ratio = b.im / b.re
        return parts_over(T, a.re + a.im * ratio, a.im - a.re * ratio, b.re + ratio * b.im)
    end
    ratio = b.re / b.im
    imaginary = T === Float64 ? -(a.re - a.im * ratio) : a.im * ratio - a.re
    parts_over(T, a.re * ratio + a.im, imaginary, b.im + ratio * b.re)
end

largest_part(z::Complex) = max(abs(z.re), abs(z.im))

# Whether a division would overflow or underflow on the way.
is_extreme(z::Complex) = 8.0e307 < largest_part(z) < Inf || 0.0 < largest_part(z) < 1.0e-292

@noinline function scaled_quotient(a::ComplexF64, b::ComplexF64)
    a_scale, b_scale = map(z -> !is_extreme(z) ? 1.0 : largest_part(z) > 1.0 ? 0.25 : power_of_two(180), (a, b))
    (a * a_scale) / (b * b_scale) * (b_scale / a_scale)
end

function parts_over(::Type{T}, re, im, divisor) where {T}
    T === Float64 ? Complex(re, im) * inv(divisor) : Complex(re, im) / divisor
end

function inv(z::Complex{T}) where {T}
    T <: Integer && return inv(float(z))
    T === Float32 && return ComplexF32(inv(ComplexF64(z)))
    T === Float64 || return conj(z) / abs2(z)
    isinf(z) && return Complex(copysign(0.0, z.re), flipsign(-0.0, z.im))
    small, large = minmax(abs(z.re), abs(z.im))
    1.0e-153 < large < 1.0e153 ? conj(z) / fma(large, large, small * small) : one(z) / z
end

function round(z::Complex, mode::RoundingMode = RoundNearest, imaginary_mode::RoundingMode = mode; keywords...)
    Complex(round(z.re, mode; keywords...), round(z.im, imaginary_mode; keywords...))
end
