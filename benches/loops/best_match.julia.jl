# Finds where each of n short patterns fits a signal best, by the sum of absolute differences.
function best_offset(signal::Vector{Int32}, pattern::Vector{Int32})
    best, where = typemax(Int32), 0
    for offset in 0:length(signal)-length(pattern)
        cost = Int32(0)
        for k in eachindex(pattern)
            cost += abs(signal[offset + k] - pattern[k])
        end
        if cost < best
            best, where = cost, offset
        end
    end
    return where, best
end

function main(n)
    state = 12345
    signal = Int32[(state = state * 48271 % 2147483647) % 1000 for _ in 1:20_000]
    offsets = costs = 0
    for p in 1:n
        start = p * 7919 % 19_000
        pattern = signal[start+1:start+24] .+ Int32(p % 5)
        where, cost = best_offset(signal, pattern)
        offsets += where
        costs += cost
    end
    println("offsets ", offsets)
    println("costs ", costs)
end

main(parse(Int, readline()))
