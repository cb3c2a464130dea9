# MethodError: a bound of a `for` loop must be an Int64, not Float64
function hide(x) x end
for i = hide(0.5):(println("last"); 2) println(i) end
