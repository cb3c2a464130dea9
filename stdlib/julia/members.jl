# Remembering which values have been met, for `unique` and the set operations on arrays.

"The type for a set of the elements: their own where it is declared or inferred."
function member_type(itr)
    R = inferred_eltype(itr)
    type_is_concrete(R) && return R
    return IteratorEltype(itr) isa HasEltype ? eltype(itr) : Any
end

"A set that serves only to remember values. Small integers and ASCII characters are bits, and need no table."
mutable struct Members{T}
    low::UInt64
    high::UInt64
    others::Union{Nothing,Set{T}}
end

no_members(::Type{T}) where {T} = new(Members{T}, UInt64(0), UInt64(0), nothing)

"The bit from 0 to 127 that stands for `x` among values of type `T`, or -1."
@inline function member_bit(::Type{T}, x) where {T}
    T === Char && return x isa AbstractChar && isascii(x) ? Int(x) : -1
    T <: WordInteger && x isa Number && type_is_concrete(T) || return -1
    x isa T && return 0 <= x < 128 ? Int(x) : -1
    return something(findfirst(isequal(x), 0:127), 0) - 1
end

@inline function has_member(members::Members{T}, x) where {T}
    bit = member_bit(T, x)
    bit >= 0 && return isodd(ifelse(bit < 64, members.low, members.high) >> (bit & 63))
    others = members.others
    return others !== nothing && x in others
end

"Adds `x`, and tells whether it was new."
@inline function is_added!(members::Members{T}, x) where {T}
    bit = member_bit(T, x)
    bit < 0 && return is_added_to_table!(members, x)
    is_new = !has_member(members, x)
    flag = UInt64(1) << (bit & 63)
    bit < 64 ? (members.low |= flag) : (members.high |= flag)
    return is_new
end

function is_added_to_table!(members::Members{T}, x) where {T}
    members.others === nothing && (members.others = Set{T}())
    others = members.others::Set{T}
    before = length(others)
    return length(push!(others, x)) > before
end

"A predicate that is true the first time that it meets each value of `f` on the elements of `itr`."
function first_meetings(f, itr)
    seen = no_members(member_type(Generator(f, itr)))
    return x -> is_added!(seen, f(x))
end

"A predicate that is true of the elements of `itr`."
function membership(itr)
    itr isa AbstractSet && return x -> x in itr
    if itr isa AbstractRange{<:Integer}
        return x -> x isa Real ? x in itr && !isequal(x, -0.0) : x isa Number && any(isequal(x), itr)
    end
    members = no_members(member_type(itr))
    foreach(x -> is_added!(members, x), itr)
    return x -> has_member(members, x)
end
