# Evaluates the polynomial through 40 nodes at n points, in Lagrange's form.
function interpolate(xs::Vector{Float64}, ys::Vector{Float64}, x::Float64)
    total = 0.0
    for j in eachindex(xs)
        weight = 1.0
        for m in eachindex(xs)
            if m != j
                weight *= (x - xs[m]) / (xs[j] - xs[m])
            end
        end
        total += ys[j] * weight
    end
    return total
end

function main(n)
    xs = [cos((2k - 1) * pi / 80) for k in 1:40]
    ys = [1 / (1 + 25x^2) for x in xs]
    worst = 0.0
    values = [interpolate(xs, ys, x) for x in range(-1, 1; length = n)]
    for (x, y) in zip(range(-1, 1; length = n), values)
        worst = max(worst, abs(y - 1 / (1 + 25x^2)))
    end
    println(round(worst; sigdigits = 6))
end

main(parse(Int, readline()))
