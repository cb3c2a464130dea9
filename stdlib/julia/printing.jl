# `print`, `println` and the ways to collect their text in a string.

write(io::IO, s::DenseString) = write_bytes(io, text_bytes(s), text_offset(s), ncodeunits(s))
write(io::IO, s::AbstractString) = write(io, String(s))
write(io::IO, s::Symbol) = write(io, symbol_text(s))
write(io::IO, c::Char) = isascii(c) ? write(io, lead_byte(c)) : write_wide_char(io, c)

@noinline function write_wide_char(io::IO, c::Char)
    return write_bytes(io, CHAR_ROOM, 0, put_piece!(CHAR_ROOM, 0, c))
end

const CHAR_ROOM = buffer_new(UInt8, 4)

"Writes the arguments as plain text, to `stdout` unless the first is an IO."
print(xs...) = print_each(standard_output(), xs)
print(io::IO) = nothing
print(io::IO, xs...) = print_each(io, xs)

function print(io::IO, x)
    show(io, x)
    return nothing
end

"`print` of a number, for which the program has replaced `show`."
function print_as_shown(io::IO, x)
    show(io, x)
    return nothing
end

function print(io::IO, s::DenseString)
    write_bytes(io, text_bytes(s), text_offset(s), ncodeunits(s))
    return nothing
end

function print(io::IO, s::AbstractString)
    for c in s
        print(io, c)
    end
end

function print(io::IO, c::Char)
    write(io, c)
    return nothing
end

print(io::IO, s::Symbol) = print(io, symbol_text(s))

"As `print`, and then a newline."
println(x) = println(standard_output(), x)
println(io::IO) = end_line(io)

function println(io::IO, x)
    print(io, x)
    return end_line(io)
end

function println(xs...)
    print_each(standard_output(), xs)
    return end_line(standard_output())
end

function println(io::IO, xs...)
    print_each(io, xs)
    return end_line(io)
end

function end_line(io::IO)
    write(io, 0x0a)
    return nothing
end

# Unrolled, so that a call compiles to one method in which every argument has its own type.
function print_each(io::IO, xs::Tuple)
    count = nfields(xs)
    le_int(1, count) && print(io, getfield(xs, 1))
    le_int(2, count) && print(io, getfield(xs, 2))
    le_int(3, count) && print(io, getfield(xs, 3))
    le_int(4, count) && print(io, getfield(xs, 4))
    le_int(5, count) && print(io, getfield(xs, 5))
    le_int(6, count) && print(io, getfield(xs, 6))
    le_int(7, count) && print(io, getfield(xs, 7))
    le_int(8, count) && print(io, getfield(xs, 8))
    le_int(9, count) && print(io, getfield(xs, 9))
    le_int(10, count) && print_from(io, xs, 10)
    return nothing
end

print_each(io::IO, xs::VarTuple) = print_from(io, xs, 1)

function print_from(io::IO, xs, start::Int)
    for i in start:length(xs)
        print(io, xs isa VarTuple ? xs[i] : tuple_item(xs, i - 1))
    end
end

# One IOBuffer serves string after string. Its user takes it away, so that a nested use gets another.
mutable struct SpareBuffer
    io::Union{Nothing,IOBuffer}
end

const SPARE_BUFFER = new(SpareBuffer, nothing)

function start_text()
    io = getfield(SPARE_BUFFER, :io)
    setfield!(SPARE_BUFFER, :io, nothing)
    return io === nothing ? empty_buffer(128) : io
end

function finish_text(io::IOBuffer)
    text = take_string!(io)
    setfield!(SPARE_BUFFER, :io, io)
    return text
end

function print_to_string(xs)
    io = start_text()
    print_each(io, xs)
    return finish_text(io)
end

"The text that `f(io, args...)` writes. `context` is an IOContext, or one or more of its pairs."
function sprint(f, args...; context = nothing, sizehint::Integer = 0)
    io = empty_buffer(64)
    f(with_context(io, context), args...)
    return take_string!(io)
end

"The text that `show` writes."
function repr(x; context = nothing)
    io = start_text()
    show(with_context(io, context), x)
    return finish_text(io)
end

"Prints the items with `delimiter` between them, and `final` instead before the last."
join(io::IO, items) = foreach(item -> print(io, item), items)

function join(io::IO, items, delimiter)
    started = false
    for item in items
        started && print(io, delimiter)
        started = true
        print(io, item)
    end
end

function join(io::IO, items, delimiter, final)
    next = iterate(items)
    started = false
    while next !== nothing
        item, state = next
        next = iterate(items, state)
        started && print(io, next === nothing ? final : delimiter)
        started = true
        print(io, item)
    end
end

join(items) = joined_text(items)
join(items, delimiter) = joined_text(items, delimiter)
join(items, delimiter, final) = joined_text(items, delimiter, final)

function joined_text(items, delimiters...)
    io = start_text()
    join(io, items, delimiters...)
    return finish_text(io)
end

"Prints in colour where the stream takes colour, and as `print` does elsewhere."
printstyled(xs...; style...) = printstyled(standard_output(), xs...; style...)

function printstyled(io::IO, xs...; color::Union{Int,Symbol} = :normal, bold::Bool = false, italic::Bool = false,
                     underline::Bool = false, blink::Bool = false, reverse::Bool = false, hidden::Bool = false)
    get(io, :color, false) === true || return print_each(io, xs)
    print_colored(io, print_to_string(xs), color, (bold, italic, underline, blink, reverse, hidden))
end

const COLOR_NAMES = "black red green yellow blue magenta cyan white"

function color_code(color::Symbol)
    color === :normal && return "0"
    name = String(color)
    number = findfirst(==(chopprefix(name, "light_")), split(COLOR_NAMES))
    color in (:bold, :italic, :underline, :blink, :reverse, :hidden, :nothing) && unsupported("the colour " * name)
    return number === nothing ? "39" : string(number + (startswith(name, "light_") ? 89 : 29))
end

color_code(color::Int) = string("38;5;", color)

function print_colored(io::IO, text::String, color, styles::NTuple{6,Bool})
    opening = string("\e[", color_code(color), "m")
    closing = color === :normal ? "" : "\e[39m"
    for (wanted, on, off) in zip(styles, (1, 3, 4, 5, 7, 8), (22, 23, 24, 25, 27, 28))
        wanted || continue
        opening = string(opening, "\e[", on, "m")
        # Italics end after bold does.
        closing = off == 23 && styles[1] ? replace(closing, "22m" => "22m\e[23m") : string("\e[", off, "m", closing)
    end
    join(io, (isempty(line) ? "" : opening * line * closing for line in split(text, '\n')), "\n")
end
