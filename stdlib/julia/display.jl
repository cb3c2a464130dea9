# `display`, and `show` for MIME"text/plain", of all but arrays.

"A media type, as a type to dispatch on."
struct MIME{name} end

const PlainText = MIME"text/plain"

MIME(name::AbstractString) =
    name == "text/plain" ? PlainText() : unsupported("a MIME type other than text/plain, given as a string")
print(io::IO, ::MIME{name}) where {name} = print(io, name)
show(io::IO, ::MIME{name}) where {name} = print(io, "MIME type ", name)

"Writes a value in its long form, to the output that the program started with."
function display(x)
    show(stdout, PlainText(), x)
    println(stdout)
end

# What the REPL shows of an entry's value.
display_answer(x) = display(x)
display_answer(::Nothing) = nothing
function display_answer(f::Function)
    type_is_closure(typeof(f)) && return println("anonymous function")
    function_name(f) === nothing ? display(f) : println(f, " (generic function)")
end

display(mime::Union{AbstractString,MIME}, x) = println(stdout, repr(mime, x))

show(io::IO, ::PlainText, x) = show(io, x)

show(io::IO, mime::AbstractString, x) = with_mime(type -> show(io, type, x), mime, x)
showable(mime::MIME, x) = applicable(show, stdout, mime, x)
showable(mime::AbstractString, x) = with_mime(type -> showable(type, x), mime, x)
istextmime(mime::Union{AbstractString,MIME}) = startswith(string(mime), "text/") || unsupported("istextmime of this type")

"Calls `f` on the MIME type of that name. Only those in which the program shows `x` cost any code."
function with_mime(f, name::AbstractString, x)
    has_own_method(show, stdout, MIME"text/html"(), x) && name == "text/html" && return f(MIME"text/html"())
    has_own_method(show, stdout, MIME"text/markdown"(), x) && name == "text/markdown" && return f(MIME"text/markdown"())
    has_own_method(show, stdout, MIME"text/latex"(), x) && name == "text/latex" && return f(MIME"text/latex"())
    has_own_method(show, stdout, MIME"text/csv"(), x) && name == "text/csv" && return f(MIME"text/csv"())
    return f(MIME(name))
end

repr(mime::Union{AbstractString,MIME}, x; context = nothing) = sprint(show, mime, x; context)

function show(io::IO, ::PlainText, c::Char)
    show(io, c)
    is_compact(io) && return nothing
    if ismalformed(c)
        print(io, ": Malformed UTF-8")
    else
        code = isascii(c) ? char_code(c) : wide_code(c)
        print(io, ": ", isoverlong(c) ? "[overlong] " : "", code < 128 ? "ASCII/" : "")
        print(io, "Unicode U+", uppercase(hex_text(code, 4)))
    end
    print(io, " (category ", split(CATEGORY_NAMES, ';')[category_code(c)+1], ")")
end

function show(io::IO, ::PlainText, s::AbstractString)
    is_limited(io) && ncodeunits(s) > 60 && unsupported("shortening a string under :limit")
    show(io, s)
end

function show(io::IO, ::PlainText, x::UndefInitializer)
    show(io, x)
    is_compact(io) || print(io, ": array initializer with undefined values")
    return nothing
end

function show(io::IO, ::PlainText, x::Irrational)
    return is_compact(io) ? show(io, x) : print(io, x, " = ", first(string(Float64(x)), 15), "...")
end

function show(io::IO, ::PlainText, ::Type{T}) where {T}
    refuse_guessed(T)
    text = type_text(io, T)
    print(io, text)
    is_compact(io) && return nothing
    if T <: Function && startswith(text, "typeof(")
        print(io, " (singleton type of function ", chop(text; head = 7), ", subtype of Function)")
    elseif type_behind_alias(T) !== nothing
        print(io, " (alias for ", type_behind_alias(T), ")")
    end
    return nothing
end

function show(io::IO, ::PlainText, f::Function)
    is_compact(io) && return show(io, f)
    function_name(f) === nothing && return f isa ComposedFunction ? show(io, f) : unsupported("displaying this function")
    count = length(methods(f))
    print(io, f, " (generic function with ", count, count == 1 ? " method)" : " methods)")
end

# The text of an element whose container has named the type `T`.
function typed_text(context::IOContext, x, ::Type{T}) where {T}
    io = start_text()
    show_typed(IOContext(io, context), x, T)
    return finish_text(io)
end

# How many entries fit on the screen, with one line for the dots.
function rows_for_entries(io::IO)
    is_limited(io) || return typemax(Int)
    return displaysize(io)[1] > 4 ? displaysize(io)[1] - 4 : unsupported("displaying in fewer than five lines")
end

function check_fits(io::IO, line::String)
    is_limited(io) && textwidth(line) > displaysize(io)[2] - 2 && unsupported("shortening an entry under :limit")
    return line
end

function show(io::IO, ::PlainText, d::AbstractDict{K,V}) where {K,V}
    isempty(d) && return show(io, d)
    summary(io, d)
    print(io, ":")
    context = IOContext(inside(haskey(io, :compact) ? io : with_property(io, :compact, true), d))
    names = String[]
    texts = String[]
    for (key, value) in d
        push!(names, typed_text(context, key, K))
        push!(texts, typed_text(context, value, V))
    end
    print_entries(context, names, texts)
end

function print_entries(io::IOContext, names::Vector{String}, texts::Vector{String})
    rows = rows_for_entries(io)
    width = is_limited(io) ? maximum(textwidth, first(names, rows)) : 0
    for i in eachindex(names)
        i == rows < length(names) && return print(io, "\n  ", rpad("⋮", width), " => ⋮")
        print(io, "\n  ", check_fits(io, string(rpad(names[i], width), " => ", texts[i])))
    end
end

function show(io::IO, ::PlainText, s::AbstractSet)
    isempty(s) && return show(io, s)
    summary(io, s)
    print_items(IOContext(io), ":", s, " ")
end

function show(io::IO, ::PlainText, items::Union{KeySet,ValueIterator})
    summary(io, items)
    isempty(items) || print_items(IOContext(io), items isa KeySet ? ". Keys:" : ". Values:", items, "")
    return nothing
end

function print_items(io::IOContext, heading::String, items, after_dots::String)
    print(io, heading)
    rows = rows_for_entries(io)
    for (i, item) in enumerate(items)
        i == rows < length(items) && return print(io, "\n  ⋮", after_dots)
        print(io, "\n  ", check_fits(io, typed_text(io, item, Any)))
    end
end
