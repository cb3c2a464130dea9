# InexactError: char(1114112) is not a Unicode character
println(char(input_int()))
