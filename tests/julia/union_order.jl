# In a printed Union, the members that have an alias come last.
struct Z; x; end
println(Union{Vector{Int},String}, " ", Union{Vector{Int},Z}, " ", Union{Vector,Z}, " ", Union{Vector{Int},Real})
println(Union{Vector{Int},BigInt,Nothing}, " ", Union{ComplexF64,String}, " ", Union{BitVector,Vector{Int},Symbol})
println(Union{Vector{Int},Vector{String},Vector{Float64}}, " ", Union{Dict{Int,Int},Symbol})

# Members that tie stay as they were written.
const Early, Late = Val{:early}, Val{:late}
println(Early, " ", Late, " ", Union{Late,Nothing,Early})
struct Bounded{A,B<:Real} end
println(Union{Tuple{Vector{T},Function} where T>:Int,Tuple{Bounded{T},Bool} where T>:Int})
println(Union{Vector{Union{Int,Nothing}},Vector{Any}}, " ", Union{Tuple{Val{1},Int},Tuple{Val{2},Bool}})

# An alias that two members share does not move them to the end.
println(Union{Vector{Int},Vector{Float64},String}, " ", Union{Vector{Int},Matrix{Int},Vector{Char},String})
println(Union{Vector{Int},AbstractVector{Char},String}, " ", Union{Set{Int},Vector{Int},Vector{Char},BitVector,String})

# A variable that can stand for one type only gives way to it inside another type.
println(Tuple{Tuple{T,T} where T<:Float64}, " ", Val{Tuple{T,T} where T<:Real}, " ", Val{Vector{T} where Int<:T<:Int})
