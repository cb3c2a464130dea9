# Floats to and from text. The runtime finds the digits.

@inline format_shortest(x::Float64, bytes::Buffer{UInt8}) = runtime(:format_float, x, bytes, 0)
@inline format_shortest(x::Float32, bytes::Buffer{UInt8}) = runtime(:format_single, cast_float(Float64, x), bytes, 0)

"Writes the float as `io` wants it at the start of `bytes`, and returns the length."
@inline function format_for(io::IO, x::Union{Float32,Float64}, bytes::Buffer{UInt8})
    is_compact(io) || return format_shortest(x, bytes)
    return runtime(:format_compact, Float64(x), x isa Float32, bytes, 0)
end

function print(io::IO, x::Union{Float32,Float64})
    x isa Float64 && has_own_method(show, io, x) && return print_as_shown(io, x)
    bytes = buffer_new(UInt8, number_room())
    write_bytes(io, bytes, 0, format_for(io, x, bytes))
    return nothing
end

function string(x::Union{Float32,Float64})
    bytes = buffer_new(UInt8, number_room())
    return copy_string(bytes, 0, format_shortest(x, bytes))
end

show(io::IO, x::Float64) = print(io, x)
show(io::IO, x::Float32) = show_single(io, x, !is_compact(io))
function show_typed(io::IO, x::Float32, ::Type{T}) where {T<:Union{Float32,Nothing,Missing}}
    return has_own_method(show, io, x) ? show_own(io, x, T) : show_single(io, x, false)
end

"Writes `f` for an exponent's `e`. If `marks_type`, even a number with no exponent shows its type."
function show_single(io::IO, x::Float32, marks_type::Bool)
    bytes = buffer_new(UInt8, number_room())
    size = format_for(io, x, bytes)
    mark = find_byte(bytes, UInt8('e'), 0, size)
    mark < size && buffer_set!(bytes, mark, UInt8('f'))
    write_bytes(io, bytes, 0, size)
    marks_type && mark == size && write(io, isfinite(x) ? "f0" : "32")
    return nothing
end

function tryparse(::Type{T}, s::AbstractString) where {T<:Union{Float32,Float64}}
    text = s isa DenseString ? s : String(s)
    x = runtime(:parse_float, text_bytes(text), text_offset(text), ncodeunits(text), T === Float32)
    return bitcast(Int64, x) == -1 ? nothing : T(x)
end

function parse(::Type{T}, s::AbstractString) where {T<:Union{Float32,Float64}}
    x = tryparse(T, s)
    return x === nothing ? throw_unparsed_float(T, String(s)) : x
end

@noinline throw_unparsed_float(::Type{T}, s::String) where {T} = throw_argument_error(string("cannot parse ", repr(s), " as ", T))
