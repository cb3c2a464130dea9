# Writing to any IO. A type of IO needs only `write(io, ::UInt8)`; `write_bytes` makes it fast.

abstract type IO end

"The IO that an `IOContext` stands for."
unwrap_io(io::IO) = io

write(io::IO, byte::UInt8) = error(string(typeof(io), " does not support byte I/O"))

"Writes `count` bytes that start at `offset`, counted from 0, and returns how many it wrote."
function write_bytes(io::IO, bytes::Buffer{UInt8}, offset::Int, count::Int)
    written = 0
    for i in 0:count-1
        written += write(io, buffer_get(bytes, offset + i))
    end
    return written
end

"Writes a byte `count` times, or not at all if that is negative."
function write_repeated(io::IO, byte::UInt8, count::Int)
    while count > 0
        write(io, byte)
        count -= 1
    end
    return nothing
end

"The room that the runtime needs to write any number."
@inline number_room() = 40

"Writes an integer's decimal digits."
function write_decimal(io::IO, x::Int64)
    bytes = buffer_new(UInt8, number_room())
    write_bytes(io, bytes, 0, runtime(:format_int, x, bytes, 0))
    return nothing
end

function write(io::IO, first, second, more...)
    written = write(io, first) + write(io, second)
    for x in more
        written += write(io, x)
    end
    return written
end

write(io::IO, x::Bool) = write(io, cast_int(UInt8, x))
write(io::IO, x::Float64) = write(io, bitcast(UInt64, x))
write(io::IO, x::Float32) = write(io, bitcast(UInt32, x))
write(io::IO, z::Complex) = write(io, real(z), imag(z))
write(io::IO, x::RefValue) = write(io, [x[]])
write(io::IO, x::Rational) = write(io, numerator(x), denominator(x))

function write(io::IO, x::BitInteger)
    bytes = buffer_new(UInt8, sizeof(x))
    for i in 0:sizeof(x)-1
        buffer_set!(bytes, i, (x >> 8i) % UInt8)
    end
    return write_bytes(io, bytes, 0, sizeof(x))
end

write(io::IO, a::Array{UInt8}) = write_bytes(io, a.buffer, a.offset, length(a))
write(io::IO, a::BitArray) = write(io, packed_chunks(a))

function write(io::IO, a::AbstractArray)
    isbitstype(eltype(a)) || error("`write` is not supported on non-isbits arrays")
    written = 0
    for x in a
        written += write_element(io, x)
    end
    return written
end

write_element(io::IO, x::Number) = write(io, x)
write_element(io::IO, c::Char) = write(io, reinterpret(UInt32, c))

function write_element(io::IO, x)
    refuse_padding(typeof(x))
    return write_packed(io, x)
end

write(to::IO, from::IO) = write(to, read(from))

flush(io::IO) = nothing
lock(io::IO) = nothing
unlock(io::IO) = nothing

"The IO that takes everything and gives nothing."
struct DevNull <: IO end

const devnull = DevNull()

write(::DevNull, ::UInt8) = 1
write_bytes(::DevNull, ::Buffer{UInt8}, offset::Int, count::Int) = count
read(::DevNull, ::Type{UInt8}) = throw(EOFError())
eof(::DevNull) = true
close(::DevNull) = nothing
isopen(::DevNull) = true
isreadable(::DevNull) = false
iswritable(::DevNull) = true

const ENDIAN_BOM = 0x04030201
