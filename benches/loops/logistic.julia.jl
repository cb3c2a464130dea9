# Sweeps the logistic map over n growth rates: the mean and the spread of each orbit after it settles.
function orbit_statistics(r, x)
    for _ in 1:300
        x = r * x * (1 - x)
    end
    total, low, high = 0.0, Inf, -Inf
    for _ in 1:700
        x = r * x * (1 - x)
        total += x
        low = min(low, x)
        high = max(high, x)
    end
    return (mean = total / 700, spread = high - low)
end

function main(n)
    rates = collect(range(2.5, 4.0, length = n))
    seeds = [0.1 + 0.8 * (i % 97) / 97 for i in 1:n]
    means = Float64[]
    wide = 0
    for (r, x) in zip(rates, seeds)
        statistics = orbit_statistics(r, x)
        push!(means, statistics.mean)
        wide += statistics.spread > 0.5
    end
    println("wide orbits ", wide)
    println("means ", means[1], " ", means[end ÷ 2], " ", means[end - 1])
end

main(parse(Int, readline()))
