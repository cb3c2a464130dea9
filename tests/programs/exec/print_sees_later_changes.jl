function change(a)
    a[0] += 1
    "!"
end
a = [0]
println(a, change(a))
println("$a", change(a))
println(string(a), string(change(a), a), "$(a)")
x = 1
println(x, (x = 2), "$x$(x = 3)$x")
