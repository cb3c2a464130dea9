# Integers and Bools as text.

print(io::IO, b::Bool) = has_own_method(show, io, b) ? print_as_shown(io, b) : print(io, b ? "true" : "false")
show(io::IO, b::Bool) = show_typed(io, b, typeinfo(io))
string(b::Bool; base = nothing, pad = nothing) =
    base === nothing && pad === nothing ? (b ? "true" : "false") : string(Int(b); base, pad)

function show_typed(io::IO, b::Bool, ::Type{T}) where {T}
    has_own_method(show, io, b) && return show_own(io, b, T)
    return T <: Union{Bool,Nothing,Missing} ? print(io, b ? "1" : "0") : print(io, b)
end

# The integers that an Int64 can hold.
const ShortInteger = Union{Int8,Int16,Int32,Int64,UInt8,UInt16,UInt32}

function print(io::IO, n::ShortInteger)
    n isa Signed && has_own_method(show, io, n) && return print_as_shown(io, n)
    write_decimal(io, cast_int(Int64, n))
    return nothing
end

print(io::IO, n::Union{UInt64,UInt128}) = print(io, string(n))
show(io::IO, n::BitSigned) = print(io, n isa Int128 ? string(n) : n)
show(io::IO, n::BitUnsigned) = print(io, "0x", digits_text(unsigned_size(n), false, 16, 2 * sizeof(n)))

"The digits of an integer in `base`, with zeros in front to make `pad` of them."
function string(n::BitInteger; base::Union{Nothing,Integer} = nothing, pad::Union{Nothing,Integer} = nothing)
    base === nothing && pad === nothing && return decimal_text(n)
    radix = base === nothing ? 10 : Int(base)
    width = pad === nothing ? 1 : Int(pad)
    2 <= abs(radix) <= 62 || throw_domain_error(radix, "base must satisfy 2 ≤ abs(base) ≤ 62")
    radix < 0 && return negative_base_text(unsigned_size(n), n < 0, radix, width)
    return digits_text(unsigned_size(n), n < 0, radix, width)
end

# Room for 130 binary digits, which are written from the end.
const DIGIT_ROOM = buffer_new(UInt8, 136)

decimal_text(n::ShortInteger) = copy_string(DIGIT_ROOM, 0, runtime(:format_int, cast_int(Int64, n), DIGIT_ROOM, 0))
decimal_text(n::Union{UInt64,Int128,UInt128}) = digits_text(unsigned_size(n), n < 0, 10, 1)

unsigned_size(n::ShortInteger) = cast_int(UInt64, abs(cast_int(Int64, n)))
unsigned_size(n::Union{UInt64,UInt128}) = n
unsigned_size(n::Int128) = abs(n) % UInt128

# Past base 36 the capitals come first, and the small letters after them.
function digit_byte(digit::Int, base::Int)
    digit < 10 && return cast_int(UInt8, digit + 48)
    return cast_int(UInt8, digit + (base <= 36 ? 87 : digit < 36 ? 55 : 61))
end

function digits_text(magnitude::U, negative::Bool, base::Int, pad::Int) where {U<:Unsigned}
    position = buffer_length(DIGIT_ROOM)
    while !iszero(magnitude)
        higher = divided_by_base(magnitude, base)
        position -= 1
        buffer_set!(DIGIT_ROOM, position, digit_byte(magnitude % Int - (higher % Int) * base, base))
        magnitude = higher
    end
    return padded_digits(position, negative, pad)
end

# The usual bases need no division instruction.
function divided_by_base(magnitude::UInt64, base::Int)
    base == 10 && return div_int(magnitude, 0x000000000000000a)
    base & (base - 1) == 0 && return shr_int(magnitude, ctz_int(cast_int(UInt64, base)))
    return div_int(magnitude, cast_int(UInt64, base))
end

divided_by_base(magnitude::UInt128, base::Int) = div(magnitude, base % UInt128)

# Each place flips the sign of what is left to write.
function negative_base_text(magnitude::Unsigned, negative::Bool, base::Int, pad::Int)
    position = buffer_length(DIGIT_ROOM)
    while !iszero(magnitude)
        higher = divided_by_base(magnitude, -base)
        digit = magnitude % Int + (higher % Int) * base
        if negative && digit > 0
            digit = -base - digit
            higher += one(higher)
        end
        position -= 1
        buffer_set!(DIGIT_ROOM, position, digit_byte(digit, -base))
        magnitude = higher
        negative = !negative
    end
    return padded_digits(position, false, pad)
end

function padded_digits(position::Int, negative::Bool, pad::Int)
    count = buffer_length(DIGIT_ROOM) - position
    start = max(pad - count, 0) + (negative ? 1 : 0)
    bytes = buffer_new(UInt8, start + count)
    for i in 0:start-1
        buffer_set!(bytes, i, negative && i == 0 ? 0x2d : 0x30)
    end
    buffer_copy!(bytes, start, DIGIT_ROOM, position, count)
    return String(bytes)
end

hex_text(n::Int, pad::Int) = digits_text(cast_int(UInt64, n), false, 16, pad)

"Two hexadecimal digits for each byte."
function bytes2hex(bytes)
    eltype(bytes) === UInt8 || throw_argument_error("eltype of iterator not UInt8")
    list = bytes isa AbstractVector ? bytes : collect(bytes)
    text = buffer_blank(UInt8, 2 * length(list))
    for (i, byte) in enumerate(list)
        buffer_set!(text, 2i - 2, byte_at(HEX_DIGITS, Int(byte >> 4)))
        buffer_set!(text, 2i - 1, byte_at(HEX_DIGITS, Int(byte & 15)))
    end
    return String(text)
end

bytes2hex(io::IO, bytes) = print(io, bytes2hex(bytes))

const HEX_DIGITS = "0123456789abcdef"

"The bytes that pairs of hexadecimal digits spell."
function hex2bytes(text)
    text isa DenseString && !isascii(text) && throw_argument_error("input string must consist of hexadecimal characters only")
    iseven(length(text)) || throw_argument_error("length of iterable must be even")
    digits = [hex_digit_value(c) for c in text]
    all(<(16), digits) || throw_argument_error("byte is not an ASCII hexadecimal digit")
    return UInt8[16 * digits[i] + digits[i+1] for i in 1:2:length(digits)]
end

hex_digit_value(c::Union{Char,UInt8}) = digit_value(Char(c), 16)

function hex2bytes!(bytes::AbstractArray{UInt8}, text)
    iseven(length(text)) || throw_argument_error("length of iterable must be even")
    2 * length(bytes) == length(text) || throw_argument_error("length of output array must be half of the length of input iterable")
    return copyto!(bytes, hex2bytes(text))
end

"A number of bytes, in the largest unit that it reaches."
function format_bytes(count::Real; binary::Bool = true)
    factor = binary ? 1024 : 1000
    unit = count < 1 ? 0 : min(5, ndigits(floor(Int, count) - 1; base = factor) - 1)
    unit == 0 && return string(Int(count), count == 1 ? " byte" : " bytes")
    io = start_text()
    printf_float(io, count / factor^unit, 'f', 0, 0, 3)
    print(io, " ", binary ? "KMGTP"[unit] * "iB" : "kMGTP"[unit] * "B")
    return finish_text(io)
end
