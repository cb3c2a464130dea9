# Integers of any size. One that fits in 63 bits and a sign has no limbs, and needs no call or allocation.

"""
With no limbs, `head` is the value. Otherwise it is the number of limbs in use, with the value's sign,
and the limbs hold a magnitude of at least 2^63, the lowest first.
"""
struct BigInt <: Signed
    head::Int
    limbs::Buffer{UInt64}
    BigInt(x::BigInt) = x
end

const NO_LIMBS = buffer_new(UInt64, 0)

"Marked by a program that can ask `===` of two BigInts. Julia compares their addresses, so each then has limbs of its own."
struct BigIdentity end

"For any Int but the least."
small_big(x::Int) = new(BigInt, x, is_marked_type(BigIdentity) ? buffer_new(UInt64, 0) : NO_LIMBS)

egal_fields(a::BigInt, b::BigInt) = (mark_type(BigIdentity); a.limbs === b.limbs)

is_small(x::BigInt) = buffer_length(x.limbs) == 0
are_small(a::BigInt, b::BigInt) = buffer_length(a.limbs) | buffer_length(b.limbs) == 0
limb_count(x::BigInt) = is_small(x) ? 1 : abs(x.head)

"A limb of the magnitude, counted from 0."
function limb_at(x::BigInt, i::Int)
    i < limb_count(x) || return UInt64(0)
    return is_small(x) ? abs(x.head) % UInt64 : buffer_get(x.limbs, i)
end

"The number with this magnitude, whose highest limbs may be zeros."
function from_limbs(limbs::Buffer{UInt64}, is_negative::Bool)
    count = buffer_length(limbs)
    while count > 1 && iszero(buffer_get(limbs, count - 1))
        count -= 1
    end
    lowest = buffer_get(limbs, 0) % Int
    count == 1 && lowest >= 0 && return small_big(is_negative ? -lowest : lowest)
    return new(BigInt, is_negative ? -count : count, limbs)
end

@noinline function from_words(low::UInt64, high::UInt64, is_negative::Bool)
    limbs = buffer_new(UInt64, 2)
    buffer_set!(limbs, 0, low)
    buffer_set!(limbs, 1, high)
    return from_limbs(limbs, is_negative)
end

BigInt(x::Int) = x == typemin(Int) ? from_words(x % UInt64, UInt64(0), true) : small_big(x)
BigInt(x::Union{Bool,Int8,Int16,Int32,UInt8,UInt16,UInt32}) = small_big(Int(x))
BigInt(x::UInt64) = from_words(x, UInt64(0), false)
BigInt(x::Union{Int128,UInt128}) = from_words(abs(x) % UInt64, (abs(x) >>> 64) % UInt64, x < 0)

function BigInt(x::Union{Float32,Float64})
    isinteger(x) || throw_inexact_error(:BigInt, BigInt, x)
    abs(x) < 9.0e18 && return small_big(Int(x))
    shift = exponent(x) - 52
    return small_big(Int(ldexp(Float64(x), -shift))) << shift
end

"The same number, in a type that cannot overflow."
big(x::Number) = convert(big(typeof(x)), x)
big(::Type{<:Integer}) = BigInt
big(::Type{<:Rational}) = Rational{BigInt}
big(::Type{Complex{T}}) where {T} = Complex{big(T)}

promote_rule(::Type{BigInt}, ::Type{<:Integer}) = BigInt
widen(::Type{BigInt}) = BigInt
signed(x::BigInt) = x
Signed(x::BigInt) = x
exponent(x::BigInt) = iszero(x) ? throw_domain_error(x, "cannot be zero") : top_set_bit(abs(x)) - 1
unsafe_trunc(::Type{BigInt}, x::Union{Float32,Float64}) = BigInt(trunc(x))

rem(x::BigInt, ::Type{Bool}) = isodd(x)

function rem(x::BigInt, ::Type{T}) where {T<:BitInteger}
    magnitude = sizeof(T) == 16 ? (limb_at(x, 1) % T) << 64 | limb_at(x, 0) % T : limb_at(x, 0) % T
    return signbit(x) ? -magnitude : magnitude
end

function (::Type{T})(x::BigInt) where {T<:BitInteger}
    result = x % T
    result == x || throw_inexact_error(nameof(T), T, x)
    return result
end

function (::Type{T})(x::BigInt) where {T<:Union{Float32,Float64}}
    is_small(x) && return T(x.head)
    shift = top_set_bit(abs(x)) - 63
    # One bit stands for all that are cut off, so that a near tie is not taken for a tie.
    top = (abs(x) >> shift).head | (trailing_zeros(x) < shift)
    return flipsign(ldexp(T(top), shift), x.head)
end

signbit(x::BigInt) = x.head < 0
sign(x::BigInt) = small_big(sign(x.head))
iszero(x::BigInt) = x.head == 0
isone(x::BigInt) = x.head == 1 && is_small(x)
isodd(x::BigInt) = isodd(limb_at(x, 0))
iseven(x::BigInt) = !isodd(x)
-(x::BigInt) = new(BigInt, -x.head, is_marked_type(BigIdentity) ? copied_buffer(x.limbs) : x.limbs)
abs(x::BigInt) = signbit(x) ? -x : x

"An equal number that is not `===`."
another(x::BigInt) = -(-x)

function cmp(a::BigInt, b::BigInt)
    (are_small(a, b) || sign(a.head) != sign(b.head)) && return (a.head > b.head) - (a.head < b.head)
    return sign(a.head) * runtime(:big_compare, a.head, a.limbs, b.head, b.limbs)
end

==(a::BigInt, b::BigInt) = cmp(a, b) == 0
<(a::BigInt, b::BigInt) = cmp(a, b) < 0
<=(a::BigInt, b::BigInt) = cmp(a, b) <= 0

"A float with the sign of `a - b`, which is NaN if `b` is."
function difference_sign(a::BigInt, b::Union{Float32,Float64})
    isfinite(b) || return -Float64(b)
    order = cmp(a, BigInt(trunc(b)))
    return order == 0 ? Float64(trunc(b) - b) : Float64(order)
end

==(a::BigInt, b::Union{Float32,Float64}) = difference_sign(a, b) == 0.0
<(a::BigInt, b::Union{Float32,Float64}) = difference_sign(a, b) < 0.0
<=(a::BigInt, b::Union{Float32,Float64}) = difference_sign(a, b) <= 0.0
==(a::Union{Float32,Float64}, b::BigInt) = b == a
<(a::Union{Float32,Float64}, b::BigInt) = difference_sign(b, a) > 0.0
<=(a::Union{Float32,Float64}, b::BigInt) = difference_sign(b, a) >= 0.0

hash(x::BigInt, h::UInt) = is_small(x) ? hash(x.head, h) : hash_fraction(x, 1, h)

function hash_words(x::BigInt, h::UInt)
    for i in 0:limb_count(x)-1
        h = hash_words(i == 0 ? x % UInt64 : limb_at(x, i), h)
    end
    return h
end

function +(a::BigInt, b::BigInt)
    sum = a.head + b.head
    fits = (xor(sum, a.head) & xor(sum, b.head) >= 0) & (sum != typemin(Int))
    return are_small(a, b) & fits ? small_big(sum) : add_limbs(a, b)
end

@noinline function add_limbs(a::BigInt, b::BigInt)
    limbs = buffer_blank(UInt64, max(limb_count(a), limb_count(b)) + 1)
    return from_limbs(limbs, runtime(:big_add, a.head, a.limbs, b.head, b.limbs, limbs))
end

-(a::BigInt, b::BigInt) = a + -b

function *(a::BigInt, b::BigInt)
    product = a.head * b.head
    fits = (mul_high(a.head, b.head) == product >> 63) & (product != typemin(Int))
    return are_small(a, b) & fits ? small_big(product) : multiply_limbs(a, b)
end

@noinline function multiply_limbs(a::BigInt, b::BigInt)
    limbs = buffer_blank(UInt64, limb_count(a) + limb_count(b))
    runtime(:big_multiply, a.head, a.limbs, b.head, b.limbs, limbs)
    return from_limbs(limbs, signbit(a) != signbit(b))
end

div(a::BigInt, b::BigInt) = are_small(a, b) ? small_big(div(a.head, b.head)) : divide_limbs(a, b, true)[1]
rem(a::BigInt, b::BigInt) = are_small(a, b) ? small_big(rem(a.head, b.head)) : divide_limbs(a, b, false)[2]
divrem(a::BigInt, b::BigInt) = are_small(a, b) ? (div(a, b), rem(a, b)) : divide_limbs(a, b, true)
divrem(a::BigInt, b::MachineInteger) = divrem(a, BigInt(b))

@noinline function divide_limbs(a::BigInt, b::BigInt, wants_quotient::Bool)
    iszero(b) && throw_divide_error()
    isone(b) && return (a, small_big(0))
    limb_count(a) < limb_count(b) && return (small_big(0), a)
    quotient = wants_quotient ? buffer_blank(UInt64, limb_count(a) - limb_count(b) + 1) : NO_LIMBS
    remainder = buffer_blank(UInt64, limb_count(b))
    runtime(:big_divide, a.head, a.limbs, b.head, b.limbs, quotient, remainder)
    return (wants_quotient ? from_limbs(quotient, signbit(a) != signbit(b)) : a, from_limbs(remainder, signbit(a)))
end

function ^(x::BigInt, n::Integer)
    n < 0 && !(n isa BigInt && isone(abs(x))) && throw_domain_error(n, "`y` cannot be negative.")
    (iszero(x) || isone(abs(x))) && return iszero(n) ? small_big(1) : iseven(n) ? abs(x) : x
    n > typemax(Int32) * 64 && throw_overflow_error("exponent $n is too large and computation will overflow")
    # Factors of two cost only a shift, and the other factor stays short when the bits are taken from the top.
    count = Int(n)
    twos = trailing_zeros(x)
    odd = x >> twos
    power = count == 0 ? small_big(1) : odd
    for bit in top_set_bit(count)-2:-1:0
        power *= power
        isodd(count >> bit) && (power *= odd)
    end
    return count == 1 ? another(x) : power << (twos * count)
end

^(x::MachineInteger, n::BigInt) = x isa Bool ? x | iszero(n) : BigInt(x)^n
^(x::Bool, n::BigInt) = n < 0 && !x ? throw_negative_power(x, n) : x | iszero(n)

"Shifts the magnitude, to the right for a negative count."
@noinline function shift_limbs(x::BigInt, count::Int)
    limbs = buffer_blank(UInt64, max(1, limb_count(x) + count >> 6 + 1))
    runtime(:big_shift, x.head, x.limbs, count, limbs)
    return from_limbs(limbs, signbit(x))
end

function <<(x::BigInt, n::Int)
    n < 0 && return x >> (n == typemin(Int) ? typemax(Int) : -n)
    (n == 0 || iszero(x)) && return x
    return is_small(x) && n < leading_zeros(abs(x.head)) ? small_big(x.head << n) : shift_limbs(x, n)
end

function >>(x::BigInt, n::Int)
    n <= 0 && return n == 0 ? x : x << -n
    is_small(x) && return small_big(x.head >> n)
    return signbit(x) ? ~shift_limbs(~x, -n) : shift_limbs(x, -n)
end

>>>(x::BigInt, n::Int) = x >> n

~(x::BigInt) = small_big(-1) - x
xor(a::BigInt, b::BigInt) = are_small(a, b) ? BigInt(xor(a.head, b.head)) : bitwise_limbs(0, a, b)
(&)(a::BigInt, b::BigInt) = are_small(a, b) ? BigInt(a.head & b.head) : bitwise_limbs(1, a, b)
|(a::BigInt, b::BigInt) = are_small(a, b) ? BigInt(a.head | b.head) : bitwise_limbs(2, a, b)

@noinline function bitwise_limbs(operation::Int, a::BigInt, b::BigInt)
    limbs = buffer_blank(UInt64, max(limb_count(a), limb_count(b)) + 1)
    return from_limbs(limbs, runtime(:big_bitwise, operation, a.head, a.limbs, b.head, b.limbs, limbs))
end

function trailing_zeros(x::BigInt)
    iszero(x) && throw_domain_error(x, "`x` must be non-zero")
    i = 0
    while iszero(limb_at(x, i))
        i += 1
    end
    return 64i + trailing_zeros(limb_at(x, i))
end

function count_ones(x::BigInt)
    signbit(x) && throw_domain_error(x, "`x` cannot be negative")
    count = 0
    for i in 0:limb_count(x)-1
        count += count_ones(limb_at(x, i))
    end
    return count
end

function top_set_bit(x::BigInt)
    signbit(x) && throw_domain_error(x, "top_set_bit only supports negative arguments when they have type BitSigned.")
    return 64 * limb_count(x) - leading_zeros(limb_at(x, limb_count(x) - 1))
end
