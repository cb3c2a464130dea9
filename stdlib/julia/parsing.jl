# `parse` and `tryparse` of integers, Bools, rationals and complex numbers.

# The value of a digit, or at least 62 for what is none. Past base 36, small letters follow the capitals.
function digit_value(c::Char, base::Int)
    byte = cast_int(Int, lead_byte(c))
    isdigit(c) && return byte - 48
    is_between(c, 'A', 'Z') && return byte - 55
    is_between(c, 'a', 'z') && return byte - (base <= 36 ? 87 : 61)
    return 62
end

# Why a string is not an integer, which costs nothing until `parse` words it.
struct ParseFailure
    reason::Symbol
    position::Int
    base::Int
end

@noinline function throw_parse_failure(failure::ParseFailure, s::String)
    reason = failure.reason
    reason === :overflow && throw_overflow_error(string("overflow parsing ", repr(s)))
    reason === :empty && throw_argument_error("input string is empty or only contains whitespace")
    reason === :short && throw_argument_error(string("premature end of integer: ", repr(s)))
    reason === :extra && throw_argument_error(string("extra characters after whitespace in ", repr(s)))
    throw_argument_error(string(invalid_digit_text(char_at(s, failure.position), failure.base), " in ", repr(s)))
end

invalid_digit_text(c::Char, base::Int) = string(string("invalid base ", string(base), " digit "), repr(c))

function checked_base(base::Integer)
    2 <= base <= 62 || throw_argument_error(string("invalid base: base must be 2 ≤ base ≤ 62, got ", base))
    return Int(base)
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

function scan_integer(::Type{T}, s::AbstractString, given_base) where {T}
    base = given_base === nothing ? 10 : checked_base(given_base)
    position = skip_space(s, 0)
    sign = position < ncodeunits(s) ? byte_char(byte_at(s, position)) : ' '
    negative = T <: Signed && sign == '-'
    if negative || (T <: Signed && sign == '+')
        position = skip_space(s, position + 1)
    end
    position == ncodeunits(s) && return ParseFailure(:empty, position, base)
    if given_base === nothing && (base = prefixed_base(s, position)) != 10
        position += 2
        position == ncodeunits(s) && return ParseFailure(:short, position, base)
    end
    return scan_digits(T, s, position, base, negative)
end

function scan_digits(::Type{T}, s::AbstractString, start::Int, base::Int, negative::Bool) where {T}
    limit = unsigned_size(negative ? typemin(T) : typemax(T))
    U = typeof(limit)
    magnitude = zero(U)
    position = start
    while position < ncodeunits(s)
        digit = digit_value(byte_char(byte_at(s, position)), base)
        if digit >= base
            after = skip_space(s, position)
            (after == position || position == start) && return ParseFailure(:digit, position, base)
            after < ncodeunits(s) && return ParseFailure(:extra, position, base)
            break
        end
        # Only a number near the limit needs the division.
        if magnitude >= limit >> 6 && magnitude > div(limit - digit % U, base % U)
            return ParseFailure(:overflow, position, base)
        end
        magnitude = magnitude * (base % U) + digit % U
        position += 1
    end
    return (negative ? -magnitude : magnitude) % T
end

"The number that a string spells, or `nothing`. With no `base`, `0b`, `0o` and `0x` choose one."
function tryparse(::Type{T}, s::AbstractString; base::Union{Nothing,Integer} = nothing) where {T<:BitInteger}
    result = scan_integer(T, s, base)
    return result isa ParseFailure ? nothing : result
end

"The number that a string or a digit spells."
function parse(::Type{T}, s::AbstractString; base::Union{Nothing,Integer} = nothing) where {T<:BitInteger}
    result = scan_integer(T, s, base)
    return result isa ParseFailure ? throw_parse_failure(result, String(s)) : result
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
    number = tryparse(UInt8, s; base)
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
