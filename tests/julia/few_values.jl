# Shorter paths for keys with few values, sparse masks and ASCII.
for T in (Int8, UInt16, Int), n in (0, 1, 7, 8, 200), rev in (false, true)
    values = T[(i * i + 3i) % 7 + (T <: Signed ? -3 : 0) for i in 1:n]
    order = sortperm(values; rev)
    print(order == sort(1:n; by = i -> values[i], rev), " ", sum(i * order[i] for i in 1:n; init = 0), "; ")
end
println(sortperm(fill(5, 9)), sortperm([typemax(Int), typemin(Int), 0, 0, 0, 0, 0, 0, 0]))

sparse = falses(30, 20)
println(findall(sparse))
sparse[[1, 31, 32, 600]] .= true
println(findall(sparse), findall(reshape(Array(sparse), 10, 6, 10)), findall(view(sparse, :, 2:20)))
println(findall(vec(sparse)), (1:600)[vec(sparse)], reshape(1:600, 30, 20)[sparse])

println(filter(ispunct, join(Char.(0:0xff))))
println(unique!([1, 1, 2, 3, 3, 3, 4]), unique!(["a", "a", "b"]), unique!(['x']))
