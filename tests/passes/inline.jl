function square(x) x * x end
println(square(input_int()))
