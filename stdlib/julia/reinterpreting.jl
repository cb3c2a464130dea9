# The bytes of an array, read as elements of another plain type. The machine is little-endian.

"The array of `T` that shares the bytes of `parent`. `IsReshaped` is always false; Julia's type has it."
struct ReinterpretArray{T,N,S,A,IsReshaped} <: AbstractArray{T,N}
    parent::A
end

function reinterpret(::Type{T}, a::AbstractArray{S,N}) where {T,S,N}
    N > 0 || unsupported("reinterpreting an array with no dimensions")
    (type_size(T) === 0 || type_size(S) === 0) && unsupported("reinterpreting elements that have no size")
    is_word(T) || refuse_padding(T)
    is_word(S) || refuse_padding(S)
    is_whole = size(a, 1) * sizeof(S) % sizeof(T) == 0
    check(is_whole, throw_argument_error, roughly("cannot reinterpret: the first dimension is not a whole number of elements"))
    a isa ReinterpretArray && return reinterpret(T, a.parent)
    return T === S ? a : ReinterpretArray{T,N,S,typeof(a),false}(a)
end

parent(a::ReinterpretArray) = a.parent
size(a::ReinterpretArray{T,N,S}) where {T,N,S} = (size(a.parent, 1) * sizeof(S) ÷ sizeof(T), tail(size(a.parent))...)
IndexStyle(::Type{<:ReinterpretArray}) = IndexLinear()

is_word(::Type{T}) where {T} = type_is_primitive(T)
word_type(::Type{T}) where {T} = sizeof(T) == 1 ? UInt8 : sizeof(T) == 2 ? UInt16 : sizeof(T) == 4 ? UInt32 : UInt64
word_of(x) = UInt64(reinterpret(word_type(typeof(x)), x))
value_of_word(::Type{T}, word::UInt64) where {T} = reinterpret(T, word % word_type(T))

function getindex(a::ReinterpretArray{T,N,S}, i::Int) where {T,N,S}
    checkbounds(a, i)
    before, skipped = divrem((i - 1) * sizeof(T), sizeof(S))
    is_word(T) && is_word(S) || return read_packed(covering_stream(a, before, skipped), T)
    word = UInt64(0)
    for k in 1:cld(sizeof(T), sizeof(S))
        word |= word_of(a.parent[before+k]) << (8 * sizeof(S) * (k - 1))
    end
    return value_of_word(T, word >> (8 * skipped))
end

function setindex!(a::ReinterpretArray{T,N,S}, x, i::Int) where {T,N,S}
    checkbounds(a, i)
    before, skipped = divrem((i - 1) * sizeof(T), sizeof(S))
    is_word(T) && is_word(S) || return store_packed!(a, convert(T, x), before, skipped)
    mask = UInt64(typemax(word_type(T))) << (8 * skipped)
    word = word_of(convert(T, x)) << (8 * skipped)
    for k in 1:cld(sizeof(T), sizeof(S))
        merged = (word_of(a.parent[before+k]) & ~mask) | (word >> (8 * sizeof(S) * (k - 1)))
        a.parent[before+k] = value_of_word(S, merged)
    end
    return a
end

"The indices of the parent's elements that share bytes with an element, which starts `skipped` bytes past `before` of them."
covering_indices(::ReinterpretArray{T,N,S}, before::Int, skipped::Int) where {T,N,S} =
    before+1:before+cld(skipped + sizeof(T), sizeof(S))

covering_stream(a, before::Int, skipped::Int) =
    seek(packed_stream(a.parent[k] for k in covering_indices(a, before, skipped)), skipped)

function store_packed!(a, x, before::Int, skipped::Int)
    io = covering_stream(a, before, skipped)
    write_packed(io, x)
    seekstart(io)
    for k in covering_indices(a, before, skipped)
        a.parent[k] = read_packed(io, eltype(a.parent))
    end
    return a
end

reinterpret(::Type{Unsigned}, x::Union{IEEEFloat,Float16}) = float_bits(x)
reinterpret(::Type{Signed}, x::Union{IEEEFloat,Float16}) = signed(float_bits(x))

# A primitive type of the program's is converted by its bits.
function reinterpret(::Type{T}, x) where {T}
    type_is_primitive(T) && type_is_primitive(typeof(x)) || return reinterpret_packed(T, x)
    sizeof(T) == sizeof(x) || error("bitcast: argument size does not match size of target type")
    return reinterpret(T, cast_int(word_type(T), x))
end
