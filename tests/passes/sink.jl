function f(x, y) product = x * y; if x > 0 println(product) end end
f(input_int(), input_int())
