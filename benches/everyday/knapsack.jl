# no annotations: dynamic programming in one-dimensional tables (the 0/1 knapsack, and making change)

function best_value(weights, values, capacity)
    best = newarray(capacity + 1, 0)
    for item = 0:(array_length(weights) - 1)
        room = capacity
        while room >= weights[item]
            with_item = best[room - weights[item]] + values[item]
            if with_item > best[room]
                best[room] = with_item
            end
            room -= 1
        end
    end
    return best[capacity]
end

function ways_to_pay(coins, amount)
    ways = newarray(amount + 1, 0)
    ways[0] = 1
    for coin = 0:(array_length(coins) - 1)
        for total = coins[coin]:amount
            ways[total] = (ways[total] + ways[total - coins[coin]]) % 1000000007
        end
    end
    return ways[amount]
end

function main(n)
    weights = newarray(n, 0)
    values = newarray(n, 0)
    seed = 99
    for item = 0:(n - 1)
        seed = (seed * 48271) % 2147483647
        weights[item] = 20 + seed % 500
        values[item] = weights[item] + div(seed, 500) % 100
    end
    println("best value ", best_value(weights, values, 50000))
    println("ways to pay ", ways_to_pay(weights, 25000))
end

main(input_int())
