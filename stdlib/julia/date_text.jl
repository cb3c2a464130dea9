# Dates and times to and from text.

padded(n::Int, width::Int) = string(n; pad = width)

print(io::IO, x::Date) = print(io, padded(year(x), 4), "-", padded(month(x), 2), "-", padded(day(x), 2))
show(io::IO, x::Dated) = print(io, typeof(x), "(\"", x, "\")")
clock_text(x::Union{DateTime,Time}) = padded(hour(x), 2) * ":" * padded(minute(x), 2) * ":" * padded(second(x), 2)

function print(io::IO, x::DateTime)
    print(io, Date(x), "T", clock_text(x))
    millisecond(x) == 0 || print(io, ".", padded(millisecond(x), 3))
    return nothing
end

function print(io::IO, x::Time)
    print(io, clock_text(x))
    fraction = Dates.value(x) % 1_000_000_000
    fraction == 0 || print(io, ".", rstrip(padded(fraction, 9), '0'))
    return nothing
end

function show(io::IO, x::Time)
    is_compact(io) && return print(io, x)
    parts = clock_parts(x)
    print(io, "Time(", join(parts[1:something(findlast(!iszero, parts), 1)], ", "), ")")
end

"A run of one of the letters that stand for a part, or with a width of 0 a character that stands for itself."
struct DateToken
    letter::Char
    width::Int
end

struct DateFormat
    text::String
    tokens::Vector{DateToken}
    DateFormat(text::AbstractString) = new(text, date_tokens(text))
end

const ISODateFormat = DateFormat("yyyy-mm-dd")
const ISODateTimeFormat = DateFormat("yyyy-mm-dd\\THH:MM:SS.s")
const ISOTimeFormat = DateFormat("HH:MM:SS.s")
const RFC1123Format = DateFormat("e, dd u yyyy HH:MM:SS")

DateFormat(format::DateFormat) = format
show(io::IO, format::DateFormat) = print(io, "dateformat\"", format.text, "\"")
broadcastable(format::DateFormat) = Ref(format)

function date_tokens(text::AbstractString)
    tokens = DateToken[]
    is_escaped = false
    for c in text
        if c == '\\' && !is_escaped
            is_escaped = true
            continue
        elseif is_escaped || !(c in "yYmuUdHIMSseEp")
            push!(tokens, DateToken(c, 0))
        elseif !isempty(tokens) && tokens[end].letter == c && tokens[end].width > 0
            tokens[end] = DateToken(c, tokens[end].width + 1)
        else
            push!(tokens, DateToken(c, 1))
        end
        is_escaped = false
    end
    return tokens
end

Dates.format(x::TimeType, format::Union{AbstractString,DateFormat}) = sprint(Dates.format, x, format)

function Dates.format(io::IO, x::TimeType, format::Union{AbstractString,DateFormat})
    for token in DateFormat(format).tokens
        write(io, token.width == 0 ? string(token.letter) : token.letter in "HIMSsp" ? clock_field(x, token) : calendar_field(x, token))
    end
    return nothing
end

function calendar_field(x::TimeType, token::DateToken)
    letter = token.letter
    letter == 'y' && return String(last(padded(year(x), token.width), token.width))
    letter in "Ymd" && return padded(letter == 'Y' ? year(x) : letter == 'm' ? month(x) : day(x), token.width)
    return letter == 'u' ? monthabbr(x) : letter == 'U' ? monthname(x) : letter == 'e' ? dayabbr(x) : dayname(x)
end

function clock_field(x::TimeType, token::DateToken)
    letter = token.letter
    letter == 'p' && return hour(x) < 12 ? "AM" : "PM"
    letter == 's' && return rpad(rstrip(padded(millisecond(x), 3), '0'), token.width, '0')
    return padded(letter == 'H' ? hour(x) : letter == 'I' ? mod1(hour(x), 12) : letter == 'M' ? minute(x) : second(x), token.width)
end

Date(text::AbstractString, format::Union{AbstractString,DateFormat} = ISODateFormat) = parse(Date, text, DateFormat(format))
DateTime(text::AbstractString, format::Union{AbstractString,DateFormat} = ISODateTimeFormat) = parse(DateTime, text, DateFormat(format))
Time(text::AbstractString, format::Union{AbstractString,DateFormat} = ISOTimeFormat) = parse(Time, text, DateFormat(format))

usual_format(::Type{T}) where {T} = T === Date ? ISODateFormat : T === Time ? ISOTimeFormat : ISODateTimeFormat

function tryparse(::Type{T}, text::AbstractString, format::DateFormat = usual_format(T)) where {T<:TimeType}
    try
        return parse(T, text, format)
    catch e
        e isa ArgumentError || rethrow()
        return nothing
    end
end

"The text may end before the format does. Parts that it does not give are the least that they can be."
function parse(::Type{T}, text::AbstractString, format::DateFormat = usual_format(T)) where {T<:TimeType}
    isempty(text) && throw_argument_error("Cannot parse an empty string as a " * (T === DateTime ? "DateTime" : "Date or Time"))
    # The year, month, day, hour, minute, second and millisecond, and then 1 for AM or 2 for PM.
    parts = [1, 1, 1, 0, 0, 0, 0, 0]
    source = IOBuffer(String(text))
    tokens = format.tokens
    for (i, token) in enumerate(tokens)
        eof(source) && break
        start = position(source)
        # A field that another follows at once has only its width to end it.
        if !read_token!(parts, source, token, i < length(tokens) && tokens[i+1].width > 0)
            directive = token.width == 0 ? "Delim($(token.letter))" : "DatePart($(token.letter^token.width))"
            throw_argument_error("Unable to parse date time. Expected directive $directive at char $(start + 1)")
        end
    end
    eof(source) || throw_argument_error("Found extra characters at the end of date time string")
    hour = parts[8] == 0 ? parts[4] : in_range("Hour", parts[4], 1, 12) % 12 + 12 * (parts[8] - 1)
    T === Date && return Date(parts[1], parts[2], parts[3])
    T === Time && return Time(hour, parts[5], parts[6], parts[7])
    return DateTime(parts[1], parts[2], parts[3], hour, parts[5], parts[6], parts[7])
end

"Reads what the token stands for into its part, and tells whether it was there."
function read_token!(parts::Vector{Int}, source::IOBuffer, token::DateToken, is_fixed::Bool)
    letter = token.letter
    token.width == 0 && return read(source, Char) == letter
    if letter in "uUeEp"
        word = lowercase(read_while(isletter, source, letter == 'p' ? 2 : is_fixed ? token.width : typemax(Int)))
        found = findfirst(n -> lowercase(named_choice(letter, n)) == word, 1:(letter == 'p' ? 2 : letter in "eE" ? 7 : 12))
        found === nothing && return false
        letter in "eE" || (parts[letter == 'p' ? 8 : 2] = found)
        return true
    end
    sign = letter in "yY" ? read_while(in("+-"), source, 1) : ""
    digits = read_while(isdigit, source, is_fixed ? token.width : 18)
    (isempty(digits) || (is_fixed && length(digits) < token.width)) && return false
    if letter == 's'
        length(rstrip(digits, '0')) > 3 && return false
        digits = rpad(digits, 3, '0')[1:3]
    end
    parts[something(findfirst(letter, "ymdHMSs"), letter == 'Y' ? 1 : 4)] = parse(Int, sign * digits)
    return true
end

function named_choice(letter::Char, n::Int)
    letter == 'p' && return n == 1 ? "AM" : "PM"
    return letter == 'u' ? monthabbr(n) : letter == 'U' ? monthname(n) : letter == 'e' ? dayabbr(n) : dayname(n)
end

function read_while(test, source::IOBuffer, most::Int)
    start = position(source)
    while position(source) - start < most && !eof(source) && test(peek(source, Char))
        read(source, Char)
    end
    return copy_string(source.bytes, start, position(source) - start)
end
