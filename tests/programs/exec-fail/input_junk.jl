# ArgumentError
println(input_int())
println(input_int())
