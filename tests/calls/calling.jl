# Makes one call, and describes what happens. Julia and pjuliac both run this.

"A call is the places of its function, of its keywords and of each operand."
function make_call(places::Vector{Int})
    f = FUNCTIONS[places[1]]
    operands = Any[OPERANDS[place]() for place in places[3:end]]
    return describe_call(call_with(f, KEYWORDS[places[2]], operands), operands)
end

describe_call(result, operands) = describe(result) * join(map(describe_operand, operands))

function describe_operand(x)
    x isa Union{AbstractArray,AbstractDict,AbstractSet} && return " | " * repr(x)
    return x isa IOBuffer ? " | " * string(position(x)) * repr(take!(x)) : ""
end

# Written out, since a tuple of run-time length is a feature of its own.
function call_with(f, keywords, xs::Vector{Any})
    if isempty(keywords)
        length(xs) == 1 && return f(xs[1])
        length(xs) == 2 && return f(xs[1], xs[2])
        return length(xs) == 3 ? f(xs[1], xs[2], xs[3]) : f(xs[1], xs[2], xs[3], xs[4])
    end
    length(xs) == 1 && return f(xs[1]; keywords...)
    return length(xs) == 2 ? f(xs[1], xs[2]; keywords...) : f(xs[1], xs[2], xs[3]; keywords...)
end

const Shown = Union{Number,AbstractString,AbstractChar,Tuple,NamedTuple,Pair,Type}

function describe(x)
    x isa Function && return "a function"
    x isa IO && return "a stream"
    x isa Union{AbstractArray,AbstractDict,AbstractSet} && return repr(x) * " :: " * string(typeof(x)) * repr("text/plain", x)
    x isa Union{Shown,CartesianIndex,Missing,Nothing} && return repr(x) * " :: " * string(typeof(x))
    applicable(iterate, x) || return repr(x)
    items = String[]
    for item in x
        length(items) < 8 ? push!(items, repr(item)) : break
    end
    return "items " * join(items, ", ")
end

"Prints the name of a call first, in case it never ends."
function report(call, name::String)
    print(name, '\t')
    flush(stdout)
    text = try
        escape_string(call())
    catch failure
        "throws " * string(nameof(typeof(failure))) * message_of(failure)
    end
    println(text)
    return text
end

"Nothing, where pjuliac stops rather than give other words than Julia's."
function message_of(failure)
    failure isa Union{MethodError,InterruptException} && return ""
    try
        return ": " * escape_string(first(eachsplit(sprint(showerror, failure), '\n')))
    catch
        return ""
    end
end
