# Iterates a map from many rates n times over, and keeps every step.
function simulate!(hist::Matrix{Float64}, rates::Vector{Float64})
    for i in eachindex(rates)
        r = rates[i]
        x = 0.3
        for t in 1:size(hist, 2)
            x = r * x / (1 + x * x * x * x)
            hist[i, t] = x
        end
    end
end

function main(n)
    rates = [1.5 + i / 500 for i in 1:500]
    hist = zeros(500, 600)
    t = 0.0
    for r in 1:n
        rates[r] += 0.01
        simulate!(hist, rates)
        t += hist[r, end]
    end
    println(t)
end

main(parse(Int, readline()))
