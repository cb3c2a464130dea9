# Characters. A Char holds its UTF-8 bytes from the top down, so it can be any stretch of invalid text too.
# ASCII is answered in line, and the rest by the runtime's Unicode tables.

abstract type AbstractChar end

"A Char whose bytes spell no code point."
struct InvalidCharError{T<:AbstractChar} <: Exception
    char::T
end

"A number too large to be a character."
struct CodePointError{T<:Integer} <: Exception
    code::T
end

@noinline throw_invalid_char(c::Char) = throw(InvalidCharError(c))
@noinline throw_code_point_error(code::UInt32) = throw(CodePointError(code))

char_bits(c::Char) = cast_int(UInt32, c)
lead_byte(c::Char) = cast_int(UInt8, shr_int(char_bits(c), 24))
byte_char(byte::UInt8) = cast_int(Char, shl_int(cast_int(UInt32, byte), 24))

ncodeunits(c::Char) = 4 - first_set_byte(cast_int(UInt64, or_int(char_bits(c), 0x01000000)))
isascii(c::Char) = and_int(char_bits(c), 0x80ffffff) === 0x00000000

# The code point that the bytes of a character spell, even if overlong, or else -1.
wide_code(c::Char) = runtime(:decode_char, cast_int(Int, c))

encoded_length(code::Int) = code < 128 ? 1 : code < 2048 ? 2 : code < 65536 ? 3 : 4

ismalformed(c::Char) = !isascii(c) && wide_code(c) < 0
isoverlong(c::Char) = !isascii(c) && 0 <= wide_code(c) && encoded_length(wide_code(c)) < ncodeunits(c)
has_code(c::Char) = isascii(c) || (0 <= wide_code(c) && encoded_length(wide_code(c)) == ncodeunits(c))

char_code(c::Char) = isascii(c) ? cast_int(Int, lead_byte(c)) : checked_wide_code(c)

@noinline function checked_wide_code(c::Char)
    code = wide_code(c)
    code >= 0 && encoded_length(code) == ncodeunits(c) || throw_invalid_char(c)
    return code
end

code_char(code::Int) = is_offset(code, 128) ? byte_char(cast_int(UInt8, code)) : encode_char(code)

@noinline function encode_char(code::Int)
    0 <= code < 2097152 || throw_code_point_error(UInt32(code))
    count = encoded_length(code)
    bits = 0
    for _ in 2:count
        bits = bits >> 8 | (128 | code & 63) << 24
        code >>= 6
    end
    return cast_int(Char, bits >> 8 | (3840 >> count | code) << 24)
end

"The Unicode code point of a character."
codepoint(c::Char) = cast_int(UInt32, char_code(c))

Char(c::Char) = c
AbstractChar(code::Union{Number,Char}) = Char(code)
Char(code::Int) = code_char(code)
Char(code::Number) = code_char(Int(UInt32(code)))
(::Type{T})(c::Char) where {T<:Number} = T(codepoint(c))
Int64(c::Char) = char_code(c)
convert(::Type{Char}, code::Number) = Char(code)
convert(::Type{T}, c::Char) where {T<:Number} = T(c)
rem(c::Char, ::Type{T}) where {T<:Integer} = rem(codepoint(c), T)
widen(::Type{Char}) = Char
widen(c::Char) = c
typemin(::Type{Char}) = '\0'
typemax(::Type{Char}) = cast_int(Char, 0xffffffff)

==(a::Char, b::Char) = eq_int(a, b)
<(a::Char, b::Char) = lt_int(a, b)
<=(a::Char, b::Char) = le_int(a, b)
isless(a::Char, b::Char) = lt_int(a, b)

-(a::Char, b::Char) = char_code(a) - char_code(b)
-(c::Char, n::Integer) = stepped_char(char_code(c) - Int(n), n)
+(c::Char, n::Integer) = stepped_char(char_code(c) + Int(n), n)
+(n::Integer, c::Char) = c + n

stepped_char(code::Int, step) = is_offset(code, 128) ? byte_char(cast_int(UInt8, code)) : encode_stepped(code, step)
# Julia steps in 32 bits, which decides how a long step fails.
@noinline encode_stepped(code::Int, step) = (Int32(step); encode_char(Int(code % Int32)))

# A character is also a collection of itself.
iterate(c::AbstractChar) = (c, true)
iterate(::AbstractChar, done) = nothing
length(::AbstractChar) = 1
size(::AbstractChar) = ()
ndims(::AbstractChar) = 0
isempty(::AbstractChar) = false
firstindex(::AbstractChar) = 1
lastindex(::AbstractChar) = 1
first(c::AbstractChar) = c
last(c::AbstractChar) = c
getindex(c::AbstractChar) = c
getindex(c::AbstractChar, i::Integer) = i == 1 ? c : throw(BoundsError())
eltype(::Type{T}) where {T<:AbstractChar} = T
in(a::AbstractChar, b::AbstractChar) = a == b

isvalid(c::Char) = has_code(c) && isvalid(Char, char_code(c))
isvalid(::Type{Char}, c::Char) = isvalid(c)
isvalid(::Type{Char}, code::Integer) = 0 <= code < 0xd800 || 0xdfff < code <= 0x10ffff

is_between(c::Char, low::Char, high::Char) = le_int(sub_int(c, low), sub_int(high, low))

"The number of a character's Unicode category, as `CATEGORY_NAMES` lists them from 0."
function category_code(c::Char)
    code = wide_code(c)
    return code < 0 ? 31 : code > 1114111 ? 30 : runtime(:char_category, code)
end

const CATEGORY_NAMES = "Cn: Other, not assigned;Lu: Letter, uppercase;Ll: Letter, lowercase;Lt: Letter, titlecase;\
    Lm: Letter, modifier;Lo: Letter, other;Mn: Mark, nonspacing;Mc: Mark, spacing combining;Me: Mark, enclosing;\
    Nd: Number, decimal digit;Nl: Number, letter;No: Number, other;Pc: Punctuation, connector;Pd: Punctuation, dash;\
    Ps: Punctuation, open;Pe: Punctuation, close;Pi: Punctuation, initial quote;Pf: Punctuation, final quote;\
    Po: Punctuation, other;Sm: Symbol, math;Sc: Symbol, currency;Sk: Symbol, modifier;So: Symbol, other;\
    Zs: Separator, space;Zl: Separator, line;Zp: Separator, paragraph;Cc: Other, control;Cf: Other, format;\
    Cs: Other, surrogate;Co: Other, private use;In: Invalid, too high;Ma: Malformed, bad data"

@noinline has_category(c::Char, low::Int, high::Int) = low <= category_code(c) <= high

category_name(c::Char) = split(CATEGORY_NAMES, ';')[category_code(c)+1]
category_abbrev(c::Char) = String(category_name(c)[1:2])
category_string(c::Char) = String(category_name(c)[5:end])

"Whether a character is one of `0` to `9`."
isdigit(c::Char) = is_between(c, '0', '9')
isxdigit(c::Char) = isdigit(c) || is_between(c, 'a', 'f') || is_between(c, 'A', 'F')
isletter(c::Char) = isascii(c) ? is_between(or_int(c, ' '), 'a', 'z') : has_category(c, 1, 5)
isnumeric(c::Char) = isascii(c) ? isdigit(c) : has_category(c, 9, 11)
function ispunct(c::Char)
    isascii(c) || return has_category(c, 12, 18)
    # A bit for each character, from ! " # on.
    return isodd(shr_int(ifelse(c < '@', 0x8c00f7ee00000000, 0x28000000b8000001), Int(c) & 63))
end
isprint(c::Char) = isascii(c) ? is_between(c, ' ', '~') : has_category(c, 1, 23)
iscntrl(c::Char) = c <= '\x1f' || is_between(c, '\x7f', '\u9f')
isspace(c::Char) = isascii(c) ? c == ' ' || is_between(c, '\t', '\r') : c == '\u85' || has_category(c, 23, 23)
isuppercase(c::Char) = isascii(c) ? is_between(c, 'A', 'Z') : has_code(c) && runtime(:char_is_upper, wide_code(c))
islowercase(c::Char) = isascii(c) ? is_between(c, 'a', 'z') : has_code(c) && runtime(:char_is_lower, wide_code(c))

# In ASCII the two cases differ by the bit that a space has.
function uppercase(c::Char)
    isascii(c) || return code_char(runtime(:char_upper, char_code(c)))
    return select(is_between(c, 'a', 'z'), xor_int(c, ' '), c)
end

function lowercase(c::Char)
    isascii(c) || return code_char(runtime(:char_lower, char_code(c)))
    return select(is_between(c, 'A', 'Z'), xor_int(c, ' '), c)
end

titlecase(c::Char) = isascii(c) ? uppercase(c) : code_char(runtime(:char_title, char_code(c)))

"How many columns of a terminal a character or a string takes."
textwidth(c::Char) = isascii(c) ? (is_between(c, ' ', '~') ? 1 : 0) : textwidth(string(c))
textwidth(s::DenseString) = runtime(:text_width, text_bytes(s), text_offset(s), ncodeunits(s))
textwidth(s::AbstractString) = textwidth(String(s))
