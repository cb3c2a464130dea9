# New strings from old, a character at a time: mapping, case, reversal and padding.

function map(f, s::AbstractString)
    bytes = buffer_new(UInt8, ncodeunits(s) + 4)
    position = 0
    for c in s
        mapped = f(c)
        mapped isa AbstractChar || throw_map_needs_chars()
        position + 4 > buffer_length(bytes) && (bytes = doubled_bytes(bytes))
        position = put_piece!(bytes, position, mapped)
    end
    return copy_string(bytes, 0, position)
end

@noinline function doubled_bytes(bytes::Buffer{UInt8})
    larger = buffer_new(UInt8, 2 * buffer_length(bytes))
    buffer_copy!(larger, 0, bytes, 0, buffer_length(bytes))
    return larger
end

@noinline function throw_map_needs_chars()
    throw_argument_error(
        "map(f, s::AbstractString) requires f to return AbstractChar; \
        try map(f, collect(s)) or a comprehension instead",
    )
end

function filter(keep, s::AbstractString)
    bytes = buffer_new(UInt8, ncodeunits(s))
    position = 0
    for c in s
        keep(c) && (position = put_piece!(bytes, position, c))
    end
    return copy_string(bytes, 0, position)
end

# Changes the case of ASCII text in place of `map`, as its length cannot change.
function change_case(f, s::AbstractString)
    isascii(s) || return map(f, s)
    bytes = buffer_new(UInt8, ncodeunits(s))
    low = f === uppercase ? 0x61 : 0x41
    for position in 0:ncodeunits(s)-1
        byte = byte_at(s, position)
        buffer_set!(bytes, position, select(lt_int(sub_int(byte, low), 0x1a), xor_int(byte, 0x20), byte))
    end
    return String(bytes)
end

uppercase(s::AbstractString) = change_case(uppercase, s)
lowercase(s::AbstractString) = change_case(lowercase, s)
uppercasefirst(s::AbstractString) = change_first(titlecase, s)
lowercasefirst(s::AbstractString) = change_first(lowercase, s)

function change_first(f, s::AbstractString)
    isempty(s) && return ""
    c = char_at(s, 0)
    return string(f(c), slice(s, ncodeunits(c), ncodeunits(s)))
end

"Capitalises each word and, if `strict`, puts the rest of it in lower case. `wordsep` says what separates words."
function titlecase(s::AbstractString; wordsep::Function = !isletter, strict::Bool = true)
    io = start_text()
    starts_word = true
    previous = '\0'
    for c in s
        # A mark or a joiner belongs to the character before it, and so does the second half of a CRLF.
        attached = isascii(c) ? previous == '\r' && c == '\n' : !iscntrl(previous) && (has_category(c, 6, 8) || c == '\u200d')
        previous = c
        separates = !attached && wordsep(c)
        print(io, separates ? c : starts_word ? titlecase(c) : strict ? lowercase(c) : c)
        starts_word = separates
    end
    return finish_text(io)
end

function reverse(s::AbstractString)
    count = ncodeunits(s)
    bytes = buffer_new(UInt8, count)
    position = 0
    while position < count
        byte = byte_at(s, position)
        if is_ascii_byte(byte)
            position += 1
            buffer_set!(bytes, count - position, byte)
        else
            c = wide_char_at(s, position)
            position += ncodeunits(c)
            put_piece!(bytes, count - position, c)
        end
    end
    return String(bytes)
end

"The index in `s` of the character at index `i` of `reverse(s)`."
reverseind(s::AbstractString, i::Integer) = thisind(s, ncodeunits(s) - i + 1)

"The text of `x`, with `fill` before it to make it `width` columns wide."
function lpad(x, width::Integer, fill::Textual = ' ')
    text = String(string(x))
    return string(padding(Int(width) - textwidth(text), fill), text)
end

"As `lpad`, with the filling after the text."
function rpad(x, width::Integer, fill::Textual = ' ')
    text = String(string(x))
    return string(text, padding(Int(width) - textwidth(text), fill))
end

function padding(columns::Int, fill::Textual)
    columns <= 0 && return ""
    width = textwidth(fill)
    width == 0 && throw_no_width(String(string(fill)), fill isa Char)
    whole = repeat(fill, columns ÷ width)
    columns % width == 0 && return whole
    return string(whole, fill isa Char ? fill : first(fill, columns % width))
end

@noinline function throw_no_width(fill::String, is_char::Bool)
    mark = is_char ? "'" : "\""
    text = string(string(mark, fill, mark), " has zero textwidth")
    throw_argument_error(ncodeunits(fill) == 1 ? roughly(text) : text)
end

"The string, which must be all ASCII."
function ascii(s::AbstractString)
    i = findfirst(!isascii, s)
    i === nothing || throw_argument_error(string("invalid ASCII at index ", i, " in ", repr(s)))
    return String(s)
end

"The string, cut at its end to `width` columns if it is wider, with `mark` to show the cut."
function rtruncate(s::AbstractString, width::Integer, mark::Textual = '…')
    fits_width(s, width) && return string(s)
    return string(slice(s, 0, fitting_bytes(s, width - textwidth(mark))), mark)
end

"As `rtruncate`, at the start."
function ltruncate(s::AbstractString, width::Integer, mark::Textual = '…')
    fits_width(s, width) && return string(s)
    return string(mark, slice(s, ncodeunits(s) - fitting_bytes(reverse(s), width - textwidth(mark)), ncodeunits(s)))
end

"As `rtruncate`, in the middle."
function ctruncate(s::AbstractString, width::Integer, mark::Textual = '…'; prefer_left::Bool = true)
    fits_width(s, width) && return string(s)
    all(c -> textwidth(c) == 1, s) || unsupported("ctruncate of text with wide or invisible characters")
    kept = max(0, width - textwidth(mark))
    head = (kept + prefer_left) ÷ 2
    return string(first(s, head), mark, last(s, kept - head))
end

fits_width(s::AbstractString, width::Integer) = width >= 0 ? textwidth(s) <= width : throw_argument_error("maxwidth $width should be non-negative")

function fitting_bytes(s::AbstractString, width::Integer)
    columns = width % Int
    count = 0
    for c in s
        columns -= textwidth(c)
        columns < 0 && break
        count += ncodeunits(c)
    end
    return count
end
