# Float16. The processor has no arithmetic for it, so each operation is done in Float64 and rounded once.

"A float of 16 bits: a sign, five of exponent and ten of fraction."
primitive type Float16 <: AbstractFloat 16 end

const ComplexF16 = Complex{Float16}
const Inf16 = half_of_bits(0x7c00)
const NaN16 = half_of_bits(0x7e00)

half_of_bits(bits::Integer) = cast_int(Float16, bits)
float_bits(x::Float16) = cast_int(UInt16, x)
magnitude_bits(x::Float16) = Int(float_bits(x) & 0x7fff)

function Float64(x::Float16)
    exponent, fraction = divrem(magnitude_bits(x), 1024)
    exponent == 31 && fraction != 0 && return NaN
    size = exponent == 31 ? Inf : exponent == 0 ? fraction * power_of_two(-24) : (1024 + fraction) * power_of_two(exponent - 25)
    return signbit(x) ? -size : size
end

function Float16(x::Float64)
    isnan(x) && return NaN16
    size = min(abs(x), 65536.0)
    exponent = max(biased_exponent(size) - 1023, -14)
    # A significand that rounds up to 2048 carries into the exponent, and so to infinity at the top.
    bits = (exponent + 14) * 1024 + round(Int, size * power_of_two(10 - exponent))
    return half_of_bits(signbit(x) ? bits + 0x8000 : bits)
end

Float16(x::Union{Float32,MachineInteger,BigInt,AbstractIrrational}) = Float16(Float64(x))
Float16(x::Rational) = Float16(Float64(x))
Float32(x::Float16) = Float32(Float64(x))
BigFloat(x::Float16; keywords...) = BigFloat(Float64(x); keywords...)
BigInt(x::Float16) = BigInt(Float64(x))
Integer(x::Float16) = Int(x)
Rational(x::Float16) = Rational(Float64(x))
Rational{T}(x::Float16) where {T<:Integer} = Rational{T}(Float64(x))
unsafe_trunc(::Type{T}, x::Float16) where {T<:MachineInteger} = unsafe_trunc(T, Float64(x))

function (::Type{T})(x::Float16) where {T<:BitInteger}
    check(fits_integer(T, x) && isinteger(x), throw_inexact_error, name_of(T), T, x)
    return unsafe_trunc(T, x)
end

promote_rule(::Type{Float16}, ::Type{T}) where {T<:MachineNumber} = T <: IEEEFloat ? T : Float16
widen(::Type{Float16}) = Float32

+(a::Float16, b::Float16) = Float16(Float64(a) + Float64(b))
-(a::Float16, b::Float16) = Float16(Float64(a) - Float64(b))
*(a::Float16, b::Float16) = Float16(Float64(a) * Float64(b))
/(a::Float16, b::Float16) = Float16(Float64(a) / Float64(b))
^(a::Float16, b::Float16) = Float16(Float32(a)^Float32(b))
^(a::Float16, n::Integer) = Float16(Float32(a)^n)
*(a::Bool, b::Float16) = a ? b : copysign(zero(b), b)
*(a::Float16, b::Bool) = b * a
-(x::Float16) = half_of_bits(xor(float_bits(x), 0x8000))
rem(a::Float16, b::Float16) = Float16(rem(Float64(a), Float64(b)))
div(a::Float16, b::Float16) = div(a, b, RoundToZero)
div(a::Float16, b::Float16, mode::RoundingMode) = Float16(round(Float64(a) / Float64(b), mode))
max(a::Float16, b::Float16) = Float16(max(Float64(a), Float64(b)))
min(a::Float16, b::Float16) = Float16(min(Float64(a), Float64(b)))
sqrt(x::Float16) = Float16(sqrt(Float32(x)))
fma(a::Float16, b::Float16, c::Float16) = Float16(fma(Float64(a), Float64(b), Float64(c)))
muladd(a::Float16, b::Float16, c::Float16) = fma(a, b, c)
ldexp(x::Float16, n::Integer) = Float16(ldexp(Float64(x), n))
round_whole(x::Float16, mode) = Float16(round_whole(Float64(x), mode))
as_float64(x::Float16) = Float64(x)
rounded_like(::Float16, result::Float64) = Float16(result)
spanning_range(::Float16, ::Float16, count) = unsupported("a range of Float16")
float_range(::Float16, ::Float16, ::Float16) = unsupported("a range of Float16")

==(a::Float16, b::Float16) = Float64(a) == Float64(b)
<(a::Float16, b::Float16) = Float64(a) < Float64(b)
compare_mixed(f, a::Float16, b::Union{MachineInteger,Rational}) = f(Float64(a), b)
compare_mixed(f, a::Union{MachineInteger,Rational}, b::Float16) = f(a, Float64(b))
hash(x::Float16, h::UInt) = hash(Float64(x), h)

signbit(x::Float16) = float_bits(x) >= 0x8000
issubnormal(x::Float16) = 0 < magnitude_bits(x) < 1024
exponent(x::Float16) = exponent(Float32(x))
bitstring(x::Float16) = bitstring(float_bits(x))

typemax(::Type{Float16}) = Inf16
typemin(::Type{Float16}) = -Inf16
floatmax(::Type{Float16}) = half_of_bits(0x7bff)
floatmin(::Type{Float16}) = half_of_bits(0x0400)
maxintfloat(::Type{Float16}) = Float16(2048)
precision(::Type{Float16}; base::Integer = 2) = digits_in_bits(11, base)
significand_bits(::Type{Float16}) = 10
exponent_bits(::Type{Float16}) = 5
eps(::Type{Float16}) = half_of_bits(0x1400)
eps(x::Float16) = isfinite(x) ? ldexp(eps(Float16), max(magnitude_bits(x) >> 10, 1) - 15) : NaN16

function nextfloat(x::Float16, n::Integer = 1)
    isnan(x) && return x
    moved = clamp(flipsign(magnitude_bits(x), x) + Int(clamp(n, -65536, 65536)), -31744, 31744)
    return flipsign(half_of_bits(abs(moved)), moved == 0 ? Float64(x) : Float64(moved))
end

prevfloat(x::Float16, n::Integer = 1) = nextfloat(x, -n)

drawn_from(::Type{Float16}, word) = Float16(Float64(word >> 53) / 2048.0)
draw(rng::XoshiroLike, ::Type{Float16}) = draw_scalar(rng, Float16)
write(io::IO, x::Float16) = write(io, float_bits(x))
read(io::IO, ::Type{Float16}) = half_of_bits(read(io, UInt16))

function tryparse(::Type{Float16}, s::AbstractString)
    x = tryparse(Float32, s)
    return x === nothing ? nothing : Float16(x)
end

function parse(::Type{Float16}, s::AbstractString)
    x = tryparse(Float16, s)
    return x === nothing ? throw_argument_error(string("cannot parse ", repr(s), " as Float16")) : x
end

"The number with the fewest decimal digits that rounds to `x`."
function shortest_decimal(x::Float16)
    exact = Float64(x)
    for sigdigits in 1:4
        nearest = round(exact; sigdigits)
        Float16(nearest) === x && return nearest
        # Above a power of two, the floats lie further apart than below it.
        outer = round(exact, RoundFromZero; sigdigits)
        Float16(outer) === x && return outer
    end
    return round(exact; sigdigits = 5)
end

function string(x::Float16)
    decimal = shortest_decimal(x)
    1000 <= abs(decimal) < Inf || return string(decimal)
    power = abs(decimal) < 10000 ? 3 : 4
    return string(decimal / 10^power, "e", power)
end

print(io::IO, x::Float16) = print(io, string(x))
show(io::IO, x::Float16) = show_typed(io, x, typeinfo(io))

function show_typed(io::IO, x::Float16, ::Type{T}) where {T}
    (T <: Union{Float16,Nothing,Missing} || is_compact(io)) && return print(io, x)
    return isfinite(x) ? print(io, "Float16(", x, ")") : print(io, x, "16")
end
