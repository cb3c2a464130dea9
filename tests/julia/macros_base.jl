# The macros of Base.
using Printf

x = 3
@show 2*x x^2-1 -(x + 1) [x, 2][end] "a$x" (a = 1, b = :c)
println((@show x + 1) + 1)
for check in (() -> @assert(x<2), () -> @assert(x == 1, "x is $x"), () -> @assert(false, x))
    try check() catch e println(e) end
end

@enum Colour red green = 5 blue
@enum Suit::UInt8 begin
    clubs = 1
    hearts
    spades
end
println(red, " ", Int(blue), " ", Colour(5), " ", instances(Suit), " ", red < blue, " ", typemax(Suit))
println([red, blue], " ", Symbol(hearts), " ", string(spades), " ", repr(green), " ", sizeof(Suit), " ", Dict(red => 1)[red])
display(hearts)
display(Colour)
try Suit(0) catch e println(e) end

@kwdef mutable struct Options{T<:Real}
    size::T = 2
    const twice = 2size
    name::String
end
println(Options(name = "a"), " ", Options{Float64}(; name = "b", size = 1))
try Options() catch e println(e) end
println(@NamedTuple{a::Int, b}((1, "b")))

a = collect(1.0:6.0)
b = @view a[begin+1:end-1]
@. b = sqrt(b * b) + $sum(a) * (b > 3)
@views a[1:2] .+= a[end-1:end]
m = [1 2; 3 4]
@views fill!(m[:, end], 0)
println(a, " ", m, " ", @views(m[1, 1]), " ", @.(2 < a <= 7))

noisy(value) = (print("<", value, ">"); value)
println(@something(noisy(nothing), noisy(Some(1)), noisy(2)), @coalesce(noisy(missing), noisy(3), noisy(4)))
println(@evalpoly(2, 1, 2, 3), " ", @isdefined(a), " ", @isdefined(z), " ", @__LINE__(), " ", basename(@__FILE__))
kind(::Integer) = "integer"
kind(n::Int) = "int, " * @invoke kind(n::Integer)
println(kind(1), " ", (@elapsed kind(2)) isa Float64, " ", (@timed kind(3)).value, " ", (@allocated kind(4)) isa Int)
println(fetch(Threads.@spawn $x + 1))
@static if Sys.iswindows()
    unheard_of()
else
    @printf("%-5s|%+05d|%8.3f|%c%%|%*d\n", "ab", 7, π, 'z', 4, 2)
end
println(@sprintf("%d %s", (1, "b")...), b"a\x01", raw"\n\\", v"1.2", replace("ab", r"(A)"i => s"\1\1"))
println(typeof(170141183460469231731687303715884105727), " ", 0x1ffffffffffffffff, " ", big"1_0"^20)

struct Wrapped
    value::Int
end
for op in (:+, :*), (suffix, factor) in [("once", 1), ("twice", 2)]
    name = Symbol(op, "_", suffix)
    @eval Base.$op(a::Wrapped, ::Val{$factor}) = ($(QuoteNode(name)), $op(a.value, $factor))
end
println(Wrapped(5) + Val(1), Wrapped(5) * Val(2))
println(lazy"x is $x, $(x + 1)")
