# MethodError: no method matching @(::Array{Int64}, ::Int64)
function hide(x) x end
println([1] @ hide(2))
