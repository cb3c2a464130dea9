# MethodError: cannot store a value of type Array{Float64} in an array of type Array{Array{Int64}}
a = newarray(2, [1])
a[1] = [1.5]
