# Strings and characters as source text, and back.

show(io::IO, s::AbstractString) = print(io, "\"", escaped(String(s), "\"\$", ""), "\"")

function show(io::IO, c::Char)
    text = c == '\'' ? "\\'" : needs_escape(c) ? escape_of(c, ' ') : string(c)
    print(io, "'", text, "'")
end

needs_escape(c::Char) = c == '\\' || !has_code(c) || !isprint(c)

# The escape for `c`, long enough that the character after it cannot be read as part of it.
function escape_of(c::Char, next::Char)
    has_code(c) || return byte_escapes(string(c))
    code = char_code(c)
    c == '\\' && return "\\\\"
    c == '\e' && return "\\e"
    code == 0 && !is_between(next, '0', '7') && return "\\0"
    7 <= code <= 13 && return string("\\", char_at("abtnvfr", code - 7))
    code < 128 && return byte_escapes(string(c))
    code < 65536 && return string("\\u", hex_text(code, isxdigit(next) ? 4 : 2))
    return string("\\U", hex_text(code, isxdigit(next) ? 8 : 4))
end

function byte_escapes(s::String)
    text = ""
    for position in 0:ncodeunits(s)-1
        text = string(text, string("\\x", hex_text(cast_int(Int, byte_at(s, position)), 2)))
    end
    return text
end

# `s` with a backslash before each character of `marked`, and escapes for what is neither printable nor `kept`.
function escaped(s::String, marked::String, kept::String, ascii::Bool = false, fullhex::Bool = false)
    io = start_text()
    position = 0
    while position < ncodeunits(s)
        c = char_at(s, position)
        position += ncodeunits(c)
        if c in marked
            print(io, string("\\", c))
        elseif (needs_escape(c) || (ascii && !isascii(c))) && !(c in kept)
            print(io, escape_of(c, fullhex && !isascii(c) ? 'a' : position < ncodeunits(s) ? char_at(s, position) : ' '))
        else
            print(io, c)
        end
    end
    return finish_text(io)
end

"The string as it would be written between quotes. The characters of `marked` get a backslash; those of `keep` stay."
function escape_string(s::AbstractString, marked = "\""; keep = "", ascii::Bool = false, fullhex::Bool = false)
    return escaped(String(s), join(marked), join(keep), ascii, fullhex)
end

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
