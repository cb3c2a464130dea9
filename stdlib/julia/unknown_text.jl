# Text that Julia would give and pjuliac cannot know: a back trace, and the later lines of a MethodError.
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

print_unknown_lines(io::IO) = foreach(_ -> print_unknown(io, "\n"), 1:4)

# Every program reaches the next three functions, so they are written with built-ins alone.

"The offset of the character among the bytes from `offset` up to `stop`, or else `stop`."
@noinline function find_unknown(bytes::Buffer{UInt8}, offset::Int, stop::Int)
    while buffer_get(HAS_UNKNOWN_TEXT, 0) && le_int(add_int(offset, 3), stop)
        eq_int(and_int(buffer_word(bytes, offset), 0x0000000000ffffff), 0x000000000091afe2) && return offset
        offset = add_int(offset, 1)
    end
    return stop
end

function refuse_unknown_text(bytes::Buffer{UInt8}, offset::Int, stop::Int)
    eq_int(find_unknown(bytes, offset, stop), stop) || unsupported("the rest of the message of this error")
    return nothing
end

"Standard error may differ from Julia's, so there the character is left out, as is a line of nothing else."
@noinline function write_known_text(descriptor::Int, bytes::Buffer{UInt8}, offset::Int, stop::Int)
    eq_int(descriptor, 2) || refuse_unknown_text(bytes, offset, stop)
    while lt_int(offset, stop)
        found = find_unknown(bytes, offset, stop)
        starts_line = lt_int(offset, found) && lt_int(found, stop) && eq_int(buffer_get(bytes, sub_int(found, 1)), 0x0a)
        runtime(:write_standard, descriptor, bytes, offset, sub_int(sub_int(found, offset), cast_int(Int, starts_line)))
        offset = add_int(found, 3)
    end
    return nothing
end

"The outcome of a search of `s`, unless it failed for what is not known."
@inline function sure_outcome(is_found::Bool, s::AbstractString)
    if is_marked_type(UnknownText) && !is_found && s isa DenseString
        refuse_unknown_text(text_bytes(s), text_offset(s), text_offset(s) + ncodeunits(s))
    end
    return is_found
end
