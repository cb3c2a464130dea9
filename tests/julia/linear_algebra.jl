# Products, norms, the identity and linear systems.
using LinearAlgebra
t(x) = println(repr(x), " :: ", typeof(x))
p(x) = println(repr(x))
fails(f) = println(try f() catch e; typeof(e) end)
r(x) = p(round.(x, digits = 10) .+ 0.0)
u = [1, 2, 2]
a = [2 1 1; 4 3 3; 8 7 9]
b = [1 0; -1 3; 2 2]
wide = reshape(collect(1.0:60.0), 6, 10)
t(a * u); t(a * b); t(u' * a); t(u' * u); t(u * u'); t(b' * b); t(a^3); t(a^0); p(wide * wide'); t(zeros(2, 0) * zeros(0, 2)); t([true false] * [true, true])
t(dot(u, u)); t(dot(wide, wide)); t([1im] ⋅ [1im]); t(dot(Int[], Int[])); t(u × [1, 0, 0]); t(transpose(b)); t([1im 2]'); t(2u'); t(copy(a'))
t(norm(u)); t(norm(u, 1)); t(norm(u, Inf)); t(norm(u, 0)); r(norm(u, 3)); r(norm([3e200, 4e200]) / 1e200); t(norm(Int[])); t(norm([NaN])); r(normalize(u))
t(a + I); t(2I - a); t(Matrix{Float64}(I, 2, 3)); p(one(a) == I); p(tr(a)); p(diag(a, 1)); p(diag(b, -1)); p(diagm(1 => [1, 2])); p(triu(a)); p(tril(a, -1))
p(kron([1 2; 3 4], [1 -1])); p(kron([1, 2], u)); p(issymmetric(a)); p(isdiag(one(a))); p(mul!(zeros(3), a, u)); p(mul!(ones(3), a, u, 2, 3))
r(det(a)); t(det([1 2; 2 4])); t(det([1//2 1; 1 3])); t(det(big.(a))); r(inv(a)); t(inv([1//2 1; 1 3])); r(a \ u); r(a \ b); r(b \ u); r(float(a)^-1); r(b' / a)
fails(() -> b * a); fails(() -> u * u); fails(() -> dot(u, [1])); fails(() -> inv([1 2; 2 4])); fails(() -> det(wide)); fails(() -> b + I); fails(() -> cross([1], [2]))
