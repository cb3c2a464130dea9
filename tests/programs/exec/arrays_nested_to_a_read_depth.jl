function nest(depth)
    if depth == 0 return 7 end
    newarray(1, nest(depth - 1))
end
n = input_int()
a = nest(n)
a[0] = nest(n - 1)
println(a, " ", typeof(a) == typeof(nest(12)), " ", typeof(a) == typeof(a[0]))
a[0] = []
println(a, " ", typeof(a[0]) == typeof(nest(11)))
