# MethodError: cannot store a value of type Nothing in an array of type Array{P}
struct P x end
a = newarray(1, P(1))
a[0] = nothing
