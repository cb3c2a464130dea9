# BoundsError: attempt to access an array of length 1 at index 1
function f(a)
    a[1]
    0
end
println(f([5]))
