# MethodError: no method matching @(::Array{Int64}, ::Array{Float64})
println([1] @ [1.5])
