# `subtypes` sees the types that are declared by the time it is called.
using InteractiveUtils

abstract type Shape end
struct Square <: Shape end
abstract type Round <: Shape end
struct Circle <: Round end

kinds() = subtypes(Shape)
println(kinds(), subtypes(Round), subtypes(Circle))
struct Box{T} <: Shape end
println(kinds())
