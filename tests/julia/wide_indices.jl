# Masks and arrays of CartesianIndex among other indices, and `cat` along a literal dimension.

a = collect(reshape(1:12, 2, 3, 2))
mask = [true false true; false true false]
println(a[mask, 1], a[mask, :], a[1, mask'], a[[CartesianIndex(1, 1), CartesianIndex(2, 3)], :])
a[mask, 2] .= 0
a[findall(mask), 1] = [7, 8, 9]
println(a, sum(view(a, mask, :)))
try
    a[mask', 1]
catch e
    println(typeof(e))
end

function grown(v)
    for i in 1:3
        v = cat(v, [i]; dims = 1)
    end
    return v
end
println(grown([0]), cat(1, 2, dims = 5))
let cat = (x; dims) -> x + dims
    println(cat(1, dims = 2))
end
println([;], [;;], Int[;;], [1;;; 2])
