function f(a, sums)
    for i = 0:array_length(sums) - 1
        sum = 0.0
        for k = 0:99 sum += a[i + k] end
        sums[i] = sum
    end
end
f(newarray(input_int(), 1.5), newarray(input_int(), 0.0))
