# `a[i]` and `a[i - 1]` are always in range. The check of `a[i + 1]` must stay.
function f(a) for i = 1:array_length(a) - 1 a[i] = a[i - 1] + a[i + 1] end end
f(newarray(input_int(), 1))
# Only the first dividend can be negative.
x = input_int()
println(div(x, 10), (x & 65535) % 10)
