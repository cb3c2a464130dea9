# MethodError: cannot store a value of type Array{Array{Array{Array{Array{Array{Array{Array{P}}}}}}}} in an array of type Array{Array{Array{Array{Array{Array{Array{Array{P}}}}}}}}
struct P x; y end
function wrap(a, n)
    for i = 1:n a = [a] end
    a
end
a = wrap(P(1, 2), input_int())
a[0] = wrap(P(3, 4), 7)
println(a, a @ a == [a[0], a[0]])
a[0] = []
println(a)
a[0] = a
