# An IO in memory.

"The contents are the first `size` bytes, and `position` counts from 0."
mutable struct IOBuffer <: IO
    bytes::Buffer{UInt8}
    position::Int
    size::Int
    mark::Int
    readable::Bool
    writable::Bool
    append::Bool
end

empty_buffer(room::Int) = new(IOBuffer, buffer_new(UInt8, room), 0, 0, -1, true, true, false)

function IOBuffer(; read = true, write = true, append = nothing, truncate = true, maxsize = nothing, sizehint = 48)
    maxsize === nothing || unsupported("the maxsize of an IOBuffer")
    io = empty_buffer(sizehint === nothing ? 48 : Int(sizehint))
    io.readable = read !== false
    io.writable = write !== false
    io.append = append === true
    return io
end

function IOBuffer(data::AbstractVector{UInt8}; read = nothing, write = nothing, append = nothing, truncate = nothing, sizehint = nothing)
    mode = open_mode(read, write, nothing, truncate, append)
    vector = convert(Vector{UInt8}, data)
    bytes = vector.offset == 0 ? vector.buffer : copy_bytes(vector.buffer, vector.offset, length(vector))
    return new(IOBuffer, bytes, 0, mode.truncate ? 0 : length(vector), -1, mode.read, mode.write, mode.append)
end

function IOBuffer(s::DenseString)
    bytes = s isa String ? text_bytes(s) : copy_bytes(text_bytes(s), text_offset(s), ncodeunits(s))
    return new(IOBuffer, bytes, 0, ncodeunits(s), -1, true, false, false)
end

PipeBuffer() = IOBuffer(append = true)

function copy_bytes(bytes::Buffer{UInt8}, offset::Int, count::Int)
    copied = buffer_new(UInt8, count)
    buffer_copy!(copied, 0, bytes, offset, count)
    return copied
end

byte_vector(bytes::Buffer{UInt8}) = Vector{UInt8}(bytes, 0, (buffer_length(bytes),))

"Makes room to write `count` bytes, and returns where in `io.bytes` they go."
@inline function reserve!(io::IOBuffer, count::Int)
    start = select(io.append, io.size, io.position)
    if !io.writable | (start + count > buffer_length(io.bytes))
        grow_buffer!(io, start + count)
    end
    return start
end

@noinline function grow_buffer!(io::IOBuffer, needed::Int)
    io.writable || throw_argument_error("ensureroom failed, IOBuffer is not writeable")
    doubled = 2 * buffer_length(io.bytes)
    bytes = buffer_new(UInt8, select(needed > doubled, needed, doubled))
    buffer_copy!(bytes, 0, io.bytes, 0, io.size)
    io.bytes = bytes
    return nothing
end

"Accepts `count` bytes that were stored where `reserve!` said."
@inline function advance!(io::IOBuffer, count::Int)
    if io.append
        io.size += count
    else
        stop = io.position + count
        io.position = stop
        io.size = select(stop > io.size, stop, io.size)
    end
    return count
end

function write(io::IOBuffer, byte::UInt8)
    start = reserve!(io, 1)
    buffer_set!(io.bytes, start, byte)
    return advance!(io, 1)
end

function write_bytes(io::IOBuffer, bytes::Buffer{UInt8}, offset::Int, count::Int)
    start = reserve!(io, count)
    buffer_copy!(io.bytes, start, bytes, offset, count)
    return advance!(io, count)
end

function write_decimal(io::IOBuffer, x::Int64)
    # The runtime writes past the last digit, which is harmless only at the end of the contents.
    io.position == io.size || return invoke(write_decimal, Tuple{IO,Int64}, io, x)
    start = reserve!(io, number_room())
    advance!(io, runtime(:format_int, x, io.bytes, start))
    return nothing
end

function take_bytes!(io::IOBuffer)
    start = io.append ? io.position : 0
    bytes = copy_bytes(io.bytes, start, io.size - start)
    io.mark = -1
    if io.writable
        io.position = 0
        io.size = 0
    end
    return bytes
end

take!(io::IOBuffer) = byte_vector(take_bytes!(io))

"The same as `String(take!(io))`."
take_string!(io::IOBuffer) = new(String, take_bytes!(io))

refill!(io::IOBuffer) = false
check_readable(io::IOBuffer) = check(io.readable, throw_argument_error, "read failed, IOBuffer is not readable")

position(io::IOBuffer) = io.position
seekend(io::IOBuffer) = seek(io, io.size)
bytesavailable(io::IOBuffer) = io.size - io.position
filesize(io::IOBuffer) = io.size
isopen(io::IOBuffer) = io.readable | io.writable

function seek(io::IOBuffer, n::Integer)
    io.position = Int(clamp(n, 0, io.size))
    return io
end

function truncate(io::IOBuffer, n::Integer)
    io.writable || throw_argument_error("truncate failed, IOBuffer is not writeable")
    n >= 0 || throw_argument_error("truncate failed, n bytes must be ≥ 0, got $n")
    size = Int(n)
    size > buffer_length(io.bytes) && grow_buffer!(io, size)
    for i in io.size:size-1
        buffer_set!(io.bytes, i, 0x00)
    end
    io.size = size
    io.position = min(io.position, size)
    io.mark = io.mark >= size ? -1 : io.mark
    return io
end

function close(io::IOBuffer)
    io.readable = false
    io.writable = false
    io.position = 0
    io.size = 0
    io.mark = -1
    return nothing
end

function copy(io::IOBuffer)
    bytes = copy_bytes(io.bytes, 0, io.size)
    return new(IOBuffer, bytes, io.position, io.size, io.mark, io.readable, io.writable, io.append)
end

function show(io::IO, b::IOBuffer)
    print(io, "IOBuffer(data=UInt8[...], readable=", b.readable, ", writable=", b.writable, ", seekable=", isopen(b))
    print(io, ", append=", b.append, ", size=", b.size, ", maxsize=Inf, ptr=", b.position + 1, ", mark=", b.mark, ")")
end
