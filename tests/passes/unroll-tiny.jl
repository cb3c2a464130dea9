# A sum of floats keeps its order, so it cannot use vectors.
function f(a)
    total = 0.0
    for i = 0:array_length(a) - 1 total += a[i] end
    total
end
println(f(newarray(input_int(), 1.5)))
