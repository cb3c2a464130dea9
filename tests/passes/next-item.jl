function total(a)
    sum = 0
    item = a[0]
    i = 1
    while true
        sum += item
        i >= array_length(a) && return sum
        item = a[i]
        i += 1
    end
end
println(total(newarray(input_int(), 1)))
