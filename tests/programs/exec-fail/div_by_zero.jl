# DivideError: integer division of 7 by zero
println(div(7, input_int()))
