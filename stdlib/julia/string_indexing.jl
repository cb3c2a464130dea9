# Strings as characters: decoding UTF-8, iteration, and indices.

"An index that falls inside a character."
struct StringIndexError <: Exception
    string::AbstractString
    index::Int
end

@noinline throw_string_index_error(s::AbstractString, i::Int) = throw(StringIndexError(s, i))

function showerror(io::IO, e::StringIndexError)
    s = e.string
    before = thisind(s, e.index)
    after = nextind(s, before)
    print(io, "StringIndexError: invalid index [", e.index, "], valid nearby ")
    print(io, after <= ncodeunits(s) ? "indices [" : "index [", before, "]=>'", escape_string(s[before:before]), "'")
    after <= ncodeunits(s) && print(io, ", [", after, "]=>'", escape_string(s[after:after]), "'")
    return nothing
end

is_ascii_byte(byte::UInt8) = lt_int(byte, 0x80)
is_continuation(byte::UInt8) = and_int(byte, 0xc0) === 0x80

# The top bit of each byte of a word.
top_bits(word::UInt64) = and_int(word, 0x8080808080808080)

# A character takes as many of the continuation bytes that its first byte announces as are there.
@noinline function decode_char(bytes::Buffer{UInt8}, from::Int, to::Int)
    lead = buffer_get(bytes, from)
    bits = shl_int(cast_int(UInt32, lead), 24)
    lt_int(sub_int(lead, 0xc0), 0x38) && continues_at(bytes, from + 1, to) || return cast_int(Char, bits)
    bits = or_int(bits, shl_int(cast_int(UInt32, buffer_get(bytes, from + 1)), 16))
    le_int(0xe0, lead) && continues_at(bytes, from + 2, to) || return cast_int(Char, bits)
    bits = or_int(bits, shl_int(cast_int(UInt32, buffer_get(bytes, from + 2)), 8))
    le_int(0xf0, lead) && continues_at(bytes, from + 3, to) || return cast_int(Char, bits)
    return cast_int(Char, or_int(bits, cast_int(UInt32, buffer_get(bytes, from + 3))))
end

continues_at(bytes::Buffer{UInt8}, position::Int, to::Int) =
    position < to && is_continuation(buffer_get(bytes, position))

wide_char_at(s::AbstractString, position::Int) =
    decode_char(text_bytes(s), text_offset(s) + position, text_offset(s) + ncodeunits(s))

# The character that starts at a position, which is not checked.
@inline function char_at(s::AbstractString, position::Int)
    byte = byte_at(s, position)
    return is_ascii_byte(byte) ? byte_char(byte) : wide_char_at(s, position)
end

# Where the character that holds the byte at `position` starts.
char_start(s::AbstractString, position::Int) =
    is_continuation(byte_at(s, position)) ? wide_char_start(s, position) : position

@noinline function wide_char_start(s::AbstractString, position::Int)
    start = position
    while start > 0 && position - start < 3 && is_continuation(byte_at(s, start))
        start -= 1
    end
    return start + ncodeunits(wide_char_at(s, start)) > position ? start : position
end

# The position after the character that starts at `position`.
char_end(s::AbstractString, position::Int) =
    position + (is_ascii_byte(byte_at(s, position)) ? 1 : ncodeunits(wide_char_at(s, position)))

is_boundary(s::AbstractString, position::Int) = position == ncodeunits(s) || char_start(s, position) == position

@inline function iterate(s::Union{String,SubString}, i::Int = 1)
    position = i - 1
    is_offset(position, ncodeunits(s)) || return nothing
    byte = byte_at(s, position)
    is_ascii_byte(byte) && return (byte_char(byte), i + 1)
    c = wide_char_at(s, position)
    return (c, i + ncodeunits(c))
end

eltype(::Type{<:AbstractString}) = Char

"The number of characters, in all or that start from index `i` to `j`."
length(s::DenseString) = count_chars(text_bytes(s), text_offset(s), text_offset(s) + ncodeunits(s))
length(s::AbstractString) = count(Returns(true), s)

function length(s::AbstractString, i::Integer, j::Integer)
    0 < i <= ncodeunits(s) + 1 || throw_bounds_error(s, i)
    0 <= j <= ncodeunits(s) || throw_bounds_error(s, j)
    return count(k -> isvalid(s, k), i:j)
end

function count_chars(bytes::Buffer{UInt8}, from::Int, to::Int)
    total = to - from
    while from + 11 <= to
        total -= absorbed_bytes(bytes, from)
        from += 8
    end
    # Continuation bytes that were just counted begin no character, so they are not counted again.
    while from < to
        wide = top_bits(buffer_word(bytes, from))
        if wide === 0x0000000000000000
            from += 8
        else
            from += first_set_byte(wide)
            from < to || break
            width = ncodeunits(decode_char(bytes, from, to))
            total -= width - 1
            from += width
        end
    end
    return total
end

# How many continuation bytes belong to the characters that start in the eight bytes from `position`.
@inline function absorbed_bytes(bytes::Buffer{UInt8}, position::Int)
    word = buffer_word(bytes, position)
    top_bits(word) === 0x0000000000000000 && return 0
    # In each mask the top bit of a byte answers for that byte.
    wants_one = word & (word << 1) & ~((word << 2) & (word << 3) & (word << 4))
    has_one = wants_one & continuations(buffer_word(bytes, position + 1))
    has_two = has_one & (word << 2) & continuations(buffer_word(bytes, position + 2))
    has_three = has_two & (word << 3) & continuations(buffer_word(bytes, position + 3))
    counts = (has_one >> 7) + (has_two >> 7) + (has_three >> 7)
    return cast_int(Int, (counts * 0x0101010101010101) >> 56)
end

continuations(word::UInt64) = top_bits(word & ~(word << 1))

function isascii(s::AbstractString)
    position = 0
    while position < ncodeunits(s)
        wide = top_bits(word_at(s, position))
        wide === 0x0000000000000000 || return position + first_set_byte(wide) >= ncodeunits(s)
        position += 8
    end
    return true
end

firstindex(::AbstractString) = 1
first(s::DenseString) = s[1]
lastindex(s::AbstractString) = isempty(s) ? 0 : char_start(s, ncodeunits(s) - 1) + 1

"Whether a character starts at index `i`; with no index, whether the text is valid Unicode."
isvalid(s::Union{String,SubString}, i::Integer) = 0 < i <= ncodeunits(s) && is_boundary(s, Int(i) - 1)
isvalid(s::AbstractString) = isascii(s) || all(isvalid, s)
isvalid(s::DenseString) = runtime(:is_valid_text, text_bytes(s), text_offset(s), ncodeunits(s))
isvalid(::Type{String}, s::AbstractString) = isvalid(s)
isvalid(::Type{String}, bytes::AbstractVector{UInt8}) = isvalid(String(collect(bytes)))

checkbounds(::Type{Bool}, s::AbstractString, i::Integer) = 0 < i <= ncodeunits(s)
checkbounds(::Type{Bool}, s::AbstractString, indices::AbstractArray) = all(i -> checkbounds(Bool, s, i), indices)
checkbounds(s::AbstractString, i) = checkbounds(Bool, s, i) ? nothing : throw_bounds_error(s, i)

"The index of the character that holds byte `i`."
function thisind(s::AbstractString, i::Integer)
    (i == 0 || i == ncodeunits(s) + 1) && return Int(i)
    return char_start(s, checked_position(s, Int(i))) + 1
end

"The index of the character after the one at `i`, or of the `n`th after it."
function nextind(s::AbstractString, i::Integer)
    i == 0 && return 1
    return char_end(s, char_start(s, checked_position(s, Int(i)))) + 1
end

function nextind(s::AbstractString, i::Integer, n::Integer)
    index = Int(i)
    left = checked_steps(s, index, Int(n), 0)
    while left > 0 && index <= ncodeunits(s)
        index = nextind(s, index)
        left -= 1
    end
    return index + left
end

"The index of the last character that starts before `i`, or of the `n`th before it."
function prevind(s::AbstractString, i::Integer)
    i == 1 && return 0
    return char_start(s, check_index(Int(i) - 2, ncodeunits(s), throw_bounds_error, s, i)) + 1
end

function prevind(s::AbstractString, i::Integer, n::Integer)
    index = Int(i)
    left = checked_steps(s, index, Int(n), 1)
    while left > 0 && index > 0
        index = prevind(s, index)
        left -= 1
    end
    return index - left
end

function checked_steps(s::AbstractString, i::Int, n::Int, least_index::Int)
    n < 0 && throw_argument_error(string("n cannot be negative: ", n))
    0 <= i - least_index <= ncodeunits(s) || throw_bounds_error(s, i)
    n == 0 && thisind(s, i) != i && throw_string_index_error(s, i)
    return n
end

@inline function getindex(s::AbstractString, i::Integer)
    position = checked_position(s, Int(i))
    byte = byte_at(s, position)
    return is_ascii_byte(byte) ? byte_char(byte) : checked_wide_char(s, position)
end

@noinline function checked_wide_char(s::AbstractString, position::Int)
    is_boundary(s, position) || throw_string_index_error(s, position + 1)
    return wide_char_at(s, position)
end

getindex(s::String, r::AbstractUnitRange{<:Integer}) = String(SubString(s, r))
getindex(s::AbstractString, r::AbstractUnitRange{<:Integer}) = SubString(s, r)
getindex(s::AbstractString, ::Colon) = s
getindex(s::AbstractString, indices::AbstractVector{<:Integer}) = join(s[i] for i in indices)
getindex(::AbstractString, ::AbstractVector{Bool}) = throw_argument_error("logical indexing not supported for strings")
get(s::AbstractString, i::Integer, default) = checkbounds(Bool, s, i) ? s[i] : default
view(s::AbstractString, r::AbstractUnitRange{<:Integer}) = SubString(s, r)
maybeview(s::AbstractString, r::AbstractUnitRange{<:Integer}) = SubString(s, r)

SubString(s::AbstractString) = slice(s, 0, ncodeunits(s))
parent(s::SubString) = s.string
parentindices(s::SubString) = (s.offset+1:thisind(s.string, s.offset + ncodeunits(s)),)
SubString(s::AbstractString, i::Integer) = SubString(s, i, lastindex(s))
SubString(s::AbstractString, r::AbstractUnitRange{<:Integer}) = SubString(s, first(r), last(r))

function SubString(s::AbstractString, i::Integer, j::Integer)
    i <= j || return slice(s, 0, 0)
    0 < i && j <= ncodeunits(s) || throw_bounds_error(s, i:j)
    is_boundary(s, Int(i) - 1) || throw_string_index_error(s, Int(i))
    is_boundary(s, Int(j) - 1) || throw_string_index_error(s, Int(j))
    return slice(s, Int(i) - 1, char_end(s, Int(j) - 1))
end

first(s::AbstractString, n::Integer) = s[1:min(lastindex(s), nextind(s, 0, n))]
last(s::AbstractString, n::Integer) = s[max(1, prevind(s, ncodeunits(s) + 1, n)):lastindex(s)]
rest(s::AbstractString, i::Int = 1) = SubString(s, i)

function split_rest(s::AbstractString, n::Int, i::Int = 1)
    remaining = SubString(s, i)
    count = length(remaining)
    count < n && throw_argument_error("The iterator only contains $count elements, but at least $n were requested.")
    return (chop(remaining, tail = n), last(remaining, n))
end

function collect(s::DenseString)
    chars = Vector{Char}(undef, length(s))
    i = 0
    for c in s
        chars[i += 1] = c
    end
    return chars
end

"The indices at which the characters of a string start."
struct EachStringIndex{T<:AbstractString}
    s::T
end

keys(s::AbstractString) = EachStringIndex(s)
eachindex(s::AbstractString) = EachStringIndex(s)
length(indices::EachStringIndex) = length(indices.s)
first(::EachStringIndex) = 1
last(indices::EachStringIndex) = lastindex(indices.s)
eltype(::Type{<:EachStringIndex}) = Int
iterate(indices::EachStringIndex, i::Int = 1) = i > ncodeunits(indices.s) ? nothing : (i, nextind(indices.s, i))

"Each character of a string with its index."
struct IterableStatePairs{S}
    x::S
end

function iterate(p::IterableStatePairs, i::Int = 1)
    next = iterate(p.x, i)
    return next === nothing ? nothing : (i => next[1], next[2])
end

length(p::IterableStatePairs) = length(p.x)
eltype(::Type{<:IterableStatePairs}) = Pair{<:Any,Char}
Iterators.reverse(p::IterableStatePairs) = Generator(i -> i => p.x[i], Iterators.reverse(eachindex(p.x)))
