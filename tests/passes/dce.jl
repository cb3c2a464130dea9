function f(x) _unused = x * x + 7; x end
println(f(input_int()))
