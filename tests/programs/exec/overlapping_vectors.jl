# A store may feed a load a few iterations later, in either direction.
function numbers(n) a = newarray(n, 0); for i = 0:n - 1 a[i] = i * i % 17 end; a end
function upward(a, b, gap) for i = 6:array_length(a) - 7 a[i] += b[i + gap] + i end end
function downward(a, b, gap)
    i = array_length(a) - 7
    while i >= 6 a[i] += b[i + gap]; i -= 1 end
end
function digest(a)
    sum = 0; least = a[0]
    for i = 0:array_length(a) - 1 sum -= a[i] * i; least = min(least, -a[i]) end
    "$sum/$least "
end
function main(n)
    for gap = -5:5
        a = numbers(n); upward(a, a, gap); print(digest(a))
        a = numbers(n); downward(a, a, gap); print(digest(a))
        upward(a, numbers(n), gap); println(digest(a))
    end
end
main(input_int())
