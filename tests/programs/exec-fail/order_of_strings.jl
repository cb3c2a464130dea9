# MethodError: no method matching <=(::String, ::String)
function hide(x) x end
println(hide("a") <= hide("b"))
