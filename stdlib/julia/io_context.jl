# `IOContext`. It has no type parameter, so each `show` is compiled once for all contexts, whatever they wrap.

mutable struct IOProperty
    key::Symbol
    value::Any
    next::Union{Nothing,IOProperty}
end

# The containers that are being shown, innermost first.
mutable struct ShownValue
    value::Any
    outer::Union{Nothing,ShownValue}
end

"A stream with properties, such as `:compact` and `:limit`, that tell `show` how to write."
mutable struct IOContext <: IO
    io::IO
    properties::Union{Nothing,IOProperty}
    shown::Union{Nothing,ShownValue}
    IOContext(io::IO, properties::Union{Nothing,IOProperty}, shown::Union{Nothing,ShownValue}) =
        new(io, properties, shown)
end

IOContext(io::IO) = IOContext(io, nothing, nothing)
IOContext(io::IOContext) = io
IOContext(io::IO, source::IO) = IOContext(IOContext(io).io, IOContext(source).properties, IOContext(source).shown)
IOContext(io::IO, pair::Pair, more::Pair...) = IOContext(with_property(io, pair.first, pair.second), more...)

function with_property(io::IO, key::Symbol, value)
    context = IOContext(io)
    return IOContext(context.io, new(IOProperty, key, value, context.properties), context.shown)
end

with_context(io::IO, ::Nothing) = io
with_context(io::IO, context::Union{IO,Pair}) = IOContext(io, context)
with_context(io::IO, context::Tuple) = IOContext(io, context...)

unwrap_io(io::IOContext) = io.io
write(io::IOContext, byte::UInt8) = write(io.io, byte)
write_bytes(io::IOContext, bytes::Buffer{UInt8}, offset::Int, count::Int) = write_bytes(io.io, bytes, offset, count)

read(io::IOContext, ::Type{UInt8}) = read(io.io, UInt8)
peek(io::IOContext, ::Type{T}) where {T} = peek(io.io, T)
eof(io::IOContext) = eof(io.io)
flush(io::IOContext) = flush(io.io)
close(io::IOContext) = close(io.io)
isopen(io::IOContext) = isopen(io.io)
isreadable(io::IOContext) = isreadable(io.io)
iswritable(io::IOContext) = iswritable(io.io)

in(pair::Pair, io::IO) = haskey(io, pair.first) && io[pair.first] === pair.second

find_property(::IO, key) = nothing

function find_property(io::IOContext, key)
    property = io.properties
    while property !== nothing && property.key !== key
        property = property.next
    end
    return property
end

haskey(io::IO, key) = find_property(io, key) !== nothing

@constprop function get(io::IO, key, default)
    property = find_property(io, key)
    property === nothing || return property.value
    key === :color && takes_color(unwrap_io(io)) && return true
    # Containers hand this to their elements as an argument, and not in the stream.
    return key === :typeinfo ? element_typeinfo(io, default) : default
end

getindex(io::IO, key::Symbol) = haskey(io, key) ? get(io, key, nothing) : throw_key_error(key)

function is_set(io::IOContext, key::Symbol)
    property = find_property(io, key)
    return property !== nothing && property.value === true
end

is_compact(::IO) = false
is_compact(io::IOContext) = is_set(io, :compact)
is_limited(::IO) = false
is_limited(io::IOContext) = is_set(io, :limit)

typeinfo(::IO) = Any

function typeinfo(io::IOContext)
    property = find_property(io, :typeinfo)
    known = property === nothing ? Any : property.value
    return known isa Type ? known : Any
end

"The rows and columns that output should fit."
displaysize() = (parse(Int, get(ENV, "LINES", "24")), parse(Int, get(ENV, "COLUMNS", "80")))

function displaysize(io::IO)
    given = get(io, :displaysize, nothing)
    given isa Tuple{Int,Int} && return given
    stream = unwrap_io(io)
    stream isa StandardStream && is_terminal(descriptor_of(stream)) && unsupported("the size of a terminal")
    return displaysize()
end

all_fields(test, ::Type{T}) where {T} = all_fields(test, T, Val(nfields(field_names(T))))
all_fields(test, ::Type{T}, ::Val{0}) where {T} = true
all_fields(test, ::Type{T}, ::Val{n}) where {T,n} = test(fieldtype(T, n)) && all_fields(test, T, Val(n - 1))

# Whether values of a type plainly hold no struct that could lead back to them.
is_flat(::Type{T}) where {T} = type_is_bits(T) || T <: Union{Number,AbstractString,Symbol,Nothing,Missing}
is_flat(::Type{T}) where {T<:Union{AbstractArray,AbstractSet,AbstractDict}} = is_flat_container(T)
is_flat(::Type{T}) where {T<:Union{Tuple,NamedTuple,Pair}} = type_is_concrete(T) && all_fields(is_flat, T)
is_flat(::Type{VarTuple{T}}) where {T} = is_flat(T)
is_flat(::Type{Union{}}) = true

is_flat_container(::Type{T}) where {T} =
    type_is_concrete(T) && T <: Union{Array,BitArray,Set,Dict,AbstractRange} && is_flat(eltype(T))

is_acyclic(::Type{T}) where {T} = is_flat(T) || (type_is_concrete(T) && all_fields(is_flat, T))

can_be_cyclic(x) = !is_acyclic(typeof(x))
can_be_cyclic(x::Union{AbstractArray,AbstractSet,AbstractDict,VarTuple}) = !is_acyclic(eltype(x))
can_be_cyclic(t::Tuple) = !is_flat_value(t)

# Element by element, since the types of a tuple of unions can be past counting.
is_flat_value(x) = is_flat(typeof(x))
is_flat_value(t::VarTuple) = is_flat(typeof(t))
function is_flat_value(t::Tuple)
    for i in 1:nfields(t)
        is_flat_value(tuple_item(t, i - 1)) || return false
    end
    return true
end

# The stream for the parts of `x`. Only a type that can hold itself pays for a context.
function inside(io::IO, x)
    can_be_cyclic(x) || return io
    context = IOContext(io)
    return IOContext(context.io, context.properties, new(ShownValue, x, context.shown))
end

# If `x` is already being shown further out, says how far out, and returns true.
show_circular(::IO, x) = false

function show_circular(io::IOContext, x)
    can_be_cyclic(x) || return false
    shown = io.shown
    depth = 1
    while shown !== nothing
        value = shown.value
        if is_same_value(value, x)
            print(io, "#= circular reference @-", depth, " =#")
            return true
        end
        shown = shown.outer
        depth += 1
    end
    return false
end

is_same_value(value, x::T) where {T} = value isa T && value === x
is_same_value(value, t::VarTuple) = value isa VarTuple && value === t
function is_same_value(value, t::Tuple)
    value isa Tuple && length(value) == length(t) || return false
    for i in 1:nfields(t)
        (value isa VarTuple ? value[i] : tuple_item(value, i - 1)) === tuple_item(t, i - 1) || return false
    end
    return true
end
