# These need no open world: a member of an enumerated type as a parameter, and a vector's tuple where a length is wanted.
@enum Op add sub
apply(::Val{add}, a, b) = a + b
apply(::Val{sub}, a, b) = a - b
println([apply(Val(Op(code)), 5, 3) for code in (0, 1, 0)])

volume(sides::NTuple{3,Int}) = prod(sides)
for line in ("2 3 4", "2 3", "1 2 3 4 5 6 7")
    println(try volume(Tuple(parse.(Int, split(line)))) catch e; nameof(typeof(e)) end)
end
