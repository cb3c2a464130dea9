# The messages of the exceptions.

"Writes the message of an exception."
showerror(io::IO, e) = show(io, e)

function showerror(io::IO, e, trace; backtrace = true)
    backtrace && !(trace isa AbstractVector) && unsupported("`showerror` with this kind of back trace")
    showerror(io, e)
    backtrace && trace isa Backtrace && (print(io, "\nStacktrace:"); print_unknown_lines(io))
    return nothing
end

showerror(io::IO, e::ErrorException) = print(io, e.msg)
showerror(io::IO, ::DivideError) = print(io, "DivideError: integer division error")
showerror(io::IO, ::UndefRefError) = print(io, "UndefRefError: access to undefined reference")
showerror(io::IO, ::StackOverflowError) = print(io, "StackOverflowError:")
showerror(io::IO, ::InterruptException) = print(io, "InterruptException:")
showerror(io::IO, e::InvalidStateException) = print(io, "InvalidStateException: ", e.msg)
showerror(io::IO, e::DomainError) = print(io, "DomainError with ", e.val, ":\n", e.msg)
showerror(io::IO, e::KeyError) = print(io, "KeyError: key ", sprint(show, e.key), " not found")
showerror(io::IO, e::UndefKeywordError) = print(io, "UndefKeywordError: keyword argument `", e.var, "` not assigned")
showerror(io::IO, e::CanonicalIndexError) = print(io, "CanonicalIndexError: ", e.func, " not defined for ", e.type)

function showerror(io::IO, e::Union{ArgumentError,AssertionError,DimensionMismatch,OverflowError,MissingException})
    print(io, type_string(typeof(e)), ": ", e.msg)
end

function showerror(io::IO, e::UndefVarError)
    print(io, "UndefVarError: `", e.var, "` not defined")
    isempty(e.place) && return
    print(io, " in ", e.place, "\nSuggestion: ")
    if e.place == "local scope"
        print(io, "check for an assignment to a local variable that shadows a global of the same name.")
    elseif e.place == "static parameter matching"
        print(io, "run Test.detect_unbound_args to detect method arguments that do not fully constrain a type parameter.")
    else
        print(io, "check for spelling errors or missing imports.")
    end
end

function showerror(io::IO, e::InexactError)
    print(io, "InexactError: ", e.func, "(")
    T = e.args[1]
    T isa Type && name_of(T) === e.func || print(io, T, ", ")
    show(io, e.args[2])
    nfields(e.args) > 2 && print(io, ", ", e.args[3])
    print(io, ")")
end

function showerror(io::IO, e::BoundsError)
    print(io, "BoundsError")
    isdefined(e, :a) || return nothing
    print(io, ": attempt to access ", summary(e.a))
    isdefined(e, :i) || return nothing
    print(io, " at index [")
    if e.i isa Union{Tuple,Vector}
        join(io, map(subscript_text, e.i), ", ")
    else
        print(io, subscript_text(e.i))
    end
    print(io, "]")
end

subscript_text(i) = i isa CartesianIndex ? join(Tuple(i), ", ") : i isa String ? repr(i) : string(i)
subscript_text(::Colon) = ":"
subscript_text(whole::Slice) = string(1:length(whole))
subscript_text(mask::AbstractArray{Bool}) = summary(mask)

function showerror(io::IO, e::FieldError)
    T = e.type
    print(io, "FieldError: type ", type_wrapper(T), " has no field `", e.field, "`")
    (T === String || isempty(field_names(T))) && return print(io, "; ", name_of(T), " has no fields at all.")
    print(io, ", available fields: `", join(T <: Array ? fieldnames(T) : field_names(T), "`, `"), "`")
end

"Whether the compiler's description of a fault only bounds a value's type, or is otherwise not in Julia's words."
function is_inexact(text::String)
    mark_type(MethodError)
    marks = ("(::Any", " ::Any", "(::Union{", " ::Union{", "matching (::", "no method accepts", "a local function",
             "IOContext", "StandardStream")
    return text == "Any" || startswith(text, "Union{") || any(mark -> occursin(mark, text), marks)
end

function exact_text(io::IO, text::String)
    is_inexact(text) && unwrap_io(io) !== stderr && unsupported("the message of this error, which needs the types of its values")
    return text
end

function showerror(io::IO, e::TypeError)
    func, context, expected, got = getfield(e, :func), getfield(e, :context), getfield(e, :expected), getfield(e, :got)
    found = func === :compiled ? exact_text(io, got) : typeof(got)
    print(io, "TypeError: ")
    func === Symbol("dict key") && return print(io, repr(got), " is not a valid key for type ", expected)
    if func === :compiled ? expected == "Bool" && context != "typeassert" : expected === Bool
        return print(io, "non-boolean (", found, ") used in boolean context")
    end
    func === :compiled || print(io, "in ", func, ", ")
    context == "" || print(io, "in ", context, ", ")
    print(io, "expected ", expected)
    func !== :compiled && got isa Type && return print(io, ", got Type{", got, "}")
    is_type = startswith(string(found), "Type{") || startswith(string(found), "Vararg{")
    print(io, is_type ? ", got " : ", got a value of type ", found)
end

argument_types_text(args::Tuple) = join(map(x -> "::" * type_label(x), args), ", ")

function showerror(io::IO, e::MethodError)
    print(io, "MethodError: ")
    args = getfield(e, :args)
    if !(args isa Tuple)
        is_cut = is_inexact(args) && unwrap_io(io) !== stderr
        is_cut && startswith(args, "no method") ? print_unknown(io, "no method matching ") : print(io, exact_text(io, args))
        endswith(args, " is ambiguous") && print(io, ".")
    elseif e.f === convert && length(args) == 2
        print(io, "Cannot `convert` an object of type ", typeof(args[2]), " to an object of type ", args[1])
    else
        print(io, "no method matching ", e.f, "(", argument_types_text(args), ")")
    end
    getfield(e, :is_usual) && print_second_line(io, getfield(e, :f) isa Type, args isa String ? args : "no method matching convert(")
    # Julia goes on to give hints, and to list the closest methods with their places in its own sources.
    return print_unknown_lines(io)
end

function print_second_line(io::IO, is_type::Bool, call::String)
    name = first(eachsplit(chopprefix(call, "no method matching "), '('))
    # A sum of an array and a number gets a hint first.
    (is_inexact(call) || (name in ("+", "-") && occursin('{', call)) || occursin("Bit", call)) && return nothing
    print(io, "\nThe ", is_type ? "type" : "function", " `", name, "` exists, but no method is defined for this combination ")
    print(io, is_type ? "of argument types when trying to construct it." : "of argument types.")
end

# Julia shows these with the number of a world, or with values that the compiler does not keep. Only standard error may differ.
function show(io::IO, e::Union{MethodError,UndefVarError,TypeError})
    exact = e isa TypeError ? with_values(e) : nothing
    exact === nothing || return show_default(io, exact)
    unwrap_io(io) === stderr || unsupported("`show` of this " * type_string(typeof(e)) * " (`showerror` works)")
    e isa MethodError ? print(io, "MethodError(", getfield(e, :args), ")") : show_default(io, e)
end

function showerror(io::IO, e::LoadError)
    print(io, "LoadError: ")
    showerror(io, e.error)
    print(io, "\nin expression starting at ", e.file, ":", e.line)
end

function showerror(io::IO, e::CompositeException)
    isempty(e) && return print(io, "CompositeException()\n")
    showerror(io, e.exceptions[1])
    length(e) > 1 && print(io, "\n\n...and ", length(e) - 1, length(e) > 2 ? " more exceptions.\n" : " more exception.\n")
    return nothing
end
