# MethodError: cannot store a value of type Float64 in an array of type Array{Int64}
a = [1, 2]
a[0] = 2.0
