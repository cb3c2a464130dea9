# Searching in strings.
#
# A pattern is a character, a string, a test of characters, a collection of characters, or anything else that has
# `findnext`. `find_span(pattern, s, from)` gives the positions around its first match from `from` on, or a span past
# the end of `s`. `find_last_span(pattern, s, to)` gives the last match that ends by `to`, or a negative span.

const CharCollection = Union{AbstractVector{<:AbstractChar},AbstractSet{<:AbstractChar},Tuple{Vararg{AbstractChar}}}
const CharEquality = Fix2{<:Union{typeof(==),typeof(isequal)},Char}

eight_of(byte::UInt8) = mul_int(cast_int(UInt64, byte), 0x0101010101010101)

# Taking one from each byte sets a new top bit first where a byte is zero. Later bytes may be marked wrongly.
zero_marks(word::UInt64) = top_bits(and_int(sub_int(word, 0x0101010101010101), xor_int(word, 0xffffffffffffffff)))

# The first position from `from` that holds `byte`, or else `to`.
function find_byte(bytes::Buffer{UInt8}, byte::UInt8, from::Int, to::Int)
    repeated = eight_of(byte)
    far = from + LONG_SPAN
    while from < to
        from == far && return from + runtime(:find_byte, bytes, from, to - from, byte)
        found = zero_marks(xor_int(buffer_word(bytes, from), repeated))
        if found !== 0x0000000000000000
            from += first_set_byte(found)
            return select(from < to, from, to)
        end
        from += 8
    end
    return to
end

function find_byte(s::AbstractString, byte::UInt8, from::Int, to::Int)
    return find_byte(text_bytes(s), byte, text_offset(s) + from, text_offset(s) + to) - text_offset(s)
end

no_span(s::AbstractString) = (ncodeunits(s) + 1, ncodeunits(s) + 1)

function find_span(c::Char, s::AbstractString, from::Int)
    position = find_byte(s, lead_byte(c), from, ncodeunits(s))
    while position < ncodeunits(s)
        isascii(c) && return (position, position + 1)
        wide_char_at(s, position) == c && is_boundary(s, position) && return (position, position + ncodeunits(c))
        position = find_byte(s, lead_byte(c), position + 1, ncodeunits(s))
    end
    return no_span(s)
end

function find_span(part::AbstractString, s::AbstractString, from::Int)
    isempty(part) && return (from, from)
    limit = ncodeunits(s) - ncodeunits(part) + 1
    while from < limit
        likely = likely_starts(part, s, from)
        if likely === 0x0000000000000000
            from += 8
        else
            from += first_set_byte(likely)
            from < limit && has_bytes_at(s, from, part) && return (from, from + ncodeunits(part))
            from += 1
        end
    end
    return no_span(s)
end

# Marks those of the eight positions from `from` at which the first and last bytes of `part` are in place.
@inline function likely_starts(part::AbstractString, s::AbstractString, from::Int)
    reach = ncodeunits(part) - 1
    firsts = xor_int(word_at(s, from), eight_of(byte_at(part, 0)))
    lasts = xor_int(word_at(s, from + reach), eight_of(byte_at(part, reach)))
    return zero_marks(or_int(firsts, lasts))
end

function find_span(test::Function, s::AbstractString, from::Int)
    while from < ncodeunits(s)
        c = char_at(s, from)
        test(c) && return (from, from + ncodeunits(c))
        from += ncodeunits(c)
    end
    return no_span(s)
end

# Passes over printable ASCII a word at a time: taking 0x21 from a smaller byte sets its top bit.
function find_span(::typeof(isspace), s::AbstractString, from::Int)
    while from < ncodeunits(s)
        word = word_at(s, from)
        others = top_bits(or_int(sub_int(word, 0x2121212121212121), word))
        from += first_set_byte(others)
        (others === 0x0000000000000000 || from >= ncodeunits(s)) && continue
        byte_at(s, from) === 0x20 && return (from, from + 1)
        c = char_at(s, from)
        isspace(c) && return (from, from + ncodeunits(c))
        from += ncodeunits(c)
    end
    return no_span(s)
end

find_span(test::CharEquality, s::AbstractString, from::Int) = find_span(test.x, s, from)
find_span(chars::CharCollection, s::AbstractString, from::Int) = find_span(in(chars), s, from)

function find_span(pattern, s::AbstractString, from::Int)
    found = findnext(pattern, s, from + 1)
    found === nothing && return no_span(s)
    return (first(found) - 1, isempty(found) ? first(found) - 1 : char_end(s, last(found) - 1))
end

function find_last_span(test::Function, s::AbstractString, to::Int)
    while to > 0
        start = char_start(s, to - 1)
        test(char_at(s, start)) && return (start, to)
        to = start
    end
    return (-1, -1)
end

function find_last_span(part::AbstractString, s::AbstractString, to::Int)
    start = to - ncodeunits(part)
    while start >= 0
        has_bytes_at(s, start, part) && return (start, start + ncodeunits(part))
        while start >= 8 && likely_starts(part, s, start - 8) === 0x0000000000000000
            start -= 8
        end
        start -= 1
    end
    return (-1, -1)
end

function find_last_span(c::Char, s::AbstractString, to::Int)
    isascii(c) || return find_last_span(other -> other == c, s, to)
    start = runtime(:find_last_byte, text_bytes(s), text_offset(s), to, lead_byte(c))
    return (start, start + (start >= 0))
end

find_last_span(test::CharEquality, s::AbstractString, to::Int) = find_last_span(test.x, s, to)
find_last_span(chars::CharCollection, s::AbstractString, to::Int) = find_last_span(in(chars), s, to)

# The indices of the characters in a span.
span_range(s::AbstractString, from::Int, to::Int) = from+1:(from == to ? from : char_start(s, to - 1) + 1)

# A search for a string answers with a range, and one for a character with an index.
found_at(::Union{Char,Function}, s::AbstractString, from::Int, to::Int) = from + 1
found_at(::AbstractString, s::AbstractString, from::Int, to::Int) = span_range(s, from, to)

function search_forward(pattern, s::AbstractString, from::Int)
    start, stop = find_span(pattern, s, from)
    return start > ncodeunits(s) ? nothing : found_at(pattern, s, start, stop)
end

function search_backward(pattern, s::AbstractString, to::Int)
    start, stop = find_last_span(pattern, s, to)
    return start < 0 ? nothing : found_at(pattern, s, start, stop)
end

# Julia checks the starting index less for a string of several characters, or of none, than for one character.
is_one_char(pattern) = true
is_one_char(part::AbstractString) = !isempty(part) && char_end(part, 0) == ncodeunits(part)

function search_from(pattern, s::AbstractString, i::Int)
    0 < i <= ncodeunits(s) + 1 || throw_bounds_error(s, i)
    is_boundary(s, i - 1) || !is_one_char(pattern) || throw_string_index_error(s, i)
    return search_forward(pattern, s, i - 1)
end

function search_before(pattern, s::AbstractString, i::Int)
    if pattern isa AbstractString && !is_one_char(pattern)
        start = i > ncodeunits(s) ? 0 : i == 0 ? 1 : i
        isempty(pattern) && return start:start-1
        i = min(i, ncodeunits(s))
    end
    (i == 0 || i == ncodeunits(s) + 1) && return nothing
    start = char_start(s, checked_position(s, i))
    start == i - 1 || !(pattern isa Function) || pattern isa CharEquality || throw_string_index_error(s, i)
    return search_backward(pattern, s, char_end(s, start))
end

"Where a string, a character, or a character that passes a test, first occurs; or `nothing`."
findfirst(pattern::Union{AbstractString,Char}, s::AbstractString) = search_forward(pattern, s, 0)
findfirst(test::Function, s::AbstractString) = search_forward(test, s, 0)
findnext(pattern::Union{AbstractString,Char}, s::AbstractString, i::Integer) = search_from(pattern, s, Int(i))
findnext(test::Function, s::AbstractString, i::Integer) = search_from(test, s, Int(i))
findlast(pattern::Union{AbstractString,Char}, s::AbstractString) = search_before(pattern, s, lastindex(s))
findlast(test::Function, s::AbstractString) = search_backward(test, s, ncodeunits(s))
findprev(pattern::Union{AbstractString,Char}, s::AbstractString, i::Integer) = search_before(pattern, s, Int(i))
findprev(test::Function, s::AbstractString, i::Integer) = search_before(test, s, Int(i))

# Calls `f(from, to)` for each match, and returns how many there are.
function each_span(f, pattern, s::AbstractString, overlap::Bool)
    count = 0
    from = 0
    while true
        start, stop = find_span(pattern, s, from)
        start > ncodeunits(s) && return count
        f(start, stop)
        count += 1
        start == ncodeunits(s) && return count
        from = overlap || start == stop ? char_end(s, start) : stop
    end
end

function findall(pattern::Union{AbstractString,AbstractPattern}, s::AbstractString; overlap::Bool = false)
    ranges = UnitRange{Int}[]
    each_span((from, to) -> push!(ranges, span_range(s, from, to)), pattern, s, overlap)
    return ranges
end

function findall(c::Char, s::AbstractString)
    indices = Int[]
    each_span((from, to) -> push!(indices, from + 1), c, s, false)
    return indices
end

function count(pattern::Union{AbstractString,Char,AbstractPattern}, s::AbstractString; overlap::Bool = false)
    return each_span((from, to) -> nothing, pattern, s, overlap)
end

function count(test::CharEquality, s::DenseString)
    isascii(test.x) || return count(test.x, s)
    return count_byte(text_bytes(s), lead_byte(test.x), text_offset(s), text_offset(s) + ncodeunits(s))
end

function count_byte(bytes::Buffer{UInt8}, byte::UInt8, from::Int, to::Int)
    total = 0
    for position in from:to-1
        total += buffer_get(bytes, position) === byte
    end
    return total
end

"Whether a string or a character occurs in `s`."
occursin(pattern::Textual, s::AbstractString) = sure_outcome(getfield(find_span(pattern, s, 0), 1) <= ncodeunits(s), s)
occursin(s) = Fix2(occursin, s)
contains(s::AbstractString, pattern) = occursin(pattern, s)
contains(pattern) = Fix2(contains, pattern)

in(c::Char, s::DenseString) = occursin(c, s)
in(::AbstractString, ::AbstractString) = error("use occursin(needle, haystack) for string containment")

startswith(s::AbstractString, prefix::AbstractString) =
    ncodeunits(prefix) <= ncodeunits(s) && has_bytes_at(s, 0, prefix) && is_boundary(s, ncodeunits(prefix))
startswith(s::AbstractString, chars::Union{Char,CharCollection}) = !isempty(s) && char_at(s, 0) in chars
startswith(prefix) = Fix2(startswith, prefix)

function endswith(s::AbstractString, suffix::AbstractString)
    start = ncodeunits(s) - ncodeunits(suffix)
    return start >= 0 && has_bytes_at(s, start, suffix) && is_boundary(s, start)
end

endswith(s::AbstractString, chars::Union{Char,CharCollection}) = !isempty(s) && s[lastindex(s)] in chars
endswith(suffix) = Fix2(endswith, suffix)
