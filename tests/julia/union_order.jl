# In a printed Union, the members that have an alias come last.
struct Z; x; end
println(Union{Vector{Int},String}, " ", Union{Vector{Int},Z}, " ", Union{Vector,Z}, " ", Union{Vector{Int},Real})
println(Union{Vector{Int},BigInt,Nothing}, " ", Union{ComplexF64,String}, " ", Union{BitVector,Vector{Int},Symbol})
println(Union{Vector{Int},Vector{String},Vector{Float64}}, " ", Union{Dict{Int,Int},Symbol})

# Members that tie stay as they were written.
const Early, Late = Val{:early}, Val{:late}
println(Early, " ", Late, " ", Union{Late,Nothing,Early})
