# Every shape of assignment, and `begin` and `end` in an index.
a = [1, 2, 3, 4]
a[end], a[begin] = a[begin], a[end]
a[end-1] *= 10
a[[1, end]] .= 0
println(a)
m = [1 2 3; 4 5 6]
println(m[end, end], m[end, 1], m[begin, end-1], m[end], m[(1,)..., end], m[:, end])
println(a[a[end-1] ÷ 15], a[min(end, 9)], a[[end - i for i in 1:2]], (1, 2, 3)[2:end], "hello"[2:end-1])
x = [2, 1]
x[2], x[1] = x
println(x)
mutable struct B; v; w::Int; end
b = B(1, 2)
b.v, b.w = "s", 3.0
b.w ^= 2
println(b)
function t()
    (a::Float64, b), c = (1, 2), 3
    local d::Int8, e = 1, 2
    p = q = r = []
    _, _, z = 1:5
    a, b, c, d, e, p === r, z
end
println(t())
u, v = 1, 2
u, v = v, u
u += v += 1
println(u, v)
s = [1.0, 2.0]
s .*= 2
s .-= s ./ 4
s[1:1] .+= 1
@. s = s^2 + 1
println(s)
d = Dict(:k => [1, 2])
d[:k] .= 7
println(d)
z = true
z &= false; z |= true; z ⊻= true
w = 17; w %= 10; w <<= 2; w >>= 1; w ÷= 3; w //= 8
println(z, w)
