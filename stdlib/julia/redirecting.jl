# Leading the standard streams elsewhere. The descriptor itself is changed, so the runtime's buffer serves as before.

"A copy of each standard descriptor from before it was first redirected, or 0."
const ORIGINAL_DESCRIPTORS = buffer_new(Int, 3)

"The descriptor of the stream that `stdout` stands for, less 1."
const CURRENT_OUTPUT = buffer_new(Int, 1)

redirected_output() = new(StandardStream, add_int(buffer_get(CURRENT_OUTPUT, 0), 1))

"The descriptor that now leads where a stream's did when the stream was named."
function redirected_descriptor(descriptor::Int)
    eq_int(descriptor, getfield(redirected_output(), :descriptor)) && return 1
    return eq_int(descriptor, 1) ? buffer_get(ORIGINAL_DESCRIPTORS, 1) : descriptor
end

"What stands for `devnull`."
const NULL_FILE = open("/dev/null", "r+")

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
    outer_output = buffer_get(CURRENT_OUTPUT, 0)
    redirect(descriptor, target)
    try
        return f()
    finally
        descriptor == 1 && buffer_set!(CURRENT_OUTPUT, 0, outer_output)
        lead_descriptor(descriptor, outer)
        system_call(SYS_CLOSE, outer)
        read_ahead === nothing || set_read_ahead!(stdin, read_ahead)
    end
end

function redirect(descriptor::Int, target::RedirectTarget)
    if buffer_get(ORIGINAL_DESCRIPTORS, descriptor) == 0
        buffer_set!(ORIGINAL_DESCRIPTORS, descriptor, system_call(SYS_DUP, descriptor))
    end
    stream = target isa DevNull ? NULL_FILE : target
    flush(stream)
    source = stream isa StandardStream ? descriptor_of(stream) : stream.descriptor
    lead_descriptor(descriptor, stream.descriptor == descriptor ? buffer_get(ORIGINAL_DESCRIPTORS, descriptor) : source)
    if descriptor == 1
        mark_type(StandardStream)
        buffer_set!(CURRENT_OUTPUT, 0, stream.descriptor - 1)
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
