# Searches of text that is not valid UTF-8. As in PCRE, each valid piece is searched by itself, so no match,
# and no look ahead or behind, passes an invalid byte.

# Added to the mode of a search, for an end of a piece that is not an end of the text.
const STARTS_INSIDE = 4
const ENDS_INSIDE = 8

const VALIDATED_TEXTS = RecentTexts{Union{Nothing,Vector{Int}}}(nothing)

"The offsets of the bytes that belong to no valid character, in order, or nothing if there are none."
function invalid_offsets(text::String)
    ncodeunits(text) <= 64 && isascii(text) && return nothing
    return remembered(s -> isvalid(s) ? nothing : list_invalid(s), VALIDATED_TEXTS, text)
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
        is_skipped = start == stop && (mode == MATCH_AT_END || (mode == MATCH_AT_START && from < start))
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
