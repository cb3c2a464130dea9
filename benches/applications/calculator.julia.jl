# Tokenises, parses and evaluates generated formulas with a recursive-descent parser.
@enum Kind NUMBER NAME OPERATOR

struct Token
    kind::Kind
    text::String
end

abstract type Formula end

struct Literal <: Formula
    value::Int
end

struct Variable <: Formula
    name::Symbol
end

struct Operation <: Formula
    op::Char
    left::Formula
    right::Formula
end

function tokenise(text)
    tokens = Token[]
    i = firstindex(text)
    while i <= lastindex(text)
        c = text[i]
        stop = isdigit(c) ? something(findnext(!isdigit, text, i), lastindex(text) + 1) - 1 : i
        isspace(c) || push!(tokens, Token(isdigit(c) ? NUMBER : isletter(c) ? NAME : OPERATOR, text[i:stop]))
        i = stop + 1
    end
    return tokens
end

function atom!(tokens)
    token = popfirst!(tokens)
    token.kind == NUMBER && return Literal(parse(Int, token.text))
    token.kind == NAME && return Variable(Symbol(token.text))
    inner = formula!(tokens)
    popfirst!(tokens)
    return inner
end

function chain!(operand!, tokens, operators)
    left = operand!(tokens)
    while !isempty(tokens) && tokens[1].text in operators
        left = Operation(only(popfirst!(tokens).text), left, operand!(tokens))
    end
    return left
end

formula!(tokens) = chain!(t -> chain!(atom!, t, ("*",)), tokens, ("+", "-"))

value(f::Literal, scope) = f.value
value(f::Variable, scope) = scope[f.name]

function value(f::Operation, scope)
    a, b = value(f.left, scope), value(f.right, scope)
    return mod(f.op == '+' ? a + b : f.op == '-' ? a - b : a * b, 1_000_003)
end

function generate(seed, depth)
    depth == 0 && return seed % 3 == 0 ? string("xyz"[seed%9÷3+1]) : string(seed % 1000)
    return "($(generate(seed * 7 % 100_003, depth - 1)) $("+-*"[seed%3+1]) $(generate(seed * 13 % 100_019, depth - 1)))"
end

function main(n)
    scope = Dict(:x => 3, :y => 14, :z => 159)
    println(sum(value(formula!(tokenise(generate(i, 4))), scope) for i in 1:n))
end

main(parse(Int, readline()))
