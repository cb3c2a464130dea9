# Integrates chemical reactions with an adaptive step, on small vectors.
using LinearAlgebra, Printf

Base.@kwdef struct Settings
    tolerance::Float64 = 1e-7
    first_step::Float64 = 0.01
end

function runge_kutta(f, t, y, h)
    k1 = f(t, y)
    k2 = f(t + h / 2, y + h / 2 * k1)
    k3 = f(t + h / 2, y + h / 2 * k2)
    k4 = f(t + h, y + h * k3)
    return y + h / 6 * (k1 + 2k2 + 2k3 + k4)
end

function solve(f, y, span; settings = Settings())
    t, h, path = first(span), settings.first_step, [y]
    while t < last(span)
        h = min(h, last(span) - t)
        coarse = runge_kutta(f, t, y, h)
        fine = runge_kutta(f, t + h / 2, runge_kutta(f, t, y, h / 2), h / 2)
        error = norm(fine - coarse, Inf)
        if error < settings.tolerance
            t, y = t + h, fine
            push!(path, y)
        end
        h *= error < settings.tolerance / 32 ? 1.5 : error < settings.tolerance ? 1.0 : 0.5
    end
    return path
end

function main(n)
    peaks = map(range(1.5, 3.5, length = n)) do b
        path = solve([1.0, 1.0, b], (0.0, 40.0)) do t, y
            [1 + y[1]^2 * y[2] - (y[3] + 1) * y[1], y[1] * y[3] - y[1]^2 * y[2], b - y[1] * y[3]]
        end
        maximum(y -> y[1], path)
    end
    @printf("%.4f %.4f\n", extrema(peaks)...)
end

main(parse(Int, readline()))
