# MethodError: no method matching @(::Array{Any}, ::Array{Int64})
println([1, "a"] @ [1])
