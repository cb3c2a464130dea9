# The exception types, and the functions that throw them out of line.

abstract type Exception end

struct ErrorException <: Exception
    msg::AbstractString
end

struct ArgumentError <: Exception
    msg::AbstractString
end

struct AssertionError <: Exception
    msg::AbstractString
end

struct DimensionMismatch <: Exception
    msg::AbstractString
end

struct OverflowError <: Exception
    msg::AbstractString
end

struct MissingException <: Exception
    msg::AbstractString
end

struct DomainError <: Exception
    val
    msg::AbstractString
end

struct BoundsError <: Exception
    a
    i
    BoundsError() = new()
    BoundsError(a) = new(a)
    BoundsError(a, i) = new(a, i)
end

struct InexactError <: Exception
    func::Symbol
    args
    InexactError(func::Symbol, args...) = new(func, args)
end

struct KeyError <: Exception
    key
end

struct CanonicalIndexError <: Exception
    func::String
    type
end

# Where the compiler finds that no method applies, `args` is its description of the call, and `f` may be nothing.
struct MethodError <: Exception
    f
    args
    # Whether the second line of Julia's message is known to be the usual one, which says that `f` exists.
    is_usual::Bool
    MethodError(f, args) = new(f, args, false)
end

@constprop function getproperty(e::MethodError, name::Symbol)
    is_kept = !(getfield(e, :args) isa String) || (name === :f && getfield(e, :f) !== nothing)
    is_kept || unsupported("this field of a MethodError")
    getfield(e, name)
end

# Where the compiler finds the fault, `expected` and `got` are the names of types.
struct TypeError <: Exception
    func::Symbol
    context::Union{AbstractString,Symbol}
    expected
    got
end

"The latest TypeError that the compiler found for a value of one known type, and the same as Julia would make it."
mutable struct KeptTypeError
    thrown
    exact
end

const KEPT_TYPE_ERROR = new(KeptTypeError, nothing, nothing)

"The error with the values that Julia gives it, or `nothing` if they were not kept."
function with_values(e::TypeError)
    getfield(e, :func) === :compiled || return e
    mark_type(KeptTypeError)
    return KEPT_TYPE_ERROR.thrown === e ? KEPT_TYPE_ERROR.exact : nothing
end

@constprop function getproperty(e::TypeError, name::Symbol)
    exact = with_values(e)
    exact === nothing ? unsupported("the fields of this TypeError") : getfield(exact, name)
end

struct UndefVarError <: Exception
    var::Symbol
    # Where it was looked for, in the words of the message.
    place::String
    UndefVarError(var::Symbol) = new(var, "")
end

struct UndefKeywordError <: Exception
    var::Symbol
end

struct FieldError <: Exception
    type
    field::Symbol
end

struct InvalidStateException <: Exception
    msg::String
    state::Symbol
end

struct LoadError <: Exception
    file::AbstractString
    line::Int
    error
end

struct CompositeException <: Exception
    exceptions::Vector{Any}
end

CompositeException() = CompositeException(Any[])
length(e::CompositeException) = length(e.exceptions)
iterate(e::CompositeException, i::Int = 1) = iterate(e.exceptions, i)
push!(e::CompositeException, item) = push!(e.exceptions, item)

struct DivideError <: Exception end
struct UndefRefError <: Exception end
struct StackOverflowError <: Exception end
struct OutOfMemoryError <: Exception end
struct InterruptException <: Exception end

AssertionError() = AssertionError("")
DimensionMismatch() = DimensionMismatch("")
DomainError(val) = DomainError(val, "")
TypeError(func::Symbol, expected::Type, got) = TypeError(func, "", expected, got)

"Throws an `ErrorException`, whose message is the arguments as `print` writes them."
@noinline error(message::AbstractString) = throw(new(ErrorException, message))
@noinline error(parts...) = throw(new(ErrorException, string(parts...)))

"A message that says what Julia's does, in other words. It serves for standard error, and stops a program that reads it."
struct RoughMessage <: AbstractString
    text::String
end

roughly(text::String) = new(RoughMessage, text)
refuse_to_read(message::RoughMessage) = unsupported("Julia's words for this error: " * message.text)
ncodeunits(message::RoughMessage) = refuse_to_read(message)
text_bytes(message::RoughMessage) = refuse_to_read(message)
iterate(message::RoughMessage, i::Int = 1) = refuse_to_read(message)
print(io::IO, message::RoughMessage) = unwrap_io(io) === stderr ? print(io, message.text) : refuse_to_read(message)

@noinline throw_argument_error(message) = throw(new(ArgumentError, message))
@noinline throw_overflow_error(message) = throw(new(OverflowError, message))
@noinline throw_dimension_mismatch(message) = throw(new(DimensionMismatch, message))
@noinline throw_domain_error(x, message) = throw(new(DomainError, x, message))
@noinline throw_inexact_error(name, T, x) = throw(new(InexactError, name, (T, x)))
@noinline throw_key_error(key) = throw(new(KeyError, key))
@noinline throw_divide_error() = throw(new(DivideError))
@noinline throw_method_error(message) = throw(new(MethodError, nothing, message, false))
throw_no_method(f, message, texts...) = throw_for_function(f, has_usual_hint(f), message, texts...)
@noinline throw_for_function(@nospecialize(f), is_usual, message) = throw(new(MethodError, f, message, is_usual))
# With the names of the types that the values turn out to have, in place of a message that only bounds them.
@noinline function throw_for_function(@nospecialize(f), is_usual, message, opening, closing, first, others...)
    throw_for_function(f, is_usual, fold_tuple((text, name) -> text * ", ::" * name, opening * "::" * first, others) * closing)
end
"The type of `x` in a message that the program may never read. `is_inexact` knows the label of a closure."
type_label(x) = type_is_closure(typeof(x)) ? "a local function" : type_string(exact_type(x))
# Julia may first suggest importing a function of Base's that has the same name.
has_usual_hint(f) = f isa Type || (f isa Function && (!isdefined(Base, name_of(f)) || is_library_function(f)))
@inline function throw_wrong_value(context, expected, found, T, x)
    # For a condition, Julia names either `if` or `typeassert`, by how it happened to run the code.
    is_marked_type(KeptTypeError) && context !== :if && keep_type_error(context, expected, found, T, x)
    throw_type_error(context, expected, found)
end
@noinline function keep_type_error(context, expected, found, @nospecialize(T), @nospecialize(x))
    setfield!(KEPT_TYPE_ERROR, :thrown, new(TypeError, :compiled, context, expected, found))
    setfield!(KEPT_TYPE_ERROR, :exact, new(TypeError, context, "", T, x))
end
@noinline throw_unexpected_value(context, expected, x) = throw_type_error(context, expected, type_label(x))
@noinline throw_type_error(context, expected, bound, found) = throw_type_error(context, expected, found)
@noinline throw_type_error(context, expected, found) = throw(new(TypeError, :compiled, context, expected, found))
@noinline throw_undefined_variable(name, place) = throw(new(UndefVarError, name, place))
@noinline throw_undefined_keyword(name) = throw(new(UndefKeywordError, name))
@noinline throw_undefined_reference() = throw(new(UndefRefError))
@noinline throw_field_error(T, name) = throw(new(FieldError, T, name))

# An array's indices are kept as a tuple, even if there is one.
@noinline function throw_bounds_error(x, i)
    is_bare = i isa Tuple || x isa AbstractRange || !(x isa AbstractArray)
    throw(new(BoundsError, x, is_bare ? i : (i,)))
end
