function f(x) for i = 1:3 x = x * x + i end; x end
println(f(input_int()))
