# Questions about types and values, and exceptions as values.
report(xs...) = println(join(map(repr, xs), " | "))
fails(f) = try f(); println("no error") catch e; println(nameof(typeof(e))) end
@enum Suit::UInt8 clubs hearts = 5
Base.@kwdef mutable struct Card
    suit::Suit = clubs
    rank = (1, :ace)
end
card = Card(suit = hearts)
report(typeof(card), card isa Any, isa(nothing, Nothing), isnothing(1), getfield(card, 1), isdefined(card, :none), @isdefined(none), @__MODULE__)
report(Int isa Type, sin isa Function, Union{Int,Int}, typeintersect(Union{Int,String}, Real), typeintersect(Real, AbstractString), 1 |> (-) ∘ abs)
report(Card.name.name, typeof([1]).name.wrapper, fieldnames(String), Base.fieldindex(Card, :rank), bitstring(hearts), read(IOBuffer([0x05]), Suit))
dump(card)
dump(Card)
dump(Any[1.5, "a"], maxdepth = 1)
fails(() -> Suit(1))
fails(() -> fieldname(Card, 3))
fails(() -> getfield(card, :none))
fails(() -> @assert card.suit == clubs)
fails(() -> error())
fails(() -> try throw(DomainError(1)) catch; rethrow() end)
for e in (ArgumentError(""), ErrorException("é"), BoundsError(), CompositeException([KeyError(1), DivideError()]), LoadError("a.jl", 1, KeyError(2)))
    report(e isa Exception, e isa MethodError, sprint(showerror, e))
end
tries = 0
report(retry(() -> (global tries += 1) < 3 ? error("again") : tries, delays = ExponentialBackOff(n = 2, first_delay = 0))(), timedwait(() -> true, 1))
fails(retry(() -> throw(KeyError(1)), check = (state, e) -> false))
function first_square(from)
    @label again
    isinteger(√from) || (from += 1; @goto again)
    return from
end
report(first_square(0), first_square(10))
report(summary(()), summary((1, ("a", Int))), summary((1, 2, 3, 4)), summary((:a, 1, 2, 3, 4)), summary(Tuple(collect(1:length(ARGS)+2))))
try
    error("first")
catch
    try rethrow() catch end
    try throw(KeyError(2)) catch; foreach(entry -> report(typeof(entry.exception)), current_exceptions()) end
    report(length(current_exceptions()))
end
fails(() -> rethrow(KeyError(1)))
Base.show(io::IO, ::MIME"text/html", card::Card) = print(io, "<b>", card.suit, "</b>")
report(repr("text/html", card), showable("text/html", card))
foreach(display, (Int, Vector, Matrix{Vector{ComplexF64}}, Dict{Int,Vector{Int}}, Array{Int,3}, BitVector, typeof(sin), UnitRange{Int}, Union{Vector{Int},Int}))
for e in (BoundsError(1:2, "k"), BoundsError("a", [1, 2]), TypeError(:f, Int, Float64), TypeError(:f, Bool, 1))
    println(sprint(showerror, e))
end
report(propertynames([1]), hasproperty(r"a", :none), ismutable(big(1)))
println([Int(fieldoffset(Tuple{Int8,Int32,Tuple{Int8,Int16},Int128}, i)) for i in 1:4], Base.summarysize("abc"), Base.summarysize(1im))
dump(CartesianIndex(1, 2))
