describe(x; prefix = "") = prefix * "anything"
describe(x::Int; prefix = "") = invoke(describe, Tuple{Any}, x; prefix = prefix * "an Int, and ")
println(describe(1; prefix = "It is "))
println(@invoke describe(1::Any; prefix = "just "))
try
    invoke(describe, Tuple{String}, 1)
catch failure
    println(typeof(failure))
end
