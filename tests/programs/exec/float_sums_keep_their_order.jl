# The terms may be computed together, but each sum is rounded in the order written.
function series(from, to, scale)
    total = 0.1
    for i = from:to total += div(1.0, i * scale + 1) end
    total
end
function backward(a)
    total = 0.0
    i = array_length(a) - 1
    while i >= 0 total = sqrt(abs(a[i])) + total; i -= 1 end
    total
end
function floats(n, first, step)
    a = newarray(n, 0.0)
    for i = 0:n - 1 a[i] = float(first + i * step) end
    a
end
function main(n)
    println(series(1, n, n), " ", series(-n, n, 2), " ", series(n, 3n, 922337203685477581))
    for k = 0:3
        a = floats(n, [0, -9223372036854775808, 9007199254740981, -n][k], [-1, 1023, 1, 4294967297][k])
        println(a[1], " ", a[6], " ", a[12], " ", a[15], " ", backward(a))
    end
end
main(input_int())
