# Remembers what a pass over a whole text found, since a text is often searched many times, or two in turn.

"""
The bytes of the last two texts of each power of two in length, the later first, each with an answer.
So short texts do not push out a long one, and what is kept alive is a small multiple of the longest.
"""
struct RecentTexts{T}
    entries::Vector{Tuple{Buffer{UInt8},T}}
    function RecentTexts{T}(answer_if_empty) where {T}
        return new{T}(fill!(Vector{Tuple{Buffer{UInt8},T}}(undef, 128), (buffer_new(UInt8, 0), answer_if_empty)))
    end
end

"`examine(text)`, which may have been found before."
function remembered(examine, recent::RecentTexts, text::String)
    entries = recent.entries
    later = 2 * top_set_bit(ncodeunits(text)) + 1
    if entries[later][1] !== text.bytes
        earlier = entries[later+1]
        entries[later+1] = entries[later]
        entries[later] = earlier[1] === text.bytes ? earlier : (text.bytes, examine(text))
    end
    return entries[later][2]
end
