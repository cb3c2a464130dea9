# TypeError: cannot assign the field `x` of the immutable struct P
include("cell.jl")
struct P x end
function set(p) p.x = 2 end
set(P(1))
