function f(n) total = 0; for i = 1:n total += 0.5 end; total end
println(f(input_int()))
