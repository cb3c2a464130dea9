# Standard output and standard error. The runtime buffers them, and ends the program if they fail.

"Standard output or standard error, wherever it leads."
struct TTY <: IO
    descriptor::Int
end

const stdout = TTY(1)
const stderr = TTY(2)

"For the macros, whose expansions can call the library but not read its constants."
standard_output() = stdout

function write(io::TTY, byte::UInt8)
    runtime(:write_standard_byte, getfield(io, :descriptor), cast_int(Int, byte))
    return 1
end

function write_bytes(io::TTY, bytes::Buffer{UInt8}, offset::Int, count::Int)
    runtime(:write_standard, getfield(io, :descriptor), bytes, offset, count)
    return count
end

function flush(::TTY)
    runtime(:flush_output)
    return nothing
end

isopen(::TTY) = true
isreadable(::TTY) = false
iswritable(::TTY) = true
close(::TTY) = unsupported("closing standard output or standard error")
show(io::IO, ::TTY) = unsupported("showing standard output or standard error")

redirect_stdout(f::Function, target::IO) = redirected(f, 1, target)
redirect_stderr(f::Function, target::IO) = redirected(f, 2, target)
redirect_stdout(target...) = unsupported("redirect_stdout without a function")
redirect_stderr(target...) = unsupported("redirect_stderr without a function")

redirected(f, descriptor::Int, ::DevNull) = open(io -> redirected(f, descriptor, io), "/dev/null", "w")

"Calls `f` while the descriptor leads where `target` does."
function redirected(f, descriptor::Int, target::Union{TTY,IOStream})
    flush(target)
    flush(stdout)
    original = system_call(SYS_DUP, descriptor)
    system_call(SYS_DUP2, target.descriptor, descriptor)
    try
        return f()
    finally
        flush(stdout)
        system_call(SYS_DUP2, original, descriptor)
        system_call(SYS_CLOSE, original)
    end
end
