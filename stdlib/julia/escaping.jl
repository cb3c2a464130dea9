# Strings and characters as source text, and back.

show(io::IO, s::AbstractString) = show_quoted(io, String(s), "\"", "\"\$")
show(io::IO, c::Char) = show_quoted(io, string(c), "'", "'")

function show_quoted(io::IO, s::String, mark::String, marked::String)
    print(io, mark)
    print(io, escaped(s, marked, "", 0))
    print(io, mark)
end

# `s` with a backslash before each character of `marked`, and escapes for what is neither printable nor `kept`.
function escaped(s::String, marked::String, kept::String, flags::Int)
    room = buffer_new(UInt8, 4 * ncodeunits(s))
    return copy_string(room, 0, runtime(:escape_text, text_bytes(s), text_bytes(marked), text_bytes(kept), flags, room))
end

"The string as it would be written between quotes. The characters of `marked` get a backslash; those of `keep` stay."
function escape_string(s::AbstractString, marked = "\""; keep = "", ascii::Bool = false, fullhex::Bool = false)
    return escaped(String(s), listed_chars(marked), listed_chars(keep), ascii + 2 * fullhex)
end
listed_chars(items) = items isa AbstractString ? String(items) : join(c for c in items if c isa AbstractChar)

escape_string(io::IO, s::AbstractString, marked = ""; options...) = print(io, escape_string(s, marked; options...))

"Reads the escapes in a string. A backslash stays before the characters of `keep`."
unescape_string(s::AbstractString, keep = ()) = sprint(unescape_string, s, keep)

function unescape_string(io::IO, s::AbstractString, keep = ())
    position = 0
    while position < ncodeunits(s)
        c = char_at(s, position)
        position += ncodeunits(c)
        if c != '\\' || position == ncodeunits(s) || char_at(s, position) in keep
            print(io, c)
            c == '\\' && position < ncodeunits(s) || continue
            print(io, char_at(s, position))
            position = char_end(s, position)
        else
            position = read_escape(io, s, position)
        end
    end
end

# Writes what the escape after a backslash means, and returns the position past it.
function read_escape(io::IO, s::AbstractString, position::Int)
    c = char_at(s, position)
    simple = findfirst(c, "abtnvfre\\\"")
    if simple !== nothing
        print(io, "\a\b\t\n\v\f\r\e\\\""[simple])
        return position + 1
    end
    octal = is_between(c, '0', '7')
    octal || c in "xuU" || throw_argument_error(string("invalid escape sequence \\", c))
    base = octal ? 8 : 16
    start = octal ? position : position + 1
    limit = min(ncodeunits(s), start + (octal ? 3 : c == 'x' ? 2 : c == 'u' ? 4 : 8))
    position = start
    code = 0
    while position < limit && digit_value(char_at(s, position), base) < base
        code = code * base + digit_value(char_at(s, position), base)
        position += 1
    end
    if position == start || code > 1114111
        throw_argument_error(string("invalid ", c == 'x' ? "hex (\\" : "unicode (\\", c, ") escape sequence"))
    end
    octal && code > 255 && throw_argument_error("octal escape sequence out of range")
    octal || c == 'x' ? write(io, code % UInt8) : write(io, Char(code))
    return position
end
