function f(a) total = 1; for i = 1:array_length(a) - 1 total = total * a[i] * a[i - 1] end; total end
println(f(newarray(input_int(), 3)))
