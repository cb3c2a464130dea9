# Types that no closed set holds: tuples and arrays that nest as a recursion deepens.
nest(x, n) = n == 0 ? x : nest((x, n), n - 1)
depth = parse(Int, "7")
println(nest(:core, depth))
wrap(x, n) = n == 0 ? x : wrap([x], n - 1)
println(typeof(wrap(1, depth - 4)))
t = ()
for i in 1:3
    global t = (t..., i % 2 == 0 ? i : string(i))
end
println(t, " ", typeof(t))
name = Symbol("made", depth)
println(Val(name), " ", NamedTuple{(name,)}((1,)))
