# Counting and moving the bits of machine integers.

# The bits of `x`, with zeros above them.
low_word(x::WordInteger) = cast_int(UInt64, cast_int(unsigned(typeof(x)), x))

"The number of bits that are set."
count_ones(x::WordInteger) = popcount_int(low_word(x))
count_ones(x::DoubleWord) = popcount_int(x.low) + popcount_int(x.high)
count_zeros(x::Integer) = count_ones(~x)

"The number of zeros above the highest bit that is set."
leading_zeros(x::WordInteger) = sub_int(clz_int(low_word(x)), sub_int(64, bit_width(typeof(x))))
leading_zeros(x::DoubleWord) = iszero(x.high) ? 64 + clz_int(x.low) : clz_int(x.high)
leading_ones(x::Integer) = leading_zeros(~x)

"The number of zeros below the lowest bit that is set."
trailing_zeros(x::Union{Int64,UInt64}) = ctz_int(cast_int(UInt64, x))
trailing_zeros(x::WordInteger) = ctz_int(cast_int(UInt64, cast_int(Int, x) | (1 << bit_width(typeof(x)))))
trailing_zeros(x::DoubleWord) = iszero(x.low) ? 64 + ctz_int(x.high) : ctz_int(x.low)
trailing_ones(x::Integer) = trailing_zeros(~x)

top_set_bit(x::BitInteger) = bit_width(typeof(x)) - leading_zeros(x)

"`x` rotated left by `n` bits."
function bitrotate(x::BitInteger, n::Integer)
    mask = bit_width(typeof(x)) - 1
    count = rem(n, Int)
    (x << (count & mask)) | (x >>> (-count & mask))
end

# `x` with its groups of `width` bits in the opposite order: neighbours change places, then pairs of them, and so on.
@constprop function reverse_groups(x::T, width::Int) where {T}
    width >= bit_width(T) && return x
    bits = unsigned(x)
    even_groups = ~zero(bits) ÷ ((one(bits) << width) + one(bits))
    swapped = ((bits & even_groups) << width) | ((bits >> width) & even_groups)
    reverse_groups(rem(swapped, T), 2 * width)
end

"`x` with its bytes in the opposite order."
bswap(x::BitInteger) = reverse_groups(x, 8)
bswap(x::IEEEFloat) = reinterpret(typeof(x), bswap(float_bits(x)))
bswap(x::Bool) = x
bswap(z::Complex) = Complex(bswap(z.re), bswap(z.im))

"`x` with its bits in the opposite order."
bitreverse(x::BitInteger) = reverse_groups(x, 1)

hton(x) = bswap(x)
ntoh(x) = bswap(x)
htol(x) = x
ltoh(x) = x

"Every bit of `x`, as text."
bitstring(x::BitInteger) = string(unsigned(x), base = 2, pad = bit_width(typeof(x)))
bitstring(x::IEEEFloat) = bitstring(float_bits(x))
bitstring(x::Bool) = bitstring(UInt8(x))
bitstring(x::Char) = bitstring(cast_int(UInt32, x))

"The whole product, in a type wide enough for it."
widemul(a::Number, b::Number) = widen(a) * widen(b)
widemul(a::Int64, b::Int64) = new(Int128, cast_int(UInt64, a * b), cast_int(UInt64, mul_high(a, b)))
widemul(a::UInt64, b::UInt64) = new(UInt128, a * b, mul_high(a, b))
widemul(a::Signed, b::Unsigned) = widen(a) * signed(widen(b))
widemul(a::Unsigned, b::Signed) = widemul(b, a)
widemul(a::Bool, b::Number) = a * b
widemul(a::Number, b::Bool) = a * b
widemul(a::Bool, b::Bool) = a * b

"`reinterpret` of a number as a tuple or a struct. An integer is split into narrower ones by shifts, the lowest first."
function reinterpret_parts(::Type{T}, x) where {T}
    Part = eltype(T)
    x isa BitInteger && T <: Tuple && Part <: BitInteger && type_is_concrete(Part) || return reinterpret_packed(T, x)
    sizeof(T) == sizeof(x) || throw_argument_error("Packed sizes of types do not match")
    ntuple(i -> rem(x >> ((i - 1) * bit_width(Part)), Part), Val(fieldcount(T)))
end

function reinterpret(::Type{T}, parts::NTuple{N,Part}) where {T<:BitInteger,N,Part<:BitInteger}
    sizeof(T) == sizeof(parts) || throw_argument_error("Packed sizes of types do not match")
    foldr((part, above) -> above << bit_width(Part) | rem(unsigned(part), T), parts; init = zero(T))
end
