# MethodError: no method matching newarray(::Float64, ::Int64)
function hide(x) x end
println(newarray(hide(2.0), 0))
