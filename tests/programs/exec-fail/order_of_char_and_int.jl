# MethodError: no method matching <(::Char, ::Int64)
function hide(x) x end
println(hide('a') < hide(1))
