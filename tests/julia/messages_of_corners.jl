# Messages that a program can read.
using Dates, LinearAlgebra, Statistics

struct Metres <: Real end
attempt(f) = try f() catch failure; println(sprint(showerror, failure)) end
attempt(() -> [2, 1] - [1 2; 3 4])
attempt(() -> reshape(1:2, 3))
attempt(() -> reshape([1, 2], 3))
attempt(() -> reshape(1:2, 3, 1))
attempt(() -> Set{Float64}('é'))
attempt(() -> one([1 2]))
attempt(() -> only((a = 1, b = 2)))
attempt(() -> UpperTriangular([1 2; 0 3])[2, 1] = 1)
attempt(() -> LowerTriangular([1 0; 2 3])[1, 2] = 1)
attempt(() -> joinpath(String[]))
attempt(() -> middle(1:0))
attempt(() -> mod(Metres(), Metres()))
attempt(() -> dayname(0))
