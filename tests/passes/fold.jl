x = input_int()
println((x + 1 + 2) * 1 - 3, x^4, x % 2 == 0)
