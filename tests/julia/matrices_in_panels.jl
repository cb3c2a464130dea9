# Matrices wide enough to be multiplied and factored a panel of columns at a time.
using LinearAlgebra

sample(rows, columns) = [mod(i * i * j + 7j^3 + i^3 * (j % 5), 101) - 50 for i in 1:rows, j in 1:columns]

for n in (24, 25, 26, 48, 49, 77)
    whole = sample(n, n) + 3I
    a = Float64.(whole)
    products = all(a * Float64.(sample(n, m)) == whole * sample(n, m) for m in 1:5) && a * a' == whole * whole'
    narrow = Float32.(sample(n, 2)) * Float32.(sample(2, 3)) == sample(n, 2) * sample(2, 3)
    exact = Float64(det(big.(whole)))
    println((n, products, narrow, det(a) ≈ exact, inv(a) * a ≈ Matrix(1.0I, n, n), a * (a \ a[1, :]) ≈ a[1, :]))
end

bands = [i == j + 1 || i == j - 1 ? 1 // 1 : 0 // 1 for i in 1:30, j in 1:30]
println(det(bands), ' ', inv(bands) * bands == I)
