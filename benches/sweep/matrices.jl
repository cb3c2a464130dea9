# Linear algebra and rearranging, on matrices of 3 by 3 and 500 by 500.

using LinearAlgebra

include("harness.jl")

# A heavy diagonal keeps the systems well conditioned.
const MATRICES = inputs((n, seed) -> reshape(fractions(n * n, seed), n, n) + n * I, 3, 500)
const WHOLE = inputs((n, seed) -> reshape(integers(n * n, seed, 100), n, n), 3, 500)

case(a -> sum(a * a), "product", MATRICES)
case(a -> sum(a' * a), "adjoint product", MATRICES)
case(a -> a * a, "integer product", WHOLE)
case(a -> a * a[:, 1], "matrix by vector", MATRICES)
case(a -> sum(a \ a[1, :]), "solve", MATRICES)
case(a -> tr(inv(a)), "inv", MATRICES)
case(a -> det(a / size(a, 1)), "det", MATRICES)
case(a -> dot(a, a), "dot", MATRICES)
case(norm, "norm", MATRICES)
case(a -> a + 2a, "add matrices", MATRICES)
case(permutedims, "permutedims", MATRICES)
case(a -> sum(a; dims = 1), "sum columns", MATRICES)
case(a -> sum(a; dims = 2), "sum rows", MATRICES)
case(a -> a .- a[:, 1], "broadcast column", MATRICES)
case(a -> a[2:end, 2:end], "submatrix", MATRICES)
case(a -> [a a; a a], "blocks", MATRICES)
case(a -> Tuple(argmax(a)), "argmax matrix", WHOLE)
case(a -> length(findall(==(3), a)), "findall matrix", WHOLE)
