# MethodError: no method matching <<(::Int64, ::Float64)
function hide(x) x end
println(1 << hide(1.0))
