# `summary`: a value's type and size in a few words.

"A short description of a value: its type, and the size of a collection."
summary(x) = sprint(summary, x)
summary(io::IO, x) = print(io, typeof(x))
summary(io::IO, f::Function) = show(io, PlainText(), f)
summary(io::IO, s::AbstractString) =
    print(io, isempty(s) ? "empty" : string(ncodeunits(s), "-codeunit"), " ", typeof(s))

# Element by element: a BoundsError may hold any tuple of the program, and the types of those can be past counting.
function summary(io::IO, t::Tuple)
    names = String[]
    for x in t
        push!(names, x isa Tuple ? summary(x) : type_string(typeof(x)))
    end
    others = length(names)
    while others > 0 && names[others] == names[end]
        others -= 1
    end
    run = length(names) - others
    run > 3 && others == 0 && return print(io, "NTuple{", run, ", ", names[end], "}")
    if run > 3
        names[others+1] = string("Vararg{", names[end], ", ", run, "}")
        resize!(names, others + 1)
    end
    print(io, "Tuple{", join(names, ", "), "}")
end

function summary(io::IO, a::AbstractArray)
    print(io, dims2string(size(a)), " ")
    showarg(io, a, true)
end

function summary(io::IO, d::AbstractDict)
    showarg(io, d, true)
    d isa Pairs && values(d) isa AbstractArray && return print(io, "(...)")
    print(io, " with ", length(d), length(d) == 1 ? " entry" : " entries")
end

function summary(io::IO, s::AbstractSet)
    showarg(io, s, true)
    print(io, " with ", length(s), length(s) == 1 ? " element" : " elements")
end

summary(io::IO, keys::KeySet) = print(io, "KeySet for a ", summary(keys.dict))
summary(io::IO, values::ValueIterator) = print(io, "ValueIterator for a ", summary(values.dict))

dims2string(::Tuple{}) = "0-dimensional"
dims2string(dims::Tuple{Any}) = string(dims[1], "-element")
dims2string(dims::Tuple) = join(dims, "×")

"Describes `x` by its type, or a wrapper as the call that made it. `outermost` is false for an argument of such a call."
showarg(io::IO, x, outermost) = print(io, outermost ? "" : "::", typeof(x))
showarg(io::IO, a::SubArray, outermost) = show_wrapper(io, "view", a, map(index_text, a.indices), outermost)
showarg(io::IO, a::ReshapedArray, outermost) = show_wrapper(io, "reshape", a, size(a), outermost)
showarg(io::IO, a::Adjoint, outermost) = show_wrapper(io, "adjoint", a, (), outermost)
showarg(io::IO, a::Transpose, outermost) = show_wrapper(io, "transpose", a, (), outermost)
function showarg(io::IO, a::ReinterpretArray, outermost)
    print(io, "reinterpret(", eltype(a), ", ")
    showarg(io, parent(a), false)
    print(io, ")")
end
function showarg(io::IO, a::PermutedDimsArray{T,N,order}, outermost) where {T,N,order}
    show_wrapper(io, "PermutedDimsArray", a, (order,), outermost)
end

function showarg(io::IO, p::Pairs, outermost)
    data = values(p)
    print(io, "pairs(::", data isa NamedTuple ? "NamedTuple" : type_string(typeof(data)), ")")
end

index_text(index) = string(index)
index_text(::Slice) = ":"

function show_wrapper(io::IO, name::String, a::AbstractArray, arguments::Tuple, outermost::Bool)
    print(io, name, "(")
    showarg(io, parent(a), false)
    for argument in arguments
        print(io, ", ", argument)
    end
    print(io, ")")
    outermost && print(io, " with eltype ", eltype(a))
    return nothing
end
