# MethodError: no method matching area(::String)
area(side::Real) = side^2
println(area(2))
area("wide")
