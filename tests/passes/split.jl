function f(a, n) for i = 0:n - 1 a[i] = if i > 0 i else n end end end
f(newarray(input_int(), 1), input_int())
