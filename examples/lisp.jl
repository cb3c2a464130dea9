# Multiple dispatch and the library's tables: a small Lisp, which evaluates standard input.

include("dict.jl")
include("strings.jl")
include("vector.jl")

# The values are integers, Booleans, `nothing` for the empty list, and these.

struct Symbol
    name::String
end

struct Pair
    head
    tail
end

struct Scope
    bindings::dict::Dict
    outer
end

struct Closure
    parameters
    body
    scope::Scope
end

struct Primitive
    operator::String
end

function is_pair(value::Pair) true end
function is_pair(value) false end

function second(list) list.tail.head end
function third(list) list.tail.tail.head end

# Reading.

mutable struct Reader
    tokens::Array
    position::Int64
end

"""The words and parentheses of standard input, without the comments that start at `;`."""
function read_tokens()
    tokens = vector::empty_like("")
    while !input_eof()
        code = strings::split(input_string(), ';')[0]
        words = strings::split(strings::replace(strings::replace(code, '(', " ( "), ')', " ) "))
        for i = 0:(array_length(words) - 1)
            vector::push(tokens, words[i])
        end
    end
    return vector::to_array(tokens)
end

function at_end(reader::Reader)
    reader.position == array_length(reader.tokens)
end

function peek(reader::Reader)
    at_end(reader) && error("the input ends inside a list")
    return reader.tokens[reader.position]
end

function read(reader::Reader)
    token = peek(reader)
    reader.position += 1
    token == ")" && error("a `)` closes nothing")
    token == "(" && return read_rest(reader)
    if token == "#t" || token == "#f"
        return token == "#t"
    end
    number = strings::try_parse_int(token)
    return if number == nothing Symbol(token) else number end
end

function read_rest(reader::Reader)
    if peek(reader) == ")"
        reader.position += 1
        return nothing
    end
    return Pair(read(reader), read_rest(reader))
end

# Printing.

function show(value::Int64) string(value) end
function show(value::Bool) if value "#t" else "#f" end end
function show(value::Nothing) "()" end
function show(value::Symbol) value.name end
function show(value::Closure) "<procedure>" end
function show(value::Primitive) "<primitive $(value.operator)>" end

function show(list::Pair)
    parts = vector::empty_like("")
    rest = list
    while is_pair(rest)
        vector::push(parts, show(rest.head))
        rest = rest.tail
    end
    rest == nothing || vector::push(parts, ". " @ show(rest))
    return "(" @ strings::join(vector::to_array(parts), ' ') @ ")"
end

# Variables.

"""The innermost scope, from this one outwards, that binds the symbol."""
function owner(scope::Scope, symbol::Symbol)
    if dict::has_key(scope.bindings, symbol.name) scope else owner(scope.outer, symbol) end
end

function owner(scope::Nothing, symbol::Symbol)
    error("`$(symbol.name)` is not defined")
end

function bind(scope::Scope, symbol::Symbol, value)
    dict::set(scope.bindings, symbol.name, value)
    return symbol
end

# Evaluation.

function evaluate(constant, scope) constant end

function evaluate(symbol::Symbol, scope)
    dict::get(owner(scope, symbol).bindings, symbol.name)
end

function evaluate(form::Pair, scope)
    keyword = if typeof(form.head) == typeof(Symbol("")) form.head.name else "" end
    rest = form.tail
    if keyword == "quote"
        rest.head
    elseif keyword == "if"
        evaluate(if evaluate(rest.head, scope) != false second(rest) else third(rest) end, scope)
    elseif keyword == "define"
        define(rest.head, rest.tail, scope)
    elseif keyword == "set!"
        bind(owner(scope, rest.head), rest.head, evaluate(second(rest), scope))
    elseif keyword == "lambda"
        Closure(rest.head, rest.tail, scope)
    elseif keyword == "let"
        evaluate_let(rest.head, rest.tail, scope)
    else
        apply(evaluate(form.head, scope), evaluate_each(rest, scope))
    end
end

function define(symbol::Symbol, rest, scope)
    bind(scope, symbol, evaluate(rest.head, scope))
end

function define(header::Pair, body, scope)
    bind(scope, header.head, Closure(header.tail, body, scope))
end

function evaluate_let(pairs, body, scope)
    inner = Scope(dict::empty(), scope)
    while pairs != nothing
        bind(inner, pairs.head.head, evaluate(second(pairs.head), scope))
        pairs = pairs.tail
    end
    return evaluate_body(body, inner)
end

function evaluate_each(forms::Nothing, scope) nothing end

function evaluate_each(forms::Pair, scope)
    Pair(evaluate(forms.head, scope), evaluate_each(forms.tail, scope))
end

function evaluate_body(forms::Pair, scope)
    forms.tail == nothing && return evaluate(forms.head, scope)
    evaluate(forms.head, scope)
    return evaluate_body(forms.tail, scope)
end

function apply(closure::Closure, arguments)
    scope = Scope(dict::empty(), closure.scope)
    parameters = closure.parameters
    while parameters != nothing && arguments != nothing
        bind(scope, parameters.head, arguments.head)
        parameters = parameters.tail
        arguments = arguments.tail
    end
    parameters == arguments || error("expected the arguments ", show(closure.parameters))
    return evaluate_body(closure.body, scope)
end

function apply(primitive::Primitive, arguments)
    operator = primitive.operator
    operator == "list" && return arguments
    a = arguments.head
    operator == "car" && return a.head
    operator == "cdr" && return a.tail
    operator == "null?" && return a == nothing
    b = second(arguments)
    operator == "cons" && return Pair(a, b)
    operator == "+" && return a + b
    operator == "-" && return a - b
    operator == "*" && return a * b
    operator == "quotient" && return div(a, b)
    operator == "remainder" && return a % b
    return if operator == "<" a < b else a == b end
end

function apply(other, arguments)
    error(show(other), " is not a procedure")
end

function main()
    globals = Scope(dict::empty(), nothing)
    operators = strings::split("list car cdr null? cons + - * quotient remainder < =")
    for i = 0:(array_length(operators) - 1)
        bind(globals, Symbol(operators[i]), Primitive(operators[i]))
    end
    reader = Reader(read_tokens(), 0)
    while !at_end(reader)
        println(show(evaluate(read(reader), globals)))
    end
end

main()
