# MethodError: f(::String, ::String) is ambiguous
function hide(x) x end
function f(a::String, b::Array) 1 end
function f(a::Array, b::String) 2 end
println(f(hide("a"), hide([1])), f(hide([1]), hide("a")))
println(f(hide("a"), hide("b")))
