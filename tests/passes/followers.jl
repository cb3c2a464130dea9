function f(n, k) for i = 1:n print(k); k += 1 end end
f(input_int(), input_int())
