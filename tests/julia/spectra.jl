# Eigenvalues, singular values, Cholesky factors and exponentials, rounded, since Julia's come from LAPACK.
using LinearAlgebra

near(x) = round.(x; digits = 9) .+ 0
shown(x) = println(near(x), " ", typeof(x))
attempt(f) = try f() catch e; showerror(stdout, e); println() end

cycle(n) = circshift(Matrix(1.0I, n, n), 1)
mixed(n) = [sin(i * j + i) for i in 1:n, j in 1:n]
symmetric = [4.0 1 2; 1 3 0; 2 0 5]
for a in (symmetric, [1.0 2; 3 4], [0.0 1; -1 0], [2.0 1; 0 2], [1 1e-8; -1e-8 1], cycle(3), cycle(6), mixed(7), ones(4, 4), [0.9 0.1; 0.5 0.5])
    shown(eigvals(a))
    shown(svdvals(a))
    shown(pinv(a))
    shown(exp(a))
end
shown(eigvals([2 im; -im 2]))
shown(eigvals([1 im; 2 3]))
shown(eigvals([2 0; 0 1]))
shown(exp([0 -im; -im 0] * π / 3))
shown(pinv([1 2; 3 4; 5 6]))
shown(svdvals([1 2 3; 4 5 6]))
shown((eigmax(symmetric), eigmin(symmetric), cond(symmetric), cond(zeros(2, 2))))
println(eigvals(Diagonal([2, 1])), typeof(eigvals(Float32[1 2; 3 4])), eigvals(zeros(0, 0)))
attempt(() -> eigvals([1 2 3]))

f = cholesky([4 12 -16; 12 37 -43; -16 -43 98])
display(f)
lower, upper = f
display(lower)
shown(f \ [1, 2, 3])
shown(inv(f))
shown((det(f), logdet(f)))
println(lower * upper, issuccess(cholesky([1 2; 2 1]; check = false)), isposdef(symmetric))
attempt(() -> cholesky([1 2; 2 1]))
attempt(() -> cholesky([1 2; 3 4]))
