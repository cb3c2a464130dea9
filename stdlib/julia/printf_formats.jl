# Formats that are read while the program runs. The conversions themselves are in printf.jl.

"A conversion and the text before it."
struct Conversion
    before::String
    letter::Char
    flags::Int
    width::Int
    precision::Int
end

"Stands for a width or a precision of `*`."
const FROM_ARGUMENT = -2

struct Format
    conversions::Vector{Conversion}
    after::String
end

struct InvalidFormatStringError <: Exception
    message::String
end

showerror(io::IO, e::InvalidFormatStringError) = print(io, "InvalidFormatStringError: ", e.message)

function Format(format::AbstractString)
    source = IOBuffer(String(format))
    text = IOBuffer()
    conversions = Conversion[]
    while !eof(source)
        byte = read(source, UInt8)
        if byte != UInt8('%') || accept!(source, '%')
            write(text, byte)
        else
            push!(conversions, read_conversion(source, take_string!(text)))
        end
    end
    return Format(conversions, take_string!(text))
end

function next_in_format(source::IOBuffer)
    eof(source) && throw(InvalidFormatStringError("Format specifier is incomplete"))
    return Char(peek(source))
end

"Skips the next character if it is `c`, and tells whether it was."
function accept!(source::IOBuffer, c::Char)
    is_there = next_in_format(source) == c
    source.position += is_there
    return is_there
end

function read_conversion(source::IOBuffer, before::String)
    flags = 0
    while (flag = findfirst(next_in_format(source), "-+ 0#")) !== nothing
        flags |= 1 << (flag - 1)
        source.position += 1
    end
    width = read_size(source)
    precision = accept!(source, '.') ? read_size(source) : -1
    while next_in_format(source) in "hlLqjzt"
        source.position += 1
    end
    letter = read(source, Char)
    letter in "pn" && unsupported("the %p and %n conversions")
    letter in "diuxXofFeEgGaAsScC" || throw(InvalidFormatStringError("'$letter' is not a valid type specifier"))
    return Conversion(before, letter, flags, width, precision)
end

function read_size(source::IOBuffer)
    accept!(source, '*') && return FROM_ARGUMENT
    size = 0
    while isdigit(next_in_format(source))
        size = 10size + (read(source, UInt8) - 0x30)
    end
    return size
end

function Printf.format(io::IO, format::Format, args...)
    wanted = sum(c -> 1 + (c.width == FROM_ARGUMENT) + (c.precision == FROM_ARGUMENT), format.conversions; init = 0)
    if wanted != length(args)
        throw_argument_error("Number of format specifiers and number of provided args differ: $wanted != $(length(args))")
    end
    used = 0
    for c in format.conversions
        write(io, c.before)
        width = c.width == FROM_ARGUMENT ? Int(args[used+=1]::Integer) : c.width
        precision = c.precision == FROM_ARGUMENT ? Int(args[used+=1]::Integer) : c.precision
        write_conversion(io, args[used+=1], c.letter, c.flags, width, precision)
    end
    write(io, format.after)
    return nothing
end

function Printf.format(format::Format, args...)
    io = IOBuffer()
    Printf.format(io, format, args...)
    return take_string!(io)
end

function write_conversion(io::IO, x, letter::Char, flags::Int, width::Int, precision::Int)
    letter in "sS" && return printf_string(io, x, letter, flags, width, precision)
    letter in "cC" && return printf_char(io, x, letter, flags, width, precision)
    letter in "diuxXo" && return printf_integer(io, x, letter, flags, width, precision)
    return printf_float(io, x, letter, flags, width, precision)
end

printf_to(format::AbstractString, args...) = printf_to(standard_output(), format, args...)
printf_to(io::IO, format::AbstractString, args...) = Printf.format(io, Format(format), args...)
