# An array of Any can hold itself; printing it ends, and so does comparing it with another length.
a = newarray(2, nothing)
a[0] = 1
a[1] = a
println(a)
println(a == [1], " ", a[1][1][0])
