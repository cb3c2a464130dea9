# Reads and evaluates a small Lisp.
struct Scope
    names::Dict{Symbol,Any}
    outer::Union{Scope,Nothing}
end

struct Lambda
    parameters::Vector{Symbol}
    body
    scope::Scope
end

tokenize(text) = split(replace(text, "(" => " ( ", ")" => " ) "))

function read_form!(tokens)
    token = popfirst!(tokens)
    if token == "("
        form = []
        while first(tokens) != ")"
            push!(form, read_form!(tokens))
        end
        popfirst!(tokens)
        return form
    end
    return something(tryparse(Int, token), Symbol(token))
end

lookup(scope, name) = haskey(scope.names, name) ? scope.names[name] : lookup(scope.outer, name)

evaluate(x::Int, scope) = x
evaluate(x::Symbol, scope) = lookup(scope, x)
function evaluate(x::Vector, scope)
    if x[1] == :if
        evaluate(evaluate(x[2], scope) ? x[3] : x[4], scope)
    elseif x[1] == :define
        scope.names[x[2]] = evaluate(x[3], scope)
    elseif x[1] == :lambda
        Lambda(x[2], x[3], scope)
    else
        apply(evaluate(x[1], scope), Any[evaluate(argument, scope) for argument in x[2:end]])
    end
end

apply(f::Function, arguments) = f(arguments[1], arguments[2])
apply(f::Lambda, arguments) = evaluate(f.body, Scope(Dict{Symbol,Any}(zip(f.parameters, arguments)), f.scope))

function main(n)
    scope = Scope(Dict{Symbol,Any}(:+ => +, :- => -, :< => <, :* => *), nothing)
    tokens = tokenize("(define fib (lambda (n) (if (< n 2) n (+ (fib (- n 1)) (fib (- n 2)))))) (fib $n)")
    result = nothing
    while !isempty(tokens)
        result = evaluate(read_form!(tokens), scope)
    end
    println(result)
end

main(parse(Int, readline()))
