# Loops whose steps are slow on vectors or go lane by lane, with the numbers that take the unusual ways.

digest(xs) = foldl((h, x) -> 31h + reinterpret(UInt64, isnan(x) ? 1.0 : Float64(x)), xs; init = UInt64(0))

@noinline function apply!(f, ys, xs)
    for i in eachindex(xs)
        ys[i] = f(xs[i])
    end
    digest(ys)
end

xs = [(i - 40) * 1.37^(i % 23 - 9) for i in 1:90]
xs[[5, 50, 61, 70, 77]] = [NaN, 5.0e-324, -720.0, 1.01, 3.0e5]
ys = similar(xs)
println(apply!(exp, ys, xs), " ", apply!(tanh, ys, xs), " ", apply!(sin, ys, xs), " ", apply!(cos, ys, xs))
println(apply!(x -> x > 0 ? x * log(x) : 0.0, ys, xs), " ", apply!(x -> log2(abs(x)), ys, xs))
println(apply!(x -> abs(x)^1.5 + x^6 + hypot(x, 2.0) + rem(x, 0.7), ys, xs))
try
    apply!(log, fill!(ys, 0.0), reverse(xs .+ 800))
catch e
    println(typeof(e), " ", count(!iszero, ys))
end

@noinline function gcds(starts, other)
    map(starts) do a
        b, steps = other, 0
        while b != 0
            a, b = b, a % b
            steps += 1
        end
        a + 1000steps
    end
end
println(digest(gcds(collect(1:70), 832040)), " ", digest(gcds(collect(-35:35) .* 2^49, 10^15 + 37)))

@noinline function least_factor(n)
    d = 3
    while d * d <= n
        n % d == 0 && return d
        d += 2
    end
    n
end
println(map(least_factor, [9, 121, 1009 * 1013, 1000003, 4099 * (2^50 + 55)]))

# The history has too few rows for the last turns, which must find the earlier ones stored.
@noinline function record!(history, starts)
    for i in eachindex(starts)
        x = starts[i]
        for t in axes(history, 2)
            x = sqrt(x + t)
            history[i, t] = x
        end
    end
end
for (rows, bad) in ((40, 0), (29, 0), (40, 21))
    history, starts = zeros(rows, 30), [i == bad ? -5.0 : i / 3 for i in 1:40]
    try
        record!(history, starts)
    catch e
        print(typeof(e), " ")
    end
    println(digest(history))
end

@noinline correlations(x, extra) = [sum(x[i] * x[i+lag] for i in 1:length(x)-lag+extra) for lag in 0:40]
@noinline column_norms(a) = [sum(a[k, j]^2 for k in axes(a, 1)) for j in axes(a, 2)]
signal = [1 / i for i in 1:70]
println(digest(correlations(signal, 0)), " ", digest(column_norms([i / j for i in 1:30, j in 1:37])))
println(try correlations(signal, 1) catch e typeof(e) end)

mutable struct Body
    x::Float64
    y::Float64
    z::Float64
    pull::Float64
end

@noinline function attract!(bodies)
    for a in bodies, b in bodies
        dx, dy, dz = b.x - a.x, b.y - a.y, b.z - a.z
        a.x += dx * b.pull
        a.y += dy * b.pull
        a.z += dz * b.pull
        b.x -= dx / a.pull / 64
        b.y -= dy / a.pull / 64
    end
end
bodies = [Body(k, 1 / k, -k, 0.1k) for k in 1:4]
attract!(push!(bodies, bodies[2]))
println(bodies[2])
