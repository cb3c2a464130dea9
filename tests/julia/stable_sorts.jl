# Sorts that compare their elements are stable, and right on patterns that defeat a quicksort.
digest(v) = foldl((code, x) -> 31code + 7x[1] + x[2], v; init = 0)

for n in (21, 100, 3000)
    patterns = (i -> i * 7919 % 1009, i -> i % 3, i -> -i, i -> min(i, n - i), i -> 0, i -> i ÷ 10)
    for key in patterns
        items = [(key(i), i) for i in 1:n]
        print(digest(sort(items; lt = (a, b) -> a[1] < b[1])), " ")
        print(digest(sort(items; lt = (a, b) -> a[1] < b[1], rev = true)), " ")
    end
    println()
end

# Moves within one array, in both directions and of every length.
v = collect(1:150)
for i in 1:140
    insert!(v, i, -i)
    deleteat!(v, 2 + i % 149)
    copyto!(v, 1 + i % 3, v, 2, i)
end
println(foldl((code, x) -> 31code + x, v))
