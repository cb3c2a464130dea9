println(floor(sqrt(float(input_int()))))
