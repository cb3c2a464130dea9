# Text that Julia would give and pjuliac cannot know: the lines that follow the first in the message of a MethodError.
#
# A rare character stands in for it. A program may cut the message, or find something in what is known of it, but it stops
# when that character is about to be written, or when a search fails that might have succeeded in the real text.

"Marked by a program that can make such text."
struct UnknownText end

"Whether any was made so far. Until then the character is an ordinary one."
const HAS_UNKNOWN_TEXT = buffer_new(Bool, 1)

"Writes what is known of a line, and a rest that is longer than any prefix which a program would keep."
function print_unknown(io::IO, known::String)
    mark_type(UnknownText)
    buffer_set!(HAS_UNKNOWN_TEXT, 0, true)
    print(io, known, repeat('⯑', 80))
end

"Stops if the bytes hold the character, unless they are for standard error. Every program reaches this, so it is primitive."
@noinline function refuse_unknown_text(descriptor::Int, bytes::Buffer{UInt8}, offset::Int, count::Int)
    eq_int(descriptor, 2) && return nothing
    while buffer_get(HAS_UNKNOWN_TEXT, 0) && le_int(3, count)
        if eq_int(and_int(buffer_word(bytes, offset), 0x0000000000ffffff), 0x000000000091afe2)
            unsupported("the rest of the message of this MethodError")
        end
        offset = add_int(offset, 1)
        count = sub_int(count, 1)
    end
    return nothing
end

"The outcome of a search of `s`, unless it failed for what is not known."
@inline function sure_outcome(is_found::Bool, s::AbstractString)
    if is_marked_type(UnknownText) && !is_found && s isa DenseString
        refuse_unknown_text(1, text_bytes(s), text_offset(s), ncodeunits(s))
    end
    return is_found
end
