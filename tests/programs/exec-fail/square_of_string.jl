# MethodError: no method matching ^(::String, ::Int64)
function hide(x) x end
println(hide("a")^2)
