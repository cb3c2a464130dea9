# Keywords and defaults: their scope, their types and their merging.
f(; x = x0) = x
x0 = 5
println(f())
y = 7
g(; y = y) = y
println(g(), g(y = 1))
h(; v::Vector{T} = [1.5]) where {T} = T
println(h(), h(v = ["a"]))
k(a::T; scale::T = one(T)) where {T} = a * scale
println(k(2), k(2.0, scale = 3.0))
m(; kw...) = (length(kw), keys(kw), NamedTuple(kw))
println(m(), m(a = 1, b = 2))
o = (p = 1, q = 2)
println(m(; o.p), m(; o..., q = 5), m(; Dict(:z => 1)...), m(; [:u => 1]...))
n(a, b = a + 1, c = b + 1; d = a + b + c) = (a, b, c, d)
println(n(1), n(1, 5), n(1; d = 0))
r(xs...; sep = ",") = join(xs, sep)
println(r(1, 2, 3), r([1, 2]...; sep = "-"))
l = (x; by = 2) -> x * by
println(l(1), l(1, by = 5), ((a, b = 3) -> a + b)(1))
println(round.([1.234, 5.678]; digits = 1), round.([1.26], digits = 1) .+ 1)
ret(x)::String = x > 0 ? "p" : (return SubString("neg", 1, 1))
println(typeof(ret(-1)))

# A call with keywords reads the variables among its positional arguments last.
show_arguments(positional...; named...) = println(positional, values(named))
reads = 0
bump() = (global reads += 1; 100)
show_arguments(reads; z = bump())
show_arguments(reads + 0, reads, bump(); y = reads)
show_arguments(y = reads, bump())
show_arguments(reads...; y = reads, z = bump())
show_arguments(reads, bump();)
let n = 0, cell = Ref(0), callee = show_arguments
    callee(n, cell.x; z = (n += 1; cell.x += 1))
    callee(; z = (callee = (; z) -> println("replaced"); 1))
end
