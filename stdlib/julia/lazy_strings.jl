# `lazy"..."`: a string that is put together when it is first read.

mutable struct LazyString <: AbstractString
    parts::Tuple
    str::Union{String,Nothing}
    LazyString(parts...) = new(parts, nothing)
end

function String(s::LazyString)
    s.str === nothing && (s.str = string(s.parts...))
    return s.str::String
end

text_bytes(s::LazyString) = text_bytes(String(s))
ncodeunits(s::LazyString) = ncodeunits(String(s))
codeunit(s::LazyString) = UInt8
codeunit(s::LazyString, i::Integer) = codeunit(String(s), i)
isvalid(s::LazyString, i::Integer) = isvalid(String(s), i)
iterate(s::LazyString, i::Integer = 1) = iterate(String(s), i)
print(io::IO, s::LazyString) = print(io, String(s))
