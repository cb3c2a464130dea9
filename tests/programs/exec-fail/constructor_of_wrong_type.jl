# MethodError: no method matching P(::String)
function hide(x) x end
struct P x::Float64 end
println(P(1))
println(P(hide("a")))
