# The second read repeats the first. The third follows a store that may have changed it.
function f(a, i, j)
    x = a[i] + a[i]
    a[j] = x
    a[i] + a[j]
end
println(f(newarray(input_int(), 1), input_int(), input_int()))
