# MethodError: no method matching array_length(::Int64)
function hide(x) x end
println(array_length(hide(3)))
