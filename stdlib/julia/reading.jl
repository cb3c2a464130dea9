# Reading from any IO. A type of IO needs only `read(io, UInt8)` and `eof(io)`. The library's own
# types show their unread bytes, which is faster.

"These have the unread bytes from `position` up to `size`, and `refill!` may add to them."
const BufferedIO = Union{IOBuffer,IOStream}

isreadable(io::BufferedIO) = io.readable
iswritable(io::BufferedIO) = io.writable
isreadonly(io::IO) = isreadable(io) && !iswritable(io)
eof(io::BufferedIO) = io.position >= io.size && !refill!(io)
seekstart(io::IO) = seek(io, 0)
skip(io::BufferedIO, n::Integer) = seek(io, position(io) + Int(clamp(n, -(1 << 62), 1 << 62)))

@noinline throw_end_of_file() = throw(EOFError())

"Whether `count` bytes are unread, after reading ahead as far as that needs."
@inline function has_unread(io::BufferedIO, count::Int)
    check_readable(io)
    while io.size - io.position < count
        refill!(io) || return false
    end
    return true
end

peek(io::IO) = peek(io, UInt8)

function peek(io::BufferedIO, ::Type{UInt8})
    has_unread(io, 1) || throw_end_of_file()
    return buffer_get(io.bytes, io.position)
end

function peek(io::BufferedIO, ::Type{T}) where {T}
    # With the value's bytes all in the buffer, reading it cannot move them.
    has_unread(io, T === Char ? utf8_length(peek(io, UInt8)) : sizeof(T))
    start = io.position
    value = read(io, T)
    io.position = start
    return value
end

function read(io::BufferedIO, ::Type{UInt8})
    byte = peek(io, UInt8)
    io.position += 1
    return byte
end

read(io::IO, ::Type{UInt8}) = error(string(typeof(io), " does not support byte I/O"))
read(io::IO, ::Type{Bool}) = read(io, UInt8) != 0x00
read(io::IO, ::Type{Float64}) = bitcast(Float64, read(io, UInt64))
read(io::IO, ::Type{Float32}) = bitcast(Float32, read(io, UInt32))
read(io::IO, ::Type{Complex{T}}) where {T} = Complex{T}(read(io, T), read(io, T))

function read(io::IO, ::Type{T}) where {T<:BitInteger}
    if io isa BufferedIO && sizeof(T) <= 8 && has_unread(io, sizeof(T))
        io.position += sizeof(T)
        return buffer_word(io.bytes, io.position - sizeof(T)) % T
    end
    value = zero(T)
    for i in 0:sizeof(T)-1
        value |= (read(io, UInt8) % T) << 8i
    end
    return value
end

"How many bytes a character that starts with this one should have."
utf8_length(lead::UInt8) = lead < 0xc0 || lead >= 0xf8 ? 1 : leading_ones(lead)

function read(io::IO, ::Type{Char})
    lead = read(io, UInt8)
    bits = UInt32(lead) << 24
    for i in 1:utf8_length(lead)-1
        (eof(io) || peek(io, UInt8) & 0xc0 != 0x80) && break
        bits |= UInt32(read(io, UInt8)) << (24 - 8i)
    end
    return reinterpret(Char, bits)
end

"Consumes `count` unread bytes, and returns the first `kept` of them."
function consume!(io::BufferedIO, count::Int, kept::Int)
    bytes = copy_bytes(io.bytes, io.position, kept)
    io.position += count
    return bytes
end

function read_at_most(io::BufferedIO, most::Int)
    io isa IOStream && most > READ_AHEAD && has_unread(io, READ_AHEAD) && return read_in_bulk(io, most)
    return read_through_buffer(io, most)
end

function read_through_buffer(io::BufferedIO, most::Int)
    count = has_unread(io, most) ? most : io.size - io.position
    return consume!(io, count, count)
end

"Reads as much as the file's size promises straight into the result. A pipe, or a file that grows, has more after that."
function read_in_bulk(io::IOStream, most::Int)
    unread = io.size - io.position
    offset = system_call(SYS_LSEEK, io.descriptor, 0, SEEK_CUR)
    expected = offset < 0 ? 0 : min(most, unread + filesize(io) - offset)
    expected <= unread && return read_through_buffer(io, most)
    bytes = buffer_new(UInt8, expected)
    buffer_copy!(bytes, 0, io.bytes, io.position, unread)
    io.position = io.size
    filled = unread + max(0, runtime(:system_transfer, SYS_READ, io.descriptor, bytes, unread, expected - unread))
    rest = read_through_buffer(io, most - filled)
    filled == expected && buffer_length(rest) == 0 && return bytes
    joined = buffer_new(UInt8, filled + buffer_length(rest))
    buffer_copy!(joined, 0, bytes, 0, filled)
    buffer_copy!(joined, filled, rest, 0, buffer_length(rest))
    return joined
end

function read_at_most(io::IO, most::Int)
    out = IOBuffer()
    while out.size < most && !eof(io)
        write(out, read(io, UInt8))
    end
    return take_bytes!(out)
end

read(io::IO) = byte_vector(read_at_most(io, typemax(Int)))
read(io::IO, ::Type{String}) = new(String, read_at_most(io, typemax(Int)))
readchomp(source) = chomp(read(source, String))
readavailable(io::BufferedIO) = eof(io) ? UInt8[] : read(io, io.size - io.position)
startswith(io::BufferedIO, prefix::Textual) = startswith(peek_text(io, ncodeunits(prefix)), prefix)

function peek_text(io::BufferedIO, most::Int)
    count = has_unread(io, most) ? most : io.size - io.position
    return copy_string(io.bytes, io.position, count)
end

function read(io::IO, most::Integer; all::Bool = true)
    most >= 0 || throw_argument_error("the number of bytes to read must not be negative")
    return byte_vector(read_at_most(io, Int(most)))
end

function read!(io::IO, a::AbstractArray{T}) where {T}
    T <: Number || refuse_padding(T)
    for i in eachindex(a)
        a[i] = T <: Number ? read(io, T) : read_packed(io, T)
    end
    return a
end

function read!(io::IO, a::BitArray)
    chunks = read!(io, packed_chunks(a))
    return map!(i -> isodd(chunks[fld1(i, 64)] >> (mod1(i, 64) - 1)), a, LinearIndices(a))
end

read!(io::IO, x::RefValue) = setindex!(x, only(read!(io, Vector{eltype(x)}(undef, 1))))

function readbytes!(io::IO, a::AbstractVector{UInt8}, most::Integer = length(a); all::Bool = true)
    bytes = read(io, most)
    length(bytes) > length(a) && resize!(a, length(bytes))
    copyto!(a, bytes)
    return length(bytes)
end

"How many unread bytes there are up to and including the delimiter, or else up to the end."
function length_through(io::BufferedIO, delimiter::UInt8)
    check_readable(io)
    searched = 0
    while true
        found = find_byte(io.bytes, delimiter, io.position + searched, io.size)
        searched = found - io.position
        found < io.size && return searched + 1
        refill!(io) || return searched
    end
end

function read_line(io::BufferedIO, keep::Bool)
    count = length_through(io, 0x0a)
    kept = count
    if !keep && kept > 0 && buffer_get(io.bytes, io.position + kept - 1) == 0x0a
        kept -= 1
        if kept > 0 && buffer_get(io.bytes, io.position + kept - 1) == 0x0d
            kept -= 1
        end
    end
    return new(String, consume!(io, count, kept))
end

function read_line(io::IO, keep::Bool)
    line = readuntil(io, '\n'; keep = true)
    return keep ? line : String(chomp(line))
end

readline(io::IO = stdin; keep::Bool = false) = read_line(io, keep)
readlines(io::IO = stdin; keep::Bool = false) = collect(EachLine(io, keep, false))

"The bytes up to the first place where they end with the delimiter."
function read_through(io::IO, delimiter::AbstractVector{UInt8}, keep::Bool)
    out = IOBuffer()
    size = length(delimiter)
    while size > 0 && !eof(io)
        write(out, read(io, UInt8))
        start = out.size - size
        if start >= 0 && all(i -> buffer_get(out.bytes, start + i - 1) == delimiter[i], 1:size)
            out.size = keep ? out.size : start
            break
        end
    end
    return take_bytes!(out)
end

readuntil(io::IO, delimiter::UInt8; keep::Bool = false) = readuntil(io, [delimiter]; keep)
readuntil(io::IO, delimiter::AbstractVector{UInt8}; keep::Bool = false) = byte_vector(read_through(io, delimiter, keep))

function readuntil(io::IO, delimiter::Union{AbstractChar,AbstractString}; keep::Bool = false)
    return new(String, read_through(io, codeunits(string(delimiter)), keep))
end

"As `readuntil`, but writes to `to` what it reads."
function copyuntil(to::IO, from, delimiter; keep::Bool = false)
    write(to, readuntil(from, delimiter; keep))
    return to
end

"As `readline`, but writes to `to` what it reads."
function copyline(to::IO, from; keep::Bool = false)
    write(to, readline(from; keep))
    return to
end

"Asks for a line. An empty one means `default`, and the end of the input gives `nothing`."
prompt(message::AbstractString; default::AbstractString = "") = prompt(stdin, standard_output(), message; default)

function prompt(input::IO, output::IO, message::AbstractString; default::AbstractString = "")
    print(output, message, isempty(default) ? ": " : " [$default]: ")
    eof(input) && return nothing
    answer = chomp(readline(input; keep = true))
    return isempty(answer) ? default : answer
end

function countlines(io::IO; eol::AbstractChar = '\n')
    isascii(eol) || throw_argument_error("only ASCII line terminators are supported")
    lines = 0
    last = UInt8(eol)
    while !eof(io)
        if io isa BufferedIO
            check_readable(io)
            lines += count_byte(io.bytes, UInt8(eol), io.position, io.size - 1)
            io.position = io.size - 1
        end
        last = read(io, UInt8)
        lines += last == UInt8(eol)
    end
    return lines + (last != UInt8(eol))
end

function skipchars(predicate, io::IO; linecomment = nothing)
    while !eof(io)
        c = peek(io, Char)
        if c === linecomment
            readline(io)
        elseif predicate(c)
            read(io, Char)
        else
            break
        end
    end
    return io
end

mark(io::BufferedIO) = io.mark = position(io)
ismarked(io::BufferedIO) = io.mark >= 0

function unmark(io::BufferedIO)
    was_marked = ismarked(io)
    io.mark = -1
    return was_marked
end

function reset(io::BufferedIO)
    marked = io.mark
    unmark(io) || throw_argument_error(string(typeof(io), " not marked"))
    seek(io, marked)
    return marked
end

"The lines of a stream, which is closed after the last if it was opened for them."
struct EachLine{T<:IO}
    stream::T
    keep::Bool
    closes::Bool
end

eachline(io::IO = stdin; keep::Bool = false) = EachLine(io, keep, false)

function iterate(lines::EachLine, state = nothing)
    eof(lines.stream) || return (read_line(lines.stream, lines.keep), nothing)
    lines.closes && close(lines.stream)
    return nothing
end

eltype(::Type{<:EachLine}) = String
IteratorSize(::Type{<:EachLine}) = SizeUnknown()
isdone(lines::EachLine, state...) = eof(lines.stream)
last(lines::EachLine) = last(collect(lines))
Iterators.reverse(lines::EachLine) = Iterators.reverse(collect(lines))

struct ReadEachIterator{T,S<:IO}
    stream::S
end

readeach(io::IO, ::Type{T}) where {T} = ReadEachIterator{T,typeof(io)}(io)
iterate(each::ReadEachIterator{T}, state = nothing) where {T} = eof(each.stream) ? nothing : (read(each.stream, T), nothing)
IteratorSize(::Type{<:ReadEachIterator}) = SizeUnknown()
isdone(each::ReadEachIterator, state...) = eof(each.stream)
