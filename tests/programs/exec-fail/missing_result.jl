# MethodError: cannot convert a value of type Nothing to Int64, the type of the declared result
function f(x)::Int64
    if x 1 end
end
println(f(true))
println(f(false))
