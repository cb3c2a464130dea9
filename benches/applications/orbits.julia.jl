# Integrates planets with Runge-Kutta steps, on a small vector type of the program's own.
using Printf

struct Vec{T}
    x::T
    y::T
    z::T
end

Base.:+(a::Vec, b::Vec) = Vec(a.x + b.x, a.y + b.y, a.z + b.z)
Base.:*(k::Real, a::Vec) = Vec(k * a.x, k * a.y, k * a.z)
magnitude(a::Vec) = sqrt(a.x^2 + a.y^2 + a.z^2)

slope((position, velocity)) = (velocity, (-1 / magnitude(position)^3) * position)

function step(state, h)
    k1 = slope(state)
    k2 = slope(state .+ (h / 2) .* k1)
    k3 = slope(state .+ (h / 2) .* k2)
    k4 = slope(state .+ h .* k3)
    return state .+ (h / 6) .* (k1 .+ 2 .* k2 .+ 2 .* k3 .+ k4)
end

energy((position, velocity)) = magnitude(velocity)^2 / 2 - 1 / magnitude(position)

function main(n)
    planets = [(Vec(1.0 + k / 4, 0.0, 0.0), Vec(0.0, 1 - k / 10, 0.05k)) for k in 0:4]
    for _ in 1:n
        planets = map(state -> step(state, 0.001), planets)
    end
    for (k, state) in enumerate(planets)
        @printf("planet %d: distance %.4f, energy %.6f\n", k, magnitude(state[1]), energy(state))
    end
end

main(parse(Int, readline()))
