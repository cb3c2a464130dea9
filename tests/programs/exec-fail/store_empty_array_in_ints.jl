# MethodError: cannot store a value of type Array{Any} in an array of type Array{Int64}
a = [1]
a[0] = []
