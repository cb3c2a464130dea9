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

# A variable whose value is a name or a literal is set before the later values are evaluated.
function set_early()
    s, u, v, other = 0, 0, 0, 7
    peek() = (print(s, " "); 0)
    s, u = 1, peek()
    s, u = other, peek()
    s, u = true, peek()
    s, u = other + 1, peek()
    s, u = 2, (peek(); s)
    s, u = u, peek()
    s, u = "text", peek()
    s, u = 170141183460469231731687303715884105727, peek()
    println(begin (s, u...) = (3, peek(), 1) end)
    println(begin (s, u..., v) = (4, peek(), 1, 2) end)
    println(begin (s, u, v) = (5, (peek(), 6)...) end)
    s, u = 6, peek(), 1
    try
        s, u = 9, error("halfway")
    catch
    end
    println((s, u, v))
end
set_early()
