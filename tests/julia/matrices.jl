# Diagonal matrices, the identity in concatenations, and rarer functions of arrays.
using LinearAlgebra, Statistics
t(x) = println(repr(x), " :: ", typeof(x))
p(x) = println(repr(x))
fails(f) = println(try f() catch e; typeof(e) end)
m = [1 2; 3 4]
d = Diagonal([2, 5])
t(d); t(I(2)); t(Diagonal(m)); t(d * m); t(m * d); t(d * [1, 1]); t([1, 1]' * d); t(d * d); t(d + d); t(d + m); t(m - d); t(2d); t(d / 2); t(d - I)
t(inv(d)); t(det(d)); t(d'); t(d^2); t(d \ [4, 5]); t(m / d); t(Matrix(d)); t(d[:, 2]); t(copy(d)); t(zero(d)); t(tr(d)); t([d m]); t(d == [2 0; 0 5]); t(m .+ d)
display(Diagonal([1.5, -20.25]))
display(I(3))
fails(() -> d[1, 2] = 1); fails(() -> d * [1]); fails(() -> inv(Diagonal([0, 1])))
t([m I]); t([I; m]); t(inv(m)); t(det([1 2 3; 4 5 6; 7 8 9])); t(mean!([0.0, 0.0], m)); t(count!(isodd, [0 0], m)); t(insertdims([1, 2], dims = 1))
words = Int16[1, 2]
bytes = reinterpret(UInt8, words)
bytes[2] = 1
p(collect(bytes)); p(words); p(reinterpret(Int32, words)[1]); p(findfirst([0x01, 0x02], collect(bytes))); p(findlast([0x01], collect(bytes))); p(trues(3) << 1)
mixed = Any[1, [2, 3], "a"]
t(vcat(mixed...)); t(sum(Any[1 2; 3 4], dims = 1)); t(map(Float64, 1:2)); t(CartesianIndices(m) .+ CartesianIndex(1, 1))
println(join.(eachcol(transpose(reshape(collect("abcd"), 2, 2)))))

println(kron([1.0 -1.0], Diagonal([2, -1])), kron(Diagonal([2, -1]), [1.0 -1.0]))
