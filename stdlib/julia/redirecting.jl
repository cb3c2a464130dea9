# Leading the standard streams elsewhere. The descriptor itself is changed, so `stdout` stays the same object.

"A copy of each standard descriptor from before it was first redirected, or 0."
const ORIGINAL_DESCRIPTORS = buffer_new(Int, 3)

const RedirectTarget = Union{StandardStream,IOStream,DevNull}

"Leads a standard stream to `target`: from now on, or while `f` runs. Its own stream leads it back."
redirect_stdout(args...) = redirect(1, args...)
redirect_stderr(args...) = redirect(2, args...)
redirect_stdin(args...) = redirect(0, args...)

function redirect_stdio(f::Function; stdin = nothing, stderr = nothing, stdout = nothing)
    if stdout isa AbstractString && stdout == stderr
        return open(io -> redirect_stdio(f; stdin, stderr = io, stdout = io), stdout, "w")
    end
    return redirect(0, () -> redirect(2, () -> redirect(1, f, stdout), stderr), stdin)
end

redirect(descriptor::Int, f::Function, ::Nothing) = f()

function redirect(descriptor::Int, f::Function, path::AbstractString)
    return open(io -> redirect(descriptor, f, io), path, descriptor == 0 ? "r" : "w")
end

function redirect(descriptor::Int, f::Function, target::RedirectTarget)
    outer = system_call(SYS_DUP, descriptor)
    read_ahead = descriptor == 0 ? consume!(stdin, stdin.size - stdin.position, stdin.size - stdin.position) : nothing
    redirect(descriptor, target)
    try
        return f()
    finally
        lead_descriptor(descriptor, outer)
        system_call(SYS_CLOSE, outer)
        read_ahead === nothing || set_read_ahead!(stdin, read_ahead)
    end
end

function redirect(descriptor::Int, target::RedirectTarget)
    if buffer_get(ORIGINAL_DESCRIPTORS, descriptor) == 0
        buffer_set!(ORIGINAL_DESCRIPTORS, descriptor, system_call(SYS_DUP, descriptor))
    end
    if target isa DevNull
        open(io -> lead_descriptor(descriptor, io.descriptor), "/dev/null", "r+")
    else
        flush(target)
        leads_back = target.descriptor == descriptor
        lead_descriptor(descriptor, leads_back ? buffer_get(ORIGINAL_DESCRIPTORS, descriptor) : target.descriptor)
    end
    descriptor == 0 && set_read_ahead!(stdin, buffer_new(UInt8, 0))
    return target
end

"To a new pipe, whose two ends are returned. A file stands for it, since nothing else runs that could empty a full one."
function redirect(descriptor::Int)
    descriptor == 0 && unsupported("redirect_stdin to a pipe")
    path, writer = mktemp(; cleanup = false)
    reader = open(path)
    rm(path)
    redirect(descriptor, writer)
    return (out = reader, in = writer)
end

function lead_descriptor(descriptor::Int, target::Int)
    flush(stdout)
    system_call(SYS_DUP2, target, descriptor)
end

function set_read_ahead!(io::IOStream, bytes::Buffer{UInt8})
    io.bytes = bytes
    io.position = 0
    io.size = buffer_length(bytes)
end
