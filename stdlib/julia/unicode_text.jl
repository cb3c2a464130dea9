# The standard library `Unicode`: graphemes and normal forms.

struct GraphemeIterator{S<:AbstractString}
    s::S
    starts::Buffer{UInt8}
end

"The parts of a string that a reader takes for one character each."
function graphemes(s::AbstractString)
    starts = buffer_new(UInt8, ncodeunits(s))
    runtime(:mark_graphemes, String(s).bytes, starts)
    return GraphemeIterator(s, starts)
end

function iterate(g::GraphemeIterator, from::Int = 0)
    from < ncodeunits(g.s) || return nothing
    to = find_byte(g.starts, 0x01, from + 1, ncodeunits(g.s))
    return (slice(g.s, from, to), to)
end

eltype(::Type{<:GraphemeIterator}) = SubString{String}
length(g::GraphemeIterator) = count(Returns(true), g)
show(io::IO, g::GraphemeIterator) = print(io, "length-", length(g), " ", "GraphemeIterator{", typeof(g.s), "} for \"", g.s, "\"")

function Unicode.normalize(s::AbstractString, form::Symbol)
    number = findfirst(==(form), (:NFC, :NFD, :NFKC, :NFKD))
    number === nothing && throw_argument_error(":$form is not one of :NFC, :NFD, :NFKC, :NFKD")
    text = String(s).bytes
    size = runtime(:normalize_text, number - 1, text, buffer_new(UInt8, 0))
    size < 0 && error("Invalid UTF-8 string")
    bytes = buffer_new(UInt8, size)
    runtime(:normalize_text, number - 1, text, bytes)
    return new(String, bytes)
end

function Unicode.normalize(s::AbstractString; compose::Bool = true, decompose::Bool = false, compat::Bool = false, stripmark::Bool = false, casefold::Bool = false, others...)
    isempty(others) && (compose || decompose) || unsupported("these options of Unicode.normalize")
    text = Unicode.normalize(s, compat ? :NFKD : :NFD)
    if stripmark
        text = filter(c -> !has_category(c, 6, 8), text)
    end
    if casefold
        isascii(text) || unsupported("case folding of text that is not ASCII")
        text = lowercase(text)
    end
    return decompose ? text : Unicode.normalize(text, :NFC)
end

Unicode.isassigned(c::Union{Char,Integer}) = has_category(Char(c), 1, 29)
