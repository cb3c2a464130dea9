# MethodError: no method matching !(::Int64)
function hide(x) x end
if !(true && hide(1)) println("no") end
