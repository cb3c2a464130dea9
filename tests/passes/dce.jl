function f(x, n) (x * x + 7) * n + x end
println(f(input_int(), 0))
