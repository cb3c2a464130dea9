# Arrays whose element type is abstract or a union, and states that a program hands to `iterate`.
using LinearAlgebra, Statistics

# Prints what a call gives, or the type of what it throws.
function outcome(f)
    try
        println(repr(f()))
    catch failure
        println(typeof(failure))
    end
end

const fractions = Rational[1//2 1//3; 1//4 1//5]
const reals = Real[1 2.5; 3 4]
const either = Union{Int,Float64}[1 2.5; 3 4]

outcome(() -> zeros(Union{Int,Float64}, 2))
outcome(() -> tril(either))
outcome(() -> fractions * [1, 2])
outcome(() -> kron(fractions, [1, 2]))
outcome(() -> inv(fractions))
outcome(() -> det(Rational[big(10)^30//1 1; 1 2]))
outcome(() -> Complex[1 2im] * [1.0, 2.0])
outcome(() -> reals + I)
outcome(() -> inv(triu(reals)))
outcome(() -> var(reals; dims = 1))
outcome(() -> exp(Real[0 0; 0 0.0]))
outcome(() -> Matrix{Rational}(I, 2, 2))
outcome(() -> typeof([1 2; 3 4] \ Float32[1, 2]))
outcome(() -> typeof([1 2; 3 4] \ [1//2, 2]))
outcome(() -> [1 2; 0 4] \ [1//2, 2])
outcome(() -> typeof([1, 2] \ [1 2; 3 4]))
outcome(() -> (Vector{String}(undef, 2)...,))
outcome(() -> zeros(10^13))
outcome(() -> "a"^(10^14))

struct Wrapped{C}
    items::C
    start::Int
end
Base.iterate(w::Wrapped, state = w.start) = iterate(w.items, state)

outcome(() -> all(n -> count(_ -> true, Wrapped(Dict(k => k for k in 1:n), 1)) == n, 1:40))
outcome(() -> all(n -> sum(Wrapped(Set(1:n), 1)) == sum(1:n), 1:40))
outcome(() -> count(Wrapped(trues(3), 0)))
