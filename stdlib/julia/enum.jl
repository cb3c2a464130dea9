# What all types made by `@enum` share. Each is a primitive type, and the macro gives it methods of
# `instances`, `enum_names` and `enum_values`, which list its members in the order they were written.

"A type whose few values have names, and are stored as integers of type `T`."
abstract type Enum{T<:Integer} end

function enum_names end
function enum_values end

"The members of an enumerated type."
function instances end

function enum_of(::Type{E}, x::Integer) where {E<:Enum}
    x in enum_values(E) || throw_invalid_enum(nameof(E), x)
    return bitcast(E, convert(enum_base(E), x))
end

@noinline throw_invalid_enum(name::Symbol, x::Integer) = throw_argument_error(string("invalid value for Enum ", name, ": ", x))

enum_base(::Type{<:Enum{T}}) where {T} = T
Integer(x::Enum{T}) where {T} = bitcast(T, x)
(::Type{T})(x::Enum) where {T<:Integer} = T(Integer(x))

isless(a::E, b::E) where {E<:Enum} = Integer(a) < Integer(b)
typemin(::Type{E}) where {E<:Enum} = E(minimum(enum_values(E)))
typemax(::Type{E}) where {E<:Enum} = E(maximum(enum_values(E)))

function Symbol(x::Enum)
    position = 1
    for value in enum_values(typeof(x))
        value == Integer(x) && return enum_names(typeof(x))[position]
        position += 1
    end
    return unsupported("naming a value that its enumerated type lacks")
end

reinterpret(::Type{T}, x::Enum) where {T} = reinterpret(T, Integer(x))
bitstring(x::Enum) = bitstring(Integer(x))
write(io::IO, x::Enum) = write(io, Integer(x))
read(io::IO, ::Type{E}) where {E<:Enum} = E(read(io, enum_base(E)))

print(io::IO, x::Enum) = print(io, Symbol(x))

# A member that `Main` does not see is written with its module.
function show(io::IO, x::Enum)
    Symbol(x) in hidden_members(typeof(x)) && !is_compact(io) && print(io, type_home(typeof(x)))
    print(io, Symbol(x))
end

function show(io::IO, ::PlainText, x::Enum)
    print(io, x, "::", nameof(typeof(x)), " = ")
    show(io, Integer(x))
end

function show(io::IO, ::PlainText, ::Type{E}) where {E<:Enum}
    isconcretetype(E) || return show(io, E)
    print(io, "Enum ", E, ":")
    for x in instances(E)
        print(io, "\n", x, " = ")
        show(io, Integer(x))
    end
end
