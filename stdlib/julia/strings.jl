# Strings as bytes: the types, their construction, comparison and concatenation.
# A "position" counts bytes from 0 and a span `from, to` leaves `to` out; an "index" is Julia's, from 1.

abstract type AbstractString end

"Immutable text in UTF-8. Bytes that are not valid UTF-8 are kept as they are."
struct String <: AbstractString
    bytes::Buffer{UInt8}
    String(bytes::Buffer{UInt8}) = new(bytes)
end

"A part of a string that shares its bytes."
struct SubString{T<:AbstractString} <: AbstractString
    string::T
    offset::Int
    ncodeunits::Int
    SubString{String}(s::AbstractString, indices...) = SubString(s, indices...)
end

const DenseString = Union{String,SubString{String}}
const TextPiece = Union{String,SubString{String},Char}
const Textual = Union{AbstractString,AbstractChar}

text_bytes(s::String) = getfield(s, :bytes)
text_bytes(s::SubString) = text_bytes(getfield(s, :string))

"A string of the program's own type is copied at each use, which is slow but spares the library a second set of methods."
function text_bytes(s::AbstractString)
    bytes = text_bytes(String(map(Char, collect(s))))
    buffer_length(bytes) == ncodeunits(s) || unsupported("this operation on a string whose code units are not UTF-8")
    return bytes
end

text_offset(s::AbstractString) = 0
text_offset(s::SubString) = getfield(s, :offset)

"The number of bytes in a string or a character."
ncodeunits(s::String) = buffer_length(getfield(s, :bytes))
ncodeunits(s::SubString) = getfield(s, :ncodeunits)

sizeof(s::AbstractString) = ncodeunits(s)
isempty(s::AbstractString) = ncodeunits(s) == 0

# Neither checks its position.
byte_at(s::AbstractString, position::Int) = buffer_get(text_bytes(s), text_offset(s) + position)
word_at(s::AbstractString, position::Int) = buffer_word(text_bytes(s), text_offset(s) + position)

# The first `count` bytes of a word, for `count` in 0:7.
low_bytes(word::UInt64, count::Int) = and_int(word, sub_int(shl_int(0x0000000000000001, 8 * count), 0x0000000000000001))

# The position in a word of its first byte that is not zero.
first_set_byte(word::UInt64) = shr_int(ctz_int(word), 3)

slice(s::AbstractString, from::Int, to::Int) = new(part_type(typeof(s)), whole_string(s), text_offset(s) + from, to - from)

whole_string(s::AbstractString) = s isa SubString ? getfield(s, :string) : s
part_type(::Type{S}) where {S} = S <: SubString ? S : SubString{S}

function copy_string(bytes::Buffer{UInt8}, offset::Int, count::Int)
    copied = buffer_blank(UInt8, count)
    buffer_copy!(copied, 0, bytes, offset, count)
    return String(copied)
end

String(s::String) = s
String(s::SubString) = copy_string(text_bytes(s), text_offset(s), ncodeunits(s))
String(s::AbstractString) = print_to_string((s,))
String(chars::AbstractVector{<:AbstractChar}) = join(chars)

function String(v::AbstractVector{UInt8})
    bytes = buffer_new(UInt8, length(v))
    position = 0
    for byte in v
        buffer_set!(bytes, position, byte)
        position += 1
    end
    return String(bytes)
end

"The string with these bytes. The vector is left empty."
function String(v::Vector{UInt8})
    s = copy_string(v.buffer, v.offset, length(v))
    empty!(v)
    return s
end

convert(::Type{String}, s::String) = s
convert(::Type{String}, s::AbstractString) = String(s)
convert(::Type{T}, s::AbstractString) where {T<:AbstractString} = s isa T ? s : T(s)
convert(::Type{SubString{String}}, s::AbstractString) = SubString(s isa DenseString ? s : String(s))

one(::Type{String}) = ""
one(s::AbstractString) = convert(typeof(s), "")
oneunit(::Union{AbstractString,Type{String}}) = ""
isone(s::AbstractString) = isempty(s)
typemin(::Union{String,Type{String}}) = ""

# Past so many bytes, a search goes on in the runtime, which has vectors but takes longer to start.
const LONG_SPAN = 64

# How many bytes are equal from position `i` of `a` and `j` of `b`, up to `count`.
function common_length(a::Buffer{UInt8}, i::Int, b::Buffer{UInt8}, j::Int, count::Int)
    done = 0
    while done < count
        done == LONG_SPAN && return runtime(:common_length, a, i, b, j, count)
        difference = xor_int(buffer_word(a, i + done), buffer_word(b, j + done))
        if difference !== 0x0000000000000000
            done += first_set_byte(difference)
            return select(done < count, done, count)
        end
        done += 8
    end
    return count
end

# Whether `part` lies at `position` of `s`, which has room for it there.
function has_bytes_at(s::AbstractString, position::Int, part::AbstractString)
    count = ncodeunits(part)
    done = 0
    while count - done > 8
        count > LONG_SPAN && return has_many_bytes_at(s, position, part)
        word_at(s, position + done) === word_at(part, done) || return false
        done += 8
    end
    count == 0 && return true
    difference = xor_int(word_at(s, position + done), word_at(part, done))
    return shl_int(difference, 64 - 8 * (count - done)) === 0x0000000000000000
end

@noinline function has_many_bytes_at(s, position::Int, part)
    count = ncodeunits(part)
    return common_length(text_bytes(s), text_offset(s) + position, text_bytes(part), text_offset(part), count) == count
end

egal(a::String, b::String) = a == b
==(a::DenseString, b::DenseString) = ncodeunits(a) == ncodeunits(b) && has_bytes_at(a, 0, b)
==(a::AbstractString, b::AbstractString) = String(a) == String(b)

# Negative, zero or positive, as `a` sorts before, with or after `b`.
function text_order(a::DenseString, b::DenseString)
    shorter = select(ncodeunits(a) < ncodeunits(b), ncodeunits(a), ncodeunits(b))
    same = common_length(text_bytes(a), text_offset(a), text_bytes(b), text_offset(b), shorter)
    same == shorter && return ncodeunits(a) - ncodeunits(b)
    return cast_int(Int, byte_at(a, same)) - cast_int(Int, byte_at(b, same))
end

text_order(a::AbstractString, b::AbstractString) = text_order(String(a), String(b))

cmp(a::AbstractString, b::AbstractString) = sign(text_order(a, b))
isless(a::AbstractString, b::AbstractString) = text_order(a, b) < 0

# Stores a piece at `position`, and returns the position after it.
function put_piece!(bytes::Buffer{UInt8}, position::Int, s::DenseString)
    buffer_copy!(bytes, position, text_bytes(s), text_offset(s), ncodeunits(s))
    return position + ncodeunits(s)
end

function put_piece!(bytes::Buffer{UInt8}, position::Int, c::Char)
    bits = char_bits(c)
    while true
        buffer_set!(bytes, position, cast_int(UInt8, shr_int(bits, 24)))
        position += 1
        bits = shl_int(bits, 8)
        bits === 0x00000000 && return position
    end
end

"The text that `print` would write for the arguments."
string(xs...) = print_to_string(xs)
string(s::AbstractString) = s isa Union{DenseString,LazyString} ? String(s) : s

function string(c::Char)
    bytes = buffer_blank(UInt8, ncodeunits(c))
    put_piece!(bytes, 0, c)
    return String(bytes)
end

function string(a::TextPiece, b::TextPiece)
    bytes = buffer_blank(UInt8, ncodeunits(a) + ncodeunits(b))
    put_piece!(bytes, put_piece!(bytes, 0, a), b)
    return String(bytes)
end

function string(a::TextPiece, b::TextPiece, c::TextPiece)
    bytes = buffer_blank(UInt8, ncodeunits(a) + ncodeunits(b) + ncodeunits(c))
    position = put_piece!(bytes, 0, a)
    position = put_piece!(bytes, position, b)
    put_piece!(bytes, position, c)
    return String(bytes)
end

*(a::Textual) = string(a)
*(a::Textual, b::Textual) = string(a, b)
*(a::Textual, b::Textual, c::Textual, rest::Textual...) = string(a, b, c, rest...)

^(s::Textual, count::Integer) = repeat(s, count)

"The string or character, `count` times over."
repeat(s::Textual, count::Integer) = repeat_text(string(s), Int(count), s isa AbstractChar)

function repeat_text(s::String, count::Int, is_char::Bool)
    count < 0 && throw_argument_error(string(is_char ? "can't repeat a character " : "can't repeat a string ", string(count), " times"))
    total = checked_count((checked_mul(ncodeunits(s), count),))
    bytes = buffer_blank(UInt8, total)
    total == 0 && return String(bytes)
    filled = put_piece!(bytes, 0, s)
    while filled < total
        more = min(filled, total - filled)
        buffer_copy!(bytes, filled, bytes, 0, more)
        filled += more
    end
    return String(bytes)
end

"The bytes of a string, as a vector that cannot be changed."
struct CodeUnits{T,S<:AbstractString} <: DenseVector{T}
    s::S
end

codeunits(s::AbstractString) = CodeUnits{UInt8,typeof(s)}(s)
size(units::CodeUnits) = (ncodeunits(units.s),)
length(units::CodeUnits) = ncodeunits(units.s)
sizeof(units::CodeUnits) = ncodeunits(units.s)
IndexStyle(::Type{<:CodeUnits}) = IndexLinear()
iterate(units::CodeUnits, i::Int = 1) = 0 < i <= length(units) ? (codeunit(units.s, i), i + 1) : nothing
String(units::CodeUnits{UInt8}) = String(units.s)
Vector{UInt8}(s::DenseString) = collect(codeunits(s))
Array{UInt8}(s::DenseString) = Vector{UInt8}(s)
Vector{Char}(s::AbstractString) = collect(s)

function getindex(units::CodeUnits, i::Int)
    return byte_at(units.s, check_index(i - 1, length(units), throw_bounds_error, units, i))
end

"The byte at index `i`."
codeunit(s::Union{String,SubString}, i::Integer) = byte_at(s, checked_position(s, Int(i)))
codeunit(::Union{String,SubString}) = UInt8

checked_position(s::AbstractString, i::Int) = check_index(i - 1, ncodeunits(s), throw_bounds_error, s, i)
