function f(n) while n > 0 println(n); n -= 3 end; n end
println(f(input_int()))
