function f(n) while n > 0 n -= 3 end; n end
println(f(input_int()))
