# Systems with many solutions, and what else needs singular values.
using LinearAlgebra
println(round.([1 2 3; 4 5 6] \ [1, 3]; digits = 9))
println(round.([1 2; 2 4; 3 6] \ [1, 2, 4]; digits = 9))
println(round(opnorm([1 2; 3 4]); digits = 9), " ", isposdef([2 1; 1 2]), " ", isposdef([1 2; 2 1]))
