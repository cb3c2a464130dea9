# Indexing by ranges, vectors, masks and Cartesian indices, and views.
t(x) = println(repr(x), " :: ", typeof(x))
p(x) = println(repr(x))
fails(f) = println(try f() catch e; typeof(e) end)
v = [10, 20, 30, 40]
m = [1 2 3; 4 5 6]
c = reshape(collect(1:12), 2, 3, 2)
t(v[2:3]); t(v[9:8]); t(v[:]); t(v[end:-2:1]); t(v[[1, 1]]); t(v[[1 2; 3 4]]); t(v[v .> 15]); t(v[0x02]); t(v[2, 1]); t(v[Any[1, 2]])
t(m[2, :]); t(m[:, 2:3]); t(m[:]); t(m[[2, 1], [true, false, true]]); t(m[m .> 2]); t(m[5]); t(m[CartesianIndex(2, 1)])
t(m[findall(iseven, m)]); t(c[2, :, :]); t(c[CartesianIndex(1, 2), 2]); t(c[end, end, end]); t(m[CartesianIndices((1:2, 2:3))])
at = [2, 3]
p(m[at...]); t(trues(3)[2:3])
v[1:2] = [1, 2]; v[[4, 3]] = v[3:4]; m[:, 1] = 7:8; m[m .== 5] = [0]; m[CartesianIndex(1, 3)] = -1; c[:, :, 1] = m
p(v); p(m); p(c)
row = view(m, 1, :)
row[2] = 50
t(row); t(view(m, :, 2)); t(view(m, 1:2, 2:3)); t(view(m, 2:5)); t(view(row, 2:3)); t(view(v, [1, 3])); t(view(1:9, 2:3)); p(m)
p(sum(view(m, 1:2, 2:3))); p(view(m, 1:2, 2:3)[3]); p(collect(view(v, 4:-1:1))); p(parentindices(row)); p(selectdim(c, 3, 2))
p(fill!(view(v, 2:3), 0)); p(v); t(copy(row)); p(collect(eachrow(m))); p(map(sum, eachcol(m))); p(map(sum, eachslice(c, dims = 3)))
p(mapslices(sum, m, dims = 2)); p(mapslices(reverse, m, dims = 1)); p(mapslices(sum, c, dims = (1, 2)))
p(axes(m)); p(size(m, 3)); p(eachindex(m)); p(eachindex(v, v)); p(keys(m)); p(LinearIndices(m)[2, 2]); p(CartesianIndices(c)[8])
i = CartesianIndex(1, 2)
p(i + i); p(2i - oneunit(i)); p(Tuple(i)); p(i < CartesianIndex(2, 1)); p(collect(i:CartesianIndex(2, 3))); p(i in CartesianIndices(m))
p(checkbounds(Bool, m, 3, 1)); p(checkbounds(Bool, m, :, 1:3)); p(checkbounds(Bool, v, 5:4)); p(get(m, (9, 9), 0)); p(get(m, i, 0))
fails(() -> v[0]); fails(() -> v[3:5]); fails(() -> v[[5]]); fails(() -> v[[true]]); fails(() -> v[1.0]); fails(() -> v[true])
fails(() -> m[3, 1]); fails(() -> m[1, 1, 2]); fails(() -> c[1, 1]); fails(() -> m[:, 4]); fails(() -> view(v, 0:1)); fails(() -> row[4])
fails(() -> v[1:2] = [1]); fails(() -> v[1:2] = 1); fails(() -> eachindex(v, [1])); fails(() -> v[typemin(Int)])
