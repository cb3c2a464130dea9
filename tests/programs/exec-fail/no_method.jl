# MethodError: no method matching f(::Float64, ::Array{Array{Int64}})
function hide(x) x end
function f(a::Int64, b) 1 end
function f(a, b::String) 2 end
println(f(hide(1.5), hide([[1]])))
