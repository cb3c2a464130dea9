# Plain values as bytes, field after field, with no padding.

is_packed_leaf(::Type{T}) where {T} = isprimitivetype(T)
packed_size(::Type{T}) where {T} = is_packed_leaf(T) ? sizeof(T) : +(0, map(packed_size, fieldtypes(T))...)

function write_packed(io::IO, x)
    x isa Union{MachineNumber,Float16} && return write(io, x)
    is_packed_leaf(typeof(x)) && return write(io, cast_int(word_type(typeof(x)), x))
    return +(0, ntuple(i -> write_packed(io, getfield(x, i)), Val(nfields(x)))...)
end

function read_packed(io::IO, ::Type{T}) where {T}
    T <: Union{MachineNumber,Float16} && return read(io, T)
    is_packed_leaf(T) && return cast_int(T, read(io, word_type(T)))
    fields = map(F -> read_packed(io, F), fieldtypes(T))
    return T <: Tuple ? fields : new(T, fields...)
end

"A stream of the bytes of some values, ready to be read."
function packed_stream(values)
    io = IOBuffer()
    for x in values
        write_packed(io, x)
    end
    return seekstart(io)
end

"Arrays keep the padding of their elements, whose bytes are arbitrary."
function refuse_padding(::Type{T}) where {T}
    isbitstype(T) && packed_size(T) == sizeof(T) || unsupported("the bytes of an array of " * type_string(T))
    return nothing
end

function reinterpret_packed(::Type{T}, x) where {T}
    isbitstype(T) || throw_argument_error("Target type for `reinterpret` must be isbits")
    isbits(x) || throw_argument_error("Source type for `reinterpret` must be isbits")
    packed_size(T) == packed_size(typeof(x)) || throw_argument_error(roughly("Packed sizes of types do not match"))
    return read_packed(packed_stream((x,)), T)
end

"The words in which Julia keeps the bits, the first bit lowest."
function packed_chunks(a::BitArray)
    chunks = zeros(UInt64, cld(length(a), 64))
    for (i, bit) in enumerate(a)
        chunks[fld1(i, 64)] |= UInt64(bit) << (mod1(i, 64) - 1)
    end
    return chunks
end
