# MethodError: no method matching /(::Float64, ::Int64)
function hide(x) x end
println(hide(1.0) / 2)
