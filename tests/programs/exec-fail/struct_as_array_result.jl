# MethodError: cannot convert a value of type P to Array, the type of the declared result
struct P end
function f(x)::Array x end
println(f("s"))
println(f(P()))
