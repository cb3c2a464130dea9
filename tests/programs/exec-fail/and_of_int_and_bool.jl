# MethodError: no method matching &(::Int64, ::Bool)
function hide(x) x end
println(hide(1) & hide(true))
