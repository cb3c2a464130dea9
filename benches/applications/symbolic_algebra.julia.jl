# Differentiates expression trees again and again, simplifying as it goes.
abstract type Term end
struct Constant <: Term
    value::Float64
end
struct Variable <: Term end
struct Sum <: Term
    left::Term
    right::Term
end
struct Product <: Term
    left::Term
    right::Term
end
struct Wave <: Term
    phase::Int
    inner::Term
end

add(a::Term, b::Term) = a == Constant(0) ? b : b == Constant(0) ? a : Sum(a, b)
add(a::Constant, b::Constant) = Constant(a.value + b.value)
function multiply(a::Term, b::Term)
    Constant(0) in (a, b) && return Constant(0)
    return a == Constant(1) ? b : b == Constant(1) ? a : Product(a, b)
end

derive(::Constant) = Constant(0)
derive(::Variable) = Constant(1)
derive(t::Sum) = add(derive(t.left), derive(t.right))
derive(t::Product) = add(multiply(derive(t.left), t.right), multiply(t.left, derive(t.right)))
derive(t::Wave) = multiply(Wave(t.phase + 1, t.inner), derive(t.inner))

value(t::Constant, x) = t.value
value(::Variable, x) = x
value(t::Sum, x) = value(t.left, x) + value(t.right, x)
value(t::Product, x) = value(t.left, x) * value(t.right, x)
value(t::Wave, x) = sin(value(t.inner, x) + t.phase * π / 2)

nodes(::Union{Constant,Variable}) = 1
nodes(t::Union{Sum,Product}) = 1 + nodes(t.left) + nodes(t.right)
nodes(t::Wave) = 1 + nodes(t.inner)

function main(n)
    x = Variable()
    size, total = 0, 0.0
    for k in 1:n
        term = Product(Wave(0, Product(x, x)), Sum(Product(Constant(k), x), Wave(1, x)))
        for _ in 1:6
            term = derive(term)
        end
        size += nodes(term)
        total += value(term, 1 / k)
    end
    println(size, " ", round(total; sigdigits = 8))
end

main(parse(Int, readline()))
