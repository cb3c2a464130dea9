# BigInt to and from digits.

show(io::IO, x::BigInt) = print(io, string(x))

function string(x::BigInt; base::Integer = 10, pad::Integer = 1)
    -62 <= base <= -2 && return String([digit_byte(digit, Int(-base)) for digit in reverse(digits(Int, x; base, pad))])
    2 <= base <= 62 || throw_argument_error("base must be 2 ≤ base ≤ 62, got $base")
    iszero(x) && pad < 1 && return ""
    bytes, count = magnitude_digits(x, Int(base))
    start = max(0, Int(pad) - count) + signbit(x)
    text = buffer_new(UInt8, start + count)
    for i in 0:start-1
        buffer_set!(text, i, i == 0 && signbit(x) ? UInt8('-') : UInt8('0'))
    end
    buffer_copy!(text, start, bytes, 0, count)
    return new(String, text)
end

"Bytes that start with the magnitude's digits, and the number of those."
function magnitude_digits(x::BigInt, base::Int)
    bytes = buffer_new(UInt8, 64 * limb_count(x) ÷ (top_set_bit(base) - 1) + 1)
    base <= 36 && return (bytes, runtime(:big_format, x.head, x.limbs, base, bytes))
    values = digits_by_division(abs(x), base)
    for i in 1:length(values)
        buffer_set!(bytes, length(values) - i, digit_byte(values[i], base))
    end
    return (bytes, length(values))
end

"The digits, the lowest first, in any base of at least 2."
function digits_by_division(x::BigInt, base::Int)
    values = Int[]
    while true
        x, digit = divrem(x, base)
        push!(values, digit.head)
        iszero(x) && return values
    end
end

function ndigits(x::BigInt; base::Integer = 10, pad::Integer = 1)
    iszero(x) && return max(Int(pad), count_digits(0, base))
    base == 2 && return max(Int(pad), top_set_bit(abs(x)))
    (base < 2 || is_small(x)) && return max(Int(pad), count_digits(is_small(x) ? x.head : x, base))
    # The logarithm settles it, unless it is too near a whole number to be trusted.
    dropped = top_set_bit(abs(x)) - 62
    logarithm = (log2(Float64((abs(x) >> dropped).head)) + dropped) / log2(Float64(base))
    nearest = round(Int, logarithm)
    count = abs(logarithm - nearest) > 1.0e-4 ? ceil(Int, logarithm) : nearest + (abs(x) >= BigInt(base)^nearest)
    return max(Int(pad), count)
end

digits(x::BigInt; base::Integer = 10, pad::Integer = 1) = digits(typeof(base), x; base, pad)

function digits(::Type{T}, x::BigInt; base::Integer = 10, pad::Integer = 1) where {T<:Integer}
    -1 <= base <= 1 && throw_domain_error(base, "`base` must not be in `[-1, 0, 1]`.")
    (base < 0 || base > typemax(Int)) && return fill_digits!(Vector{T}(undef, max(pad, count_digits(x, base))), x, base)
    if iszero(x)
        values = T[]
    elseif base > 36
        values = Vector{T}(digits_by_division(x, Int(base)))
    else
        bytes, count = magnitude_digits(x, Int(base))
        values = T[sign(x.head) * digit_value(Char(buffer_get(bytes, count - i)), 36) for i in 1:count]
    end
    while length(values) < pad
        push!(values, zero(T))
    end
    return values
end

function tryparse(::Type{BigInt}, s::AbstractString; base::Union{Nothing,Integer} = nothing)
    radix = base === nothing ? 10 : checked_base(base)
    position = skip_space(s, 0)
    sign = position < ncodeunits(s) ? char_at(s, position) : ' '
    if sign == '-' || sign == '+'
        position = skip_space(s, position + 1)
    end
    if base === nothing && (radix = prefixed_base(s, position)) != 10
        position += 2
    end
    bytes = buffer_blank(UInt8, ncodeunits(s) - position)
    count = 0
    for c in slice(s, position, ncodeunits(s))
        if digit_value(c, radix) < radix
            buffer_set!(bytes, count, lead_byte(c))
            count += 1
        elseif !isspace(c)  # White space may stand anywhere among the digits.
            return nothing
        end
    end
    count == 0 && return nothing
    magnitude = from_digits(count == buffer_length(bytes) ? bytes : copy_bytes(bytes, 0, count), radix)
    return sign == '-' ? -magnitude : magnitude
end

function from_digits(bytes::Buffer{UInt8}, base::Int)
    if base > 36 || buffer_length(bytes) <= 18
        value = small_big(0)
        for i in 0:buffer_length(bytes)-1
            value = value * base + digit_value(Char(buffer_get(bytes, i)), base)
        end
        return value
    end
    limbs = buffer_new(UInt64, buffer_length(bytes) * top_set_bit(base) ÷ 64 + 1)
    runtime(:big_parse, bytes, base, limbs)
    return from_limbs(limbs, false)
end

function parse(::Type{BigInt}, s::AbstractString; base::Union{Nothing,Integer} = nothing)
    x = tryparse(BigInt, s; base)
    x === nothing || return x
    all(isspace, s) && throw_argument_error("input string is empty or only contains whitespace")
    throw_argument_error("invalid BigInt: " * repr(s))
end

function skip_space(s::AbstractString, position::Int)
    while position < ncodeunits(s) && isspace(char_at(s, position))
        position = char_end(s, position)
    end
    return position
end

# The base that a `0b`, `0o` or `0x` at `position` asks for, or else 10.
function prefixed_base(s::AbstractString, position::Int)
    position + 1 < ncodeunits(s) && byte_at(s, position) == 0x30 || return 10
    letter = byte_char(byte_at(s, position + 1))
    return letter == 'x' ? 16 : letter == 'o' ? 8 : letter == 'b' ? 2 : 10
end
