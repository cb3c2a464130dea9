# The conversions of `@printf`. The compiler turns a format into one call for each of them.
# A width below 1 is none, and so is a precision of -1.

@inline aligns_left(flags::Int) = flags & 1 != 0
@inline pads_with_zeros(flags::Int) = flags & 8 != 0
@inline is_alternate_form(flags::Int) = flags & 16 != 0

"What goes before a number, or 0 for nothing."
@inline sign_byte(is_negative::Bool, flags::Int) = is_negative ? 0x2d : flags & 2 != 0 ? 0x2b : flags & 4 != 0 ? 0x20 : 0x00

"Writes a sign, a prefix, some zeros and the first `size` bytes, padded to the width."
function write_number(io::IO, sign::UInt8, prefix::String, zeros::Int, bytes::Buffer{UInt8}, size::Int, flags::Int, width::Int)
    padding = max(0, width - (sign != 0x00) - ncodeunits(prefix) - zeros - size)
    is_left = aligns_left(flags)
    is_left || pads_with_zeros(flags) || write_repeated(io, 0x20, padding)
    sign == 0x00 || write(io, sign)
    ncodeunits(prefix) == 0 || write(io, prefix)
    write_repeated(io, 0x30, !is_left && pads_with_zeros(flags) ? zeros + padding : zeros)
    write_bytes(io, bytes, 0, size)
    is_left && write_repeated(io, 0x20, padding)
    return nothing
end

function printf_integer(io::IO, x::AbstractFloat, conversion::Char, flags::Int, width::Int, precision::Int)
    # As for an integer, a precision switches the padding with zeros off.
    return printf_float(io, x, 'f', precision > 0 ? flags & ~8 : flags, width, 0)
end
printf_integer(io::IO, x::Rational, conversion::Char, flags::Int, width::Int, precision::Int) = printf_integer(io, Integer(x), conversion, flags, width, precision)

@inline function printf_integer(io::IO, x::Integer, conversion::Char, flags::Int, width::Int, precision::Int)
    if conversion === 'x' || conversion === 'X' || conversion === 'o'
        return printf_in_base(io, x, conversion, flags, width, precision)
    end
    return printf_decimal(io, x, flags, width, precision)
end

printf_decimal(io::IO, x::Integer, flags::Int, width::Int, precision::Int) = printf_in_base(io, x, 'd', flags, width, precision)

function printf_decimal(io::IO, x::Int64, flags::Int, width::Int, precision::Int)
    bytes = buffer_new(UInt8, number_room())
    size = runtime(:format_int, x, bytes, 0)
    if x < 0
        size -= 1
        buffer_copy!(bytes, 0, bytes, 1, size)
    end
    return write_integer(io, x < 0, "", bytes, size, flags, width, precision)
end

function printf_in_base(io::IO, x::Integer, conversion::Char, flags::Int, width::Int, precision::Int)
    magnitude = x isa Bool ? Int(x) : x isa BitSigned ? unsigned(abs(x)) : abs(x)
    bytes = string(magnitude; base = conversion == 'd' ? 10 : conversion == 'o' ? 8 : 16).bytes
    size = buffer_length(bytes)
    prefix = !is_alternate_form(flags) || conversion == 'd' ? "" : conversion == 'o' ? "0" : conversion == 'x' ? "0x" : "0X"
    return write_integer(io, x < 0, prefix, conversion == 'X' ? in_capitals(bytes, size) : bytes, size, flags, width, precision)
end

function in_capitals(bytes::Buffer{UInt8}, size::Int)
    capitals = buffer_new(UInt8, size)
    for i in 0:size-1
        byte = buffer_get(bytes, i)
        buffer_set!(capitals, i, byte >= 0x61 ? byte - 0x20 : byte)
    end
    return capitals
end

function write_integer(io::IO, is_negative::Bool, prefix::String, bytes::Buffer{UInt8}, size::Int, flags::Int, width::Int, precision::Int)
    zeros = max(0, precision - size)
    return write_number(io, sign_byte(is_negative, flags), prefix, zeros, bytes, size, precision > 0 ? flags & ~8 : flags, width)
end

Printf.tofloat(x) = Float64(x)

@inline function printf_float(io::IO, x, conversion::Char, flags::Int, width::Int, precision::Int)
    given = Printf.tofloat(x)
    value = given isa BigFloat ? given : Float64(given)
    if conversion === 'f' || conversion === 'F'
        return printf_fixed(io, value, flags, width, precision == -1 ? 6 : precision)
    elseif conversion === 'a' || conversion === 'A'
        return printf_hexadecimal(io, value, conversion, flags, width, precision)
    end
    return printf_scientific(io, value, conversion, flags, width, precision == -1 ? 6 : precision)
end

function printf_not_finite(io::IO, x::AbstractFloat, flags::Int, width::Int)
    return write_number(io, sign_byte(x < 0.0, flags), "", 0, (isnan(x) ? "NaN" : "Inf").bytes, 3, flags & ~8, width)
end

"Writes a finite float's sign and the first `size` bytes, padded to the width."
function write_float(io::IO, x::AbstractFloat, bytes::Buffer{UInt8}, size::Int, flags::Int, width::Int)
    sign = sign_byte(signbit(x), flags)
    # Julia puts the zeros before the sign of -0.0.
    if x === -0.0 && flags & 14 == 8 && !aligns_left(flags)
        write_repeated(io, 0x30, width - size - 1)
        return write_number(io, sign, "", 0, bytes, size, flags, 0)
    end
    return write_number(io, sign, "", 0, bytes, size, flags, width)
end

function room_for_digits(x::Float64, decimals::Int)
    0 <= decimals < 65535 || unsupported("a precision that is negative, or 65535 or more")
    return buffer_new(UInt8, decimals + (abs(x) < 1.0e15 ? 24 : 320))
end

"Stores a byte at `size`, and returns the new size."
@inline function append_byte!(bytes::Buffer{UInt8}, size::Int, c::Char)
    buffer_set!(bytes, size, UInt8(c))
    return size + 1
end

"Writes the magnitude with so many decimals into the bytes, and returns its length."
@inline fixed_digits!(bytes::Buffer{UInt8}, x::Float64, decimals::Int) = runtime(:format_fixed, abs(x), decimals, bytes)

function printf_fixed(io::IO, x::AbstractFloat, flags::Int, width::Int, decimals::Int)
    isfinite(x) || return printf_not_finite(io, x, flags, width)
    bytes = room_for_digits(x, decimals)
    size = fixed_digits!(bytes, x, decimals)
    if decimals == 0 && is_alternate_form(flags)
        size = append_byte!(bytes, size, '.')
    end
    return write_float(io, x, bytes, size, flags, width)
end

"The conversion `a`."
function printf_hexadecimal(io::IO, x::AbstractFloat, conversion::Char, flags::Int, width::Int, precision::Int)
    isfinite(x) || return printf_not_finite(io, x, flags, width)
    x isa Float64 && precision == -1 && flags & 24 == 0 || unsupported("this form of the %a conversion")
    fraction = rstrip(string(float_bits(significand(x)) & 0x000fffffffffffff; base = 16, pad = 13), '0')
    power = iszero(x) ? 0 : exponent(x)
    text = string(iszero(x) ? "0x0" : "0x1", isempty(fraction) ? "" : ".", fraction, power < 0 ? "p" : "p+", power)
    bytes = text_bytes(conversion == 'A' ? uppercase(text) : text)
    return write_float(io, x, bytes, ncodeunits(text), flags, width)
end

"The conversions `e` and `g`."
function printf_scientific(io::IO, x::AbstractFloat, conversion::Char, flags::Int, width::Int, precision::Int)
    isfinite(x) || return printf_not_finite(io, x, flags, width)
    is_general = conversion == 'g' || conversion == 'G'
    digits = is_general ? max(precision, 1) : precision + 1
    bytes = room_for_digits(x, digits + 8)
    # For a Float64, Julia chooses the form of `g` by the exponent after rounding to one digit more.
    _, power = scientific_parts(x, digits - (x isa BigFloat), bytes)
    is_plain = is_general && -4 <= power < digits
    decimals = is_plain ? digits - 1 - power : digits - 1
    if is_plain
        size = fixed_digits!(bytes, x, decimals)
    else
        size, power = scientific_parts(x, decimals, bytes)
    end
    if is_alternate_form(flags)
        size = decimals == 0 ? append_byte!(bytes, size, '.') : size
    elseif is_general && decimals > 0
        size = without_trailing_zeros(bytes, size)
    end
    if !is_plain
        size = append_exponent!(bytes, size, conversion < 'a' ? 'E' : 'e', power)
    end
    return write_float(io, x, bytes, size, flags, width)
end

"Writes `d.ddd` into the bytes, and returns its length and the power of ten."
function scientific_parts(x::Float64, decimals::Int, bytes::Buffer{UInt8})
    stop = runtime(:format_scientific, abs(x), decimals, bytes)
    size = decimals == 0 ? 1 : decimals + 2
    is_negative = buffer_get(bytes, size + 1) == UInt8('-')
    power = 0
    for i in size+1+is_negative:stop-1
        power = 10power + (buffer_get(bytes, i) - 0x30)
    end
    return size, is_negative ? -power : power
end

function without_trailing_zeros(bytes::Buffer{UInt8}, size::Int)
    while buffer_get(bytes, size - 1) == UInt8('0')
        size -= 1
    end
    return buffer_get(bytes, size - 1) == UInt8('.') ? size - 1 : size
end

function append_exponent!(bytes::Buffer{UInt8}, size::Int, mark::Char, power::Int)
    size = append_byte!(bytes, size, mark)
    size = append_byte!(bytes, size, power < 0 ? '-' : '+')
    abs(power) < 10 && (size = append_byte!(bytes, size, '0'))
    return put_piece!(bytes, size, decimal_text(abs(power)))
end

@inline function printf_string(io::IO, x, conversion::Char, flags::Int, width::Int, precision::Int)
    text = x isa DenseString ? x : string(x)
    if is_alternate_form(flags)
        x isa Union{AbstractString,Symbol} || unsupported("%#s of anything but a string or a symbol")
        precision == 0 && unsupported("%#s with a precision of 0")
        return write_padded(io, x isa Symbol ? ":" * text : "\"" * text * "\"", flags, width, precision)
    elseif width == 0 && precision == -1
        write(io, text)
        return nothing
    end
    return write_padded(io, text, flags, width, precision)
end

function printf_char(io::IO, x, conversion::Char, flags::Int, width::Int, precision::Int)
    return write_padded(io, string(Char(first(x))), flags, width, -1)
end

"Writes at most `precision` columns of the text, padded to the width."
function write_padded(io::IO, text::AbstractString, flags::Int, width::Int, precision::Int)
    columns = textwidth(text)
    shown = precision == -1 ? columns : min(columns, precision)
    aligns_left(flags) || write_repeated(io, 0x20, width - shown)
    if shown == columns
        write(io, text)
    else
        left = shown
        for c in text
            left -= textwidth(c)
            left < 0 && break
            write(io, c)
        end
    end
    aligns_left(flags) && write_repeated(io, 0x20, width - shown)
    return nothing
end
