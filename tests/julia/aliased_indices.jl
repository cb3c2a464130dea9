# Indices that change while they are used must not lead outside the array.
a = [2, 1, 4, 3]
a[view(a, :)] = (1:4) .+ 2^30
println(a)
a = [2, 1, 4, 3]
a[view(a, 1:4)] .= (1:4) .+ 2^30
println(a)

# Buffers of elements with no size all look alike.
println(Array(reshape([missing, missing], :, 1)'), copy(view([nothing, nothing], 1:2)))
