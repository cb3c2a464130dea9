# Only the first dividend can be negative.
x = input_int()
println(div(x, 10), (x & 65535) % 10)
