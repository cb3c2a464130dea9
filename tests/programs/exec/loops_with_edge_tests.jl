# Each width, down to none, gives the edges of the loop their own treatment.
function blur(a, width, y)
    total = 0
    for x = 0:array_length(a) - 1
        if x > 0 total += a[x - 1] end
        if x + 1 < width total += 3 * a[x + 1] end
        if x == width - 2 total += 1000 end
        if x - 1 >= 1 && y > 0 total += 7 end
    end
    total
end
function main(n)
    for length = 0:n
        a = newarray(length, 0)
        for i = 0:length - 1 a[i] = i * i + 1 end
        for y = 0:1 print(blur(a, length, y), " ", blur(a, length - 3, y), " ", blur(a, -9223372036854775808, y), " ") end
        println()
    end
end
main(input_int())
