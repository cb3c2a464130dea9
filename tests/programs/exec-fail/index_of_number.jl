# MethodError: cannot index a value of type Int64, which is not an array
function hide(x) x end
println(hide(1)[0])
