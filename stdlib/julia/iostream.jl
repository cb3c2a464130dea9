# Open files, and standard input. What is read is buffered here. What is written is buffered by the
# runtime, which writes it out however the program ends.

"The bytes from `position` up to `size` were read ahead. A closed stream's descriptor is -1."
mutable struct IOStream <: IO
    bytes::Buffer{UInt8}
    position::Int
    size::Int
    mark::Int
    readable::Bool
    writable::Bool
    descriptor::Int
    name::String
end

const READ_AHEAD = 32768

const stdin = stream_on(0, "<stdin>", true, false)

function stream_on(descriptor::Int, name::String, readable::Bool, writable::Bool)
    return new(IOStream, buffer_new(UInt8, 0), 0, 0, -1, readable, writable, descriptor, name)
end

struct OpenMode
    read::Bool
    write::Bool
    create::Bool
    truncate::Bool
    append::Bool
end

"Settles the options of `open` that are `nothing` from those that are given."
function open_mode(read, write, create, truncate, append)
    only_writes = write === true && read !== true && append !== true
    truncates = truncate === nothing ? only_writes : truncate
    starts_or_extends = truncates || append === true
    writes = write === nothing ? starts_or_extends : write
    creates = create === nothing ? only_writes || starts_or_extends : create
    return OpenMode(read === nothing ? !writes : read, writes, creates, truncates, append === true)
end

function open(path::AbstractString; read = nothing, write = nothing, create = nothing, truncate = nothing, append = nothing, lock = true)
    return open_file(String(path), open_mode(read, write, create, truncate, append))
end

function open(path::AbstractString, mode::AbstractString; lock = true)
    both = mode == "r+" || mode == "w+" || mode == "a+"
    both || mode == "r" || mode == "w" || mode == "a" || throw_argument_error("invalid open mode: " * mode)
    letter = mode[1]
    return open_file(String(path), OpenMode(both || letter == 'r', both || letter != 'r', letter != 'r', letter == 'w', letter == 'a'))
end

function open(f::Function, args...; options...)
    io = open(args...; options...)
    try
        return f(io)
    finally
        close(io)
    end
end

function open_file(path::String, mode::OpenMode)
    access = mode.write ? (mode.read ? O_RDWR : O_WRONLY) : O_RDONLY
    flags = access | (mode.create ? O_CREAT : 0) | (mode.truncate ? O_TRUNC : 0)
    descriptor = path_call(SYS_OPEN, path, flags, 0o666)
    descriptor < 0 && throw(SystemError("opening file " * repr(path), -descriptor))
    mode.append && system_call(SYS_LSEEK, descriptor, 0, SEEK_END)
    return stream_on(descriptor, "<file " * path * ">", mode.read, mode.write)
end

"Passes on a result of the system's, unless it is an error."
@inline function checked_result(operation::String, result::Int)
    check(result >= 0, throw_system_error, operation, -result)
    return result
end

"Reads more after the unread bytes, which move to the front. Tells whether there was any more."
@noinline function refill!(io::IOStream)
    io.readable || return false
    io.writable && flush(io)
    # A prompt must appear before the program waits for its answer.
    io.descriptor == 0 && runtime(:flush_output)
    unread = io.size - io.position
    old = io.bytes
    if 2 * unread >= buffer_length(old)
        io.bytes = buffer_new(UInt8, 2 * unread + READ_AHEAD)
    end
    buffer_copy!(io.bytes, 0, old, io.position, unread)
    count = runtime(:system_transfer, SYS_READ, io.descriptor, io.bytes, unread, buffer_length(io.bytes) - unread)
    io.position = 0
    io.size = count > 0 ? unread + count : unread
    return count > 0
end

check_readable(::IOStream) = nothing

"Whether a write can go ahead, after giving back to the file whatever was read ahead."
@inline is_ready_to_write(io::IOStream) = (io.writable & (io.size == 0)) || prepare_to_write(io)

@noinline function prepare_to_write(io::IOStream)
    isopen(io) || return false
    io.writable || throw_argument_error("write failed, IOStream is not writeable")
    system_call(SYS_LSEEK, io.descriptor, io.position - io.size, SEEK_CUR)
    io.position = 0
    io.size = 0
    return true
end

function write(io::IOStream, byte::UInt8)
    is_ready_to_write(io) || return 0
    checked_result("write", runtime(:write_file_byte, io.descriptor, cast_int(Int, byte)))
    return 1
end

function write_bytes(io::IOStream, bytes::Buffer{UInt8}, offset::Int, count::Int)
    is_ready_to_write(io) || return 0
    is_marked_type(UnknownText) && refuse_unknown_text(bytes, offset, offset + count)
    checked_result("write", runtime(:write_file, io.descriptor, bytes, offset, count))
    return count
end

function flush(io::IOStream)
    io.writable && checked_result("flush", runtime(:flush_file, io.descriptor))
    return nothing
end

function close(io::IOStream)
    isopen(io) || return nothing
    flushed = runtime(:flush_file, io.descriptor)
    closed = system_call(SYS_CLOSE, io.descriptor)
    io.descriptor = -1
    io.readable = false
    io.writable = false
    io.position = 0
    io.size = 0
    checked_result("close", flushed < 0 ? flushed : closed)
    return nothing
end

isopen(io::IOStream) = io.descriptor >= 0
show(io::IO, stream::IOStream) = print(io, "IOStream(", stream.name, ")")

function position(io::IOStream)
    flush(io)
    return checked_result("position", system_call(SYS_LSEEK, io.descriptor, 0, SEEK_CUR)) - (io.size - io.position)
end

seek(io::IOStream, n::Integer) = seek_from(io, Int(n), SEEK_SET)
seekend(io::IOStream) = seek_from(io, 0, SEEK_END)

function seek_from(io::IOStream, offset::Int, origin::Int)
    flush(io)
    checked_result("seek", system_call(SYS_LSEEK, io.descriptor, offset, origin))
    io.position = 0
    io.size = 0
    return io
end

function truncate(io::IOStream, n::Integer)
    seek(io, position(io))
    checked_result("truncate", system_call(SYS_FTRUNCATE, io.descriptor, Int(n)))
    return io
end

function write(path::AbstractString, first, more...)
    return open(io -> write(io, first, more...), path, "w")
end

read(path::AbstractString, args...) = open(io -> read(io, args...), path)
read!(path::AbstractString, a) = open(io -> read!(io, a), path)
readline(path::AbstractString; keep::Bool = false) = open(io -> readline(io; keep), path)
readlines(path::AbstractString; keep::Bool = false) = open(io -> readlines(io; keep), path)
readuntil(path::AbstractString, delimiter; keep::Bool = false) = open(io -> readuntil(io, delimiter; keep), path)
countlines(path::AbstractString; eol::AbstractChar = '\n') = open(io -> countlines(io; eol), path)
eachline(path::AbstractString; keep::Bool = false) = EachLine(open(path), keep, true)
