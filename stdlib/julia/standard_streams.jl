# Standard output and standard error. The runtime buffers them, and ends the program if they fail.

"Standard output or standard error, wherever it leads."
struct StandardStream <: IO
    descriptor::Int
end

"No stream counts as a terminal, which is so for Julia whenever output goes to a file or a pipe."
abstract type TTY <: IO end

const stdout = StandardStream(1)
const stderr = StandardStream(2)

"For the macros, whose expansions can call the library but not read its constants."
standard_output() = stdout

function write(io::StandardStream, byte::UInt8)
    runtime(:write_standard_byte, getfield(io, :descriptor), cast_int(Int, byte))
    return 1
end

function write_bytes(io::StandardStream, bytes::Buffer{UInt8}, offset::Int, count::Int)
    runtime(:write_standard, getfield(io, :descriptor), bytes, offset, count)
    return count
end

function flush(::StandardStream)
    runtime(:flush_output)
    return nothing
end

isopen(::StandardStream) = true
isreadable(::StandardStream) = false
iswritable(::StandardStream) = true
close(::StandardStream) = unsupported("closing standard output or standard error")
show(io::IO, ::StandardStream) = unsupported("showing standard output or standard error")
