function factorial(n) if n < 2 1 else n * factorial(n - 1) end end
println(factorial(input_int()))
