# Prices options on a binomial tree and by simulating paths.
using Printf, Random, Statistics

Base.@kwdef struct Market
    spot::Float64 = 100.0
    rate::Float64 = 0.05
    volatility::Float64 = 0.2
    years::Float64 = 1.0
end

function american(payoff, market; steps = 600)
    dt = market.years / steps
    up = exp(market.volatility * sqrt(dt))
    p = (exp(market.rate * dt) - 1 / up) / (up - 1 / up)
    prices = market.spot .* up .^ (-steps:2:steps)
    values = payoff.(prices)
    for _ in 1:steps
        prices = prices[1:end-1] .* up
        held = exp(-market.rate * dt) .* (p .* values[2:end] .+ (1 - p) .* values[1:end-1])
        values = max.(held, payoff.(prices))
    end
    return only(values)
end

function asian(payoff, market, rng; paths = 2000, steps = 52)
    dt = market.years / steps
    drift = (market.rate - market.volatility^2 / 2) * dt
    results = map(1:paths) do _
        moves = [drift + market.volatility * sqrt(dt) * randn(rng) for _ in 1:steps]
        payoff(mean(market.spot * exp.(cumsum(moves))))
    end
    return exp(-market.rate * market.years) * mean(results)
end

function main(n)
    rng = Xoshiro(4)
    puts = calls = 0.0
    for k in 1:n
        market = Market(volatility = 0.1 + k / 200)
        strike = 80 + k % 40
        puts += american(price -> max(strike - price, 0.0), market)
        calls += asian(price -> max(price - strike, 0.0), market, rng)
    end
    @printf("%.4f %.4f\n", puts / n, calls / n)
end

main(parse(Int, readline()))
