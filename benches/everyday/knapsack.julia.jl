function best_value(weights, values, capacity)
    best = zeros(Int, capacity + 1)
    for item = 1:length(weights)
        for room = capacity:-1:weights[item]
            with_item = best[room - weights[item] + 1] + values[item]
            if with_item > best[room + 1]
                best[room + 1] = with_item
            end
        end
    end
    return best[capacity + 1]
end

function ways_to_pay(coins, amount)
    ways = zeros(Int, amount + 1)
    ways[1] = 1
    for coin in coins
        for total = coin:amount
            ways[total + 1] = (ways[total + 1] + ways[total - coin + 1]) % 1000000007
        end
    end
    return ways[amount + 1]
end

function main(n)
    weights = zeros(Int, n)
    values = zeros(Int, n)
    seed = 99
    for item = 1:n
        seed = (seed * 48271) % 2147483647
        weights[item] = 20 + seed % 500
        values[item] = weights[item] + div(seed, 500) % 100
    end
    println("best value ", best_value(weights, values, 50000))
    println("ways to pay ", ways_to_pay(weights, 25000))
end

main(parse(Int, readline()))
