# MethodError: no method matching min(::Int64, ::Bool)
function hide(x) x end
println(min(1, 2, hide(true)))
