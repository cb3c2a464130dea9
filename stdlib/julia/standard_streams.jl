# Standard output and standard error. The runtime buffers them, and ends the program if they fail.

"Standard output or standard error. While output is redirected to a file, `stdout` is one with that file's descriptor."
struct StandardStream <: IO
    descriptor::Int
end

"What Julia's standard streams are on a terminal."
abstract type Terminal <: IO end

"Whether a descriptor leads to a terminal. Only a terminal gets as far as to find that its settings have nowhere to go."
is_terminal(descriptor::Int) = system_call(SYS_IOCTL, descriptor, TCGETS, 0) == -EFAULT

"No stream has this type, which is so in Julia only away from a terminal."
const TTY = (any(is_terminal, 0:2) && unsupported("`Base.TTY` on a terminal"); Terminal)

"The output that the program started with. Where a program names `stdout`, the compiler calls `standard_output`."
const stdout = StandardStream(1)
const stderr = StandardStream(2)

"What `stdout` means now."
standard_output() = is_marked_type(StandardStream) ? redirected_output() : stdout

@inline function descriptor_of(io::StandardStream)
    descriptor = getfield(io, :descriptor)
    return is_marked_type(StandardStream) ? redirected_descriptor(descriptor) : descriptor
end

function write(io::StandardStream, byte::UInt8)
    runtime(:write_standard_byte, descriptor_of(io), cast_int(Int, byte))
    return 1
end

function write_bytes(io::StandardStream, bytes::Buffer{UInt8}, offset::Int, count::Int)
    if is_marked_type(UnknownText)
        write_known_text(descriptor_of(io), bytes, offset, add_int(offset, count))
    else
        runtime(:write_standard, descriptor_of(io), bytes, offset, count)
    end
    return count
end

function flush(::StandardStream)
    runtime(:flush_output)
    return nothing
end

takes_color(io::IO) = false
function takes_color(io::StandardStream)
    return is_terminal(descriptor_of(io)) && isempty(get(ENV, "NO_COLOR", "")) && get(ENV, "TERM", "dumb") != "dumb"
end

isopen(::StandardStream) = true
isreadable(::StandardStream) = false
iswritable(::StandardStream) = true
close(::StandardStream) = unsupported("closing standard output or standard error")
show(io::IO, ::StandardStream) = unsupported("showing standard output or standard error")
