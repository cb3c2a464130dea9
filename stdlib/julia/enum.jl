# What all types made by `@enum` share. Each has one field, `value`, and the macro gives it methods of
# `instances`, `enum_names` and `enum_values`, which list its members in the order they were written.

"A type whose few values have names, and are stored as integers of type `T`."
abstract type Enum{T<:Integer} end

function enum_names end
function enum_values end

"The members of an enumerated type."
function instances end

function enum_of(::Type{E}, x::Integer) where {E<:Enum}
    x in enum_values(E) || throw_invalid_enum(nameof(E), x)
    return new(E, convert(fieldtype(E, 1), x))
end

@noinline throw_invalid_enum(name::Symbol, x::Integer) = throw_argument_error(string("invalid value for Enum ", name, ": ", x))

Integer(x::Enum) = getfield(x, :value)
(::Type{T})(x::Enum) where {T<:Integer} = T(getfield(x, :value))

isless(a::E, b::E) where {E<:Enum} = getfield(a, :value) < getfield(b, :value)
typemin(::Type{E}) where {E<:Enum} = E(minimum(enum_values(E)))
typemax(::Type{E}) where {E<:Enum} = E(maximum(enum_values(E)))

function Symbol(x::Enum)
    position = 1
    for value in enum_values(typeof(x))
        value == getfield(x, :value) && break
        position += 1
    end
    return enum_names(typeof(x))[position]
end

print(io::IO, x::Enum) = print(io, Symbol(x))

# A member of a module that `Main` does not use has the same prefix as its type.
function show(io::IO, x::Enum)
    is_compact(io) || print(io, chopsuffix(type_string(typeof(x)), String(nameof(typeof(x)))))
    print(io, x)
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
