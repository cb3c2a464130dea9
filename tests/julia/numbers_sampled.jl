# Seeded samples of the operations with the most cases, each folded into a hash code that Julia gave too.
using Random
const rng = Xoshiro(5)
sampled(make, count) = println(foldl((h, _) -> hash(make(), h), 1:count; init = UInt(0)))
any_size(T) = rand(rng, T) >> rand(rng, 0:8sizeof(T)-1)
or_zero(f, a, b) = try f(a, b) catch; 0 end

sampled(400) do
    a, b, n = any_size(Int128), any_size(Int128), rand(rng, -140:140)
    (a * b, a << n, a >> n, a >>> n, Float64(a), a < Float64(a), or_zero(div, a, b), or_zero(mod, a, b))
end
sampled(400) do
    a, b = any_size(UInt128), any_size(UInt128)
    (or_zero(divrem, a, b), isqrt(a), gcd(a, b), Float32(a))
end
for (A, B) in ((Int8, UInt8), (UInt64, Int8), (Int64, UInt64))
    sampled(200) do
        a, b = any_size(A), any_size(B)
        (or_zero(div, a, b), or_zero(rem, a, b), or_zero(mod, a, b), a + b, a < b, a << b, a < Float32(b))
    end
end
sampled(100) do
    start = rand(rng, -300:300) / rand(rng, (1, 3, 7, 10, 100))
    stride = rand(rng, 1:50) / rand(rng, (1, 3, 10, -10))
    stop = start + stride * rand(rng, -1:9)
    r = start:stride:stop
    (collect(r), collect(r .* 3), collect(r[2:2:end]), collect(range(start, stop, 6)), sum(r))
end
sampled(8) do
    d = Dict{Int,Int}()
    for i in 1:400
        key = 1024 * rand(rng, 1:150)
        action = rand(rng, 1:20)
        action <= 10 && (d[key] = get(d, key, 0) + 1)
        10 < action <= 17 && delete!(d, key)
        action == 18 && !isempty(d) && pop!(d)
        action == 19 && sizehint!(d, rand(rng, 1:200))
    end
    (collect(keys(d)), collect(values(d)))
end
sampled(200) do
    p, q = rand(rng, -50:50) // rand(rng, 1:30), rand(rng, 1:50) // rand(rng, 1:30)
    x = rand(rng, -3000:3000) / rand(rng, (7, 8, 10, 100))
    (p + q, p / q, mod(p, q), round(p), p < x, rationalize(x), round(x, sigdigits = 2), fld(x, 0.3))
end
