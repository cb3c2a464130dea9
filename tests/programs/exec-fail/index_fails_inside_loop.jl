# BoundsError: attempt to access an array of length 9 at index 9
function fill(a, n)
    for i = 0:n
        a[i] = i
        if i > 6 println(a) end
    end
end
fill(newarray(9, 0), input_int())
