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

# Wide structs and named tuples, from values and names that are known only at run time.
struct Row
    a; b; c; d; e; f; g; h; i; j; k; l
end
println(Row(collect(1:12)...), (; (Symbol(:k, i) => i for i in 1:18)...))
let long = (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12)
    println([(long..., 13), (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 0)], Tuple{fill(Int, 3)...})
end
