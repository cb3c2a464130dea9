# `deepcopy`. An object that is reached twice is copied once, so shared parts and cycles keep their shape.

"A copy of `x` that shares nothing mutable with it."
deepcopy(x) = is_unchanging(typeof(x)) ? x : deepcopy_internal(x, IdDict{Any,Any}())
deepcopy(items::BufferArray) = is_unchanging(eltype(items)) ? copy(items) : deepcopy_internal(items, IdDict{Any,Any}())

function is_unchanging(::Type{T}) where {T}
    T === BigInt && return !is_marked_type(BigIdentity)
    return type_is_bits(T) || T <: Union{AbstractString,Symbol,Type,Module,Regex}
end

function deepcopy_internal(x::T, copies::IdDict) where {T}
    is_unchanging(T) && return x
    x isa BigInt && return get!(() -> another(x), copies, x)::BigInt
    x isa Union{Tuple,NamedTuple} && return map(part -> deepcopy_internal(part, copies), x)
    type_is_mutable(T) || return new(T, map(part -> deepcopy_internal(part, copies), defined_fields(x, Val(1)))...)
    haskey(copies, x) && return copies[x]::T
    x isa Dict && type_is_bits(eltype(x)) && return copies[x] = copy(x)
    result = x isa Dict ? empty(x) : x isa BufferArray ? copy(x) : new(T, defined_fields(x, Val(1))...)
    copies[x] = result
    copy_parts!(result, x, copies)
    result
end

function defined_fields(x, ::Val{i}) where {i}
    i <= nfields(x) && isdefined(x, i) ? (getfield(x, i), defined_fields(x, Val(i + 1))...) : ()
end

copy_parts!(to, from, copies) = copy_fields!(to, from, copies, Val(nfields(from)))
copy_fields!(to, from, copies, ::Val{0}) = nothing

function copy_fields!(to, from, copies, ::Val{n}) where {n}
    copy_fields!(to, from, copies, Val(n - 1))
    isdefined(from, n) && !is_unchanging(fieldtype(typeof(from), n)) || return nothing
    setfield!(to, n, deepcopy_internal(getfield(from, n), copies))
    nothing
end

function copy_parts!(to::BufferArray, from, copies)
    is_unchanging(eltype(to)) && return nothing
    for i in 1:length(from)
        isassigned(from, i) && (to[i] = deepcopy_internal(from[i], copies))
    end
end

# The copy grows from the smallest size, as Julia's does, so its order may differ from the original's.
function copy_parts!(to::Dict, from, copies)
    for (key, value) in from
        to[deepcopy_internal(key, copies)] = deepcopy_internal(value, copies)
    end
end
