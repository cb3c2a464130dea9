# The program never sees how a tuple of run-time length is held.
v = [1, 2]
println(sum(Tuple(v) .+ 1))
println(typeof(Tuple(v) .+ 1) == Tuple{Int,Int}, " ", typeof((Tuple(v), 1)), " ", Some(Tuple(v)))
println(Val(Symbol("a b")), Val(:a!), Val(:+), MIME"text/plain")
println(NamedTuple, " ", NamedTuple{(:a,)})
