# A closure keeps the value of a type variable that it captures.
struct Mod{P}
    n::Int
end
residues(::Val{P}, n) where {P} = [Mod{P}(k % P) for k in 1:n]
println(residues(Val(3), 4), " ", residues(Val(5), 1))
