# Searches of text that is not valid UTF-8. As in PCRE, each valid piece is searched by itself, so no match,
# and no look ahead or behind, passes an invalid byte.

# Added to the mode of a search, for an end of a piece that is not an end of the text.
const STARTS_INSIDE = 4
const ENDS_INSIDE = 8

"""
The bytes of the text that `invalid_offsets` saw last, and its answer. A text is often searched many times.
There is one for each power of two in length, so that searching a short text does not forget a long one.
"""
const LAST_VALIDATED = fill!(Vector{Tuple{Buffer{UInt8},Union{Nothing,Vector{Int}}}}(undef, 64), (buffer_new(UInt8, 0), nothing))

"The offsets of the bytes that belong to no valid character, in order, or nothing if there are none."
function invalid_offsets(text::String)
    ncodeunits(text) <= 64 && isascii(text) && return nothing
    place = top_set_bit(ncodeunits(text))
    if LAST_VALIDATED[place][1] !== text.bytes
        LAST_VALIDATED[place] = (text.bytes, isvalid(text) ? nothing : list_invalid(text))
    end
    return LAST_VALIDATED[place][2]
end

@noinline function list_invalid(text::String)
    offsets = Int[]
    offset = 0
    for c in text
        for _ in 1:ncodeunits(c)
            isvalid(c) || push!(offsets, offset)
            offset += 1
        end
    end
    return offsets
end

@noinline function search_between!(spans::Buffer{Int}, r::Regex, s::AbstractString, from::Int, mode::Int, gaps::Vector{Int})
    base = text_offset(s)
    for next in searchsortedfirst(gaps, base + from):length(gaps)+1
        start = next > 1 ? max(gaps[next-1] + 1 - base, 0) : 0
        stop = next <= length(gaps) ? min(gaps[next] - base, ncodeunits(s)) : ncodeunits(s)
        ends = (start > 0) * STARTS_INSIDE + (stop < ncodeunits(s)) * ENDS_INSIDE
        is_skipped = mode == MATCH_AT_START && from < start == stop
        if !is_skipped && search_piece!(spans, r, slice(s, start, stop), max(from - start, 0), mode + ends)
            for i in 0:buffer_length(spans)-1
                buffer_get(spans, i) < 0 || buffer_set!(spans, i, buffer_get(spans, i) + start)
            end
            return true
        end
        stop == ncodeunits(s) && break
    end
    return false
end
