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

function graphemes(s::AbstractString, wanted::AbstractUnitRange{<:Integer})
    first(wanted) >= 1 || throw_argument_error("starting index $(first(wanted)) is not ≥ 1")
    isempty(wanted) && return slice(s, 0, 0)
    ends = cumsum([ncodeunits(grapheme) for grapheme in graphemes(s)])
    last(wanted) <= length(ends) || throw_bounds_error(s, ncodeunits(s) + 1)
    return slice(s, first(wanted) == 1 ? 0 : ends[first(wanted)-1], ends[last(wanted)])
end

function iterate(g::GraphemeIterator, from::Int = 0)
    from < ncodeunits(g.s) || return nothing
    to = find_byte(g.starts, 0x01, from + 1, ncodeunits(g.s))
    return (slice(g.s, from, to), to)
end

eltype(::Type{<:GraphemeIterator{S}}) where {S} = part_type(S)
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
        text = join(folded_case(c) for c in text)
    end
    return decompose ? text : Unicode.normalize(text, :NFC)
end

function folded_case(c::Char)
    c in "ßẞ" && return "ss"
    # These fold to several letters, or to their capitals.
    (c in "ŉևẚ" || is_between(c, 'ﬀ', 'ﬗ') || is_between(c, 'Ꭰ', 'ᏽ') || is_between(c, 'ꭰ', 'ꮿ')) && unsupported("case folding of this text")
    return string(c == 'ı' ? c : lowercase(uppercase(c)))
end

Unicode.isassigned(c::Union{Char,Integer}) = has_category(Char(c), 1, 29)

function isequal_normalized(a::AbstractString, b::AbstractString; casefold::Bool = false, stripmark::Bool = false)
    return Unicode.normalize(a; casefold, stripmark) == Unicode.normalize(b; casefold, stripmark)
end

"Text or its code units in UTF-8, UTF-16 or UTF-32, by the width of `T`."
function transcode(::Type{T}, s::AbstractString) where {T<:Union{String,UInt8,UInt16,UInt32,Int32}}
    T === String && return String(s)
    T === UInt8 && return codeunits(String(s))
    isvalid(s) || unsupported("transcoding invalid text")
    units = T[]
    for c in s
        code = Int(c)
        T === UInt16 && code > 0xffff ? push!(units, 0xd7c0 + code >> 10, 0xdc00 + code & 0x3ff) : push!(units, code)
    end
    return units
end

function transcode(::Type{T}, units::AbstractVector{U}) where {T,U<:Union{UInt8,UInt16,UInt32,Int32}}
    T === U && return units
    U === UInt8 && return transcode(T, String(units))
    codes = Int[]
    for unit in units
        completes_pair = U === UInt16 && 0xdc00 <= unit <= 0xdfff && !isempty(codes) && 0xd800 <= codes[end] <= 0xdbff
        push!(codes, completes_pair ? (pop!(codes) - 0xd7c0) << 10 + (unit - 0xdc00) : unit)
    end
    text = String(map(Char, codes))
    return T === UInt8 ? Vector{UInt8}(text) : transcode(T, text)
end
