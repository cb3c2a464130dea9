# MethodError: f(::Int64, ::Int64, ::Int64) is ambiguous
function hide(x) x end
function f(a::Int64, b, c) 1 end
function f(a::Int64, b::Int64, c) 2 end
function f(a, b::Int64, c) 3 end
function f(a, b, c::Int64) 4 end
println(f(hide(1), hide(1), hide(0.5)))
println(f(hide(1), hide(1), hide(1)))
