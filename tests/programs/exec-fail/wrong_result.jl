# MethodError: cannot convert a value of type Float64 to Int64, the type of the declared result
function f(x)::Int64 x end
println(f(1))
println(f(2.0))
