# Int128 and UInt128, each a pair of words in two's complement.

rem(x::DoubleWord, ::Type{T}) where {T<:WordInteger} = cast_int(T, x.low)
rem(x::DoubleWord, ::Type{T}) where {T<:DoubleWord} = new(T, x.low, x.high)

function rem(x::Union{Bool,WordInteger}, ::Type{T}) where {T<:DoubleWord}
    new(T, cast_int(UInt64, x), cast_int(UInt64, x isa Signed ? shr_int(cast_int(Int, x), 63) : 0))
end

# The upper word, with the sign of the whole.
high_word(x::Int128) = cast_int(Int64, x.high)
high_word(x::UInt128) = x.high

function +(a::T, b::T) where {T<:DoubleWord}
    low = a.low + b.low
    new(T, low, a.high + b.high + cast_int(UInt64, low < a.low))
end

-(a::T, b::T) where {T<:DoubleWord} = new(T, a.low - b.low, a.high - b.high - cast_int(UInt64, a.low < b.low))
-(x::DoubleWord) = rem(0, typeof(x)) - x

function *(a::T, b::T) where {T<:DoubleWord}
    new(T, a.low * b.low, mul_high(a.low, b.low) + a.low * b.high + a.high * b.low)
end

==(a::T, b::T) where {T<:DoubleWord} = (a.low == b.low) & (a.high == b.high)
<(a::T, b::T) where {T<:DoubleWord} = a.high == b.high ? a.low < b.low : high_word(a) < high_word(b)
<=(a::T, b::T) where {T<:DoubleWord} = !(b < a)

(&)(a::T, b::T) where {T<:DoubleWord} = new(T, a.low & b.low, a.high & b.high)
|(a::T, b::T) where {T<:DoubleWord} = new(T, a.low | b.low, a.high | b.high)
xor(a::T, b::T) where {T<:DoubleWord} = new(T, xor(a.low, b.low), xor(a.high, b.high))
~(x::DoubleWord) = new(typeof(x), ~x.low, ~x.high)

signbit(x::DoubleWord) = signbit(high_word(x))
iseven(x::DoubleWord) = iseven(x.low)
isodd(x::DoubleWord) = isodd(x.low)

<<(x::DoubleWord, n::Int) = n >= 0 ? shift_words_left(x, n) : shift_words_right(x, -n)
>>(x::DoubleWord, n::Int) = n >= 0 ? shift_words_right(x, n) : shift_words_left(x, -n)

# A word shifted by a negative count moves the other way, so one formula serves counts on both sides of 64.
shift_words_left(x, n) = new(typeof(x), x.low << n, (x.high << n) | (x.low << (n - 64)))

function shift_words_right(x, n)
    high = high_word(x)
    new(typeof(x), (x.low >> n) | cast_int(UInt64, high >> (n - 64)), cast_int(UInt64, high >> n))
end

div(a::T, b::T) where {T<:DoubleWord} = divrem(a, b)[1]
rem(a::T, b::T) where {T<:DoubleWord} = T === Int128 && b == -1 ? zero(T) : divrem(a, b)[2]

function divrem(a::Int128, b::Int128)
    a == typemin(Int128) && b == -1 && throw_divide_error()
    quotient, remainder = divrem(unsigned(abs(a)), unsigned(abs(b)))
    (flipsign(signed(quotient), xor(a, b)), flipsign(signed(remainder), a))
end

function divrem(a::UInt128, b::UInt128)
    if iszero(b.high)
        high, carried = a.high < b.low ? (zero(UInt64), a.high) : divrem(a.high, b.low)
        low = iszero(carried) ? div(a.low, b.low) : divide_words(carried, a.low, b.low)
        return (new(UInt128, low, high), rem(a.low - low * b.low, UInt128))
    end
    # The divisor's leading word gives a quotient that, less one, is right or one too small.
    shift = leading_zeros(b.high)
    half = a >> 1
    estimate = divide_words(half.high, half.low, (b << shift).high) >> (63 - shift)
    quotient = rem(iszero(estimate) ? estimate : estimate - one(UInt64), UInt128)
    remainder = a - quotient * b
    remainder < b ? (quotient, remainder) : (quotient + one(UInt128), remainder - b)
end

# The quotient of two words by one that exceeds `high`.
divide_words(high::UInt64, low::UInt64, divisor::UInt64) = cast_int(UInt64, runtime(:divide_words, high, low, divisor))

# The leading word decides the rounding, once its last bit records whether any bit below it is set.
function double_word_to_float(::Type{T}, x::DoubleWord) where {T}
    magnitude = unsigned(abs(x))
    dropped = 64 - leading_zeros(magnitude.high)
    leading = (magnitude >> dropped).low | cast_int(UInt64, !iszero(magnitude.low << (64 - dropped)))
    flipsign(T(leading) * T(power_of_two(dropped)), x)
end

function float_to_double_word(::Type{T}, x::Float64) where {T}
    bits = float_bits(x)
    significand = (bits & 0x000fffffffffffff) | 0x0010000000000000
    flipsign(rem(significand, T) << (biased_exponent(x) - 1075), x)
end
