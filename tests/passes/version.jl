function f(a, n) for i = 0:n a[2i + 1] = i end end
f(newarray(input_int(), 1), input_int())
