# `show` of single values, structs, tuples and pairs.
#
# A container that has named the type of its elements shows them with `show_typed(io, x, T)`, which may leave out
# what `T` has said. `T` is an argument and not a property of the stream, so all of this is decided when compiling.

"Writes a value as source text."
show(x) = show(standard_output(), x)
show(io::IO, x) = show_default(io, x)

show_typed(io::IO, x, ::Type{T}) where {T} = has_own_method(show, io, x) ? show_own(io, x, T) : show(io, x)

# The types whose `show_known(io, x, T)` uses `T`.
const Composite = Union{Tuple,NamedTuple,Pair,Some,AbstractArray,AbstractDict,AbstractSet}

show(io::IO, x::Composite) = show_known(io, x, typeinfo(io))

function show_typed(io::IO, x::Composite, ::Type{T}) where {T}
    return has_own_method(show, io, x) ? show_own(io, x, T) : show_known(io, x, T)
end

"The stream to which a method of the program's is showing an element, and the type that its container has named."
mutable struct ShownElement
    io::IO
    type::Type
end

const SHOWN_ELEMENT = new(RefValue{Union{Nothing,ShownElement}}, nothing)

"Calls the program's own `show`, which may ask for `T` as the stream's `:typeinfo`."
function show_own(io::IO, x, ::Type{T}) where {T}
    is_marked_type(ShownElement) || return show(io, x)
    outer = SHOWN_ELEMENT[]
    SHOWN_ELEMENT[] = new(ShownElement, unwrap_io(io), T)
    show(io, x)
    SHOWN_ELEMENT[] = outer
    return nothing
end

function element_typeinfo(io::IO, default)
    mark_type(ShownElement)
    shown = SHOWN_ELEMENT[]
    return shown !== nothing && shown.io === unwrap_io(io) && shown.type !== Any ? shown.type : default
end

show(io::IO, ::Nothing) = print(io, "nothing")
show(io::IO, ::Missing) = print(io, "missing")
function show(io::IO, T::Type)
    refuse_guessed(T)
    print(io, type_text(io, T))
end
show(io::IO, m::Module) = print(io, type_string(m))

type_text(io::IO, ::Type{T}) where {T} = is_compact(io) ? compact_type_string(T) : type_string(T)

function show_default(io::IO, x)
    has_own_method(show, io, typeof(x)) ? show(io, typeof(x)) : print(io, type_text(io, typeof(x)))
    print(io, "(")
    if type_is_primitive(typeof(x))
        show(io, cast_int(word_type(typeof(x)), x))
    elseif !show_circular(io, x)
        inner = inside(io, x)
        for i in 1:nfields(x)
            i > 1 && print(io, ", ")
            isdefined(x, i) ? show_typed(inner, getfield(x, i), Any) : print(io, "#undef")
        end
    end
    print(io, ")")
end

# The type of a named function is written `typeof(name)`, with the module if the name needs one.
function function_name(f::Function)
    type_is_closure(typeof(f)) && unsupported("showing an anonymous or a local function")
    text = type_string(typeof(f))
    return startswith(text, "typeof(") ? slice(text, 7, ncodeunits(text) - 1) : nothing
end

function show(io::IO, f::Function)
    name = function_name(f)
    name === nothing && return show_default(io, f)
    is_compact(io) && return print(io, name_of(f))
    # A function of the program's is written with its module, even if that is Main.
    is_library_function(f) ? print(io, name) : print(io, type_home(typeof(f)), name_of(f))
end

# The paths of the program's modules start with `Main`, and none of the library's starts with that letter.
is_library_function(f::Function) = !eq_int(buffer_get(getfield(type_home(typeof(f)), :bytes), 0), 0x4d)

function print(io::IO, f::Function)
    type_is_closure(typeof(f)) || function_name(f) !== nothing || return show(io, f)
    print(io, nameof(f))
end

show(io::IO, ::Colon) = print(io, "Colon()")
print(io::IO, ::Colon) = print(io, "Colon()")

show(io::IO, s::Splat) = print(io, "splat(", repr(s.f), ")")

function show(io::IO, f::ComposedFunction)
    f.outer === (!) ? print(io, "!") : (show_operand(io, f.outer, Any); print(io, " ∘ "))
    is_grouped = f.inner isa ComposedFunction && f.inner.outer !== (!)
    is_grouped ? print(io, "(", repr(f.inner), ")") : show_operand(io, f.inner, Any)
end

has_field_types(::Type{T}) where {T} = T <: Tuple ? T !== Tuple : has_field_names(T)
has_field_names(::Type{<:NamedTuple{names}}) where {names} = @isdefined(names)
has_field_names(::Type) = false

function show_field(io::IO, x, ::Type{T}, i::Int) where {T}
    value = x isa Tuple ? tuple_item(x, i - 1) : getfield(x, i)
    # Asking for the type of a tuple of unions makes a case of each combination.
    T === Any && return show_typed(io, value, Any)
    # The usual case, in which the value's own type saves a look at every field's.
    T === typeof(x) && return show_typed(io, value, typeof(value))
    is_told = T <: Union{Tuple,NamedTuple} && !(T isa Union) && has_field_types(T) && x isa T
    return show_typed(io, value, is_told ? fieldtype(T, i) : Any)
end

function show_known(io::IO, t::Tuple, ::Type{T}) where {T}
    print(io, "(")
    if !show_circular(io, t)
        inner = inside(io, t)
        for i in 1:nfields(t)
            i > 1 && print(io, ", ")
            show_field(inner, t, T, i)
        end
    end
    print(io, nfields(t) == 1 ? ",)" : ")")
end

function show_known(io::IO, t::VarTuple{E}, ::Type{T}) where {E,T}
    print(io, "(")
    show_elements(io, t.items, 1, length(t), T <: Tuple ? E : Any)
    print(io, length(t) == 1 ? ",)" : ")")
end

function show_known(io::IO, t::NamedTuple{names,Types}, ::Type{T}) where {names,Types,T}
    nfields(t) == 0 && return print(io, "NamedTuple()")
    if !type_is_concrete(Types)
        print(io, type_text(io, typeof(t)), "(")
        show(io, Tuple(t))
        return print(io, ")")
    end
    for i in 1:nfields(t)
        print(io, i > 1 ? ", " : "(")
        show_name(io, getfield(names, i))
        print(io, " = ")
        show_field(io, t, T, i)
    end
    print(io, nfields(t) == 1 ? ",)" : ")")
end

show_name(io::IO, name::Symbol) =
    isidentifier(name) || isoperator(name) ? print(io, name) : print(io, "var\"", name, "\"")

# Whether `first => second` would give back a pair of this type, or the container has said which it is.
function shows_arrow(p::Pair{A,B}, ::Type{T}) where {A,B,T}
    return T === Pair{A,B} || (typeof(p.first) === A && typeof(p.second) === B)
end

needs_parentheses(x, ::Type) = false
needs_parentheses(p::Pair, ::Type{T}) where {T} = shows_arrow(p, T)
needs_parentheses(f::Function, ::Type) = !(f isa Colon) && isoperator(name_of(f))

function show_operand(io::IO, x, ::Type{T}) where {T}
    needs_parentheses(x, T) && print(io, "(")
    show_typed(io, x, T)
    needs_parentheses(x, T) && print(io, ")")
    return nothing
end

function show_known(io::IO, p::Pair{A,B}, ::Type{T}) where {A,B,T}
    if !shows_arrow(p, T)
        print(io, type_text(io, Pair{A,B}), "(")
        show_typed(io, p.first, Any)
        print(io, ", ")
        show_typed(io, p.second, Any)
        return print(io, ")")
    end
    show_operand(io, p.first, T === Pair{A,B} ? A : Any)
    print(io, is_compact(io) ? "=>" : " => ")
    show_operand(io, p.second, T === Pair{A,B} ? B : Any)
end

function show_known(io::IO, x::Some, ::Type{T}) where {T}
    T === typeof(x) || print(io, "Some(")
    show_typed(io, x.value, Any)
    T === typeof(x) || print(io, ")")
    return nothing
end

function show_call(io::IO, name::String, arguments::Tuple)
    print(io, name, "(")
    for i in 1:nfields(arguments)
        i > 1 && print(io, ", ")
        show_typed(io, tuple_item(arguments, i - 1), Any)
    end
    print(io, ")")
end

show(io::IO, x::Rational) = show_typed(io, x, typeinfo(io))

function show_typed(io::IO, x::Rational, ::Type{T}) where {T}
    has_own_method(show, io, x) && return show_own(io, x, T)
    show(io, numerator(x))
    T <: Union{Rational,Nothing,Missing} && isone(denominator(x)) && return nothing
    print(io, "//")
    show(io, denominator(x))
end

show(io::IO, z::Complex{Bool}) = z == im ? print(io, "im") : print(io, "Complex(", real(z), ",", imag(z), ")")

function show(io::IO, z::Complex)
    y = imag(z)
    negative = signbit(y) && !isnan(y)
    show(io, real(z))
    print(io, is_compact(io) ? (negative ? "-" : "+") : (negative ? " - " : " + "))
    if y isa BitSigned
        print(io, unsigned_size(y))
    else
        show(io, negative ? -y : y)
    end
    print(io, (y isa Integer && !(y isa Bool)) || (y isa AbstractFloat && isfinite(y)) ? "im" : "*im")
end

show(io::IO, ::Irrational{name}) where {name} = print(io, name)
