# Matrices that are singular, not square, transposed or triangular.
using LinearAlgebra

m() = [1 2 3; 4 5 6]
q() = [1 2; 3 4]
shown(x) = (display(x); nothing)

include("shared/edge.jl")

edge(() -> (det([1 2; 2 4]), det(zeros(0, 0)), norm([1e200, 1e200]), dot([im], [im]), transpose([im])))
edge(() -> [1 2; 2 4] \ [1, 2])
edge(() -> [1 0; 2 3] \ [1, 2])
edge(() -> inv(q()'))
edge(() -> [0.1 0.7 1.3; 2.2 0.3 1.9] * [1.1 0.3; 0.7 2.9; 0.6 1.7])
edge(() -> shown(lu(q())))
edge(() -> (lu(q()).p, lu(q()) \ [1, 2], logabsdet(q())))
edge(() -> (rank([1 2 3; 4 5 6; 7 8 9]), rank(zeros(2, 2)), opnorm(m(), Inf), diagm(2, 3, [1, 2])))
edge(() -> shown(2 * LowerTriangular(q())))
edge(() -> (UpperTriangular(q()) .+ 1, UpperTriangular(q())^2, det(UpperTriangular(q()))))
edge(() -> Diagonal([1, 2]) .* 2)
edge(() -> shown(2.0I))
edge(() -> ([1 + im, 2]', dot(ones(5000), collect(1.0:5000))))
println([det([a + 0im 2; 3 b]) for (a, b) in ((1.0, 4), (4.0, 4), (-4.0, -4), (1.0, 8))])
