# `parse` and `tryparse` of integers, Bools, rationals and complex numbers.

# The value of a digit, or at least 62 for what is none. Past base 36, small letters follow the capitals.
function digit_value(c::Char, base::Int)
    byte = cast_int(Int, lead_byte(c))
    isdigit(c) && return byte - 48
    is_between(c, 'A', 'Z') && return byte - 55
    is_between(c, 'a', 'z') && return byte - (base <= 36 ? 87 : 61)
    return 62
end

# The low and high words of the integer last read; or, after a failure, its position and the base.
const SCANNED = buffer_new(UInt64, 2)

# The value of one to eighteen decimal digits, which is the usual case; or else -1.
function plain_digits(s::AbstractString)
    0 < ncodeunits(s) <= 18 || return -1
    value = 0
    position = 0
    while position < ncodeunits(s)
        digit = sub_int(byte_at(s, position), 0x30)
        lt_int(digit, 0x0a) || return -1
        value = 10 * value + cast_int(Int, digit)
        position += 1
    end
    return value
end

# Reads an integer into `SCANNED`, and returns 0 or the runtime's number for what is wrong.
function scan_integer(::Type{T}, s::AbstractString, base) where {T}
    bits = 8 * type_size(T) - (T <: Signed ? 1 : 0)
    format = 256 * bits + (base === nothing ? 0 : checked_base(base))
    return runtime(:parse_integer, text_bytes(s), text_offset(s), ncodeunits(s), format, SCANNED)
end

scanned(::Type{T}) where {T} = cast_int(T, buffer_get(SCANNED, 0))
scanned(::Type{T}) where {T<:Union{Int128,UInt128}} = new(T, buffer_get(SCANNED, 0), buffer_get(SCANNED, 1))

@noinline function throw_parse_failure(reason::Int, s::String)
    quoted = string("\"", escaped(s, "\"\$", "", 0), "\"")
    reason == 5 && throw_overflow_error(string("overflow parsing ", quoted))
    reason == 1 && throw_argument_error("input string is empty or only contains whitespace")
    reason == 2 && throw_argument_error(string("premature end of integer: ", quoted))
    reason == 4 && throw_argument_error(string("extra characters after whitespace in ", quoted))
    c = char_at(s, cast_int(Int, buffer_get(SCANNED, 0)))
    throw_argument_error(string(invalid_digit_text(c, cast_int(Int, buffer_get(SCANNED, 1))), " in ", quoted))
end

function invalid_digit_text(c::Char, base::Int)
    return string(string("invalid base ", decimal_text(base), " digit '"), escaped(string(c), "'", "", 0), "'")
end

function checked_base(base::Integer)
    2 <= base <= 62 || throw_argument_error(string("invalid base: base must be 2 ≤ base ≤ 62, got ", base))
    return Int(base)
end

"The number that a string spells, or `nothing`. With no `base`, `0b`, `0o` and `0x` choose one."
function tryparse(::Type{T}, s::AbstractString; base::Union{Nothing,Integer} = nothing) where {T<:BitInteger}
    T === Int && base === nothing && (value = plain_digits(s)) >= 0 && return value
    return scan_integer(T, s, base) == 0 ? scanned(T) : nothing
end

"The number that a string or a digit spells."
function parse(::Type{T}, s::AbstractString; base::Union{Nothing,Integer} = nothing) where {T<:BitInteger}
    T === Int && base === nothing && (value = plain_digits(s)) >= 0 && return value
    reason = scan_integer(T, s, base)
    return reason == 0 ? scanned(T) : throw_parse_failure(reason, String(s))
end

function parse(::Type{T}, c::Char; base::Integer = 10) where {T<:Integer}
    digit = digit_value(c, checked_base(base))
    digit < base || throw_invalid_digit(c, Int(base))
    return convert(T, digit)
end

@noinline function throw_invalid_digit(c::Char, base::Int)
    throw_argument_error(digit_value(c, base) == 62 ? string("invalid digit: ", repr(c)) : invalid_digit_text(c, base))
end

function tryparse(::Type{Bool}, s::AbstractString; base::Union{Nothing,Integer} = nothing)
    word = strip(s)
    (word == "true" || word == "false") && return word == "true"
    number = !isempty(s) && isdigit(s[1]) ? tryparse(UInt8, s; base) : nothing
    return number === 0x00 ? false : number === 0x01 ? true : nothing
end

function parse(::Type{Bool}, s::AbstractString; base::Union{Nothing,Integer} = nothing)
    result = tryparse(Bool, s; base)
    result === nothing || return result
    isempty(s) && throw_argument_error("input string is empty")
    all(isspace, s) && throw_argument_error("input string only contains whitespace")
    throw_argument_error(string("invalid Bool representation: ", repr(s)))
end

function parse(::Type{Rational{T}}, s::AbstractString) where {T<:Integer}
    parts = split(s, '/', limit = 2)
    length(parts) == 1 && return Rational{T}(parse(T, s))
    return Rational{T}(parse(T, parts[1]), parse(T, chopprefix(parts[2], "/")))
end

# The index of the sign between the parts of a complex number: not the first character, nor an exponent's.
function imaginary_sign(s::AbstractString)
    for i in 2:ncodeunits(s)
        byte_char(byte_at(s, i - 1)) in "+-" && !(byte_char(byte_at(s, i - 2)) in "eE") && return i
    end
    return nothing
end

# Reads the parts with `parse` or `tryparse`.
function scan_complex(read_part, ::Type{T}, text::AbstractString) where {T}
    s = strip(text)
    unit = endswith(s, "im") ? 2 : endswith(s, ('i', 'j')) ? 1 : 0
    body = slice(s, 0, ncodeunits(s) - unit)
    i = imaginary_sign(body)
    if i === nothing
        x = read_part(T, body)
        return x === nothing ? nothing : unit == 0 ? Complex{T}(x, zero(T)) : Complex{T}(zero(T), x)
    end
    unit == 0 && return read_part === parse ? throw_argument_error("missing imaginary unit") : nothing
    x = read_part(T, slice(body, 0, i - 1))
    y = read_part(T, slice(body, i, ncodeunits(body)))
    return x === nothing || y === nothing ? nothing : Complex{T}(x, body[i] == '-' ? -y : y)
end

parse(::Type{Complex{T}}, s::AbstractString) where {T<:Real} = scan_complex(parse, T, s)::Complex{T}
tryparse(::Type{Complex{T}}, s::AbstractString) where {T<:Real} = scan_complex(tryparse, T, s)
